"""Which values a typed number stands for, and whether it has enough digits."""

from functools import lru_cache
from itertools import pairwise
from math import floor, log10
from typing import Any, NamedTuple, Protocol

from grader.answers import Number, Range
from grader.stats.arithmetic import TIE_MARGIN
from grader.stats.graph import Kind
from grader.stats.plan import Node
from grader.stats.solver import Solution

# Software agrees with the key to about this share of the value.
_SOFTWARE = 5e-9

# How often a last digit comes about in each way, against 1 for plain rounding.
_ROUNDED_TWICE, _PADDED = 0.05, 0.002

# A number with one significant digit earns full marks only within this share of the true value.
_ONE_DIGIT = 0.1

# Software prints a smaller p-value as "<" one of these, and students leave out the sign.
_P_FLOORS = (0.001, 0.0001, 0.00001, 2.2e-16, 2e-16)

# The one-tail areas that head the columns of even the smallest printed t table.
_TABLE_COLUMNS = (0.005, 0.01, 0.025, 0.05, 0.1)


class PlainRule(Protocol):
    """What an author may set in place of honest rounding."""

    @property
    def tolerance(self) -> float | None: ...
    @property
    def decimals(self) -> int | None: ...


class Band(NamedTuple):
    low: float
    high: float
    weight: float = 1
    # The exact value earns full marks anywhere in this band.
    passes: bool = True
    # Its weight is the student's own chance of truncating.
    truncated: bool = False

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def scaled(self, factor: float) -> "Band":
        low, high = sorted((self.low * factor, self.high * factor))
        return Band(low, high, *self[2:])


class Target(NamedTuple):
    """The true values that could have been written as one typed number."""

    value: float
    unit: float  # of its last digit, after any zeros that a spreadsheet may have dropped
    bands: tuple[Band, ...]
    # If it has too few digits: the values that it is a right rounding of.
    coarse: Band | None = None
    # If it has one digit and two decimals, as 0.01 has: the values that it is a truncation of.
    cut_short: Band | None = None

    @property
    def width(self) -> float:
        """Of the values that would earn it full marks."""
        passing = [band for band in self.bands if band.passes]
        return max(band.high for band in passing) - min(band.low for band in passing)

    def scaled(self, factor: float) -> "Target":
        """For a number that stands for this multiple of itself."""
        coarse, cut_short = (band and band.scaled(factor) for band in (self.coarse, self.cut_short))
        bands = tuple(band.scaled(factor) for band in self.bands)
        return Target(self.value * factor, self.unit * abs(factor), bands, coarse, cut_short)

    def to_any_digits(self) -> "Target":
        """Where the prompt asks for no number of digits, as in "about 5 pounds a year"."""
        if self.coarse is None:
            return self
        return self._replace(bands=(*self.bands, _near_enough_for_one_digit(self.coarse, self.value)))

    def passes(self, exact: Any) -> Any:
        """For one value, or for each of an array."""
        passes = False
        for band in self.bands:
            if band.passes:
                passes |= (band.low <= exact) & (exact <= band.high)
        return passes

    def truncates(self, exact: float) -> bool | None:
        """Whether the exact value was cut short or rounded up. None if it shows neither."""
        cut = any(band.truncated and band.holds(exact) for band in self.bands)
        rounded = any(band.weight == 1 and not band.truncated and band.holds(exact) for band in self.bands)
        return cut if cut != rounded else None


def magnitude(value: float) -> int:
    return floor(log10(abs(value)) + 1e-12)


def needed_unit(size: float, kind: Kind) -> float:
    """Two significant digits, or two decimals that are not both zero. A p-value needs three decimals."""
    two_digits = 10.0 ** (magnitude(size) - 1) if size else 0.0
    if kind is Kind.P_VALUE:
        return max(two_digits, 0.001)
    return max(two_digits, 0.01) if size >= 0.005 else two_digits


def data_places(node: Node, solution: Solution) -> int | None:
    """Means, predictions and residuals may be given to the precision of the data."""
    if solution.data is None:
        return None
    x, y = solution.data.x, solution.data.y
    column = {Kind.LIKE_X: x, Kind.LIKE_Y: y, Kind.RESIDUAL: y}.get(node.quantity.kind)
    return column.places if column else None


def target_of(
    number: Number, kind: Kind, rule: PlainRule | None = None, places_of_data: int | None = None
) -> Target:
    size = abs(number.value)
    if rule and rule.tolerance is not None:
        share = rule.tolerance + _SOFTWARE
        target = Target(size, 0, (Band(size / (1 + share), size / (1 - share)),))
    elif rule and rule.decimals is not None:
        target = _to_fixed_decimals(size, number.decimals, rule.decimals)
    elif kind is Kind.COUNT:
        target = Target(size, 0, (_around(size, 0),))
    elif number.decimals is None:
        # Arithmetic left unevaluated has no last digit: it is held to four significant digits.
        unit = 10.0 ** (magnitude(size) - 3) if size else 0
        target = Target(size, unit, (_around(size, unit),))
    else:
        return _as_typed(number.value, number.decimals, kind, places_of_data)
    return target.scaled(-1) if number.value < 0 else target


