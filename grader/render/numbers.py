"""Numbers and answers as a teacher would write them. A printed key earns full marks if typed back."""

from decimal import Decimal
from typing import assert_never

from grader.answers import BothSigns, Line, Number, PlusMinus, Range, Reading
from grader.precision import magnitude
from grader.spec.records import Question
from grader.stats.graph import INTERVALS
from grader.stats.solver import Solution

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _scientific(value: float, digits: int) -> str:
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')} × 10{str(int(power)).translate(_SUPERSCRIPTS)}"


def show(value: float, digits: int = 4, places: int = 2) -> str:
    """With at least this many significant digits and decimals, unless it ends sooner."""
    if value == 0:
        return "0"
    if not 1e-5 <= abs(value) < 1e15 and places <= 2:
        return _scientific(value, digits).replace("-", "−")
    text = f"{value:.{max(places, digits - 1 - magnitude(value))}f}"
    if abs(float(text) - value) <= 1e-13 * abs(value):
        text = text.rstrip("0").rstrip(".") if "." in text else text
    return text.replace("-", "−")


def show_whole(value: float | Decimal) -> str:
    """Every digit of a number that someone wrote down."""
    written = value if isinstance(value, Decimal) else Decimal(f"{value:.14g}")
    return (
        f"{written:f}".replace("-", "−")
        if not written or -12 < written.adjusted() < 25
        else show(float(value), 6)
    )


def show_points(points: float) -> str:
    return f"{points:.4f}".rstrip("0").rstrip(".")


def show_line(intercept: str, slope: str) -> str:
    size = slope.removeprefix("−")
    return f"ŷ = {intercept} {'+' if size == slope else '−'} {f'({size})' if ' ' in size else size}x"


def _as_read(number: Number) -> str:
    if number.decimals is None or not 0 <= number.decimals <= 12 or abs(number.value) > 1e15:
        return show(number.value, 6)
    return f"{number.value:.{number.decimals}f}".replace("-", "−") + ("%" if number.percent else "")


def show_reading(reading: Reading) -> str:
    match reading:
        case Number():
            return _as_read(reading)
        case BothSigns(size):
            return f"±{_as_read(size)}"
        case Range(Number() as low, Number() as high):
            return f"({_as_read(low)}, {_as_read(high)})"
        case Range(low, high):
            return f"more than {_as_read(low)}" if low else f"less than {_as_read(high)}" if high else ""
        case PlusMinus(centre, margin):
            return f"{_as_read(centre)} ± {_as_read(margin)}"
        case Line(intercept, slope):
            return show_line(_as_read(intercept), _as_read(slope))
    assert_never(reading)


Key = float | list[float | None] | dict[str, float]


def key_of(question: Question, solution: Solution) -> Key:
    """An interval's open end is None. Where the sign cannot be known, both values are listed."""
    nodes = question.nodes(solution)
    values = [solution[node] for node in nodes]
    if question.ask == "line":
        return {"intercept": values[0], "slope": values[1]}
    if question.ask in INTERVALS:
        return question.setting.ends(*values)
    return [-abs(values[0]), abs(values[0])] if solution.has_both_signs(nodes[0]) else values[0]


def show_key(question: Question, solution: Solution) -> str:
    marking = question.marking
    # An instructor's plain rule may want more digits than usual.
    digits = 4 if marking.tolerance is None else max(4, 2 - magnitude(marking.tolerance or 1e-10))
    places = 2

    def number(value: float) -> str:
        return show(value, digits, places) if marking.decimals is None else _fixed(value, marking.decimals)

    match key_of(question, solution):
        case {"intercept": intercept, "slope": slope}:
            return show_line(number(intercept), number(slope))
        case [_, float() as size] if question.ask not in INTERVALS:
            return f"±{number(size)}"
        case [low, high]:
            margin = solution[question.nodes(solution)[1]]
            places = (
                max(places, 1 - magnitude(margin)) if 1e-12 < margin < 1 else places
            )  # keep the ends apart
            return f"({'−∞' if low is None else number(low)}, {'∞' if high is None else number(high)})"
        case value:
            assert isinstance(value, float)
            return number(value)


def _fixed(value: float, decimals: int) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")
