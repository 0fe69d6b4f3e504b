"""How far from the key an answer may be, and still pass for rounding or for a slip in real work."""

from collections.abc import Callable

import numpy as np

from grader.marking.claims import Claim, exact_values
from grader.marking.records import Step
from grader.marking.row_sums import unrounded_sum
from grader.precision import last_nonzero_place
from grader.stats.arithmetic import ARRAYS
from grader.stats.graph import Kind
from grader.stats.plan import Node
from grader.stats.solver import Solution

# Rounding that the sheet does not show may move an answer by this share of it...
_ROUNDING = 0.05
# ...or a value of y by this share of y's standard deviation.
_ROUNDING_OF_Y = 0.25
# Where that is not known, a residual may move by this share of its observed y: a prediction's third digit.
_ROUNDING_OF_OBSERVED = 0.005
# A slip in real work lands within about a quarter of the key.
_SLIP = 0.27


def rounding_reach(node: Node, value: float, solution: Solution) -> float:
    """How far rounding may take this value of the node."""
    kind, reach = node.quantity.kind, _ROUNDING * abs(value)
    if kind not in (Kind.LIKE_Y, Kind.RESIDUAL) and node.name != "intercept":
        return reach
    spread, mean = (solution.as_float(solution.node(name)) for name in ("sd_y", "mean_y"))
    if spread and mean is not None and kind is Kind.LIKE_Y:
        reach = _ROUNDING * abs(value - mean)  # 5% of a life expectancy of 70 would be most of its range
    elif not spread and kind is Kind.RESIDUAL:
        observed = solution[solution.plan.node("observed", node.setting)]
        return max(reach, _ROUNDING_OF_OBSERVED * abs(observed))
    return max(reach, _ROUNDING_OF_Y * (spread or 0))


def slip_reach(node: Node, value: float, solution: Solution) -> float:
    return max(_SLIP * abs(value), rounding_reach(node, value, solution))


def is_beyond(reach: Callable[[Node, float, Solution], float], claim: Claim, solution: Solution) -> bool:
    """Whether the claim is further than this from the key."""
    margin = solution[claim.node] if claim.centre else 0  # an end near zero is as uncertain as the other
    return any(
        abs(target.value - key) > reach(claim.node, max(key, margin, key=abs), solution)
        for target, key in zip(claim.targets, next(exact_values(claim, solution)), strict=True)
    )


def is_far_rounding(claim: Claim, working: Step, solution: Solution, is_short: bool = False) -> bool:
    """Whether the working gives an answer far from the key only by rounding that the sheet does not show.

    With `is_short` the answer has too few digits, and only the value that it was rounded from counts.
    """
    # An interval is as far as its centre or margin. A p-value is as far as its t, which it magnifies.
    if claim.centre or claim.node.quantity.kind is Kind.P_VALUE:
        return any(_is_far(step, step.value, solution) for step in working.inputs)
    return _is_far(working, working.value if is_short else claim.targets[0].value, solution)


def _is_far(step: Step, written: float, solution: Solution) -> bool:
    node = step.node
    if node is None:
        return False

    def is_near(value: float, other: float) -> bool:
        return abs(value - other) <= rounding_reach(node, other, solution)

    if any(is_near(written, key) for key in solution.right_values(node)):
        return False
    return not (step.sources and is_near(step.value, _from_own_answers(step, solution)))


def _from_own_answers(step: Step, solution: Solution) -> float:
    """What the step comes to from the student's typed answers, with nothing else rounded."""
    if step.typed is not None:
        was_shortened = step.rounded and last_nonzero_place(step.value) < last_nonzero_place(step.typed)
        return step.typed if was_shortened else step.value
    if step.node is None:
        return -1  # a table that keeps every digit
    if step.route is None:
        return step.value if step.inputs else solution[step.node]  # with inputs, their own column's sum
    values = {
        name: _from_own_answers(each, solution)
        for name, each in zip(step.route.inputs, step.inputs, strict=True)
    }
    if step.route.by_rows and solution.data:
        return unrounded_sum(solution.data, step.route, tuple(values.values()))
    return float(
        step.route.formula.evaluate({name: np.float64(each) for name, each in values.items()}, ARRAYS)
    )
