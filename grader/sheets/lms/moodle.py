"""Moodle: a quiz's Responses report, and the gradebook."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from grader.sheets.headers import EMAIL_ADDRESS, NAME_FIELDS, NAME_THE_IDS, Fields, Table
from grader.sheets.lms.cloze import blank_count, blank_texts, numbered_parts
from grader.sheets.lms.collecting import (
    Draft,
    Entries,
    Response,
    drafted_sheet,
    in_blanks,
    is_time,
    without_numbers,
)
from grader.sheets.lms.uploads import Grade, Gradebook, Item, Upload, as_html
from grader.sheets.people import Person
from grader.sheets.responses import Sheet
from grader.sheets.tables import Row
from grader.sheets.writing import Cell, write_csv

_FIELDS: Fields = {
    **NAME_FIELDS,
    "school_id": (
        "id_number",
        "id_nummer",
        "matrikelnummer",
        "numéro_d'identification",
        "numéro_d’identification",
        "número_de_id",
    ),
    "login": ("username", "anmeldename", "nom_d'utilisateur", "nom_d’utilisateur", "nombre_de_usuario"),
}
_SUFFIX = r"(?!)"  # None: its import asks which item to fill.
_IDS = ("school_id", "login", "email")
# One word must follow, since "Respuesta correcta 1" is the key.
_RESPONSE = re.compile(r"(?:response|antwort|réponse|respuesta)_([^\W_][^_]*)")
_QUESTION = ("question", "frage", "pregunta")
_COMPLETED = ("completed", "beendet", "terminé", "finalizado")
_APOSTROPHE = re.compile(r"^'(?=[-=+@])")
_LINE_BREAK = r"(?:\n| {3})"  # CSV and xlsx have three spaces for each
# Stands for an answer of which nothing is left, so that it is never taken for a blank.
_LOST = "[cut off]"


def is_responses(keys: list[str]) -> bool:
    return any(name in keys for name in _FIELDS["last"]) and any(map(_RESPONSE.fullmatch, keys))


def read_responses(table: Table) -> Sheet:
    may_be_cut = table.file_format != "html"
    if may_be_cut:
        table.notes.append(
            f'{table.path}: Moodle cuts answers such as "p<0.01" short in CSV and xlsx, so any that look cut'
            ' go to review. Download the responses as "HTML table" to have them whole.'
        )
    return replace(drafted_sheet(table, "Moodle", _drafts(table, may_be_cut)), may_be_cut=may_be_cut)


def _drafts(table: Table, may_be_cut: bool) -> Iterator[Draft]:
    questions = [
        (at, table.header.cells[at], table.find(*(f"{word}_{found[1]}" for word in _QUESTION)))
        for at, key in enumerate(table.keys)
        if (found := _RESPONSE.fullmatch(key))
    ]
    rows = list(table.rows())
    times = [at for at in range(questions[0][0]) if any(is_time(row.cell(at)) for row in rows)]
    completed = table.find(*_COMPLETED)
    if (
        completed is None
        and times
        and all(is_time(row.cell(times[0] + 1)) or row.cell(times[0] + 1) in ("", "-") for row in rows)
    ):
        completed = times[0] + 1  # Whatever it is called, it follows the time of starting.
    drafts = []
    labels: dict[str, set[int]] = {}
    for row, person in _people(table, rows, details=times[0] - 1 if times else 0):
        if row.cell(completed) == "-":
            table.skip(row, f"{person.id!r} did not submit this attempt")
            continue
        draft = Draft(person, row, None, row.cell(completed))
        for at, slot, text_at in questions:
            typed = "" if row.cell(at) == "-" else _APOSTROPHE.sub("", row.cell(at))
            response = Response(slot, _question_text(row.cell(text_at)), typed, row.number, at)
            # Moodle trims each answer and writes "-" for none, so only a cut leaves nothing or a last space.
            is_cut = not row.cell(at) or (at in row.padded and 0 not in row.padded)
            draft.responses.append(_cut(response) if may_be_cut and person.id and is_cut else response)
            if parts := numbered_parts(typed):
                labels.setdefault(_kind(response), set()).add(max(parts)[0])
        drafts.append(draft)
    counts = {text: blank_count(text, seen) for text, seen in labels.items()}
    for draft in drafts:
        split = (_blanks(each, counts.get(_kind(each), 0), may_be_cut) for each in draft.responses)
        yield replace(draft, responses=[blank for blanks in split for blank in blanks])


@lru_cache(maxsize=1000)
def _question_text(cell: str) -> str:
    """The same in every format, and however a choice's options were shuffled."""
    stem, *listed = re.split(rf"{_LINE_BREAK}: ", cell.strip("-"), maxsplit=1)
    options = sorted(each.strip() for text in listed for each in re.split(rf"{_LINE_BREAK}; ", text))
    return " ".join(" ".join([stem, "; ".join(options)]).split())


