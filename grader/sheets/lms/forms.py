"""Google Forms and Microsoft Forms. Each may ask who the student is as one of its questions."""

import re
from collections.abc import Iterable
from dataclasses import replace

from grader.errors import Fault, InputError, quoted
from grader.sheets.headers import EMAIL_ADDRESS, PersonColumns, Table
from grader.sheets.lms.collecting import Entries, wide_sheet
from grader.sheets.responses import Sheet

_LEAD_IN = r"(?:(?:what_is|enter|please_enter|type)_)?(?:your_)?"
_ASKED = {
    "id": r"student|(?:student|school|university)_?(?:id|number|no\.?|id_number)|id(?:_number)?|net_?id",
    "email": r"(?:(?:student|school|university)_)?e_?mail(?:_address)?",
    "name": r"(?:(?:full|student)_)?name",
    "first": r"first_name",
    "last": r"last_name|surname",
    "section": r"section|class",
}
_TIMESTAMPS = ("timestamp", "zeitstempel", "horodateur", "marca_temporal")
_GOOGLE_EMAILS = ("username", "nutzername", "nombre_de_usuario", "nom_d'utilisateur", *EMAIL_ADDRESS)
_PLAIN_IDS = ("student", "student_id")
_MICROSOFT_OWN = ("total_points", "quiz_feedback", "grade_posted_time", "last_modified_time")


def is_google(keys: list[str]) -> bool:
    is_first = next(filter(None, keys), "") in _TIMESTAMPS
    is_moved = bool({*keys} & {*_TIMESTAMPS} and {*keys} & {*_GOOGLE_EMAILS}) and not {*keys} & {*_PLAIN_IDS}
    return (is_first or is_moved) and sum(map(bool, keys)) > 2


def read_google(table: Table) -> Sheet:
    time, email = table.find(*_TIMESTAMPS), table.find(*_GOOGLE_EMAILS)
    own = (time, email, table.find("total_score", "score"))
    # In any language, a quiz follows each question with its title and "[Score]", and then "[Feedback]".
    bare = [re.sub(r"_\[[^\[\]]*\]$", "", key) for key in table.keys]
    keys = table.keys
    marks = {
        at + step
        for at in range(len(keys) - 2)
        if keys[at] == bare[at + 1] == bare[at + 2] and len({*keys[at : at + 3]}) == 3
        for step in (1, 2)
    }
    questions = (
        at
        for at, key in enumerate(keys)
        if at not in own and at not in marks and not key.endswith(("[score]", "[feedback]"))
    )
    return _sheet(table, "Google Forms", questions, time, {} if email is None else {"email": email})


def is_microsoft(keys: list[str]) -> bool:
    return {"id", "start_time", "completion_time"} <= set(keys)


def read_microsoft(table: Table) -> Sheet:
    time = table.require("completion_time")
    signed_in = table.people({"email": ["email"], "name": ["name"]}).positions
    marks = {f"{word}_{key}" for word in ("points", "feedback") for key in table.keys}
    questions = (
        at
        for at, cell in enumerate(table.header.cells)
        if table.keys[at] not in ("id", "start_time", "completion_time")
        and at not in signed_in.values()
        and table.keys[at] not in _MICROSOFT_OWN
        and table.keys[at] not in marks
        and not re.match(r"(?:points|feedback)\s-\s", cell, re.IGNORECASE)
    )
    return _sheet(table, "Microsoft Forms", questions, time, signed_in)


def _sheet(
    table: Table, source: str, questions: Iterable[int], time: int | None, signed_in: dict[str, int]
) -> Sheet:
    asked: dict[str, int] = {}
    answers = []
    for at in questions:
        key = table.keys[at]
        about = (
            name for name, words in _ASKED.items() if re.fullmatch(rf"{_LEAD_IN}(?:{words})[\d_:?*.]*", key)
        )
        if name := next(about, None):
            asked[name] = at if key == "student" else asked.get(name, at)
        elif key and at != table.student:
            answers.append(at)
    if table.student is not None:
        asked["id"] = table.student
    people = PersonColumns(asked, ("id", "email"))
    entries = _entries(table, people, PersonColumns(signed_in, ("email",)))
    return wide_sheet(table, source, people, answers, time=time, entries=entries)


def _entries(table: Table, asked: PersonColumns, signed_in: PersonColumns) -> Entries:
    accounts: dict[str, tuple[str, int]] = {}
    for row in table.rows():
        person, account = asked.read(row), signed_in.read(row)
        if account.id and account.id != "anonymous":
            own = person.id if person.id and person.id != person.email else account.id
            person = replace(person, **account.details() | {"id": own})
            # A mistyped id must not replace a classmate's work.
            other, other_row = accounts.setdefault(own, (account.id, row.number))
            if other != account.id:
                problem = f"the id {quoted(own)} was also typed in row {other_row}, from another account"
                table.complain(row, problem, "Correct the one that is wrong.")
        elif not asked.positions.keys() & {"id", "email"} and (
            account.id or "email" not in signed_in.positions
        ):
            if not person.full_name:
                remedy = 'Name the question that says who they are, as in --column student="Your id".'
                raise InputError(Fault(table.path, f"row {row.number}", "the form gives no student", remedy))
            if not table.notes:
                table.notes.append(f"{table.path} has only names, so two who share one are taken for one.")
            person = replace(person, id=person.full_name)
        yield row, person
