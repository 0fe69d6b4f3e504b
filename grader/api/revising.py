"""Making decisions, and taking them back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.api.results import Results
from grader.errors import Fault, InputError
from grader.render.results import Student
from grader.sheets.decisions import DECISIONS, EVERYONE, Decision, gist, read_score, write_decisions
from grader.variants.problem_set import ProblemSet


@dataclass(frozen=True)
class Revision:
    """A change to decisions.csv."""

    added: tuple[Decision, ...] = ()
    removed: tuple[Decision, ...] = ()

    @property
    def undoing(self) -> "Revision":
        return Revision(self.removed, self.added)

    @staticmethod
    def of_all(revisions: Iterable["Revision"]) -> "Revision":
        added, removed = list[Decision](), list[Decision]()
        for each in revisions:
            added += each.added
            removed += each.removed
        return Revision(tuple(added), tuple(removed))


def checked_score(text: str, most: float) -> float | None:
    """Raises ValueError."""
    score = read_score(text)
    if score is not None and not 0 <= score <= most + 1e-9:
        raise ValueError(f"the score {score:g} is not between 0 and {most:g}")
    return score


def _now() -> str:
    # A spreadsheet leaves this spelling as it is.
    return datetime.now().astimezone().isoformat(timespec="milliseconds")


def deciding(
    results: Results,
    position: int,
    students: Iterable[Student],
    score: float | None,
    comment: str,
    marker: str,
) -> Revision:
    """In place of whatever was decided for them before."""
    students, now = list(students), _now()
    answers = ((each.id, each.answers[position]) for each in students)
    added = (
        Decision(name, answer.problem, answer.question, answer.typed, score, comment, marker, now)
        for name, answer in answers
    )
    return Revision(tuple(added), withdrawing(results, position, students).removed)


def withdrawing(results: Results, position: int, students: Iterable[Student]) -> Revision:
    rows = (results.docket.on(each.id, position, each.answers[position].typed) for each in students)
    return Revision(removed=tuple(each.decision for found in rows for each in found))


def _key_may_vary(results: Results, position: int) -> bool:
    asked = [(problem, each) for problem in results.assignment.problems for each in problem.questions]
    problem, question = asked[position]
    return isinstance(results.spec, ProblemSet) and bool(problem.vary) and not question.answer


def appealing(
    results: Results, position: int, student: Student | None, comment: str, marker: str
) -> Revision:
    """Full marks for all who typed what this student did; or, with no student, for the whole class."""
    answer = (student or results.students[0]).answers[position]
    typed = answer.typed if student else ""
    if student and not typed:
        raise InputError(
            Fault(student.id, "", "this answer is blank", "Give the question to the whole class.")
        )
    if student and _key_may_vary(results, position):
        # With other numbers, the same answer may be plainly wrong.
        theirs = ((each, each.answers[position]) for each in results.students)
        same = (each for each, own in theirs if own.key == answer.key and gist(own.typed) == gist(typed))
        return deciding(results, position, same, answer.max_score, comment, marker)
    row = Decision(
        EVERYONE, answer.problem, answer.question, typed, answer.max_score, comment, marker, _now()
    )
    earlier = (
        each for _, each in results.docket.appeals.get(position, ()) if gist(each.typed) == gist(typed)
    )
    return Revision((row,), tuple(earlier))


def revise(results: Results, folder: Path, revision: Revision) -> Results:
    """Saves decisions.csv. The folder's other files are yet to be written."""
    docket = results.docket.revised(revision.added, revision.removed)
    docket.decisions = replace(docket.decisions, file=folder / DECISIONS)
    names = docket.named_in([*revision.added, *revision.removed])
    revised = results.with_docket(docket, None if EVERYONE in names else names)
    write_decisions(folder / DECISIONS, docket.decisions)
    return revised