def _around(
    size: float, unit: float, unit_below: float | None = None, weight: float = 1, passes: bool = True
) -> Band:
    """Both roundings of a tie are inside."""
    noise = size * _SOFTWARE if unit < size * _SOFTWARE else size * 1e-15
    below = unit if unit_below is None else unit_below
    return Band(
        size - below * (0.5 + TIE_MARGIN) - noise, size + unit * (0.5 + TIE_MARGIN) + noise, weight, passes
    )


@lru_cache(maxsize=20_000)
def last_nonzero_place(size: float) -> int:
    """2 for 0.250, and -3 for 21000."""
    digits, _, power = f"{abs(size):.14e}".partition("e")
    return len(digits.rstrip("0")) - len("0.") - int(power)


def significant_digits(value: float) -> int:
    """Less any zeros at the end: 2 for 160."""
    return magnitude(value) + last_nonzero_place(value) + 1 if value else 0


@lru_cache(maxsize=20_000)  # even on their own data, students type many of the same numbers
def _as_typed(value: float, decimals: int, kind: Kind, places_of_data: int | None) -> Target:
    target = _to_unit(abs(value), 10.0 ** -max(-120, min(decimals, 300)), kind, places_of_data)
    return target.scaled(-1) if value < 0 else target


def _near_enough_for_one_digit(band: Band, typed: float) -> Band:
    low, high = sorted((typed / (1 + _ONE_DIGIT), typed / (1 - _ONE_DIGIT)))
    return band._replace(low=max(band.low, low), high=min(band.high, high))


def _has_one_digit(size: float, unit: float) -> bool:
    return size < 9.5 * unit


def _to_the_data(size: float, unit: float, kind: Kind) -> Band:
    band = _around(size, unit)
    is_asked_for = kind is Kind.RESIDUAL or not _has_one_digit(size, unit)
    return band if is_asked_for else _near_enough_for_one_digit(band, size)


def _to_unit(size: float, typed_unit: float, kind: Kind, places_of_data: int | None) -> Target:
    bands = (
        [] if places_of_data is None else [_to_the_data(size, min(typed_unit, 10.0**-places_of_data), kind)]
    )
    if size == 0:
        unit = min(typed_unit, needed_unit(0, kind))
        return Target(0, unit, (_around(0, max(unit, 1e-12 if kind is not Kind.P_VALUE else 0)), *bands))

    # Just below 1 or 10 a digit more is needed: 1 is not 0.99.
    needed, needed_below = needed_unit(size, kind), needed_unit(size * (1 - 1e-9), kind)
    unit, unit_below = min(typed_unit, needed), min(typed_unit, needed_below)
    rounded = _around(size, unit, unit_below)
    truncated = Band(size, size + unit * (1 - TIE_MARGIN), truncated=True)
    if _has_one_digit(size, unit) and kind is not Kind.P_VALUE:
        return Target(size, unit, (*bands, _near_enough_for_one_digit(rounded, size)), rounded, truncated)

    bands += [rounded, truncated, Band(size - 0.55 * unit_below, size, _ROUNDED_TWICE)]
    if kind is Kind.P_VALUE and size in _P_FLOORS:
        bands.append(Band(0, size))
    if size < 1e-10 and kind is not Kind.P_VALUE:  # what software prints for an exact zero
        bands.append(Band(0, 0))
    # Zeros at the end may only hold the place (21,000), or pad a shorter answer (50.590).
    bare_unit = 10.0 ** -last_nonzero_place(size)
    if min(bare_unit, needed) > unit:
        holds_place = typed_unit >= 1
        weight = 0.1 if holds_place else _PADDED
        bands.append(_around(size, min(bare_unit, needed), min(bare_unit, needed_below), weight, holds_place))

    coarse = None
    if typed_unit > needed_below:
        coarse = _around(size, typed_unit)
    elif typed_unit >= 1 and bare_unit > needed_below:
        coarse = _around(size, bare_unit, min(bare_unit, 10 * needed_below))
    return Target(size, unit, tuple(bands), coarse)


def _to_fixed_decimals(size: float, typed_decimals: int | None, decimals: int) -> Target:
    unit = 10.0**-decimals
    nearest = {floor(size / unit + 0.5 + margin) * unit for margin in (-TIE_MARGIN, TIE_MARGIN)}
    is_short = typed_decimals is not None and typed_decimals < decimals and size > 0
    coarse = _around(size, 10.0 ** -max(typed_decimals or 0, 0)) if is_short else None
    return Target(size, unit, tuple(_around(each, unit) for each in sorted(nearest)), coarse)


def bracket_targets(bracket: Range, tails: int) -> tuple[Target | None, Target]:
    """The p-values for which an inequality is tight enough, if any, and those for which it is true."""
    low = bracket.low.value if bracket.low else 0.0
    high = bracket.high.value if bracket.high else 1.0
    true = Target((low + high) / 2, high - low, (Band(low, high),))
    if low <= 0:
        # Below 0.001, "p < 0.01" is not the tightest true bound.
        tight = true._replace(bands=(Band(0.001 if high > 0.001 else 0, high),))
        return tight if high <= 0.01 else None, true
    edges = [tails * area for area in _TABLE_COLUMNS]
    # On the far side of zero, a one-sided p is one minus the table's area.
    edges += [1 - area for area in reversed(_TABLE_COLUMNS)] if tails == 1 else []
    is_tight = any(left - 1e-12 <= low and high <= right + 1e-12 for left, right in pairwise([0, *edges, 1]))
    return true if is_tight or (low >= max(0.1, 0.1 * tails) and high == 1) else None, true
