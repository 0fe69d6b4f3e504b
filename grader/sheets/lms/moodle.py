"""Moodle: a quiz's Responses report, and the gradebook."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from grader.sheets.headers import NAME_FIELDS, Fields, Table
from grader.sheets.lms.collecting import Draft, Entries, Response, drafted_sheet, in_blanks
from grader.sheets.lms.uploads import Grade, Gradebook, Item, Upload, as_html
from grader.sheets.people import Person
from grader.sheets.responses import Sheet
from grader.sheets.writing import Cell, write_csv

_FIELDS: Fields = {
    **NAME_FIELDS,
    "school_id": ("id_number", "id_nummer", "matrikelnummer", "numéro_d'identification", "número_de_id"),
    "login": ("username", "anmeldename", "nom_d'utilisateur", "nombre_de_usuario"),
}
_SUFFIX = r"(?!)"  # None: its import asks which item to fill.
_IDS = ("school_id", "login", "email")
_RESPONSE = re.compile(r"(?:response|antwort|réponse|respuesta)_(\w[\w.]*)")
_QUESTION = ("question", "frage", "pregunta")
_COMPLETED = ("completed", "beendet", "terminé", "finalizado")
_FIRST_PART = re.compile(r"([^\W\d]+) 1( ?):")
_APOSTROPHE = re.compile(r"^'(?=[-=+@])")


def is_responses(keys: list[str]) -> bool:
    return any(name in keys for name in _FIELDS["last"]) and any(map(_RESPONSE.fullmatch, keys))


def read_responses(table: Table) -> Sheet:
    return drafted_sheet(table, "Moodle", _drafts(table))


def _drafts(table: Table) -> Iterator[Draft]:
    completed = table.find(*_COMPLETED)
    questions = [
        (at, table.header.cells[at], table.find(*(f"{word}_{found[1]}" for word in _QUESTION)))
        for at, key in enumerate(table.keys)
        if (found := _RESPONSE.fullmatch(key))
    ]
    entries = list(_entries(table))
    blanks = {at: max((len(_parts(row.cell(at))) for row, _ in entries), default=0) for at, *_ in questions}
    for row, person in entries:
        if row.cell(completed) == "-":
            table.skip(row, f"{person.id!r} did not submit this attempt")
            continue
        responses = []
        for at, slot, text_at in questions:
            typed = "" if row.cell(at) == "-" else _APOSTROPHE.sub("", row.cell(at))
            response = Response(slot, row.cell(text_at).strip("-"), typed, row.number, at)
            # Shuffled or not, a cloze question is known by its answer, or by its text if it was skipped.
            count = len(_parts(typed)) or (response.text.count("_____") if response.text else blanks[at])
            if count and blanks[at]:
                responses += in_blanks(response, _blank_texts(response.text, count), _parts(typed))
            else:
                responses.append(response)
        yield Draft(person, row, None, row.cell(completed), responses)


def _parts(typed: str) -> list[str]:
    """Nothing in "part 1: a; part 2: b" is escaped, so only the next part's own label ends one."""
    first = _FIRST_PART.match(typed)
    if first is None:
        return []
    parts, rest, found = list[str](), typed[first.end() :], "yes"
    while found:
        part, found, rest = rest.partition(f"; {first[1]} {len(parts) + 2}{first[2]}:")
        parts.append(part)
    return parts if len(parts) > 1 or first[1].casefold() in ("part", "teil", "partie", "parte") else []


@lru_cache(maxsize=1000)
def _blank_texts(text: str, count: int) -> list[str]:
    texts = re.split(r"_{5}|\{[^{}]*;[^{}]*\}", text)[:-1]  # a typed blank, or a menu of options
    return [each.strip() for each in texts] if len(texts) == count else [""] * count


def _entries(table: Table) -> Entries:
    people = table.people(_FIELDS, *_IDS)
    by_name = not people.positions.keys() & set(_IDS)
    if by_name:
        table.notes.append(f"{table.path} has only names, so two students who share one are taken for one.")
    for row in table.rows():
        person = people.read(row)
        yield row, replace(person, id=person.full_name) if by_name else person


def _is_gradebook(keys: list[str]) -> bool:
    has_names = all(any(name in keys for name in _FIELDS[part]) for part in ("first", "last"))
    has_id = any(name in keys for name in (*_FIELDS["school_id"], "email_address", "e_mail_adresse"))
    return has_names and has_id and not {"student", "student_id", "id"}.intersection(keys)


_KEYS: dict[str, Callable[[Person], str]] = {
    "Email address": lambda person: person.address,
    "ID number": lambda person: person.school_id or person.plain_id,
    "Username": lambda person: person.login,
}


def _write(path: Path, item: Item, grades: Sequence[Grade]) -> Upload:
    """One unknown user fails the whole import, so every row has the same kind of id."""
    heading = max(_KEYS, key=lambda name: sum(bool(_KEYS[name](grade.person)) for grade in grades))
    key = _KEYS[heading]
    rows: list[list[Cell]] = [[heading, item.title, "Feedback"]]
    rows += ([key(person), score, as_html(feedback)] for person, score, feedback in grades if key(person))
    width = 3 if any(grade.feedback for grade in grades) else 2
    write_csv(path, (row[:width] for row in rows))
    return Upload([grade.person for grade in grades if not key(grade.person)])


GRADEBOOK = Gradebook(
    "Moodle", _is_gradebook, _entries, _write, "id of the kind that the others have", _SUFFIX
)
