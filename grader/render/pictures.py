"""What is drawn over a scatter plot to teach: residuals, and confidence and prediction bands."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from grader.render.plot import Scatter
from grader.spec.records import Problem, Question
from grader.stats.graph import INTERVALS, Alternative
from grader.stats.solver import Solution

RESIDUAL_ASKS = ("residual", "sse", "mse", "s")
BAND_ASKS = ("prediction_interval", "mean_ci")
_BAND_STEPS = 16


@lru_cache(maxsize=64)
def residual_segments(plot: Scatter, intercept: float, slope: float) -> list[tuple[float, float, float]]:
    """From each point to a line, as x, the point's y and the line's y."""
    x, y = np.array(plot.points).T
    on_line = plot.y.place(np.clip(intercept + slope * plot.x.value_at(x), plot.y.low, plot.y.high))
    return list(zip(x.tolist(), y.tolist(), on_line.tolist(), strict=True))


@lru_cache(maxsize=64)
def band(problem: Problem, question: Question, plot: Scatter) -> list[tuple[float, float]]:
    """The outline of the question's two-sided interval, taken at every x in view."""
    assert problem.solution.data is not None
    along = np.linspace(plot.x.low, plot.x.high, _BAND_STEPS + 1)
    settings = [question.setting._replace(at=Fraction(x), alternative=Alternative.TWO_SIDED) for x in along]
    solution, interval = (
        Solution(problem.solution.data, problem.solution.base, settings),
        INTERVALS[question.ask],
    )
    centre, margin = (
        np.array([solution[solution.node(name, setting)] for setting in settings])
        for name in (interval.centre, interval.margin)
    )
    x, y = np.concatenate([along, along[::-1]]), np.concatenate([centre + margin, (centre - margin)[::-1]])
    return list(zip(plot.x.place(x).tolist(), plot.y.place(y).tolist(), strict=True))
