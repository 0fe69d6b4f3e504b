"""Which marks differ from those that a results folder holds."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.api.deciding import Docket
from grader.render.answers import plain
from grader.render.results import Student
from grader.sheets.writing import write_csv

CHANGES = "changes.csv"
REWEIGHTED = "reweighted_decisions"


class Change(NamedTuple):
    student: str
    question: str
    before: float | None  # None for an answer in review
    after: float | None


class Reweighted(NamedTuple):
    """A row of decisions.csv whose score was given when its question was worth other points."""

    student: str
    problem: str
    question: str
    score: float | None
    time: str
    out_of: float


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
    folder: Path, columns: Sequence[str], students: Sequence[Student], docket: Docket
) -> tuple[tuple[Change, ...], tuple[Reweighted, ...]]:
    try:
        stored = json.loads((folder / "results.json").read_bytes(), object_hook=_slim)
        earlier = {
            each["student"]: {mark.name: mark for mark in each["answers"]} for each in stored["students"]
        }
        noted = [Reweighted(**each) for each in stored.get(REWEIGHTED, ())]
        out_of = {each[:-1]: float(each.out_of) for each in noted}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return (), ()
    changes, reweighted = [], []
    for student in students:
        marks = earlier.get(student.id, {})
        for column, answer in zip(columns, student.answers, strict=True):
            if mark := marks.get((answer.problem, answer.question)):
                score = None if answer.score is None else plain(answer.score)
                if score != mark.score:
                    changes.append(Change(student.id, column, mark.score, score))
    worth = {name: mark.max_score for name, mark in next(iter(earlier.values()), {}).items()}
    for row, _, now in _scored(docket, students):
        then = out_of.get(row, worth.get(row[1:3], now))
        if row[3] and then != now:  # a zero is a zero out of any points
            reweighted.append(Reweighted(*row, then))
    return tuple(changes), tuple(reweighted)


def _scored(
    docket: Docket, students: Sequence[Student]
) -> Iterator[tuple[tuple[str, str, str, float | None, str], int, float]]:
    """What each row is known by, its question's position, and what that is worth."""
    for student, position, row in docket.scored():
        answer = students[0].answers[position]
        score = plain(row.score or 0)
        yield (student, answer.problem, answer.question, score, row.time), position, plain(answer.max_score)


def still_standing(
    reweighted: Sequence[Reweighted], docket: Docket, students: Sequence[Student]
) -> dict[int, list[Reweighted]]:
    """Those that have not been made again or taken back, by their question's position."""
    noted, found = {each[:-1]: each for each in reweighted}, dict[int, list[Reweighted]]()
    for row, position, _ in _scored(docket, students) if noted else ():
        if row in noted:
            found.setdefault(position, []).append(noted[row])
    return found


def write_changes(folder: Path, changes: Sequence[Change]) -> None:
    def rows() -> Iterator[Sequence[str | float]]:
        yield Change._fields
        for change in changes:
            yield ["in review" if cell is None else cell for cell in change]

    write_csv(folder / CHANGES, rows())
