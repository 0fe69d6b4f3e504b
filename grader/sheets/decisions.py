"""decisions.csv, which a person may also edit in a spreadsheet."""

import csv
import io
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from uuid import uuid4

from grader.errors import Fault, InputError, quoted
from grader.sheets.headers import open_table
from grader.sheets.responses import damage
from grader.sheets.writing import Cell, inert

DECISIONS = "decisions.csv"
HEADINGS = ("student", "problem", "question", "typed", "score", "comment", "marker", "time")
EVERYONE = "*"
_SCORE = re.compile(r"-?(?:\d{1,9}[.,]?\d{0,20}|[.,]\d{1,20})")
_GUARD = re.compile(r"'(?=\s*[=+@-])")
_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,3})?) ?(%?)")
_LIKE_A_DATE = re.compile(r"\d{1,2}[/-]\d{1,4}")


@dataclass(frozen=True)
class Decision:
    student: str
    problem: str
    question: str
    typed: str
    score: float | None  # None leaves the mark alone, and adds only the comment
    comment: str = ""
    marker: str = ""
    time: str = ""
    others: tuple[str, ...] = ()  # in columns that the instructor added

    @cached_property
    def line(self) -> bytes:
        """Kept, since the whole file is written at every decision."""
        score = None if self.score is None else f"{self.score:.10g}"
        about = [self.student, self.problem, self.question, self.typed]
        return _line([*about, score, self.comment, self.marker, self.time, *self.others])


@dataclass(frozen=True)
class Decisions:
    rows: tuple[Decision, ...] = ()
    file: Path | None = None
    other_headings: tuple[str, ...] = ()


def _line(cells: list[Cell]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(map(inert, cells))
    return text.getvalue().encode(errors="replace")


def why_out_of_range(score: float | None, most: float) -> str | None:
    if score is None or 0 <= score <= most + 1e-9:
        return None
    return f"the score {score:g} is not between 0 and {most:g}"


def read_score(text: str) -> float | None:
    """None if there is none. Raises ValueError."""
    text = text.strip().replace("−", "-")
    if text and not _SCORE.fullmatch(text):
        raise ValueError(f"{quoted(text)} is not a score")
    return float(text.replace(",", ".")) if text else None


def unguarded(cell: str) -> str:
    """Less the apostrophe that kept it from being a formula."""
    return cell[1:] if _GUARD.match(cell) else cell


def read_decisions(folder: Path) -> Decisions:
    path = folder / DECISIONS
    if not path.is_file() or path.stat().st_size < len(HEADINGS):
        return Decisions(file=path)
    table = open_table(path, [[name] for name in HEADINGS])
    needed = ("student", "question", "score")
    places = [table.require(name) if name in needed else table.find(name) for name in HEADINGS]
    others = [at for at in range(len(table.keys)) if at not in places]
    rows = []
    for row in table.rows():
        student, problem, question, typed, score, comment, marker, time = (
            unguarded(row.cell(at)) for at in places
        )
        if not (student and question):
            remedy = f"Fill in both, or delete the row. The student {EVERYONE} is everyone."
            table.complain(row, "this row lacks its student or its question", remedy)
        try:
            points = read_score(score)
        except ValueError as error:
            table.complain(row, str(error), "Give the points as a number, such as 0.5.")
        else:
            more = tuple(map(row.cell, others))
            rows.append(Decision(student, problem, question, typed, points, comment, marker, time, more))
    table.raise_faults(is_empty=False)
    return Decisions(tuple(rows), path, tuple(map(table.header.cell, others)))


def write_decisions(path: Path, decisions: Decisions) -> None:
    """It is on the disk, whole, when this returns."""
    draft = path.with_name(f".{path.name}-{uuid4().hex[:8]}")
    try:
        with draft.open("wb") as file:
            file.write("\ufeff".encode() + _line([*HEADINGS, *decisions.other_headings]))
            file.write(b"".join([each.line for each in decisions.rows]))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        problem = f"the decision could not be saved ({error.strerror})"
        raise InputError(Fault(path, "", problem, "Close the file if it is open, and try again.")) from None


def gist(typed: str) -> str:
    """Answers that differ only in letter case and spacing are the same answer."""
    return " ".join(unguarded(typed).casefold().split())


def is_same_answer(stored: str, typed: str) -> bool:
    """Whether a cell holds this answer, perhaps as a spreadsheet has respelt it."""
    if stored == typed or (stored := gist(stored)) == (typed := gist(typed)):
        return True
    if damage(stored) == "date" and _LIKE_A_DATE.fullmatch(typed):
        parts = {int(each) for each in re.findall(r"\b\d{1,2}\b", stored)}
        return parts <= {int(each) % 100 for each in re.findall(r"\d+", typed)}
    one, other = _NUMBER.fullmatch(stored), _NUMBER.fullmatch(typed)
    if not (one and other and one[2] == other[2]):
        return False
    kept, given = (float(each[1].replace(",", ".")) for each in (one, other))
    # A spreadsheet saves about ten digits of a long number.
    return abs(kept - given) <= (1e-8 * abs(given) if len(stored) > 9 else 0)
