"""Working a problem as students might have: every textbook route, with their rounding and answers."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from grader.marking.candidates import Breadth, Candidates, likeliest, listed, pooled, rounded, through
from grader.marking.carrying import OwnAnswer, versions
from grader.marking.habits import Habit, chances, table_chances
from grader.marking.own_columns import OwnColumn, added_up
from grader.marking.records import Step
from grader.marking.row_sums import RowSums
from grader.marking.runs import where
from grader.precision import last_nonzero_place, significant_digits
from grader.stats.graph import Kind, Mistake, Route
from grader.stats.plan import Node, Plan, Way
from grader.stats.solver import Solution

T = TypeVar("T")

_MOST_REMEMBERED = 2000

# A student who was asked for a quantity is this much likelier to take a route that uses it.
_USES_OWN = 1.2
# A mistake's first formula is its usual form, and the others are this much rarer.
_VARIANT = 0.35
# Printed statistics are mostly used as they stand.
_GIVEN_JOTTED, _GIVEN_IN_FULL = 0.3, 0.1

# A table is rounded row by row less often than a single step is.
_TABLE_JOTTED = 0.5


def _comes_after(plan: Plan, node: Node, other: Node) -> bool:
    return plan.rank[node] > plan.rank[other] and node.name != "direction"


@lru_cache(maxsize=20_000)
def _is_further_on(plan: Plan, node: Node, other: Node) -> bool:
    return any(_comes_after(plan, each, other) for way in plan.forward[node] for each in way.inputs.values())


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


@lru_cache(maxsize=20_000)
def bearing_on(plan: Plan, node: Node, answered: frozenset[Node]) -> frozenset[Node]:
    """The answered nodes that any route or mistake can reach. No other answer changes a replay."""
    seen, waiting = {node}, [node]
    while waiting:
        step = waiting.pop()
        mistaken = (plan.way(step, route) for mistake in step.quantity.mistakes for route in mistake.routes)
        ways = filter(None, [*plan.forward.get(step, ()), *plan.backward.get(step, ()), *mistaken])
        inputs = {each for way in ways for each in way.inputs.values()} - seen
        seen |= inputs
        waiting += inputs - answered
    return answered & seen


def _with_unprinted_digits(given: Candidates) -> Candidates:
    """A statistic with four digits or more was copied from software, which the student may have run too."""
    printed = given.take(
        where(np.array([significant_digits(each) >= 4 for each in given.value.tolist()], dtype=bool))
    )
    printed.slack = np.array(
        [0.5 * 10.0 ** -max(0, last_nonzero_place(each)) for each in printed.value.tolist()]
    )
    return printed.scaled(_GIVEN_IN_FULL)


class Student(NamedTuple):
    """What is known of how one student works."""

    solution: Solution
    habit: Habit
    answers: Mapping[Node, Sequence[OwnAnswer]]
    # What earlier searches on this solution found. It only saves time.
    memory: dict[Hashable, Any]
    is_second_look: bool = False  # at an answer that was judged before
    columns: tuple[OwnColumn, ...] = ()  # their own tables, which they may have added up

    def recall(self, what: Hashable, nodes: Iterable[Node], work_out: Callable[[], T]) -> T:
        """For what depends only on the habit and the answers to these nodes.

        A student who checks their work alone has no classmates to share with, but has their earlier sheets.
        """
        memory, answers = self.memory, frozenset(tuple(self.answers[each]) for each in nodes)
        key = what, self.habit, answers, self.columns
        # Whatever is used goes back at the end, so the stalest is dropped first.
        found: T | None = memory.pop(key, None)
        if found is None:
            found = work_out()
        memory[key] = found
        if len(memory) > _MOST_REMEMBERED:
            del memory[next(iter(memory))]
        return found

    def has_error_behind(self, node: Node) -> bool:
        """Whether the working for this node can draw on a wrong answer."""
        answered = frozenset(self.answers)
        nodes = drawn_on(self.solution.plan, node, answered) | (answered & {node})
        return any(answer.is_off for each in nodes for answer in self.answers[each])


class Replay:
    """For students who share a plan and have answered the same nodes. Their numbers may differ."""

    def __init__(self, students: Sequence[Student], breadth: Breadth):
        self._students, self.breadth = students, breadth
        self._plan, self._answered = students[0].solution.plan, frozenset(students[0].answers)
        self._has_data = students[0].solution.data is not None
        self.sums = RowSums([student.solution.data for student in students])
        self.truncating = np.array([student.habit.truncating for student in students])
        self._chances = np.array([chances(student.habit) for student in students])
        self._summed = {column.total for student in students for column in student.columns}
        self._followed = np.arange(len(students))
        self._memory: dict[tuple[str, Node], Candidates] = {}

    def follow_only(self, wanted: NDArray[np.bool_]) -> None:
        """From now on the other students have no candidates, and so take no time."""
        self._followed = where(wanted)
        self._memory = {key: each.take(where(wanted[each.student])) for key, each in self._memory.items()}

    def workings(self, node: Node) -> Iterator[Candidates]:
        """What honest work could give for a question about this node: route by route, the likeliest first."""
        if node in self._answered:
            yield self.carried(node)
        yield from self._added_up(node)
        ways = dict(_ways(self._plan, node, self._answered))
        if not ways:
            yield self.exact(node)
        if node in self._plan.stated and not self._has_data and node.quantity.kind is not Kind.COUNT:
            yield _with_unprinted_digits(self.exact(node))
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
        if quantity.kind is Kind.COUNT or (is_stated and self._has_data):
            return results
        if quantity.kind is Kind.CUTOFF:
            odds = table_chances(self._chances)
        else:
            odds = self._chances * (_GIVEN_JOTTED if is_stated else quantity.jotted)
        unrounded = results.scaled((1 - odds.sum(axis=1))[results.student])
        shorter = rounded(results, odds.T, self.truncating, self.breadth.negligible)
        longer = [_with_unprinted_digits(results)] if is_stated else []
        return likeliest(pooled([unrounded, shorter, *longer]), self.breadth.carried, quantity.bounds)

    def mistaken(self, node: Node) -> list[tuple[Mistake, Candidates]]:
        """What each known mistake would have given, here or in a step before that was not asked."""
        return [*self._own_mistakes(node, node.quantity.mistakes), *self._inherited_mistakes(node)]

    def exact(self, node: Node) -> Candidates:
        if ("exact", node) not in self._memory:
            self._memory["exact", node] = self._exact(node)
        return self._memory["exact", node]

    def _remember(self, method: Callable[[Node], Candidates], node: Node) -> Candidates:
        key = method.__name__, node
        if key not in self._memory:
            self._memory[key] = method(node) if len(self._students) > 1 else self._recall(method, node)
        return self._memory[key]

    def _recall(self, method: Callable[[Node], Candidates], node: Node) -> Candidates:
        is_own = node in self._answered and method in (self._carried, self._likelier_half)
        nodes = {node} if is_own else drawn_on(self._plan, node, self._answered)
        return self._students[0].recall((method.__name__, node, self.breadth), nodes, lambda: method(node))

    def _exact(self, node: Node) -> Candidates:
        students = [self._students[each] for each in self._followed.tolist()]
        values = np.array([student.solution.as_float(node) for student in students], dtype=float)
        exact = listed(self._followed, values, lambda at: Step(node, values.item(at)))
        return exact.take(where(~np.isnan(values)))

    def _results(self, node: Node) -> Candidates:
        ways, exact = _ways(self._plan, node, self._answered), self.exact(node)
        if not ways or not exact:
            return exact
        results = pooled(
            [*(self._follow(node, way).scaled(chance) for way, chance in ways), *self._added_up(node)]
        )
        if len(exact) < len(self._followed):  # some students' data leave it undefined
            results = results.take(where(np.isin(results.student, exact.student)))
        return likeliest(results, self.breadth.results, node.quantity.bounds)

    def _added_up(self, node: Node) -> list[Candidates]:
        """The node as a sum over each student's own table, if anyone has one for it."""
        sums = [
            added_up(column, each, self._chances[each] * _TABLE_JOTTED, self._students[each].solution)
            for each in (self._followed.tolist() if node in self._summed else ())
            for column in self._students[each].columns
            if column.total is node
        ]
        return [pooled(sums)] if sums else []

    def _carried(self, node: Node) -> Candidates:
        if node not in self._answered:
            return self.written_down(node, self._remember(self._results, node))
        answers = {each: self._students[each].answers[node] for each in self._followed.tolist()}
        own = versions(answers, self.exact(node), self._chances.T)
        return likeliest(own, self.breadth.carried, node.quantity.bounds)

    @cached_property
    def _table_roundings(self) -> Candidates:
        """Positions in `habits.ROUNDINGS`, after a -1 for a table that keeps every digit."""
        odds = _TABLE_JOTTED * (self._chances if self.sums.is_by_hand else self._chances[:, :0])
        weight = np.column_stack([1 - odds.sum(axis=1), odds])
        student, position = np.indices(weight.shape).reshape(2, -1)
        value = position.astype(float) - 1
        every = listed(student, value, lambda at: Step(None, value.item(at), rounded=value.item(at) >= 0))
        return every.scaled(weight.ravel())

    def _follow(self, node: Node, way: Way, replaced: dict[str, Candidates] | None = None) -> Candidates:
        known = dict(replaced or {})
        if way.route.by_rows:
            known["table_rounding"] = self._table_roundings
        inputs = [
            known[name] if name in known else self.carried(way.inputs[name]) for name in way.route.inputs
        ]
        return through(node, way.route, inputs, self.breadth, self.sums)

    def _own_mistakes(self, node: Node, mistakes: Iterable[Mistake]) -> Iterator[tuple[Mistake, Candidates]]:
        for mistake in mistakes:
            routes = mistake.routes if self._has_data else self._from_given_first(node, mistake.routes)
            for position, route in enumerate(routes):
                way = self._plan.way(node, route)
                if way and all(self.exact(each) for each in way.inputs.values()):
                    inputs = {name: self._into_mistake(each, node) for name, each in way.inputs.items()}
                    if "this" in route.inputs:
                        inputs["this"] = self._remember(self._without_mistake, node)
                    yield (
                        mistake,
                        self._follow(node, way, inputs).scaled(
                            mistake.frequency * (_VARIANT if position else 1)
                        ),
                    )

    def _from_given_first(self, node: Node, routes: Sequence[Route]) -> list[Route]:
        """A student who is given sx and sy makes a mistake with those, and not with Sxx and Syy."""

        def unstated(route: Route) -> int:
            way = self._plan.way(node, route)
            return len(set(way.inputs.values()) - self._plan.stated - self._answered) if way else 0

        return sorted(routes, key=unstated)

    def _into_mistake(self, node: Node, mistaken: Node) -> Candidates:
        if node not in self._answered and _is_further_on(self._plan, node, mistaken):
            return self.exact(node)  # a number from much further on was read off software
        return self._remember(self._likelier_half, node)

    def _likelier_half(self, node: Node) -> Candidates:
        return self.carried(node).first(self.breadth.carried // 2)

    def _without_mistake(self, node: Node) -> Candidates:
        results = self._remember(self._results, node)
        return pooled([results.scaled(0.8), self.written_down(node, results).scaled(0.2)]).in_runs()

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
