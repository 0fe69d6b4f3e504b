"""Canvas: the Student Analysis reports of both kinds of quiz, and the gradebook."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.sheets.headers import Fields, Table
from grader.sheets.lms.collecting import (
    Draft,
    Entries,
    Response,
    drafted_sheet,
    in_blanks,
    named_blanks,
    plain_text,
    whole_number,
    wide_sheet,
)
from grader.sheets.lms.uploads import Grade, Gradebook, Item, Upload
from grader.sheets.responses import Sheet
from grader.sheets.tables import Row
from grader.sheets.writing import Cell, write_csv

_FIELDS: Fields = {
    "name": ("name", "student"),
    "first": ("firstname",),
    "last": ("lastname",),
    "canvas_id": ("id",),
    "school_id": ("sis_id", "sisid", "sis_user_id"),
    "login": ("sis_login_id",),
    "section": ("section", "sectionnames"),
}
_SUFFIX = r"\(\d+\)"
_IDS = ("school_id", "canvas_id")
_QUESTION = re.compile(r"(\d+):[\s_]*(.*)", re.DOTALL)
_POINTS = re.compile(r"\d+(?:[.,]\d+)*")
_FORMULA_INPUTS = re.compile(r"^(?:\w+=>[^,]*,)+")
_LATEX = re.compile(r"\\[a-z(]")
_NEW_QUIZ_OWN = re.compile(r"(?:item_?id|item_?type|earned_?points|status)(?:\.\d+)?")
_UNESCAPED_COMMA = re.compile(r"(?<!\\),")


def _questions(keys: list[str]) -> list[int]:
    return [at for at, key in enumerate(keys[:-1]) if _QUESTION.match(key)]


def is_classic(keys: list[str]) -> bool:
    """Each question is headed with its id and text, and is followed by its points."""
    has_points = any(_POINTS.fullmatch(keys[at + 1]) for at in _questions(keys))
    return ("id" in keys or "section" in keys) and has_points


def read_classic(table: Table) -> Sheet:
    table.require("id")
    entries = list(_entries(table))
    rows = [row for row, _ in entries]
    number, time = table.find("attempt"), table.find("submitted")
    questions = [(at, *_question(table.header.cells[at], rows, at)) for at in _questions(table.keys)]
    drafts = (
        Draft(
            person,
            row,
            whole_number(row.cell(number)),
            row.cell(time),
            [each for question in questions for each in _responses(row, *question)],
        )
        for row, person in entries
    )
    return drafted_sheet(table, "Canvas", drafts)


def _question(heading: str, rows: Sequence[Row], position: int) -> tuple[str, list[str]]:
    """Its text, and that of each blank. Brackets that hold units are not blanks, as the answers show."""
    text = heading.partition(":")[2].strip()
    blanks = named_blanks(text)
    cells = [cell for row in rows[:200] if (cell := row.cell(position))]
    split = sum(len(_UNESCAPED_COMMA.findall(cell)) == len(blanks) - 1 or "\\," in cell for cell in cells)
    return text, blanks if 2 * split >= len(cells) or any(each.count(",") > 1 for each in cells) else []


def _responses(row: Row, position: int, text: str, blanks: list[str]) -> Iterator[Response]:
    typed = row.cell(position).replace("\u00a0", " ")
    if not typed and not row.cell(position + 1):  # not drawn from its group for this student
        return
    response = Response(text, text, _FORMULA_INPUTS.sub("", typed), row.number, position)
    if blanks:
        parts = [part.replace("\\,", ",") for part in _UNESCAPED_COMMA.split(typed)]
        yield from in_blanks(response, blanks, parts)
    elif _LATEX.search(typed):  # where "\," is a thin space
        yield response
    else:  # Commas are escaped in a single blank, a formula's answer and ticked options.
        yield response._replace(typed=response.typed.replace("\\,", ","))


def is_new_quiz(keys: list[str]) -> bool:
    return {"itemid", "itemtype"} <= {key.replace("_", "") for key in keys}


def read_new_quiz(table: Table) -> Sheet:
    table.require("id")
    own = [at for at, key in enumerate(table.keys) if _NEW_QUIZ_OWN.fullmatch(key)]
    beside_type = {at + step for at in own if "type" in table.keys[at] for step in (-1, 1)}
    answers = sorted(beside_type.intersection(range(len(table.keys))).difference(own))
    number, time = table.find("attempt"), table.find("submitted")
    people = table.people(_FIELDS, *_IDS)
    return wide_sheet(
        table, "Canvas", people, answers, number=number, time=time, clean=plain_text, entries=_entries(table)
    )


def _is_gradebook(keys: list[str]) -> bool:
    return "id" in keys and "sis_login_id" in keys


def _entries(table: Table) -> Entries:
    people = table.people(_FIELDS, *_IDS)
    entries = [(row, people.read(row)) for row in table.rows()]
    school_ids = {person.school_id for _, person in entries if person.school_id}
    for row, person in entries:
        if not person.school_id and person.full_name in ("Student, Test", "Test Student"):
            table.skip(row, "it is Canvas's test student")
        else:
            yield row, person.set_apart() if not person.school_id and person.id in school_ids else person


def _roster(table: Table) -> Entries:
    for row, person in _entries(table):
        if not person.id and person.full_name.casefold() in ("", "points possible"):
            table.points_row = row if person.full_name else table.points_row
        else:
            yield row, person


def _write(path: Path, item: Item, grades: Sequence[Grade]) -> Upload:
    rows: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", item.heading(_SUFFIX) or item.title],
        ["    Points Possible", "", "", "", "", item.points],
    ]
    left_out = []
    for person, score, _ in grades:
        ids = [person.canvas_id, person.school_id or person.plain_id, person.login or person.address]
        if any(ids):
            rows.append([person.full_name, *ids, person.section, "EX" if score is None else score])
        else:
            left_out.append(person)
    write_csv(path, rows)
    return Upload(left_out)


GRADEBOOK = Gradebook(
    "Canvas", _is_gradebook, _roster, _write, "Canvas id, SIS id or login", _SUFFIX, excuses=True
)
