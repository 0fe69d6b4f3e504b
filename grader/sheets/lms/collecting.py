"""What the readers share: turning rows into attempts."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from grader.sheets.headers import PersonColumns, Table
from grader.sheets.people import Person
from grader.sheets.responses import Attempt, Column, Doubt, Sheet, Variation, damage, part_label, place_of
from grader.sheets.tables import Row

Entries = Iterator[tuple[Row, Person]]

# Only real tags go, since "0.01<p<0.02" and "-0.6 < b < -0.2" are answers.
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?>"""
_BREAK = re.compile(rf"</?(?:p|div|br|li|ul|ol|tr|td|table|tbody|h[1-6]|pre){_ATTRIBUTES}", re.IGNORECASE)
_INLINE = re.compile(rf"</?(?:span|b|i|u|a|em|strong|font|code|sub|sup){_ATTRIBUTES}", re.IGNORECASE)
_IMAGE = re.compile(rf"<img{_ATTRIBUTES}", re.IGNORECASE)
_TIME = re.compile(r"\d\D.*\d\D+\d\d?:\d\d")
_NUMBER = re.compile(r"[-−]?\d+(?:[.,]\d+)*")


def plain_text(cell: str) -> str:
    if "<" not in cell and "&" not in cell:
        return cell.replace("\u00a0", " ")
    cell = _IMAGE.sub(_formula_in, cell).replace("<sup>", "^")
    lines = html.unescape(_INLINE.sub("", _BREAK.sub("\n", cell))).replace("\u00a0", " ").splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def _formula_in(image: re.Match[str]) -> str:
    """An equation editor leaves its LaTeX in the picture's tag. Any other picture is not a blank."""
    formula = re.search(r'data-equation-content="([^"]*)"', image[0])
    return formula[1] if formula else "[picture]"


def is_time(cell: str) -> bool:
    """Whether it looks like a day and a time, in any language."""
    return len(cell) < 80 and bool(_TIME.search(cell))


