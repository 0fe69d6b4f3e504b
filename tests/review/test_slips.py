"""Ordinary slips at the instructor's page must cost no student a mark or their privacy."""

from pathlib import Path

import pytest
from exports import CLASS, RIGHT, canvas, homework, save, table
from playwright.sync_api import expect
from reviewing import assert_accessible, click, download, fill_in, follow, press, reviewing

SKETCH = {"id": "sketch", "ask": "paper", "prompt": "Sketch it.", "points": 2}
QUESTIONS = ["slope", "r_squared", "slope_ci", SKETCH]
TYPED = ["steep", "steep", "flat"]


@pytest.fixture
def visit(page, run):
    works = [CLASS[0]._replace(number=at, answers=[each, *RIGHT[1:]]) for at, each in enumerate(TYPED, 1)]
    assert run("grade", homework(questions=QUESTIONS), save(canvas(works))).code == 0
    with reviewing("results") as address:
        yield lambda place: page.goto(address + place)


def decided():
    path = Path("results/decisions.csv")
    return {row[0]: row[4:6] for row in table(path)[1:]} if path.exists() else {}


def test_a_personal_comment_stays_with_its_student(page, visit):
    visit("student?id=s001")
    press(page, "c", *"See me", "Enter")
    assert decided() == {"s001": ["", "See me"]}
    expect(page.locator(".card").first).to_contain_text("Waiting")
    press(page, "a")
    assert decided() == {"s001": ["", "See me"], "*": ["1", ""]}
    press(page, "u")
    press(page, "h")
    visit("question?name=hw.slope&show=all")
    press(page, "a")
    for student, count in (("s001", 1), ("s002", 0)):
        visit(f"files/feedback/{student}.html")
        expect(page.get_by_text("See me")).to_have_count(count)


def test_a_comment_under_an_appeal_keeps_the_decided_score(page, visit):
    visit("question?name=hw.sketch")
    press(page, *"0.5", "Enter")
    page.get_by_text("Give this question to the whole class").click()
    click(page, "Give everyone full marks")
    page.get_by_role("form", name="s001").get_by_label("Comment").fill("Neat")
    press(page, "Enter")
    expect(page.get_by_role("form", name="s001")).to_contain_text("2 of 2")
    click(page, "Take back")
    assert decided() == {"s001": ["0.5", "Neat"]}


def test_a_digit_starts_a_score_and_undo_is_the_tabs_own(page, visit):
    visit("question?name=hw.slope")
    page.keyboard.type("0.5")
    assert decided() == {}
    press(page, "Enter")
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "f")
    press(page, "u")
    expect(page.get_by_role("status")).to_contain_text("'slope' for Student 2 (s002) and 1 other")
    assert decided() == {"s003": ["1", ""]}
    press(page, "u")
    expect(page.get_by_role("alert")).to_contain_text("nothing to undo")
    visit("student?id=s003")
    press(page, "z")
    press(other, "u")
    expect(other.get_by_role("alert")).to_contain_text("Another tab")
    assert decided() == {"s003": ["0", ""]}


def test_paper_scores_reach_the_right_student_with_or_without_enter(page, visit):
    visit("question?name=hw.sketch")
    page.keyboard.type("7\n")
    expect(page.get_by_role("alert")).to_contain_text("7 is not between 0 and 2")
    press(page, "2", "Enter", "1", "Tab", *"Axes?", "Escape")
    expect(page.locator("input:focus")).to_have_count(0)
    page.get_by_role("form", name="s003").get_by_label("Score").fill("0")
    follow(page, "Students")
    assert decided() == {"s001": ["2", ""], "s002": ["1", "Axes?"], "s003": ["0", ""]}


def test_decisions_to_check_stay_on_the_page(page, visit, run):
    visit("student?id=s001")
    press(page, "j", "h")
    homework(questions=["slope", {"ask": "r_squared", "points": 4}, *QUESTIONS[2:]])
    visit("class")
    for _ in range(2):
        with page.expect_navigation():
            page.get_by_role("button", name="Grade again").click()
        expect(page.locator("main")).to_contain_text("1 decision gave a score out of 1")
        expect(page.locator("main")).to_contain_text("(s001), r_squared: decided 0.5, grader gives 4")
    assert_accessible(page)
    assert len(table(download(page, "Marks that changed"))) == 3
    click(page, "Keep these scores")
    download(page, "feedback page")
    assert "now worth" not in run("grade", "results").out


def test_the_start_page_finds_the_homeworks_folder(page, visit):
    visit("start")
    page.get_by_role("combobox", name="Homework").select_option("problem.yaml")
    page.locator("[name=answers]").set_input_files("export.csv")
    click(page, "Continue", "match")
    expect(page.locator("main")).to_contain_text("join the class in results")
    click(page, "Grade", "class")
    assert not Path("hw-results").exists()


def test_the_preview_shows_scores_and_the_report_shows_names(page, visit, run):
    run("review", "results", "--export", "out")
    fill_in("out/hw-sketch.xlsx", lambda row: 1.5)
    visit("assistants")
    page.locator("[name=workbooks]").set_input_files("out/hw-sketch.xlsx")
    click(page, "Look at them", "returned")
    expect(page.get_by_role("row", name="Student 2 (s002)")).to_contain_text("1.5 of 2")
    visit("files/report.html")
    expect(page.locator("table").last).to_contain_text("Student 3 (s003)")


def test_a_group_takes_in_neither_an_unticked_wording_nor_a_personal_comment(page, run):
    verbs = {"ann": "falls", "bo": "drops", "cy": "decreases"}
    rows = [[name, f"The predicted y {verb} as x increases."] for name, verb in verbs.items()]
    run("grade", homework(questions=["interpret_slope"]), save([["student", "interpret_slope"], *rows]))
    save(
        [["student", "question", "score", "comment"], ["ann", "interpret_slope", "", "See me"]],
        "results/decisions.csv",
    )
    with reviewing("results") as address:
        page.goto(f"{address}question?name=hw.interpret_slope")
        page.get_by_role("checkbox", name="drops").uncheck()
        press(page, "s", "0", "Enter")
        expect(page.locator(".card:focus")).to_contain_text("falls")
        press(page, "z")
        expect(page.locator("#next")).to_be_focused()
    assert decided() == {"ann": ["0", "See me"], "cy": ["0", ""]}


def test_reloading_saves_the_paper_score_that_is_being_typed(page, visit):
    visit("question?name=hw.sketch")
    page.on("dialog", lambda dialog: dialog.accept())
    page.keyboard.type("1.5")
    page.reload()
    visit("student?id=s001")
    expect(page.locator(".card").last).to_contain_text("1.5 of 2")
