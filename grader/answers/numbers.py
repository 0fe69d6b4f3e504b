"""Clauses -> the one number, or bound on a p-value, that they give."""

import re
from contextlib import suppress
from functools import reduce

from grader.answers import messages
from grader.answers.agreement import contains, is_rounding_of, one_answer
from grader.answers.arithmetic import literal, negated
from grader.answers.clauses import Clause, Joint
from grader.answers.readings import BothSigns, Number, PlusMinus, Range, Unreadable
from grader.answers.values import ValueReader, ordered
from grader.answers.words import X_NAME, word_set

NumberReading = Number | BothSigns | Range

MAX_RESTATEMENTS = 6

# Worked out on the way to something else, when something else follows.
_INGREDIENTS = word_set(f"x {X_NAME} xbar ybar sx sy sxx sxy syy sse ssr sst mse msr ssxx ssxy ssyy")
_TABLE_LEVEL = r"(0?\.(?:0*(?:1|2|5|25)0?))"
_OPERATOR = re.compile(r"[\w)] ?[-+*/^(] ?[\w(.-]|sqrt")


def number_in(clauses: list[Clause], reader: ValueReader) -> NumberReading:
    answers = [
        clause for index, clause in enumerate(clauses) if not _is_working(clause, clauses[index + 1 :])
    ]
    # "5, 5" may be 5.5 with a stray space.
    is_split = len(answers) == 2 and answers[0].text.isdigit() and answers[0].text == answers[1].text
    if len(answers) > MAX_RESTATEMENTS or is_split:
        raise Unreadable(messages.SEVERAL_ANSWERS)
    answer = reduce(combined, [_reading(clause, reader) for clause in answers])
    if len(clauses) > 1 and clauses[-1].joint is Joint.THEN:
        # "p = 0.0034, so p < 0.05" and "0.5184 -> 0.52" only repeat the answer more loosely.
        with suppress(Unreadable):
            earlier = _reading(clauses[-2], reader)
            if is_rounding_of(answer, earlier) or _bounds(answer, earlier):
                return earlier
    return answer


def _bounds(bound: NumberReading, number: NumberReading) -> bool:
    """True for a one-sided bound that a probability satisfies."""
    if not (isinstance(bound, Range) and isinstance(number, Number)):
        return False
    return None in (bound.low, bound.high) and 0 <= number.value <= 1 and contains(bound, number)


def _reading(clause: Clause, reader: ValueReader) -> NumberReading:
    symbols = reader.symbols(reader.steps(clause)[-1])
    # Neighbouring columns of a t table are a bracket for the p-value, and not a subtraction.
    if columns := re.fullmatch(rf"{_TABLE_LEVEL} ?- ?{_TABLE_LEVEL}", symbols):
        return ordered(literal(columns[1]), literal(columns[2]))
    if compared := re.fullmatch(rf"(0?\.\d+) ?[<>] ?{_TABLE_LEVEL}", symbols):
        return literal(compared[1])
    # "27-28" may be a subtraction or a guess between the two.
    if (dashed := re.fullmatch(r"(\d*\.?\d+)-(\d*\.?\d+)", symbols)) and _could_be_range(*dashed.groups()):
        raise Unreadable(messages.SEVERAL_ANSWERS)
    value = reader.read(clause)
    if isinstance(value, PlusMinus):
        raise Unreadable(messages.NOT_A_NUMBER)
    if isinstance(value, Range) and re.search(r"[,;]", symbols) and not _is_bracket_for_p(value, symbols):
        raise Unreadable(messages.SEVERAL_ANSWERS)
    return value


def _could_be_range(first: str, second: str) -> bool:
    low, high = literal(first), literal(second)
    return low.value < high.value and low.decimals == high.decimals


def _is_bracket_for_p(bounds: Range, symbols: str) -> bool:
    ends = (bounds.low, bounds.high)
    return symbols.startswith("(") and all(end is not None and 0 <= end.value <= 1 for end in ends)


def _is_working(clause: Clause, later: list[Clause]) -> bool:
    """True if the clause leads up to a later one, and so is no rival answer."""
    if not later or later[0].joint is Joint.OR or clause.joint is Joint.OR:
        return any(each.joint is Joint.THEN for each in later)
    if clause.has_condition or any(each.joint is Joint.THEN for each in later):
        return True
    if _is_ingredient(clause) and not _is_ingredient(later[-1]):
        return True
    is_unfinished = bool(_OPERATOR.search(clause.steps[-1])) and "<" not in clause.steps[-1]
    if is_unfinished and later[0].joint is Joint.LINE:
        return True
    return len(clause.steps) > 1 and any(_uses(each, clause) for each in later)


def _is_ingredient(clause: Clause) -> bool:
    return len(clause.label) == 1 and clause.label[0] in _INGREDIENTS


def _uses(clause: Clause, earlier: Clause) -> bool:
    """True if the clause calculates with the earlier one's name or value."""
    mentions = {*earlier.label, earlier.steps[-1].lstrip("-0")}
    return any(
        term.lstrip("0") in mentions
        for step in clause.steps[:-1]
        if _OPERATOR.search(step)
        for term in re.findall(r"[\w.]+", step.replace("_", ""))
    )


def combined(earlier: NumberReading, later: NumberReading) -> NumberReading:
    match earlier, later:
        case Number(), Number() if earlier.value * later.value < 0 and earlier == negated(later):
            return BothSigns(earlier if earlier.value > 0 else later)
        case Number(), Range() if _bounds(later, earlier):
            return earlier
        case Range(), Number() if _bounds(earlier, later):
            return later
        case Range(), Range():
            return joined_bounds(earlier, later)
    return one_answer(earlier, later)


def joined_bounds(earlier: Range, later: Range) -> Range:
    """One range from two halves, such as "p > 0.01 and p < 0.02"."""
    match earlier, later:
        case (Range(Number() as low, None), Range(None, Number() as high)) | (
            Range(None, Number() as high),
            Range(Number() as low, None),
        ) if low.value <= high.value:
            return ordered(low, high)
    return one_answer(earlier, later)
