"""The diagnostic plots, as shapes in a frame. Pages, PDFs and the terminal each draw the same shapes."""

from collections.abc import Callable
from dataclasses import dataclass
from math import exp, lgamma, pi, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from grader.choices.unusual import most_influential
from grader.render.numbers import show
from grader.render.plot import Frame, Scatter, padded, round_step
from grader.spec.records import Problem, Question
from grader.stats.arithmetic import Floats
from grader.stats.diagnostics import Diagnostics
from grader.stats.graph import Alternative

# Further out, the curve would be a spike.
_WIDEST_T = 10


class Shape(NamedTuple):
    kind: str  # its class in style.css
    corners: list[list[float]]
    is_filled: bool = False


@dataclass(frozen=True)
class Figure:
    name: str
    frame: Frame
    points: list[list[float]]
    shapes: tuple[Shape, ...]
    # For its labels and description, in templates/figures.txt.
    facts: dict[str, Any]


def _fit(problem: Problem) -> Diagnostics:
    assert problem.solution.data is not None
    return problem.solution.data.diagnostics


def _residuals(problem: Problem, scaled: bool) -> Floats:
    fit = _fit(problem)
    return fit.residuals / ((fit.s or 1) if scaled else 1)


def _about_zero(values: Floats) -> tuple[float, float]:
    reach = 1.15 * float(np.abs(values).max()) or 1
    return -reach, reach


def _line(frame: Frame, kind: str, intercept: float, slope: float) -> tuple[Shape, ...]:
    ends = frame.segment(intercept, slope)
    return (Shape(kind, [list(ends[:2]), list(ends[2:])]),) if ends else ()


def _residual_plot(problem: Problem, scaled: bool) -> Figure:
    x, residuals = _fit(problem).x, _residuals(problem, scaled)
    frame = Frame(padded(x), _about_zero(residuals))
    signs = np.sign(residuals[np.argsort(x, kind="stable")])
    facts = {"scaled": scaled, "count": len(x), "signs": signs.tolist() if len(x) <= 30 else []}
    return Figure("residuals", frame, frame.dots(x, residuals), _line(frame, "fitted", 0, 0), facts)


def _histogram(problem: Problem, scaled: bool) -> Figure:
    residuals = _residuals(problem, scaled)
    width = round_step(float(np.ptp(residuals)) or 1, np.log2(len(residuals)) + 2)
    bins = np.floor(residuals / width).astype(int)
    counts = np.bincount(bins - bins.min())
    edges = (bins.min() + np.arange(len(counts) + 1)) * width
    frame = Frame(padded(edges), (0, max(4, 1.1 * counts.max())))
    bars = tuple(
        Shape("bar", frame.corners([left, left, right, right], [0, count, count, 0]), is_filled=True)
        for left, right, count in zip(edges, edges[1:], counts, strict=False)
        if count
    )
    return Figure("histogram", frame, [], bars, {"scaled": scaled, "counts": counts.tolist()})


def _normal_plot(problem: Problem, scaled: bool) -> Figure:
    residuals = np.sort(_residuals(problem, scaled))
    count = len(residuals)
    # Blom's plotting positions.
    normal = np.array([NormalDist().inv_cdf((rank + 0.625) / (count + 0.25)) for rank in range(count)])
    frame = Frame(_about_zero(normal), _about_zero(residuals))
    line = _line(frame, "fitted", 0, float(residuals.std(ddof=1)))
    return Figure("qq", frame, frame.dots(normal, residuals), line, {"scaled": scaled, "count": count})


def _influence(problem: Problem, question: Question) -> Figure | None:
    fit, data = _fit(problem), problem.solution.data
    assert data is not None
    try:
        row = most_influential(question.case(problem.solution))
    except KeyError:  # the question's point is not one of the data's
        return None
    if fit.decides_alone(row):
        return None
    frame, rest = Scatter(data), fit.without(row)
    turn = np.linspace(0, 2 * pi, 17)
    ring = frame.corners([fit.x[row]], [fit.y[row]])[0] + 9 * np.column_stack([np.cos(turn), np.sin(turn)])
    shapes = (
        *_line(frame, "fitted", fit.intercept, fit.slope),
        *_line(frame, "own", rest.intercept, rest.slope),
        Shape("ring", ring.round(1).tolist()),
    )
    facts = {"slope": show(fit.slope, 3), "slope_without": show(rest.slope, 3)}
    return Figure("influence", frame, frame.points, shapes, facts)


