"""Clauses -> the interval or bound that they give."""

import re

from grader.answers import messages
from grader.answers.agreement import one_answer
from grader.answers.arithmetic import ZERO
from grader.answers.clauses import Clause, Joint
from grader.answers.numbers import MAX_RESTATEMENTS, joined_bounds
from grader.answers.readings import BothSigns, Number, PlusMinus, Range, Unreadable
from grader.answers.values import UNSIGNED, ValueReader, ordered
from grader.answers.words import LABELS, word_set

IntervalReading = Range | PlusMinus | Number

_LOWER = word_set("lower low left min minimum lwr lb ll lcl l lowerbound lowerlimit")
_UPPER = word_set("upper high right max maximum upr ub ul ucl u upperbound upperlimit")
_INTERVAL_WORDS = word_set("ci pi interval bounds limits ends endpoints confident")
_DASHED = re.compile(rf"\(?(-?{UNSIGNED}) ?--? ?(-?{UNSIGNED})\)?")


def interval_in(clauses: list[Clause], reader: ValueReader) -> IntervalReading:
    *earlier, last = clauses
    if not earlier:
        return _lone_reading(last, reader)
    answer = _reading(last, reader)
    if isinstance(answer, Number):
        return _with_other_end(earlier, last, answer, reader)
    joint = last.joint
    for clause in reversed(earlier[-MAX_RESTATEMENTS:]):
        # "(0.2, 0.6), so slope > 0" draws a conclusion from the interval, and is checked against it.
        if joint is Joint.THEN and not _is_about_zero(answer):
            break
        answer = _with_earlier_statement(clause, joint, answer, reader)
        joint = clause.joint
    return answer


def same_interval(earlier: IntervalReading, later: IntervalReading) -> IntervalReading:
    """One interval from two statements of it, in either form. Different intervals are Unreadable."""
    match earlier, later:
        case (PlusMinus() as estimate, Range() as ends) | (Range() as ends, PlusMinus() as estimate):
            if _spans(estimate, ends):
                return ends
    return one_answer(earlier, later)


def _reading(clause: Clause, reader: ValueReader) -> IntervalReading:
    value = reader.read(clause)
    if isinstance(value, BothSigns):
        raise Unreadable(messages.NOT_AN_INTERVAL)
    return value


def _lone_reading(clause: Clause, reader: ValueReader) -> IntervalReading:
    symbols = reader.symbols(reader.steps(clause)[-1])
    side = _side(clause)
    if side is None and (dashed := _DASHED.fullmatch(symbols)):
        return _dashed(dashed, reader)
    value = _reading(clause, reader)
    if not isinstance(value, Number):
        return value
    # (1,750) is a pair, and so may be "24/31" and "(-6)-(-2)". A bound that is worked out has a product.
    if symbols.startswith("(") or (value.decimals is None and not re.search(r"\*|\d ?\(", symbols)):
        raise Unreadable(messages.NOT_AN_INTERVAL)
    # In "4.5 ± 2(0.125) = 0.25" the last number is no bound.
    if any(re.search(r"±|^\([-\d.]+[,;]", step) for step in clause.steps[:-1]):
        raise Unreadable(messages.NOT_AN_INTERVAL)
    if side is None:
        return value
    return Range(value, None) if side == "lower" else Range(None, value)


def _dashed(dashed: re.Match[str], reader: ValueReader) -> Range:
    """The interval "1.2 - 3.4". With its ends out of order it may be a subtraction."""
    first, second = dashed[1], dashed[2]
    if "--" in dashed[0] and not second.startswith("-") and first.startswith("-"):
        if "-- " in dashed[0]:
            raise Unreadable(messages.UNCLEAR_SIGN)
        second = f"-{second}"
    low, high = reader.value(first), reader.value(second)
    if not (isinstance(low, Number) and isinstance(high, Number)):
        raise Unreadable(messages.NOT_AN_INTERVAL)
    if low.value > high.value and not (first.startswith("-") and second.startswith("-")):
        raise Unreadable(messages.NOT_AN_INTERVAL)
    return ordered(low, high)


