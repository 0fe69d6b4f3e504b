"""What goes into the next step when the student has written an answer for this one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from grader.marking.candidates import Candidates, listed, pooled, rounded
from grader.marking.records import Source, Step
from grader.marking.runs import Indices, totals, where
from grader.stats.arithmetic import Floats

_AS_TYPED = 0.65
_AS_WORKED_OUT = 0.2  # with the digits that their working gave
_WITH_UNSEEN_DIGITS, _WRONG_WITH_UNSEEN_DIGITS = 0.04, 0.15
_ROUNDED_AGAIN = 0.05
_EXACT_INSTEAD = 0.015


class OwnAnswer(NamedTuple):
    """An answer that later steps may have been worked from."""

    source: Source
    value: float
    unit: float  # of its last digit; 0 if it is carried exactly as typed
    worked_out: float | None  # the value before it was rounded, if its working is known
    is_off: bool  # it is wrong, or follows from a wrong answer


def versions(answers: Mapping[int, Sequence[OwnAnswer]], exact: Candidates, roundings: Floats) -> Candidates:
    """Each student's answers as typed, with more digits or fewer; or the exact value.

    Never a rounding against them.
    """
    students = roundings.shape[1]
    student = np.array([each for each, own in answers.items() for _ in own])
    flat = [answer for own in answers.values() for answer in own]
    counts = np.bincount(student, minlength=students)
    exact = exact.scaled(_EXACT_INSTEAD)
    own = pooled(list(_versions(flat, roundings[:, student]))).in_runs()
    own.student = student[own.student]
    # The working may have been right, and only the answer written down wrong.
    doubted = np.bincount(student, [bool(each.is_off and each.unit) for each in flat], students) == counts
    groups = [exact, own.scaled(1 / counts[own.student]), rounded(exact, roundings * doubted)]
    everything = pooled(groups).in_runs()
    return everything.scaled(1 / totals(everything.student, everything.weight, students)[everything.student])


def _versions(answers: Sequence[OwnAnswer], roundings: Floats) -> Iterator[Candidates]:
    """Here each answer has a run of its own, as if it were a student."""
    typed, unit, worked_out = np.array([answer[1:4] for answer in answers], dtype=float).T
    has_working = np.array([answer.worked_out is not None for answer in answers])

    def carried(which: Indices, value: Floats, weight: float) -> Candidates:
        def trace(at: int) -> Step:
            source, as_typed, _, _, is_off = answers[which[at]]
            return Step(source.node, value.item(at), source=source, typed=as_typed, is_off=is_off)

        return listed(which, value, trace, weight)

    short, others = where(unit == 0), where(unit != 0)
    yield carried(short, typed[short], 1)
    yield (as_typed := carried(others, typed[others], _AS_TYPED))
    yield rounded(as_typed, _ROUNDED_AGAIN * roundings)

    worked, unworked = others[has_working[others]], others[~has_working[others]]
    full = carried(worked, worked_out[worked], _AS_WORKED_OUT)
    shorter = rounded(full, roundings)
    gap = np.abs(shorter.value - typed[shorter.student]) / unit[shorter.student]
    yield full.scaled(0.5)
    yield shorter.take(where((gap > 1e-6) & (gap < 0.5001)))

    # Anything that rounds to the answer, in slices that are narrow enough to be rounded themselves.
    for which, slices, share in ((worked, 1, _WITH_UNSEEN_DIGITS), (unworked, 5, _WRONG_WITH_UNSEEN_DIGITS)):
        middles = typed[which, None] + unit[which, None] * ((np.arange(slices) + 0.5) / slices - 0.5)
        sliced = carried(which.repeat(slices), middles.ravel(), share / slices)
        sliced.slack = unit[sliced.student] / slices / 2
        yield sliced
