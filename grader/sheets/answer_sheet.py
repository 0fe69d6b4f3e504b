"""The plain answer sheet: a `student` column, and one column for each question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from grader.errors import Fault, InputError, nearest, quoted
from grader.sheets.tables import Row, column_key, read_tables

MOST_STUDENTS = 1_000_000
STUDENT_HEADINGS = ("student", "student_id")
_TITLE_ROWS = 30


@dataclass(frozen=True, slots=True)
class Submission:
    student: str
    typed: tuple[str, ...]  # one for each question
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


def _add(submission: Submission, sheet: AnswerSheet, faults: list[Fault]) -> None:
    first = sheet.submissions.setdefault(submission.student, submission)
    place = f"row {submission.row}"
    if len(sheet.submissions) > MOST_STUDENTS:
        problem = f"the class is over the limit of {MOST_STUDENTS:,} students"
        raise InputError(Fault(submission.file, place, problem, "Grade it in parts."))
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
    header, rows = _find_header(path, headings)
    student_column, *columns = _match_columns(path, header, [STUDENT_HEADINGS, *headings], notes)
    found = False
    for row in rows:
        place, student = f"row {row.number}", row.cell(student_column)
        typed = tuple(row.cell(column) for column in columns)
        if row.cells == header.cells or not (student or any(typed)):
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


def _find_header(path: Path, headings: Sequence[Sequence[str]]) -> tuple[Row, Iterator[Row]]:
    """The row that names the most columns, since a title or other worksheets may come first."""
    wanted = {column_key(heading) for names in (STUDENT_HEADINGS, *headings) for heading in names}
    best: tuple[int, Row, list[Row], Iterator[Row]] | None = None
    for rows in read_tables(path):
        top = list(islice(rows, _TITLE_ROWS))
        for position, row in enumerate(top):
            named = len(wanted & set(map(column_key, row.cells)))
            if best is None or named > best[0]:
                best = named, row, top[position + 1 :], rows
    if best is None:
        expected = ", ".join(["student", *(names[0] for names in headings)])
        raise InputError(Fault(path, "", "the sheet is empty", f"Start it with the headings {expected}."))
    _, header, first_rows, other_rows = best
    return header, (row for rows in (first_rows, other_rows) for row in rows)


def _match_columns(path: Path, header: Row, headings: Sequence[Sequence[str]], notes: list[str]) -> list[int]:
    positions: dict[str, list[int]] = {}
    for position, cell in enumerate(header.cells):
        positions.setdefault(column_key(cell), []).append(position)
    matches = [
        next((positions[key] for key in map(column_key, names) if key in positions), []) for names in headings
    ]
    used = {position for match in matches for position in match}
    spare = {
        cell.casefold(): cell for position, cell in enumerate(header.cells) if cell and position not in used
    }

    faults, place = [], f"row {header.number}"
    for (heading, *_), match in zip(headings, matches, strict=True):
        if not match:
            near = nearest(heading, spare)
            remedy = (
                f"Rename {quoted(spare[near])} if that is the one."
                if near
                else "Add a column with that heading."
            )
            faults.append(Fault(path, place, f"there is no column '{heading}'", remedy))
        elif len(match) > 1:
            columns = " and ".join(str(position + 1) for position in match)
            faults.append(
                Fault(path, place, f"'{heading}' is repeated, in columns {columns}", "Keep only one.")
            )
    if faults:
        raise InputError(*faults)
    if spare:
        notes.append(
            f"{path}: columns that match no question were left out: {', '.join(map(quoted, spare.values()))}."
        )
    return [match[0] for match in matches]
