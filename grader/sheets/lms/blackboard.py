"""Blackboard: a test's downloaded results, in either layout, and the Grade Center."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.sheets.headers import NAME_FIELDS, Fields, Table
from grader.sheets.lms.blanks import named_blanks
from grader.sheets.lms.collecting import (
    Draft,
    Entries,
    Response,
    drafted_sheet,
    in_blanks,
    plain_text,
    without_numbers,
)
from grader.sheets.lms.uploads import Grade, Gradebook, Item, Upload, as_html
from grader.sheets.responses import Sheet
from grader.sheets.tables import Row
from grader.sheets.writing import Cell, write_csv

_FIELDS: Fields = {**NAME_FIELDS, "login": ("username",), "school_id": ("student_id",)}
_COLUMN_NUMBER = r"(?:\[Total Pts:[^\]]*\])? ?\|\d+"
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()\[\]]{0,80}[)\]])")


def is_results(keys: list[str]) -> bool:
    return any(
        {f"question{end}", f"answer{end}"} <= set(keys)
        and ("username" in keys or f"question_id{end}" in keys)
        for end in ("", "_1")
    )


def read_results(table: Table) -> Sheet:
    drafts = _by_question(table) if "answer" in table.keys else list(_by_user(table))
    answers: dict[str, list[str]] = {}
    for response in (each for draft in drafts for each in draft.responses):
        answers.setdefault(without_numbers(response.text), []).append(response.typed)
    texts = {each.text for draft in drafts for each in draft.responses}
    blanks = {text: named_blanks(text, answers[without_numbers(text)], table.question_ids) for text in texts}
    for draft in drafts:
        draft.responses = [part for each in draft.responses for part in _parts(each, blanks[each.text])]
    return drafted_sheet(table, "Blackboard", drafts)


def _by_user(table: Table) -> Iterator[Draft]:
    people = table.people(_FIELDS, "login")
    questions = [
        (f"Question {key.removeprefix('answer_')}", table.require(key.replace("answer", "question")), at)
        for at, key in enumerate(table.keys)
        if re.fullmatch(r"answer_\d+", key)
    ]
    for row in table.rows():
        responses = [each for question in questions for each in _responses(row, *question)]
        yield Draft(people.read(row), row, responses=responses)


def _by_question(table: Table) -> list[Draft]:
    """No column tells attempts apart, so a question that comes round again starts the next."""
    people = table.people(_FIELDS, "login")
    label, text, answer = table.require("question_id"), table.require("question"), table.require("answer")
    drafts: dict[tuple[str, int], Draft] = {}
    seen: dict[tuple[str, str], int] = {}
    for row in table.rows():
        person, slot = people.read(row), row.cell(label)
        seen[person.id, slot] = attempt = seen.get((person.id, slot), 0) + 1
        draft = drafts.setdefault((person.id, attempt), Draft(person, row))
        draft.responses += _responses(row, slot, text, answer)
    return list(drafts.values())


def _responses(row: Row, slot: str, text_at: int, answer_at: int) -> list[Response]:
    text, typed = plain_text(row.cell(text_at)), row.cell(answer_at)
    if not text and not typed:
        return []
    return [Response(slot, text, plain_text(typed.replace("<Unanswered>", "")), row.number, answer_at)]


def _parts(response: Response, blanks: list[str]) -> list[Response]:
    return (
        in_blanks(response, blanks, _COMMA_OUTSIDE_BRACKETS.split(response.typed)) if blanks else [response]
    )


def _is_gradebook(keys: list[str]) -> bool:
    return {"last_name", "first_name", "username"} <= set(keys) and (
        "last_access" in keys or any(re.search(r"\|\d+$", key) for key in keys) or len(keys) == 3
    )


def _roster(table: Table) -> Entries:
    people = table.people(_FIELDS, "login")
    for row in table.rows():
        person = people.read(row)
        if person.login.endswith("_previewuser"):
            table.skip(row, "it is Blackboard's preview user")
        else:
            yield row, person


def _write(path: Path, item: Item, grades: Sequence[Grade]) -> Upload:
    heading = item.heading(_COLUMN_NUMBER)
    notes = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
    rows: list[list[Cell]] = [["Last Name", "First Name", "Username", heading or item.title, *notes]]
    left_out = []
    for person, score, feedback in grades:
        if login := person.login or person.plain_id:
            rows.append([person.last, person.first, login, score, "", "", as_html(feedback), "SMART_TEXT"])
        else:
            left_out.append(person)
    width = 8 if any(grade.feedback for grade in grades) else 4
    write_csv(path, (row[:width] for row in rows), quote_all=True)
    advice = (
        f"Blackboard will take {item.title!r} for a new text column worth 0 points. To fill your own,"
        " give a Grade Center download as --roster, and the column's name as --item."
    )
    return Upload(left_out, "" if heading else advice)


GRADEBOOK = Gradebook("Blackboard", _is_gradebook, _roster, _write, "username", _COLUMN_NUMBER)
