"""Telling a homework that was edited, moved or renamed from another one."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from grader.api.slots import assignment_of, slots_of
from grader.api.specs import Spec
from grader.spec.records import Question
from grader.variants.numbers import numbers_of
from grader.variants.problem_set import ProblemSet


class Homework(BaseModel):
    """What students were asked. Points and marking rules are no part of it."""

    id: str
    title: str = ""
    seed: str | None  # of a generated set
    questions: list[str]
    settings: dict[str, str] = {}
    numbers: dict[str, list[str]]  # the first few, for each problem

    @staticmethod
    def of(spec: Spec) -> "Homework":
        assignment, numbers, slots = assignment_of(spec), {}, slots_of(spec)
        for problem in assignment.problems:
            stated: Any = numbers_of(problem)
            pairs = (
                zip(*stated["data"].values(), strict=True) if "data" in stated else stated["given"].items()
            )
            numbers[problem.id] = [f"{one} {other}" for one, other in pairs][:200]
        return Homework(
            id=assignment.id,
            title=assignment.title,
            seed=spec.record.seed if isinstance(spec, ProblemSet) else None,
            questions=sorted(slot.name for slot in slots),
            settings={slot.name: _asked(slot.question) for slot in slots if slot.question},
            numbers=numbers,
        )

    def may_become(self, other: "Homework") -> bool:
        """By an edit. Next week's homework may be saved over this week's, with the same id."""
        if (self.id, self.seed) != (other.id, other.seed) or not mostly(self.questions, other.questions):
            return False
        shared = self.numbers.keys() & other.numbers.keys()
        return self.seed is not None or all(
            mostly(self.numbers[each], other.numbers[each]) for each in shared
        )


def _asked(question: Question) -> str:
    parts = (question.ask, *question.setting, question.alpha, question.about, question.own_prompt)
    return " ".join(map(str, parts))


def mostly(one: list[str], other: list[str]) -> bool:
    return 2 * len({*one} & {*other}) > min(len({*one}), len({*other})) or one == other


def source_of(spec: Spec) -> Path:
    if isinstance(spec, ProblemSet):
        return spec.folder.resolve()
    return (spec.document or spec.problems[0].document).path.resolve()


def under_id(spec: Spec, name: str) -> Spec:
    """A file that states no id is called by its name. This is the spec as it was under an earlier name."""
    if isinstance(spec, ProblemSet) or "id" in (spec.document or spec.problems[0].document).content:
        return spec
    title = name if spec.title == spec.id else spec.title
    problems = spec.problems if spec.document else (replace(spec.problems[0], id=name, title=title),)
    return spec if name == spec.id else replace(spec, id=name, title=title, problems=problems)
