"""A student's form: what it sends, and what each of its fields shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from starlette.datastructures import QueryParams

from grader.choices.options import tidy
from grader.hosting.live_set import Paper
from grader.hosting.work import Check, Edit, Refusal, Work, stamp
from grader.render.views import Item
from grader.spec.records import Question


class Sent(NamedTuple):
    edits: dict[str, Edit]
    to_check: list[str]


def read_form(body: bytes, paper: Paper, work: Work) -> Sent:
    """Each question sends its answer under its name, and `seen:` before its name holds its Edit.seen.

    After a conflict, one button sends `over:` with the newer answer's stamp, and the other sends `drop`.
    """
    form = QueryParams(body.decode(errors="replace"))
    values: dict[str, list[str]] = {}
    for name, value in form.multi_items():
        values.setdefault(name, []).append(value)
    edits = {
        name: Edit(_as_saved(values.get(name, [])), form.get(f"over:{name}") or form[f"seen:{name}"])
        for name, each in paper.asked.items()
        if f"seen:{name}" in form
        and name != form.get("drop")
        and (name in values or _can_show(each.question, work.answers.get(name, "")))
    }
    wanted = [name for name in dict.fromkeys(form.get("check", "").split("|")) if name in paper.keys]
    # A table's one button checks the cells that are filled in.
    return Sent(edits, [name for name in wanted if name in edits and edits[name].typed] or wanted[:1])


def _can_show(question: Question, typed: str) -> bool:
    """A choice that was made before its options were edited ticks nothing, and stays until one is ticked."""
    menu = question.menu
    return menu is None or not typed or tidy(menu.written(menu.read(typed))) == tidy(typed)


def _as_saved(values: list[str]) -> str:
    return "; ".join(filter(None, (value.replace("\r\n", "\n").strip() for value in values)))


@dataclass(frozen=True)
class Outcome:
    """What came of sending the form."""

    edits: Mapping[str, Edit] = field(default_factory=dict)
    refused: Mapping[str, Refusal] = field(default_factory=dict)
    # What was said in place of a check. It is shown once, and not stored.
    remarks: Mapping[str, Check] = field(default_factory=dict)


@dataclass(frozen=True)
class Field:
    name: str
    cell: str  # its label, if it is in a table
    typed: str  # what the box holds: the saved answer, or one that was refused
    seen: str
    saved: str
    refusal: Refusal | None
    sent: str  # what was refused
    check: Check | None = None
    checks_left: int | None = None  # None if it has no checks

    @property
    def saved_stamp(self) -> str:
        return stamp(self.saved)


class FilledForm:
    """The fields of each numbered question, as templates/entry.html takes them."""

    def __init__(self, paper: Paper, work: Work, outcome: Outcome):
        self._fields = {each: _field(name, paper, work, outcome) for name, each in paper.asked.items()}
        self.all = list(self._fields.values())

    def fields(self, item: Item) -> list[Field]:
        return [self._fields[each] for each in item.parts if each in self._fields]

    def names(self, item: Item) -> dict[int, str]:
        return {each.index: self._fields[each].name for each in item.parts}

    def values(self, item: Item) -> dict[int, str]:
        return {each.index: self._fields[each].typed for each in item.parts}


def _field(name: str, paper: Paper, work: Work, outcome: Outcome) -> Field:
    saved, refusal, key = work.answers.get(name, ""), outcome.refused.get(name), paper.keys.get(name)
    typed, seen = outcome.edits[name] if refusal and work.is_open else (saved, stamp(saved))
    question, sent = paper.asked[name].question, outcome.edits[name].typed if refusal else ""
    cell = question.cell.label if question.cell else ""
    shown = Field(name, cell, typed * _can_show(question, typed), seen, saved, refusal, sent)
    if key is None or not work.settings.checks:
        return shown
    check = work.check_of(name, key, typed) or outcome.remarks.get(name)
    return replace(shown, check=check, checks_left=work.checks_left(name, key))
