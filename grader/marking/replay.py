"""Working a problem as one student might have: every textbook route, with their rounding and answers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from grader.marking.candidates import (
    QUICK,
    THOROUGH,
    Breadth,
    Candidates,
    likeliest,
    listed,
    pooled,
    rounded,
    through,
)
from grader.marking.carrying import OwnAnswer, versions
from grader.marking.habits import NEVER_ROUNDS, Habit, chances, table_chances
from grader.marking.records import Step
from grader.stats.graph import Kind, Mistake
from grader.stats.plan import Node, Plan, Way
from grader.stats.solver import Solution

T = TypeVar("T")

_MOST_REMEMBERED = 2000

# A student who was asked for a quantity is this much likelier to take a route that uses it.
_USES_OWN = 1.2
# A mistake's first formula is its usual form, and the others are this much rarer.
_VARIANT = 0.35
# Printed statistics are mostly used as they stand.
_GIVEN_JOTTED = 0.3

# A table is rounded row by row less often than a single step is.
_TABLE_JOTTED = 0.5
# With more points than this, the table was a spreadsheet's, and kept every digit.
_LONGEST_TABLE = 200


@cache
def _table_roundings(habit: Habit, is_by_hand: bool) -> Candidates:
    odds = _TABLE_JOTTED * chances(habit)[:, 0] if is_by_hand else np.zeros(0)
    steps = [Step(None, -1), *(Step(None, position, rounded=True) for position in range(len(odds)))]
    return listed(steps, [1 - odds.sum(), *odds])


def _comes_after(plan: Plan, node: Node, other: Node) -> bool:
    return plan.rank[node] > plan.rank[other] and node.name != "direction"


@lru_cache(maxsize=20_000)
def _ways(plan: Plan, node: Node, answered: frozenset[Node]) -> tuple[tuple[Way, float], ...]:
    """The ways that a student may take to a node, with their chances, the likeliest first."""

    def is_open(way: Way) -> bool:
        # A way against the textbook's order opens once the student has answered its later inputs.
        later = {each for each in way.inputs.values() if _comes_after(plan, each, node)}
        return way.route.share >= 0.1 and later <= answered

    if node in plan.stated or node.name == "direction":
        return ()
    ways = [*plan.forward[node], *filter(is_open, plan.backward[node])]
    shares = [way.route.share * _USES_OWN ** len(answered.intersection(way.inputs.values())) for way in ways]
    chance = [share / sum(shares) for share in shares]
    return tuple(sorted(zip(ways, chance, strict=True), key=lambda pair: -pair[1]))


@lru_cache(maxsize=20_000)
def drawn_on(plan: Plan, node: Node, answered: frozenset[Node]) -> frozenset[Node]:
    """The answered nodes that the working for this one can start from."""
    inputs = {each for way, _ in _ways(plan, node, answered) for each in way.inputs.values()}
    return (answered & inputs).union(*(drawn_on(plan, each, answered) for each in inputs - answered))


class Replay:
    """Everything it returns depends only on its arguments, so students with the same data share `memory`."""

    def __init__(
        self,
        solution: Solution,
        habit: Habit,
        answers: Iterable[OwnAnswer],
        memory: dict[Any, Any],
        breadth: Breadth = QUICK,
    ):
        self.breadth = breadth
        self.solution, self._plan, self.habit, self._memory = solution, solution.plan, habit, memory
        self._answers: dict[Node, list[OwnAnswer]] = {}
        for answer in answers:
            self._answers.setdefault(answer.source.node, []).append(answer)
        self._answered = frozenset(self._answers)
        self._own_memory: dict[Any, Any] = {}

    @cached_property
    def thorough(self) -> "Replay":
        return Replay(self.solution, self.habit, chain(*self._answers.values()), self._memory, THOROUGH)

    @cached_property
    def unrounded(self) -> "Replay":
        return Replay(self.solution, NEVER_ROUNDS, chain(*self._answers.values()), self._memory)

    def has_error_behind(self, node: Node) -> bool:
        """Whether the working for this node can draw on a wrong answer."""
        nodes = drawn_on(self._plan, node, self._answered) | (self._answered & {node})
        return any(answer.is_off for each in nodes for answer in self._answers[each])

    def workings(self, node: Node) -> Iterator[Candidates]:
        """What honest work could give for a question about this node: route by route, the likeliest first."""
        if node in self._answered:
            yield self.carried(node)
        ways = dict(_ways(self._plan, node, self._answered))
        if not ways:
            yield self._exact(node)
        for way, chance in ways.items():
            yield self._follow(node, way).scaled(chance)
        # A step that was not asked may have been done out of order, such as the slope before r.
        for way in self._plan.backward[node]:
            if way not in ways and (
                way.route.share >= 0.4 or self._answered.intersection(way.inputs.values())
            ):
                inputs = {name: self.carried(each) for name, each in way.inputs.items()}
                yield self._follow(node, way, inputs).scaled(0.1 * way.route.share)

    def carried(self, node: Node) -> Candidates:
        """What the student could have taken from this step into a later one."""
        return self._remember(self._carried, node)

    def written_down(self, node: Node, results: Candidates) -> Candidates:
        """Results, as they might be rounded for use in the next step."""
        quantity, is_stated = node.quantity, node in self._plan.stated
        if quantity.kind is Kind.COUNT or (is_stated and self.solution.data):
            return results
        if quantity.kind is Kind.CUTOFF:
            odds = table_chances(self.habit)
        else:
            odds = chances(self.habit) * (_GIVEN_JOTTED if is_stated else quantity.jotted)
        return likeliest(
            pooled(
                [
                    results.scaled(1 - odds.sum()),
                    rounded(results, odds, self.habit.truncating, self.breadth.negligible),
                ]
            ),
            self.breadth.carried,
            quantity.bounds,
        )

    def mistaken(self, node: Node) -> list[tuple[Mistake, Candidates]]:
        """What each known mistake would have given, here or in a step before that was not asked."""
        return [*self._own_mistakes(node, node.quantity.mistakes), *self._inherited_mistakes(node)]

    def _remember(self, method: Callable[[Node], T], node: Node) -> T:
        key = method.__name__, node
        if key not in self._own_memory:
            is_own = node in self._answered and method == self._carried
            nodes = {node} if is_own else drawn_on(self._plan, node, self._answered)
            answers = frozenset(answer for each in nodes for answer in self._answers[each])
            shared_key = *key, self.habit, self.breadth, answers
            found = self._memory.pop(shared_key) if shared_key in self._memory else method(node)
            # Whatever is used goes back at the end, so the stalest is dropped first.
            self._own_memory[key] = self._memory[shared_key] = found
            if len(self._memory) > _MOST_REMEMBERED:
                del self._memory[next(iter(self._memory))]
        result: T = self._own_memory[key]
        return result

    def _exact(self, node: Node) -> Candidates:
        value = self.solution.value(node)
        return listed([], []) if value is None else listed([Step(node, float(value))], [1])

    def _results(self, node: Node) -> Candidates:
        ways = _ways(self._plan, node, self._answered)
        if not ways or self.solution.value(node) is None:
            return self._exact(node)
        groups = [self._follow(node, way).scaled(chance) for way, chance in ways]
        return likeliest(pooled(groups), self.breadth.results, node.quantity.bounds)

    def _carried(self, node: Node) -> Candidates:
        if node not in self._answered:
            return self.written_down(node, self._remember(self._results, node))
        return likeliest(
            versions(self._answers[node], self._exact(node), chances(self.habit)),
            self.breadth.carried,
            node.quantity.bounds,
        )

    def _follow(self, node: Node, way: Way, replaced: dict[str, Candidates] | None = None) -> Candidates:
        is_by_hand = len(self.solution.data or ()) <= _LONGEST_TABLE
        known = {"table_rounding": _table_roundings(self.habit, is_by_hand), **(replaced or {})}
        inputs = [
            known[name] if name in known else self.carried(way.inputs[name]) for name in way.route.inputs
        ]
        return through(node, way.route, inputs, self.solution.data, self.breadth)

    def _own_mistakes(self, node: Node, mistakes: Iterable[Mistake]) -> Iterator[tuple[Mistake, Candidates]]:
        for mistake in mistakes:
            for position, route in enumerate(mistake.routes):
                way = self._plan.way(node, route)
                if way and all(self.solution.value(each) is not None for each in way.inputs.values()):
                    inputs = {name: self._into_mistake(each, node) for name, each in way.inputs.items()}
                    if "this" in route.inputs:
                        inputs["this"] = self._remember(self._without_mistake, node)
                    yield (
                        mistake,
                        self._follow(node, way, inputs).scaled(
                            mistake.frequency * (_VARIANT if position else 1)
                        ),
                    )

    def _into_mistake(self, node: Node, mistaken: Node) -> Candidates:
        inputs = (each for way in self._plan.forward[node] for each in way.inputs.values())
        if node not in self._answered and any(_comes_after(self._plan, each, mistaken) for each in inputs):
            return self._exact(node)  # a number from much further on was read off software
        return self.carried(node).first(self.breadth.carried // 2)

    def _without_mistake(self, node: Node) -> Candidates:
        results = self._remember(self._results, node)
        return pooled([results.scaled(0.8), self.written_down(node, results).scaled(0.2)])

    def _inherited_mistakes(self, node: Node) -> Iterator[tuple[Mistake, Candidates]]:
        for way in self._plan.forward[node][:1]:
            for name, earlier in way.inputs.items():
                if earlier in self._answered:
                    continue
                own = self._own_mistakes(
                    earlier, (each for each in earlier.quantity.mistakes if each.carries)
                )
                found = [(mistake, values.scaled(mistake.carries)) for mistake, values in own]
                found += [
                    (mistake, values.scaled(0.3)) for mistake, values in self._inherited_mistakes(earlier)
                ]
                for mistake, values in found:
                    written = self.written_down(
                        earlier, likeliest(values, self.breadth.results, earlier.quantity.bounds)
                    )
                    yield mistake, self._follow(node, way, {name: written})
