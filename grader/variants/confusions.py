"""Whether a wrong value would earn full marks on a problem's numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from math import inf
from typing import NamedTuple

from grader.answers import Number
from grader.marking.claims import is_exact, parts_of, read
from grader.marking.distances import rounding_reach
from grader.marking.habits import habit_of
from grader.marking.marker import Marker
from grader.marking.replay import Student
from grader.marking.screening import Nearness, screened
from grader.marking.searching import Query, Search, together
from grader.spec.asks import Form
from grader.spec.records import Problem, Question
from grader.stats.graph import INTERVALS, Kind, Route
from grader.stats.mistaken import mistaken_values

# Honest work less likely than this never outweighs a common mistake.
_NO_RIVAL = 0.0005

_USUAL_HABIT = habit_of([Number(1.234, 3)], truncates=False)


class Blunder(NamedTuple):
    """A common mistake in one question, and the value that it gives."""

    key: tuple[int, Route]  # the question's position among those probed, and the faulty route
    question: Question
    says: str
    value: float


class Probe(NamedTuple):
    """A wrong answer that is near enough to the right one to be worth trying."""

    problem: Problem
    question: Question
    text: str
    query: Query
    # For a value that no mistake explains: how near honest work must come for it to have a chance.
    reach: float | None


def passing(probes: Sequence[Probe]) -> list[bool]:
    """Which would earn full marks. The marker has the last word, but is slow to ask."""
    return together(map(_passes, probes, screened([each.query for each in probes])))


def _passes(probe: Probe, honest: Nearness) -> Search[bool]:
    if is_exact(probe.query.claim, probe.problem.solution):
        return True
    if honest.chance < _NO_RIVAL if probe.reach is None else honest.gap > probe.reach:
        return False
    (mark,) = yield from Marker(replace(probe.problem, questions=(probe.question,))).marking([probe.text])
    return mark.reason.is_right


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

    def probes(self, question: Question, value: float, is_mistake: bool = True) -> Iterator[Probe]:
        """For an interval, the value is its margin."""
        *centre, node = question.nodes(self._solution)
        right = self._solution[node]
        middle = self._solution[centre[0]] if centre else 0
        # A p-value is as near as its t, so no distance rules it out.
        is_in_reach = node.quantity.kind is Kind.P_VALUE or abs(value - right) <= rounding_reach(
            node, right, self._solution
        )
        for digits in (4,) if is_mistake else (2, 3, 4):
            text = " to ".join(typed(each, digits) for each in _ends(question, middle, value))
            (part,) = parts_of(question, read(question, text, self._problem.vocabulary), self._solution)
            query = Query(part.claims[0], self._student, enough=inf)
            if not (is_in_reach or is_exact(query.claim, self._solution)):
                continue
            # A value with no mistake to compete for it can pass on a far slighter account.
            yield Probe(self._problem, question, text, query, None if is_mistake else 10.0 ** (1 - digits))

    def blunders(self) -> Iterator[Blunder]:
        for position, question in enumerate(self.questions()):
            for mistake, route, value in mistaken_values(self._solution, question.nodes(self._solution)[-1]):
                if value != 0:  # a p-value too small for a float is 0 by any route
                    yield Blunder((position, route), question, mistake.says, value)


def _ends(question: Question, middle: float, value: float) -> list[float]:
    if question.ask not in INTERVALS:
        return [value]
    return [end for end in question.setting.ends(middle, value) if end is not None]
