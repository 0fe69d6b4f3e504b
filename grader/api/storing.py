"""What a results folder remembers: every sheet, and the class before and after its last change."""

import json
import os.path
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from grader.api.classwork import Adjustments, Classwork, MatchedSheet, Options
from grader.api.homework import Copy, Homework
from grader.api.matching import ColumnMatch
from grader.api.migrating import upgraded
from grader.api.specs import Spec
from grader.errors import Fault, InputError
from grader.sheets.files import read_bytes
from grader.sheets.folder import file_names, write_all
from grader.sheets.people import Person
from grader.sheets.roster import ClassList
from grader.sheets.transaction import is_interrupted, recover, write_to_disk

MANIFEST = ".grader-files.json"
STORE = ".grader-class.json"
SPEC_COPY = ".grader-spec"
_EARLIER = "earlier"
_LIMIT = 4_000_000_000
_SHARED = ("options", "roster", "adjustments", "batches", "known", "offsets")


class State(BaseModel):
    homework: Homework
    kept: Copy
    matches: dict[int, ColumnMatch]  # for the number of each sheet that counts
    batches: tuple[tuple[int, ...], ...]
    options: Options
    roster: ClassList | None
    adjustments: Adjustments
    known: tuple[Person, ...]
    offsets: dict[str, Annotated[int, Field(gt=-1440, lt=1440)]]


class Record(BaseModel):
    format: Literal[2]
    sheets: tuple[MatchedSheet, ...]
    now: State
    revision: str = "first"  # the run that made the last change
    before: State | None = None
    displaced: str = ""  # the folder in earlier/ to which the last change moved another class

    def work(self, spec: Spec) -> Classwork:
        matches = self.now.matches
        sheets = (replace(each, match=matches[each.number]) for each in self.sheets if each.number in matches)
        removed = tuple(each for each in self.sheets if each.number not in matches)
        shared = {name: getattr(self.now, name) for name in _SHARED}
        return Classwork(spec, tuple(sheets), removed=removed, **shared)

    @property
    def last_change(self) -> str:
        """In words. Nothing if there is none to undo."""
        if self.displaced:
            return f"another class moved to {_EARLIER}/{self.displaced}"
        return ", and ".join(self.differences(self.before)) if self.before else ""

    def differences(self, before: State) -> Iterator[str]:
        now = self.now
        moved = [
            each for each in self.sheets if (each.number in now.matches) != (each.number in before.matches)
        ]
        for each in (each for each in moved if not each.is_hosted):
            yield f"{each.label} was {'added' if each.number in now.matches else 'taken out'}"
        is_edited = bool(before.kept.files) and now.kept.files != before.kept.files
        is_reread = (now.batches, now.matches) != (before.batches, before.matches)
        for what, differs in (
            ("the answers from students' links changed", any(each.is_hosted for each in moved)),
            ("the homework was edited", is_edited),
            ("a sheet was taken in again", is_reread and not (moved or is_edited)),
            ("the options changed", now.options != before.options),
            ("the class list changed", now.roster != before.roster),
            # What is in that file is for its author to undo.
            (
                "adjustments were given",
                now.adjustments.file not in (before.adjustments.file, "adjustments.csv"),
            ),
        ):
            if differs:
                yield what


def is_results_folder(path: Path) -> bool:
    return any(os.path.isfile(path / name) for name in (STORE, MANIFEST)) or is_interrupted(path)  # noqa: PTH113


def read_record(folder: Path) -> Record | None:
    """None if the folder holds no results."""
    recover(folder)
    if not is_results_folder(folder):
        return None
    with suppress(InputError, ValueError, LookupError, TypeError):
        content = read_bytes(folder / STORE, _LIMIT)
        if not content.startswith(b'{"format":2,'):
            content = json.dumps(upgraded(json.loads(content), folder / SPEC_COPY)).encode()
        if _is_sound(record := Record.model_validate_json(content)):
            return record
    problem = "the record of this class is missing, damaged, or from a newer grader"
    remedy = "Restore it, upgrade, or grade every sheet again with --fresh."
    raise InputError(Fault(folder / STORE, "", problem, remedy))


def _is_sound(record: Record) -> bool:
    for each in record.sheets:
        width, match = len(each.sheet.columns), record.now.matches.get(each.number, each.match)
        used = (at for pair in match.pairs.values() for at in pair.columns)
        rows = (*each.sheet.attempts, *each.corrected)
        if any(len(one.cells) != width for one in rows) or max(used, default=-1) >= width:
            return False
    return True


def next_record(work: Classwork, folder: Path, last: Record | None, shelf: Path | None = None) -> Record:
    """`shelf` is where the folder's present class goes. A run that changes nothing leaves the last change."""
    kept = work.kept or Copy.of(work.spec)
    places = kept.places
    if work.kept is None:
        with suppress(ValueError):  # another drive
            places = [Path(os.path.relpath(places[0], root_of(folder))).as_posix(), *places]
    now = State.model_construct(
        homework=Homework.of(work.spec),
        kept=kept.model_copy(update={"places": places}),
        matches={each.number: each.match for each in work.sheets},
        **{name: getattr(work, name) for name in _SHARED},
    )
    sheets = tuple(sorted((*work.sheets, *work.removed), key=lambda each: each.number))
    record = Record.model_construct(format=2, sheets=sheets, now=now, revision=work.run)
    if shelf or last is None:
        return record.model_copy(update={"displaced": shelf.name if shelf else ""})
    if not any(record.differences(last.now)):
        return last.model_copy(update={"sheets": sheets, "now": now})
    return record.model_copy(update={"before": last.now})


def save(record: Record, staged: Path) -> None:
    if record.now.homework.seed is None:  # a set has its own copy to edit
        write_all(staged / SPEC_COPY, record.now.kept.files)
    write_to_disk(staged / STORE, record.model_dump_json(exclude_defaults=True))


def root_of(folder: Path) -> Path:
    """For a folder in earlier/, the one that it was moved out of."""
    here = folder.resolve()
    return here.parent.parent if here.parent.name == _EARLIER else here


def shelves(folder: Path) -> list[Path]:
    """The folders in its earlier/, the latest of each homework first."""
    found = (each for each in (folder / _EARLIER).glob("*-*") if each.name.rpartition("-")[2].isdecimal())
    return sorted(found, key=lambda each: int(each.name.rpartition("-")[2]), reverse=True)


def next_shelf(folder: Path, record: Record | None) -> Path:
    name = file_names([record.now.homework.id])[record.now.homework.id] if record else "results"
    parts = (each.name.casefold().rpartition("-") for each in shelves(folder))
    last = next((int(number) for other, _, number in parts if other == name.casefold()), 0)
    return folder / _EARLIER / f"{name}-{last + 1}"
