"""Writing a class's feedback pages."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path

from grader.api.specs import Progress, Spec, assignment_for
from grader.render.feedback import FeedbackPages
from grader.render.results import Student
from grader.render.templates import environment


def write_feedback(
    spec: Spec,
    students: Sequence[Student],
    paths: Mapping[str, Path],
    templates: Path | None,
    solutions: bool,
    progress: Progress,
) -> None:
    pages = FeedbackPages(environment(templates), solutions)
    assignment_of = lru_cache(maxsize=256)(partial(assignment_for, spec))
    for student in progress(students, "Writing feedback"):
        paths[student.id].write_text(pages.render(assignment_of(student.holder), student), encoding="utf-8")
