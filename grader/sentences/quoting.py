"""Whether a number in a sentence stands for a value. The rules are those for any other number."""

from collections.abc import Iterable
from math import isfinite

from grader.answers import Number
from grader.precision import magnitude, target_of
from grader.sentences.context import Fit
from grader.sentences.facts import Quotable, Value
from grader.sentences.lexicon import Token
from grader.stats.graph import Kind


def fit(token: Token, values: Iterable[Quotable]) -> Fit:
    if not (isfinite(token.value) and isfinite(token.place)):
        return Fit.WRONG
    number = Number(token.value, max(0, -magnitude(token.place)) if token.place else None)
    best = Fit.WRONG
    for value in values:
        if (best := max(best, _fit(number, value))) is Fit.RIGHT:
            break
    return best


def _fit(number: Number, value: Quotable) -> Fit:
    if isinstance(value, Value):
        return value.numbers.fit(value.name, number, value.multiple) if value.multiple else _fit(number, 0)
    target = target_of(number, Kind.PLAIN).to_any_digits()
    if target.passes(value):
        return Fit.RIGHT
    return Fit.NEAR if target.coarse and target.coarse.holds(value) else Fit.WRONG


def sizes_of(values: Iterable[Quotable]) -> list[Quotable]:
    return [value * -1 if float(value) < 0 else value for value in values]


def is_quote(number: Token, values: Iterable[Quotable]) -> bool:
    """True for one of the values, whatever its sign, and as a percentage too."""
    sizes = sizes_of(values)
    return is_value(number._replace(value=abs(number.value)), [*sizes, *(size * 100 for size in sizes)])


def is_value(number: Token, values: Iterable[Quotable]) -> bool:
    return fit(number, values) is Fit.RIGHT
