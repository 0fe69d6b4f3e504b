"""How a student rounds, read from the digits of their own answers."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

import numpy as np

from grader.answers import Number
from grader.marking.precision import magnitude
from grader.stats.arithmetic import Floats

_ANY = -99


class Rounding(NamedTuple):
    """To this many decimals, but keeping at least this many significant digits."""

    decimals: int
    significant: int
    # How likely it is at any one step, for a student whose habit is something else.
    stray: float
    # How many students have it as their habit.
    popularity: float = 0

    def places(self, size: float) -> int:
        return max(self.decimals, self.significant - 1 - magnitude(size))


ROUNDINGS = (
    Rounding(0, 2, 0.008),
    Rounding(1, 2, 0.02, 0.3),
    Rounding(2, 2, 0.05, 1.5),
    Rounding(3, 2, 0.04, 1),
    Rounding(4, 2, 0.04, 1),
    Rounding(5, 2, 0.005, 0.1),
    Rounding(6, 2, 0.005, 0.1),
    Rounding(2, 1, 0.004),
    Rounding(_ANY, 2, 0.004),
    Rounding(_ANY, 3, 0.03, 1),
    Rounding(_ANY, 4, 0.03, 1),
    Rounding(_ANY, 5, 0.005, 0.1),
)
DECIMALS = np.array([[rounding.decimals] for rounding in ROUNDINGS], dtype=float)
SIGNIFICANT = np.array([[rounding.significant] for rounding in ROUNDINGS], dtype=float)

# The chance that a step is rounded by habit.
_BY_HABIT = 0.6
COARSE, STRAY = 0.1, 0.7

# Belief in each rounding as the habit, in quarters: students who agree on it share their replays.
Habit = tuple[int, ...]


def habit_of(numbers: Iterable[Number]) -> Habit:
    beliefs = [rounding.popularity for rounding in ROUNDINGS]
    no_habit = 1.0
    sizes = sorted(abs(number.value) for number in numbers if number.value and number.decimals is not None)
    for size in sizes:
        # Zeros at the end are no evidence, since a spreadsheet drops them.
        shown = -int(Decimal(f"{size:.15g}").normalize().as_tuple().exponent)
        for position, rounding in enumerate(ROUNDINGS):
            unseen_zeros = rounding.places(size) - shown
            beliefs[position] *= {0: 4.0, 1: 1.0}.get(unseen_zeros, 0.5)
    total = sum(beliefs) + no_habit
    return (*(round(4 * belief / total) for belief in beliefs), min(len(sizes), 4))


@cache
def chances(habit: Habit) -> Floats:
    """The chance of each rounding at one step. The rest is the chance of not rounding."""
    strays = np.array([[rounding.stray] for rounding in ROUNDINGS])
    *habit, seen = habit
    blind = np.array([[rounding.popularity] for rounding in ROUNDINGS]) / 5.1
    trust = seen / 4
    strays = strays * np.array([[COARSE if r.popularity < 1 else STRAY] for r in ROUNDINGS]) ** trust
    return strays + _BY_HABIT * (trust * np.array(habit)[:, None] / max(4, sum(habit)) + (1 - trust) * blind)
