"""Keeping a results folder's files up with the decisions, without making the person wait."""

from pathlib import Path
from threading import Lock, Timer

from grader.api.results import Results
from grader.api.storing import STORE, Record
from grader.errors import Fault, InputError
from grader.sheets.folder import writing

_QUIET_SECONDS = 1

Stamp = tuple[int, int, int] | None


def stamp_of(path: Path) -> Stamp:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


class Scribe:
    def __init__(self, folder: Path, record: Record, written: Results | None, notes: list[str]):
        """`record` is what the folder is to remember. The caller holds the folder's lock."""
        self._folder, self._stamp, self.record = folder, stamp_of(folder / STORE), record
        self._written = self._wanted = written
        self._turn, self._timer = Lock(), Timer(0, self.catch_up)
        self.notes, self.trouble = notes, ""

    @property
    def is_behind(self) -> bool:
        return self._wanted is not self._written

    def is_overtaken(self) -> bool:
        """Whether another program has graded into the folder."""
        if not self._turn.acquire(blocking=False):
            return False  # the writing that is under way checks for itself
        try:
            return stamp_of(self._folder / STORE) != self._stamp
        finally:
            self._turn.release()

    def follow(self, results: Results) -> None:
        self._wanted = results
        self._timer.cancel()
        self._timer = Timer(_QUIET_SECONDS, self.catch_up)
        self._timer.start()

    def try_again(self) -> None:
        """A file that was open in a spreadsheet may have been closed since."""
        if self.trouble and self._wanted and not self._turn.locked():
            self.follow(self._wanted)

    def catch_up(self) -> None:
        """When it returns, the files are current or there is `trouble`."""
        self._timer.cancel()
        with self._turn:
            results, written = self._wanted, self._written
            if results is None or results is written:
                return
            pairs = zip(results.students, written.students if written else (), strict=False)
            unchanged = {now.id for now, then in pairs if now is then or now == then}
            try:
                with writing(self._folder):
                    self._check()
                    notes = results.write_files(self._folder, self.record, unchanged=unchanged)
                    self._stamp = stamp_of(self._folder / STORE)
            except InputError as error:
                self.trouble = str(error)
            else:
                # That an edited file was set aside is said only once, so it must stay in view.
                self.notes = list(dict.fromkeys([*(each for each in self.notes if "edited" in each), *notes]))
                self._written, self.trouble = results, ""

    def _check(self) -> None:
        if stamp_of(self._folder / STORE) != self._stamp:
            problem = "the class was graded again from elsewhere"
            raise InputError(Fault(self._folder, "", problem, "Open it again. Your decisions are saved."))