def _t_curve(problem: Problem, question: Question) -> Figure | None:
    tested = {"p_intercept": "intercept", "p_r": "r"}.get(question.ask, question.about)
    t, df, p = map(question.case(problem.solution).get, (f"t_{tested}", "df", f"p_{tested}"))
    if t is None or df is None or p is None:
        return None
    reach = min(max(4, 1.2 * abs(t)), _WIDEST_T)
    peak = exp(lgamma((df + 1) / 2) - lgamma(df / 2)) / sqrt(df * pi)
    frame = Frame((-reach, reach), (0, 1.1 * peak))

    def curve(start: float, stop: float) -> list[list[float]]:
        along = np.linspace(start, stop, 2 + int(40 * (stop - start) / reach))
        return frame.corners(along, peak * (1 + along**2 / df) ** (-(df + 1) / 2))

    tails = {
        Alternative.LESS: [(-reach, min(t, reach))],
        Alternative.GREATER: [(max(t, -reach), reach)],
    }.get(question.setting.alternative or Alternative.TWO_SIDED, [(-reach, -abs(t)), (abs(t), reach)])
    shapes = [
        Shape("tail", curve(start, stop) + frame.corners([stop, start], [0, 0]), is_filled=True)
        for start, stop in tails
        if start < stop
    ]
    shapes.append(Shape("fitted", curve(-reach, reach)))
    if abs(t) < reach:
        shapes.append(Shape("own", frame.corners([t, t], [0, peak / 2])))
    facts = {"t": show(t, 3), "df": round(df), "p": show(p, 2), "is_in_view": abs(t) < reach}
    return Figure("t_curve", frame, [], tuple(shapes), facts)


_OF_RESIDUALS: dict[str, Callable[[Problem, bool], Figure]] = {
    "residuals": _residual_plot,
    "histogram": _histogram,
    "qq": _normal_plot,
}


def figure(name: str, problem: Problem, question: Question, scaled: bool) -> Figure | None:
    """`scaled` draws residuals in units of s. None if these numbers do not make the plot."""
    if name in _OF_RESIDUALS:
        return _OF_RESIDUALS[name](problem, scaled)
    return {"influence": _influence, "t_curve": _t_curve}[name](problem, question)


def in_characters(drawn: Figure, width: int = 60, height: int = 15) -> list[str]:
    """For the terminal: each row starts with the value of y, where a tick falls on it."""
    x, y = drawn.frame.x, drawn.frame.y
    canvas = np.full((height, width), " ")

    def cells(places: Floats) -> tuple[Any, Any]:
        shares = (places - [x.start, y.end]) / [x.end - x.start, y.start - y.end]
        columns, rows = np.round(np.clip(shares, 0, 1) * [width - 1, height - 1]).astype(int).T
        return rows, columns

    for shape in drawn.shapes:
        corners = np.array(shape.corners)
        rows, columns = cells(np.linspace(corners[:-1], corners[1:], 2 * width).reshape(-1, 2))
        for row, column in set(zip(rows, columns, strict=True)) if shape.kind != "ring" else ():
            rows_drawn = slice(row, None if shape.is_filled else row + 1)
            canvas[rows_drawn, column] = {"bar": "#", "tail": "#", "own": ":"}.get(shape.kind, ".")
    canvas[cells(np.array(drawn.points).reshape(-1, 2))] = "o"

    labels = {cells(np.array([[x.start, at]]))[0][0]: label for at, label in drawn.frame.y_ticks}
    margin, foot = max(map(len, labels.values()), default=0), ""
    for at, label in drawn.frame.x_ticks:
        start = margin + 2 + cells(np.array([[at, y.start]]))[1][0] - len(label) // 2
        foot = foot.ljust(start) + label if start > len(foot) else foot
    lines = [f"{labels.get(row, ''):>{margin}} |{''.join(line)}".rstrip() for row, line in enumerate(canvas)]
    return [*lines, f"{'':{margin}} +{'-' * width}", foot]
