"""A class list: a `student` column, and names and addresses if it has them."""

from pathlib import Path

from grader.errors import Fault, InputError, quoted
from grader.sheets.answer_sheet import STUDENT_HEADINGS, check_class_size
from grader.sheets.headers import find_header, match_columns
from grader.sheets.tables import column_key

_ID = (*STUDENT_HEADINGS, "id")
_DETAILS = {"name": ("name", "full_name", "student_name"), "email": ("email", "e_mail", "email_address")}

# For each student id, whichever of name and email the roster gives.
Roster = dict[str, dict[str, str]]


def read_roster(path: Path) -> Roster:
    header, rows = find_header(path, [_ID, *_DETAILS.values()])
    (id_column,) = match_columns(path, header, [_ID], notes=[])
    keys = [column_key(cell) for cell in header.cells]
    columns = {
        detail: keys.index(key)
        for detail, names in _DETAILS.items()
        for key in reversed(names)
        if key in keys
    }
    roster: Roster = {}
    first_rows: dict[str, int] = {}
    faults = []
    for row in (row for row in rows if row.cells != header.cells):
        student, place = row.cell(id_column), f"row {row.number}"
        details = {detail: row.cell(column) for detail, column in columns.items() if row.cell(column)}
        first_row = first_rows.setdefault(student, row.number)
        if not student:
            faults.append(Fault(path, place, "this row has no student", "Fill in the id, or delete the row."))
        elif roster.setdefault(student, details) != details:
            problem = f"the id {quoted(student)} is also in row {first_row}, with other details"
            faults.append(Fault(path, place, problem, "Give each student their own id."))
        check_class_size(len(roster), path, place)
    if faults or not roster:
        raise InputError(
            *faults or [Fault(path, "", "there are no students under the header", "Add a row for each.")]
        )
    return roster
