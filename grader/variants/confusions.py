"""Whether a wrong value would earn full marks on a problem's numbers."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from math import inf
from typing import NamedTuple

from grader.answers import Number
from grader.marking.claims import Claim, parts_of, read
from grader.marking.habits import habit_of
from grader.marking.judging import is_exact
from grader.marking.marker import Marker
from grader.marking.replay import Student
from grader.marking.searching import Query, Search
from grader.spec.asks import Form
from grader.spec.records import Problem, Question
from grader.stats.graph import INTERVALS, Route
from grader.stats.mistaken import mistaken_values

# This far from the right value, a mistake is always a likelier account than rounding.
_PLAINLY_APART = 0.15
# Honest work less likely than this never outweighs a common mistake.
_NO_RIVAL = 0.0005

_USUAL_HABIT = habit_of([Number(1.234, 3)], truncates=False)


class Blunder(NamedTuple):
    """A common mistake in one question, and the value that it gives."""

    key: tuple[int, Route]  # the question's position among the probes, and the faulty route
    question: Question
    says: str
    value: float


def typed(value: float, digits: int) -> str:
    return f"{Decimal(f'{value:.{digits - 1}e}'):f}"


class Prober:
    def __init__(self, problem: Problem):
        self._problem, self._solution = problem, problem.solution
        self._student = Student(problem.solution, _USUAL_HABIT, {}, {})

    def questions(self) -> list[Question]:
        """The questions, with a line taken apart into its two numbers.

        Some residual in a table is bound to be near 0, where every slip is small, so those are left out.
        """
        probes = (
            replace(question, ask=ask, accept=())
            for question in self._problem.questions
            if question.form is Form.WORKED and not question.is_table_row
            for ask in (("slope", "intercept") if question.ask == "line" else (question.ask,))
        )
        return list({(probe.ask, probe.setting, probe.marking): probe for probe in probes}.values())

    def passes(self, question: Question, value: float, is_mistake: bool = True) -> Search[bool]:
        """For an interval, the value is its margin. The marker has the last word, but is slow to ask."""
        *centre, node = question.nodes(self._solution)
        right = self._solution[node]
        # Residuals and p-values may be rounded coarsely, so they can be near without being relatively near.
        coarse = {"residual": 1, "p_slope": 0.001, "p_r": 0.001, "p_f": 0.001}.get(question.ask, 0.01)
        middle = self._solution[centre[0]] if centre else 0
        share = (_PLAINLY_APART if is_mistake else 1) + (question.marking.tolerance or 0)
        if (
            abs(value - right) > max(share * abs(right), coarse, abs(middle) / 500)
            and question.marking.decimals is None
        ):
            return False
        ends = _ends(question, middle, value)
        texts = {
            digits: " to ".join(typed(each, digits) for each in ends)
            for digits in ((4,) if is_mistake else (2, 3, 4))
        }
        claims = [self._claim(question, text) for text in texts.values()]
        if any(is_exact(claim, self._solution) for claim in claims):
            return True
        for (digits, text), claim in zip(texts.items(), claims, strict=True):
            honest, rivals = yield Query(claim, self._student, enough=inf, wants_mistakes=False)
            assert rivals is not None
            # A value with no mistake to compete for it can pass on a far slighter account.
            if honest.chance < _NO_RIVAL if is_mistake else rivals.gap > 10.0 ** (1 - digits):
                return False  # more digits would have to come nearer still
            (mark,) = yield from Marker(replace(self._problem, questions=(question,))).marking([text])
            if mark.reason.is_right:
                return True
        return False

    def _claim(self, question: Question, text: str) -> Claim:
        (part,) = parts_of(question, read(question, text, self._problem.vocabulary), self._solution)
        return part.claims[0]

    def blunders(self) -> Iterator[Blunder]:
        for position, question in enumerate(self.questions()):
            for mistake, route, value in mistaken_values(self._solution, question.nodes(self._solution)[-1]):
                if value != 0:  # a p-value too small for a float is 0 by any route
                    yield Blunder((position, route), question, mistake.says, value)


def _ends(question: Question, middle: float, value: float) -> list[float]:
    if question.ask not in INTERVALS:
        return [value]
    return [end for end in question.setting.ends(middle, value) if end is not None]
