"""The ways to read commas, points and spaces in numbers: 1,750 is 1750 or 1.75."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from grader.answers import messages
from grader.answers.readings import Unreadable

T = TypeVar("T")


class Convention(Enum):
    DECIMAL_POINT = auto()  # 1,750.5
    DECIMAL_COMMA = auto()  # 1.750,5
    UNGROUPED = auto()  # (100,200) holds two numbers
    EITHER_MARK = auto()  # 58,57 - 0.414x


def _grouped(marks: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.])(?<!\d,)[1-9]\d{{0,2}}([{marks}])\d{{3}}(?:\1\d{{3}})*+(?!\d|e[-+]?\d)")


_GROUPED = {Convention.DECIMAL_POINT: _grouped(", '"), Convention.DECIMAL_COMMA: _grouped(". '")}
_COMMA_DECIMAL = re.compile(r"(?<![\d.])(\d++),(\d++)(?!\.\d)")
_DEPENDS_ON_CONVENTION = re.compile(r"\d,\d|(?<![\d.])[1-9]\d{0,2}[. ']\d{3}(?!\d)")


def respell(text: str, convention: Convention, *, in_pair: bool = False) -> str:
    """The text with decimal points and no grouping. Only in a pair can a comma be left between digits."""
    if convention is Convention.DECIMAL_POINT and not re.search(r"[, ']", text):
        return text
    if convention in _GROUPED:
        text = _GROUPED[convention].sub(lambda number: number[0].replace(number[1], ""), text)
    if convention is Convention.DECIMAL_COMMA and re.search(r"\.\d", text):
        raise Unreadable(messages.UNCLEAR_SEPARATORS)
    if convention in (Convention.DECIMAL_COMMA, Convention.EITHER_MARK):
        text = _COMMA_DECIMAL.sub(r"\1.\2", text)
        # 1,5,7 could be parted at either comma.
        if re.search(r"\.\d+,\d++(?!\.)", text):
            raise Unreadable(messages.UNCLEAR_SEPARATORS)
    if re.search(r"\d,0\d" if in_pair else r"\d,\d", text):
        raise Unreadable(messages.UNCLEAR_SEPARATORS)
    return text


def every_reading(text: str, read: Callable[[Convention], T]) -> tuple[T, ...]:
    """What `read` makes of the text under each convention that fits it, likeliest first."""
    if not _DEPENDS_ON_CONVENTION.search(text):
        return (read(Convention.DECIMAL_POINT),)
    readings: list[T] = []
    reasons: list[str] = []
    for convention in Convention:
        # People keep to one decimal mark, so a mixture is the last resort.
        if convention is Convention.EITHER_MARK and readings:
            break
        try:
            readings.append(read(convention))
        except Unreadable as refusal:
            reasons.append(str(refusal))
    if not readings:
        raise Unreadable(min(reasons, key=lambda reason: reason == messages.UNCLEAR_SEPARATORS))
    return tuple(dict.fromkeys(readings))
