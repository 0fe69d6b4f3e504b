"""The values that students might have at one step, each with its chance and its history."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from grader.marking.habits import scale_of
from grader.marking.records import Step
from grader.marking.row_sums import RowSums
from grader.marking.runs import (
    Indices,
    by_student,
    edges_of,
    heaviest,
    heaviest_first,
    in_order,
    keyed,
    past_the_last_above,
    places,
    where,
)
from grader.stats.arithmetic import ARRAYS, TIE_MARGIN, Floats
from grader.stats.graph import Route
from grader.stats.plan import Node


class Breadth(NamedTuple):
    """How hard to look."""

    results: int  # values kept as the result of a step
    carried: int  # values carried into the next
    negligible: float  # workings less likely than this are not followed
    cells: int  # rows times workings, for a sum over the data


QUICK = Breadth(50, 25, 1e-4, 3_000)
THOROUGH = Breadth(600, 250, 2e-6, 40_000)

_FEW = 100


@dataclass(slots=True)
class Candidates:
    """A run of rows for each student. `pooled` and `rounded` mix the runs up, and `in_runs` restores them."""

    student: Indices
    value: Floats
    weight: Floats
    # How far the value may be off because a wrong answer was carried with digits that were not typed.
    slack: Floats
    trace: Callable[[int], Step]

    def __len__(self) -> int:
        return len(self.value)

    def take(self, chosen: Indices, weight: Floats | None = None) -> "Candidates":
        trace = self.trace
        return Candidates(
            self.student[chosen],
            self.value[chosen],
            self.weight[chosen] if weight is None else weight,
            self.slack[chosen],
            lambda at: trace(chosen.item(at)),
        )

    def in_runs(self) -> "Candidates":
        return self.take(by_student(self.student))

    def first(self, count: int) -> "Candidates":
        return self if len(self) <= count else self.take(where(places(self.student) < count))

    def scaled(self, factor: float | Floats) -> "Candidates":
        return Candidates(self.student, self.value, self.weight * factor, self.slack, self.trace)


def listed(student: Indices, value: Floats, trace: Callable[[int], Step], weight: float = 1) -> Candidates:
    none = np.zeros(len(value))
    return Candidates(student, value, none + weight, none, trace)


def pooled(groups: Sequence[Candidates]) -> Candidates:
    if len(groups) == 1:
        return groups[0]
    starts = list(accumulate([len(group.value) for group in groups], initial=0))
    traces = [group.trace for group in groups]

    def trace(at: int) -> Step:
        group = bisect_right(starts, at) - 1
        return traces[group](at - starts[group])

    return Candidates(
        np.concatenate([group.student for group in groups]),
        np.concatenate([group.value for group in groups]),
        np.concatenate([group.weight for group in groups]),
        np.concatenate([group.slack for group in groups]),
        trace,
    )


def likeliest(candidates: Candidates, most: int, bounds: tuple[float, float]) -> Candidates:
    """The possible values, likeliest first. Equal ones pool their chances and keep the likeliest history."""
    value, student = candidates.value, candidates.student
    possible = where(np.isfinite(value + candidates.slack) & (value >= bounds[0]) & (value <= bounds[1]))
    if not np.count_nonzero(student[1:] <= student[:-1]):  # no student has two
        return candidates.take(possible)
    # Values that differ only by float error get one key.
    keys = ((value.view(np.int64) + (1 << 23)) >> 24 << 1) + (candidates.slack > 0)
    order = possible[in_order(keys[possible])]
    order = order[by_student(student[order])]
    edges, weights = edges_of(keyed(student, keys, 1 << 41)[order]), candidates.weight[order]
    pooled_weight, leaders = np.add.reduceat(weights, edges[:-1]), order[heaviest(weights, edges)]
    best = _best(student[leaders], pooled_weight, most)
    return candidates.take(leaders[best], pooled_weight[best])


def _best(student: Indices, weight: Floats, most: int) -> Indices:
    order = heaviest_first(student, weight)
    return order if len(order) <= most else order[places(student) < most]


def through(
    node: Node | None, route: Route, inputs: Sequence[Candidates], breadth: Breadth, sums: RowSums
) -> Candidates:
    """Every likely combination of each student's inputs, put through a route."""
    student, picks, weight = _combinations(inputs, breadth.negligible, len(sums.sizes))
    if route.by_rows:
        kept = _within(np.maximum(4, breadth.cells // sums.sizes), student, weight)
        student, picks, weight = student[kept], [pick[kept] for pick in picks], weight[kept]

    def evaluate(values: dict[str, Floats], student: Indices) -> Floats:
        return (
            sums.evaluate(route, values, student) if route.by_rows else route.formula.evaluate(values, ARRAYS)
        )

    values = {name: each.value[pick] for name, each, pick in zip(route.inputs, inputs, picks, strict=True)}
    value, slack = evaluate(values, student), np.zeros(len(weight))
    for name, each, pick in zip(route.inputs, inputs, picks, strict=True):
        if np.count_nonzero(each.slack):
            loose = where(each.slack[pick] != 0)
            nudged = {other: column[loose] for other, column in values.items()}
            nudged[name] += each.slack[pick[loose]]
            slack[loose] += np.abs(evaluate(nudged, student[loose]) - value[loose])
    traces = [each.trace for each in inputs]

    def trace(at: int) -> Step:
        steps = tuple([each(pick.item(at)) for each, pick in zip(traces, picks, strict=True)])
        return Step(node, value.item(at), route, steps)

    return Candidates(student, value, weight, slack, trace)


def _combinations(
    inputs: Sequence[Candidates], negligible: float, students: int
) -> tuple[Indices, list[Indices], Floats]:
    student, weight = inputs[0].student, inputs[0].weight
    picks: list[Indices] = [np.arange(len(weight))]
    for each in inputs[1:]:
        if students == len(each) == 1:  # the usual step of a check in the browser, with nothing to pair up
            picks.append(student)
            weight = weight * each.weight
            continue
        counts = np.bincount(each.student, minlength=students)
        choices = counts[student]
        is_forced = choices == 1  # an input that leaves no choice costs nothing to follow
        if np.count_nonzero(is_forced) == len(weight):
            picks.append(counts.cumsum()[student] - 1)
            weight = weight * each.weight[picks[-1]]
            continue
        starts = counts.cumsum()[student] - choices
        if len(weight) > _FEW:  # most pairs are negligible, and need not be made to see that
            stops = past_the_last_above(each.student, each.weight, student, 0.999 * negligible / weight)
            choices = np.maximum(stops - starts, is_forced)
        earlier = np.arange(len(weight)).repeat(choices)
        new = np.arange(len(earlier)) + (starts + choices - choices.cumsum()).repeat(choices)
        joint = weight[earlier] * each.weight[new]
        kept = where((joint > negligible) | is_forced[earlier])
        earlier = earlier[kept]
        student, weight, picks = (
            student[earlier],
            joint[kept],
            [*[pick[earlier] for pick in picks], new[kept]],
        )
    return student, picks, weight


def _within(most: Indices, student: Indices, weight: Floats) -> Indices:
    """Every row of a student who has no more than their most, and the likeliest rows of the others."""
    has_more = np.bincount(student, minlength=len(most)) > most
    if not has_more.any():
        return np.arange(len(student))
    return heaviest_first(student, weight * has_more[student])[places(student) < most[student]]


def rounded(
    candidates: Candidates, chances: Floats, truncating: Floats | None = None, negligible: float = 0
) -> Candidates:
    """Each value in each likely rounding. `chances` has a column for each student, in `habits.ROUNDINGS`."""
    joint = (chances.take(candidates.student, axis=1) * candidates.weight).ravel()
    likely = where(joint > negligible)
    if not len(likely):
        return candidates.take(likely)
    rounding = likely // len(candidates)
    origin, size = likely - rounding * len(candidates), np.abs(candidates.value)
    scale = scale_of(size, rounding, origin)
    scaled = size[origin] * scale
    down = np.floor(scaled + TIE_MARGIN)
    rest = scaled - down
    goes_up = (rest > 0.5 + TIE_MARGIN) * (
        1.0 if truncating is None else 1 - truncating[candidates.student][origin]
    )
    goes_up[(rest >= 0.5 - TIE_MARGIN) & (rest <= 0.5 + TIE_MARGIN)] = 0.6
    joint = joint[likely]
    weight = np.concatenate([joint * (1 - goes_up), joint * goes_up])
    kept = where(weight > negligible)
    up = kept >= len(joint)
    pair = kept - up * len(joint)
    scale, origin = scale[pair], origin[pair]
    value = np.copysign((down[pair] + up) / scale, candidates.value[origin])
    slack = candidates.slack[origin]
    earlier_trace = candidates.trace

    def trace(at: int) -> Step:
        step, new = earlier_trace(origin.item(at)), value.item(at)
        return step._replace(value=new, rounded=step.rounded or abs(new - step.value) > 1e-11 * abs(new))

    slack = np.where(slack * scale > 0.5, slack, 0)
    return Candidates(candidates.student[origin], value, weight[kept], slack, trace)
