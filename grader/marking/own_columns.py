"""Sums of squares that were added up from the student's own table of fitted values or residuals."""

from collections.abc import Iterator, Sequence

import numpy as np

from grader.marking.claims import Claim, Part
from grader.marking.records import Finding, Reason, Step
from grader.stats.arithmetic import Floats
from grader.stats.diagnostics import Diagnostics

# None leaves a number as it is.
_PLACES = (None, 1, 2, 3, 4)


def _rounded(values: Floats, places: int | None) -> Floats:
    return values if places is None else values.round(places)


def _deviations(total: str, column: str, own: Floats, fit: Diagnostics) -> Iterator[Floats]:
    if total == "sse":
        yield own if column == "residual" else fit.y - own
    elif total == "ssr" and column == "predict":
        yield from (own - _rounded(fit.y.mean(keepdims=True), places) for places in _PLACES)


def from_own_column(claim: Claim, cells: Sequence[tuple[Part, Step]], fit: Diagnostics) -> Finding | None:
    """`cells` holds what was typed in each row. A row that is blank, or not asked, is taken to be right."""
    for column, exact in (("residual", fit.residuals), ("predict", fit.y - fit.residuals)):
        steps = {
            part.question.cell.row: step
            for part, step in cells
            if part.question.cell and part.question.ask == column
        }
        own = exact.copy()
        own[list(steps)] = [step.value for step in steps.values()]
        for deviations in _deviations(claim.node.name, column, own, fit) if steps else ():
            for total in (float(np.sum(_rounded(deviations**2, places))) for places in _PLACES):
                if claim.targets[0].passes(total):
                    off = tuple(step for step in steps.values() if step.is_off)
                    working = Step(claim.node, total, inputs=off or (Step(None, 0, rounded=True),))
                    return Finding(Reason.ROUNDING, working)
    return None
