"""The plain answer sheet: a `student` column, and one column for each question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import Fault, InputError, quoted
from grader.sheets.headers import find_header, match_columns
from grader.sheets.tables import Row

MOST_STUDENTS = 1_000_000
STUDENT_HEADINGS = ("student", "student_id")
VARIANT_HEADINGS = ("variant", "version")


@dataclass(frozen=True, slots=True)
class Submission:
    student: str
    typed: tuple[str, ...]  # one for each column that was asked for
    file: Path
    row: int


@dataclass
class AnswerSheet:
    submissions: dict[str, Submission] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read_answer_sheets(paths: Sequence[Path], headings: Sequence[Sequence[str]]) -> AnswerSheet:
    """`headings` lists, for each question, the headings that its column may have, the usual one first."""
    sheet = AnswerSheet()
    faults: list[Fault] = []
    for path in paths:
        try:
            for submission in _submissions(path, headings, sheet.notes, faults):
                _add(submission, sheet, faults)
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults)
    return sheet


def check_class_size(students: int, path: Path, place: str) -> None:
    if students > MOST_STUDENTS:
        problem = f"the class is over the limit of {MOST_STUDENTS:,} students"
        raise InputError(Fault(path, place, problem, "Split it into parts."))


def _add(submission: Submission, sheet: AnswerSheet, faults: list[Fault]) -> None:
    first = sheet.submissions.setdefault(submission.student, submission)
    place = f"row {submission.row}"
    check_class_size(len(sheet.submissions), submission.file, place)
    if first is submission:
        return
    earlier = f"row {first.row}" + ("" if first.file == submission.file else f" of {first.file}")
    if first.typed == submission.typed:
        sheet.notes.append(f"{submission.file}, {place} repeats {earlier}, and was counted once.")
    else:
        problem = f"student {quoted(submission.student)} has different answers here and in {earlier}"
        faults.append(Fault(submission.file, place, problem, "Delete the row that should not count."))


def _submissions(
    path: Path, headings: Sequence[Sequence[str]], notes: list[str], faults: list[Fault]
) -> Iterator[Submission]:
    header, rows = find_header(path, [STUDENT_HEADINGS, *headings])
    student_column, *columns = match_columns(path, header, [STUDENT_HEADINGS, *headings], notes)
    found = False
    for row in rows:
        place, student = f"row {row.number}", row.cell(student_column)
        typed = tuple(row.cell(column) for column in columns)
        if row.cells == header.cells or not (student or any(typed)):
            continue
        if student.casefold() in ("total", "totals", "average"):
            notes.append(f"{path}, {place}: {quoted(student)} was taken for a summary row, and left out.")
            continue
        found = True
        if _spills_over(row, header, path):
            remedy = 'Put quotation marks round an answer that holds a comma, as in "(1.2, 3.4)".'
            faults.append(Fault(path, place, "the row has more cells than the header", remedy))
        elif not student:
            faults.append(Fault(path, place, "these answers have no student", "Fill in the student's id."))
        else:
            yield Submission(student, typed, path, row.number)
    if not found:
        raise InputError(Fault(path, "", "there are no students under the header", "Add a row for each."))


def _spills_over(row: Row, header: Row, path: Path) -> bool:
    """An unquoted comma shifts every later answer into the wrong column. A workbook's cells cannot shift."""
    return any(row.cells[len(header.cells) :]) and path.suffix.lower() not in (".xlsx", ".xlsm")
