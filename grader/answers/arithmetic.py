"""Work out a tree, keeping the typed precision of a number that is only negated or bracketed."""

import math
from collections.abc import Callable
from dataclasses import replace
from decimal import Context, Decimal, DivisionByZero, InvalidOperation, Overflow, Underflow
from typing import TypeAlias

from grader.answers import messages
from grader.answers.grammar import Node, branches
from grader.answers.readings import Number, Unreadable

LARGEST = 1e100
MAX_DECIMALS = 320

# The coefficient of each variable, and of CONSTANT.
Terms: TypeAlias = dict[str, Number]
CONSTANT = ""

ZERO = Number(0.0, 0)
# The coefficient of a bare variable.
UNTYPED_ONE = Number(1.0, 0)

# Decimal arithmetic, so that 160 - 166.76 is -6.76 to the last digit.
_DECIMAL = Context(
    prec=28, Emax=400, Emin=-400, traps=[DivisionByZero, InvalidOperation, Overflow, Underflow]
)


def literal(digits: str) -> Number:
    """The number for text such as -0.40 or 3.4e-3."""
    mantissa, _, exponent = digits.partition("e")
    if len(exponent) > 5:
        raise Unreadable(messages.OUT_OF_RANGE)
    return _checked(float(digits), len(mantissa.partition(".")[2]) - int(exponent or 0))


def _checked(value: float, decimals: int | None) -> Number:
    if abs(value) >= LARGEST or not -100 < (decimals or 0) <= MAX_DECIMALS:
        raise Unreadable(messages.OUT_OF_RANGE)
    return Number(value + 0.0, decimals)  # Adding zero turns -0.0 into 0.0.


def negated(number: Number) -> Number:
    return Number(0.0 - number.value, number.decimals, number.percent)


def quotient(top: Number, bottom: Number) -> Number:
    if bottom.value == 0:
        raise Unreadable(messages.DIVISION_BY_ZERO)
    if abs(bottom.value) == 1 and not bottom.percent:
        return top if bottom.value > 0 else negated(top)
    return _calculated(_DECIMAL.divide, top, bottom)


def constant(tree: Node) -> Number:
    """The value of a tree that must hold no variable."""
    return _only_constant(evaluate(tree), messages.NOT_UNDERSTOOD)


def evaluate(tree: Node) -> Terms:
    """The tree as a sum of terms. One that is not linear in its variables is Unreadable."""
    match tree.data, branches(tree):
        case "number", _:
            return {CONSTANT: literal(str(tree.children[0]))}
        case "percent", _:
            return {CONSTANT: replace(literal(str(tree.children[0])), percent=True)}
        case "mixed_number", _:
            return {CONSTANT: _mixed_number(str(tree.children[0]))}
        case "name", _:
            return {str(tree.children[0]): UNTYPED_ONE}
        case "negate", [operand]:
            return _opposite(evaluate(operand))
        case "add", [left, right]:
            return _sum(evaluate(left), evaluate(right))
        case "subtract" | "equation", [left, right]:
            return _sum(evaluate(left), _opposite(evaluate(right)))
        case "multiply", [left, right]:
            return _product(left, right)
        case "divide", [left, right]:
            divisor = _linear_operand(right)
            return {name: quotient(number, divisor) for name, number in evaluate(left).items()}
        case "power", [base, exponent]:
            return {CONSTANT: _calculated(_DECIMAL.power, _linear_operand(base), _linear_operand(exponent))}
        case "root", [operand]:
            return {CONSTANT: _calculated(_DECIMAL.sqrt, _linear_operand(operand))}
    raise Unreadable(messages.NOT_UNDERSTOOD)


def _calculated(operation: Callable[..., Decimal], *operands: Number) -> Number:
    # In "1 - 90.6%" the reader cannot know whether a proportion or a percentage is meant.
    if any(operand.percent for operand in operands):
        raise Unreadable(messages.NOT_UNDERSTOOD)
    try:
        result = operation(*(Decimal(repr(operand.value)) for operand in operands))
    except (Overflow, Underflow):
        raise Unreadable(messages.OUT_OF_RANGE) from None
    except ArithmeticError:
        raise Unreadable(messages.NO_REAL_VALUE) from None
    return _checked(float(result), None)


def _only_constant(terms: Terms, complaint: str) -> Number:
    if terms.keys() != {CONSTANT}:
        raise Unreadable(complaint)
    return terms[CONSTANT]


def _linear_operand(tree: Node) -> Number:
    return _only_constant(evaluate(tree), messages.NOT_A_LINE)


def _mixed_number(text: str) -> Number:
    whole, top, bottom = map(literal, text.replace("/", " ").split())
    fraction = quotient(top, bottom)
    if fraction.value >= 1:
        raise Unreadable(messages.SEVERAL_ANSWERS)
    return _calculated(_DECIMAL.add, whole, fraction)


def _opposite(terms: Terms) -> Terms:
    return {name: negated(number) for name, number in terms.items()}


def _sum(left: Terms, right: Terms) -> Terms:
    return left | right | {name: _added(left[name], right[name]) for name in left if name in right}


def _added(left: Number, right: Number) -> Number:
    if left.percent and right.percent:
        return replace(_added(Number(left.value, None), Number(right.value, None)), percent=True)
    return _calculated(_DECIMAL.add, left, right)


def _product(left: Node, right: Node) -> Terms:
    factor, terms = evaluate(left), evaluate(right)
    if right.data == "power" and factor.keys() == {CONSTANT}:
        scientific = _scientific(factor[CONSTANT], right, terms[CONSTANT])
        if scientific:
            return {CONSTANT: scientific}
    if factor.keys() != {CONSTANT}:
        factor, terms = terms, factor
    multiplier = _only_constant(factor, messages.NOT_A_LINE)
    return {name: _multiplied(multiplier, number, name) for name, number in terms.items()}


def _scientific(mantissa: Number, power: Node, scale: Number) -> Number | None:
    """3.4 * 10^-3 as the literal 3.4e-3, or None if the product is of some other kind."""
    base = branches(power)[0]
    if mantissa.decimals is None or base.data != "number" or base.children != ["10"] or scale.value <= 0:
        return None
    exponent = math.log10(scale.value)
    if not exponent.is_integer():
        return None
    return _checked(_calculated(_DECIMAL.multiply, mantissa, scale).value, mantissa.decimals - int(exponent))


def _multiplied(multiplier: Number, number: Number, name: str) -> Number:
    if name != CONSTANT and number == UNTYPED_ONE:
        return multiplier
    if name != CONSTANT and number == negated(UNTYPED_ONE):
        return negated(multiplier)
    if number == Number(100, 0, percent=True):
        return replace(_calculated(_DECIMAL.multiply, multiplier, Number(100, 0)), percent=True)
    return _calculated(_DECIMAL.multiply, multiplier, number)
