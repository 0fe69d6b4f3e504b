"""A few checks for each number, with hints and nothing more."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from support import textbook

from grader.hosting.checking import check


def test_three_checks_and_then_saving_alone(served):
    tab, key = served.open(), served.key()
    for typed, left in [("7.71", "2 checks"), ("7.72", "1 check"), ("7.73", "No checks")]:
        said = tab.check("slope", typed)
        assert "Not right" in said and f"{left} left" in said
    assert tab.check("slope", key["slope"]) == "Saved. No checks left."
    assert "Correct" in tab.check("r", key["r"])
    assert "3 checks left" in served.open("bob02").says("slope")
    assert served.graded()["ann01"]["slope"]["verdict"] == "correct"


def test_a_known_mistake_gets_its_hint_and_no_value(served):
    fit = textbook(served.data())
    said = served.open().check("slope", f"{fit.sxy / fit.syy:.4f}")
    assert "Which variable is being predicted" in said and f"{abs(fit.b):.4f}"[:4] not in said


@pytest.mark.parametrize("typed", ["", "no idea", "0.3 or 0.4 or 0.5", "(1, 2)", "9^9^9"])
def test_what_cannot_be_read_costs_no_check(served, typed):
    said = served.open().check("slope", typed)
    assert "did not use up a check" in said and "3 checks left" in said


def test_checking_the_same_answer_again_costs_nothing(served):
    tab = served.open()
    assert tab.check("slope", "7.71") == tab.check("slope", "7.71") == served.open().says("slope")


def test_parallel_requests_win_no_extra_checks(served, monkeypatch):
    """Marking is held up until eight requests have each been let in with three checks left."""
    all_are_in = Event()
    monkeypatch.setattr("grader.hosting.desk.check", lambda *given: all_are_in.wait(60) and check(*given))
    values = [f"7.7{digit}" for digit in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        for typed in values:
            pool.submit(served.open().check, "slope", typed)
            assert any(served.open().holds("slope") == typed for _ in range(250))
        all_are_in.set()
    assert served.set("--history", "ann01").out.count("checked") == 3
    assert sum("Not right" in served.open().check("slope", typed) for typed in values) == 3


def test_a_check_tells_nothing_of_another_answer(served):
    fit, tab = textbook(served.data()), served.open()
    follows = f"{fit.y.mean() - 1.234 * fit.x.mean():.3f}"
    alone = served.open("bob02").check("intercept", follows)
    assert tab.save(slope="1.234").check("intercept", follows) == alone
    assert tab.says("slope") == "Saved. 3 checks left."
    # The slope is far out, and the sheet shows no other work.
    assert served.graded()["ann01"]["intercept"]["reason"] == "unsupported"


def test_rounding_carried_from_an_earlier_answer_is_correct(served):
    fit = textbook(served.data())
    slope = round(fit.b, 2)
    carried = f"{fit.y.mean() - slope * fit.x.mean():.3f}"
    assert abs(float(carried) - fit.a) > 0.01
    assert "Correct" in served.open().save(slope=str(slope)).check("intercept", carried)


def test_the_instructor_sets_the_number_of_checks(served):
    served.set("--checks", "0")
    tab = served.open()
    assert not tab.page.buttons and tab.check("slope", served.key()["slope"]) == "Saved."
    served.set("--checks", "1")
    assert "Correct" in tab.check("slope", served.key()["slope"]) and "No checks left" in tab.says("slope")
    assert served.run("homework", "hw3", "--checks", "-1").code == 2
