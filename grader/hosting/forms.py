"""A student's form: what it sends, and what each of its fields shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from starlette.datastructures import QueryParams

from grader.hosting.live_set import Paper
from grader.hosting.work import Check, Edit, Refusal, Work, stamp


class Sent(NamedTuple):
    edits: dict[str, Edit]
    to_check: list[str]


def read_form(body: bytes, paper: Paper) -> Sent:
    """Each question sends its answer under its name, and `seen:` before its name holds its Edit.seen.

    After a conflict, one button sends `over:` with the newer answer's stamp, and the other sends `drop`.
    """
    form = QueryParams(body.decode(errors="replace"))
    values: dict[str, list[str]] = {}
    for name, value in form.multi_items():
        values.setdefault(name, []).append(value)
    edits = {
        name: Edit(_as_saved(values.get(name, [])), form.get(f"over:{name}") or form[f"seen:{name}"])
        for name in paper.names.values()
        if f"seen:{name}" in form and name != form.get("drop")
    }
    to_check = [name for name in dict.fromkeys(form.get("check", "").split()) if name in paper.keys]
    return Sent(edits, to_check)


def _as_saved(values: list[str]) -> str:
    return ", ".join(filter(None, (value.replace("\r\n", "\n").strip() for value in values)))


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


def field_for(name: str, paper: Paper, work: Work, outcome: Outcome) -> Field:
    saved, refusal, key = work.answers.get(name, ""), outcome.refused.get(name), paper.keys.get(name)
    typed, seen = outcome.edits[name] if refusal and work.is_open else (saved, stamp(saved))
    shown = Field(name, typed, seen, saved, refusal, outcome.edits[name].typed if refusal else "")
    if key is None or not work.settings.checks:
        return shown
    check = work.check_of(name, key, typed) or outcome.remarks.get(name)
    return replace(shown, check=check, checks_left=work.checks_left(name, key))
