"""What a homework asks of a sheet: a column for each question, and for the version if there are several."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from grader.api.specs import Spec
from grader.render.prompts import prompt_of
from grader.render.templates import environment
from grader.sheets.answer_sheet import VARIANT_HEADINGS
from grader.spec.asks import Form
from grader.spec.records import Assignment, Question
from grader.variants.problem_set import ProblemSet

VARIANT = VARIANT_HEADINGS[0]


class Slot(NamedTuple):
    name: str  # problem.question, which stays the same when the homework is edited
    headings: tuple[str, ...]  # the usual one first
    prompt: str
    question: Question | None = None  # None for the version

    @property
    def takes_column(self) -> bool:
        return self.question is None or self.question.form is not Form.PAPER

    @property
    def is_optional(self) -> bool:
        return self.question is not None and self.question.is_optional


def assignment_of(spec: Spec) -> Assignment:
    return spec.assignment if isinstance(spec, ProblemSet) else spec


def is_numbered(spec: Spec) -> bool:
    return isinstance(spec, ProblemSet) and spec.record.numbered


def slots_of(spec: Spec) -> list[Slot]:
    assignment, is_set = assignment_of(spec), isinstance(spec, ProblemSet)
    slots = [
        Slot(f"{problem.id}.{each.id}", headings, prompt_of(problem, each, environment(), is_set), each)
        for (problem, each), headings in zip(assignment.asked, assignment.headings(), strict=True)
    ]
    version = Slot(VARIANT, VARIANT_HEADINGS, "Which version is your handout?")
    return [*slots, version] if is_numbered(spec) else slots


def narrowed(spec: Spec, left_out: Collection[str]) -> Spec:
    """The homework without the optional questions that no sheet has a column for."""
    columns = {slot.headings[0] for slot in slots_of(spec) if slot.name in left_out}
    assignment = assignment_of(spec).without(columns)
    return replace(spec, assignment=assignment) if isinstance(spec, ProblemSet) else assignment
