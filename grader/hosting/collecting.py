"""What the whole class has saved."""

from collections.abc import Iterator
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import NamedTuple

from grader.hosting.settings import read_settings
from grader.spec.records import Problem, Question

# For each student who has saved anything, their latest answer to each question.
Saved = dict[str, dict[str, str]]


class Event(NamedTuple):
    time: str
    action: str
    question: str
    typed: str
    verdict: str


def name_of(problem: Problem, question: Question) -> str:
    return f"{problem.id}.{question.id}"


def saved_answers(connection: Connection) -> Saved:
    saved: Saved = {}
    for student, question, typed in connection.execute(
        "SELECT student, question, typed FROM answers JOIN students USING (student)"
        " WHERE id IN (SELECT max(id) FROM answers GROUP BY student, question) ORDER BY students.rowid"
    ):
        saved.setdefault(student, {})[question] = typed
    return saved


def still_open(connection: Connection) -> list[str]:
    """Those who can change their answers."""
    settings, now = read_settings(connection), datetime.now(UTC)
    rows = connection.execute("SELECT student, extension FROM students ORDER BY rowid")
    return [student for student, extension in rows if settings.is_open(extension, now)]


def history(connection: Connection, student: str) -> Iterator[Event]:
    rows = connection.execute(
        "SELECT time, 'saved' AS action, question, typed, '', rowid AS id FROM answers WHERE student = :who"
        " UNION ALL SELECT time, 'checked', question, typed, verdict, rowid FROM checks WHERE student = :who"
        " ORDER BY time, action DESC, id",
        {"who": student},
    )
    return (Event(*row[:-1]) for row in rows)
