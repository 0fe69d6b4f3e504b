"""The key: the graph's routes, run on fractions."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import Any

from grader.stats.arithmetic import EXACT
from grader.stats.data import Data
from grader.stats.graph import USUAL_SETTING, Setting
from grader.stats.plan import Node, Way, plan_for

_MOST_ALTERNATIVES = 24


class Solution:
    """The exact value of everything that follows from some data, or from given statistics."""

    def __init__(
        self,
        source: Data | Mapping[str, Fraction],
        base: Setting = USUAL_SETTING,
        settings: Iterable[Setting] = (),
        assumed_direction: int = 1,
    ):
        self._source, self.base, self._settings = source, base, tuple(dict.fromkeys(settings))
        self._assumed_direction = assumed_direction
        self.data = source if isinstance(source, Data) else None
        known = source.totals() if isinstance(source, Data) else source
        self.plan = plan_for(frozenset(known), self.data is not None, base, self._settings)
        self._values: dict[Node, Fraction | None] = {
            node: known[node.name] if node.name in known else getattr(node.setting, node.name)
            for node in self.plan.stated
        }
        if not self.plan.direction_known:
            self._values[self.node("direction")] = Fraction(assumed_direction)
        self._floats: dict[Node, float | None] = {}
        self._followed: dict[Way, Fraction | None] = {}
        self._alternatives: dict[Node, tuple[Fraction, ...]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # Nodes and routes are known by their identity, so another process must find its own.
        return Solution, (self._source, self.base, self._settings, self._assumed_direction)

    def node(self, name: str, setting: Setting | None = None) -> Node:
        return self.plan.node(name, setting or self.base)

    def value(self, node: Node) -> Fraction | None:
        """None if too little is known, or the data leave it undefined."""
        if node not in self._values:
            results = (self._follow(way) for way in _exact_ways(self.plan.forward.get(node, [])))
            self._values[node] = next((result for result in results if result is not None), None)
        return self._values[node]

    def __getitem__(self, node: Node) -> float:
        value = self.as_float(node)
        if value is None:
            raise KeyError(node)
        return value

    def as_float(self, node: Node) -> float | None:
        if node not in self._floats:
            value = self.value(node)
            self._floats[node] = None if value is None else float(value)
        return self._floats[node]

    def shown_way(self, node: Node) -> Way | None:
        """The way that a worked solution takes, or None for something that was stated."""
        defined = (
            way
            for way in self.plan.forward[node]
            if way.route.by_rows or (not way.route.approximate and self._follow(way) is not None)
        )
        return next(defined, None)

    @property
    def mirror(self) -> "Solution":
        """The solution if y falls with x. It differs only where `given` leaves the direction open."""
        return self if self.plan.direction_known else self._falling

    @cached_property
    def _falling(self) -> "Solution":
        return Solution(self._source, self.base, self._settings, -1)

    def has_both_signs(self, node: Node) -> bool:
        value = None if self.plan.direction_known else self.value(node)
        return bool(value) and value is not None and self.mirror.value(node) == -value

    def alternatives(self, node: Node) -> tuple[Fraction, ...]:
        """Every right value, the key's first. Rounded `given` statistics differ a little by route."""
        value = self.value(node)
        if value is None or self.data is not None:
            return () if value is None else (value,)
        if node not in self._alternatives:
            found = [value]
            for way in _exact_ways(self.plan.forward[node]):
                choices = product(*(self.alternatives(each) for each in way.inputs.values()))
                found += _results(way, islice(choices, _MOST_ALTERNATIVES))
            for way in _exact_ways(self.plan.backward[node]):
                if all(each in self.plan.stated or each.name == "direction" for each in way.inputs.values()):
                    found += _results(way, [[self.value(each) for each in way.inputs.values()]])
            distinct = {f"{float(each):.12g}": each for each in reversed(found) if node.quantity.allows(each)}
            others = [each for each in reversed(distinct.values()) if each != value]
            self._alternatives[node] = (value, *others[:_MOST_ALTERNATIVES])
        return self._alternatives[node]

    def _follow(self, way: Way) -> Fraction | None:
        if way not in self._followed:
            self._followed[way] = next(
                _results(way, [[self.value(each) for each in way.inputs.values()]]), None
            )
        return self._followed[way]


def _exact_ways(ways: Iterable[Way]) -> Iterator[Way]:
    # On fractions a sum over rows equals its computational formula, which costs nothing for large n.
    return (way for way in ways if not way.route.approximate and not way.route.by_rows)


def _results(way: Way, choices: Iterable[Iterable[Fraction | None]]) -> Iterator[Fraction]:
    for choice in choices:
        values = dict(zip(way.inputs, choice, strict=True))
        if all(value is not None for value in values.values()):
            try:
                yield way.route.formula.evaluate(values, EXACT)
            except ArithmeticError:
                continue
