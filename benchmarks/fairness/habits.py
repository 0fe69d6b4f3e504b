"""How simulated students round."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from random import Random
from typing import Literal

CALCULATOR_SHARE = 0.25
TRUNCATING_SHARE = 0.06
DEPARTURE_CHANCE = 0.15
CARRY_MORE_CHANCE = 0.2


@dataclass(frozen=True)
class Precision:
    digits: int
    unit: Literal["decimals", "significant digits"]

    def places(self, value: float) -> int:
        """Decimal places to keep. Nobody writes 0.004 as 0.00, so two significant digits always stay."""
        if self.unit == "significant digits":
            return significant_places(value, self.digits)
        return max(self.digits, significant_places(value, 2))


PRECISIONS = {
    Precision(2, "decimals"): 3,
    Precision(3, "decimals"): 3,
    Precision(4, "decimals"): 2,
    Precision(3, "significant digits"): 1,
    Precision(4, "significant digits"): 1,
}


@dataclass(frozen=True)
class Rounding:
    """What a student does at one step."""

    precision: Precision
    extra_places_carried: int | None  # None: everything the calculator holds


@dataclass(frozen=True)
class Habit:
    precision: Precision
    keeps_calculator_digits: bool
    truncates: bool

    def draw_rounding(self, rng: Random) -> Rounding:
        precision = _draw_precision(rng) if rng.random() < DEPARTURE_CHANCE else self.precision
        if self.keeps_calculator_digits:
            return Rounding(precision, None)
        return Rounding(precision, rng.choice((1, 2, None)) if rng.random() < CARRY_MORE_CHANCE else 0)

    def __str__(self) -> str:
        verb = "truncates" if self.truncates else "rounds"
        what = "only the reported answers" if self.keeps_calculator_digits else "each step"
        return f"{verb} {what} to {self.precision.digits} {self.precision.unit}"


def draw_habit(rng: Random) -> Habit:
    return Habit(
        precision=_draw_precision(rng),
        keeps_calculator_digits=rng.random() < CALCULATOR_SHARE,
        truncates=rng.random() < TRUNCATING_SHARE,
    )


def shorten(value: float, places: int, *, truncate: bool = False) -> Decimal:
    unit = Decimal(1).scaleb(-places)
    shortened = _on_display(value).quantize(unit, ROUND_DOWN if truncate else ROUND_HALF_UP)
    return shortened or abs(shortened)  # nobody writes -0.00


def round_to_digits(value: float, digits: int) -> Decimal:
    return Decimal(f"{value:.{digits - 1}e}")


def significant_places(value: float, digits: int) -> int:
    return digits - 1 - _on_display(value).adjusted()


def _on_display(value: float) -> Decimal:
    """The twelve digits a calculator shows, so that 26.775 is a tie as it is on paper."""
    return Decimal(f"{value:.12g}")


def _draw_precision(rng: Random) -> Precision:
    return rng.choices(list(PRECISIONS), list(PRECISIONS.values()))[0]