def whole_number(cell: str) -> int | None:
    return int(match[1]) if (match := re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", cell)) else None


def wide_sheet(
    table: Table,
    source: str,
    people: PersonColumns,
    answers: Iterable[int],
    *,
    number: int | None = None,
    time: int | None = None,
    clean: Callable[[str], str] | None = None,
    entries: Entries | None = None,
) -> Sheet:
    """A row for each attempt, and one question in each of the columns `answers`."""
    positions, attempts = list(answers), []
    about = {number, time, *people.positions.values()}
    for row, person in entries or ((row, people.read(row)) for row in table.rows()):
        typed = ["" if at in about else row.cell(at) for at in positions]
        cells = tuple(map(clean, typed) if clean else typed)
        if table.is_student(row, person, any(cells)):
            doubts = tuple(
                Doubt(column, place_of(row.number, positions[column]), cause)
                for column, cause in enumerate(map(damage, cells))
                if cause
            )
            attempts.append(
                Attempt(person, cells, row.number, whole_number(row.cell(number)), row.cell(time), doubts)
            )
    headings = ("" if at in about else table.header.cells[at] for at in positions)
    columns = tuple(Column(clean(heading) if clean else heading) for heading in headings)
    return Sheet(str(table.path), columns, tuple(attempts), source, table.header.number, tuple(table.notes))


class Response(NamedTuple):
    slot: str  # the question's number for this student, with that of the blank
    text: str
    typed: str
    row: int
    position: int
    doubt: str | None = None
    within: str = ""  # the whole question as it was shown, since two may label their blanks alike


@dataclass(slots=True)
class Draft:
    """An attempt whose questions may be in another order than the next student's."""

    person: Person
    row: Row
    number: int | None = None
    time: str = ""
    responses: list[Response] = field(default_factory=list)


def in_blanks(response: Response, texts: Sequence[str], parts: Sequence[str]) -> list[Response]:
    """One response for each blank. If they cannot be told apart, a person is shown them all."""
    if not response.typed or (len(parts) != len(texts) and not "".join(parts).strip()):
        parts = [""] * len(texts)
    elif len(parts) != len(texts):
        response, parts = response._replace(doubt="blanks"), [response.typed] * len(texts)
    response = response._replace(within=response.text)
    return [
        Response(response.slot + part_label(number), text, part.strip(), *response[3:])
        for number, (text, part) in enumerate(zip(texts, parts, strict=True), 1)
    ]


@lru_cache(maxsize=1000)
def without_numbers(text: str) -> str:
    return re.sub(r"[-−]?\d[\d.,]*", "#", text)


def _keyed(draft: Draft, key: Callable[[Response], str]) -> dict[tuple[str, int], Response]:
    """A text that is asked twice, as in two problems, is told apart by its order."""
    keyed: dict[tuple[str, int], Response] = {}
    seen: dict[str, int] = {}
    for response in draft.responses:
        name = key(response)
        seen[name] = seen.get(name, 0) + 1
        keyed[name, seen[name]] = response
    return keyed


def _line_up(table: Table, drafts: Sequence[Draft]) -> Callable[[Response], str]:
    """Questions are known by their text, since they may be shuffled; failing that, by their number."""
    most = max((len(draft.responses) for draft in drafts), default=0)
    by_text: list[Callable[[Response], str]] = [
        lambda response: response.within + response.text or response.slot,
        lambda response: without_numbers(response.within + response.text) or response.slot,
    ]
    for key in by_text:
        if len({name for draft in drafts for name in _keyed(draft, key)}) == most:
            return key
    slots = {(each.slot, by_text[1](each)) for draft in drafts for each in draft.responses}
    if max(Counter(text for _, text in slots).values()) > 1 or len(dict(slots)) != most:
        return by_text[1]
    table.notes.append(
        f"{table.path}: students saw different wordings, so questions were lined up by number."
    )
    return lambda response: response.slot


def drafted_sheet(table: Table, source: str, found: Iterable[Draft]) -> Sheet:
    drafts = [
        draft
        for draft in found
        if table.is_student(draft.row, draft.person, any(each.typed for each in draft.responses))
    ]
    key = _line_up(table, drafts)
    columns: dict[tuple[str, int], Column] = {}
    in_slot: set[tuple[str, str]] = set()
    for draft in sorted(drafts, key=lambda draft: -len(draft.responses)):
        for name, response in _keyed(draft, key).items():
            in_slot.add((response.slot, name[0]))
            if name not in columns:
                columns[name] = Column(response.slot, response.text)
    lined_up = [list(map(_keyed(draft, key).get, columns)) for draft in drafts]
    attempts = tuple(map(_attempt, drafts, lined_up))
    sheet = Sheet(str(table.path), tuple(columns.values()), attempts, source, table.header.number)
    return replace(
        sheet,
        notes=tuple(table.notes),
        is_shuffled=len(dict(in_slot)) < len(in_slot),
        variations=tuple(_variations(lined_up)),
    )


def _variations(lined_up: Sequence[Sequence[Response | None]]) -> Iterator[Variation]:
    """For each column whose numbers are not the same for all, the widest difference from its first row."""
    for at, column in enumerate(zip(*lined_up, strict=True)):
        rows = {
            each.within or each.text: each.row
            for each in reversed(column)
            if each and each.text + each.within
        }
        if len(rows) > 1:
            first = min(rows, key=rows.__getitem__)
            found = (
                Variation(at, (rows[first], row), _differences(first, text)) for text, row in rows.items()
            )
            widest = max(found, key=lambda each: min(map(len, each.numbers)))
            if all(widest.numbers):
                yield widest


@lru_cache(maxsize=1000)
def _differences(one: str, other: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    ours, theirs = _NUMBER.findall(one), _NUMBER.findall(other)
    if without_numbers(one) == without_numbers(other):  # so the same values in another order are other data
        pairs = [(a, b) for a, b in zip(ours, theirs, strict=False) if a != b]
        return tuple(a for a, _ in pairs), tuple(b for _, b in pairs)
    return tuple((Counter(ours) - Counter(theirs)).elements()), tuple(
        (Counter(theirs) - Counter(ours)).elements()
    )


def _attempt(draft: Draft, responses: Sequence[Response | None]) -> Attempt:
    doubts = []
    for column, response in enumerate(responses):
        if response is None:
            doubts.append(Doubt(column, f"row {draft.row.number}", "not_given"))
        elif cause := damage(response.typed) or response.doubt:
            doubts.append(Doubt(column, place_of(response.row, response.position), cause))
    cells = tuple(response.typed if response else "" for response in responses)
    return Attempt(draft.person, cells, draft.row.number, draft.number, draft.time, tuple(doubts))
