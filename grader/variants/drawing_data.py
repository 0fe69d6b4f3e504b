"""Drawing points like a problem's own."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil, copysign, gcd, inf, log10, sqrt
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from grader.spec.records import Problem
from grader.spec.schema import VarySection
from grader.stats.arithmetic import Floats
from grader.stats.data import Column, places_of
from grader.stats.patterns import PATTERNS, about_line
from grader.variants.numbers import Numbers
from grader.variants.trend import draw_trend, floats

# How far beyond the original's range a value may lie, as a share of that range.
_OVERHANG = 0.45


class Implausible(Exception):
    """The points drawn do not fit within the limits on y."""


class Grid(NamedTuple):
    """The precision that a column was recorded to: tenths, say, or hundreds."""

    step: Decimal
    places: int

    @classmethod
    def of(cls, column: Column) -> "Grid":
        common = gcd(*column.scaled) if len(set(column.scaled)) > 3 else 1
        step = max(size for power in range(24) for size in (10**power, 5 * 10**power) if common % size == 0)
        return cls(Decimal(step).scaleb(-column.places), max(map(places_of, column.values)))

    def no_coarser_than(self, size: float) -> "Grid":
        step = self.step
        while step > size > 0:
            step = Decimal(1).scaleb(step.adjusted() - (step.normalize().as_tuple().digits == (1,)))
        return Grid(step, max(self.places, places_of(step.normalize())))

    def snap(self, values: Floats) -> Floats:
        return np.round(values / float(self.step)) * float(self.step)

    def write(self, values: Floats) -> list[str]:
        return [f"{int(count) * self.step:.{self.places}f}" for count in np.round(values / float(self.step))]


def _natural_limits(values: Floats, unit: str) -> tuple[float, float]:
    """Weights stay positive, and a share or score that stayed within 1, 10 or 100 still does."""
    low, high = float(values.min()), float(values.max())
    if high <= 0 and low < 0:
        top, bottom = _natural_limits(-values, unit)
        return -bottom, -top
    if low < 0 or high == 0:
        return -inf, inf
    may_be_a_score = re.search(r"^$|%|percent|point|mark|score|out of|proportion", unit, re.IGNORECASE)
    return 0.4 * low, 10.0 ** ceil(log10(high) - 1e-12) if may_be_a_score else inf


def _with_a_short_mean(snapped: Floats, drawn: Floats, step: float) -> Floats:
    """Round a few values the other way, so that the mean ends after one more decimal.

    A few coarse values have only so many slopes, and work from a rounded mean would land on a classmate's.
    """
    divisor = len(drawn) // gcd(len(drawn), 10)
    if len(drawn) > 12 or np.ptp(drawn) > 100 * step:
        return snapped
    excess = round(snapped.sum() / step) % divisor
    rounded_up_most = np.argsort(drawn - snapped, kind="stable")
    if excess <= divisor / 2:
        snapped[rounded_up_most[:excess]] -= step
    else:
        snapped[rounded_up_most[excess - divisor :]] += step
    return snapped


def _exactly_on_a_line(x: Floats, y: Floats, x_grid: Grid, y_grid: Grid) -> Floats:
    """A perfect fit must survive printing, so the line rises by whole steps."""
    steps = np.round((x - x.min()) / float(x_grid.step))
    steps //= gcd(*map(int, steps))
    first, last = y[x.argmin()], y[x.argmax()]
    rise = y_grid.snap(np.array((last - first) / steps.max()))
    on_the_line: Floats = y_grid.snap(np.array(y.mean() - rise * steps.mean())) + rise * steps
    return on_the_line


class DataDrawer:
    def __init__(self, problem: Problem, vary: VarySection):
        data = problem.solution.data
        assert data is not None
        self._vary, self._data, self._pattern = vary, data, PATTERNS[vary.pattern or "linear"]
        self._units = problem.x.unit, problem.y.unit
        self._count = vary.n or len(data)
        self._r = float(problem.solution.value(problem.solution.node("r")) or 0)
        self._is_perfect = (
            len(data) > 2
            and all(abs(each) == 1 for each in (floats(vary.r) if vary.r else [self._r]))
            and not vary.pattern
        )
        self._levels = np.unique(data.x.floats)
        gaps = np.diff(self._levels)
        # Even steps or repeated values were chosen by whoever ran the study, as months and doses are.
        self._is_designed = bool(np.allclose(gaps, gaps[0])) or 2 * len(self._levels) <= len(data)
        self.keeps_x = self._is_designed and self._count == len(data) and not (vary.x or self._pattern.layout)
        self._x_grid, self._y_grid = Grid.of(data.x), Grid.of(data.y)
        if self._pattern.layout or self._count > len(data):
            # Tens may give way to units, but months stay whole.
            room = max(np.ptp(self._levels) / self._count / 2, 10.0**-data.x.places)
            self._x_grid = self._x_grid.no_coarser_than(room * (1 + 1e-9))
        if vary.x:
            self._x_grid = self._x_grid.no_coarser_than(
                float(vary.x[1] - vary.x[0]) / min(self._count - 1, 10)
            )
        points = set(zip(map(Fraction, data.x.values), map(Fraction, data.y.values), strict=True))
        named = [each for each in problem.questions if not each.is_table_row]
        cases = [each for each in named if (each.setting.at, each.setting.observed) in points]
        self._needed_x = sorted({float(each.setting.at or 0) for each in cases})
        # A question that spells out one of the points must still find it in the table.
        self._pinned = [
            (float(each.setting.at or 0), float(each.setting.observed or 0))
            for each in cases
            if not each.observes_data
        ]

    def draw(self, random: Generator, crowded: bool) -> Numbers:
        x = self._data.x.floats if self.keeps_x else self._draw_x(random)
        if np.ptp(x) == 0:
            raise Implausible
        y = self._draw_y(random, x)
        # Data that were not listed in order of x stay that way.
        is_sorted = self.keeps_x or (np.diff(self._data.x.floats) >= 0).all()
        order = np.arange(len(x)) if is_sorted else random.permutation(len(x))
        written_x = (
            [f"{value:f}" for value in self._data.x.values] if self.keeps_x else self._x_grid.write(x[order])
        )
        grid = self._y_grid.no_coarser_than(np.ptp(y) / 5) if self._vary.slope else self._y_grid
        if self._is_perfect:
            y = _exactly_on_a_line(x, y, self._x_grid, grid)
        elif self._pinned:
            y = self._through_pinned(x, y)
        elif len(y) > 4:
            y = _with_a_short_mean(grid.snap(y), y, float(grid.step))
        return {"data": {"x": written_x, "y": grid.write(y[order])}}

    def _through_pinned(self, x: Floats, y: Floats) -> Floats:
        for count, (at, observed) in enumerate(self._pinned):
            row = (np.abs(y - observed) + np.where(np.isclose(x, at), 0, inf)).argmin()
            y[slice(None) if count == 0 else row] += observed - y[row]  # the first moves them all
        low, high = self._limits()
        if y.min() < low or y.max() > high:
            raise Implausible
        return y

    def _draw_x(self, random: Generator) -> Floats:
        original = np.sort(self._data.x.floats)
        low, high = original[0], original[-1]
        places = np.linspace(0, 1, self._count)
        if not self._is_designed:
            places[1:-1] += random.uniform(-0.5, 0.5, self._count - 2) / (self._count - 1)
            places = np.interp(places, np.linspace(0, 1, len(original)), (original - low) / (high - low))
            low, high = np.clip(
                [low, high] + (high - low) * random.uniform(-0.06, 0.06, 2),
                *_natural_limits(original, self._units[0]),
            )
        if self._vary.x:
            low, high = floats(self._vary.x)
        if self._pattern.layout:
            places = self._pattern.layout(np.linspace(0, 1, self._count) if self._is_designed else places)
        x = self._x_grid.snap(low + places * (high - low))
        if self._vary.x:  # snapping must not carry an end outside the author's range
            step = float(self._x_grid.step)
            x += step * (x < low - step * 1e-6) - step * (x > high + step * 1e-6)
        for needed in self._needed_x:
            x[np.abs(x - needed).argmin()] = needed
        return np.sort(x)

    def _draw_y(self, random: Generator, x: Floats) -> Floats:
        original = self._data.y.floats
        r, slope = draw_trend(
            random, self._vary, self._r, x.std(), original.std() or abs(original[0]) / 10 or 1
        )
        order = np.argsort(x, kind="stable")
        scatter = np.empty(len(x))
        scatter[order] = self._pattern.scatter((x[order] - x.min()) / np.ptp(x), random)
        noise = abs(slope) * x.std() * sqrt(1 / r**2 - 1)
        y = slope * (x - x.mean()) + copysign(noise, slope) * about_line(x, scatter)

        low, high = self._limits()
        lowest, highest = low - y.min(), high - y.max()
        if lowest > highest:
            raise Implausible
        wanted = original.mean() + np.ptp(original) * np.array([-0.15, 0.15])
        shifted: Floats = y + random.uniform(*np.clip(wanted, lowest, highest))
        return shifted

    def _limits(self) -> tuple[float, float]:
        original, margin = self._data.y.floats, float(self._y_grid.step)
        low, high = _natural_limits(original, self._units[1])
        if self._vary.y:
            low, high = floats(self._vary.y)
        elif self._vary.slope:  # the author's slope decides how far y must reach, but not its sign
            low, high = low if low >= 0 else -inf, high if high <= 0 else inf
        else:
            overhang = _OVERHANG * np.ptp(original) or inf
            low, high = max(low, original.min() - overhang), min(high, original.max() + overhang)
        return low + margin, high - margin
