"""The workbook in which an assistant gives scores."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.errors import Fault, InputError
from grader.sheets.headers import open_table
from grader.sheets.writing import LONGEST_CELL, as_text


class Task(NamedTuple):
    question: str
    asked: str
    model_answer: str
    answer: str
    students: int
    notes: str
    proposed: float | None
    out_of: float
    score: None
    comment: str
    marker: str
    ref: str


class Scored(NamedTuple):
    place: str
    ref: str
    score: str
    comment: str
    marker: str


_WIDTHS = (18, 28, 38, 48, 9, 34, 10, 7, 8, 30, 12, 10)
_TO_FILL_IN = ("score", "comment")


def write_marking_book(path: Path, instructions: str, tasks: Iterable[Task]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Marking", "A3"
    letters = {name: get_column_letter(at) for at, name in enumerate(Task._fields, 1)}
    wrapped, shaded = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", fgColor="FFF6D6")
    as_text(sheet.cell(1, 1), instructions)
    for at, (name, width) in enumerate(zip(Task._fields, _WIDTHS, strict=True), 1):
        sheet.cell(2, at, name.replace("_", " ").capitalize()).font = Font(bold=True)
        sheet.column_dimensions[letters[name]].width = width
    for number, task in enumerate(tasks, 3):
        for at, (name, value) in enumerate(task._asdict().items(), 1):
            cell = sheet.cell(number, at)
            if isinstance(value, str):
                as_text(cell, value[:LONGEST_CELL])
            else:
                cell.value = value
            if name != "ref":
                cell.alignment = wrapped
            if name in _TO_FILL_IN:
                cell.fill = shaded
    in_range = DataValidation(
        "decimal", "0", f"{letters['out_of']}3", showErrorMessage=True, allow_blank=True, operator="between"
    )
    in_range.error = "Give a number from 0 to the one under 'Out of'."
    in_range.add(f"{letters['score']}3:{letters['score']}{max(sheet.max_row, 3)}")
    sheet.add_data_validation(in_range)
    sheet.auto_filter.ref = f"A2:{letters['ref']}{sheet.max_row}"
    book.save(path)


def read_marking_book(path: Path) -> Iterator[Scored]:
    table = open_table(path, [[name] for name in Task._fields])
    if table.find("ref") is None:
        problem = "this is not an assistant's workbook, or it has lost its column 'Ref'"
        raise InputError(Fault(path, "", problem, "Use the one that was exported, with every column."))
    places = table.require("ref"), table.require("score"), table.find("comment"), table.find("marker")
    for row in table.rows():
        ref, score, comment, marker = map(row.cell, places)
        yield Scored(f"{path.name}, row {row.number}", ref, score, comment, marker or path.stem)
    table.raise_faults(is_empty=False)
