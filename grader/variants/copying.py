"""Noticing answers that fit a classmate's numbers and not the student's own. This never changes a mark."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Protocol

import numpy as np

from grader.answers import Line, Number, Range, Reading
from grader.marking.claims import numbers_in
from grader.marking.precision import Target, target_of
from grader.marking.records import Reason, Verdict
from grader.marking.runs import where
from grader.spec.records import Assignment, Marking
from grader.stats.graph import INTERVALS, Kind
from grader.variants.problem_set import ProblemSet

# How many classmates would fit this well by luck.
_LUCK = 0.02
_MOST_COMPARED = 500

Key = tuple[tuple[float, float], ...]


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
    return tuple(_key(assignment))


def _key(assignment: Assignment) -> Iterator[tuple[float, float]]:
    """Two numbers for each question: an interval's ends, a line's coefficients, or one number twice."""
    for problem in assignment.problems:
        for question in problem.questions:
            first, *rest = (problem.solution[node] for node in question.nodes(problem.solution))
            last = rest[0] if rest else first
            yield (first - last, first + last) if question.ask in INTERVALS else (first, last)


def _targets(mark: Marked, is_interval: bool) -> list[Target] | None:
    if not isinstance(mark.reading, Number | Line | Range) or mark.reason == Reason.DIGITS:
        return None
    numbers = numbers_in(mark.reading)
    if is_interval and len(numbers) == 1:
        return None
    targets = [target_of(number, Kind.PLAIN, Marking()) for number in numbers]
    return [targets[0], targets[-1]]


class Classmates:
    def __init__(self, issued: ProblemSet, keys: Sequence[Key]):
        """A key for each holder, in the order of the set's record."""
        self._issued, self._names = issued, list(issued.record.students)
        problems = issued.assignment.problems
        self._is_interval = [each.ask in INTERVALS for problem in problems for each in problem.questions]
        self._keys = np.array(keys)  # holder, question, number
        self._order = np.argsort(self._keys[:, :, 1], axis=0, kind="stable").T
        self._sorted = np.take_along_axis(self._keys[:, :, 1].T, self._order, axis=1)
        self._spread = np.subtract(*np.percentile(self._keys, [95, 5], axis=0))
        self._distinct = len(np.unique(self._keys.reshape(len(keys), -1), axis=0))

    def resemblance(self, student: str, own: str, marks: Sequence[Marked]) -> Resemblance | None:
        # An answer that follows from another, or that a known mistake explains, is no evidence by itself.
        luck = {
            at: self._luck(at, targets)
            for at, mark in enumerate(marks)
            if not (mark.verdict in (Verdict.CORRECT, Verdict.FOLLOW_THROUGH) or mark.mistakes)
            and (targets := _targets(mark, self._is_interval[at]))
        }
        if self._distinct * prod(luck.values()) > _LUCK:  # even if one classmate fitted them all
            return None
        typed = {
            at: targets for at, mark in enumerate(marks) if (targets := _targets(mark, self._is_interval[at]))
        }
        off = {at for at in typed if marks[at].verdict is not Verdict.CORRECT}
        clues = sorted(luck, key=lambda at: (luck[at], at))
        near = {each for at in clues[:3] for each in self._near(at, typed[at][1])}
        fits = self._best_fits(typed, [each for each in sorted(near) if self._names[each] != own])
        best = max(fits.values(), key=len, default=())
        shared = tuple(at for at in best if at in off)
        by_luck = self._distinct * prod(luck.get(at, 1) for at in shared)
        if (
            not shared
            or by_luck > _LUCK
            or 2 * len(shared) < len(off) - 1
            or not _outweighs(shared, marks, typed, best)
        ):
            return None
        sources = tuple(name for name, each in fits.items() if each == best)[:5]
        return Resemblance(student, sources, shared, self._issued.for_student(sources[0]))

    def _best_fits(self, typed: Mapping[int, list[Target]], near: list[int]) -> dict[str, tuple[int, ...]]:
        """Those whose numbers fit the most answers, each with the positions of those answers."""
        if not near:
            return {}
        keys, positions = self._keys[near], np.array(list(typed))
        fits = np.array(
            [
                first.passes(keys[:, at, 0]) & last.passes(keys[:, at, 1])
                for at, (first, last) in typed.items()
            ]
        )
        counts = fits.sum(axis=0)
        return {
            self._names[near[each]]: tuple(positions[fits[:, each]].tolist())
            for each in where(counts == counts.max())
        }

    def _luck(self, at: int, targets: list[Target]) -> float:
        """The chance that a number of this precision fits any one classmate."""
        return min(
            1,
            *(
                target.unit / spread if spread else 1
                for target, spread in zip(targets, self._spread[at], strict=True)
            ),
        )

    def _near(self, at: int, target: Target) -> list[int]:
        ends = min(band.low for band in target.bands), max(band.high for band in target.bands)
        start, stop = self._sorted[at].searchsorted(ends[0]), self._sorted[at].searchsorted(ends[1], "right")
        near: list[int] = self._order[at, start:stop][:_MOST_COMPARED].tolist()
        return near


def _outweighs(
    shared: tuple[int, ...], marks: Sequence[Marked], typed: Mapping[int, object], fits: tuple[int, ...]
) -> bool:
    """One slip on a sheet that otherwise fits the student's own numbers is only a slip."""
    only_own = [at for at in typed if marks[at].verdict is Verdict.CORRECT and at not in fits]
    return len(shared) > min(len(only_own), 2)
