"""The key: the graph's routes, run on fractions."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import Any

from grader.stats.arithmetic import EXACT, to_float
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
        self._source, self.base, self._settings = source, base, tuple(settings)
        self._assumed_direction = assumed_direction
        self.data = source if isinstance(source, Data) else None
        known = source.totals() if isinstance(source, Data) else source
        # These can change with the data. A plan only numbers them, so that all variants share it.
        self._ats: dict[Fraction, int] = {}
        self._points: dict[tuple[Fraction | None, Fraction], int] = {}
        first, *others = dict.fromkeys(map(self._numbered, (base, *self._settings)))
        self.plan = plan_for(frozenset(known), self.data is not None, first, tuple(others))
        self._values: dict[Node, Fraction | None] = {
            node: known[node.name] if node.name in known else self._parameter(node)
            for node in self.plan.stated
        }
        if not self.plan.direction_known:
            self._values[self.node("direction")] = Fraction(assumed_direction)
        # A place for each question to keep its nodes, since it is asked for them again and again.
        self.asked: dict[Hashable, tuple[Node, ...]] = {}
        self._floats: dict[Node, float | None] = {}
        self._followed: dict[Way, Fraction | None] = {}
        self._alternatives: dict[Node, tuple[Fraction, ...]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # Nodes and routes are known by their identity, so another process must find its own.
        return Solution, (self._source, self.base, self._settings, self._assumed_direction)

    def node(self, name: str, setting: Setting | None = None) -> Node:
        return self.plan.node(name, self._numbered(setting or self.base))

    def _numbered(self, setting: Setting) -> Setting:
        at, observed = setting.at, setting.observed
        if at is None and observed is None:
            return setting
        ats, points = self._ats, self._points
        return setting._replace(
            at=None if at is None else Fraction(ats.setdefault(at, len(ats))),
            observed=None if observed is None else Fraction(points.setdefault((at, observed), len(points))),
        )

    def _parameter(self, node: Node) -> Fraction | None:
        value: Fraction | None = getattr(node.setting, node.name)
        if node.name == "observed":
            return list(self._points)[int(value or 0)][1]
        return list(self._ats)[int(value or 0)] if node.name == "at" else value

    def value(self, node: Node) -> Fraction | None:
        """None if too little is known, or the data leave it undefined."""
        if node not in self._values:
            value = None
            for way in self.plan.forward.get(node, ()):
                if _is_exact(way) and (value := self._follow(way)) is not None:
                    break
            self._values[node] = value
        return self._values[node]

    def __getitem__(self, node: Node) -> float:
        value = self._floats.get(node) or self.as_float(node)
        if value is None:
            raise KeyError(node)
        return value

    def as_float(self, node: Node) -> float | None:
        if node not in self._floats:
            value = self.value(node)
            self._floats[node] = None if value is None else to_float(value)
        return self._floats[node]

    def shown_way(self, node: Node) -> Way | None:
        """The way that a worked solution takes, or None for something that was stated."""
        for way in self.plan.forward[node]:
            if way.route.by_rows or (not way.route.approximate and self._follow(way) is not None):
                return way
        return None

    def exact_way(self, node: Node) -> Way | None:
        """The first that needs neither the rows nor a printed table."""
        return next(filter(_is_exact, self.plan.forward.get(node, ())), None)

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
            found: list[Fraction | None] = [value]
            for way in filter(_is_exact, self.plan.forward[node]):
                choices = product(*(self.alternatives(each) for each in way.inputs.values()))
                found += (_result(way, choice) for choice in islice(choices, _MOST_ALTERNATIVES))
            for way in filter(_is_exact, self.plan.backward[node]):
                if all(each in self.plan.stated or each.name == "direction" for each in way.inputs.values()):
                    found.append(self._follow(way))
            allowed = [each for each in found if each is not None and node.quantity.allows(each)]
            distinct = {f"{float(each):.12g}": each for each in reversed(allowed)}
            others = [each for each in reversed(distinct.values()) if each != value]
            self._alternatives[node] = (value, *others[:_MOST_ALTERNATIVES])
        return self._alternatives[node]

    def right_values(self, node: Node) -> list[float]:
        """The `alternatives`, as floats."""
        return [float(each) if at else self[node] for at, each in enumerate(self.alternatives(node))]

    def _follow(self, way: Way) -> Fraction | None:
        if way not in self._followed:
            self._followed[way] = _result(way, [self.value(each) for each in way.inputs.values()])
        return self._followed[way]


def _is_exact(way: Way) -> bool:
    # On fractions a sum over rows equals its computational formula, which costs nothing for large n.
    return not way.route.approximate and not way.route.by_rows


def _result(way: Way, inputs: Sequence[Fraction | None]) -> Fraction | None:
    values = {name: value for name, value in zip(way.inputs, inputs, strict=True) if value is not None}
    try:
        return way.route.formula.evaluate(values, EXACT) if len(values) == len(inputs) else None
    except ArithmeticError:
        return None
