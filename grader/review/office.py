"""All that one run of `grader review` holds."""

import gc
import os.path
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

from grader.api.opening import UnclearHomework
from grader.api.specs import Progress, load
from grader.api.storing import is_results_folder
from grader.errors import Fault, InputError
from grader.review.desk import Desk, Refusal, Steps
from grader.review.intake import Draft, Tray
from grader.sheets.transaction import recover
from grader.variants.problem_set import RECORD


class Form:
    """The fields of a query or a posted form."""

    def __init__(self, encoded: bytes):
        self.lists = parse_qs(encoded.decode(errors="replace"), keep_blank_values=True)

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "").replace("\r\n", "\n").strip()

    def all(self, name: str) -> list[str]:
        return self.lists.get(name, [])


class Unclear(NamedTuple):
    """An action that waits for the person to say whether a homework is still the same one."""

    error: UnclearHomework
    action: str
    form: Form


@dataclass
class Office:
    marker: str
    desk: Desk | None = None
    # What the command named, if it is not a class that can be opened as it is.
    homework: str = ""
    unclear: Unclear | None = None
    draft: Draft | None = None
    workbooks: list[Path] = field(default_factory=list)  # handed back, and not yet taken in
    exported: dict[Path, int] = field(default_factory=dict)
    tray: Tray = field(default_factory=Tray)
    steps: Steps = field(default_factory=Steps)
    lock: Lock = field(default_factory=Lock)

    def start_from(self, named: Path, progress: Progress) -> None:
        """A results folder, or else a homework to grade."""
        recover(named)
        if is_results_folder(named):
            try:
                self.open(Desk(named, progress))
            except UnclearHomework as error:
                self.unclear = Unclear(error, "reopen", Form(urlencode({"folder": named}).encode()))
            return
        try:
            load(named)
        except InputError:
            if os.path.isfile(named) or os.path.isfile(named / RECORD):  # noqa: PTH113
                raise
            remedy = "Name the folder that 'grader grade' wrote, or run 'grader review' alone."
            raise InputError(Fault(named, "", "this is not a results folder", remedy)) from None
        self.homework = str(named)

    def open_draft(self) -> Draft:
        if self.draft is None:
            raise Refusal("No answers are waiting to be graded.")
        return self.draft

    def open_desk(self) -> Desk:
        if self.desk is None:
            raise Refusal("No class is open.")
        self.desk.refresh()
        return self.desk

    def finish_writing(self) -> None:
        if self.desk:
            self.desk.scribe.catch_up()

    def open(self, desk: Desk) -> None:
        self.desk, self.draft, self.unclear, self.workbooks, self.exported = desk, None, None, [], {}
        # Looking through a large class for garbage would take longer than a decision does.
        gc.unfreeze()
        gc.collect()
        gc.freeze()
