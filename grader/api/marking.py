"""Marking a class, once it is known whose answers are whose."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.api.specs import Progress, Spec, assignment_for
from grader.marking.marker import Marker
from grader.marking.records import Mark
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

    def examine(self, assignment: Assignment, typed: Sequence[str]) -> tuple[Answer, ...]:
        texts, answers = iter(typed), []
        for problem in assignment.problems:
            marks = self._marker(problem).mark(tuple(islice(texts, len(problem.questions))))
            answers += [self._answer(problem, mark) for mark in marks]
        return tuple(answers)


def mark_class(
    spec: Spec, papers: Sequence[Paper], templates: Path | None, progress: Progress
) -> MarkedClass:
    examiner = _Examiner(templates)
    holders = spec.record.students if isinstance(spec, ProblemSet) else [None]
    assignments = {holder: assignment_for(spec, holder) for holder in holders}
    # Those who share a version are marked together, so that they share its workings.
    order = sorted(range(len(papers)), key=lambda position: papers[position].holder or "")
    marked = {
        position: examiner.examine(assignments[papers[position].holder], papers[position].typed)
        for position in progress(order, "Marking")
    }
    answers = [marked[position] for position in range(len(papers))]
    if not isinstance(spec, ProblemSet):
        return MarkedClass(answers)
    classmates = Classmates({holder: each for holder, each in assignments.items() if holder})
    resemblances = (
        classmates.resemblance(paper.student, paper.holder or "", each)
        for paper, each in zip(papers, answers, strict=True)
    )
    return MarkedClass(answers, tuple(filter(None, resemblances)))
