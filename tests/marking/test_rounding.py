"""Right answers: exact, honestly rounded, or with too few digits."""

import numpy as np
import pytest
from scipy import stats
from support import CHICAGO, KNEE, MPG, mark, mark_one, textbook, verdicts


@pytest.mark.parametrize(
    ("ask", "typed", "reason"),
    [
        ("slope", "-0.41", "exact"),
        ("slope", "-29/70", "exact"),
        ("slope", "-0.4142857142857141", "exact"),
        ("slope", "-0.4142", "exact"),  # truncated
        ("slope", "-0.4", "digits"),
        ("slope", "-0.43", "unexplained"),
        ("slope", "0", "unexplained"),
        ("intercept", "58,571", "exact"),
        ("intercept", "59", "exact"),
        ("intercept", "60", "digits"),
        ("intercept", "100", "unexplained"),
        ("intercept", "58.25", "rounding"),
        ("sxx", "1,750", "exact"),
        ("sxx", "1800", "exact"),
        ("r_squared", "90.6", "exact"),
        ("r_squared", "0.9", "exact"),  # 0.90, after a spreadsheet
        ("r_squared", "0.9216", "rounding"),
        ("r", "-0.96", "rounding"),
        ("r", "-1", "digits"),
        ("r", "±0.95", "both_signs"),
        ("s", "3", "digits"),
        ("s", "2", "unexplained"),
        ("df", "4.0", "exact"),
        ("df", "4.4", "unexplained"),
        ("predict@76.75", "26.77", "exact"),
        ("predict@76.75", "26.78", "exact"),
        ("residual@60", "4", "exact"),  # the data are whole numbers
        ("t_critical", "±2.776", "exact"),
        ("p_slope", "0.003", "exact"),
        ("p_slope", "p < 0.01", "exact"),
        ("p_slope", "0.002 < p < 0.005", "exact"),
        ("p_slope", "p < 0.05", "loose_bound"),
        ("p_slope", "0.001 < p < 0.5", "loose_bound"),
        ("p_slope", "p < 0.001", "unexplained"),
        ("p_slope", "0", "unexplained"),
        ("slope_ci", "(-0.229, -0.599)", "exact"),
        ("slope_ci", "-0.414 ± 0.185", "exact"),
        ("slope_ci", "(-0.599, -0.329)", "half"),
        ("slope_ci", "0.185", "unreadable"),
        ("line", "y - 27.5 = -0.414(x - 75)", "rounding"),
        ("line", "y = 52.57 - 0.414x", "half"),
        ("line", "y = 58.57 - 0.4x", "digits"),
        ("slope", " ", "empty"),
        ("slope", "see attached", "unreadable"),
        ("slope", "-0.41 or -0.52", "unreadable"),
        ("slope", "(0.41)", "unreadable"),  # an accountant's minus, or just brackets
        ("slope", "9^9^9", "unreadable"),
        ("slope", "1" * 5001, "unreadable"),
    ],
    ids=lambda value: value[:30],
)
def test_the_mileage_problem(ask, typed, reason):
    assert mark_one(ask, typed)["reason"] == reason


@pytest.mark.parametrize(
    ("typed", "verdict", "score"),
    [
        ("-0.41", "correct", 1),
        ("-0.4", "partial", 0.5),
        ("7", "incorrect", 0),
        ("", "blank", 0),
        ("?", "review", None),
    ],
)
def test_default_credit(typed, verdict, score):
    answer = mark_one("slope", typed)
    assert (answer["verdict"], answer["score"]) == (verdict, score)


TEACHER = [
    (
        KNEE,
        {
            "mean_x": "50.5",
            "sxx": "181.84",
            "sxy": "446.07",
            "line": "y = 43.175 + 2.45x",
            "r_squared": "0.7921",
        },
    ),
    (
        CHICAGO,
        {"mean_y": "47.6", "syy": "2533.61", "line": "y = 9.8 + 9.45x", "r": "0.99", "r_squared": "0.9801"},
    ),
    (
        MPG,
        {
            "line": "y = 58.25 - 0.41x",
            "inverse_predict@32": "64",
            "sd_y": "8.1",
            "r": "-0.96",
            "r_squared": "0.9216",
        },
    ),
]


@pytest.mark.parametrize(("data", "answers"), TEACHER)
def test_a_teachers_printed_answers_pass_together_and_alone(data, answers):
    assert set(verdicts(answers, data=data).values()) == {"correct"}
    assert {mark_one(ask, typed, data=data)["verdict"] for ask, typed in answers.items()} == {"correct"}


def test_more_numbers_of_the_same_size_cast_no_doubt_on_honest_rounding():
    marked = verdicts({"slope": "-0.41", "r": "-0.96", "r_squared": "0.9216", "slope_ci": "-0.60 to -0.23"})
    assert set(marked.values()) == {"correct"}


def test_r_for_r_squared_fails_although_it_is_nearer_than_honest_rounding():
    answer = mark_one("r_squared", "0.9938", data=CHICAGO)
    assert (answer["score"], answer["diagnosis"]) == (0, "r_for_r_squared")
    assert answer["message"] == "This is r, and R² is its square. The answer is R² = 0.9938² = 0.9877."


