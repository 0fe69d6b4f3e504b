"""Brightspace: a quiz's Attempt Details, and the gradebook."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.sheets.headers import NAME_FIELDS, Fields, Table
from grader.sheets.lms.collecting import Draft, Entries, Response, drafted_sheet, plain_text, whole_number
from grader.sheets.lms.uploads import Grade, Gradebook, Item, Upload
from grader.sheets.responses import Sheet, part_label
from grader.sheets.tables import Row
from grader.sheets.writing import Cell, write_csv

_FIELDS: Fields = {**NAME_FIELDS, "login": ("username",), "school_id": ("org_defined_id", "orgdefinedid")}
_SUFFIX = r"Points Grade(?: <[^>]*>)?"


def is_attempts(keys: list[str]) -> bool:
    return {"attempt_#", "q_#", "answer_match"} <= set(keys)


def read_attempts(table: Table) -> Sheet:
    number, question, time = table.require("Attempt #"), table.require("Q #"), table.find("Attempt End")
    columns = [table.require(each) for each in ("Q Type", "Q Text", "Answer", "Answer Match")]
    section = table.find("Section #")
    drafts: dict[tuple[str, int | None], tuple[Draft, dict[tuple[str, str], list[Row]]]] = {}
    for row, person in _entries(table):
        draft = Draft(person, row, whole_number(row.cell(number)), row.cell(time))
        if draft.number is None and person.id and row.cell(question):
            table.complain(row, "the attempt has no number", "Use the file as it was downloaded.")
        _, questions = drafts.setdefault((person.id, draft.number), (draft, {}))
        questions.setdefault((row.cell(section), row.cell(question)), []).append(row)
    submitted = []
    for draft, questions in drafts.values():
        for (_, label), rows in sorted(questions.items(), key=lambda pair: whole_number(pair[0][1]) or 0):
            draft.responses += _responses(f"Question {label}", rows, *columns)
        if time is not None and not draft.time:
            table.skip(draft.row, f"{draft.person.id!r} did not submit the attempt that starts here")
        else:
            submitted.append(draft)
    return drafted_sheet(table, "Brightspace", submitted)


def _responses(
    slot: str, rows: list[Row], kind: int, text: int, answer: int, match: int
) -> Iterator[Response]:
    """A question has a row for each option or blank, and its kind says which column holds the answer."""
    first, asked = rows[0], plain_text(rows[0].cell(text))
    if first.cell(kind).upper() in ("MC", "T/F", "M-S"):
        chosen = (plain_text(row.cell(answer)) for row in rows if row.cell(match).casefold() == "checked")
        yield Response(slot, asked, "; ".join(chosen), first.number, answer)
        return
    at = answer if first.cell(kind).upper() in ("WR", "LA") else match
    for number, row in enumerate(rows, 1):
        part = part_label(number) if len(rows) > 1 else ""
        yield Response(slot + part, asked + part, plain_text(row.cell(at)), row.number, at)


def _entries(table: Table) -> Entries:
    people = table.people(_FIELDS, "login", "school_id")
    for row in table.rows():
        person = people.read(row)
        if person.id.startswith("#"):
            own, login, school_id = (each.lstrip("#") for each in (person.id, person.login, person.school_id))
            person = replace(person, id=own or school_id, login=login, school_id=school_id)
        yield row, person


def _is_gradebook(keys: list[str]) -> bool:
    return "orgdefinedid" in keys or "end_of_line_indicator" in keys


def _write(path: Path, item: Item, grades: Sequence[Grade]) -> Upload:
    title = re.sub(rf"\s*{_SUFFIX}$", "", item.heading(_SUFFIX) or item.title)
    rows: list[list[Cell]] = [["OrgDefinedId", "Username", f"{title} Points Grade", "End-of-Line Indicator"]]
    left_out = []
    for person, score, _ in grades:
        ids = [person.school_id, person.login]
        if not any(ids):
            ids = [person.plain_id, ""] if person.plain_id.isdigit() else ["", person.plain_id]
        if any(ids):
            rows.append([*ids, score, "#"])
        else:
            left_out.append(person)
    write_csv(path, rows, mark=False)
    return Upload(left_out)


GRADEBOOK = Gradebook("Brightspace", _is_gradebook, _entries, _write, "username or Org Defined ID", _SUFFIX)
