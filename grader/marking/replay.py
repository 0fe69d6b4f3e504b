"""Working a problem as one student might have: every textbook route, with their rounding and their answers."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from grader.marking.candidates import Candidates, likeliest, listed, pooled, rounded, through
from grader.marking.habits import Habit, chances
from grader.marking.precision import Band, Target
from grader.marking.records import Source, Step
from grader.stats.graph import Kind, Mistake
from grader.stats.plan import Node, Plan, Way
from grader.stats.solver import Solution

T = TypeVar("T")

# How many values are kept as the result of a step, and how many are carried into the next.
_RESULTS, _CARRIED = 200, 80
_MOST_REMEMBERED = 1500

# What goes into the next step when the student has written an answer for this one.
_AS_TYPED, _WITH_MORE_DIGITS, _EXACT_INSTEAD, _ROUNDED_AGAIN = 0.65, 0.25, 0.06, 0.1

_USES_OWN = 1.5
UNROUNDED_TABLE = 12
_TABLE_PLACES = listed(
    [Step(None, UNROUNDED_TABLE), *(Step(None, places, rounded=True) for places in (2, 1, 3, 4))],
    [0.8, 0.09, 0.03, 0.04, 0.04],
)


class OwnAnswer(NamedTuple):
    """An answer that later steps may have been worked from."""

    source: Source
    value: float
    unit: float  # 0 if it is carried exactly as typed
    is_explained: bool  # it is right, or follows from an earlier answer
    is_off: bool  # it is wrong, or follows from a wrong answer


@cache
def _reach(plan: Plan, node: Node) -> frozenset[Node]:
    """The nodes whose answers can change this one's candidates."""
    before = (_reach(plan, each) for way in plan.forward[node] for each in way.inputs.values())
    after = (each for way in plan.backward[node] for each in way.inputs.values())
    return frozenset([node, *after]).union(*before)


