"""Showing students their feedback.

The pages are copied in, so next week's grading into the same results folder can never show through.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection

from grader.errors import Fault, InputError, some
from grader.hosting.collecting import Saved, saved_answers, still_open
from grader.hosting.deadlines import has_passed, in_words
from grader.hosting.settings import read_settings, write_settings


@dataclass(frozen=True)
class Feedback:
    folder: Path
    pages: Mapping[str, str]
    questions: Collection[str]
    graded: Saved  # the saved answers as they were when graded
    from_sheets: Collection[str]  # those who were graded on an answer sheet instead
    in_review: Collection[str]


def release(connection: Connection, feedback: Feedback) -> list[str]:
    """It closes the homework, but for extensions. Returns notes."""
    due, now = read_settings(connection).due, datetime.now(UTC)
    if due and not has_passed(due, now):
        problem = f"the homework is not due until {in_words(due)}"
        raise InputError(Fault("--release", "", problem, "Wait; or close it with --due now, and grade it."))
    write_settings(connection, released=now.isoformat(" ", "seconds"))
    extended = still_open(connection)
    if changed := _changed(saved_answers(connection), feedback, {*extended, *feedback.from_sheets}):
        problem = f"these results are not of the answers now saved by {some(changed, 5)}"
        remedy = "Grade the set again, with no sheet; your decisions are kept."
        raise InputError(Fault(feedback.folder, "", problem, remedy))
    shown = feedback.pages.keys() - set(extended)
    connection.execute("DELETE FROM feedback")
    connection.executemany(
        "INSERT INTO feedback SELECT student, ? FROM students WHERE student = ?",
        ((feedback.pages[student], student) for student in shown),
    )
    notes = []
    if extended:
        notes.append(f"no feedback yet for {some(extended)}: grade and release again after their extension.")
    if waiting := [student for student in feedback.in_review if student in shown]:
        notes.append(f"answers still await your decision for {some(waiting, 5)}; release again afterwards.")
    return notes


def _changed(saved: Saved, feedback: Feedback, exempt: set[str]) -> list[str]:
    def differs(student: str) -> bool:
        now, then = saved[student], feedback.graded.get(student, {})
        return any(now.get(question, "") != then.get(question, "") for question in feedback.questions)

    return [student for student in saved if student not in exempt and differs(student)]


def withdraw(connection: Connection) -> None:
    connection.execute("DELETE FROM feedback")
    write_settings(connection, released="")


def feedback_for(connection: Connection, student: str) -> str | None:
    found = connection.execute("SELECT page FROM feedback WHERE student = ?", [student]).fetchone()
    return found[0] if found else None
