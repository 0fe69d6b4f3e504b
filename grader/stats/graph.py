"""What a declaration in `formulas` can say about a quantity."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from grader.stats.expressions import Expression, Name


class Alternative(StrEnum):
    TWO_SIDED = "two-sided"
    LESS = "less"
    GREATER = "greater"


class Setting(NamedTuple):
    """The parameters of a question. One that does not apply is None."""

    at: Fraction | None = None
    observed: Fraction | None = None
    level: Fraction | None = None
    null_value: Fraction | None = None
    alternative: Alternative | None = None

    def ends(self, centre: float, margin: float) -> list[float | None]:
        """An interval's low and high end. A one-sided bound leaves one of them open."""
        low = None if self.alternative is Alternative.LESS else centre - margin
        return [low, None if self.alternative is Alternative.GREATER else centre + margin]


USUAL_SETTING = Setting(level=Fraction(95, 100), null_value=Fraction(0), alternative=Alternative.TWO_SIDED)

# The values of parameters for which a route or mistake holds.
Condition = Mapping[str, tuple[object, ...]]


@dataclass(frozen=True, eq=False)
class Route:
    """One way to calculate a quantity."""

    formula: Expression
    # How often students take it, against 1 for a route that every textbook teaches.
    share: float = 1
    when: Condition = field(default_factory=dict)
    # A printed table stands in for the true value, so the key never takes this route.
    approximate: bool = False
    # Symbols that mean something else here than usual.
    symbols: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return tuple(name for name in dict.fromkeys(self.formula.names()) if name not in ("x", "y"))

    @cached_property
    def by_rows(self) -> bool:
        return bool({"x", "y"} & set(self.formula.names()))

    def holds(self, setting: Setting) -> bool:
        return all(getattr(setting, name) in values for name, values in self.when.items())


COMMON, RARE = 1.0, 0.03


@dataclass(frozen=True, eq=False)
class Mistake:
    """A route gone wrong. Several formulas may stand for one mistake."""

    code: str
    formulas: Sequence[Expression]
    # What the student did, without a full stop: their numbers follow it.
    says: str
    # A nudge that does not give the answer away.
    hint: str
    frequency: float = COMMON
    # How readily it is blamed for a later answer when this quantity was not asked: 0 is never.
    carries: float = 0
    when: Condition = field(default_factory=dict)

    @cached_property
    def routes(self) -> tuple[Route, ...]:
        return tuple(Route(formula, when=self.when) for formula in self.formulas)


class Kind(StrEnum):
    """What sort of number a quantity is, which decides how it may be written."""

    PLAIN = auto()
    COUNT = auto()  # never rounded
    LIKE_X = auto()  # may be rounded to the precision of the x data
    LIKE_Y = auto()
    RESIDUAL = auto()  # the same, even where that leaves one digit
    SHARE = auto()  # a proportion or a percentage
    P_VALUE = auto()
    CUTOFF = auto()  # read from a table, on either side of zero


@dataclass(frozen=True, eq=False)
class Quantity:
    name: str
    # An underscore starts a subscript: "S_xx". Empty for a step that is shown as its formula.
    symbol: str
    # The object of "Find ...", with the problem's words as placeholders. Empty if it cannot be asked.
    asks: str
    routes: tuple[Route, ...]
    mistakes: Sequence[Mistake] = ()
    kind: Kind = Kind.PLAIN
    bounds: tuple[float, float] = (-inf, inf)
    # Values from which the next step needs no work, so that nothing follows from them.
    trivial: tuple[float, ...] = (0,)
    # How readily students write it down, and so round it, when it is not asked for.
    jotted: float = 1
    # It has the sign of the slope.
    directed: bool = False
    # Why the data may give it no value.
    undefined_when: str = ""

    def allows(self, value: float | Fraction) -> bool:
        return self.bounds[0] <= value <= self.bounds[1]


@dataclass(frozen=True)
class Interval:
    """A question whose answer is centre ± margin."""

    name: str
    asks: str
    centre: str
    margin: str


# In the order in which a textbook calculates them.
QUANTITIES: dict[str, Quantity] = {}
INTERVALS: dict[str, Interval] = {}

NOT_NEGATIVE = (0, inf)
PROPORTION = (0, 1)


def declare(
    name: str, symbol: str, asks: str = "", routes: Sequence[Route | Expression] = (), **traits: Any
) -> Name:
    """Add a quantity to the graph. Its first route is the one that worked solutions show."""
    as_routes = tuple(route if isinstance(route, Route) else Route(route) for route in routes)
    QUANTITIES[name] = Quantity(name, symbol, asks, as_routes, **traits)
    return Name(name)


def step(name: str, formula: Expression, **traits: Any) -> Name:
    """A part of a formula that students may write down, and so round, before going on."""
    return declare(name, "", routes=[formula], **{"jotted": 0.1, **traits})


def later(name: str) -> Name:
    """A quantity that is declared further on."""
    return Name(name)
