"""Seeded data sets of the sizes, scales and strengths that homework has."""

import math
import statistics
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Problem:
    x: tuple[float, ...]
    y: tuple[float, ...]
    level: float
    predict_at: float
    residual_point: tuple[float, float]


def draw_problem(rng: Random) -> Problem:
    while True:
        n = rng.randint(5, 12) if rng.random() < 0.6 else rng.randint(13, 45)
        correlation = rng.choice((-1, 1)) * (1 - log_uniform(rng, 0.008, 0.6))
        x_scores = [rng.gauss(0, 1) for _ in range(n)]
        y_scores = [correlation * z + rng.gauss(0, math.sqrt(1 - correlation**2)) for z in x_scores]
        x, x_places = _measure(x_scores, rng)
        y, _ = _measure(y_scores, rng)
        # A residual is asked for by its x, so that x must name a single point.
        single_points = [(xi, yi) for xi, yi in zip(x, y, strict=True) if x.count(xi) == 1]
        if single_points and len(set(y)) > 2 and _is_worth_setting(x, y):
            return Problem(
                x=x,
                y=y,
                level=rng.choice((0.9, 0.95, 0.95, 0.95, 0.99)),
                predict_at=round(rng.uniform(min(x), max(x)), x_places),
                residual_point=rng.choice(single_points),
            )


def log_uniform(rng: Random, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def as_printed(value: float) -> float:
    """50 rather than 50.0, which would claim a decimal that the data do not have."""
    return int(value) if value.is_integer() else value


def _measure(scores: list[float], rng: Random) -> tuple[tuple[float, ...], int]:
    """Standard scores on a random scale, and the decimals to which they were recorded."""
    spread = log_uniform(rng, 0.3, 500)
    centre = spread * (rng.uniform(-1, 1) if rng.random() < 0.1 else log_uniform(rng, 2, 12))
    places = max(0, rng.choice((0, 1, 1)) - math.floor(math.log10(spread / 2)))
    return tuple(round(centre + spread * score, places) for score in scores), places


def _is_worth_setting(x: tuple[float, ...], y: tuple[float, ...]) -> bool:
    """A visible but imperfect trend, and no intercept or residual of zero, which has no digits to round."""
    if not 0.25 < abs(statistics.correlation(x, y)) < 0.997:
        return False
    slope, intercept = statistics.linear_regression(x, y)
    residuals = [yi - intercept - slope * xi for xi, yi in zip(x, y, strict=True)]
    return all(abs(value) > 1e-9 for value in (intercept, *residuals))