class Replay:
    """Everything it returns depends only on its arguments, so students with the same data share `memory`."""

    def __init__(self, solution: Solution, habit: Habit, answers: Iterable[OwnAnswer], memory: dict[Any, Any]):
        self.solution, self._plan, self._habit, self._memory = solution, solution.plan, habit, memory
        self._answers = tuple(answers)
        self._answered = {answer.source.node for answer in self._answers}
        self._own_memory: dict[Any, Any] = {}

    def draws_on(self, node: Node, other: Node) -> bool:
        return other in _reach(self._plan, node)

    def answers(self, node: Node) -> Candidates:
        """What the student could have got, without a mistake of its own, for a question about this node."""
        groups = [self._results(node)]
        # A step that was not asked may have been done out of order, such as the slope before r.
        for way in self._plan.backward[node]:
            if way.route.share >= 0.3 and not self._is_open(node, way):
                groups.append(self._follow(node, way).scaled(0.1 * way.route.share))
        if node in self._answered:
            groups.append(self.carried(node))
        return pooled(groups)

    def carried(self, node: Node) -> Candidates:
        """What the student could have taken from this step into a later one."""
        return self._remember(self._carried, node)

    def written_down(self, node: Node, results: Candidates) -> Candidates:
        """Results, as they might be rounded for use in the next step."""
        quantity = node.quantity
        if quantity.kind is Kind.COUNT or (self.solution.data and node in self._plan.stated):
            return results
        odds = chances(self._habit)
        if quantity.kind is Kind.CUTOFF:
            odds = 0.3 * odds
            odds[3] += 0.45  # printed tables have three decimals
            odds[2] += 0.03
        elif node not in self._answered:
            odds = odds * (0.3 if node in self._plan.stated else quantity.jotted)
        return likeliest(pooled([results.scaled(1 - odds.sum()), rounded(results, odds)]), _CARRIED, quantity.bounds)

    def mistaken(self, node: Node) -> list[tuple[Mistake, Candidates]]:
        """What each known mistake would have given, here or in a step before that was not asked."""
        return [*self._own_mistakes(node, node.quantity.mistakes), *self._remember(self._inherited_mistakes, node)]

    def _remember(self, method: Callable[[Node], T], node: Node) -> T:
        key = method.__name__, node
        if key not in self._own_memory:
            reach = _reach(self._plan, node)
            shared_key = *key, self._habit, *(answer for answer in self._answers if answer.source.node in reach)
            if shared_key not in self._memory:
                if len(self._memory) > _MOST_REMEMBERED:
                    del self._memory[next(iter(self._memory))]
                self._memory[shared_key] = method(node)
            # Putting it back at the end keeps what is used most.
            self._own_memory[key] = self._memory[shared_key] = self._memory.pop(shared_key)
        result: T = self._own_memory[key]
        return result

    def _results(self, node: Node) -> Candidates:
        return self._remember(self._worked_out, node)

    def _worked_out(self, node: Node) -> Candidates:
        if self.solution.value(node) is None:
            return listed([], [])
        if not self._plan.forward[node] or node.name == "direction":
            return listed([Step(node, self.solution[node])], [1])
        ways = [*self._plan.forward[node], *(way for way in self._plan.backward[node] if self._is_open(node, way))]
        # A student who was asked for a quantity is likely to use it.
        shares = [way.route.share * _USES_OWN ** len(self._answered & set(way.inputs.values())) for way in ways]
        groups = [self._follow(node, way, in_order=True).scaled(share / sum(shares)) for way, share in zip(ways, shares, strict=True)]
        return likeliest(pooled(groups), _RESULTS, node.quantity.bounds)

    def _is_open(self, node: Node, way: Way) -> bool:
        """A way against the textbook's order is open once the student has answered its later inputs."""
        later = [each for each in way.inputs.values() if self._comes_after(each, node)]
        return way.route.share >= 0.1 and bool(later) and all(each in self._answered for each in later)

    def _comes_after(self, node: Node, other: Node) -> bool:
        return self._plan.rank[node] > self._plan.rank[other] and node.name != "direction"

    def _follow(self, node: Node, way: Way, in_order: bool = False, **replaced: Candidates) -> Candidates:
        def candidates(name: str) -> Candidates:
            if name in replaced:
                return replaced[name]
            if name == "table_places":
                return _TABLE_PLACES
            if in_order and self._comes_after(way.inputs[name], node):
                own = self._own(way.inputs[name])
                return listed([_step(answer) for answer in own], [1 / len(own)] * len(own))
            return self.carried(way.inputs[name])

        return through(node, way.route, [candidates(name) for name in way.route.inputs], self.solution.data)

    def _own(self, node: Node) -> list[OwnAnswer]:
        return [answer for answer in self._answers if answer.source.node is node]

    def _carried(self, node: Node) -> Candidates:
        own = self._own(node)
        if not own:
            return self.written_down(node, self._results(node))
        exact = listed([Step(node, self.solution[node])], [_EXACT_INSTEAD])
        groups = [exact, *(group.scaled(1 / len(own)) for answer in own for group in self._versions(answer))]
        if node.quantity.kind is not Kind.COUNT and any(answer.is_off for answer in own):
            # The working may have been right, and only the answer written down wrong.
            groups.append(rounded(exact, chances(self._habit)))
        return likeliest(pooled(groups), _CARRIED, node.quantity.bounds)

    def _versions(self, answer: OwnAnswer) -> list[Candidates]:
        """The answer as typed, with more digits than were typed, or rounded again: never against it."""
        node, step = answer.source.node, _step(answer)
        typed = listed([step], [1])
        if not answer.unit:
            return [typed]
        versions = [typed.scaled(_AS_TYPED), rounded(typed, _ROUNDED_AGAIN * chances(self._habit))]
        share = _WITH_MORE_DIGITS
        if answer.is_explained:
            worked = pooled([self.written_down(node, self._results(node)), self._results(node).scaled(0.2)])
            half = answer.unit * 0.5001
            fit = worked.weight * worked.fit(Target(0, 0, (Band(answer.value - half, answer.value + half),)))
            longer = np.flatnonzero((fit > 0) & (np.abs(worked.value - answer.value) > answer.unit * 1e-6))
            found = worked.take(longer, fit[longer] * share / max(fit[longer].sum(), 1e-3))
            values = found.value
            versions.append(Candidates(values, found.weight, found.slack, lambda at: step._replace(value=float(values[at]))))
            share /= 5
        if answer.is_off:
            fifths = [step._replace(value=answer.value + answer.unit * fifth / 5) for fifth in range(-2, 3)]
            versions.append(listed(fifths, [share / 5] * 5, slack=answer.unit / 10))
        return versions

    def _own_mistakes(self, node: Node, mistakes: Iterable[Mistake]) -> list[tuple[Mistake, Candidates]]:
        found = []
        for mistake in mistakes:
            for route in mistake.routes:
                way = self._plan.way(node, route)
                if way and all(self.solution.value(each) is not None for each in way.inputs.values()):
                    this = {"this": self._remember(self._without_mistake, node)} if "this" in route.inputs else {}
                    candidates = self._follow(node, way, False, **this)
                    found.append((mistake, candidates.scaled(mistake.frequency / len(mistake.routes))))
        return found

    def _without_mistake(self, node: Node) -> Candidates:
        results = self._results(node)
        return pooled([results.scaled(0.8), self.written_down(node, results).scaled(0.2)])

    def _inherited_mistakes(self, node: Node) -> list[tuple[Mistake, Candidates]]:
        found = []
        for way in self._plan.forward[node][:1]:
            for name, earlier in way.inputs.items():
                if earlier in self._answered or earlier in self._plan.stated:
                    continue
                carrying = [mistake for mistake in earlier.quantity.mistakes if mistake.carries]
                own = [(each, values.scaled(each.carries)) for each, values in self._own_mistakes(earlier, carrying)]
                further = [(each, values.scaled(0.4)) for each, values in self._remember(self._inherited_mistakes, earlier)]
                for mistake, values in own + further:
                    written = self.written_down(earlier, likeliest(values, _CARRIED, earlier.quantity.bounds))
                    found.append((mistake, self._follow(node, way, False, **{name: written})))
        return found


def _step(answer: OwnAnswer) -> Step:
    return Step(answer.source.node, answer.value, source=answer.source)
