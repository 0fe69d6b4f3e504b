"""Whether printed statistics could all have come from one data set."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from math import inf

from grader.stats.data import places_of
from grader.stats.graph import QUANTITIES, Kind, Setting
from grader.stats.solver import Solution

# Printed statistics were often calculated from others that had been rounded already.
_LEEWAY = 0.02


def contradictions(given: Mapping[str, Decimal], base: Setting) -> Iterator[tuple[str, str]]:
    """The name of a statistic at fault (empty if no single one is), and what is wrong."""
    impossible = [(name, fault) for name, value in given.items() if (fault := _impossible(name, value))]
    yield from impossible
    if impossible:
        return
    signs = {value > 0: name for name, value in given.items() if value and QUANTITIES[name].directed}
    if len(signs) == 2:
        yield (
            signs[False],
            f"{signs[False]} is negative and {signs[True]} is positive, but they share one sign",
        )
        return
    for name in reversed(list(given)):
        others = {other: value for other, value in given.items() if other != name}
        implied = _implied(others, base, name)
        if implied and not _agrees(given[name], name, *implied):
            yield name, f"{name} is {given[name]}, but the other statistics make it {implied[0]:.4g}"
            return
    solution = Solution({name: Fraction(value) for name, value in given.items()}, base)
    r = solution.value(solution.node("r"))
    if given.get("n") == 2 and r is not None and abs(r) != 1:
        yield "n", "two points always lie on a line, so r would be ±1"
        return
    for node in solution.plan.rank:
        value = solution.value(node)
        if node.quantity.asks and value is not None and not node.quantity.allows(value):
            yield "", f"these statistics make {node.name} {float(value):.4g}, which is impossible"
            return


def _impossible(name: str, value: Decimal) -> str:
    quantity = QUANTITIES[name]
    low, high = quantity.bounds
    if quantity.kind is Kind.COUNT and value != value.to_integral_value():
        return f"{name} is {value}, but it must be a whole number"
    if name in ("sxx", "sd_x") and value == 0:
        return f"{name} is 0, so x is constant and no line can be fitted"
    if quantity.allows(float(value)):
        return ""
    allowed = (
        f"at least {low}" if high == inf else f"at most {high}" if low == -inf else f"from {low} to {high}"
    )
    return f"{name} is {value}, but it must be {allowed}" + " (or have a % sign)" * (
        quantity.kind is Kind.SHARE
    )


def _half_unit(name: str, value: Decimal) -> Fraction:
    return Fraction(0) if QUANTITIES[name].kind is Kind.COUNT else Fraction(1, 2 * 10 ** places_of(value))


def _implied(given: Mapping[str, Decimal], base: Setting, name: str) -> tuple[float, float, bool] | None:
    """What the statistics imply for one more, how far their rounding can move it, and if its sign is open."""
    values = {each: Fraction(value) for each, value in given.items()}
    solution = Solution(values, base)
    node = solution.node(name)
    centre = solution.value(node)
    if centre is None or solution.mirror.value(node) not in (centre, -centre):
        return None

    def shift(each: str, move: Callable[[Fraction, Fraction], Fraction]) -> float:
        moved = Solution({**values, each: move(values[each], _half_unit(each, given[each]))}, base).value(
            node
        )
        return inf if moved is None else abs(float(moved - centre))

    slack = sum(max(shift(each, Fraction.__add__), shift(each, Fraction.__sub__)) for each in given)
    return float(centre), slack, solution.has_both_signs(node)


def _agrees(stated: Decimal, name: str, implied: float, slack: float, sign_is_open: bool) -> bool:
    value = float(stated)
    if sign_is_open:
        value, implied = abs(value), abs(implied)
    return abs(value - implied) <= slack + float(_half_unit(name, stated)) + _LEEWAY * abs(value)
