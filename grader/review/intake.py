"""From the files that are dropped on the page to a class that is ready to grade."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any
from uuid import uuid4

from grader.api.grading import read_answers
from grader.api.matching import ColumnMatch, label_of, match_columns
from grader.api.opening import open_class
from grader.api.slots import Slot, slots_of
from grader.api.specs import Spec
from grader.api.storing import is_results_folder
from grader.review.desk import Refusal
from grader.review.wording import in_page_terms
from grader.sheets.responses import Sheet
from grader.variants.problem_set import RECORD

_MOST_FOLDERS = 500


class Tray:
    """Uploads and downloads, in a folder that only this user can read."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)
        self._files: dict[str, Path] = {}

    def corner(self) -> Path:
        return Path(mkdtemp(dir=self._folder.name))

    def place_for(self, name: str) -> Path:
        safe = re.sub(r'[\0-\x1f\\/:*?"<>|]', "_", name).strip(". ")
        return self.corner() / (safe.encode()[-200:].decode(errors="ignore") or "file")

    def ticket_for(self, path: Path) -> str:
        self._files[ticket := str(len(self._files))] = path
        return ticket

    def __getitem__(self, ticket: str) -> Path:
        if ticket not in self._files:
            raise Refusal("That file is no longer here. Choose it again.")
        return self._files[ticket]

    def tidy(self, message: str) -> str:
        """People know a file by the name that they gave it, and an option by its field."""
        message = in_page_terms(message)
        return re.sub(re.escape(self._folder.name + os.sep) + r"\w+" + re.escape(os.sep), "", message)

    def close(self) -> None:
        self._folder.cleanup()


@dataclass
class Nearby:
    homeworks: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)


def _folders(root: Path, depth: int) -> Iterator[Path]:
    yield root
    with suppress(OSError):
        if depth and not is_results_folder(root) and not (root / RECORD).exists():
            for each in sorted(root.iterdir()):
                if each.is_dir() and not each.name.startswith("."):
                    yield from _folders(each, depth - 1)


def nearby() -> Nearby:
    """What there is to choose from, in the folder where the command was run and two levels down."""
    found = Nearby()
    for folder in islice(_folders(Path(), 2), _MOST_FOLDERS):
        with suppress(OSError):
            if (folder / RECORD).is_file():
                found.homeworks.append(str(folder))
                continue
            if is_results_folder(folder):
                found.classes.append(str(folder))
            for path in sorted(folder.glob("*.y*ml")):
                if path.is_file() and path.stat().st_size < 5e6 and _is_homework(path.read_bytes()):
                    found.homeworks.append(str(path))
    return found


def _is_homework(content: bytes) -> bool:
    return bool(re.search(rb"(questions|problems)\W?:", content.replace(b"\0", b"")))


@dataclass
class Draft:
    """A sheet whose columns the person is yet to confirm."""

    spec: Spec
    folder: Path
    sheet: Sheet
    match: ColumnMatch
    options: dict[str, Any]
    joins: bool  # the folder has a class already
    named: Spec | None  # None for the class's own homework
    ref: str = field(default_factory=lambda: uuid4().hex)

    @staticmethod
    def of(named: Spec | None, folder: Path, path: Path, student: str, options: dict[str, Any]) -> "Draft":
        work = open_class(named, folder, options.get("same_homework"), has_answers=True)
        spec = work.spec  # a renamed file keeps its id
        sheet = read_answers(spec, path, student or None)
        notes = tuple(note.replace(str(path), path.name) for note in sheet.notes)
        sheet = replace(sheet, file=path.name, notes=notes)
        twins = (old.match for old in work.sheets[::-1] if old.sheet.columns == sheet.columns)
        match = match_columns(spec, sheet, None, next(twins, None))
        return Draft(spec, folder, sheet, match, options, bool(work.sheets), named)

    @property
    def slots(self) -> list[Slot]:
        return [slot for slot in slots_of(self.spec) if slot.takes_column]

    def columns(self) -> list[dict[str, Any]]:
        """Each with a few of its answers."""
        found = []
        for at, column in enumerate(self.sheet.columns):
            typed = (each.cells[at][:60] for each in self.sheet.attempts[:200] if each.cells[at])
            if column.heading:
                found.append(
                    {"number": at + 1, "label": label_of(column), "sample": [*dict.fromkeys(typed)][:3]}
                )
        return found

    def by_hand(self, chosen: Mapping[str, list[str]], is_certain: bool) -> dict[str, str]:
        """Nothing if our own match was taken as it came, so that it can still be doubted."""
        ours = self.match.pairs
        picks = {slot.name: [each for each in chosen.get(slot.name, ()) if each] for slot in self.slots}
        used = [number for numbers in picks.values() for number in numbers]
        # An optional question cannot be left out while a free column is plainly its own.
        plain = {name for name, pair in ours.items() if str(pair.columns[0] + 1) not in used}
        wanted = [slot for slot in self.slots if not slot.is_optional or slot.name in plain]
        if missing := [slot.headings[0] for slot in wanted if not picks[slot.name]]:
            raise Refusal(f"Choose a column for {', '.join(missing)}.")
        if twice := sorted({number for number in used if used.count(number) > 1}):
            raise Refusal(f"Column {', '.join(twice)} is chosen twice. Give each question its own.")
        same = {name for name, pair in ours.items() if [str(at + 1) for at in pair.columns] == picks[name]}
        is_certain = is_certain or any(picks[name] for name in picks.keys() - same)
        return {name: "+".join(numbers) for name, numbers in picks.items() if numbers and is_certain}
