"""A student's own numbers, for the choices and sentences that rest on them.

Nothing here decides what is near enough or what follows: it asks the search that marks numbers.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from grader.answers import Number
from grader.marking.candidates import QUICK, pooled
from grader.marking.claims import CENTRE, HIGH, LOW, Claim, Part, exact_values, is_exact, meanings
from grader.marking.distances import slip_reach
from grader.marking.habits import NEVER_ROUNDS
from grader.marking.records import Finding, Reason, Source, Step
from grader.marking.replay import Replay
from grader.marking.searching import together
from grader.marking.sheet import Sheet
from grader.precision import data_places, target_of
from grader.spec.records import Marking, Question
from grader.stats.graph import INTERVALS, Kind
from grader.stats.plan import Node
from grader.stats.significance import standing_for

# Sentences call the ends of the slope's interval by these names.
ENDS = {"low": LOW, "high": HIGH}
_INTERVAL = INTERVALS["slope_ci"]
# How many of the likeliest workings are looked at for a number that was not asked.
_LIKELIEST = 8


class OwnValue(NamedTuple):
    working: Step
    is_off: bool  # it is wrong, or follows from a wrong answer

    @property
    def value(self) -> float:
        return self.working.value


class OwnWork:
    def __init__(self, sheet: Sheet, listed: Mapping[Node, Sequence[float]]):
        """`listed` has the further values that the author accepts for a number."""
        self._sheet, self._answers, self._solution = sheet, sheet.answers, sheet.answers.solution
        self._listed, self.guesses, self.has_errors = listed, sheet.guesses, sheet.answers.has_errors
        self._values: dict[tuple[str, Question], list[OwnValue]] = {}

    def values(self, name: str, question: Question) -> list[OwnValue]:
        """What they gave for a quantity or, if nothing, what their wrong answers lead to."""
        if (name, question) not in self._values:
            node = self._node(name, question)
            sources = [source for source in self._answers if source.node is node]
            steps = [
                self._answers.as_typed(source, value)
                for source in sources
                if (value := self._typed(source, name, question)) is not None
            ]
            if not sources and name not in ENDS:
                steps += self._implied(node)
            self._values[name, question] = [
                OwnValue(each, self._answers.any_off(each.sources)) for each in steps
            ]
        return self._values[name, question]

    def _node(self, name: str, question: Question) -> Node:
        return self._solution.node(_INTERVAL.margin if name in ENDS else name, question.setting)

    def _typed(self, source: Source, name: str, question: Question) -> float | None:
        """None if nothing can follow from it."""
        claim = self._answers[source].claim
        if claim.centre:
            typed = {end: target.value for end, target in zip(claim.ends, claim.targets, strict=True)}
            if name not in ENDS or not self._answers.fillers.isdisjoint(typed.values()):
                return None
            if CENTRE in typed:
                centre, margin = typed.values()
                typed = {LOW: centre - margin, HIGH: centre + margin}
            return typed.get(ENDS[name])
        if claim.carries:
            own = self._answers.own[source]
            return own.value if own else None
        middle, width, *_ = claim.targets[0]  # of a bracket for p
        low, high = (round(middle + side * width / 2, 15) for side in (-1, 1))
        return standing_for(low, high, question.alpha)

    def _implied(self, node: Node) -> Iterator[Step]:
        """The likeliest working from each set of their answers that holds an error."""
        if not self.has_errors or self._solution.value(node) is None:
            return
        student = self._answers.student([node], self._answers)._replace(habit=NEVER_ROUNDS)
        if not student.has_error_behind(node):
            return
        with np.errstate(all="ignore"):
            outcomes = pooled(list(Replay([student], QUICK).workings(node)))
        seen = set()
        for step in map(outcomes.trace, np.argsort(-outcomes.weight, kind="stable")[:_LIKELIEST].tolist()):
            errors = frozenset(filter(self._answers.is_off, step.sources))
            if errors and errors not in seen and np.isfinite(step.value) and node.quantity.allows(step.value):
                seen.add(errors)
                yield step

    def judged(
        self, name: str, question: Question, number: Number, multiple: float, with_errors: bool
    ) -> Finding:
        """For a number in a sentence, which gives this multiple of the quantity."""
        node, solution = self._node(name, question), self._solution
        kind, places = node.quantity.kind, data_places(node, solution) if abs(multiple) == 1 else None
        target = target_of(number, kind, None, places).to_any_digits().scaled(1 / multiple)
        # A percentage shows how its author rounds by the digits that it has as a proportion.
        shown = meanings(number, kind)[0] if abs(multiple) == 100 else number
        claim = Claim(shown, node, (target,), carries=True)
        if name in ENDS:
            claim = Claim(number, node, (target,), solution.node(_INTERVAL.centre), (ENDS[name],))
        (key,) = next(exact_values(claim, solution))
        rule = replace(question.marking, decimals=None)  # a sentence is not asked for any number of decimals
        if is_exact(claim, solution) or (
            rule.has_plain_rule and target_of(number, kind, rule).scaled(1 / multiple).passes(key)
        ):
            return Finding(Reason.EXACT)
        if any(map(target.passes, self._listed.get(node, ()))):
            return Finding(Reason.ACCEPTED)
        own = [each for each in self.values(name, question) if with_errors or not each.is_off]
        if repeated := next(
            (each for each in own if each.working.source and target.passes(each.value)), None
        ):
            return Finding(Reason.ROUNDING, repeated.working)
        # Most numbers in a sentence are plainly of something else, and need no search.
        size = solution[node] if claim.centre else 0
        is_within_reach = any(
            abs(target.value - value) <= 2 * slip_reach(node, max(value, size, key=abs), solution)
            for value in (key, *(each.value for each in own))
        )
        if kind is Kind.COUNT or not (is_within_reach or (claim.centre and with_errors)):
            return Finding(Reason.UNEXPLAINED)
        part = Part(replace(question, marking=Marking()), Source(question.id, node), (claim,), is_quoted=True)
        return together([self._sheet.judge_quoted(part, with_errors)])[0]
