"""CSV files that open cleanly, and harmlessly, in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

Cell = str | float | None


def _inert(cell: Cell) -> Cell:
    is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula and not re.fullmatch(r"-[0-9.]+", str(cell)) else cell


def write_csv(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    # Excel reads UTF-8 only after a byte-order mark.
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file).writerows(map(_inert, row) for row in rows)
