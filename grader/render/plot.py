"""The geometry of a plot. templates/plot.svg draws it."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from grader.precision import magnitude
from grader.render.numbers import show_whole
from grader.stats.arithmetic import Floats
from grader.stats.data import Data

WIDTH, HEIGHT = 420, 300
_TOP, _RIGHT, _BOTTOM = 10, 18, 46
_MOST_POINTS = 1500
_CHARACTER_WIDTH = 7.5


class Axis(NamedTuple):
    low: float
    high: float
    start: float  # where `low` is drawn
    end: float

    def place(self, value: ArrayLike) -> Floats:
        share = (np.asarray(value) - self.low) / (self.high - self.low)
        placed: Floats = (self.start + share * (self.end - self.start)).round(1)
        return placed

    def ticks(self, labels: dict[float, str]) -> list[tuple[float, str]]:
        return list(zip(self.place(list(labels)).tolist(), labels.values(), strict=True))

    def value_at(self, place: Floats) -> Floats:
        return self.low + (place - self.start) / (self.end - self.start) * (self.high - self.low)


def padded(values: Floats) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    pad = 0.08 * ((high - low) or abs(high) or 1)
    return low - pad, high + pad


def round_step(span: float, most: float) -> float:
    """The least of 1, 2, 5, 10 and so on that covers the span in at most this many steps."""
    power = 10.0 ** magnitude(span / most)
    return next(each * power for each in (1, 2, 5, 10) if span / (each * power) <= most)


def _ticks(low: float, high: float) -> list[float]:
    step = round_step(high - low, 7 if max(abs(low), abs(high)) < 1e5 else 3)
    return [count * step for count in range(ceil(low / step), floor(high / step) + 1)]


class Frame:
    """Two axes with their ticks."""

    width, height = WIDTH, HEIGHT

    def __init__(self, x_range: tuple[float, float], y_range: tuple[float, float]):
        y_labels = {tick: show_whole(tick) for tick in _ticks(*y_range)}
        left = 30 + _CHARACTER_WIDTH * max(map(len, y_labels.values()), default=0)
        self.x, self.y = Axis(*x_range, left, WIDTH - _RIGHT), Axis(*y_range, HEIGHT - _BOTTOM, _TOP)
        self.x_ticks = self.x.ticks({tick: show_whole(tick) for tick in _ticks(*x_range)})
        self.y_ticks = self.y.ticks(y_labels)

    def corners(self, x: ArrayLike, y: ArrayLike) -> list[list[float]]:
        placed: list[list[float]] = np.array([self.x.place(x), self.y.place(y)]).T.tolist()
        return placed

    def dots(self, x: Floats, y: Floats) -> list[list[float]]:
        return _thinned(np.column_stack([self.x.place(x), self.y.place(y)]))

    def segment(self, intercept: float, slope: float) -> tuple[float, ...] | None:
        """The part of a line that is in view, as x1, y1, x2, y2."""
        left, right = self.x.low, self.x.high
        if slope:
            enters, leaves = sorted((edge - intercept) / slope for edge in (self.y.low, self.y.high))
            left, right = max(left, enters), min(right, leaves)
        if left >= right or not (slope or self.y.low <= intercept <= self.y.high):
            return None
        start, end = self.corners([left, right], [intercept + slope * left, intercept + slope * right])
        return *start, *end


class Scatter(Frame):
    """What every student's plot of one data set shares."""

    def __init__(self, data: Data):
        super().__init__(padded(data.x.floats), padded(data.y.floats))
        self.count, self.points = len(data), self.dots(data.x.floats, data.y.floats)


def _thinned(points: Floats) -> list[list[float]]:
    """Of points that would hide each other, draw one, so that outliers stay and the page stays small."""
    cell = 3
    while len(points) > _MOST_POINTS:
        points = points[np.unique(points // cell @ [WIDTH, 1], return_index=True)[1]]
        cell += 1
    thinned: list[list[float]] = points.tolist()
    return thinned
