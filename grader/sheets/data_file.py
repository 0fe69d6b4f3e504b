"""Two columns of numbers, from a spreadsheet."""

import re
from collections.abc import Sequence
from itertools import islice
from math import isclose
from pathlib import Path

from grader.errors import Fault, InputError, quoted
from grader.sheets.tables import TITLE_ROWS, Row, column_key, is_summary_label, read_tables

_DECORATION = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-") | str.maketrans(
    {"−": "-", "–": "-", **dict.fromkeys(" \u00a0\u202f'’$€£%")}
)


def _style(group: str, point: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?")


_DECIMAL_POINT, _DECIMAL_COMMA = _style(",", "."), _style(".", ",")


def is_number(cell: str) -> bool:
    bare = cell.translate(_DECORATION)
    return bool(_DECIMAL_POINT.fullmatch(bare) or _DECIMAL_COMMA.fullmatch(bare))


def read_points(
    path: Path, x_names: Sequence[str], y_names: Sequence[str], most: int
) -> list[tuple[int, str, str]]:
    """The row number, x and y of each point, the numbers written plainly."""
    rows = list(islice(next(read_tables(path), iter(())), most + TITLE_ROWS + 1))
    return points_in(path, rows, x_names, y_names, most)


def points_in(
    path: Path, rows: list[Row], x_names: Sequence[str], y_names: Sequence[str], most: int
) -> list[tuple[int, str, str]]:
    header, rows = _split_header(path, rows, {column_key(name) for name in (*x_names, *y_names)})
    rows = [row for row in rows if not any(map(is_summary_label, row.cells))] or rows
    if len(rows) > most:
        raise InputError(
            Fault(path, "", f"the data are over the limit of {most:,} points", "Use fewer points.")
        )
    columns = _choose_columns(path, header, rows, x_names, y_names)
    width = len((header or rows[0]).cells)
    faults = [
        Fault(
            path,
            f"row {row.number}",
            "the row has more cells than the header",
            "Quote numbers that hold commas.",
        )
        for row in rows
        if any(row.cells[width:])
    ]
    cells = [(row.number, row.cell(column)) for row in rows for column in columns]
    faults += [
        Fault(
            path,
            f"row {number}",
            f"{quoted(cell)} is not a number" if cell else "a value is missing",
            "Give the point both numbers, or delete the row.",
        )
        for number, cell in cells
        if not is_number(cell)
    ]
    if faults:
        raise InputError(*faults)
    plain = _plain_numbers(path, cells)
    if len(rows) > 3 and all(_ends_in_its_total(plain[axis::2]) for axis in (0, 1)):
        remedy = "Delete it; or, if it is a point, move it up."
        raise InputError(Fault(path, f"row {rows[-1].number}", "this row is the total of the others", remedy))
    return list(zip((row.number for row in rows), plain[::2], plain[1::2], strict=True))


def _ends_in_its_total(column: list[str]) -> bool:
    return isclose(sum(map(float, column[:-1])), float(column[-1]))


def _heading_key(cell: str) -> str:
    return column_key(re.sub(r"[(\[].*", "", cell))  # Speed (mph) is speed


def _split_header(path: Path, rows: list[Row], names: set[str]) -> tuple[Row | None, list[Row]]:
    """The header is the row that names the variables, or else the one before the numbers start."""
    start = next(
        (at for at, row in enumerate(rows[:TITLE_ROWS]) if sum(map(is_number, row.cells)) >= 2), None
    )
    if start is None:
        raise InputError(
            Fault(path, "", "there are no rows with two numbers", "Give a column for x and one for y.")
        )
    # Going back past rows with a number in them keeps a faulty first point from passing as the header.
    wordy = [at for at in range(start) if not any(map(is_number, rows[at].cells))]
    if not wordy:
        return None, rows
    named = [at for at in wordy if len(names & set(map(_heading_key, rows[at].cells))) >= 2]
    header = rows[(named or wordy)[-1]]
    return header if sum(map(bool, header.cells)) >= 2 else None, rows[wordy[-1] + 1 :]


def _choose_columns(
    path: Path, header: Row | None, rows: list[Row], x_names: Sequence[str], y_names: Sequence[str]
) -> tuple[int, int]:
    cells = header.cells if header else []
    place = f"row {header.number}" if header else ""

    def named(names: Sequence[str]) -> int | None:
        for key in map(column_key, names):
            matches = [at for at, cell in enumerate(cells) if key in (column_key(cell), _heading_key(cell))]
            if len(matches) > 1:
                raise InputError(Fault(path, place, f"the column '{key}' is repeated", "Keep only one."))
            if matches:
                return matches[0]
        return None

    x, y = named(x_names), named(y_names)
    numeric = sorted(
        {at for row in rows[:TITLE_ROWS] for at, cell in enumerate(row.cells) if is_number(cell)}
    )
    unnamed = [at for at in numeric if at not in (x, y)]
    if len(unnamed) == [x, y].count(None):
        x = unnamed.pop(0) if x is None else x
        y = unnamed.pop(0) if y is None else y
    if x is None or y is None or x == y:
        remedy = "Head them x and y, or with the names that the problem gives its variables."
        raise InputError(Fault(path, place, "it is not clear which columns hold x and y", remedy))
    return x, y


def _plain_numbers(path: Path, cells: list[tuple[int, str]]) -> list[str]:
    """One way of writing numbers holds for the whole file, and any number that shows it decides."""
    bare = [cell.translate(_DECORATION) for _, cell in cells]
    if not any("," in cell for cell in bare) and all(map(_DECIMAL_POINT.fullmatch, bare)):
        return bare
    points, commas = (all(map(style.fullmatch, bare)) for style in (_DECIMAL_POINT, _DECIMAL_COMMA))
    if points == commas:
        number, cell = next(((number, cell) for number, cell in cells if "," in cell), cells[0])
        problem = f"it is not clear whether a comma, as in {quoted(cell)}, marks decimals or thousands"
        raise InputError(Fault(path, f"row {number}", problem, "Use decimal points and no separators."))
    return [cell.replace(",", "") if points else cell.replace(".", "").replace(",", ".") for cell in bare]
