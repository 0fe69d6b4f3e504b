"""Sets of values that a student might have at one step, each with its chance and its history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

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

# Workings less likely than this are not followed.
_NEGLIGIBLE = 2e-5
# Rows times workings, for a sum over the data.
_MOST_CELLS = 20_000
# The share of students who cut a step short where they should round it up.
_TRUNCATING = 0.005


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
        return Candidates(self.value[chosen], new_weight, self.slack[chosen], lambda at: trace(int(chosen[at])))

    def scaled(self, factor: float) -> "Candidates":
        return Candidates(self.value, self.weight * factor, self.slack, self.trace)

    def fit(self, target: Target) -> Floats:
        """The chance that each would be written as the typed number."""
        fit = np.zeros(len(self))
        loose = self.slack > 0
        any_loose = loose.any()
        for low, high, weight, _ in target.bands:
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
    return Candidates(values, np.array(weights, dtype=float), np.full(len(steps), float(slack)), steps.__getitem__)


def pooled(groups: Sequence[Candidates]) -> Candidates:
    if len(groups) <= 1:
        return groups[0] if groups else listed([], [])
    starts = np.cumsum([0, *map(len, groups)])
    traces = [group.trace for group in groups]

    def trace(at: int) -> Step:
        group = int(np.searchsorted(starts, at, side="right")) - 1
        return traces[group](at - int(starts[group]))

    return Candidates(
        np.concatenate([group.value for group in groups]),
        np.concatenate([group.weight for group in groups]),
        np.concatenate([group.slack for group in groups]),
        trace,
    )


def likeliest(candidates: Candidates, most: int, bounds: tuple[float, float]) -> Candidates:
    """The possible values, likeliest first. Equal ones pool their chances and keep the likeliest history."""
    value = candidates.value
    possible = np.flatnonzero(np.isfinite(value + candidates.slack) & (value >= bounds[0]) & (value <= bounds[1]))
    order = possible[np.argsort(-candidates.weight[possible], kind="stable")]
    # Dropping the low bits makes values equal that differ only by float error.
    keys = ((value[order].view(np.int64) + (1 << 21)) >> 22 << 1) + (candidates.slack[order] > 0)
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    weight = np.bincount(group, candidates.weight[order])
    best = np.argsort(-weight, kind="stable")[:most]
    return candidates.take(order[first[best]], weight[best])


def through(node: Node | None, route: Route, inputs: Sequence[Candidates], data: Data | None) -> Candidates:
    """Every likely combination of the inputs, put through a route."""
    most = max(4, _MOST_CELLS // len(data)) if route.by_rows and data else None
    picks, weight = _combinations(inputs, most)
    values = {name: each.value[pick] for name, each, pick in zip(route.inputs, inputs, picks, strict=True)}
    if route.by_rows and data:
        values |= {"x": data.x.floats[:, None], "y": data.y.floats[:, None]}
    value = route.formula.evaluate(values, ARRAYS)
    slack = np.zeros(len(weight))
    for name, each, pick in zip(route.inputs, inputs, picks, strict=True):
        if each.slack.any():
            slack += np.abs(route.formula.evaluate({**values, name: values[name] + each.slack[pick]}, ARRAYS) - value)
    traces = [each.trace for each in inputs]

    def trace(at: int) -> Step:
        steps = tuple(each(int(pick[at])) for each, pick in zip(traces, picks, strict=True))
        return Step(node, float(value[at]), route, steps)

    return Candidates(value, weight, slack, trace)


def _combinations(inputs: Sequence[Candidates], most: int | None) -> tuple[list[Indices], Floats]:
    weight = inputs[0].weight
    picks: list[Indices] = [np.arange(len(weight))]
    for each in inputs[1:]:
        joint = np.multiply.outer(weight, each.weight)
        earlier, new = np.nonzero(joint > _NEGLIGIBLE)
        weight = joint[earlier, new]
        picks = [*(pick[earlier] for pick in picks), new]
    if most is not None and len(weight) > most:
        best = np.argsort(-weight, kind="stable")[:most]
        return [pick[best] for pick in picks], weight[best]
    return picks, weight


def rounded(candidates: Candidates, chances: Floats) -> Candidates:
    """Each value in each rounding, with the chances of `habits.ROUNDINGS`."""
    size = np.abs(candidates.value)
    places = np.maximum(DECIMALS, SIGNIFICANT - 1 - np.floor(np.log10(np.maximum(size, 1e-200)) + 1e-12))
    scale = 10.0**places
    down = np.floor(size * scale + TIE_MARGIN)
    rest = size * scale - down
    goes_up = np.where(rest > 0.5 + TIE_MARGIN, 1 - _TRUNCATING, np.where(rest >= 0.5 - TIE_MARGIN, 0.6, 0.0))
    weight = chances * candidates.weight * np.stack([1 - goes_up, goes_up])
    up, rounding, origin = np.nonzero(weight > _NEGLIGIBLE)
    scale = scale[rounding, origin]
    value = np.copysign((down[rounding, origin] + up) / scale, candidates.value[origin])
    slack = candidates.slack[origin]
    earlier_trace = candidates.trace

    def trace(at: int) -> Step:
        step, new = earlier_trace(int(origin[at])), float(value[at])
        return step._replace(value=new, rounded=step.rounded or abs(new - step.value) > 1e-11 * abs(new))

    return Candidates(value, weight[up, rounding, origin], np.where(slack * scale > 0.5, slack, 0), trace)
