"""A right answer is never given zero because another number stood beside it."""

import pytest
from support import mark_one

NAMES = {"x": {"name": "speed", "unit": "mph"}, "y": {"name": "mileage", "unit": "mpg"}}


@pytest.mark.parametrize(
    ("ask", "typed"),
    [
        ("inverse_predict@32", "At 64.1 mph the mileage is 32 mpg"),
        ("inverse_predict@32", "A speed of 64.1 mph gives a predicted mileage of 32"),
        ("inverse_predict@32", "64 mph gives 32 mpg"),
        ("predict@75", "27.5 mpg is predicted when speed is 75 mph"),
        ("r_squared", "0.906, so 9.4% is unexplained"),
        ("slope", "-0.414, so ten more gives -4.14"),
    ],
)
def test_it_passes_or_waits(ask, typed):
    assert mark_one(ask, typed, **NAMES)["score"] in (1, None)


def test_the_questions_own_number_is_not_read_as_a_wrong_answer():
    assert mark_one("inverse_predict@32", "85.9 mph gives 32 mpg", **NAMES)["read_as"] != "32"


@pytest.mark.parametrize("typed", ["slope = -0.414 * 2 = -0.828", "the slope is -0.83", "-0.414 * 2"])
def test_a_wrong_result_is_still_wrong(typed):
    assert mark_one("slope", typed, **NAMES)["score"] == 0
