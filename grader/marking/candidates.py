"""Sets of values that a student might have at one step, each with its chance and its history."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.marking.habits import DECIMALS, SIGNIFICANT
from grader.marking.precision import Target
from grader.marking.records import Step
from grader.stats.arithmetic import ARRAYS, TIE_MARGIN, Floats
from grader.stats.data import Data
from grader.stats.graph import Route
from grader.stats.plan import Node

Indices = NDArray[np.intp]

# Looking a power up is quicker than raising to it. Negative ones are at the end, where Python looks for them.
_POWERS = np.array([float(f"1e{power}") for power in (*range(151), *range(-150, 0))])


class Breadth(NamedTuple):
    """How hard to look."""

    results: int  # values kept as the result of a step
    carried: int  # values carried into the next
    negligible: float  # workings less likely than this are not followed
    cells: int  # rows times workings, for a sum over the data


QUICK = Breadth(50, 25, 1e-4, 3_000)
THOROUGH = Breadth(600, 250, 2e-6, 40_000)


@dataclass(frozen=True, slots=True)
class Candidates:
    value: Floats
    weight: Floats
    # How far the value may be off because a wrong answer was carried with digits that were not typed.
    slack: Floats
    trace: Callable[[int], Step]

    def __len__(self) -> int:
        return len(self.value)

    def take(self, chosen: Indices, weight: Floats | None = None) -> "Candidates":
        trace = self.trace
        new_weight = self.weight[chosen] if weight is None else weight
        return Candidates(
            self.value[chosen], new_weight, self.slack[chosen], lambda at: trace(int(chosen[at]))
        )

    def first(self, count: int) -> "Candidates":
        return Candidates(self.value[:count], self.weight[:count], self.slack[:count], self.trace)

    def scaled(self, factor: float) -> "Candidates":
        return Candidates(self.value, self.weight * factor, self.slack, self.trace)

    def fit(self, target: Target, truncating: float) -> Floats:
        """The chance that each would be written as the typed number."""
        fit = np.zeros(len(self))
        loose = self.slack > 0
        any_loose = loose.any()
        for low, high, weight, _, truncated in target.bands:
            weight = truncating if truncated else weight
            inside = ((self.value >= low) & (self.value <= high)) * weight
            if any_loose:
                value, slack = self.value[loose], self.slack[loose]
                overlap = np.minimum(value + slack, high) - np.maximum(value - slack, low)
                inside = inside.astype(float)
                inside[loose] = weight * overlap / (2 * slack)
            np.maximum(fit, inside, out=fit)
        return fit


def listed(steps: Sequence[Step], weights: Sequence[float], slack: float = 0) -> Candidates:
    values = np.array([step.value for step in steps], dtype=float)
    return Candidates(
        values, np.array(weights, dtype=float), np.full(len(steps), float(slack)), steps.__getitem__
    )


def pooled(groups: Sequence[Candidates]) -> Candidates:
    if len(groups) <= 1:
        return groups[0] if groups else listed([], [])
    starts = list(accumulate(map(len, groups), initial=0))
    traces = [group.trace for group in groups]

    def trace(at: int) -> Step:
        group = bisect_right(starts, at) - 1
        return traces[group](at - starts[group])

    return Candidates(
        np.concatenate([group.value for group in groups]),
        np.concatenate([group.weight for group in groups]),
        np.concatenate([group.slack for group in groups]),
        trace,
    )


def likeliest(candidates: Candidates, most: int, bounds: tuple[float, float]) -> Candidates:
    """The possible values, likeliest first. Equal ones pool their chances and keep the likeliest history."""
    value = candidates.value
    possible = (
        np.isfinite(value + candidates.slack) & (value >= bounds[0]) & (value <= bounds[1])
    ).nonzero()[0]
    if len(possible) <= 1:
        return candidates.take(possible)
    # Values that differ only by float error get one key.
    # Each carries its position in its low bits, which keeps the sort the same on every machine.
    keys = ((value[possible].view(np.int64) + (1 << 23)) >> 24 << 1) + (candidates.slack[possible] > 0)
    in_order = np.sort((keys << 23) + possible)
    order, keys = in_order & ((1 << 23) - 1), in_order >> 23
    starts = np.concatenate(([True], keys[1:] != keys[:-1], [True])).nonzero()[0]
    weights = candidates.weight[order]
    pooled_weight = np.add.reduceat(weights, starts[:-1])
    best = (-pooled_weight).argsort(kind="stable")[:most]
    heaviest = np.repeat(np.maximum.reduceat(weights, starts[:-1]), starts[1:] - starts[:-1])
    leaders = (weights == heaviest).nonzero()[0]
    return candidates.take(order[leaders[leaders.searchsorted(starts[best])]], pooled_weight[best])


def through(
    node: Node | None, route: Route, inputs: Sequence[Candidates], data: Data | None, breadth: Breadth
) -> Candidates:
    """Every likely combination of the inputs, put through a route."""
    most = max(4, breadth.cells // len(data)) if route.by_rows and data else None
    picks, weight = _combinations(inputs, most, breadth.negligible)
    values = {name: each.value[pick] for name, each, pick in zip(route.inputs, inputs, picks, strict=True)}
    if route.by_rows and data:
        values |= {"x": data.x.floats[:, None], "y": data.y.floats[:, None]}
    value = route.formula.evaluate(values, _ARITHMETIC)
    slack = np.zeros(len(weight))
    for name, each, pick in zip(route.inputs, inputs, picks, strict=True):
        if each.slack.any():
            slack += np.abs(
                route.formula.evaluate({**values, name: values[name] + each.slack[pick]}, _ARITHMETIC) - value
            )
    traces = [each.trace for each in inputs]

    def trace(at: int) -> Step:
        steps = tuple(each(int(pick[at])) for each, pick in zip(traces, picks, strict=True))
        return Step(node, float(value[at]), route, steps)

    return Candidates(value, weight, slack, trace)


def _combinations(
    inputs: Sequence[Candidates], most: int | None, negligible: float
) -> tuple[list[Indices], Floats]:
    weight = inputs[0].weight
    picks: list[Indices] = [np.arange(len(weight))]
    for each in inputs[1:]:
        if len(each) == 1:
            weight, picks = weight * each.weight, [*picks, np.zeros(len(weight), dtype=np.intp)]
            continue
        joint = (weight[:, None] * each.weight).ravel()
        kept = (joint > negligible).nonzero()[0]
        earlier, new = np.divmod(kept, len(each))
        weight = joint[kept]
        picks = [*(pick[earlier] for pick in picks), new]
    if most is not None and len(weight) > most:
        best = np.argsort(-weight, kind="stable")[:most]
        return [pick[best] for pick in picks], weight[best]
    return picks, weight


def _scale(size: Floats, decimals: Floats, significant: Floats) -> Floats:
    magnitude = np.floor(np.log10(np.maximum(size, 1e-100)) + 1e-12)
    scale: Floats = _POWERS[np.fmin(np.fmax(decimals, significant - 1 - magnitude), 150).astype(np.intp)]
    return scale


def _rounded_column(rows: Floats, rounding: Floats) -> Floats:
    """`rounding` holds positions in `habits.ROUNDINGS`, or -1 for a table that keeps every digit."""
    if (rounding < 0).all():
        return rows
    position, size = rounding.astype(np.intp), np.abs(rows)
    scale = _scale(size, DECIMALS[position, 0], SIGNIFICANT[position, 0])
    return np.where(position < 0, rows, np.copysign(np.floor(size * scale + 0.5 + TIE_MARGIN), rows) / scale)


_ARITHMETIC = {**ARRAYS, "column": _rounded_column}


def rounded(
    candidates: Candidates, chances: Floats, truncating: float = 0, negligible: float = 0
) -> Candidates:
    """Each value in each rounding, with the chances of `habits.ROUNDINGS`."""
    size = np.abs(candidates.value)
    scale = _scale(size, DECIMALS, SIGNIFICANT)
    down = np.floor(size * scale + TIE_MARGIN)
    rest = size * scale - down
    goes_up = np.where(rest > 0.5 + TIE_MARGIN, 1 - truncating, np.where(rest >= 0.5 - TIE_MARGIN, 0.6, 0.0))
    weight = chances * candidates.weight * np.array([1 - goes_up, goes_up])
    up, rounding, origin = (weight > negligible).nonzero()
    scale = scale[rounding, origin]
    value = np.copysign((down[rounding, origin] + up) / scale, candidates.value[origin])
    slack = candidates.slack[origin]
    earlier_trace = candidates.trace

    def trace(at: int) -> Step:
        step, new = earlier_trace(int(origin[at])), float(value[at])
        return step._replace(value=new, rounded=step.rounded or abs(new - step.value) > 1e-11 * abs(new))

    return Candidates(value, weight[up, rounding, origin], np.where(slack * scale > 0.5, slack, 0), trace)
