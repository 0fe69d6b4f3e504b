import pytest
from support import MPG, mark, textbook, verdicts

k = textbook(MPG)
RIGHT, WRONG, FOLLOWS = "correct", "incorrect", "follow_through"
SSE_FROM_BAD_LINE = ((k.y - (65 - 0.5 * k.x)) ** 2).sum()


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"slope": "-0.5", "intercept": "65", "predict@90": "20"}, [WRONG, FOLLOWS, FOLLOWS]),
        ({"predict@90": "20", "intercept": "65", "slope": "-0.5"}, [FOLLOWS, FOLLOWS, WRONG]),
        ({"slope": "-0.5", "intercept": "", "predict@90": "20"}, [WRONG, "blank", FOLLOWS]),
        ({"slope": "-0.5", "sse": f"{SSE_FROM_BAD_LINE:.2f}"}, [WRONG, FOLLOWS]),
        ({"slope": "-0.5", "intercept": "58.57"}, [WRONG, RIGHT]),
        ({"slope": "-0.5", "intercept": "71"}, [WRONG, WRONG]),
        ({"line": "y = 70 - 0.52x", "predict@90": "23.2", "residual@90": "-3.2"}, [WRONG, FOLLOWS, FOLLOWS]),
        ({"line": "y = 65 - 0.5x", "slope": "-0.5"}, [FOLLOWS, WRONG]),
        ({"r_squared": "0.64", "r": "-0.8"}, [FOLLOWS, WRONG]),
        ({"sxy": "-825", "intercept": f"{27.5 + 75 * 825 / 1750:.3f}"}, [WRONG, FOLLOWS]),
        ({"df": "5", "t_critical": "2.571"}, [WRONG, FOLLOWS]),
        ({"t_critical": "1.96", "slope_ci": "(-0.545, -0.284)"}, [WRONG, FOLLOWS]),
        ({"t_slope": "-2.5", "p_slope": "0.05 < p < 0.1"}, [WRONG, FOLLOWS]),
        ({"r_squared": "0.8", "s": "4.071"}, [WRONG, FOLLOWS]),
        # Carried with digits that were not typed: -0.5234.
        ({"slope": "-0.52", "intercept": "66.755"}, [WRONG, FOLLOWS]),
        # Too few digits are carried exactly as typed.
        ({"slope": "-0.4", "intercept": "57.5"}, ["partial", FOLLOWS]),
        ({"slope": "-1", "intercept": "120"}, [WRONG, WRONG]),
        # Nothing follows from a trivial or an impossible value.
        ({"slope": "0", "intercept": "27.5"}, [WRONG, WRONG]),
        ({"r": "-1.2", "r_squared": "1.44"}, [WRONG, WRONG]),
        ({"s": "-5", "se_slope": "-0.1195"}, [WRONG, WRONG]),
    ],
)
def test_a_mistake_is_charged_once(answers, expected):
    assert list(verdicts(answers).values()) == expected


def test_r_and_the_slope_cannot_excuse_each_other():
    assert list(verdicts({"slope": "-0.3482", "r": "-0.8"}).values()) == [FOLLOWS, WRONG]


def test_feedback_names_the_answer_that_was_followed():
    message = mark({"slope": "-0.5", "intercept": "65"})["intercept"]["message"]
    assert message.startswith("This follows correctly from your b1 = −0.5,")


def test_a_new_mistake_is_named_on_top_of_an_earlier_one():
    answer = mark({"slope": "-0.52", "intercept": "-11.5"})["intercept"]
    assert answer["diagnosis"] == "intercept_added"
    assert "you had 27.5 + (−0.52) × 75 = −11.5" in answer["message"]


def test_a_line_cannot_follow_an_error_away_from_the_students_own_right_slope():
    assert verdicts({"slope": "-0.41", "r": "0.95", "line": "y = 58.57 + 0.41x"})["line"] == "partial"


def test_the_first_step_from_the_given_statistics_is_the_one_charged():
    marked = verdicts({"r_squared": "0.25", "ssr": "300"}, given={"sst": 1200, "sse": 300, "n": 12})
    assert list(marked.values()) == [FOLLOWS, WRONG]
