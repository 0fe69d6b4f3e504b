"""Which marks and totals differ from those that a results folder holds."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from grader.api.deciding import Docket
from grader.render.answers import plain
from grader.render.results import Student
from grader.sheets.writing import write_csv

CHANGES = "changes.csv"
CHANGED_TOTALS = "changed-totals.csv"
NOT_ASKED = "not asked"
REWEIGHTED = "reweighted_decisions"


class Change(NamedTuple):
    student: str
    question: str
    before: float | str | None  # None for an answer in review, or else a score or NOT_ASKED
    after: float | str | None


class ChangedTotal(NamedTuple):
    student: str
    before: float | str  # a score, "excused" or "not in the class"
    after: float | str
    max_before: float
    max_after: float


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


class Comparison(NamedTuple):
    changes: tuple[Change, ...] = ()
    totals: tuple[ChangedTotal, ...] = ()
    reweighted: tuple[Reweighted, ...] = ()


def changes_since(
    folder: Path, columns: Sequence[str], students: Sequence[Student], docket: Docket
) -> Comparison:
    try:
        stored = json.loads((folder / "results.json").read_bytes(), object_hook=_slim)
        earlier = {
            each["student"]: {mark.name: mark for mark in each["answers"]} for each in stored["students"]
        }
        totals = {
            each["student"]: ("excused" if each.get("excused") else each["score"], each["max_score"])
            for each in stored["students"]
        }
        noted = [Reweighted(**each) for each in stored.get(REWEIGHTED, ())]
        out_of = {each[:-1]: float(each.out_of) for each in noted}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Comparison()
    changes, reweighted = [], []
    asked = [(answer.problem, answer.question) for answer in students[0].answers]
    is_qualified = any(column != question for column, (_, question) in zip(columns, asked, strict=True))
    dropped = [name for name in next(iter(earlier.values()), {}) if name not in asked]
    for student in (each for each in students if each.id in earlier):
        marks = earlier[student.id]
        for column, name, answer in zip(columns, asked, student.answers, strict=True):
            score = None if answer.score is None else plain(answer.score)
            if score != (before := marks[name].score if name in marks else NOT_ASKED):
                changes.append(Change(student.id, column, before, score))
        for name in (each for each in dropped if each in marks):
            column = ".".join(name) if is_qualified else name[1]
            changes.append(Change(student.id, column, marks[name].score, NOT_ASKED))
    worth = {name: mark.max_score for name, mark in next(iter(earlier.values()), {}).items()}
    for row, _, now in _scored(docket, students):
        then = out_of.get(row, worth.get(row[1:3], now))
        if row[3] and then != now:  # a zero is a zero out of any points
            reweighted.append(Reweighted(*row, then))
    return Comparison(tuple(changes), tuple(_changed_totals(totals, students)), tuple(reweighted))


def _changed_totals(
    earlier: dict[str, tuple[float | str, float]], students: Sequence[Student]
) -> Iterator[ChangedTotal]:
    now = {each.id: each for each in students}
    for name, (before, most) in earlier.items():
        if (student := now.get(name)) is None:
            yield ChangedTotal(name, before, "not in the class", most, students[0].max_score)
        elif (after := "excused" if student.excused else student.score, student.max_score) != (before, most):
            yield ChangedTotal(name, before, after, most, student.max_score)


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


def write_changes(path: Path, changes: Sequence[Change] | Sequence[ChangedTotal]) -> None:
    rows = (["in review" if cell is None else cell for cell in change] for change in changes)
    write_csv(path, chain([changes[0]._fields], rows))
