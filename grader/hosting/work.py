"""One student's stored work, and the rules for changing it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from sqlite3 import Connection
from typing import Literal, NamedTuple

from grader.hosting.settings import Settings, read_settings

LONGEST_ANSWER = 20_000
VERSIONS_KEPT = 1000  # of each answer

Refusal = Literal["closed", "conflict", "too_long", "failed"]


class Edit(NamedTuple):
    typed: str
    seen: str  # the `stamp` of the saved answer that the page last knew of


class Check(NamedTuple):
    verdict: str
    message: str


@dataclass(frozen=True)
class Work:
    """Questions go by `problem.question`, so that the spec may be edited."""

    student: str
    settings: Settings
    extension: str | None
    is_open: bool
    answers: dict[str, str]
    # By question and key, so that a question that is changed gets new checks; then by the text checked.
    checks: dict[tuple[str, str], dict[str, Check]]

    def checks_left(self, question: str, key: str) -> int:
        return max(0, self.settings.checks - len(self.checks.get((question, key), ())))

    def check_of(self, question: str, key: str, typed: str) -> Check | None:
        return self.checks.get((question, key), {}).get(typed)

    def may_check(self, question: str, key: str, typed: str) -> bool:
        is_new = self.check_of(question, key, typed) is None
        return self.is_open and is_new and self.checks_left(question, key) > 0


def stamp(typed: str) -> str:
    return sha256(typed.encode()).hexdigest()[:16]


def read_work(connection: Connection, token: str, now: datetime) -> Work | None:
    found = connection.execute("SELECT student, extension FROM students WHERE token = ?", [token]).fetchone()
    if found is None:
        return None
    (student, extension), settings = found, read_settings(connection)
    answers = connection.execute(
        "SELECT question, typed FROM answers"
        " WHERE id IN (SELECT max(id) FROM answers WHERE student = ? GROUP BY question)",
        [student],
    )
    checks: dict[tuple[str, str], dict[str, Check]] = {}
    for question, key, typed, verdict, message in connection.execute(
        "SELECT question, key, typed, verdict, message FROM checks WHERE student = ?", [student]
    ):
        checks.setdefault((question, key), {})[typed] = Check(verdict, message)
    return Work(student, settings, extension, settings.is_open(extension, now), dict(answers), checks)


def save(connection: Connection, work: Work, edits: Mapping[str, Edit], now: datetime) -> dict[str, Refusal]:
    """Store what this page has changed, and return what was refused. `work` is from the same transaction."""
    refused: dict[str, Refusal] = {}
    for question, (typed, seen) in edits.items():
        saved = work.answers.get(question, "")
        if typed == saved or stamp(typed) == seen:
            continue
        if not work.is_open:
            refused[question] = "closed"
        elif len(typed) > LONGEST_ANSWER:
            refused[question] = "too_long"
        elif seen != stamp(saved):
            refused[question] = "conflict"
        else:
            _add_version(connection, work.student, question, typed, now)
    return refused


def _add_version(connection: Connection, student: str, question: str, typed: str, now: datetime) -> None:
    connection.execute(
        "INSERT INTO answers (student, question, typed, time) VALUES (?, ?, ?, ?)",
        (student, question, typed, now.isoformat(" ", "microseconds")),
    )
    connection.execute(
        "DELETE FROM answers WHERE id IN"
        " (SELECT id FROM answers WHERE student = ? AND question = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (student, question, VERSIONS_KEPT),
    )


def spend_check(
    connection: Connection, work: Work, question: str, key: str, typed: str, check: Check, now: datetime
) -> None:
    """A page shows only the checks that are stored, so one that loses the race for the last tells nothing."""
    if work.may_check(question, key, typed):
        row = (work.student, question, key, typed, *check, now.isoformat(" ", "microseconds"))
        connection.execute("INSERT INTO checks VALUES (?, ?, ?, ?, ?, ?, ?)", row)
