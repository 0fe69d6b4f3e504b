"""What goes into the next step when the student has written an answer for this one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grader.marking.candidates import Candidates, listed, pooled, rounded
from grader.marking.records import Source, Step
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


def versions(answers: Sequence[OwnAnswer], exact: Candidates, roundings: Floats) -> Candidates:
    """Each answer as typed, with more digits or fewer; or the exact value. Never a rounding against it."""
    groups = [exact.scaled(_EXACT_INSTEAD)]
    groups += [group.scaled(1 / len(answers)) for answer in answers for group in _versions(answer, roundings)]
    if all(answer.is_off and answer.unit for answer in answers):
        # The working may have been right, and only the answer written down wrong.
        groups.append(rounded(groups[0], roundings))
    everything = pooled(groups)
    return everything.scaled(1 / everything.weight.sum())


def _versions(answer: OwnAnswer, roundings: Floats) -> list[Candidates]:
    step = Step(
        answer.source.node, answer.value, source=answer.source, typed=answer.value, is_off=answer.is_off
    )
    if not answer.unit:
        return [listed([step], [1])]
    typed = listed([step], [_AS_TYPED])
    groups = [typed, rounded(typed, _ROUNDED_AGAIN * roundings)]

    if answer.worked_out is not None:
        full = listed([step._replace(value=answer.worked_out)], [_AS_WORKED_OUT])
        shorter = rounded(full, roundings)
        gap = np.abs(shorter.value - answer.value) / answer.unit
        longer_than_typed = shorter.take(np.flatnonzero((gap > 1e-6) & (gap < 0.5001)))
        groups += [full.scaled(0.5), longer_than_typed]

    # Anything that rounds to the answer, in slices that are narrow enough to be rounded themselves.
    slices, share = (5, _WRONG_WITH_UNSEEN_DIGITS) if answer.worked_out is None else (1, _WITH_UNSEEN_DIGITS)
    middles = [answer.value + answer.unit * ((each + 0.5) / slices - 0.5) for each in range(slices)]
    steps = [step._replace(value=middle) for middle in middles]
    return [*groups, listed(steps, [share / slices] * slices, slack=answer.unit / slices / 2)]
