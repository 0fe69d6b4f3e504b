"""Loading and solving a spec."""

import os.path
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from grader.errors import Fault, InputError
from grader.render.keys import key_as_data
from grader.render.results import FORMAT
from grader.sheets.transaction import recover
from grader.spec import loading
from grader.spec.records import Assignment
from grader.variants.problem_set import RECORD, ProblemSet, load_set

PathName = str | PathLike[str]
Spec = Assignment | ProblemSet
# Wraps the items of a long step, given a word for the step. `tqdm` will do.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


def silently(items: Sequence[Any], step: str) -> Iterable[Any]:
    return items


def load(spec: PathName) -> Spec:
    """Read a problem, an assignment, a bundled problem or a generated folder. Raises InputError."""
    recover(Path(spec))
    return load_set(Path(spec)) if os.path.isfile(Path(spec, RECORD)) else loading.load(Path(spec))  # noqa: PTH113


def assignment_for(spec: Spec, student: str | None) -> Assignment:
    if isinstance(spec, Assignment):
        return spec
    if student is None:
        remedy = f"Name one with --student; every {spec.holder}'s key is in key.csv."
        raise InputError(Fault(spec.folder, "", f"each {spec.holder} has their own numbers", remedy))
    return spec.for_student(student)


def only_for(spec: Spec, holders: Iterable[str | None]) -> Spec:
    """The spec without anyone else's numbers, which is quick to send to another process."""
    if isinstance(spec, Assignment):
        return spec
    students = {holder: spec.record.students[holder] for holder in holders if holder in spec.record.students}
    return replace(spec, record=spec.record.model_copy(update={"students": students, "roster": {}}))


def solve(spec: Spec, student: str | None = None) -> dict[str, Any]:
    """The key, as `grader solve --json` prints it."""
    problems = [
        {"id": problem.id, "answers": {each.id: key_as_data(problem, each) for each in problem.questions}}
        for problem in assignment_for(spec, student).problems
    ]
    return {"format": FORMAT, "problems": problems}
