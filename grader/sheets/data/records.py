"""What the reader's steps pass to each other."""

from dataclasses import dataclass
from typing import NamedTuple

from grader.errors import Fault, InputError
from grader.sheets.tables import Row

SPACES, LINES = " ", "\n"
LAY_OUT = "Give a column for x and one for y, with a point on each line."


class Grid(NamedTuple):
    rows: list[Row]
    separator: str  # with SPACES an empty cell leaves no trace


class Column(NamedTuple):
    heading: str
    cells: list[str]
    rows: list[int]  # where each cell stood


@dataclass(frozen=True)
class Table:
    """One way to arrange the input, with a column for each variable and a row for each point."""

    columns: list[Column]
    header_row: int = 0
    left_out: tuple[Row, ...] = ()
    doubt: Fault | None = None


def fault(row: int, problem: str, remedy: str) -> Fault:
    """The reader fills in the file. Students read these too, so they name no key of a problem file."""
    return Fault("", f"row {row}" if row else "", problem, remedy)


def refusal(row: int, problem: str, remedy: str) -> InputError:
    return InputError(fault(row, problem, remedy))


def too_many(most: int) -> InputError:
    return refusal(0, f"the data are over the limit of {most:,} points", "Use fewer points.")


def text_of(row: Row) -> str:
    return " ".join(filter(None, row.cells))
