"""A student who states the wrong alternative, and then tests it rightly, has made one mistake."""

from dataclasses import replace

from grader.marking.records import Mark, Reason, Verdict
from grader.spec.answerable import why_unanswerable
from grader.spec.records import Problem, Question, solve_for
from grader.stats.graph import Alternative


def with_own_alternative(problem: Problem, hypotheses: Mark) -> Problem | None:
    """The problem as they took it to be, if that is another test that can be worked."""
    sides = [side for side in Alternative if hypotheses.chosen == {side.value}]
    if hypotheses.verdict is not Verdict.INCORRECT or not sides:
        return None
    questions = tuple(
        replace(each, setting=each.setting._replace(alternative=sides[0]), answer=())
        if _is_part_of(each, hypotheses.question)
        else each
        for each in problem.questions
    )
    solution = solve_for(problem.solution.data or problem.given, problem.solution.base, questions, ())
    if any(why_unanswerable(each, solution, frozenset(problem.given)) for each in questions):
        return None
    return replace(problem, questions=questions, solution=solution)


def _is_part_of(question: Question, hypotheses: Question) -> bool:
    about = question.about if question.ask in ("decision", "conclusion", "t_critical") else None
    is_same_test = all(
        getattr(question.setting, name) == getattr(hypotheses.setting, name)
        for name in ("null_value", "alternative")
    )
    return is_same_test and (question.ask == f"p_{hypotheses.about}" or about == hypotheses.about)


def excused_by_own_test(as_set: Mark, as_they_took_it: Mark) -> Mark:
    if as_set.reason.is_right or not as_they_took_it.reason.is_right:
        return as_set
    return replace(as_they_took_it, question=as_set.question, reason=Reason.EARLIER_ANSWER, findings=())
