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


def test_a_point_that_decides_the_line_alone_is_influential():
    data = {
        "x": [8] * 7 + [19] + [8] * 3,
        "y": [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89],
    }
    assert set(verdicts({"influential": "yes", "influential@19": "yes"}, data=data).values()) == {"correct"}


@pytest.mark.parametrize("y", [[2, 5, 6], [2, 4, 6, 9], [2, 4, 6, 8, 11, 12]])
def test_a_few_points_that_line_up_do_not_make_an_outlier(y):
    assert mark_one("outlier", "no", data={"x": list(range(len(y))), "y": y})["score"] == 1


def test_a_pattern_that_is_only_denied_or_mentioned_is_for_a_person():
    for typed in ("no curve or funnel", "points cluster around 0"):
        assert mark_one("residual_pattern", typed, each={"answer": "patternless"})["score"] is None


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
        "review": ["far from weak"],
        "incorrect": ["weak", "moderate", "not strong", "hardly strong"],
    },
    "hypotheses": {
        "correct": [
            "A",
            "H0: b1 = 0, Ha: b1 != 0",
            "two-sided",
            "H0: β=0, Ha: β>0 or β<0",
            "H_0: β=0 vs H_1: β≠0",
        ],
        "incorrect": ["H0: b = 0; Ha: b < 0", "H0: β=0, Ha: 0<β", "H0: b ≠ 0, Ha: b = 0"],
        "review": [
            "H0: b = 3, Ha: b != 3",
            "H0: β0=0, Ha: β0≠0",
            "H0: mu = 0, Ha: mu ≠ 0",
            "Ha: slope is not greater than 0",
        ],
    },
    "decision": {
        "correct": ["reject", "Reject the null", "we reject H0", "A", "there is enough evidence to reject"],
        "review": ["it seems rash to reject"],
        "incorrect": [
            "fail to reject",
            "do not reject H0",
            "don't reject",
            "cannot reject",
            "accept H0",
            "fial to reject",
            "donot reject",
            "we lack the evidence to reject H0",
            "rejection is not warranted",
        ],
    },
    "intercept_meaningful": {
        "correct": ["no", "No, a car at 0 mph goes nowhere", "not meaningful"],
        "incorrect": ["Yes"],
        "review": ["no idea"],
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
    assert (
        verdicts({"r": "-0.95", "p_slope": "0.34", "decision": "fail to reject"})["decision"]
        == "follow_through"
    )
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
