"""Two columns, two rows or a list of pairs, pasted from a textbook or a spreadsheet."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.errors import Fault, InputError
from grader.sheets.data_file import is_number, points_in
from grader.sheets.tables import Row

_PAIR = re.compile(r"\(\s*([-−\d.]+\s*[,;]\s*[-−\d.]+)\s*\)")


def _cells(line: str) -> list[str]:
    label, colon, values = line.rpartition(":")
    # A comma with no space beside it may be a decimal comma, so it separates only when nothing else does.
    separators = (r"\t", r"[;|]", r"\s*,\s+|\s+,\s*|\s+")
    values = values.strip(" ") if not colon else values.strip()
    separator = next((each for each in separators if re.search(each, values)), ",")
    return [_axis(cell.strip()) for cell in (*[label] * bool(colon), *re.split(separator, values))]


def _axis(cell: str) -> str:
    """A heading such as "Score (y)" names its axis."""
    marked = re.search(r"(?:\(|, ?)([xy])\)?$", cell, re.IGNORECASE)
    return marked[1] if marked else cell


def pasted_points(
    source: Path, text: str, x_names: Sequence[str], y_names: Sequence[str], most: int
) -> list[tuple[int, str, str]]:
    is_pairs = not _PAIR.sub("", text).strip(" \t\r\n,;.{}")
    lines = enumerate(_PAIR.findall(text) if is_pairs else text.splitlines(), 1)
    rows = [Row(number, _cells(line.strip(" |"))) for number, line in lines if line.strip(" \t|-:")]
    if len(rows) == 2 and all(sum(map(is_number, row.cells)) > 2 for row in rows):
        rows = _turned(source, rows)
    # A heading of several words would not line up with the columns under it.
    width = len(rows[-1].cells) if rows else 0
    rows = [row for row in rows if len(row.cells) == width or any(map(is_number, row.cells))]
    return points_in(source, rows, x_names, y_names, most)


def _turned(source: Path, rows: list[Row]) -> list[Row]:
    """Textbooks often print x along one row and y along the next, each after its name."""
    starts = [list(map(is_number, row.cells)).index(True) for row in rows]
    names = [_axis(", ".join(row.cells[:start])) for row, start in zip(rows, starts, strict=True)]
    first, second = (row.cells[start:] for row, start in zip(rows, starts, strict=True))
    if len(first) != len(second):
        problem = f"one row has {len(first)} values and the other {len(second)}"
        raise InputError(Fault(source, "", problem, "Give each x one y."))
    return [
        Row(number, list(cells)) for number, cells in enumerate([names, *zip(first, second, strict=True)])
    ]
