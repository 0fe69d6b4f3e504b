"""What a typed answer can be read as."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Number:
    """One number, with the precision that it was typed to."""

    value: float
    # The place of the last typed digit: 2 for 0.40, 0 for 1750, 4 for 3.4e-3, -2 for 1.2e3.
    # None for arithmetic that was left unevaluated, such as -29/70.
    decimals: int | None
    # A percent sign stood after it. The value is as typed: 90.6 for 90.6%.
    percent: bool = False

    def __reduce__(self) -> tuple[type["Number"], tuple[float, int | None, bool]]:
        return Number, (
            self.value,
            self.decimals,
            self.percent,
        )  # five times as fast as a frozen record's own


@dataclass(frozen=True, slots=True)
class BothSigns:
    """±0.8, however it was written."""

    size: Number


@dataclass(frozen=True, slots=True)
class Range:
    """An interval or an inequality. The ends are in order, and an open end is None."""

    low: Number | None
    high: Number | None

    def __reduce__(self) -> tuple[type["Range"], tuple[Number | None, Number | None]]:
        return Range, (self.low, self.high)


@dataclass(frozen=True, slots=True)
class PlusMinus:
    """An interval typed as estimate ± margin."""

    centre: Number
    margin: Number


@dataclass(frozen=True, slots=True)
class Line:
    intercept: Number
    slope: Number


Reading = Number | BothSigns | Range | PlusMinus | Line


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The problem's own words, which students use for variables and after numbers."""

    x_names: tuple[str, ...] = ()
    y_names: tuple[str, ...] = ()
    # Of x and then of y, with "" for one that has none.
    units: tuple[str, ...] = ()
    story: str = ""


@dataclass(frozen=True, slots=True)
class Asked:
    """What the question wants, which tells the answer from the other numbers in a sentence."""

    name: str  # as in a problem file: "slope", "r_squared"
    # Numbers that the question itself states, such as the x to predict at.
    given: tuple[float, ...] = ()


class Unreadable(Exception):
    """The text has no safe reading, so a person must look. The message tells the student why."""
