"""The errors that simulated students make: a slip of arithmetic, a blunder, or a misconception."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist

from questions import INTERVALS, steps_shown
from textbook import INTERVAL_PARTS, Formula, t_quantile, two_sided_p
from working import Working

from problems import log_uniform

SMALLEST_SLIP = 0.005
LARGEST_SLIP = 0.2
SMALLEST_BLUNDER = 0.3
LARGEST_BLUNDER_FACTOR = 10


@dataclass(frozen=True)
class Mistake:
    question: str  # where it first shows
    code: str | None  # the diagnosis; a slip has none
    description: str
    formulas: Mapping[str, Formula]


def draw_slip_size(rng: Random) -> float:
    return rng.choice((-1, 1)) * log_uniform(rng, SMALLEST_SLIP, LARGEST_SLIP)


def draw_blunder_size(rng: Random) -> float:
    too_small = (1 / LARGEST_BLUNDER_FACTOR, 1 - SMALLEST_BLUNDER)
    too_large = (1 + SMALLEST_BLUNDER, LARGEST_BLUNDER_FACTOR)
    return log_uniform(rng, *rng.choice((too_small, too_large))) - 1


def draw_slip(
    sheet: Sequence[str], rng: Random, draw_size: Callable[[Random], float] = draw_slip_size
) -> Mistake:
    question = rng.choice(sheet)
    slips_in_margin = question in INTERVALS and rng.random() < 0.5
    step = f"{question}.margin" if slips_in_margin else rng.choice(steps_shown(question))
    size = draw_size(rng)
    return Mistake(
        question, None, f"{step} off by {size:+.2%}", {step: lambda w: w.by_route(step) * (1 + size)}
    )


def draw_blunder(sheet: Sequence[str], rng: Random) -> Mistake:
    return draw_slip(sheet, rng, draw_blunder_size)


def draw_misconception(sheet: Sequence[str], rng: Random) -> Mistake:
    """The code is drawn first, so that one with many forms does not crowd out the others."""
    candidates = [mistake for mistake in MISCONCEPTIONS if mistake.question in sheet]
    code = rng.choice(list(dict.fromkeys(mistake.code for mistake in candidates)))
    return rng.choice([mistake for mistake in candidates if mistake.code == code])


def _at(question: str, code: str, description: str, formula: Formula, step: str | None = None) -> Mistake:
    return Mistake(question, code, description, {step or question: formula})


def _in_slope(question: str) -> list[Mistake]:
    return [
        _at(question, "sign", "minus lost", lambda w: abs(w.by_route("slope")), "slope"),
        _at(question, "swapped_variables", "Sxy/Syy", lambda w: w["sxy"] / w["syy"], "slope"),
        _at(question, "swapped_variables", "r·sx/sy", lambda w: w["r"] * w["sd_x"] / w["sd_y"], "slope"),
    ]


def _in_intercept(question: str) -> Mistake:
    return _at(
        question, "intercept_added", "ȳ + b·x̄", lambda w: w["mean_y"] + w["slope"] * w["mean_x"], "intercept"
    )


def _in_sd(question: str, sum_of_squares: str) -> list[Mistake]:
    return [
        _at(question, "wrong_df", "divided by n", lambda w: sqrt(w[sum_of_squares] / w.n)),
        _at(question, "root_omitted", "the variance", lambda w: w[sum_of_squares] / (w.n - 1)),
    ]


def _in_critical_value(question: str) -> list[Mistake]:
    return [
        _at(question, "z_for_t", "z for t", _z_quantile, "t_critical"),
        _at(question, "wrong_df", "n − 1 df", lambda w: t_quantile(w, df=w.n - 1), "t_critical"),
        _at(question, "wrong_tails", "one tail", lambda w: t_quantile(w, df=w.n - 2, tails=1), "t_critical"),
    ]


def _without_critical_value(interval: str) -> Mistake:
    _, standard_error = INTERVAL_PARTS[interval]
    return _at(interval, "critical_value_omitted", "± SE", lambda w: w[standard_error], f"{interval}.margin")


def _other_interval(asked: str, given: str) -> Mistake:
    margin = f"{given}.margin"
    return _at(asked, "wrong_interval", f"{given} given", lambda w: w.by_route(margin), f"{asked}.margin")


def _z_quantile(w: Working) -> float:
    z = NormalDist().inv_cdf((1 + w.problem.level) / 2)
    return round(z, 3) if w.uses_t_table else z


MISCONCEPTIONS = (
    *_in_sd("sd_x", "sxx"),
    *_in_sd("sd_y", "syy"),
    *_in_slope("slope"),
    *_in_slope("line"),
    _in_intercept("intercept"),
    _in_intercept("line"),
    Mistake(
        "line",
        "swapped_coefficients",
        "y = b + a·x",
        {
            "intercept": lambda w: w.without_error().result("slope"),
            "slope": lambda w: w.without_error().result("intercept"),
        },
    ),
    _at(
        "predict",
        "swapped_coefficients",
        "b + a·x",
        lambda w: w["slope"] + w["intercept"] * w.problem.predict_at,
    ),
    _at("predict", "intercept_omitted", "b·x", lambda w: w["slope"] * w.problem.predict_at),
    _at("residual", "residual_reversed", "ŷ − y", lambda w: -w.by_route("residual")),
    _at("r", "sign", "minus lost", lambda w: abs(w.by_route("r"))),
    _at("r", "r_squared_for_r", "R² reported", lambda w: w.by_route("r") ** 2),
    _at("r_squared", "r_for_r_squared", "r reported", lambda w: abs(w["r"])),
    _at("r_squared", "unexplained_for_explained", "1 − R²", lambda w: 1 - w.by_route("r_squared")),
    _at("s", "wrong_df", "divided by n − 1", lambda w: sqrt(w["sse"] / (w.n - 1))),
    _at("s", "wrong_df", "divided by n", lambda w: sqrt(w["sse"] / w.n)),
    _at("s", "root_omitted", "MSE reported", lambda w: w["sse"] / (w.n - 2)),
    _at("t_slope", "sign", "minus lost", lambda w: abs(w.by_route("t_slope"))),
    _at("p_slope", "wrong_tails", "one tail", lambda w: w.by_route("p_slope") / 2),
    _at("p_slope", "wrong_df", "n − 1 df", lambda w: two_sided_p(w["t_slope"], w.n - 1)),
    _at("p_slope", "z_for_t", "normal tails", lambda w: 2 * NormalDist().cdf(-abs(w["t_slope"]))),
    *_in_critical_value("t_critical"),
    *_in_critical_value("slope_ci"),
    *map(_without_critical_value, INTERVALS),
    _other_interval("mean_ci", "prediction_interval"),
    _other_interval("prediction_interval", "mean_ci"),
)
