"""The three ways in: typed text -> its readings, likeliest first."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from grader.answers import messages, scales
from grader.answers.arithmetic import literal
from grader.answers.asides import with_asides_opened
from grader.answers.clauses import split_clauses
from grader.answers.intervals import IntervalReading, interval_in
from grader.answers.lines import line_in
from grader.answers.mentions import mentions_in
from grader.answers.notation import plain_text
from grader.answers.numbers import NumberReading, number_in
from grader.answers.phrases import in_symbols
from grader.answers.prose import ProseReader
from grader.answers.prose_lines import line_in_prose
from grader.answers.readings import (
    Asked,
    BothSigns,
    Line,
    Number,
    PlusMinus,
    Range,
    Reading,
    Unreadable,
    Vocabulary,
)
from grader.answers.separators import every_reading, respell
from grader.answers.statements import statements_in
from grader.answers.values import ValueReader, ordered
from grader.answers.variables import tidy_equation
from grader.answers.words import WORD, Lexicon, lexicon_for

R = TypeVar("R", bound=Reading)

_NO_VOCABULARY = Vocabulary()

# Most answers have one of these shapes, which need neither cleaning nor the grammar.
_DIGITS = r"(?:[0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})"
_PLAIN_NUMBER = re.compile(rf"-?{_DIGITS}")
_PLAIN_INTERVAL = re.compile(rf"\((-?{_DIGITS}), (-?{_DIGITS})\)")
_PLAIN_LINE = re.compile(rf"[yŷ] ?= ?(-?{_DIGITS}) ?([-+]) ?({_DIGITS})x")

_POINT_ON_AXIS = re.compile(
    r"(?<![\w)])\( ?0(?:\.0+)?(?: ?[,;] |;|,(?!0\d)) ?(-? ?[\d.,]*\d(?: ?[a-z]+)?) ?\)"
)


def read_number(
    text: str, vocabulary: Vocabulary = _NO_VOCABULARY, asked: Asked | None = None
) -> tuple[NumberReading, ...]:
    """The readings of a number. A bound such as "p < 0.001" is a Range.

    Raises Unreadable if there is no safe reading.
    """
    if _PLAIN_NUMBER.fullmatch(text):
        return _plain_number(text)
    lexicon, plain = lexicon_for(vocabulary), plain_text(text)

    def read(text: str) -> tuple[NumberReading, ...]:
        return _terse_or_prose(text, lexicon, asked, _terse_number, ProseReader.number)

    spellings = [plain]
    if asked and asked.name == "intercept":
        asked = replace(asked, given=(0,))
        spellings = _without_point_on_axis(plain)
    return tuple(
        reading for each in spellings for reading in _at_each_scale(text, each, vocabulary, asked, read)
    )


@lru_cache(maxsize=20_000)
def _plain_number(text: str) -> tuple[Number, ...]:
    return every_reading(text, lambda convention: literal(respell(text, convention)))


def _without_point_on_axis(text: str) -> list[str]:
    """The intercept of "(0, 58.57)". In "(0,58)" the comma may be a decimal mark too."""
    height = _POINT_ON_AXIS.sub(r"\1", text)
    return [height, text] if re.fullmatch(r"\(0,[1-9]\d*\)", text) else [height]


def _terse_number(text: str, lexicon: Lexicon) -> tuple[NumberReading, ...]:
    lexicon.check_meaning(text)
    text = with_asides_opened(text)
    clauses = split_clauses(text, lexicon)
    readings = every_reading(
        text, lambda convention: number_in(clauses, ValueReader(lexicon, convention, expects_interval=False))
    )
    _check_sign(readings[0], text, lexicon)
    return readings


def read_interval(
    text: str, vocabulary: Vocabulary = _NO_VOCABULARY, asked: Asked | None = None
) -> tuple[IntervalReading, ...]:
    """The readings of an interval. A bare one-sided bound is a Number.

    Raises Unreadable if there is no safe reading.
    """
    if ends := _PLAIN_INTERVAL.fullmatch(text):
        return every_reading(
            text, lambda convention: ordered(*(literal(respell(end, convention)) for end in ends.groups()))
        )
    lexicon = lexicon_for(vocabulary)
    # Between two numbers, a tilde is the East Asian way to write a range.
    plain = re.sub(r"(?<=\d) ?~ ?(?=-?\.?\d)", " to ", plain_text(text))

    def read(text: str) -> tuple[IntervalReading, ...]:
        return _terse_or_prose(text, lexicon, asked, _terse_interval, ProseReader.interval)

    return _at_each_scale(text, plain, vocabulary, asked, read)


def _terse_interval(text: str, lexicon: Lexicon) -> tuple[IntervalReading, ...]:
    lexicon.check_meaning(text)
    text = with_asides_opened(text)
    clauses = split_clauses(text, lexicon)
    readings = every_reading(
        text, lambda convention: interval_in(clauses, ValueReader(lexicon, convention, expects_interval=True))
    )
    _check_sign(readings[0], re.sub(r"\blower\b(?! by|\.?$)", "", text), lexicon)
    if isinstance(readings[0], Number) and re.search(r"\b(?:margin|moe|me)\b", text):
        raise Unreadable(messages.NOT_AN_INTERVAL)
    return tuple(sorted(readings, key=lambda reading: isinstance(reading, Number)))


def numbers_beside_words(text: str, vocabulary: Vocabulary, asked: Asked) -> list[Number]:
    """In an answer with words and several numbers, those that are not in a sum or called something else."""
    lexicon, found = lexicon_for(vocabulary), list[Reading]()
    with suppress(Unreadable):
        plain = in_symbols(lexicon.with_stand_ins(plain_text(text)))
        for each in (
            statements_in(plain, asked, lexicon) if WORD.search(plain) and mentions_in(plain)[1:] else ()
        ):
            if not each.mention.is_arithmetic and (not each.label or asked.name in each.label):
                with suppress(Unreadable):
                    found.append(read_number(each.mention.text)[0])
    return [each for each in found if isinstance(each, Number)]


def read_line(text: str, vocabulary: Vocabulary = _NO_VOCABULARY) -> tuple[Line, ...]:
    """The readings of a straight line, solved for y.

    Raises Unreadable if there is no safe reading.
    """
    if plain := _PLAIN_LINE.fullmatch(text):
        coefficients = plain[1], plain[2] + plain[3]
        return every_reading(
            text, lambda convention: Line(*(literal(respell(each, convention)) for each in coefficients))
        )
    lexicon = lexicon_for(vocabulary)
    text = tidy_equation(in_symbols(lexicon.with_stand_ins(plain_text(text))))
    try:
        return _terse_line(text, lexicon)
    except Unreadable:
        with suppress(Unreadable):
            return every_reading(text, lambda convention: line_in_prose(text, lexicon, convention))
        raise


def _terse_line(text: str, lexicon: Lexicon) -> tuple[Line, ...]:
    lexicon.check_meaning(text)
    clauses = split_clauses(text, lexicon)
    readings = every_reading(text, lambda convention: line_in(text, clauses, lexicon, convention))
    _check_sign(readings[0], text, lexicon)
    return readings


def _at_each_scale(
    typed: str, plain: str, vocabulary: Vocabulary, asked: Asked | None, read: Callable[[str], tuple[R, ...]]
) -> tuple[R, ...]:
    """The readings of the text in the problem's unit, which may itself be thousands or millions."""
    lexicon = lexicon_for(vocabulary)
    text = lexicon.with_stand_ins(plain)
    power, is_certain = scales.power_of_answer(vocabulary, asked)
    if scales.has_scale(text):
        readings = read(in_symbols(scales.in_multiples_of(power, text, lexicon.units)))
        # "1.2k" may count the thousands themselves, but "$1.2k" is a sum of money.
        if power and not (is_certain and scales.is_money(typed)):
            with suppress(Unreadable):
                readings += read(in_symbols(scales.in_multiples_of(0, text, lexicon.units)))
        return readings
    readings = read(in_symbols(text))
    in_unit = scales.counted_in(power, readings[0]) if power and scales.is_money(typed) else None
    return (*readings, in_unit) if in_unit else readings


