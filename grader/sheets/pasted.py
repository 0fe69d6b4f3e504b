"""Two columns, or two rows, of numbers pasted from a textbook or a spreadsheet."""

import re
from pathlib import Path

from grader.errors import Fault, InputError
from grader.sheets.data_file import is_number, points_in
from grader.sheets.tables import Row


def _cells(line: str) -> list[str]:
    # A comma with no space after it may be a decimal comma, so it separates only when nothing else does.
    separator = next((each for each in (r"\t", r"[;|]", r",?\s+") if re.search(each, line)), ",")
    return [cell.strip() for cell in re.split(separator, line)]


def pasted_points(source: Path, text: str, most: int) -> list[tuple[int, str, str]]:
    lines = ((number, line.strip(" |")) for number, line in enumerate(text.splitlines(), 1))
    rows = [Row(number, _cells(line)) for number, line in lines if line.strip(" \t|-:")]
    numeric = [row for row in rows if sum(map(is_number, row.cells)) > 2]
    if len(rows) == len(numeric) == 2:
        return points_in(source, _turned(source, *rows), ["x"], ["y"], most)
    # A heading of several words would not line up with the columns under it.
    width = len(rows[-1].cells) if rows else 0
    rows = [row for row in rows if len(row.cells) == width or any(map(is_number, row.cells))]
    return points_in(source, rows, ["x"], ["y"], most)


def _turned(source: Path, first: Row, second: Row) -> list[Row]:
    """Textbooks often print x along one row and y along the next, each after its name."""
    x, y = (row.cells[list(map(is_number, row.cells)).index(True) :] for row in (first, second))
    if len(x) != len(y):
        raise InputError(
            Fault(source, "", f"one row has {len(x)} values and the other {len(y)}", "Give each x one y.")
        )
    if first.cells[0].rstrip(":").casefold() == "y":
        x, y = y, x
    return [Row(number, list(point)) for number, point in enumerate(zip(x, y, strict=True), 1)]
