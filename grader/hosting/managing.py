"""What an instructor changes and sees, whether or not the server is running."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import urlsplit

from grader.errors import Fault, InputError, quoted, some
from grader.hosting.collecting import saved_answers, still_open
from grader.hosting.database import Database
from grader.hosting.deadlines import in_words, read_deadline
from grader.hosting.links import enrol, public_address, publish_links, replace_link
from grader.hosting.releasing import Feedback, feedback_for, release, withdraw
from grader.hosting.settings import Settings, read_address, read_settings, write_settings
from grader.sheets.adjustments import read_adjustments
from grader.variants.problem_set import ProblemSet

MOST_CHECKS = 1000


@dataclass(frozen=True)
class Changes:
    """None leaves a setting as it is, and the text 'none' removes one."""

    host: str | None = None
    port: int | None = None
    address: str | None = None
    checks: int | None = None
    due: str | None = None
    extend: Sequence[tuple[str, str]] = ()  # a student and a time
    adjustments: Path | None = None
    new_links: Sequence[str] = ()
    withdraw: bool = False
    release: Feedback | None = None


@dataclass(frozen=True)
class Status:
    settings: Settings
    address: str
    due: str  # in words, as are the extensions
    extensions: dict[str, str]
    students: int
    started: int
    open_for: int
    with_feedback: int

    @property
    def is_local(self) -> bool:
        return urlsplit(self.address).hostname in ("127.0.0.1", "localhost", "::1")


def apply(issued: ProblemSet, database: Database, changes: Changes) -> list[str]:
    """All of the changes or none, and then links.csv. Returns notes."""
    with database.writing() as connection:
        enrol(connection, issued)
        before = read_settings(connection)
        write_settings(connection, **dict(_new_settings(changes, before)))
        if changes.withdraw:
            withdraw(connection)
        notes = _extend(connection, issued, changes)
        for name in changes.new_links:
            replace_link(connection, student_named(issued, name, "--new-link"))
        if changes.release:
            notes += release(connection, changes.release, issued.folder)
        after = read_settings(connection)
    if changes.due and before.released and after.released:
        notes.append("the results are released, so the homework stays closed until you give --withdraw.")
    return [*notes, *publish_links(database, issued)]


def _new_settings(changes: Changes, settings: Settings) -> Iterator[tuple[str, str | int]]:
    if changes.checks is not None and not 0 <= changes.checks <= MOST_CHECKS:
        remedy = f"Give a number from 0 to {MOST_CHECKS:,}."
        raise InputError(Fault("--checks", "", f"{changes.checks} cannot be the number of checks", remedy))
    for name in ("host", "port", "checks"):
        if getattr(changes, name) is not None:
            yield name, getattr(changes, name)
    if changes.address is not None:
        yield "address", read_address(changes.address)
    if changes.due is not None:
        yield "due", _deadline(changes.due, settings.due, "--due")


def _deadline(text: str, due: str, source: str) -> str:
    return "" if text.casefold() == "none" else read_deadline(text, due, source)


def student_named(issued: ProblemSet, name: str, source: str) -> str:
    if (student := issued.find(name)) is None:
        raise InputError(Fault(source, "", issued.not_found(name), "Check the id."))
    return student


def _extend(connection: Connection, issued: ProblemSet, changes: Changes) -> list[str]:
    rows = read_adjustments(changes.adjustments) if changes.adjustments else ()
    wanted = [(each.student, each.due, f"{changes.adjustments}, row {each.row}") for each in rows if each.due]
    wanted += [(name, time, "--extend") for name, time in changes.extend]
    settings, notes = read_settings(connection), []
    for name, time, source in wanted:
        student, extension = student_named(issued, name, source), _deadline(time, settings.due, source)
        connection.execute(
            "UPDATE students SET extension = ? WHERE student = ?", (extension or None, student)
        )
        if extension and settings.due_for(extension) != extension:
            notes.append(f"the extension gives {quoted(student)} no more time than the class has now.")
    # Their feedback would be out of date by the time that it showed again.
    reopened = [each for each in still_open(connection) if feedback_for(connection, each)] if wanted else []
    connection.executemany("DELETE FROM feedback WHERE student = ?", ([each] for each in reopened))
    if reopened:
        notes.append(f"{some(reopened)} can work again, and may have seen their feedback already.")
    return notes


def status(database: Database) -> Status:
    with database.reading() as connection:
        settings = read_settings(connection)
        extensions = connection.execute("SELECT student, extension FROM students WHERE extension NOT NULL")
        return Status(
            settings,
            public_address(settings),
            settings.due and in_words(settings.due),
            {student: in_words(time) for student, time in extensions},
            students=connection.execute("SELECT count(*) FROM students").fetchone()[0],
            started=len(saved_answers(connection)),
            open_for=len(still_open(connection)),
            with_feedback=connection.execute("SELECT count(*) FROM feedback").fetchone()[0],
        )
