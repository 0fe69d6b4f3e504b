"""Canvas: the Student Analysis reports of both kinds of quiz, and the gradebook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.errors import Fault, InputError
from grader.sheets.headers import Fields, Table
from grader.sheets.lms.blanks import named_blanks
from grader.sheets.lms.collecting import (
    Draft,
    Entries,
    Response,
    drafted_sheet,
    in_blanks,
    is_time,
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
# The import drops any heading that holds these, in just this case, and knows a column by its number.
_RESERVED = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade|Status)")
_IDS = ("school_id", "canvas_id")
_QUESTION = re.compile(r"(\d+):[\s_]*(.*)", re.DOTALL)
_POINTS = re.compile(r"\d+(?:[.,]\d+)*")
_FORMULA_INPUTS = re.compile(r"^(?:\w+=>[^,]*,)+")
_LATEX = re.compile(r"\\[a-z(]")
_NEW_QUIZ_OWN = re.compile(r"(?:item_?id|item_?type|earned_?points|status)(?:\.\d+)?")
# The columns before the time of submission, by their number: SIS ids and the account are optional.
_LAYOUTS = {
    2: "section section_id",
    3: "section section_id section_sis_id",
    4: "name id section section_id",
    5: "name id root_account section section_id",
    6: "name id sis_id section section_id section_sis_id",
    7: "name id sis_id root_account section section_id section_sis_id",
}
_UNESCAPED_COMMA = re.compile(r"(?<!\\),")


def _questions(keys: list[str]) -> list[int]:
    return [at for at, key in enumerate(keys[:-1]) if _QUESTION.match(key)]


def is_classic(keys: list[str]) -> bool:
    """Each question is headed with its id and text, and is followed by its points."""
    has_points = any(_POINTS.fullmatch(keys[at + 1]) for at in _questions(keys))
    return has_points and (
        "id" in keys or "section" in keys or (_questions(keys)[0] > 2 and "student" not in keys)
    )


def read_classic(table: Table) -> Sheet:
    rows = list(table.rows())
    _translate_headings(table, rows)
    if table.student is None and "section_id" in table.keys[:2] and "id" not in table.keys:
        problem = "this is the report of an anonymous survey, which does not say whose answers they are"
        raise InputError(
            Fault(table.path, f"row {table.header.number}", problem, "Ask them in a quiz instead.")
        )
    number, time = table.find("attempt"), table.find("submitted")
    questions = [(at, *_question(table, rows, at)) for at in _questions(table.keys)]
    drafts = (
        Draft(
            person,
            row,
            whole_number(row.cell(number)),
            row.cell(time),
            [each for question in questions for each in _responses(row, *question)],
        )
        for row, person in _entries(table, rows)
    )
    return drafted_sheet(table, "Canvas", drafts)


def _translate_headings(table: Table, rows: Sequence[Row]) -> None:
    """Canvas keeps its columns in the same order in every language, and the times show where they end."""
    lead = range(_questions(table.keys)[0])
    time = next((at for at in lead if any(is_time(row.cell(at)) for row in rows)), 0)
    if time not in _LAYOUTS or lead[time + 2 :]:
        return
    layout = [*_LAYOUTS[time].split(), "submitted", "attempt"][: len(lead)]
    # A heading that is known, but out of its place, shows that columns were moved or deleted.
    known = {*_LAYOUTS[7].split(), "submitted", "attempt"}
    if all(key == ours or key not in known for key, ours in zip(table.keys, layout, strict=False)):
        numbered = [at for at, key in enumerate(layout) if key in ("id", "attempt")]
        if all(
            whole_number(row.cell(at)) for row in rows for at in numbered if row.cell(at) and row.cell(time)
        ):
            table.keys[: len(layout)] = layout


def _question(table: Table, rows: Sequence[Row], position: int) -> tuple[str, list[str]]:
    """Its text, and that of each blank."""
    text = table.header.cells[position].partition(":")[2].strip()
    return text, named_blanks(text, (row.cell(position) for row in rows), table.question_ids)


def _responses(row: Row, position: int, text: str, blanks: list[str]) -> Iterator[Response]:
    typed = row.cell(position).replace("\u00a0", " ")
    if not typed and not row.cell(position + 1):  # not drawn from its group for this student
        return
    response = Response(text, text, typed, row.number, position)
    if inputs := _FORMULA_INPUTS.match(typed):
        response = response._replace(typed=typed[inputs.end() :], within=f"{text} {inputs[0]}")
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
    own = [at for at, key in enumerate(table.keys) if _NEW_QUIZ_OWN.fullmatch(key)]
    beside_type = {at + step for at in own if "type" in table.keys[at] for step in (-1, 1)}
    answers = sorted(beside_type.intersection(range(len(table.keys))).difference(own))
    number, time = table.find("attempt"), table.find("submitted")
    people, entries = table.people(_FIELDS, *_IDS), _entries(table, table.rows())
    return wide_sheet(
        table, "Canvas", people, answers, number=number, time=time, clean=plain_text, entries=entries
    )


def _is_gradebook(keys: list[str]) -> bool:
    return "id" in keys and "sis_login_id" in keys


def _entries(table: Table, rows: Iterable[Row]) -> Entries:
    people = table.people(_FIELDS, *_IDS)
    entries = [(row, people.read(row)) for row in rows]
    school_ids = {person.school_id for _, person in entries if person.school_id}
    for row, person in entries:
        if not person.school_id and person.full_name in ("Student, Test", "Test Student"):
            table.skip(row, "it is Canvas's test student")
        else:
            yield (
                row,
                person.set_apart() if person.kinds == ["canvas_id"] and person.id in school_ids else person,
            )


def _roster(table: Table) -> Entries:
    for row, person in _entries(table, table.rows()):
        # The row of points may be translated, but it has no id and stands above the students.
        is_above = row.number <= table.header.number + 2 and not table.points_row and not person.section
        if not person.id and (is_above or person.full_name.casefold() in ("", "points possible")):
            table.points_row = row if person.full_name else table.points_row
        else:
            yield row, person


def _write(path: Path, item: Item, grades: Sequence[Grade]) -> Upload:
    wanted = item.heading(_SUFFIX) or item.title
    heading = _RESERVED.sub(lambda found: found[0].capitalize(), wanted)
    rows: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading],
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
    advice = (
        f"Canvas ignores a column headed {wanted!r}, as if it were a total, so the upload has {heading!r}."
    )
    if not item.matches(_SUFFIX):
        advice += " Give the gradebook as --roster, or Canvas may take it for a new assignment."
    return Upload(left_out, advice if heading != wanted else "")


GRADEBOOK = Gradebook(
    "Canvas", _is_gradebook, _roster, _write, "Canvas id, SIS id or login", _SUFFIX, excuses=True
)
