"""What a link lets its student do. Each step looks the link up again, so a replaced one stops at once."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime
from sqlite3 import Connection

from jinja2 import Environment

from grader.errors import InputError
from grader.hosting.checking import FREE, check
from grader.hosting.collecting import name_of
from grader.hosting.database import Database
from grader.hosting.forms import Outcome, Sent
from grader.hosting.live_set import LiveSet, Paper
from grader.hosting.releasing import feedback_for
from grader.hosting.work import Check, Refusal, Work, read_work, save, spend_check, stamp


class UnknownLink(Exception):
    pass


@dataclass(frozen=True)
class Visit:
    token: str
    now: datetime  # when the request arrived, so that waiting for the server makes nobody late
    paper: Paper
    work: Work
    feedback: str | None
    outcome: Outcome


def _work(connection: Connection, token: str, now: datetime) -> Work:
    if (work := read_work(connection, token, now)) is None:
        raise UnknownLink
    return work


class Desk:
    def __init__(self, issued: LiveSet, database: Database, jinja: Environment):
        self._issued, self._database, self._jinja = issued, database, jinja

    def open(self, token: str, now: datetime) -> Visit:
        """It writes nothing, so a mail scanner that follows the link changes nothing."""
        with self._database.reading() as connection:
            work = _work(connection, token, now)
            feedback = None if work.is_open else feedback_for(connection, work.student)
        return Visit(token, now, self._issued.paper(work.student), work, feedback, Outcome())

    def save(self, visit: Visit, sent: Sent) -> Visit:
        refused: dict[str, Refusal]
        try:
            with self._database.writing() as connection:
                refused = save(connection, _work(connection, visit.token, visit.now), sent.edits, visit.now)
                work = _work(connection, visit.token, visit.now)
        except InputError as error:  # a full disk, say; the student keeps what they typed
            logging.getLogger(__name__).error("%s", error)
            changed = (name for name, edit in sent.edits.items() if stamp(edit.typed) != edit.seen)
            work, refused = visit.work, dict.fromkeys(changed, "failed")
        return replace(visit, work=work, outcome=Outcome(sent.edits, refused))

    def check(self, visit: Visit, names: list[str]) -> Visit:
        """Marking is done outside any transaction, so that nobody's save waits for it."""
        keys, answers = visit.paper.keys, visit.work.answers
        checks = self._mark(visit, {name for name in names if _may_check(visit, name)})
        with self._database.writing() as connection:
            work = _work(connection, visit.token, visit.now)
            for name, each in checks.items():
                if each.verdict != FREE:
                    spend_check(connection, work, name, keys[name], answers[name], each, visit.now)
            work = _work(connection, visit.token, visit.now)
        remarks = {name: each for name, each in checks.items() if each.verdict == FREE}
        return replace(visit, work=work, outcome=replace(visit.outcome, remarks=remarks))

    def _mark(self, visit: Visit, wanted: set[str]) -> dict[str, Check]:
        checks: dict[str, Check] = {}
        for problem in visit.paper.handout.assignment.problems:
            names = [name_of(problem, question) for question in problem.questions]
            if positions := [at for at, name in enumerate(names) if name in wanted]:
                typed = [visit.work.answers.get(name, "") for name in names]
                found = check(problem, typed, positions, self._jinja)
                checks |= {names[at]: each for at, each in zip(positions, found, strict=True)}
        return checks


def _may_check(visit: Visit, name: str) -> bool:
    """Only an answer that is saved, and is the one that the student is looking at."""
    saved, edit = visit.work.answers.get(name, ""), visit.outcome.edits.get(name)
    is_in_view = edit is not None and edit.typed == saved
    return is_in_view and visit.work.may_check(name, visit.paper.keys[name], saved)
