"""Clauses -> the straight line that they give, solved for y."""

import re
from contextlib import suppress

from grader.answers import messages
from grader.answers.agreement import is_rounding_of, one_answer
from grader.answers.arithmetic import CONSTANT, ZERO, Terms, evaluate, negated, quotient
from grader.answers.clauses import Clause, Joint, has_number
from grader.answers.grammar import Node, branches, parse
from grader.answers.numbers import MAX_RESTATEMENTS
from grader.answers.readings import Line, Number, Unreadable
from grader.answers.separators import Convention, respell
from grader.answers.values import ValueReader
from grader.answers.variables import Variables
from grader.answers.words import X_NAME, Lexicon, word_set

_SLOPE = word_set("slope gradient m b1 β1 beta1")
_INTERCEPT = word_set("intercept constant c b0 β0 beta0")
_MENTIONS_X = re.compile(rf"x(?:_?i)?\b|{X_NAME}")


def line_in(text: str, clauses: list[Clause], lexicon: Lexicon, convention: Convention) -> Line:
    numbers = ValueReader(lexicon, convention, expects_interval=False)
    if len(clauses) == 1:
        return equation_in(clauses[0], lexicon, convention)
    equations = [clause for clause in clauses[-MAX_RESTATEMENTS:] if not _states_number(clause, numbers)]
    if not equations:
        return _from_coefficients(text, clauses, numbers)
    *earlier, last = equations
    line = equation_in(last, lexicon, convention)
    if any(each.joint is Joint.OR or not each.label for each in clauses if each not in equations):
        raise Unreadable(messages.SEVERAL_ANSWERS)
    # "y = 58.57" with "- 0.414x" on the next line may be one equation.
    if len(last.steps) == 1 and last.joint is not Joint.THEN:
        raise Unreadable(messages.NOT_A_LINE)
    joint = last.joint
    for clause in reversed(earlier):
        try:
            other = equation_in(clause, lexicon, convention)
        except Unreadable:
            if joint is Joint.OR:
                raise
        else:
            is_working = joint is Joint.THEN or (joint is not Joint.OR and _is_unsimplified(other))
            if is_rounding_of(line, other) or not is_working:
                line = one_answer(other, line)
        joint = clause.joint
    return line


def _is_unsimplified(line: Line) -> bool:
    return line.intercept.decimals is None or line.slope.decimals is None


def _states_number(clause: Clause, numbers: ValueReader) -> bool:
    """True for "slope = -0.41" or "r2 = 0.906", which may stand beside the line."""
    try:
        value = numbers.read(clause)
    except Unreadable:
        return False
    ends_in_unit = re.search(r"\d ?[-+].*[a-z]\)?$", clause.steps[-1])
    return isinstance(value, Number) and not ends_in_unit and not _MENTIONS_X.fullmatch(clause.steps[-1])


def _from_coefficients(text: str, clauses: list[Clause], numbers: ValueReader) -> Line:
    slope_labels, intercept_labels = set(_SLOPE), set(_INTERCEPT)
    labels = {word for clause in clauses for word in clause.label}
    # Books have y = a + bx and calculators y = ax + b, so these two letters need a clue.
    if re.search(r"\ba ?\*? ?x ?\+ ?b\b", text):
        slope_labels.add("a")
        intercept_labels.add("b")
    elif re.search(r"\ba ?\+ ?b ?\*? ?x\b", text):
        slope_labels.add("b")
        intercept_labels.add("a")
    elif labels & _SLOPE:
        intercept_labels |= set() if labels & _INTERCEPT else {"a", "b"}
    elif labels & _INTERCEPT:
        slope_labels.add("b")
    return Line(
        _coefficient(intercept_labels, clauses, numbers), _coefficient(slope_labels, clauses, numbers)
    )


def _coefficient(labels: set[str], clauses: list[Clause], numbers: ValueReader) -> Number:
    values = [numbers.read(clause) for clause in clauses if labels.intersection(clause.label)]
    if len(values) != 1 or not isinstance(values[0], Number) or any(c.joint is Joint.OR for c in clauses):
        raise Unreadable(messages.UNCLEAR_COEFFICIENTS)
    return values[0]


def equation_in(clause: Clause, lexicon: Lexicon, convention: Convention) -> Line:
    """The clause's last line, or the one before it if the last is only its rounding."""
    line = _last_equation(clause.steps, lexicon, convention)
    if len(clause.steps) > 2 and has_number(clause.steps[-2]):
        with suppress(Unreadable):
            earlier = _last_equation(clause.steps[:-1], lexicon, convention)
            if is_rounding_of(line, earlier):
                return earlier
    return line


