"""Showing students their feedback.

The pages are copied in whenever the released folder is written for this set. So they follow each decision,
and next week's grading into the same folder can never show through.
"""

import os.path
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


def release(connection: Connection, feedback: Feedback, home: Path) -> list[str]:
    """It closes the homework, but for extensions. `home` is the set's folder. Returns notes."""
    due, now = read_settings(connection).due, datetime.now(UTC)
    if due and not has_passed(due, now):
        problem = f"the homework is not due until {in_words(due)}"
        raise InputError(Fault("--release", "", problem, "Wait; or close it with --due now, and grade it."))
    results = os.path.relpath(feedback.folder.resolve(), home.resolve())
    write_settings(connection, released=now.isoformat(" ", "seconds"), results=results)
    if changed := _changed(connection, feedback):
        problem = f"these results are not of the answers now saved by {some(changed, 5)}"
        remedy = "Grade the set again, with no sheet; your decisions are kept."
        raise InputError(Fault(feedback.folder, "", problem, remedy))
    notes = show(connection, feedback)
    if waiting := [student for student in feedback.in_review if feedback_for(connection, student)]:
        notes.append(f"answers still await your decision for {some(waiting, 5)}, as their feedback says.")
    return notes


def show(connection: Connection, feedback: Feedback) -> list[str]:
    """Nobody sees feedback while they can still answer, or on answers that they have since changed."""
    withheld = [*still_open(connection), *_changed(connection, feedback)]
    connection.execute("DELETE FROM feedback")
    connection.executemany(
        "INSERT INTO feedback SELECT student, ? FROM students WHERE student = ?",
        ((feedback.pages[student], student) for student in feedback.pages.keys() - set(withheld)),
    )
    note = f"no feedback is shown to {some(withheld)} until you grade the set after their homework closes."
    return [note] if withheld else []


def _changed(connection: Connection, feedback: Feedback) -> list[str]:
    """Those whose final answers are not the ones that were graded."""
    saved, exempt = saved_answers(connection), {*still_open(connection), *feedback.from_sheets}

    def differs(student: str) -> bool:
        now, then = saved[student], feedback.graded.get(student, {})
        return any(now.get(question, "") != then.get(question, "") for question in feedback.questions)

    return [student for student in saved if student not in exempt and differs(student)]


def withdraw(connection: Connection) -> None:
    connection.execute("DELETE FROM feedback")
    write_settings(connection, released="", results="")


def feedback_for(connection: Connection, student: str) -> str | None:
    found = connection.execute("SELECT page FROM feedback WHERE student = ?", [student]).fetchone()
    return found[0] if found else None
