"""Thousands and millions: "$367k" is 367,000 dollars, or 367 where the unit is thousands of dollars."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import TypeVar

from grader.answers import messages
from grader.answers.readings import Asked, Number, Range, Reading, Unreadable, Vocabulary

R = TypeVar("R", bound=Reading)

_POWERS = {"k": 3, "thousand": 3, "grand": 3, "million": 6, "mil": 6, "mn": 6, "billion": 9, "bn": 9}
_SCALED = re.compile(rf"(?<![\w.,])([\d.,]*\d) ?({'|'.join(_POWERS)})s?\b(?! ?[=/])")
_MONEY = re.compile(r"[$€£¥₹]|\b(?:dollars?|euros?|usd|eur|gbp)\b", re.IGNORECASE)
# In "10 to 20 thousand" and "1/2 million" the word may belong to more than its own number.
_SHARED = re.compile(r"\d ?(?:to|and|[-,;/^±]|\+/?-) ?-?$")
_IN_UNIT_OF_X = ("mean_x", "sd_x", "sum_x", "inverse_predict")
_STATED = {
    9: r"\bbillions?\b",
    6: r"\bmillions?\b|\b1,?000,?000s?\b|[$€£] ?m\b",
    3: r"\bthousands?\b|(?<![\d,.])1?,?'?000'?s?\b(?!,\d)|[$€£] ?k\b|\bk ?[$€£]",
}


def power_of_answer(vocabulary: Vocabulary, asked: Asked | None) -> tuple[int, bool]:
    """The power of ten that the answer is counted in, and whether its unit says so or only the story."""
    is_x = asked is not None and asked.name in _IN_UNIT_OF_X
    unit = (vocabulary.units or ("",))[0 if is_x else -1]
    if power := _power_of(unit):
        return power, asked is None or asked.name != "number"
    names = vocabulary.x_names if is_x else vocabulary.y_names
    told = re.findall(r"\bin [$€£]?(?:\w+ions|thousands|1,?000s)", "" if unit else vocabulary.story.lower())
    return max(map(_power_of, [*names, *told]), default=0), False


def _power_of(unit: str) -> int:
    """3 for "thousands of dollars" and "$1000s", but 0 for "per thousand"."""
    counted = re.split(r"\bper\b|/", unit.lower())[0]
    return next((power for power, words in _STATED.items() if re.search(words, counted)), 0)


def is_money(text: str) -> bool:
    return bool(_MONEY.search(text))


def has_scale(text: str) -> bool:
    return bool(_SCALED.search(text))


def in_multiples_of(power: int, text: str, units: tuple[str, ...]) -> str:
    """The text with its scale words as powers of ten, counted in a unit of 10^power."""

    def written_out(match: re.Match[str]) -> str:
        digits, word = match.groups()
        if word in units:  # kelvin
            return match[0]
        if (word == "k" and {"kg", "km"} & {*units}) or (word == "million" and "m" in units):
            raise Unreadable(messages.UNCLEAR_WORD.format(word=word))
        exponent = _POWERS[word] - power
        if exponent and _SHARED.search(text[max(0, match.start() - 8) : match.start()]):
            raise Unreadable(messages.UNCLEAR_WORD.format(word=word))
        return f"{digits}*10^{exponent}" if exponent else digits

    return _SCALED.sub(written_out, text)


def counted_in(power: int, reading: R) -> R | None:
    """A sum of money that was written in full, in a unit of 10^power. None if it is too small to be one."""
    if isinstance(reading, Number) and abs(reading.value) >= 1000:
        value = float(Decimal(repr(reading.value)).scaleb(-power))
        digits = f"{reading.value:.0f}"
        # The zeros that end $367,000 only fill it out.
        zeros = min(power, len(digits) - len(digits.rstrip("0"))) if reading.decimals == 0 else 0
        decimals = None if reading.decimals is None else reading.decimals + power - zeros
        return replace(reading, value=value, decimals=decimals)
    if isinstance(reading, Range) and reading.low and reading.high:
        low, high = counted_in(power, reading.low), counted_in(power, reading.high)
        return replace(reading, low=low, high=high) if low and high else None
    return None
