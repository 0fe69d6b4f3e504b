"""A table under its header, and the people in its rows."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from grader.errors import Fault, InputError, nearest, quoted
from grader.sheets.people import Person
from grader.sheets.tables import TITLE_ROWS, FileFormat, Row, column_key, format_and_tables

# For each of a Person's fields, the headings that it may have.
Fields = Mapping[str, Sequence[str]]

EMAIL_ADDRESS = (
    "email_address",
    "e_mail_adresse",
    "adresse_de_courriel",
    "adresse_e_mail",
    "dirección_de_correo",
    "dirección_de_correo_electrónico",
    "dirección_email",
)
NAME_FIELDS: Fields = {
    "name": ("name", "full_name", "student_name"),
    "first": ("first_name", "firstname", "vorname", "prénom", "nombre"),
    "last": (
        "last_name",
        "lastname",
        "surname",
        "nachname",
        "nom",
        "nom_de_famille",
        "apellido(s)",
        "apellidos",
    ),
    "email": ("email", "e_mail", *EMAIL_ADDRESS),
}
NAME_THE_IDS = 'Name the column of ids, as in --column student="Its heading".'
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
_UNIT = re.compile(r"(?:\D{1,20}|\D{0,18}[^\W\d]\^?[23][)\]]?)?")
_SUMMARIES = ("total", "totals", "average", "overall average")


class PersonColumns(NamedTuple):
    positions: dict[str, int]
    id_from: Sequence[str]  # the fields that may give the id, best first

    def read(self, row: Row) -> Person:
        found = {name: row.cell(position).replace("\u00a0", " ") for name, position in self.positions.items()}
        for name in found.keys() & {"canvas_id", "school_id"}:  # An LMS knows 1001, and not 1001.0.
            found[name] = found[name].removesuffix(".0")
        own = next(filter(None, map(found.get, self.id_from)), "")
        if "@" in own and own == found.get("email"):
            own = found["email"] = own.casefold()
        return Person(**found | {"id": own})


@dataclass
class Table:
    """A table being read, with what was skipped or at fault so far."""

    path: Path
    header: Row
    _rows: Iterator[Row]
    file_format: FileFormat = "text"
    student: int | None = None  # the column of ids, if the instructor has named it
    question_ids: frozenset[str] = frozenset()  # the homework's, as keys
    notes: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    points_row: Row | None = None  # a gradebook's, which says what each column is out of

    @cached_property
    def keys(self) -> list[str]:
        return [column_key(cell) for cell in self.header.cells]

    def find(self, *headings: str) -> int | None:
        return next((self.keys.index(key) for key in map(column_key, headings) if key in self.keys), None)

    def require(self, *headings: str) -> int:
        position = self.find(*headings)
        if position is None:
            fault = no_column(self.path, self.header.number, headings[0], self.header.cells)
            raise InputError(fault)
        if len(places := [at + 1 for at, key in enumerate(self.keys) if key == self.keys[position]]) > 1:
            raise InputError(repeated_column(self.path, self.header.number, headings[0], places))
        return position

    def people(self, fields: Fields, *id_from: str) -> PersonColumns:
        found = {name: self.find(*headings) for name, headings in fields.items()}
        positions = {name: at for name, at in found.items() if at is not None}
        if id_from and self.student is not None:
            return PersonColumns(positions | {"id": self.student}, ["id"])
        if id_from and positions.keys().isdisjoint(id_from):
            problem = "no column is known to hold the students' ids"
            raise InputError(Fault(self.path, f"row {self.header.number}", problem, NAME_THE_IDS))
        return PersonColumns(positions, id_from)

    def rows(self) -> Iterator[Row]:
        for row in self._rows:
            if row.cells == self.header.cells:
                continue
            # An unquoted comma shifts every later answer into the wrong column. A workbook's cannot shift.
            if any(row.cells[len(self.header.cells) :]) and self.file_format != "xlsx":
                remedy = 'Put quotation marks round an answer that holds a comma, as in "(1.2, 3.4)".'
                self.complain(row, "the row has more cells than the header", remedy)
            else:
                yield row

    def is_student(self, row: Row, person: Person, has_answers: bool) -> bool:
        """Lists the row if it is skipped, and complains of it if its student cannot be known."""
        label = row.cells[0] if not person.id else person.id
        if label.rstrip(":").casefold() in _SUMMARIES:
            self.skip(row, f"{quoted(label)} was taken for a summary row")
        elif not person.id and not has_answers:
            self.skip(row, "it has no student and no answers")
        elif not person.id and row.number == self.header.number + 1 and all(map(_UNIT.fullmatch, row.cells)):
            self.skip(row, "it was taken for a row of units")
        elif not person.id:
            self.complain(row, "these answers have no student", "Fill in the student's id.")
        elif _ROUNDED_ID.fullmatch(person.id):
            problem = f"a spreadsheet has rounded the id to {person.id}"
            self.complain(row, problem, "Use the file as it was downloaded, or format the ids as text.")
        else:
            return True
        return False

    def skip(self, row: Row, reason: str) -> None:
        self.notes.append(f"{self.path}, row {row.number} was left out: {reason}.")

    def complain(self, row: Row, problem: str, remedy: str) -> None:
        self.faults.append(Fault(self.path, f"row {row.number}", problem, remedy))

    def raise_faults(self, is_empty: bool) -> None:
        if self.faults or is_empty:
            remedy = " ".join([*self.notes[:3], "Add a row for each student."])
            empty = Fault(self.path, "", "there are no students under the header", remedy)
            raise InputError(*self.faults or [empty])


def open_table(
    path: Path, headings: Sequence[Sequence[str]], is_known: Callable[[list[str]], object] | None = None
) -> Table:
    """The header is a row that `is_known`, or names the most columns: a title or a worksheet may lead."""
    wanted = {column_key(heading) for names in headings for heading in names}
    best: tuple[tuple[bool, int], Row, Iterator[Row]] | None = None
    file_format, tables = format_and_tables(path)
    for rows in tables:
        top = list(islice(rows, TITLE_ROWS))
        for position, row in enumerate(top):
            keys = [column_key(cell) for cell in row.cells]
            score = bool(is_known and is_known(keys)), len(wanted.intersection(keys))
            if best is None or score > best[0]:
                best = score, row, chain(top[position + 1 :], rows)
    if best is None:
        expected = ", ".join(names[0] for names in headings)
        raise InputError(Fault(path, "", "the sheet is empty", f"Start it with the headings {expected}."))
    return Table(path, *best[1:], file_format)


def no_column(file: Path | str, row: int, heading: str, others: Sequence[str]) -> Fault:
    spare = {cell.casefold(): cell for cell in others}
    near = nearest(heading, spare)
    remedy = (
        f"Rename {quoted(spare[near])} if that is the one." if near else "Add a column with that heading."
    )
    return Fault(file, f"row {row}", f"there is no column '{heading}'", remedy)


def repeated_column(file: Path | str, row: int, heading: str, places: Sequence[int]) -> Fault:
    problem = f"'{heading}' is repeated, in columns {' and '.join(map(str, places))}"
    return Fault(file, f"row {row}", problem, "Keep only one.")