def _last_equation(steps: tuple[str, ...], lexicon: Lexicon, convention: Convention) -> Line:
    *earlier, right = steps
    # Pass over working, as in "y = a + bx = 58.57 - 0.414x".
    while len(earlier) > 1 and _leads_to(earlier[-1], right):
        earlier.pop()
    sides = [*earlier[-1:], right]
    if sum(map(len, sides)) > 500:
        raise Unreadable(messages.TOO_LONG)
    # Units can be the variables, as in "mpg = 58.57 - 0.414 mph", or just units.
    try:
        return _solved(sides, Variables(lexicon, skip_units=False), convention)
    except Unreadable as refusal:
        try:
            return _solved(sides, Variables(lexicon, skip_units=True), convention)
        except Unreadable:
            raise refusal from None


def _leads_to(step: str, right: str) -> bool:
    if re.match(r"(?:b|beta|β)_?0\w* ?\+", step):
        return True
    is_in_x = _MENTIONS_X.search(step) and _MENTIONS_X.search(right)
    return bool(is_in_x and re.search(r"[-+]", step) and not re.search(r"\by\b", step))


def _solved(sides: list[str], variables: Variables, convention: Convention) -> Line:
    if not has_number(" ".join(sides)):
        raise Unreadable(messages.NOT_A_LINE)
    symbols = respell(" = ".join(map(variables.lettered, sides)), convention)
    tree = parse(symbols if len(sides) == 2 else f"Z = {symbols}", messages.NOT_A_LINE)
    if tree.data != "equation":
        raise Unreadable(messages.NOT_A_LINE)
    if any(symbols.split().count(letter) > 1 for letter in _lone_names(tree)):
        raise Unreadable(messages.UNCLEAR_VARIABLES)
    terms = evaluate(tree)
    if any(number.percent for number in terms.values()):
        raise Unreadable(messages.NOT_A_LINE)
    intercept = terms.pop(CONSTANT, ZERO)
    if len(sides) == 1:
        y, x = _roles_in_expression(terms, intercept, variables)
    elif len(terms) == 1:
        return _flat_line(terms, intercept, tree, variables)
    else:
        y, x = _roles(terms, tree, variables)
    # "y = 27.5 mpg" has a unit and "y = 5 + b" a coefficient, where a predictor was hoped for.
    is_doubtful = (variables.is_unit(x) and intercept is ZERO) or terms[x] in (Number(1, 0), Number(-1, 0))
    if (variables.role(x) is None and is_doubtful) or variables.is_another_column(x):
        raise Unreadable(messages.UNCLEAR_VARIABLES)
    divisor = negated(terms[y])
    return Line(ZERO if intercept is ZERO else quotient(intercept, divisor), quotient(terms[x], divisor))


def _roles_in_expression(terms: Terms, intercept: Number, variables: Variables) -> tuple[str, str]:
    predictors = [letter for letter in terms if letter != "Z"]
    # Without an intercept, an unknown word is more likely to be the unit of a bare number.
    allowed_roles = ("x",) if intercept is ZERO else ("x", None)
    if len(predictors) != 1 or variables.role(predictors[0]) not in allowed_roles:
        raise Unreadable(messages.NOT_A_LINE)
    return "Z", predictors[0]


def _flat_line(terms: Terms, constant: Number, tree: Node, variables: Variables) -> Line:
    [letter] = terms
    # "y = 58.57 - 0.414(75)" is a prediction, and no line.
    if variables.role(letter) != "y" or letter not in _lone_names(tree) or constant.decimals is None:
        raise Unreadable(messages.NOT_A_LINE)
    return Line(quotient(constant, negated(terms[letter])), ZERO)


def _lone_names(tree: Node) -> list[str]:
    return [str(side.children[0]) for side in branches(tree) if side.data == "name"]


def _roles(terms: Terms, tree: Node, variables: Variables) -> tuple[str, str]:
    """The letters of y and of x."""
    if len(terms) != 2:
        raise Unreadable(messages.NOT_A_LINE)
    alone = _lone_names(tree)
    first, second = sorted(terms, key=lambda letter: letter not in alone)
    match variables.role(first), variables.role(second):
        case ("y", "x" | None) | (None, "x"):
            return first, second
        case "x", "y":
            return second, first
        case "x", None if not alone or variables.is_unit(second):
            return second, first
        case None, "y" if not alone or variables.is_unit(first):
            return second, first
        case first_role, second_role if alone and first_role == second_role:
            if not variables.are_units_of_x_and_y(first, second):
                return first, second
    raise Unreadable(messages.UNCLEAR_VARIABLES)
