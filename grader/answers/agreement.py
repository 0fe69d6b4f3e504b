"""Whether two things that a student typed are one answer, told twice."""

from dataclasses import replace
from typing import TypeVar

from grader.answers import messages
from grader.answers.readings import BothSigns, Line, Number, PlusMinus, Range, Reading, Unreadable

R = TypeVar("R", bound=Reading)


def is_rounding_of(short: Reading | None, long: Reading | None) -> bool:
    """True if `short` says what the typed digits of `long` say, but less precisely."""
    pairs = _paired_numbers(short, long)
    return (
        bool(pairs)
        and all(precise.decimals is not None and _stands_for(rough, precise) for rough, precise in pairs)
        and any(_last_place(rough) > 1.5 * _last_place(precise) for rough, precise in pairs)
    )


def at_last_nonzero_digit(reading: Reading) -> Reading:
    """21400 as a number of hundreds, which is what it means in "21437 ≈ 21400"."""
    if not isinstance(reading, Number) or reading.decimals != 0 or reading.value == 0:
        return reading
    digits = f"{reading.value:.0f}"
    return replace(reading, decimals=len(digits.rstrip("0")) - len(digits))


def one_answer(earlier: R, later: R) -> R:
    """The more precise of two statements of an answer. Different answers are Unreadable."""
    if is_rounding_of(later, earlier):
        return earlier
    pairs = _paired_numbers(earlier, later)
    if pairs and all(_stands_for(one, other) or _stands_for(other, one) for one, other in pairs):
        return later
    raise Unreadable(messages.SEVERAL_ANSWERS)


def contains(bounds: Range, number: Number) -> bool:
    return (bounds.low is None or _size(bounds.low) <= _size(number)) and (
        bounds.high is None or _size(number) <= _size(bounds.high)
    )


def _paired_numbers(one: Reading | None, other: Reading | None) -> list[tuple[Number, Number]]:
    match one, other:
        case Number(), Number():
            return [(one, other)]
        case BothSigns(), BothSigns():
            return [(one.size, other.size)]
        case PlusMinus(), PlusMinus():
            return [(one.centre, other.centre), (one.margin, other.margin)]
        case Line(), Line():
            return [(one.intercept, other.intercept), (one.slope, other.slope)]
        case Range(), Range() if (not one.low, not one.high) == (not other.low, not other.high):
            return _paired_numbers(one.low, other.low) + _paired_numbers(one.high, other.high)
    return []


def _size(number: Number) -> float:
    return number.value / 100 if number.percent else number.value


def _last_place(number: Number) -> float:
    if number.decimals is None:
        return 0.0
    return 10.0 ** -(number.decimals + 2 * number.percent)


def _stands_for(rough: Number, precise: Number) -> bool:
    gap = abs(_size(rough) - _size(precise))
    return gap <= _last_place(rough) / 2 + 1e-12 * abs(_size(precise))
