"""A class list: an LMS's gradebook export, or a `student` column with names and addresses if it has them."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import quoted
from grader.sheets import lms
from grader.sheets.answer_sheet import STUDENT_HEADINGS, check_class_size
from grader.sheets.headers import NAME_FIELDS, Table, open_table
from grader.sheets.lms.collecting import Entries
from grader.sheets.lms.uploads import points_of
from grader.sheets.people import DETAILS, Person

_ID = (*STUDENT_HEADINGS, "id", "sid", "student_number", "id_number")
_LOGIN = ("username", "login", "netid", "net_id")

# For each student id, whichever of a Person's details are known.
Roster = dict[str, dict[str, str]]


@dataclass(frozen=True)
class ClassList:
    people: tuple[Person, ...]
    gradebook: str = ""  # whose export it is
    headings: tuple[str, ...] = ()  # a gradebook's, since an upload must repeat them
    notes: tuple[str, ...] = ()
    points: dict[str, float] = field(default_factory=dict)  # what those columns are out of


def people_in(roster: Roster) -> list[Person]:
    return [
        Person(student, **{name: value for name, value in details.items() if name in DETAILS})
        for student, details in roster.items()
    ]


def read_roster(path: Path) -> ClassList:
    table = open_table(path, [_ID, *NAME_FIELDS.values()], lms.gradebook_for)
    name = lms.gradebook_for(table.keys)
    people: dict[str, tuple[Person, int]] = {}
    for row, person in lms.GRADEBOOKS[name].roster(table) if name else _plain_entries(table):
        if not person.id:
            table.complain(row, "this row has no student", "Fill in the id, or delete the row.")
        elif table.is_student(row, person, has_answers=False):
            first, first_row = people.setdefault(person.id, (person, row.number))
            if first != person:
                problem = f"the id {quoted(person.id)} is also in row {first_row}, with other details"
                table.complain(row, problem, "Give each student their own id.")
            check_class_size(len(people), path, row.number)
    table.raise_faults(is_empty=not people)
    headings = tuple(table.header.cells) if name else ()
    listed = tuple(person for person, _ in people.values())
    return ClassList(listed, name or "", headings, tuple(table.notes), points_of(table))


def _plain_entries(table: Table) -> Entries:
    others = (*_LOGIN, *NAME_FIELDS["email"])
    if table.find(*_ID) is not None or table.find(*others) is None:
        table.require(*_ID)
    # Gradescope's ids are optional. In any other list, a row without its id is a mistake.
    has_all_ids = table.find(*_ID) not in (None, table.find("sid"))
    id_from = ["id"] if has_all_ids else ["id", "login", "email"]
    columns = table.people({"id": _ID, **NAME_FIELDS} | ({} if has_all_ids else {"login": _LOGIN}), *id_from)
    return ((row, columns.read(row)) for row in table.rows())
