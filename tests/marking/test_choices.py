"""Choices: what the data decide, how a student may say it, and what follows from their own numbers."""

import pytest
from support import MPG, key, load, mark, mark_class, mark_one, verdicts

# Anscombe (1973), sets 3 and 4: an outlier, and a point that decides the line alone.
X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
STRAY = {"x": X, "y": [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]}
EVEN = {"x": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], "y": [3, 3, 7, 7, 11, 11, 15, 15, 19, 19]}
FAR_ON_THE_LINE = {"x": [*EVEN["x"], 30], "y": [*EVEN["y"], 58.5]}
FAR_OFF_THE_LINE = {"x": [*EVEN["x"], 30], "y": [*EVEN["y"], 12]}
MIDDLE_OFF_THE_LINE = {"x": [*EVEN["x"], 5.5], "y": [*EVEN["y"], 25]}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (EVEN, ("no", "no", "no")),
        (MIDDLE_OFF_THE_LINE, ("yes", "no", "no")),
        (FAR_ON_THE_LINE, ("no", "yes", "no")),
        (FAR_OFF_THE_LINE, ("yes", "yes", "yes")),
    ],
)
def test_the_four_combinations_of_leverage_and_outlier(data, expected):
    asks = ("outlier", "high_leverage", "influential")
    assert tuple(key({"data": data, "questions": list(asks)}).values()) == expected
    opposite = {ask: "yes" if answer == "no" else "no" for ask, answer in zip(asks, expected, strict=True)}
    assert set(verdicts(opposite, data=data).values()) == {"incorrect"}


def test_a_question_can_name_its_point():
    assert verdicts({"outlier@13": "yes", "outlier@9": "no"}, data=STRAY) == {
        "outlier@13": "correct",
        "outlier@9": "correct",
    }


WORDINGS = {
    "direction": {
        "correct": [
            "B",
            "b)",
            "(B)",
            "Negative.",
            "negitive",
            "B. negative",
            "as speed rises, mileage falls",
        ],
        "incorrect": ["A", "positive", "no association", "it goes up"],
        "review": ["positive or negative", "A. negative", "banana", "Z"],
    },
    "strength": {
        "correct": ["strong", "very strong", "C", "strong, not weak"],
        "incorrect": ["weak", "moderate", "not strong"],
    },
    "hypotheses": {
        "correct": ["A", "H0: b1 = 0, Ha: b1 != 0", "two-sided", "H_0: β=0 vs H_1: β≠0"],
        "incorrect": ["H0: b = 0; Ha: b < 0", "H0: b ≠ 0, Ha: b = 0"],
        "review": ["H0: b = 3, Ha: b != 3"],
    },
    "decision": {
        "correct": ["reject", "Reject the null", "we reject H0", "A"],
        "incorrect": ["fail to reject", "do not reject H0", "don't reject", "cannot reject", "accept H0"],
    },
    "intercept_meaningful": {
        "correct": ["no", "No, a car at 0 mph goes nowhere", "not meaningful"],
        "incorrect": ["Yes"],
    },
}


@pytest.mark.parametrize("ask", WORDINGS)
def test_letters_and_words(ask):
    expected = {typed: verdict for verdict, texts in WORDINGS[ask].items() for typed in texts}
    sheets = mark_class(load({"data": MPG, "questions": [ask]}), [{ask: typed} for typed in expected])
    assert {sheet[ask]["typed"]: sheet[ask]["verdict"] for sheet in sheets} == expected


@pytest.mark.parametrize(
    ("r", "passing"),
    [(0.2, {"weak"}), (-0.4, {"weak", "moderate"}), (0.55, {"moderate"}), (0.72, {"moderate", "strong"})],
)
def test_both_neighbours_pass_near_a_boundary(r, passing):
    words = ("weak", "moderate", "strong")
    assert {word for word in words if mark_one("strength", word, given={"r": r})["score"]} == passing


def test_any_stated_form_passes():
    each = {"answer": ["linear", "log"]}
    assert [mark_one("form", typed, each=each)["score"] for typed in ("straight", "D", "B")] == [1, 1, 0]


def test_a_decision_follows_the_students_own_p():
    assert verdicts({"p_slope": "0.34", "decision": "fail to reject"})["decision"] == "follow_through"
    assert verdicts({"p_slope": "0.003", "decision": "fail to reject"})["decision"] == "incorrect"
    assert verdicts({"p_slope": "0.34", "decision": "reject"})["decision"] == "correct"


def test_a_direction_follows_the_students_own_sign():
    assert verdicts({"r": "0.95", "direction": "positive"}) == {
        "r": "incorrect",
        "direction": "follow_through",
    }


def test_the_wrong_alternative_is_charged_once():
    sheet = {"hypotheses": "two-sided", "p_slope": "0.0034"}
    assert verdicts(sheet, alternative="less") == {"hypotheses": "incorrect", "p_slope": "follow_through"}
    assert mark(sheet | {"hypotheses": "B"}, alternative="less")["p_slope"]["diagnosis"] == "wrong_tails"
