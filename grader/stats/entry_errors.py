"""Every single slip in entering some data, and what each does to the statistics."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from string import digits
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.stats.arithmetic import ARRAYS, Floats
from grader.stats.data import Column, Data
from grader.stats.plan import Node
from grader.stats.solver import Solution

# The share of entry errors of each sort. Those of one sort are taken to be equally likely.
_WRONG_DIGIT, _SWAPPED, _LOST, _DOUBLED, _POINT, _SIGN = 0.2, 0.15, 0.1, 0.1, 0.1, 0.05
_LEFT_OUT, _REPEATED = 0.2, 0.1


class EntryError(NamedTuple):
    kind: Literal["x", "y", "left_out", "repeated"]  # "x" and "y" for a value that was mistyped
    point: tuple[Decimal, Decimal]  # as printed
    entered: Decimal | None = None

    def applied_to(self, data: Data) -> Data:
        points = list(zip(data.x.values, data.y.values, strict=True))
        row = points.index(self.point)
        points[row : row + 1] = self.entered_points()
        x, y = zip(*points, strict=True)
        return Data(Column(x), Column(y))

    def entered_points(self) -> list[tuple[Decimal, Decimal]]:
        """What went in where the point should have."""
        if self.entered is None:
            return [] if self.kind == "left_out" else [self.point] * 2
        return [(self.entered, self.point[1]) if self.kind == "x" else (self.point[0], self.entered)]


def _slips(text: str) -> Iterator[tuple[float, list[str]]]:
    """Each sort of slip in typing a number with no sign: its share, and what it can give."""
    places = [at for at, each in enumerate(text) if each != "."]
    bare, beside = text.replace(".", ""), pairwise(places)
    yield _WRONG_DIGIT, [text[:at] + digit + text[at + 1 :] for at in places for digit in digits]
    yield _SWAPPED, [text[:a] + text[b] + text[a + 1 : b] + text[a] + text[b + 1 :] for a, b in beside]
    yield _LOST, [text[:at] + text[at + 1 :] for at in places if bare[1:]]
    yield _DOUBLED, [text[: at + 1] + text[at:] for at in places]
    yield _POINT, [*(f"{bare[:at]}.{bare[at:]}" for at in range(len(bare) + 1)), f"{text}e1", f"{text}e-1"]


@lru_cache(maxsize=20_000)
def _mistypings(value: Decimal, places: int) -> tuple[Floats, Floats]:
    """What the value could be typed as, and the chance of each. Its last zeros may be typed or not."""
    right, sign = float(value), -1 if value < 0 else 1
    chances = {-right: _SIGN}
    spellings = dict.fromkeys([f"{abs(value):.{places}f}", f"{abs(value).normalize():f}"])
    for text in spellings:
        for share, slips in _slips(text):
            for slip in slips:
                typed = sign * float(slip)
                chances[typed] = chances.get(typed, 0) + share / len(slips) / len(spellings)
    chances.pop(right, None)
    return np.array(list(chances)), np.array(list(chances.values()))


class EntryErrors:
    """Arrays with an entry for each possible error: mistyped x, mistyped y, rows left out, rows repeated."""

    def __init__(self, solution: Solution):
        assert solution.data is not None
        self._solution, self._data = solution, solution.data
        data, n = self._data, len(self._data)
        typed, chances = zip(
            *(_mistypings(each, column.places) for column in (data.x, data.y) for each in column.values),
            strict=True,
        )
        counts = [len(each) for each in typed]
        self._x_end, self._y_end = sum(counts[:n]), sum(counts)
        self._row = np.tile(np.arange(n), 4).repeat([*counts, *[1] * (2 * n)])
        self._entered = np.concatenate(typed)
        self.chance: Floats = (
            np.concatenate([np.concatenate(chances) / 2, np.repeat([_LEFT_OUT, _REPEATED], n)]) / n
        )
        self._values = {solution.node(name): each for name, each in self._totals().items()}

    def _totals(self) -> dict[str, Floats]:
        """Each error takes the printed point out, and puts another in 0, 1 or 2 times."""
        n, printed = len(self._data), self._data.floats[:, self._row]
        entered, times = printed.copy(), np.repeat([1.0, 0, 2], [self._y_end, n, n])
        entered[0, : self._x_end] = self._entered[: self._x_end]
        entered[1, self._x_end : self._y_end] = self._entered[self._x_end :]
        # About the true means, so that large values do not swamp the sums of squares.
        means = self._data.floats.mean(axis=1, keepdims=True)
        (x, y), (old_x, old_y), (new_x, new_y) = (
            each - means for each in (self._data.floats, printed, entered)
        )
        count, dx, dy = n - 1 + times, times * new_x - old_x, times * new_y - old_y
        sxx = (x * x).sum() - old_x**2 + times * new_x**2 - dx * dx / count
        syy = (y * y).sum() - old_y**2 + times * new_y**2 - dy * dy / count
        sxy = (x * y).sum() - old_x * old_y + times * new_x * new_y - dx * dy / count
        sum_x, sum_y = count * means[0] + dx, count * means[1] + dy
        return {
            **{"n": count, "sum_x": sum_x, "sum_y": sum_y, "sxx": sxx, "syy": syy, "sxy": sxy},
            "sum_xx": sxx + sum_x * sum_x / count,
            "sum_yy": syy + sum_y * sum_y / count,
            "sum_xy": sxy + sum_x * sum_y / count,
        }

    def __getitem__(self, at: int) -> EntryError:
        row = self._row.item(at)
        point = self._data.x.values[row], self._data.y.values[row]
        if at >= self._y_end:
            return EntryError("left_out" if at < self._y_end + len(self._data) else "repeated", point)
        return EntryError("x" if at < self._x_end else "y", point, Decimal(f"{self._entered.item(at):.15g}"))

    def values(self, node: Node, among: NDArray[np.intp]) -> Floats:
        """The node's value after each of these errors, by its first exact formula."""
        found: dict[Node, Floats] = {}

        def value(node: Node) -> Floats:
            if node not in found:
                way = self._solution.exact_way(node)
                if node in self._values:
                    found[node] = self._values[node][among]
                elif way is None:
                    found[node] = np.full(len(among), self._solution.as_float(node), dtype=float)
                else:
                    inputs = {name: value(each) for name, each in way.inputs.items()}
                    found[node] = way.route.formula.evaluate(inputs, ARRAYS)
            return found[node]

        return value(node)
