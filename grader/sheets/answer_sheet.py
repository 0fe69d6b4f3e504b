"""Reading an answer sheet: an LMS's export, or the plain one with a `student` column."""

from collections.abc import Sequence
from pathlib import Path

from grader.errors import Fault, InputError, quoted
from grader.sheets import lms
from grader.sheets.headers import NAME_FIELDS, Table, open_table
from grader.sheets.lms.collecting import wide_sheet
from grader.sheets.lms.other_reports import other_report
from grader.sheets.people import are_two_people
from grader.sheets.responses import Attempt, Sheet
from grader.sheets.tables import column_key

MOST_STUDENTS = 1_000_000
STUDENT_HEADINGS = ("student", "student_id")
VARIANT_HEADINGS = ("variant", "version")
_TIME_HEADINGS = ("submitted", "timestamp")
_GRADEBOOKS_OWN = ("final_score", "last_downloaded_from_this_course", "last_access", "end_of_line_indicator")
_DATED = ("Canvas", "Moodle")  # whose rows are in no order, but always have a time
_TYPED = ("", "Google Forms", "Microsoft Forms")  # where a person, and no LMS, fills in names and addresses


def read_sheet(path: Path, headings: Sequence[Sequence[str]], student: str | None = None) -> Sheet:
    """`headings` are those that each question's column may have. `student` heads the ids, if unusual."""
    ids = [student] if student else STUDENT_HEADINGS
    table = open_table(path, [ids, *headings], lms.reader_for)
    table.student = table.require(student) if student else None
    table.question_ids = frozenset(column_key(name) for names in headings for name in names)
    sheet = (lms.reader_for(table.keys) or _plain_sheet)(table)
    table.raise_faults(is_empty=not sheet.attempts)
    firsts: dict[str, Attempt] = {}
    faults = []
    for attempt in sheet.attempts:
        first, person = firsts.setdefault(attempt.person.id, attempt), attempt.person
        check_class_size(len(firsts), path, attempt.row)
        if first is not attempt and are_two_people(first.person, person, sheet.source in _TYPED):
            problem = (
                f"the id {quoted(person.id)} is given to {person.in_words()} here,"
                f" and to {first.person.in_words()} in row {first.row}"
            )
            faults.append(Fault(path, f"row {attempt.row}", problem, "Give each student their own id."))
        elif first is not attempt and sheet.source in _DATED and not (attempt.time or attempt.number):
            problem = f"it is not clear whether this attempt or the one in row {first.row} came later"
            remedy = f"Download it again with {sheet.source} set to English, and keep all its columns."
            faults.append(Fault(path, f"row {attempt.row}", problem, remedy))
    if faults:
        raise InputError(*faults)
    return sheet


def check_class_size(students: int, path: Path | str, row: int) -> None:
    if students > MOST_STUDENTS:
        problem = f"the class is over the limit of {MOST_STUDENTS:,} students"
        raise InputError(Fault(path, f"row {row}", problem, "Split it into parts."))


def _refuse_other_files(table: Table) -> None:
    has_ids = table.find(*STUDENT_HEADINGS) is not None
    if not has_ids and (fault := other_report(table)):
        raise InputError(fault)
    # A sheet that someone typed may start with a gradebook's names and ids, but has none of its own columns.
    if lms.gradebook_for(table.keys) and table.find(*_GRADEBOOKS_OWN) is not None:
        remedy = "Give the quiz's report of its students' answers, and this file as --roster."
        raise InputError(Fault(table.path, "", "this is a gradebook, which holds no answers", remedy))


def _plain_sheet(table: Table) -> Sheet:
    def unclaimed(headings: Sequence[str]) -> list[str]:
        return [each for each in headings if each not in table.question_ids]

    if table.question_ids.isdisjoint(table.keys):
        _refuse_other_files(table)
    if table.student is None:
        table.require(*STUDENT_HEADINGS)
    details = {name: unclaimed(headings) for name, headings in NAME_FIELDS.items()}
    people = table.people({"id": STUDENT_HEADINGS, **details}, "id")
    number, time = table.find(*unclaimed(["attempt"])), table.find(*unclaimed(_TIME_HEADINGS))
    # Every column is kept, so that their numbers are the spreadsheet's own.
    return wide_sheet(table, "", people, range(len(table.keys)), number=number, time=time)
