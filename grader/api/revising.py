"""Making decisions, and taking them back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.api.results import Results
from grader.errors import Fault, InputError
from grader.render.results import Student
from grader.sheets.decisions import (
    DECISIONS,
    EVERYONE,
    Decision,
    gist,
    read_score,
    why_out_of_range,
    write_decisions,
)
from grader.variants.problem_set import ProblemSet


@dataclass(frozen=True)
class Revision:
    """A change to decisions.csv."""

    added: tuple[Decision, ...] = ()
    removed: tuple[Decision, ...] = ()

    @property
    def undoing(self) -> "Revision":
        return Revision(self.removed, self.added)

    @property
    def rows(self) -> tuple[Decision, ...]:
        return (*self.added, *self.removed)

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
    if why := why_out_of_range(score, most):
        raise ValueError(why)
    return score


def _now() -> str:
    # A spreadsheet leaves this spelling as it is.
    return datetime.now().astimezone().isoformat(timespec="milliseconds")


def deciding(
    results: Results,
    position: int,
    students: Iterable[Student],
    score: float | None,
    comment: str | None,
    marker: str,
) -> Revision:
    """In place of whatever was decided for them before. With None, each keeps their own score or comment."""
    students, now, added = list(students), _now(), []
    for student in students:
        answer = student.answers[position]
        rows = results.docket.on(student.id, position, answer.typed)
        earlier = rows[-1].decision if rows else None
        said = comment if comment is not None else earlier.comment if earlier else ""
        if score is None and earlier and earlier.score is not None:
            # Its time stays, or the score would now outrank an appeal that had lifted it.
            added.append(replace(earlier, comment=said))
        elif score is not None or said:
            about = student.id, answer.problem, answer.question, answer.typed
            added.append(Decision(*about, score, said, marker, now))
    return Revision(tuple(added), withdrawing(results, position, students).removed)


def withdrawing(results: Results, position: int, students: Iterable[Student]) -> Revision:
    rows = (results.docket.on(each.id, position, each.answers[position].typed) for each in students)
    return Revision(removed=tuple(each.decision for found in rows for each in found))


def _key_may_vary(results: Results, position: int) -> bool:
    problem, question = results.assignment.asked[position]
    return isinstance(results.spec, ProblemSet) and bool(problem.vary) and not question.answer


def appealing(results: Results, position: int, comment: str, marker: str, typed: str = "") -> Revision:
    """Full marks, and the comment, for all who typed this; or else for the whole class."""
    answer = results.students[0].answers[position]
    row = Decision(
        EVERYONE, answer.problem, answer.question, typed, answer.max_score, comment, marker, _now()
    )
    earlier = (
        each for _, each in results.docket.appeals.get(position, ()) if gist(each.typed) == gist(typed)
    )
    return Revision((row,), tuple(earlier))


def accepting(
    results: Results, position: int, students: Sequence[Student], comment: str | None, marker: str
) -> Revision:
    """Full marks for all who typed what these students did. The comment is for these alone."""
    answer = students[0].answers[position]
    if not answer.typed:
        remedy = "Give the question to the whole class."
        raise InputError(Fault(students[0].id, "", "this answer is blank", remedy))
    if _key_may_vary(results, position):
        # With other numbers, the same answer may be plainly wrong.
        named = {each.id for each in students}
        theirs = ((each, each.answers[position]) for each in results.students if each.id not in named)
        same = (
            each for each, own in theirs if own.key == answer.key and gist(own.typed) == gist(answer.typed)
        )
        return Revision.of_all(
            deciding(results, position, who, answer.max_score, said, marker)
            for who, said in ((students, comment), (same, None))
        )
    commented = deciding(results, position, () if comment is None else students, None, comment, marker)
    return Revision.of_all([commented, appealing(results, position, "", marker, answer.typed)])


def revise(results: Results, folder: Path, revision: Revision) -> Results:
    """Saves decisions.csv. The folder's other files are yet to be written."""
    docket = results.docket.revised(revision.added, revision.removed)
    docket.decisions = replace(docket.decisions, file=folder / DECISIONS)
    names = docket.named_in(revision.rows)
    revised = results.with_docket(docket, None if EVERYONE in names else names)
    write_decisions(folder / DECISIONS, docket.decisions)
    return revised
