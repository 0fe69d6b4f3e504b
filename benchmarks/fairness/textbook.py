"""The textbook routes to each step. `w["slope"]` is the slope as the student carries it onward."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

from scipy.special import stdtr, stdtrit

if TYPE_CHECKING:
    from working import Working

Formula = Callable[["Working"], float]

T_TABLE_ROWS = (*range(1, 31), 40, 50, 60)
T_TABLE_PLACES = 3


def sum_routes(first: str, second: str) -> dict[str, Formula]:
    """Routes to Sxx, Sxy or Syy, given the names of the two columns."""

    def products(w: Working, first_centre: float, second_centre: float) -> list[float]:
        rows = zip(column(w, first), column(w, second), strict=True)
        return [(u - first_centre) * (v - second_centre) for u, v in rows]

    def column(w: Working, name: str) -> Sequence[float]:
        return w.problem.x if name == "x" else w.problem.y

    def definitional(w: Working) -> float:
        return sum(products(w, fmean(column(w, first)), fmean(column(w, second))))

    def computational(w: Working) -> float:
        return sum(products(w, 0, 0)) - sum(column(w, first)) * sum(column(w, second)) / w.n

    def about_own_means(w: Working) -> list[float]:
        return products(w, w[f"mean_{first}"], w[f"mean_{second}"])

    return {
        "definitional": definitional,
        "computational": computational,
        "about rounded means": lambda w: sum(about_own_means(w)),
        "table of rounded rows": lambda w: sum(map(w.table_cell, about_own_means(w))),
    }


def sse_from_table(w: Working) -> float:
    fitted = [w.table_cell(w["intercept"] + w["slope"] * x) for x in w.problem.x]
    return sum(w.table_cell((y - y_hat) ** 2) for y, y_hat in zip(w.problem.y, fitted, strict=True))


def t_quantile(w: Working, *, df: int, tails: int = 2) -> float:
    probability = 1 - (1 - w.problem.level) / tails
    if w.uses_t_table:
        row = max(row for row in T_TABLE_ROWS if row <= df)
        return round(float(stdtrit(row, probability)), T_TABLE_PLACES)
    return float(stdtrit(df, probability))


def two_sided_p(t: float, df: int) -> float:
    return 2 * float(stdtr(df, -abs(t)))


def leverage(w: Working, x: float) -> float:
    return 1 / w.n + (x - w["mean_x"]) ** 2 / w["sxx"]


def interval_routes(name: str, estimate: str, standard_error: str) -> dict[str, dict[str, Formula]]:
    margin = f"{name}.margin"
    return {
        margin: {"t·SE": lambda w: w["t_critical"] * w[standard_error]},
        f"{name}.lower": {"estimate − margin": lambda w: w[estimate] - w[margin]},
        f"{name}.upper": {"estimate + margin": lambda w: w[estimate] + w[margin]},
    }


INTERVAL_PARTS = {
    "slope_ci": ("slope", "se_slope"),
    "intercept_ci": ("intercept", "se_intercept"),
    "mean_ci": ("predict", "se_mean"),
    "prediction_interval": ("predict", "se_prediction"),
}

# No route runs backwards (r from R², r from the slope): two wrong answers would then explain each other,
# and which of them is the slip could not be told from the sheet.
ROUTES: dict[str, dict[str, Formula]] = {
    "mean_x": {"Σx/n": lambda w: sum(w.problem.x) / w.n},
    "mean_y": {"Σy/n": lambda w: sum(w.problem.y) / w.n},
    "sxx": sum_routes("x", "x"),
    "sxy": sum_routes("x", "y"),
    "syy": sum_routes("y", "y"),
    "sd_x": {"√(Sxx/(n−1))": lambda w: sqrt(w["sxx"] / (w.n - 1))},
    "sd_y": {"√(Syy/(n−1))": lambda w: sqrt(w["syy"] / (w.n - 1))},
    "r": {
        "Sxy/√(Sxx·Syy)": lambda w: w["sxy"] / sqrt(w["sxx"] * w["syy"]),
        "Sxy/((n−1)·sx·sy)": lambda w: w["sxy"] / ((w.n - 1) * w["sd_x"] * w["sd_y"]),
    },
    "slope": {
        "Sxy/Sxx": lambda w: w["sxy"] / w["sxx"],
        "r·sy/sx": lambda w: w["r"] * w["sd_y"] / w["sd_x"],
    },
    "intercept": {"ȳ − b·x̄": lambda w: w["mean_y"] - w["slope"] * w["mean_x"]},
    "predict": {"a + b·x": lambda w: w["intercept"] + w["slope"] * w.problem.predict_at},
    "fitted": {"a + b·x": lambda w: w["intercept"] + w["slope"] * w.problem.residual_point[0]},
    "residual": {"y − ŷ": lambda w: w.problem.residual_point[1] - w["fitted"]},
    "r_squared": {
        "r²": lambda w: w["r"] ** 2,
        "b·Sxy/Syy": lambda w: w["slope"] * w["sxy"] / w["syy"],
        "1 − SSE/Syy": lambda w: 1 - w["sse"] / w["syy"],
    },
    "sse": {
        "Syy − b·Sxy": lambda w: w["syy"] - w["slope"] * w["sxy"],
        "Syy − Sxy²/Sxx": lambda w: w["syy"] - w["sxy"] ** 2 / w["sxx"],
        "(1 − R²)·Syy": lambda w: (1 - w["r_squared"]) * w["syy"],
        "table of residuals": sse_from_table,
    },
    "ssr": {
        "Syy − SSE": lambda w: w["syy"] - w["sse"],
        "b·Sxy": lambda w: w["slope"] * w["sxy"],
    },
    "mse": {"SSE/(n−2)": lambda w: w["sse"] / (w.n - 2)},
    "s": {
        "√(SSE/(n−2))": lambda w: sqrt(w["sse"] / (w.n - 2)),
        "√MSE": lambda w: sqrt(w["mse"]),
    },
    "se_slope": {
        "s/√Sxx": lambda w: w["s"] / sqrt(w["sxx"]),
        "s/(sx·√(n−1))": lambda w: w["s"] / (w["sd_x"] * sqrt(w.n - 1)),
    },
    "se_intercept": {"s·√(1/n + x̄²/Sxx)": lambda w: w["s"] * sqrt(leverage(w, 0))},
    "se_mean": {"s·√h": lambda w: w["s"] * sqrt(leverage(w, w.problem.predict_at))},
    "se_prediction": {"s·√(1 + h)": lambda w: w["s"] * sqrt(1 + leverage(w, w.problem.predict_at))},
    "t_slope": {
        "b/SE": lambda w: w["slope"] / w["se_slope"],
        "r·√(n−2)/√(1 − r²)": lambda w: w["r"] * sqrt(w.n - 2) / sqrt(1 - w["r"] ** 2),
    },
    "f": {
        "MSR/MSE": lambda w: w["ssr"] / w["mse"],
        "t²": lambda w: w["t_slope"] ** 2,
    },
    "p_slope": {"both tails of t": lambda w: two_sided_p(w["t_slope"], w.n - 2)},
    "t_critical": {"n − 2 df": lambda w: t_quantile(w, df=w.n - 2)},
}
for _name, _parts in INTERVAL_PARTS.items():
    ROUTES |= interval_routes(_name, *_parts)


def draw_routes(rng: Random) -> dict[str, str]:
    while True:
        routes = {step: rng.choice(list(choices)) for step, choices in ROUTES.items()}
        routes["sxy"] = routes["syy"] = routes["sxx"]  # one table gives all three sums
        is_circular = routes["r_squared"] == "1 − SSE/Syy" and routes["sse"] == "(1 − R²)·Syy"
        if not is_circular:
            return routes