def test_feedback_shows_the_rounded_steps():
    answer = mark({"sd_x": "18.7", "sd_y": "8.1", "r": "-0.96"})["r"]
    assert answer["message"] == "With sx = 18.7 and sy = 8.1 you get −0.96. Unrounded, r = −0.9519."


def test_a_rounding_that_contradicts_the_students_own_answer_is_not_assumed():
    assert verdicts({"r": "-0.9519", "r_squared": "0.9216"})["r_squared"] == "incorrect"


def test_a_table_rounded_row_by_row():
    k = textbook(KNEE)
    residuals = np.round(k.y - (42.93 + 2.45 * k.x), 2)
    answers = {"slope": "2.45", "intercept": "42.93", "sse": f"{np.round(residuals**2, 2).sum():.2f}"}
    assert mark(answers, data=KNEE)["sse"]["reason"] == "rounding"


def test_the_computational_formula_about_a_rounded_mean():
    typed = f"{sum(x * x for x in KNEE['x']) - 6 * 50.53**2:.4f}"
    assert mark({"mean_x": "50.53", "sxx": typed}, data=KNEE)["sxx"]["reason"] == "rounding"


@pytest.mark.parametrize(
    ("n", "printed"),
    [(50, "2.021"), (57, "2.009"), (57, "2.021"), (41, "2.021"), (60, "2.000"), (507, "1.96")],
)
def test_a_t_table_without_the_row(n, printed):
    assert mark_one("t_critical", printed, given={"n": n})["verdict"] == "correct"


def test_an_interval_with_a_rounded_centre_and_margin():
    assert mark({"slope": "-0.41", "slope_ci": "(-0.600, -0.220)"})["slope_ci"]["reason"] == "rounding"


def test_a_student_who_truncates_throughout():
    answers = {"mean_x": "50.53", "sd_x": "6.030", "r": "0.889", "r_squared": "0.790", "sxy": "446.07"}
    assert set(verdicts(answers, data=KNEE).values()) == {"correct"}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("-0.556", "exact"), ("β > -0.556", "exact"), ("(-0.556, ∞)", "exact"), ("β < -0.556", "wrong_side")],
)
def test_a_one_sided_bound(typed, reason):
    assert round(textbook(MPG).b - stats.t.ppf(0.95, 4) * textbook(MPG).se, 3) == -0.556
    assert mark_one("slope_ci", typed, alternative="greater")["reason"] == reason


@pytest.mark.parametrize(("typed", "score"), [("0", 1), ("< 0.0001", 1), ("p < 0.01", 0), ("1e-20", 0)])
def test_a_tiny_p_value(typed, score):
    assert mark_one("p_slope", typed, data={**MPG, "y": [35, 31, 27, 23, 19, 15.01]})["score"] == score


@pytest.mark.parametrize(
    ("typed", "score"), [("±0.8", 1), ("0.8 or -0.8", 1), ("0.8", 0.5), ("-0.8", 0.5), ("±0.64", 0)]
)
def test_both_signs_are_needed_where_the_sign_is_unknown(typed, score):
    assert mark_one("r", typed, given={"r_squared": 0.64})["score"] == score


@pytest.mark.parametrize("typed", ["0.132503", "0.132986"])
def test_every_route_from_rounded_given_statistics_is_right(typed):
    given = {"mean_x": -0.0883, "mean_y": 3.9983, "intercept": 4.01, "se_slope": 0.0322, "t_slope": 4.13}
    assert mark_one("slope", typed, given=given)["reason"] == "exact"


def test_a_near_miss_with_no_account_goes_to_a_person():
    assert mark_one("intercept", "58.57193")["verdict"] == "review"


TIGHT = {"x": [1, 2, 3, 4, 5, 6], "y": [2.1, 3.9, 6.2, 7.9, 10.4, 11.8]}


def test_rounding_that_wipes_out_the_residuals_earns_nothing():
    marked = verdicts({"slope": "2", "sse": "0", "s": "0", "se_slope": "0"}, data=TIGHT)
    assert list(marked.values()) == ["correct", "incorrect", "incorrect", "incorrect"]


def test_a_negative_sum_of_squares_never_passes_unseen():
    assert verdicts({"slope": "2.0", "sse": "-0.1"}, data=TIGHT)["sse"] == "review"


def test_t_for_a_correlation_worked_to_two_decimals():
    # r² = 0.18, √(23 / 0.82) = 5.30, and 0.42 × 5.30 = 2.226.
    assert mark_one("t_r", "2.23", given={"r": 0.42, "n": 25})["verdict"] == "correct"


def test_a_mistake_is_a_simpler_account_than_rounding_to_tens():
    assert (
        mark_one("predict@10", "20", given={"slope": 2, "intercept": 3})["diagnosis"] == "intercept_omitted"
    )


def test_a_true_bound_that_is_not_the_tightest_is_called_too_wide():
    assert (
        mark_one("p_slope", "p < 0.01", given={"slope": 8, "se_slope": 0.84, "n": 20})["reason"]
        == "loose_bound"
    )


@pytest.mark.parametrize(("typed", "score"), [("0", 1), ("-7.1e-15", 1), ("0.001", 0)])
def test_software_output_for_an_exact_zero(typed, score):
    assert mark_one("residual@75", typed, each={"observed": 27.5})["score"] == score
