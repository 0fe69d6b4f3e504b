"""CSV files and workbooks that open cleanly, and harmlessly, in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]

# The most that a spreadsheet's cell holds.
LONGEST_CELL = 32_767
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def inert(cell: Cell) -> Cell:
    is_formula = isinstance(cell, str) and cell.lstrip(" \n").startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula and not re.fullmatch(r"-[0-9.]+", str(cell)) else cell


def write_csv(path: Path, rows: Rows, *, quote_all: bool = False, mark: bool = True) -> None:
    # Excel reads UTF-8 only after a byte-order mark.
    with path.open("w", newline="", encoding="utf-8-sig" if mark else "utf-8") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
        writer.writerows(map(inert, row) for row in rows)


def as_text(cell: Any, text: str) -> None:
    """Fill a workbook's cell so that it cannot become a formula."""
    cell.value = _NOT_IN_XML.sub("\ufffd", text)
    cell.data_type, cell.number_format = "s", "@"


def write_workbook(path: Path, worksheets: Mapping[str, Rows], width: int = 14) -> None:
    """Each worksheet's first row is its header. Text is stored as text, so none can become a formula."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes, sheet.sheet_format.defaultColWidth = "B2", width
        for row in rows:
            cells: list[object] = list(row)
            for position, value in enumerate(row):
                if isinstance(value, str):
                    cells[position] = cell = WriteOnlyCell(sheet)
                    as_text(cell, value)
            sheet.append(cells)
    book.save(path)
