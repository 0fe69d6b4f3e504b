"""A sentence that earns full marks, in the problem's own names and units."""

from collections.abc import Callable
from decimal import Decimal

from grader.sentences.context import Context, Term
from grader.sentences.facts import Facts
from grader.sentences.strength import strengths
from grader.sentences.units import singular, without_multiple
from grader.stats.graph import Alternative


def model_sentence(ask: str, context: Context) -> str:
    return _MODELS[ask](Facts(context, context.solution), context.x, context.y)


def _number(value: float, digits: int = 3) -> str:
    """Never in scientific notation, and never rounded before the decimal point."""
    rounded = Decimal(f"{value:.{max(digits, len(f'{abs(value):.0f}'))}g}") + 0
    return format(rounded, ",f" if abs(value) >= 10_000 else "f").replace("-", "−")


def _amount(value: float, term: Term, digits: int = 3) -> str:
    """In "thousands of dollars", 3.2 is written out as 3200 dollars."""
    multiple, unit = without_multiple(term.unit)
    number = _number(value * multiple, digits)
    if unit in ("$", "€", "£"):
        return f"{'−' * (value < 0)}{unit}{number.lstrip('−')}"
    return f"{number}{'' if unit == '%' else ' '}{singular(unit) if number == '1' else unit}".strip()


def _stated(value: float, term: Term) -> str:
    return _amount(value, term, digits=10)


def _each_step(x: Term) -> str:
    return f"for each increase of {_amount(1, x)} in {x.name}"


def _slope(facts: Facts, x: Term, y: Term) -> str:
    slope = facts["slope"]
    if slope == 0:
        return f"The predicted {y.name} stays the same {_each_step(x)}."
    moves = "decreases" if slope < 0 else "increases"
    return f"The predicted {y.name} {moves} by about {_amount(abs(slope), y)} {_each_step(x)}."


def _intercept(facts: Facts, x: Term, y: Term) -> str:
    return (
        f"When {x.name} is {_amount(0, x)}, the predicted {y.name} is about {_amount(facts['intercept'], y)}."
    )


def _r(facts: Facts, x: Term, y: Term) -> str:
    r = facts["r"]
    association = f"linear association between {x.name} and {y.name}"
    if r == 0:
        return f"There is no {association}."
    return f"There is a {strengths(r)[0]}, {'negative' if r < 0 else 'positive'}, {association}."


def _r_squared(facts: Facts, x: Term, y: Term) -> str:
    share = _number(100 * facts["r_squared"])
    return (
        f"About {share}% of the variation in {y.name} is explained by its linear relationship with {x.name}."
    )


def _slope_ci(facts: Facts, x: Term, y: Term) -> str:
    low, high = facts.exact("low"), facts.exact("high")
    if low is not None and high is not None:
        where = f"between {_amount(low, y, 4)} and {_amount(high, y, 4)}"
    else:
        where = f"at most {_amount(facts['high'], y)}" if low is None else f"at least {_amount(low, y)}"
    level = _number(100 * facts["level"], 10)
    return f"We are {level}% confident that the true change in mean {y.name} {_each_step(x)} is {where}."


def _residual(facts: Facts, x: Term, y: Term) -> str:
    residual = facts["residual"]
    gap = f"about {_amount(abs(residual), y)} {'below' if residual < 0 else 'above'}"
    return (
        f"For the case where {x.name} is {_stated(facts['at'], x)}, the observed {y.name} is"
        f" {gap if residual else 'equal to'} what the line predicts."
    )


def _s(facts: Facts, x: Term, y: Term) -> str:
    return (
        f"The observed {y.name} is typically about {_amount(facts['s'], y)} away from what the line predicts."
    )


def _conclusion(facts: Facts, x: Term, y: Term) -> str:
    p, alpha, alternative = facts["p_slope"], facts.context.alpha, facts.context.setting.alternative
    side = {Alternative.LESS: "is less than", Alternative.GREATER: "is greater than"}.get(
        alternative or Alternative.TWO_SIDED, "differs from"
    )
    claim = f"evidence that the true slope of {y.name} on {x.name} {side} {_number(facts['null_value'], 10)}"
    because = f"Because the p-value ({'p < 0.0001' if p < 0.0001 else _number(p)}) is"
    level = f"α = {_number(alpha, 10)}"
    if facts.rejects:
        return f"{because} less than {level}, we reject the null hypothesis. There is convincing {claim}."
    return (
        f"{because} greater than {level}, we do not reject the null hypothesis. There is not enough {claim}."
    )


def _extrapolation(facts: Facts, x: Term, y: Term) -> str:
    at = _stated(facts["at"], x)
    if facts.x_range is None:
        return f"The prediction is not reliable if {at} is outside the range of {x.name} in the data."
    low, high = facts.x_range
    data = f"the range of {x.name} in the data ({_stated(low, x)} to {_stated(high, x)})"
    if low <= facts["at"] <= high:
        return f"Yes: {at} is within {data}, so it is reasonable to use the line there."
    return f"No: {at} is outside {data}, and the pattern may not continue there."


_MODELS: dict[str, Callable[[Facts, Term, Term], str]] = {
    "interpret_slope": _slope,
    "interpret_intercept": _intercept,
    "interpret_r": _r,
    "interpret_r_squared": _r_squared,
    "interpret_slope_ci": _slope_ci,
    "interpret_residual": _residual,
    "interpret_s": _s,
    "conclusion": _conclusion,
    "extrapolation": _extrapolation,
}
