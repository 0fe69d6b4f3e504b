"""Checking one answer before it is handed in, without telling of the key or of any other answer."""

from collections.abc import Callable, Sequence
from functools import cache

from jinja2 import Environment

from grader.hosting.work import Check
from grader.marking.marker import Marker
from grader.marking.records import Mark, Reason, Verdict
from grader.render.messages import explain
from grader.render.templates import macros
from grader.spec.asks import WORKED_ASKS
from grader.spec.records import Problem

# These tell the student nothing of whether they are right, so they cost no check.
FREE = "unchecked"
_UNREAD = (Reason.EMPTY, Reason.UNREADABLE, Reason.ERROR)
# Hints that would answer a choice, and so are left out if the problem asks it: by code, on which questions.
_WOULD_TELL: dict[str, dict[str, Sequence[str]]] = {
    "direction": {"sign": ("slope", "line", "r", "sxy", "t_slope", "t_r", "slope_ci")},
    "hypotheses": dict.fromkeys(["wrong_tails", "wrong_side", "null_value_ignored"], WORKED_ASKS),
    "decision": {"loose_bound": WORKED_ASKS},
}


def check(
    problem: Problem, typed: Sequence[str], positions: Sequence[int], jinja: Environment
) -> list[Check]:
    """`typed` has an answer for each question, and `positions` are those to check.

    Only numbers are looked at, so that no check depends on whether a choice or sentence is right.
    """
    marks_of = cache(Marker(problem).mark)
    numbers = tuple(text * each.form.is_numeric for each, text in zip(problem.questions, typed, strict=True))
    return [_worded(problem, _discreet(problem, _mark(marks_of, numbers, at)), jinja) for at in positions]


def _mark(marks_of: Callable[..., Sequence[Mark]], typed: tuple[str, ...], position: int) -> Mark:
    """An answer is called right just when grading would call it so.

    Any other is judged alone: to say that it follows through would tell that an earlier answer is wrong.
    """
    alone = marks_of(tuple(text * (at == position) for at, text in enumerate(typed)))[position]
    if alone.reason in (Reason.EXACT, *_UNREAD):  # whatever else is on the sheet
        return alone
    graded = marks_of(typed)[position]
    if graded.verdict is Verdict.CORRECT:
        return graded
    if alone.verdict is Verdict.CORRECT and not graded.reason.is_right:  # rounding that the sheet belies
        return Mark(alone.question, alone.typed, Reason.UNSURE, alone.reading)
    return alone


def _discreet(problem: Problem, mark: Mark) -> Mark:
    said = {mark.reason.value, *(blame.mistake.code for blame in mark.blames)}
    withheld = (_WOULD_TELL.get(each.ask, {}) for each in problem.questions)
    if not any(mark.question.ask in asks.get(code, ()) for asks in withheld for code in said):
        return mark
    reason = Reason.UNEXPLAINED if mark.verdict is Verdict.INCORRECT else mark.reason
    return Mark(mark.question, mark.typed, reason, mark.reading)


def _worded(problem: Problem, mark: Mark, jinja: Environment) -> Check:
    answer = explain(problem, mark, jinja)
    message = macros(jinja, "homework.txt").check(mark, answer.read_as, answer.hint)
    return Check(FREE if mark.reason in _UNREAD else mark.verdict.value, " ".join(message.split()))
