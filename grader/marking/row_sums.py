"""Sums over the rows of the data, with the table of working rounded as a student might round it."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from grader.marking.habits import scale_of
from grader.marking.runs import Indices, where
from grader.stats.arithmetic import ARRAYS, TIE_MARGIN, Floats
from grader.stats.data import Data
from grader.stats.graph import Route

# With more points than this, the table was a spreadsheet's, and kept every digit.
_LONGEST_TABLE = 200
# Tables are worked this many cells at a time, which fits the processor's cache.
_CELLS = 16_000
_MOST_REMEMBERED = 50_000


def is_by_hand(data: Data | None) -> bool:
    return data is None or len(data) <= _LONGEST_TABLE


def _half_up(scaled: Floats) -> Floats:
    return np.floor(scaled + 0.5 + TIE_MARGIN)


def _half_down(scaled: Floats) -> Floats:
    return np.floor(scaled + 0.5 - TIE_MARGIN)


def _half_to_even(scaled: Floats) -> Floats:
    up = _half_up(scaled)
    return np.where(up % 2 == 0, up, _half_down(scaled))


# The ways to round a tie, each with its chance. Spreadsheets round it up, and R to the even digit.
TIES = ((_half_up, 0.6), (_half_to_even, 0.3), (_half_down, 0.1))


def rounded_column(rows: Floats, rounding: Floats, to_whole: Callable[[Floats], Floats] = _half_up) -> Floats:
    """`rounding` holds positions in `habits.ROUNDINGS`, or -1 for a table that keeps every digit."""
    if rounding.max() < 0:
        return rows
    position, size = rounding.astype(np.intp), np.abs(rows)
    scale = scale_of(size, position)
    return np.where(position < 0, rows, np.copysign(to_whole(size * scale), rows) / scale)


_BY_HAND = {**ARRAYS, "column": rounded_column}


class RowSums:
    """For students whose tables are all short enough to work by hand, or all too long."""

    def __init__(self, data: Sequence[Data | None]):
        self._data = [each for each in data if each is not None]
        self.is_by_hand = is_by_hand(data[0])
        self.sizes = np.array([len(each or ()) for each in data])

    @cached_property
    def _columns(self) -> Floats:
        """By axis, row and student."""
        columns = np.zeros((2, self.sizes.max(), len(self._data)))
        for student, data in enumerate(self._data):
            columns[:, : len(data), student] = data.floats
        return columns

    def evaluate(self, route: Route, values: dict[str, Floats], student: Indices) -> Floats:
        if not self.is_by_hand:
            rows = zip(student, *values.values(), strict=True)
            return np.array([unrounded_sum(self._data[each], route, tuple(inputs)) for each, *inputs in rows])
        sums, sizes = np.empty(len(student)), self.sizes[student]
        for size in set(self.sizes.tolist()):
            workings, step = where(sizes == size), _CELLS // size
            for some in (workings[start : start + step] for start in range(0, len(workings), step)):
                x, y = self._columns[:, :size].take(student[some], axis=2)
                inputs = {name: column[some] for name, column in values.items()}
                sums[some] = route.formula.evaluate({**inputs, "x": x, "y": y}, _BY_HAND)
        return sums


def unrounded_sum(data: Data, route: Route, inputs: tuple[float, ...]) -> float:
    """A class with the same long table keeps coming to the same sums, so the data remember them."""
    if (route, inputs) not in data.sums:
        if len(data.sums) >= _MOST_REMEMBERED:
            data.sums.clear()
        values = dict(zip((*route.inputs, "x", "y"), (*inputs, *data.floats), strict=True))
        data.sums[route, inputs] = route.formula.evaluate(values, ARRAYS)
    return data.sums[route, inputs]
