"""The small sheet of extensions, penalties and excusals."""

import re
from dataclasses import dataclass
from pathlib import Path

from grader.errors import quoted
from grader.sheets.answer_sheet import STUDENT_HEADINGS
from grader.sheets.headers import Table, open_table
from grader.sheets.tables import Row
from grader.sheets.times import read_time

_HEADINGS = {
    "due": ("due", "extension", "due_date"),
    "penalty": ("penalty", "late_penalty"),
    "excused": ("excused", "excuse"),
    "comment": ("comment",),
}
_YES, _NO = ("yes", "y", "x", "true", "1", "ex", "excused"), ("", "no", "n", "false", "0")
_PENALTY = re.compile(r"[-−]?(\d{0,6}[.,]?\d{1,15}) ?(%?)")


@dataclass(frozen=True)
class Adjustment:
    student: str
    row: int = 0
    due: str = ""
    points: float = 0  # taken off
    share: float = 0  # of the points possible, taken off
    excused: bool = False
    comment: str = ""  # for the student


def read_adjustments(path: Path, dates: str | None = None) -> tuple[Adjustment, ...]:
    table = open_table(path, [STUDENT_HEADINGS, *_HEADINGS.values()])
    student = table.require(*STUDENT_HEADINGS)
    columns = {name: at for name, names in _HEADINGS.items() if (at := table.find(*names)) is not None}
    for position, cell in enumerate(table.header.cells):
        # A misspelt heading would silently drop a penalty.
        if cell and position not in (student, *columns.values(), table.find("name"), table.find("note")):
            remedy = f"Use {', '.join(_HEADINGS)}, name or note."
            table.complain(table.header, f"the heading {quoted(cell)} is not known, or is repeated", remedy)
    found = tuple(
        _adjustment(
            table, row, row.cell(student), {name: row.cell(at) for name, at in columns.items()}, dates
        )
        for row in table.rows()
    )
    table.raise_faults(is_empty=False)
    return found


def _adjustment(table: Table, row: Row, student: str, cells: dict[str, str], dates: str | None) -> Adjustment:
    due, penalty, excused, comment = (cells.get(name, "") for name in _HEADINGS)
    amount = _PENALTY.fullmatch(penalty or "0")
    if not student:
        table.complain(row, "this row has no student", "Fill in the id, or delete the row.")
    if not amount:
        table.complain(row, f"{quoted(penalty)} is not a penalty", "Give points, or a share such as 10%.")
    if excused.casefold() not in (*_YES, *_NO):
        table.complain(row, f"{quoted(excused)} does not say whether they are excused", "Write yes or no.")
    if due:
        try:
            due = read_due(due, dates)
        except ValueError as error:
            table.complain(row, str(error), "Write it as 2026-09-14 23:59.")
    size = float(amount[1].replace(",", ".")) if amount else 0
    points, share = (0, size / 100) if amount and amount[2] else (size, 0)
    return Adjustment(student, row.number, due, points, share, excused.casefold() in _YES, comment)


def read_due(text: str, dates: str | None) -> str:
    """The same time, written so that it can be read in only one way. Raises ValueError."""
    readings = {}
    for order in ("mdy", "dmy"):
        try:
            readings[order] = read_time(text.removesuffix(" 00:00:00"), order == "dmy").isoformat(
                " ", "minutes"
            )
        except ValueError:
            continue
    if dates in readings:
        return readings[dates]
    if len(set(readings.values())) == 1:
        return readings.popitem()[1]
    raise ValueError(f"{quoted(text)} " + ("could be either of two days" if readings else "is not a date"))
