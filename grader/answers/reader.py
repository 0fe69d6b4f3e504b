"""The three ways in: typed text -> its readings, likeliest first."""

import re
from functools import lru_cache

from grader.answers import messages
from grader.answers.arithmetic import literal
from grader.answers.asides import with_asides_opened
from grader.answers.clauses import split_clauses
from grader.answers.intervals import IntervalReading, interval_in
from grader.answers.lines import line_in
from grader.answers.notation import plain_text
from grader.answers.numbers import NumberReading, number_in
from grader.answers.phrases import in_symbols
from grader.answers.readings import BothSigns, Line, Number, PlusMinus, Range, Reading, Unreadable, Vocabulary
from grader.answers.separators import every_reading, respell
from grader.answers.values import ValueReader, ordered
from grader.answers.variables import tidy_equation
from grader.answers.words import Lexicon, lexicon_for

_NO_VOCABULARY = Vocabulary()

# Most answers have one of these shapes, which need neither cleaning nor the grammar.
_DIGITS = r"(?:[0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})"
_PLAIN_NUMBER = re.compile(rf"-?{_DIGITS}")
_PLAIN_INTERVAL = re.compile(rf"\((-?{_DIGITS}), (-?{_DIGITS})\)")
_PLAIN_LINE = re.compile(rf"[yŷ] ?= ?(-?{_DIGITS}) ?([-+]) ?({_DIGITS})x")


def read_number(text: str, vocabulary: Vocabulary = _NO_VOCABULARY) -> tuple[NumberReading, ...]:
    """The readings of a number. A bound such as "p < 0.001" is a Range.

    Raises Unreadable if there is no safe reading.
    """
    if _PLAIN_NUMBER.fullmatch(text):
        return _plain_number(text)
    lexicon = lexicon_for(vocabulary)
    text = with_asides_opened(_prepared(plain_text(text), lexicon))
    clauses = split_clauses(text, lexicon)
    readings = every_reading(
        text, lambda convention: number_in(clauses, ValueReader(lexicon, convention, expects_interval=False))
    )
    _check_sign(readings[0], text, lexicon)
    return readings


@lru_cache(maxsize=20_000)
def _plain_number(text: str) -> tuple[Number, ...]:
    return every_reading(text, lambda convention: literal(respell(text, convention)))


def read_interval(text: str, vocabulary: Vocabulary = _NO_VOCABULARY) -> tuple[IntervalReading, ...]:
    """The readings of an interval. A bare one-sided bound is a Number.

    Raises Unreadable if there is no safe reading.
    """
    if plain := _PLAIN_INTERVAL.fullmatch(text):
        return every_reading(
            text, lambda convention: ordered(*(literal(respell(end, convention)) for end in plain.groups()))
        )
    lexicon = lexicon_for(vocabulary)
    # Between two numbers, a tilde is the East Asian way to write a range.
    text = re.sub(r"(?<=\d) ?~ ?(?=-?\.?\d)", " to ", plain_text(text))
    text = with_asides_opened(_prepared(text, lexicon))
    clauses = split_clauses(text, lexicon)
    readings = every_reading(
        text, lambda convention: interval_in(clauses, ValueReader(lexicon, convention, expects_interval=True))
    )
    _check_sign(readings[0], re.sub(r"\blower\b(?! by|\.?$)", "", text), lexicon)
    if isinstance(readings[0], Number) and re.search(r"\b(?:margin|moe|me)\b", text):
        raise Unreadable(messages.NOT_AN_INTERVAL)
    return tuple(sorted(readings, key=lambda reading: isinstance(reading, Number)))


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
    text = tidy_equation(_prepared(plain_text(text), lexicon))
    clauses = split_clauses(text, lexicon)
    readings = every_reading(text, lambda convention: line_in(text, clauses, lexicon, convention))
    _check_sign(readings[0], text, lexicon)
    return readings


def _prepared(text: str, lexicon: Lexicon) -> str:
    text = in_symbols(lexicon.with_stand_ins(text))
    lexicon.check_meaning(text)
    return text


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
