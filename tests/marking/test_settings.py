import pytest
from support import mark, mark_one

import grader


@pytest.mark.parametrize(
    ("marking", "typed", "score"),
    [
        ({"partial": 0.25}, "60", 0.25),
        ({"rounding": "80%"}, "58.25", 0.8),
        ({"rounding": "80%"}, "58.57", 1),
        ({"blank": 0.1}, "", 0.1),
        ({"tolerance": "5%"}, "61", 1),
        ({"tolerance": 0.001}, "58.25", 0),
        ({"tolerance": 0.001}, "58.6", 1),
        ({"decimals": 2}, "58.57", 1),
        ({"decimals": 2}, "58.5714", 1),
        ({"decimals": 2}, "58.6", 0.5),
        ({"decimals": 2}, "58.25", 0),
    ],
)
def test_marking_settings(marking, typed, score):
    assert mark_one("intercept", typed, marking=marking)["score"] == score


def test_a_question_overrides_its_problem():
    own = {"marking": {"decimals": 1}, "points": 3}
    assert mark_one("intercept", "60.9", marking={"tolerance": 0.05}, each=own)["score"] == 0
    assert mark_one("intercept", "58.6", marking={"tolerance": 0}, each=own)["score"] == 3


@pytest.mark.parametrize("rule", [{}, {"tolerance": 0.001}])
def test_follow_through_has_its_own_credit(rule):
    marked = mark({"slope": "-0.52", "intercept": "66.5"}, marking={"follow_through": 0.5, **rule})
    assert marked["intercept"]["score"] == 0.5


def test_less_credit_for_follow_through_spares_an_answer_that_is_right_anyway():
    assert (
        mark({"r": "0.95", "r_squared": "0.9025"}, marking={"follow_through": 0})["r_squared"]["score"] == 1
    )


@pytest.mark.parametrize(
    ("typed", "score"), [("0.7", 1), ("70%", 1), ("not enough data", 1), ("0.71", 0), ("0.906", 1)]
)
def test_further_accepted_answers(typed, score):
    assert mark_one("r_squared", typed, each={"accept": [0.7, "Not enough data"]})["score"] == score


def test_a_marking_setting_in_the_wrong_place_is_pointed_to_the_right_one():
    with pytest.raises(grader.InputError, match="under 'marking'"):
        mark_one("slope", "-0.41", follow_guesses="never")
