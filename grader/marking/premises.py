"""A student who takes the problem wrongly, and then works it rightly, has made one mistake.

Their sheet is marked a second time, on the problem as they took it, and each answer gets the better mark.
"""

from collections.abc import Iterable
from dataclasses import replace

from grader.marking.guesses import withheld
from grader.marking.records import Finding, Mark, Premise, Reason, Verdict
from grader.spec.answerable import why_unanswerable
from grader.spec.asks import Form
from grader.spec.records import Problem, Question, solve_for
from grader.stats.data import Data
from grader.stats.graph import Alternative


def restated(problem: Problem, questions: Iterable[Question], data: Data | None = None) -> Problem | None:
    """None if that problem cannot be worked."""
    asked = tuple(questions)
    solution = solve_for(data or problem.solution.data or problem.given, problem.solution.base, asked, ())
    if any(why_unanswerable(each, solution, frozenset(problem.given)) for each in asked):
        return None
    return replace(problem, questions=asked, solution=solution)


def with_own_alternative(problem: Problem, hypotheses: Mark) -> Problem | None:
    sides = [side for side in Alternative if hypotheses.chosen == {side.value}]
    if hypotheses.verdict is not Verdict.INCORRECT or not sides:
        return None
    questions = (
        replace(each, setting=each.setting._replace(alternative=sides[0]), answer=())
        if _is_part_of(each, hypotheses.question)
        else each
        for each in problem.questions
    )
    return restated(problem, questions)


def _is_part_of(question: Question, hypotheses: Question) -> bool:
    about = question.about if question.ask in ("decision", "conclusion", "t_critical") else None
    is_same_test = all(
        getattr(question.setting, name) == getattr(hypotheses.setting, name)
        for name in ("null_value", "alternative")
    )
    return is_same_test and (question.ask == f"p_{hypotheses.about}" or about == hypotheses.about)


def on_premise(theirs: Mark, question: Question, premise: Premise) -> Mark:
    """A mark from the problem as they took it, where whatever is right only follows from their mistake."""
    findings = tuple(
        Finding(Reason.EARLIER_ANSWER) if each.reason.is_right else each for each in theirs.findings
    )
    return replace(
        theirs,
        question=question,
        reason=Reason.EARLIER_ANSWER if theirs.reason.is_right else theirs.reason,
        findings=findings,
        premise=theirs.premise or premise,
        if_granted=theirs.if_granted and on_premise(theirs.if_granted, question, premise),
    )


def better_mark(as_set: Mark, theirs: Mark, premise: Premise) -> Mark:
    if as_set.verdict is Verdict.CORRECT or standing(theirs) >= standing(as_set):
        return as_set
    return on_premise(theirs, as_set.question, premise)


def standing(mark: Mark) -> int:
    return (mark.proposal if mark.reason is Reason.PROPOSED and mark.proposal else mark.reason).rank


def after_wrong_hypotheses(as_set: Mark, theirs: Mark, premise: Premise, shows_work: bool) -> Mark:
    """With no number right on the sheet, a decision may fit the wrong hypotheses by the toss of a coin."""
    mark = better_mark(as_set, theirs, premise)
    if mark is as_set or shows_work or mark.question.form is Form.WORKED or not mark.reason.earns_marks:
        return mark
    return withheld(mark, replace(mark, reason=Reason.FROM_GUESS))
