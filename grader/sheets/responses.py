"""What was handed in, in one shape whichever system it came from."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from grader.sheets.people import Person

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-. /]+{_MONTH}(?:[-. /]+\d{{2,4}})?|{_MONTH}[-. /]+\d{{1,4}}"
    r"|(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/(?:19|20)?\d\d|\d\d?\.\d\d?\.(?:19|20)\d\d)(?: [\d:]+)?",
    re.IGNORECASE,
)
_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|N/A|ERROR!|##+)")


class Column(NamedTuple):
    """One answer in each attempt. A question with several blanks has a column for each."""

    heading: str
    text: str = ""  # the question as the student saw it, if the heading is not that


class Doubt(NamedTuple):
    """A cell that may not hold what the student typed, so that a person must look."""

    column: int
    place: str
    cause: str  # "date", "error", "blanks", "cut" or "not_given"


class Variation(NamedTuple):
    """Two students were shown other numbers in the same question."""

    column: int
    rows: tuple[int, int]
    numbers: tuple[tuple[str, ...], tuple[str, ...]]  # those that only the one saw, and only the other


@dataclass(frozen=True, slots=True)
class Attempt:
    person: Person
    cells: tuple[str, ...]  # one for each of the sheet's columns
    row: int = 0
    number: int | None = None
    time: str = ""  # when it was handed in, as written
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class Sheet:
    """A file's attempts. Answers that come from no file can be put in one too, under question ids."""

    file: str
    columns: tuple[Column, ...]
    attempts: tuple[Attempt, ...]
    source: str = ""  # the system that exported it; nothing for a plain sheet
    header_row: int = 1
    notes: tuple[str, ...] = ()
    is_shuffled: bool = False  # so that a column's position says nothing
    variations: tuple[Variation, ...] = ()
    may_be_cut: bool = False  # its exporter drops a "<" with no space after it, and what follows

    def blanks(self) -> list[list[int]]:
        """The columns of each question that has several."""
        groups: list[list[int]] = []
        for at, column in enumerate(self.columns):
            if column.heading.endswith(part_label(1)):
                groups.append([at])
            elif groups and column.heading.endswith(part_label(len(groups[-1]) + 1)):
                groups[-1].append(at)
        return groups


def part_label(number: int) -> str:
    """What ends the heading of a blank's column."""
    return f", part {number}"


def damage(cell: str) -> str | None:
    """What a spreadsheet has turned this cell into, if anything."""
    if not 4 < len(cell) < 24:
        return None
    return "date" if _DATE.fullmatch(cell) else "error" if _ERROR.fullmatch(cell) else None


def place_of(row: int, position: int) -> str:
    letters, number = "", position + 1
    while number:
        number, digit = divmod(number - 1, 26)
        letters = chr(ord("A") + digit) + letters
    return f"row {row}, column {letters}"
