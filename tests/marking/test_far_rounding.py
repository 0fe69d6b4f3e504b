"""Rounding needs evidence: far from the key, with one digit, or beside what the author accepts."""

import pytest
from support import load, mark, mark_class, mark_one, verdicts

import grader

# Life expectancy by year. The line is −377.24 + 0.22748x, which gives 66.34 at 1950.
YEARS = {
    "x": [1930, 1940, 1950, 1965, 1973, 1982, 1987, 1992, 2010],
    "y": [59.7, 62.9, 70.2, 69.7, 71.4, 74.5, 75, 75.7, 78.7],
}
BIRDS = grader.load("bird-wings")


def on_birds(**sheet):
    return mark_class(BIRDS, [sheet])[0]


@pytest.mark.parametrize("typed", ["2.9", "8.8", "9.6"])
def test_a_lone_sum_of_squares_far_from_the_key_does_not_pass_as_rounding(typed):
    answer = on_birds(sse=typed)["sse"]
    assert answer["reason"] in ("far_rounding", "too_far")
    assert not answer["score"]
    assert "keep more digits" in answer["hint"]


@pytest.mark.parametrize("typed", ["60", "70.2", "72"])
@pytest.mark.parametrize("line", ["", "y = -377.243 + 0.227479x"])
def test_leaving_the_line_blank_does_not_make_a_far_prediction_right(line, typed):
    assert not mark({"line": line, "predict@1950": typed}, data=YEARS)["predict@1950"]["score"]


def test_a_value_of_y_is_far_by_the_spread_of_y():
    # 4% from the key, by a slope of 0.226, but over 0.4 of a standard deviation.
    assert not mark_one("predict@1950", f"{-377.24 + 0.226 * 1950:.2f}", data=YEARS)["score"]


def test_far_rounding_passes_where_the_students_own_line_leads_to_it():
    answer = mark({"line": "y = -377.24 + 0.23x", "predict@1950": "71.26"}, data=YEARS)["predict@1950"]
    assert answer["verdict"] == "correct"
    assert answer["message"].startswith("From the line rounded to ŷ = −377.24 + 0.23x you get 71.26.")


def test_what_follows_from_far_rounding_is_not_called_correct():
    marked = on_birds(r_squared="0.916", sse="2.9", s=f"{(2.9 / 6) ** 0.5:.4f}")
    assert (marked["sse"]["verdict"], marked["s"]["verdict"]) == ("review", "follow_through")


@pytest.mark.parametrize(
    ("exact", "typed", "reason"),
    [
        (0.0199, "0.02", "exact"),
        (0.0217, "0.02", "exact"),
        (0.0226, "0.02", "digits"),
        (-0.01504, "-0.02", "digits"),
        (0.0199, "0.01", "cut_short"),
        (0.0881, "0.08", "cut_short"),
        (0.0199, "0.019", "exact"),
    ],
)
def test_one_digit_must_be_rightly_rounded_and_near(exact, typed, reason):
    assert mark_one("slope", typed, given={"sxy": exact, "sxx": 1})["reason"] == reason


def test_one_digit_is_enough_where_it_is_all_that_was_asked_for():
    assert (
        mark_one("slope", "-0.02", given={"sxy": -1.504, "sxx": 100}, marking={"decimals": 2})["score"] == 1
    )
    # The residual at 80 is −1.43, and the data are whole numbers.
    assert mark_one("residual@80", "-1")["score"] == 1
    assert mark_one("predict@1", "2", data={"x": [1, 2, 3, 4], "y": [2, 5, 5, 8]})["reason"] == "digits"


@pytest.mark.parametrize(("slope", "prediction"), [("0.01", "0.1"), ("0.02", "10.1")])
def test_what_is_worked_from_one_digit_is_follow_through(slope, prediction):
    given = {"sxy": 1.55, "sxx": 100, "intercept": -9.9}
    marked = verdicts({"slope": slope, "predict@1000": prediction}, given=given)
    assert marked["predict@1000"] == "follow_through"
    assert marked["slope"] in ("partial", "incorrect")


@pytest.mark.parametrize("total", ["143.8", "143.2", "143.5"])
def test_squares_in_a_table_may_round_a_tie_either_way(total):
    # The residuals are −6.52, 7.48, 2.48, −4.52, 3.49 and −2.51 or so, and each typed square ends in .25.
    data = {"x": [1, 2, 3, 4, 5, 6], "y": [5.48, 21.48, 18.48, 13.48, 23.49, 19.49]}
    cells = {f"e_{row}": each for row, each in enumerate([-6.5, 7.5, 2.5, -4.5, 3.5, -2.5], 1)}
    problem = load({"data": data, "questions": [{"id": "e", "ask": "residual_table"}, "sse"]})
    assert mark_class(problem, [{**cells, "sse": total}])[0]["sse"]["score"] == 1


def test_too_few_digits_says_what_was_rounded():
    answer = mark({"slope": "-2.187", "intercept": "200"})["intercept"]
    assert answer["score"] == 0.5
    assert f"{27.5 + 2.187 * 75:.1f}" in answer["message"]
    assert "−2.187" in answer["hint"]


def test_half_marks_are_not_given_for_one_digit_that_rests_on_guesses():
    assert not mark({"slope": "2", "r": "0.5", "se_slope": "1"})["se_slope"]["score"]


@pytest.mark.parametrize(
    ("t", "typed", "score"),
    [(40, "2.2e-16", 1), (40, "2e-16", 1), (40, "0.0001", 1), (40, "0.0002", 0), (4, "2e-16", 0)],
)
def test_softwares_smallest_p_value_passes_without_its_sign(t, typed, score):
    assert mark_one("p_slope", typed, given={"n": 30, "t_slope": t})["score"] == score


def test_a_short_two_sided_p_is_named_far_from_the_data():
    assert on_birds(p_slope="0.0002")["p_slope"]["diagnosis"] == "wrong_tails"


@pytest.mark.parametrize(("typed", "score"), [("20.9", 1), ("21.2", 0)])
@pytest.mark.parametrize("question", [{"ask": "slope"}, {"ask": "number", "prompt": "Well?", "answer": 50}])
def test_a_tolerance_covers_every_accepted_value(question, typed, score):
    each = {"id": "q", **question, "accept": [20], "marking": {"tolerance": "5%"}}
    assert mark_class(load({"data": YEARS, "questions": [each]}), [{"q": typed}])[0]["q"]["score"] == score


@pytest.mark.parametrize(("typed", "score"), [("2.3614208", 1), ("2.3714208", 0)])
def test_software_may_give_more_digits_than_the_problem_prints(typed, score):
    assert mark_one("slope", typed, given={"slope": 2.3614, "intercept": 628.4172})["score"] == score


def test_an_answer_that_is_right_at_its_digits_hides_no_follow_through():
    # The wrong line gives 21.35 at 90, which is still 21.
    sheet = {"line": "y = 60.05 - 0.43x", "predict@90": "21", "residual@90": "-1.35"}
    assert verdicts(sheet)["residual@90"] == "follow_through"
