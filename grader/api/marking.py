"""Marking a class, once it is known whose answers are whose."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.api.specs import Progress, Spec, assignment_for
from grader.marking.marker import Marker
from grader.marking.records import Mark
from grader.marking.searching import Search, together
from grader.render.answers import Answer
from grader.render.messages import explain
from grader.render.templates import blaming, environment
from grader.spec.records import Assignment, Problem
from grader.variants.copying import Classmates, Resemblance
from grader.variants.problem_set import ProblemSet


class Paper(NamedTuple):
    student: str
    holder: str | None  # whose numbers it is for, in a generated set
    typed: Sequence[str]  # one for each question


class MarkedClass(NamedTuple):
    answers: list[tuple[Answer, ...]]  # for each paper, in order
    resemblances: tuple[Resemblance, ...] = ()


class _Examiner:
    """Marks and explains one student's answers at a time. Students with the same numbers share its work."""

    def __init__(self, templates: Path | None):
        self._templates, self._jinja = templates, environment(templates)
        self._marker = lru_cache(maxsize=16)(Marker)
        self._answer = lru_cache(maxsize=20_000)(self._explain)

    def _explain(self, problem: Problem, mark: Mark) -> Answer:
        with blaming(self._templates):
            return explain(problem, mark, self._jinja)

    def examine(self, sheets: Sequence[tuple[Assignment, Sequence[str]]]) -> list[tuple[Answer, ...]]:
        return together(self._examining(*sheet) for sheet in sheets)

    def _examining(self, assignment: Assignment, typed: Sequence[str]) -> Search[tuple[Answer, ...]]:
        texts, answers = iter(typed), []
        for problem in assignment.problems:
            marks = yield from self._marker(problem).marking(tuple(islice(texts, len(problem.questions))))
            answers += [self._answer(problem, mark) for mark in marks]
        return tuple(answers)


def mark_class(
    spec: Spec, papers: Sequence[Paper], templates: Path | None, progress: Progress
) -> MarkedClass:
    examiner = _Examiner(templates)
    holders = spec.record.students if isinstance(spec, ProblemSet) else [None]
    assignments = {holder: assignment_for(spec, holder) for holder in holders}
    sheets = [(assignments[paper.holder], paper.typed) for paper in papers]
    batches = [sheets[start : start + 500] for start in range(0, len(sheets), 500)]
    answers = [each for batch in progress(batches, "Marking") for each in examiner.examine(batch)]
    if not isinstance(spec, ProblemSet):
        return MarkedClass(answers)
    classmates = Classmates({holder: each for holder, each in assignments.items() if holder})
    resemblances = (
        classmates.resemblance(paper.student, paper.holder or "", each)
        for paper, each in zip(papers, answers, strict=True)
    )
    return MarkedClass(answers, tuple(filter(None, resemblances)))
