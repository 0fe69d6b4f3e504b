"""Checking one answer before it is handed in, without telling of the key or of any other answer."""

from collections.abc import Sequence

from jinja2 import Environment

from grader.hosting.work import Check
from grader.marking.marker import Marker
from grader.marking.records import Mark, Reason, Verdict
from grader.render.messages import explain
from grader.render.templates import macros
from grader.spec.records import Problem, Question

# These tell the student nothing of whether they are right, so they cost no check.
FREE = "unchecked"
_UNREAD = (Reason.EMPTY, Reason.UNREADABLE, Reason.ERROR)


def is_numeric(question: Question) -> bool:
    """A choice would be found by trying each option, and a sentence by trying keywords."""
    return True


def check(
    problem: Problem, typed: Sequence[str], positions: Sequence[int], jinja: Environment
) -> list[Check]:
    """`typed` has an answer for each question, and `positions` are those to check."""
    marker = Marker(problem)
    numbers = [text * is_numeric(each) for each, text in zip(problem.questions, typed, strict=True)]
    return [_worded(problem, _mark(marker, numbers, position), jinja) for position in positions]


def _mark(marker: Marker, typed: Sequence[str], position: int) -> Mark:
    """An answer is called right just when grading would call it so.

    Any other is judged alone: to say that it follows through would tell that an earlier answer is wrong.
    """
    alone = marker.mark([text * (at == position) for at, text in enumerate(typed)])[position]
    if alone.reason in (Reason.EXACT, *_UNREAD):  # whatever else is on the sheet
        return alone
    graded = marker.mark(typed)[position]
    if graded.verdict is Verdict.CORRECT:
        return graded
    if alone.verdict is Verdict.CORRECT and not graded.reason.is_right:  # rounding that the sheet belies
        return Mark(alone.question, alone.typed, Reason.UNSURE, alone.reading)
    return alone


def _worded(problem: Problem, mark: Mark, jinja: Environment) -> Check:
    answer = explain(problem, mark, jinja)
    message = macros(jinja, "homework.txt").check(mark, answer.read_as, answer.hint)
    return Check(FREE if mark.reason in _UNREAD else mark.verdict.value, " ".join(message.split()))
