"""How each point sits with the line: its residual, its leverage, and the fit without it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from grader.stats.arithmetic import ARRAYS, Floats, dot


class Standing(NamedTuple):
    """Textbooks draw their lines in different places, so a point can be neither plainly one nor the other."""

    arguably: bool
    plainly: bool


class Diagnostics:
    def __init__(self, x: Floats, y: Floats):
        self.x, self.y, self.n = x, y, len(x)
        self._centred = x - x.mean()
        self._sxx = dot(self._centred, self._centred)
        self.slope = dot(self._centred, y - y.mean()) / self._sxx if self._sxx else 0.0
        self.intercept = float(y.mean() - self.slope * x.mean())
        residuals = y - y.mean() - self.slope * self._centred
        # What floats leave of a perfect fit is not scatter.
        self.residuals: Floats = np.where(np.abs(residuals) > 1e-11 * np.ptp(y), residuals, 0)
        self.sse = dot(self.residuals, self.residuals)
        self.s = (self.sse / max(1, self.n - 2)) ** 0.5

    def without(self, row: int) -> "Diagnostics":
        return Diagnostics(np.delete(self.x, row), np.delete(self.y, row))

    @cached_property
    def leverages(self) -> Floats:
        leverages: Floats = 1 / self.n + self._centred**2 / (self._sxx or 1)
        return leverages

    @cached_property
    def _misses(self) -> Floats:
        """How far each point is from the line that is fitted without it."""
        return self.residuals / np.maximum(1 - self.leverages, 1e-12)

    @cached_property
    def deleted_t(self) -> Floats:
        """The size of each residual, against the scatter of the other points."""
        explained = self.residuals * self._misses
        others = np.maximum(self.sse - explained, 1e-12 * self.sse or 1) / max(1, self.n - 3)
        return np.sqrt(explained / others)

    @cached_property
    def cooks_distances(self) -> Floats:
        return self.leverages * self._misses**2 / (2 * self.s**2 or 1)

    def decides_alone(self, row: int) -> bool:
        """Every other point has the same x, so without this one there is no line."""
        return bool(np.ptp(np.delete(self.x, row)) == 0)

    def as_outlier(self, row: int) -> Standing:
        """Some books flag a residual beyond 2s. All flag one that stands out after allowing for n points."""
        t = float(self.deleted_t[row])
        by_chance = 2 * self.n * float(ARRAYS["t_tail"](t, max(1, self.n - 3))) if t > 2 else 1
        # A few points can line up by chance, and make the last look stray.
        is_visible = self.n > 4 and abs(self._misses[row]) >= max(0.1, 2 / self.n) * np.ptp(self.y)
        beyond_two = self.residuals[row] * self._misses[row] > 4 * self.s**2
        return Standing(bool(beyond_two or by_chance < 0.1), bool(is_visible and t >= 3 and by_chance < 0.05))

    def as_influential(self, row: int) -> Standing:
        """By how much the slope moves without the point, and by Cook's distance."""
        if self.decides_alone(row):
            return Standing(True, True)
        moves = abs(self._centred[row] * self._misses[row]) / self._sxx / (abs(self.slope) or 1e-300)
        cook = self.cooks_distances[row]
        arguably = cook >= 1 or (moves >= 0.1 and cook >= 0.25)
        return Standing(bool(arguably), bool((moves >= 0.2 and cook >= 1) or (moves >= 0.5 and cook >= 0.5)))


def as_leverage_point(leverage: float, n: float) -> Standing:
    """The mean leverage is 2/n. Some books flag twice that, and some three times."""
    return Standing(leverage >= min(4 / n, 0.8), leverage > 4 / n and leverage >= min(6 / n, 0.8))
