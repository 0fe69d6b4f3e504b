"""Noticing answers that fit a classmate's numbers and not the student's own. This never changes a mark."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from math import prod
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from grader.answers import Line, Number, Range, Reading
from grader.marking.claims import numbers_in
from grader.marking.records import Reason, Verdict
from grader.marking.runs import Indices
from grader.precision import Target, target_of
from grader.spec.asks import Form
from grader.spec.records import Assignment
from grader.stats.arithmetic import Floats
from grader.stats.graph import INTERVALS, Kind
from grader.variants.problem_set import ProblemSet

# How many classmates would fit this well by luck.
_LUCK = 0.02
_MOST_COMPARED = 500

# A row for each question.
Key = Floats


class Marked(Protocol):
    @property
    def reading(self) -> Reading | None: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def reason(self) -> str: ...
    @property
    def mistakes(self) -> Sequence[object]: ...


@dataclass(frozen=True)
class Resemblance:
    student: str
    # Several, if they were issued numbers with the same answers.
    sources: tuple[str, ...]
    # The answers that fit the source's numbers, by their position on the sheet.
    positions: tuple[int, ...]
    source_numbers: Assignment


def key_of(assignment: Assignment) -> Key:
    return np.array(list(_key(assignment)), dtype=float)


def _key(assignment: Assignment) -> Iterator[tuple[float, float]]:
    """Two numbers for each question: an interval's ends, a line's coefficients, or one number twice."""
    for problem in assignment.problems:
        for question in problem.questions:
            nodes = question.nodes(problem.solution) if question.form is Form.WORKED else ()
            first, *rest = [problem.solution[node] for node in nodes] or [0]
            last = rest[0] if rest else first
            yield (first - last, first + last) if question.ask in INTERVALS else (first, last)


def _targets(mark: Marked, is_interval: bool) -> list[Target] | None:
    if not isinstance(mark.reading, Number | Line | Range) or mark.reason == Reason.DIGITS:
        return None
    numbers = numbers_in(mark.reading)
    if is_interval and len(numbers) == 1:
        return None
    targets = [target_of(number, Kind.PLAIN) for number in numbers]
    return [targets[0], targets[-1]]


def _is_unexplained(mark: Marked) -> bool:
    return not (mark.verdict in (Verdict.CORRECT, Verdict.FOLLOW_THROUGH) or mark.mistakes)


class Classmates:
    def __init__(self, issued: ProblemSet, keys: Sequence[Key]):
        """A key for each holder, in the order of the set's record."""
        self._issued, self._names = issued, list(issued.record.students)
        self._positions = {name: position for position, name in enumerate(self._names)}
        problems = issued.assignment.problems
        self._is_interval = [each.ask in INTERVALS for problem in problems for each in problem.questions]
        self._keys = np.array(keys)  # holder, question, number
        self._order = np.argsort(self._keys[:, :, 1], axis=0, kind="stable").T
        self._sorted = np.take_along_axis(self._keys[:, :, 1].T, self._order, axis=1)
        self._spread = np.subtract(*np.percentile(self._keys, [95, 5], axis=0)).tolist()
        self._distinct = len(np.unique(self._keys.reshape(len(keys), -1), axis=0))

    def resemblance(self, student: str, own: str, marks: Sequence[Marked]) -> Resemblance | None:
        # An answer that follows from another, or that a known mistake explains, is no evidence by itself.
        clues = self._typed(marks, [at for at, mark in enumerate(marks) if _is_unexplained(mark)])
        luck = {at: self._luck(at, targets) for at, targets in clues.items()}
        if self._distinct * prod(luck.values()) > _LUCK:  # even if one classmate fitted them all
            return None
        strongest = sorted(luck, key=lambda at: (luck[at], at))[:3]
        near = np.unique(np.concatenate([self._near(at, clues[at][1]) for at in strongest]))
        near = near[near != self._positions[own]]
        least_luck = np.where(self._fits(clues, near).T, list(luck.values()), 1).prod(axis=1).min(initial=1)
        if self._distinct * least_luck > 2 * _LUCK:  # nobody comes close, whatever else they fit
            return None

        typed = self._typed(marks, range(len(marks)))
        off = {at for at in typed if marks[at].verdict is not Verdict.CORRECT}
        fits = self._fits(typed, near)
        best_fits = fits[:, fits.sum(axis=0).argmax()]
        best = tuple(compress(typed, best_fits))
        shared = tuple(at for at in best if at in off)
        by_luck = self._distinct * prod(luck.get(at, 1) for at in shared)
        if (
            not shared
            or by_luck > _LUCK
            or 2 * len(shared) < len(off) - 1
            or not _outweighs(shared, marks, typed, best)
        ):
            return None
        sources = tuple(self._names[each] for each in near[(best_fits == fits.T).all(axis=1)][:5])
        return Resemblance(student, sources, shared, self._issued.for_student(sources[0]))

    def _typed(self, marks: Sequence[Marked], positions: Iterable[int]) -> dict[int, list[Target]]:
        return {at: targets for at in positions if (targets := _targets(marks[at], self._is_interval[at]))}

    def _fits(self, typed: Mapping[int, list[Target]], near: Indices) -> NDArray[np.bool_]:
        """Whether each answer fits each of these classmates' numbers."""
        keys = self._keys[near].T
        return np.array(
            [first.passes(keys[0, at]) & last.passes(keys[1, at]) for at, (first, last) in typed.items()]
        )

    def _luck(self, at: int, targets: list[Target]) -> float:
        """The chance that a number of this precision fits any one classmate."""
        return min(
            1,
            *(
                target.unit / spread if spread else 1
                for target, spread in zip(targets, self._spread[at], strict=True)
            ),
        )

    def _near(self, at: int, target: Target) -> Indices:
        ends = min(band.low for band in target.bands), max(band.high for band in target.bands)
        start, stop = self._sorted[at].searchsorted(ends[0]), self._sorted[at].searchsorted(ends[1], "right")
        near: Indices = self._order[at, start:stop][:_MOST_COMPARED]
        return near


def _outweighs(
    shared: tuple[int, ...], marks: Sequence[Marked], typed: Mapping[int, object], fits: tuple[int, ...]
) -> bool:
    """One slip on a sheet that otherwise fits the student's own numbers is only a slip."""
    only_own = [at for at in typed if marks[at].verdict is Verdict.CORRECT and at not in fits]
    return len(shared) > min(len(only_own), 2)
