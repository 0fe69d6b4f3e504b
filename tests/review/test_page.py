"""The instructor's page, in a browser."""

import re
import zipfile
from pathlib import Path

import pytest
from exports import CLASS, RIGHT, WRONG, canvas, homework, plain, save, scores, table
from playwright.sync_api import expect
from reviewing import assert_accessible, click, download, follow, press, reviewing

MARKUP = '<img src=x onerror="throw 1"> "steep"'
ANSWERS = {
    "ann": ["quite steep", *RIGHT[1:]],
    "bo": ["Quite  steep", *RIGHT[1:]],
    "<i>cy</i> & co": [MARKUP, *RIGHT[1:]],
    "di": WRONG,
}


@pytest.fixture
def opened(page, run):
    run("grade", homework(), save(plain(ANSWERS)))
    with reviewing("results") as address:
        page.goto(address)
        yield page


def decided():
    return {row[0]: row[4:7] for row in table("results/decisions.csv")[1:]}


def test_deciding_by_keyboard_alone(opened):
    follow(opened, "Start deciding")
    expect(opened.locator(".card").last).to_contain_text(MARKUP)
    press(opened, "h")
    assert decided() == {"ann": ["0.5", "", "Instructor"], "bo": ["0.5", "", "Instructor"]}
    press(opened, "u")
    assert decided() == {}
    press(opened, "j", "s", "2", "Enter")
    expect(opened.get_by_role("alert")).to_contain_text("2 is not between 0 and 1")
    press(opened, "Backspace", "0", "Tab", *"=fu", "Enter")
    assert decided() == {"<i>cy</i> & co": ["0", "'=fu", "Instructor"]}
    press(opened, "f")
    with opened.expect_navigation():
        opened.keyboard.press("Enter")
    assert [row[1] for row in table(download(opened, "Grades, by question"))[1:]] == ["3", "3", "2", "0"]
    with zipfile.ZipFile(download(opened, "feedback page")) as pages:
        assert "<strong>3 of 3</strong>" in pages.read("feedback/bo.html").decode()


def test_finding_a_student_to_override_a_mark_and_taking_it_back(opened):
    opened.get_by_label("Find a student").fill("CY<")
    for _ in ("search", "open"):
        with opened.expect_navigation():
            opened.keyboard.press("Enter")
    expect(opened.get_by_role("heading", level=1)).to_have_text("<i>cy</i> & co")
    press(opened, "j", "z")
    expect(opened.locator(".score")).to_contain_text("1 of 3")
    expect(opened.locator(".card").nth(1)).to_contain_text("Decided by Instructor")
    assert_accessible(opened)
    click(opened, "Take back")
    follow(opened, "Their feedback page")
    expect(opened.locator(".score")).to_contain_text("2 of 3")


def test_a_question_for_the_whole_class_reaches_the_files_by_the_time_that_the_command_ends(page, run):
    run("grade", homework(), save(plain(ANSWERS)))
    with reviewing("results") as address:
        page.goto(address)
        follow(page, "slope_ci")
        page.get_by_text("Give this question to the whole class").click()
        click(page, "Give everyone full marks")
        expect(page.get_by_role("status")).to_contain_text("1 mark changed")
    assert scores()["di"] == 1
    click(page, "Undo")
    expect(page.get_by_role("alert")).to_contain_text("not running")


def test_work_done_at_the_terminal_or_by_hand_is_not_lost(opened, run):
    follow(opened, "Start deciding")
    expect(opened.locator("#files")).to_contain_text("up to date")
    run("grade", "results", save(plain({"ed": RIGHT}), "late.csv"))
    rows = [["Student", "Question", "Score", "Mine"], ["di", "slope", "0,5", "by email"]]
    save(rows, "results/decisions.csv", delimiter=";")
    press(opened, "f")
    follow(opened, "Week 3")
    download(opened, "feedback page")
    assert [scores()[each] for each in ("ann", "di", "ed")] == [3, 0.5, 3]
    assert table("results/decisions.csv")[1][-1] == "by email"


def test_a_stale_tab_overwrites_nothing(opened):
    follow(opened, "Start deciding")
    other = opened.context.new_page()
    other.goto(opened.url)
    press(other, "f")
    press(opened, "z")
    expect(opened.get_by_role("alert")).to_contain_text("changed since it was shown")
    assert decided()["ann"][0] == "1"


def test_a_doubtful_match_is_put_right_on_the_page(page):
    homework()
    swapped = [each._replace(answers=[RIGHT[1], RIGHT[0], RIGHT[2]]) for each in CLASS]
    Path("empty.csv").touch()
    with reviewing() as address:
        page.goto(address)
        page.get_by_role("combobox", name="Homework").select_option("problem.yaml")
        page.locator("[name=answers]").set_input_files("empty.csv")
        click(page, "Continue")
        expect(page.get_by_role("alert")).to_contain_text(re.compile(r"^empty\.csv: "))
        page.locator("[name=answers]").set_input_files(save(canvas(swapped)))
        click(page, "Continue", "match")
        click(page, "Grade")
        expect(page.get_by_role("alert")).to_contain_text("its answers fit 'r_squared'")
        page.get_by_label("Column for slope", exact=True).select_option("2")
        expect(page.locator(".sample").first).to_have_text("-0.414")
        click(page, "Grade")
        expect(page.get_by_role("alert")).to_contain_text("Column 2 is chosen twice")
        page.get_by_label("Column for r_squared").select_option("1")
        click(page, "Grade", "class")
    assert set(scores("hw-results").values()) == {3}


def test_a_folder_that_is_not_results_is_refused(run):
    done = run("review", "resluts")
    assert (done.code, "resluts: this is not a results folder" in done.err) == (2, True)


def test_with_their_own_numbers_an_accepted_answer_reaches_only_those_with_the_same_key(page, run):
    run("generate", homework(), "--count", 2, "--out", "set", "--seed", 1)
    rows = [["student", "version", "slope", "r_squared", "slope_ci"]]
    rows += [[name, version, "777", "", ""] for name, version in (("ann", 1), ("bo", 1), ("cy", 2))]
    with reviewing("set") as address:
        page.goto(address)
        page.locator("[name=answers]").set_input_files(save(rows[:-1]))
        click(page, "Continue", "match")
        click(page, "Grade", "class")
        page.goto(f"{address}student?id=ann")
        press(page, "a")
    run("grade", "set-results", save([rows[0], rows[-1]], "late.csv"))
    assert scores("set-results") == {"ann": 1, "bo": 1, "cy": 0}
