"""One writer at a time in a folder, and moves that all happen or none, even if the process is killed."""

import json
import os
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from threading import Lock
from time import monotonic, sleep

from grader.errors import Fault, InputError

WORKSPACE = ".grader-unfinished-"
_LOCK, _JOURNAL = ".grader-lock", "moves.json"

Moves = list[tuple[Path, Path]]

# A folder's lock belongs to the process, so that the page can save a decision while its files are written.
_locks: dict[Path, sqlite3.Connection] = {}
_holders: Counter[Path] = Counter()
_guard = Lock()


@contextmanager
def locked(folder: Path, patience: float = inf, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """Waits up to `patience` seconds for other processes, and undoes what a killed one left half done."""
    with reporting(folder):
        place, deadline = folder.resolve(), monotonic() + patience
        made = [each for each in (place, *place.parents) if not each.exists()]
        while not _acquire(place):
            if monotonic() > deadline:
                problem = "another run of grader is writing here, so nothing was changed"
                raise InputError(Fault(folder, "", problem, "Try again when it has finished."))
            if on_wait:
                on_wait()
                on_wait = None
            sleep(0.1)
    try:
        yield
    finally:
        _release(place, made)


def _acquire(folder: Path) -> bool:
    """SQLite has the same lock on every system, and it ends with the process."""
    with _guard:
        if folder not in _locks:
            folder.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(folder / _LOCK, timeout=0, check_same_thread=False)
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
                for workspace in list(folder.glob(f"{WORKSPACE}*")):
                    discard(workspace)
            except BaseException as error:
                lock.close()
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    return False
                raise
            _locks[folder] = lock
        _holders[folder] += 1
        return True


def _release(folder: Path, made: list[Path]) -> None:
    with _guard, suppress(OSError):
        _holders[folder] -= 1
        if not _holders[folder]:
            _locks.pop(folder).close()
            if not any(folder.glob(".grader-*.json")):  # nothing of ours was written
                (folder / _LOCK).unlink()
                for each in made:
                    each.rmdir()


@contextmanager
def reporting(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", error)
        problem = f"the files could not be written ({why}), and nothing was changed"
        remedy = (
            "Close any of its files that are open, check the space and permissions, or choose another folder."
        )
        raise InputError(Fault(folder, "", problem, remedy)) from None


def is_interrupted(folder: Path) -> bool:
    """Whether its files are being moved, or were when a run was killed."""
    with suppress(OSError, ValueError):  # a name that no folder could have
        return any(map(_moves_begun, folder.glob(f"{WORKSPACE}*")))
    return False


def recover(folder: Path) -> None:
    """For a reader, who needs no lock on a folder that is whole."""
    if is_interrupted(folder):
        with locked(folder):
            pass


def is_inside(name: str) -> bool:
    """A list that someone edited must not reach outside its folder."""
    return not Path(name).anchor and ".." not in Path(name).parts


def write_to_disk(path: Path, text: str) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def move_all(workspace: Path, moves: Moves) -> None:
    """They are listed first, and count only once that list has gone. Until then `discard` undoes them."""
    moves = [move for move in moves if move[0].exists()]
    listed = [[path.relative_to(workspace.parent).as_posix() for path in move] for move in moves]
    write_to_disk(workspace / _JOURNAL, json.dumps(listed))
    for source, target in moves:
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)
    (workspace / _JOURNAL).unlink()


def _moves_begun(workspace: Path) -> Moves:
    folder = workspace.parent
    try:
        listed = json.loads((workspace / _JOURNAL).read_bytes())
        return [
            (folder / one, folder / other) for one, other in listed if is_inside(one) and is_inside(other)
        ]
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        # The release before this one kept no list, and put what it was replacing in "old".
        return [(folder / path.name, path) for path in (workspace / "old").glob(".grader-*")]


def discard(workspace: Path) -> None:
    """Puts back whatever its unfinished moves had moved."""
    for source, target in reversed(_moves_begun(workspace)):
        if target.exists() and not source.exists():
            target.replace(source)
        if not target.is_relative_to(workspace):
            with suppress(OSError):
                os.removedirs(target.parent)  # only those that are empty
    (workspace / _JOURNAL).unlink(missing_ok=True)
    shutil.rmtree(workspace, ignore_errors=True)
