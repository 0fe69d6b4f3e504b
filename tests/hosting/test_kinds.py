"""Every kind of question can be answered, and only numbers can be checked."""

import pytest
from playwright.sync_api import expect
from reviewing import assert_accessible
from support import textbook

SPREAD = {"id": "spread", "ask": "choice", "prompt": "Which measure spread?", "answer": ["A", "C"]}
QUESTIONS = [
    "slope",
    {"id": "fits", "ask": "fitted_table"},
    "direction",
    SPREAD | {"options": ["s, the standard error", "r", "SSE"]},
    "interpret_slope",
    {"id": "residual df", "ask": "number", "prompt": "How many residual df have 12 points?", "answer": 10},
    {"id": "why", "ask": "essay", "prompt": "Why is association not causation?", "answer": "Confounding."},
    {"id": "sketch", "ask": "paper", "prompt": "Sketch the residual plot."},
    {"ask": "r", "optional": True},
]


@pytest.fixture
def served(course):
    course.generate(questions=QUESTIONS)
    return course.serve()


def test_each_kind_is_answered_in_the_browser_and_graded(served, visit):
    page, fit, essay = visit(), textbook(served.data()), "A third variable,\n\nsuch as </textarea> age." * 200
    cells = page.locator("#q1-2 td input")
    for at, x in enumerate(fit.x[:2]):
        cells.nth(at).fill(f"{fit.a + fit.b * x + 9 * at:.3f}")
    page.get_by_role("button", name="Check question 2").click()
    expect(page.locator("#q1-2")).to_contain_text("row 1: ✓ Correct")
    expect(page.locator("#q1-2")).to_contain_text("row 2: ✗ Not right")
    expect(page.locator("#q1-2")).to_contain_text("2 of 6 cells saved")
    expect(page.locator("#q1-2")).not_to_contain_text("row 3")
    for option in ("positive", "negative", "A. s, the", "B. r", "C. SSE"):
        page.get_by_label(option).first.check()
    page.get_by_label("B. r").uncheck()
    sentence = f"For each extra mph of speed, predicted gas mileage decreases by {-fit.b:.3f} mpg."
    for number, typed in [(5, sentence), (6, "10"), (7, essay), (9, f"{fit.r:.3f}")]:
        page.get_by_label(f"Answer to question {number}").fill(typed)
    expect(page.locator("#status")).to_have_text("8 of 13 answers saved.")
    page.reload()
    expect(page.get_by_label("Answer to question 7")).to_have_value(essay)
    expect(page.locator("input:checked")).to_have_count(3)
    expect(page.locator("#q1-8")).to_contain_text("Hand this in on paper")
    assert_accessible(page)

    graded = served.graded()["ann01"]
    right = [question for question, answer in graded.items() if answer["verdict"] == "correct"]
    assert right == ["fits_1", "direction", "spread", "interpret_slope", "residual df", "r"]
    assert (graded["why"]["typed"], graded["sketch"]["verdict"]) == (essay, "review")
    served.succeed("grade", "hw3")
    served.set("--release", "results")
    page.reload()
    expect(page.locator(".score")).to_contain_text("Score so far")


def test_only_numbers_have_checks_and_nothing_tells_a_right_choice_from_a_wrong_one(served):
    tab = served.open()
    checked = [value.split("|")[0] for name, value in tab.page.buttons]
    assert checked == ["cars.slope", "cars.fits_1", "cars.residual df", "cars.r"]
    for question, typed in [("direction", "A. positive"), ("direction", "B. negative"), ("why", "Luck.")]:
        assert tab.check(question, typed) == "Saved."
    assert tab.check("interpret_slope", "Speed causes mileage.") == "Saved." and "Confounding" not in tab.text
    assert "Not right" in tab.check("residual df", "11") and "10" not in tab.says("residual df")


def test_a_hint_that_would_answer_a_choice_is_left_out(course):
    tests = [{"ask": "p_slope", "id": "p"}, {"ask": "p_slope", "id": "bound"}]
    data = {"x": [1, 2, 3, 4, 5, 6], "y": [9, 5, 7, 4, 5, 2]}
    course.generate(data=data, vary=False, questions=["slope", *tests])
    fit = textbook(data)
    typed = {"slope": f"{-fit.b:.4f}", "p": f"{fit.p / 2:.4f}", "bound": "p < 0.05"}
    hints = [course.serve().open().check("slope", typed["slope"])]
    hints += [course.open().check(each, typed[each]) for each in ("p", "bound")]
    assert all(word in said for word, said in zip(["sign", "tail", "too wide"], hints, strict=True))
    course.generate(data=data, vary=False, questions=["slope", *tests, "direction", "hypotheses", "decision"])
    for question, text in typed.items():
        said = course.open("bob02").check(question, text)
        assert said.endswith(". Check your working step by step. Saved. 2 checks left."), said


def test_the_last_tick_can_be_taken_away(served):
    assert served.open().save(spread=["B. r"]).save(spread=[]).says("spread") == "Not answered."


def test_a_choice_is_kept_when_its_options_are_reworded(served):
    served.open().save(spread=["B. r", "C. SSE"])
    served.generate(questions=["slope", SPREAD | {"options": ["s", "the correlation", "SST"]}])
    assert "the options have changed" in served.open().save(slope="1").says("spread")
    assert served.graded()["ann01"]["spread"]["typed"] == "B. r; C. SSE"
    assert served.open().save(spread=["A. s"]).says("spread") == "Saved."


def test_work_on_paper_can_be_marked_for_a_student_who_saved_nothing(served):
    served.open().save(slope="1")
    assert served.graded()["bob02"]["sketch"]["verdict"] == "review"


def test_data_that_the_problem_hides_cannot_be_downloaded(course):
    course.generate(show="output", hide=["data", "scatter"], questions=["t_critical"])
    link = course.serve().links["ann01"]
    assert "Download" not in course.open().text and course.fetch(f"{link}?data=cars").status == 404
