"""Which marks differ from those that a results folder holds."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.render.answers import DECIDED, plain
from grader.render.results import Student
from grader.sheets.writing import write_csv

CHANGES = "changes.csv"


class Change(NamedTuple):
    student: str
    question: str
    before: float | None  # None for an answer in review
    after: float | None


class _Mark(NamedTuple):
    name: tuple[str, str]
    score: float | None
    max_score: float


def _slim(found: dict[str, Any]) -> Any:
    """A large class's messages would fill the memory."""
    if "verdict" in found:
        return _Mark((found["problem"], found["question"]), found["score"], found["max_score"])
    return found


def changes_since(
    folder: Path, columns: Sequence[str], students: Sequence[Student]
) -> tuple[tuple[Change, ...], list[str]]:
    """The changes, and notes."""
    try:
        stored = json.loads((folder / "results.json").read_bytes(), object_hook=_slim)["students"]
        earlier = {each["student"]: {mark.name: mark for mark in each["answers"]} for each in stored}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return (), []
    changes, reweighted = [], {}
    for student in students:
        marks = earlier.get(student.id, {})
        for column, answer in zip(columns, student.answers, strict=True):
            if mark := marks.get((answer.problem, answer.question)):
                score = None if answer.score is None else plain(answer.score)
                if score != mark.score:
                    changes.append(Change(student.id, column, mark.score, score))
                if answer.reason == DECIDED and plain(answer.max_score) != mark.max_score:
                    reweighted[column] = f"{answer.max_score:g} points, not {mark.max_score:g}"
    notes = [
        f"'{column}' is now worth {points}, but the scores decided for it are as they were. Check them."
        for column, points in reweighted.items()
    ]
    return tuple(changes), notes


def write_changes(folder: Path, changes: Sequence[Change]) -> None:
    def rows() -> Iterator[Sequence[str | float]]:
        yield Change._fields
        for change in changes:
            yield ["in review" if cell is None else cell for cell in change]

    write_csv(folder / CHANGES, rows())