def _side(clause: Clause) -> str | None:
    words = set(clause.label)
    if bool(words & _LOWER) == bool(words & _UPPER):
        return None
    return "lower" if words & _LOWER else "upper"


def _with_other_end(earlier: list[Clause], last: Clause, end: Number, reader: ValueReader) -> IntervalReading:
    """The reading of an answer that ends in a single number."""
    if last.joint is Joint.OR:
        raise Unreadable(messages.SEVERAL_ANSWERS)
    stands_apart = len(earlier) == 1 or earlier[-1].joint is Joint.THEN
    is_bare_pair = stands_apart and _is_bare(earlier[0], reader) and _is_bare(last, reader)
    if is_bare_pair or {_side(earlier[-1]), _side(last)} == {"lower", "upper"}:
        other_end = _reading(earlier[-1], reader)
        if isinstance(other_end, Number):
            return ordered(other_end, end)
    is_working = (len(each.steps) > 1 and "±" not in each.text and not _side(each) for each in earlier)
    if _side(last) and all(is_working):
        return _lone_reading(last, reader)
    raise Unreadable(messages.NOT_AN_INTERVAL)


def _is_bare(clause: Clause, reader: ValueReader) -> bool:
    """True unless the clause is labelled as something other than an end, such as the margin."""
    if _INTERVAL_WORDS & set(clause.label):
        return True
    if len(clause.steps) > 1:
        return all(reader.lexicon.is_unit(word) for word in clause.label)
    return not LABELS.intersection(clause.label) - {"e"}


def _with_earlier_statement(
    clause: Clause, joint: Joint, answer: Range | PlusMinus, reader: ValueReader
) -> Range | PlusMinus:
    """The answer, once it is checked that the clause before it is working or says the same."""
    try:
        earlier = _reading(clause, reader)
    except Unreadable:
        if joint is Joint.OR or not (len(clause.steps) > 1 or "±" in clause.text):
            raise
        return answer
    match earlier, answer:
        case Range(), Range() if _is_about_zero(answer) and joint is not Joint.OR and earlier.low:
            return earlier
        case Range(), Range() if joint is not Joint.OR:
            return answer if _is_unevaluated(earlier) else joined_bounds(earlier, answer)
        case PlusMinus(), Range() if joint is not Joint.OR or _spans(earlier, answer):
            return answer
        case Range(), PlusMinus() if _spans(answer, earlier):
            return earlier
        case PlusMinus(), PlusMinus() if joint is not Joint.OR and earlier.margin.decimals is None:
            return answer
        case Number(), _ if joint is not Joint.OR and (clause.label or _is_inside(earlier, answer)):
            return answer
        case Range() | PlusMinus(), _:
            return one_answer(earlier, answer)
    raise Unreadable(messages.SEVERAL_ANSWERS)


def _is_about_zero(answer: Range | PlusMinus) -> bool:
    return answer in (Range(ZERO, None), Range(None, ZERO))


def _is_unevaluated(bounds: Range) -> bool:
    return all(end is not None and end.decimals is None for end in (bounds.low, bounds.high))


def _is_inside(estimate: Number, answer: Range | PlusMinus) -> bool:
    if isinstance(answer, PlusMinus) or answer.low is None or answer.high is None:
        return False
    return answer.low.value < estimate.value < answer.high.value


def _spans(estimate: PlusMinus, bounds: Range) -> bool:
    """True if the two forms give the same interval, to within the rounding of each number."""
    if bounds.low is None or bounds.high is None:
        return False
    numbers = (estimate.centre, estimate.margin, bounds.low, bounds.high)
    slack = max(2 * 10.0 ** -(9 if number.decimals is None else number.decimals) for number in numbers)
    centre, margin, low, high = (number.value for number in numbers)
    return abs(centre - margin - low) <= slack and abs(centre + margin - high) <= slack