def _terse_or_prose(
    text: str,
    lexicon: Lexicon,
    asked: Asked | None,
    terse: Callable[[str, Lexicon], tuple[R, ...]],
    in_prose: Callable[[ProseReader], R],
) -> tuple[R, ...]:
    """The last value is the answer, unless it cannot be read or the student names another as the answer."""
    if asked is None or not WORD.search(text):
        return terse(text, lexicon)

    def as_prose() -> tuple[R, ...]:
        return every_reading(text, lambda convention: in_prose(ProseReader(text, asked, lexicon, convention)))

    try:
        readings = terse(text, lexicon)
    except Unreadable:
        with suppress(Unreadable):
            return as_prose()
        raise
    if isinstance(readings[0], BothSigns):
        # In "-0.41, so it drops by 0.41" the second sign is no answer.
        with suppress(Unreadable):
            return as_prose()
    if len(mentions := mentions_in(text)) < 2:
        return readings
    has_working = any(each.is_arithmetic or each.is_in_formula for each in mentions)
    if isinstance(readings[0], Number) and readings[0].value in asked.given and not has_working:
        return as_prose()  # "64 mph gives 32 mpg" ends on the question's own number
    is_mistaken = every_reading(
        text,
        lambda convention: ProseReader(text, asked, lexicon, convention).calls_it_something_else(readings[0]),
    )
    return as_prose() if any(is_mistaken) else readings


def _check_sign(reading: Reading, text: str, lexicon: Lexicon) -> None:
    """Refuse "decreases by 0.41", where the sign is in the words and not on the number."""
    match reading:
        case BothSigns():
            return
        case Range(low, high):
            signed = low or high
        case PlusMinus(centre, _):
            signed = centre
        case Line(_, slope):
            signed = slope
        case Number():
            signed = reading
    if signed and signed.value > 0 and lexicon.points_downward(text):
        raise Unreadable(messages.UNCLEAR_SIGN)
