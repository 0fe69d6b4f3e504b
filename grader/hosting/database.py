"""The SQLite file that holds a hosted homework."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock

from grader.errors import Fault, InputError, quoted
from grader.variants.problem_set import RECORD, ProblemSet

DATABASE = "homework.db"
LINKS = "links.csv"
_APPLICATION = int.from_bytes(b"grhw")
_PATIENCE = 30  # seconds to wait for another process

# The statements that lead to each schema version. Add a step; never edit one that has been released.
_STEPS = [
    [
        f"PRAGMA application_id = {_APPLICATION}",
        "CREATE TABLE origin (seed TEXT NOT NULL)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value)",
        "CREATE TABLE students (student TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE, extension TEXT)",
        "CREATE TABLE answers (id INTEGER PRIMARY KEY, student TEXT, question TEXT, typed TEXT, time TEXT)",
        "CREATE INDEX answers_by_student ON answers (student, question)",
        """CREATE TABLE checks (
            student TEXT, question TEXT, key TEXT, typed TEXT, verdict TEXT, message TEXT, time TEXT,
            UNIQUE (student, question, key, typed))""",
        "CREATE TABLE feedback (student TEXT PRIMARY KEY, page TEXT)",
    ],
]


def is_hosted(issued: ProblemSet) -> bool:
    return (issued.folder / DATABASE).exists()


class Database:
    """It keeps SQLite's rollback journal, so that the one file holds all that was ever confirmed.

    Each transaction opens the file anew, so nothing is confirmed into one that has been deleted or replaced.
    """

    def __init__(self, issued: ProblemSet, create: bool = False):
        self.path, self._seed = issued.folder / DATABASE, issued.record.seed
        self._turn = Lock()  # or SQLite would have our own threads wait by sleeping
        if not self.path.exists():
            self._create(create)
        with self.reading() as connection:
            version = self._version(connection)
        if version < len(_STEPS):
            self._upgrade()
        self._require_same_set()

    def _create(self, is_wanted: bool) -> None:
        if self.path.with_name(LINKS).exists():
            problem = f"this file is missing, though links were made for it ({LINKS})"
            remedy = f"Restore it from a backup; or delete {LINKS} to start again with no answers."
            raise InputError(Fault(self.path, "", problem, remedy))
        if not is_wanted:
            remedy = f"Start with: grader serve {self.path.parent}"
            raise InputError(Fault(self.path.parent, "", "this set has not been hosted", remedy))
        with _reported(self.path):
            self.path.touch(0o600)

    def _version(self, connection: sqlite3.Connection) -> int:
        version, application, changes = (
            int(connection.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("user_version", "application_id", "schema_version")
        )
        if changes and application != _APPLICATION:
            raise InputError(Fault(self.path, "", "this is another program's database", "Move it away."))
        if version > len(_STEPS):
            problem = f"a newer grader wrote this (schema version {version}; this one knows {len(_STEPS)})"
            raise InputError(Fault(self.path, "", problem, "Upgrade grader. The file was not changed."))
        return version

    def _upgrade(self) -> None:
        with self.writing() as connection:
            for step in _STEPS[self._version(connection) :]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(
                "INSERT INTO origin SELECT ? WHERE NOT EXISTS (SELECT * FROM origin)", [self._seed]
            )
            connection.execute(f"PRAGMA user_version = {len(_STEPS)}")

    def _require_same_set(self) -> None:
        """Or students would be marked on numbers that they never saw."""
        with self.reading() as connection:
            (seed,) = connection.execute("SELECT seed FROM origin").fetchone()
        if seed != self._seed:
            remedy = f"Put it back beside the {RECORD} that it was made with, whose seed is {quoted(seed)}."
            raise InputError(Fault(self.path, "", "these answers belong to another set", remedy))

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        with (
            self._turn,
            _reported(self.path),
            closing(sqlite3.connect(address, _PATIENCE, uri=True)) as opened,
        ):
            yield opened

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One moment's state. Writers wait meanwhile, so be brief."""
        with self._connected() as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when it ends."""
        with self._connected() as connection, connection:
            connection.executescript("PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE")
            yield connection

    def back_up(self, path: Path) -> None:
        if path.exists():
            raise InputError(Fault(path, "", "this exists already", "Give the backup a new file name."))
        with _reported(path):
            path.touch(0o600)
        try:
            with self._connected() as connection, _reported(path), closing(sqlite3.connect(path)) as copy:
                connection.backup(copy)
        except BaseException:
            path.unlink()
            raise


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        problem = f"the database cannot be used ({getattr(error, 'strerror', error)})"
        remedy = "Check its folder, permissions and disk space; if it is damaged, restore it from a backup."
        raise InputError(Fault(path, "", problem, remedy)) from None
