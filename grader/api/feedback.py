"""Writing a class's feedback pages."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path

from grader.api.specs import Progress, Spec, assignment_for, only_for
from grader.api.workers import Job, in_batches
from grader.render.feedback import FeedbackPages
from grader.render.results import Student
from grader.render.templates import blaming, environment

_LARGEST_BATCH = 1000


def write_feedback(
    spec: Spec,
    students: Sequence[Student],
    paths: Mapping[str, Path],
    templates: Path | None,
    solutions: bool,
    progress: Progress,
) -> None:
    def job_for(batch: Sequence[Student]) -> Job[None]:
        files = [(student, paths[student.id]) for student in batch]
        return partial(_write, only_for(spec, (each.holder for each in batch)), files, templates, solutions)

    by_holder = sorted(students, key=lambda each: each.holder or "")
    in_batches(by_holder, job_for, _LARGEST_BATCH, progress, "Writing feedback")


def _write(
    spec: Spec, files: list[tuple[Student, Path]], templates: Path | None, solutions: bool
) -> list[None]:
    assignment_of = lru_cache(maxsize=1)(partial(assignment_for, spec))
    with blaming(templates):  # here, where the traceback still shows the template's line
        pages = FeedbackPages(environment(templates), solutions)
        for student, path in files:
            path.write_text(pages.render(assignment_of(student.holder), student), encoding="utf-8")
    return [None] * len(files)
