"""The points of a problem, exactly as printed."""

from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from operator import mul

import numpy as np

from grader.stats.arithmetic import Floats
from grader.stats.diagnostics import Diagnostics


def places_of(value: Decimal) -> int:
    """The decimals that a number was written with."""
    return max(0, -int(value.as_tuple().exponent))


@dataclass(frozen=True)
class Column:
    values: tuple[Decimal, ...]

    @cached_property
    def places(self) -> int:
        """The data's own precision. Trailing zeros do not count, since spreadsheets drop them."""
        return max(places_of(value.normalize()) for value in self.values)

    @cached_property
    def scaled(self) -> list[int]:
        """Whole numbers, which add up exactly and far faster than fractions."""
        return [int(value.scaleb(self.places)) for value in self.values]

    @cached_property
    def floats(self) -> Floats:
        return np.array([float(value) for value in self.values])


@dataclass(frozen=True)
class Data:
    x: Column
    y: Column

    def __len__(self) -> int:
        return len(self.x.values)

    @cached_property
    def floats(self) -> Floats:
        return np.array([self.x.floats, self.y.floats])

    @cached_property
    def sums(self) -> dict[Hashable, float]:
        """A place to keep sums over the rows, for those who would otherwise work them out again."""
        return {}

    @cached_property
    def diagnostics(self) -> Diagnostics:
        return Diagnostics(self.x.floats, self.y.floats)

    def totals(self) -> dict[str, Fraction]:
        """Everything that the formulas need to know of the points."""
        x, y = self.x.scaled, self.y.scaled
        x_scale, y_scale = 10**self.x.places, 10**self.y.places
        return {
            "n": Fraction(len(self)),
            "sum_x": Fraction(sum(x), x_scale),
            "sum_y": Fraction(sum(y), y_scale),
            "sum_xx": Fraction(sum(map(mul, x, x)), x_scale * x_scale),
            "sum_yy": Fraction(sum(map(mul, y, y)), y_scale * y_scale),
            "sum_xy": Fraction(sum(map(mul, x, y)), x_scale * y_scale),
            "run": Fraction(x[-1] - x[0], x_scale),
            "rise": Fraction(y[-1] - y[0], y_scale),
        }
