"""Each declared mistake, made by hand on the mileage data."""

import re
from math import sqrt

import pytest
from scipy import stats
from support import MPG, mark_one, textbook

from grader.stats.graph import QUANTITIES

k = textbook(MPG)
h = 1 / 6 + (90 - 75) ** 2 / k.sxx
at90, ssr, r2 = k.a + 90 * k.b, k.syy - k.sse, k.r**2
t_a = k.a / k.se_a


def about(centre, margin):
    return f"({centre - margin:.5f}, {centre + margin:.5f})"


def interval_mistakes(ask, centre, se):
    return [
        (ask, "critical_value_omitted", about(centre, se)),
        (ask, "s_for_se", about(centre, k.t_star * k.s)),
        (ask, "root_n_again", about(centre, k.t_star * se / sqrt(6))),
        (ask, "z_for_t", about(centre, 1.96 * se)),
        (ask, "wrong_df", about(centre, 2.571 * se)),
        (ask, "wrong_tails", about(centre, 2.132 * se)),
    ]


def p_mistakes(ask, t=k.t):
    return [
        (ask, "wrong_tails", stats.t.cdf(t, 4)),
        (ask, "wrong_tails", 4 * stats.t.cdf(t, 4)),
        (ask, "z_for_t", f"{2 * stats.norm.cdf(t):.3e}"),
        (ask, "wrong_df", 2 * stats.t.cdf(t, 5)),
    ]


MISTAKES = [
    ("df", "wrong_df", 5),
    ("sxx", "uncentred_sums", k.x @ k.x),
    ("syy", "uncentred_sums", k.y @ k.y),
    ("sxy", "uncentred_sums", k.x @ k.y),
    ("sxy", "sign", 725),
    ("sd_x", "wrong_df", k.x.std()),
    ("sd_x", "root_omitted", k.sx**2),
    ("sd_x", "swapped_variables", k.sy),
    ("sd_y", "wrong_df", k.y.std()),
    ("sd_y", "root_omitted", k.sy**2),
    ("sd_y", "swapped_variables", k.sx),
    ("r", "sign", -k.r),
    ("r", "r_squared_for_r", r2),
    ("r", "covariance_for_r", k.sxy / 5),
    ("r", "n_mixed", k.sxy / (6 * k.sx * k.sy)),
    ("slope", "swapped_variables", k.sxy / k.syy),
    ("slope", "swapped_variables", -0.95 * 18.71 / 8.14),  # on top of rounding
    ("slope", "sign", -k.b),
    ("slope", "swapped_coefficients", k.a),
    ("slope", "r_for_slope", k.r),
    ("slope", "slope_inverted", k.sxx / k.sxy),
    ("slope", "r_squared_for_r", r2 * k.sy / k.sx),
    ("slope", "variances_for_sds", k.r * k.sy**2 / k.sx**2),
    ("slope", "r_omitted", k.sy / k.sx),
    ("slope", "uncentred_sums", k.x @ k.y / (k.x @ k.x)),
    ("slope", "two_points", "(18 - 35) / (100 - 50)"),
    ("slope", "n_mixed", k.b * 5 / 6),
    ("intercept", "intercept_added", 27.5 + k.b * 75),
    ("intercept", "swapped_coefficients", k.b),
    ("intercept", "swapped_variables", 75 - k.b * 27.5),
    ("intercept", "swapped_variables", 75 - k.sxy / k.syy * 27.5),
    ("intercept", "sign", -k.a),
    ("line", "swapped_coefficients", "y = -0.41 + 58.25x"),
    ("line", "swapped_variables", "y = 135.14 - 2.187x"),
    ("predict@90", "intercept_omitted", 90 * k.b),
    ("predict@90", "swapped_coefficients", k.b + 90 * k.a),
    ("predict@90", "swapped_variables", (90 - k.a) / k.b),
    ("predict@90", "sign", k.a - 90 * k.b),
    ("predict@90", "intercept_added", 27.5 + k.b * 75 + 90 * k.b),  # in a step that was not asked
    ("residual@90", "residual_reversed", at90 - 20),
    ("residual@90", "prediction_for_residual", at90),
    ("residual@90", "mean_for_prediction", 20 - 27.5),
    ("inverse_predict@32", "swapped_variables", k.a + 32 * k.b),
    ("inverse_predict@32", "intercept_omitted", 32 / k.b),
    ("inverse_predict@32", "sign", (k.a - 32) / k.b),
    ("leverage@90", "term_omitted", h - 1 / 6),
    ("ssr", "unexplained_for_explained", k.sse),
    ("sse", "explained_for_unexplained", ssr),
    ("r_squared", "r_for_r_squared", -k.r),
    ("r_squared", "sign", -r2),
    ("r_squared", "unexplained_for_explained", 1 - r2),
    ("r_squared", "adjusted_for_r_squared", 1 - (1 - r2) * 5 / 4),
    ("r_squared", "proportion_as_percent", "0.906%"),
    ("unexplained", "explained_for_unexplained", r2),
    ("unexplained", "r_for_r_squared", 1 + k.r),
    ("unexplained", "proportion_as_percent", "0.094%"),
    ("adj_r_squared", "r_squared_for_adjusted", r2),
    ("adj_r_squared", "proportion_as_percent", "0.883%"),
    ("mse", "wrong_df", k.sse / 5),
    ("s", "wrong_df", sqrt(k.sse / 5)),
    ("s", "wrong_df", sqrt(k.sse / 6)),
    ("s", "root_omitted", k.s**2),
    ("s", "sd_y_for_s", k.sy),
    ("se_slope", "s_for_se", k.s),
    ("se_slope", "se_of_a_mean", k.s / sqrt(6)),
    ("se_slope", "root_omitted", k.s / k.sxx),
    ("se_slope", "sd_x_for_root_sxx", k.s / k.sx),
    ("se_slope", "wrong_row", k.se_a),
    ("se_intercept", "s_for_se", k.s),
    ("se_intercept", "wrong_row", k.se),
    ("t_slope", "sign", -k.t),
    ("t_slope", "s_for_se", k.b / k.s),
    ("t_slope", "wrong_row", t_a),
    ("t_slope", "f_for_t", k.t**2),
    ("t_slope", "root_n_again", k.t * sqrt(6)),
    ("t_slope", "null_value_ignored", k.t),
    ("t_intercept", "sign", -t_a),
    ("t_intercept", "s_for_se", k.a / k.s),
    ("t_intercept", "wrong_row", k.t),
    ("t_intercept", "root_n_again", t_a * sqrt(6)),
    ("t_intercept", "null_value_ignored", t_a),
    ("t_r", "sign", -k.t),
    ("t_r", "f_for_t", k.t**2),
    ("t_r", "wrong_df", k.r * sqrt(5 / (1 - r2))),
    ("f", "t_for_f", k.t),
    ("f", "sums_for_mean_squares", ssr / k.sse),
    ("f", "f_inverted", 1 / k.t**2),
    *p_mistakes("p_slope"),
    *p_mistakes("p_r"),
    *p_mistakes("p_intercept", (k.a - 80) / k.se_a),
    ("p_f", "wrong_tails", k.p / 2),
    ("t_critical", "z_for_t", 1.96),
    ("t_critical", "wrong_df", 2.571),
    ("t_critical", "wrong_tails", 2.132),
    *interval_mistakes("slope_ci", k.b, k.se),
    *interval_mistakes("intercept_ci", k.a, k.se_a),
    *interval_mistakes("mean_ci@90", at90, k.s * sqrt(h)),
    *interval_mistakes("prediction_interval@90", at90, k.s * sqrt(1 + h)),
    ("mean_ci@90", "wrong_interval", about(at90, k.t_star * k.s * sqrt(1 + h))),
    ("prediction_interval@90", "wrong_interval", about(at90, k.t_star * k.s * sqrt(h))),
]


