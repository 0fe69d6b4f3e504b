"""How a student rounds, read from the digits of their own answers."""

from collections.abc import Iterable
from functools import cache
from operator import mul
from typing import NamedTuple

import numpy as np

from grader.answers import Number
from grader.marking.runs import Indices
from grader.precision import last_nonzero_place, magnitude
from grader.stats.arithmetic import Floats

_ANY = -99


class Rounding(NamedTuple):
    """To this many decimals, but keeping at least this many significant digits."""

    decimals: int
    significant: int
    # How likely it is at any one step, for a student whose habit is something else.
    stray: float
    # How many students have it as their habit, against 1 for a usual one.
    popularity: float = 0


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
_DECIMALS, _SIGNIFICANT, _STRAY, _POPULARITY = np.array(ROUNDINGS, dtype=float).T


def _places(magnitudes: int | Indices) -> Indices:
    """The decimals that each rounding keeps."""
    places: Indices = np.maximum(_DECIMALS, _SIGNIFICANT - 1 - magnitudes).astype(np.intp)
    return places


# Ten to the power of those decimals, for every magnitude. Looking it up is quicker than working it out.
_LEAST, _GREATEST = -100, 309
_PLACES = _places(np.arange(_LEAST, _GREATEST + 1)[:, None])
_SCALES = np.array([float(f"1e{places}") for places in range(_ANY, _PLACES.max() + 1)])[
    _PLACES - _ANY
].ravel()


def scale_of(size: Floats, rounding: Indices, chosen: Indices | slice = slice(None)) -> Floats:
    """The factors that make the chosen sizes' last kept digits units. Roundings go by their position."""
    magnitudes = np.fmin(np.floor(np.log10(np.maximum(size, 10.0**_LEAST)) + 1e-12), _GREATEST)
    scale: Floats = _SCALES[((magnitudes.astype(np.intp) - _LEAST) * len(ROUNDINGS))[chosen] + rounding]
    return scale


# The chance that a step is rounded by habit.
_BY_HABIT = 0.7
# With this many numbers on the sheet, not all of one size, the habit that they show is trusted in full...
_ENOUGH_NUMBERS = 4
# ...and strays shrink by these factors: to a usual rounding, and to an unusual one.
_USUAL_STRAY, _UNUSUAL_STRAY = 0.7, 0.07
# The chance of cutting a number short, for a student who has been seen to, and for anyone else.
_TRUNCATES, _RARELY_TRUNCATES = 0.6, 0.005


class Habit(NamedTuple):
    """Coarse on purpose: students with the same habit share their replays."""

    beliefs: tuple[int, ...]  # in each of ROUNDINGS, in quarters
    trust: float
    truncating: float
    rounds: bool = True


NEVER_ROUNDS = Habit((0,) * len(ROUNDINGS), 1, _RARELY_TRUNCATES, rounds=False)


@cache
def _support(magnitude: int, shown: int) -> list[float]:
    """How well a number with this many decimals fits each rounding."""
    unseen_zeros = _places(magnitude) - shown
    return [4 if zeros == 0 else 1 if zeros == 1 else 0.5 for zeros in unseen_zeros]


def habit_of(numbers: Iterable[Number], truncates: bool) -> Habit:
    beliefs = [rounding.popularity for rounding in ROUNDINGS]
    sizes = sorted(abs(number.value) for number in numbers if number.value and number.decimals is not None)
    for size in sizes:
        # Zeros at the end are no evidence, since a spreadsheet drops them.
        beliefs = list(map(mul, beliefs, _support(magnitude(size), last_nonzero_place(size))))
        if (most := max(beliefs)) > 1e100:  # hundreds of numbers would overflow, and only the ratios matter
            beliefs = [belief / most * 1e50 for belief in beliefs]
    total = sum(beliefs) + 1  # the 1 is for having no habit
    quarters = tuple(round(4 * belief / total) for belief in beliefs)
    # However many there are, 0.41 and 0.23 do not show whether 8.14 was carried as 8.1.
    is_one_size = not sizes or magnitude(sizes[0]) == magnitude(sizes[-1])
    telling = min(max(1, len(sizes)), _ENOUGH_NUMBERS - is_one_size)
    return Habit(quarters, telling / _ENOUGH_NUMBERS, _TRUNCATES if truncates else _RARELY_TRUNCATES)


@cache
def chances(habit: Habit) -> Floats:
    """The chance of each rounding at one step. The rest is the chance of not rounding."""
    shown = np.array(habit.beliefs) / max(4, sum(habit.beliefs))
    believed = habit.trust * shown + (1 - habit.trust) * _POPULARITY / _POPULARITY.sum()
    strays = _STRAY * np.where(_POPULARITY < 1, _UNUSUAL_STRAY, _USUAL_STRAY) ** habit.trust
    odds: Floats = (strays + _BY_HABIT * believed) * habit.rounds
    return odds


# The share of critical values that come from a printed table.
_IN_TABLES = 0.7


def table_chances(usual: Floats) -> Floats:
    """A critical value often comes from a printed table, with three decimals."""
    odds: Floats = (1 - _IN_TABLES) * usual + _IN_TABLES * (_DECIMALS == 3)
    return odds