def _kind(response: Response) -> str:
    """Shuffled or not, a question is known by its words; without those, by its column."""
    return without_numbers(response.text) or response.slot


def _cut(response: Response) -> Response:
    return response._replace(typed=response.typed or _LOST, doubt="cut")


def _blanks(whole: Response, count: int, may_be_cut: bool) -> list[Response]:
    """A cut takes the labels of later parts with it, as far as the next ">" or the end."""
    if not count:
        return [whole]
    texts, parts = blank_texts(whole.text, count), numbered_parts(whole.typed)
    found = dict(parts)
    is_in_order = [number for number, _ in parts] == sorted(found) and 0 < max(found, default=0) <= count
    if not is_in_order or (len(found) < count and not may_be_cut):
        cause = whole.doubt or ("blanks" if whole.typed else None)
        return in_blanks(whole._replace(doubt=cause), texts, [whole.typed] * count)
    blanks = in_blanks(whole._replace(doubt=None), texts, [found.get(at + 1, "") for at in range(count)])
    whole_parts = {number for number in found if number + 1 in found or (number == count and not whole.doubt)}
    return [each if number in whole_parts else _cut(each) for number, each in enumerate(blanks, 1)]


def _people(table: Table, rows: Sequence[Row], details: int = 0) -> Entries:
    """The first `details` columns say who the student is, under headings that may not be known."""
    people = table.people(_FIELDS)
    for at in set(range(details)).difference(people.positions.values()):
        if {"@" in row.cell(at) for row in rows if row.cell(at)} == {True}:
            people.positions.setdefault("email", at)
    if table.student is not None:
        people.positions["id"] = table.student
    people = people._replace(id_from=("id", *_IDS))
    if people.positions.keys() & set(people.id_from):
        yield from ((row, people.read(row)) for row in rows)
        return
    table.notes.append(f"{table.path} has only names, so two students who share one are taken for one.")
    firsts: dict[str, Row] = {}
    for row in rows:
        person = people.read(row)
        first = firsts.setdefault(person.full_name, row)
        if any(first.cell(at) != row.cell(at) for at in range(details)):
            table.complain(row, f"row {first.number} has the same name, with other details", NAME_THE_IDS)
        yield row, replace(person, id=person.full_name)


def _roster(table: Table) -> Entries:
    return _people(table, list(table.rows()))


def _is_gradebook(keys: list[str]) -> bool:
    has_names = all(any(name in keys for name in _FIELDS[part]) for part in ("first", "last"))
    has_id = any(name in keys for name in (*_FIELDS["school_id"], *EMAIL_ADDRESS))
    return has_names and has_id and not {"student", "student_id", "id", "sid"}.intersection(keys)


_KEYS: dict[str, Callable[[Person], str]] = {
    "Email address": lambda person: person.address,
    "ID number": lambda person: person.school_id or person.plain_id,
    "Username": lambda person: person.login,
}


def _write(path: Path, item: Item, grades: Sequence[Grade]) -> Upload:
    """One unknown user fails the whole import, so every row has the same kind of id."""
    heading = max(_KEYS, key=lambda name: sum(bool(_KEYS[name](grade.person)) for grade in grades))
    key = _KEYS[heading]
    # PHP takes a backslash for an escape, so none may stand before a quotation mark.
    rows: list[list[Cell]] = [[heading, item.title.replace("\\", "/"), "Feedback"]]
    rows += ([key(person), score, as_html(feedback)] for person, score, feedback in grades if key(person))
    width = 3 if any(grade.feedback for grade in grades) else 2
    write_csv(path, (row[:width] for row in rows))
    return Upload([grade.person for grade in grades if not key(grade.person)])


GRADEBOOK = Gradebook(
    "Moodle", _is_gradebook, _roster, _write, "id of the kind that the others have", _SUFFIX
)