@pytest.mark.parametrize(("ask", "code", "value"), MISTAKES)
def test_the_mistake_is_named(ask, code, value):
    typed = value if isinstance(value, str) else f"{value:.5g}"
    null_value = 80 if ask == "p_intercept" else -20 if code == "null_value_ignored" else 0
    answer = mark_one(ask, typed, null_value=null_value)
    assert (answer["verdict"], answer["diagnosis"]) == ("incorrect", code)
    assert not re.search(r"\d\.\d", answer["hint"])


def test_every_declared_mistake_is_tested():
    declared = {
        (name.removesuffix("_margin"), each.code)
        for name, quantity in QUANTITIES.items()
        for each in quantity.mistakes
    }
    assert declared <= {(ask.partition("@")[0], code) for ask, code, _ in MISTAKES}


@pytest.mark.parametrize("value", [k.p, 1 - k.p / 2])
def test_the_tails_of_a_one_sided_test(value):
    assert mark_one("p_slope", f"{value:.5f}", alternative="less")["diagnosis"] == "wrong_tails"


def test_two_mistakes_that_fit_equally_are_both_offered_and_neither_claimed():
    # With R² near 0.38, r and 1 − R² are both 0.62.
    answer = mark_one("r_squared", "0.62", given={"r": 0.618})
    assert answer["diagnosis"] is None
    assert set(answer["possible_diagnoses"]) == {"r_for_r_squared", "unexplained_for_explained"}
    assert answer["message"].startswith("More than one mistake gives this answer")
