"""Sums of squares that were added up from the student's own table of fitted values or residuals."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from grader.marking.candidates import Candidates, listed
from grader.marking.records import Step
from grader.marking.row_sums import TIES, rounded_column
from grader.stats.arithmetic import Floats
from grader.stats.plan import Node
from grader.stats.solver import Solution

# The chance that a student who has filled in a table adds it up, where they could use a formula.
_ADDS_UP = 0.7
_SUMS = {"residual": ("sse",), "predict": ("sse", "ssr")}


class OwnColumn(NamedTuple):
    total: Node
    ask: str  # what its cells hold
    cells: tuple[tuple[int, Step], ...]  # by row. One that is blank, or not asked, is taken to be right.


def columns_of(cells: Mapping[str, Mapping[int, Step]], solution: Solution) -> Iterator[OwnColumn]:
    for ask, rows in sorted(cells.items()):
        yield from (OwnColumn(solution.node(total), ask, tuple(sorted(rows.items()))) for total in _SUMS[ask])


def added_up(column: OwnColumn, student: int, chances: Floats, solution: Solution) -> Candidates:
    """The sum, with its squares in each rounding. `chances` are the student's, for `habits.ROUNDINGS`."""
    assert solution.data is not None
    fit = solution.data.diagnostics
    own = fit.residuals.copy() if column.ask == "residual" else fit.y - fit.residuals
    own[[row for row, _ in column.cells]] = [step.value for _, step in column.cells]
    roundings, odds = np.arange(-1.0, len(chances)), np.append(1 - chances.sum(), chances)
    if column.total.name == "ssr":
        means, mean_odds = rounded_column(np.full(len(odds), fit.y.mean()), roundings), odds
        deviations = own[:, None] - means
    else:
        deviations, mean_odds = (own if column.ask == "residual" else fit.y - own)[:, None], np.ones(1)
    # By row, mean and rounding.
    squares = (deviations**2)[:, :, None].repeat(len(odds), axis=2)
    each_rounding = np.broadcast_to(roundings, squares.shape)
    values = np.ravel([rounded_column(squares, each_rounding, tie).sum(axis=0) for tie, _ in TIES])
    weights = np.ravel([_ADDS_UP * share * np.outer(mean_odds, odds) for _, share in TIES])
    # Only its wrong cells are of interest to a student, or to follow-through.
    inputs = tuple(step for _, step in column.cells if step.is_off) or (Step(None, 0, rounded=True),)
    sums = listed(
        np.full(len(values), student, dtype=np.intp),
        values,
        lambda at: Step(column.total, values.item(at), inputs=inputs),
    )
    return sums.scaled(weights)
