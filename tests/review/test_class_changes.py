"""Putting a wrong sheet or a changed homework right on the instructor's page."""

import os

import pytest
from exports import RIGHT, WRONG, canvas, homework, plain, save, scores, table
from playwright.sync_api import expect
from reviewing import assert_accessible, click, download, reviewing

SCORES = {"ann": 3, "bo": 3}
OTHER_DATA = {"x": [1, 2, 3, 4], "y": [2, 5, 5, 9]}


@pytest.fixture(autouse=True)
def graded(run):
    run("grade", homework(), save(plain({"ann": RIGHT, "bo": RIGHT})))


def go(page, name):
    with page.expect_navigation(timeout=90_000):
        page.get_by_role("button", name=name).click()


def choose(page, address, sheet):
    page.goto(f"{address}class")
    page.get_by_text("Add late work").click()
    page.locator("[name=answers]").set_input_files(sheet)
    go(page, "Continue")


def test_a_wrong_sheet_is_taken_out_put_back_and_undone(page):
    with reviewing("results") as address:
        choose(page, address, save(plain({"ann": WRONG, "bo": WRONG, "zed": RIGHT}), "section b.csv"))
        click(page, "Grade", "class")
        expect(page.locator("main")).to_contain_text("was replaced by later rows")
        stale = page.context.new_page()
        stale.goto(page.url)
        go(page, "Take out sheet 2")
        assert scores() == SCORES
        expect(page.locator("main")).to_contain_text("zed: 3 → not in the class")
        assert len(table(download(page, "Totals that changed"))) == 4
        assert_accessible(page)
        click(stale, "Undo the last change")
        expect(stale.get_by_role("alert")).to_contain_text("changed since it was shown")
        go(page, "Put back sheet 2")
        assert scores() == {"ann": 0, "bo": 0, "zed": 3}
        go(page, "Undo the last change")
    assert scores() == SCORES


def test_a_changed_homework_is_asked_about_and_its_edit_can_be_undone(page):
    homework(data=OTHER_DATA, questions=["slope", "r_squared"])
    with reviewing("results") as address:
        page.goto(address)
        expect(page.locator("main")).to_contain_text("'slope_ci' removed")
        assert_accessible(page)
        go(page, "I edited it")
        expect(page.locator("main")).to_contain_text("now out of 2, not 3")
        go(page, "Undo the last change")
        expect(page.locator("main")).to_contain_text(f".grader-spec{os.sep}hw.yaml")
        homework(data=OTHER_DATA)
        go(page, "Grade again")
        go(page, "It is a new homework")
        expect(page.locator("main")).to_contain_text("copy was used")
    assert scores() == SCORES


@pytest.mark.parametrize("change", [{"title": "Week 4"}, {"data": OTHER_DATA}])
def test_next_weeks_answers_start_a_class_of_their_own(page, change):
    with reviewing("results") as address:
        homework(**change)
        choose(page, address, save(plain({"ann": ["1000", "", ""]})))
        if "title" in change:
            click(page, "Grade", "homework")
        go(page, "It is a new homework")
        if "data" in change:
            click(page, "Grade", "class")
        assert (scores(), scores("results/earlier/hw-1")) == ({"ann": 0}, SCORES)
        go(page, "Undo the last change")
    assert scores() == SCORES


def test_a_tab_grades_only_the_file_that_it_shows(page):
    with reviewing("results") as address:
        choose(page, address, save([row[:-1] for row in plain({"cy": RIGHT})], "first.csv"))
        expect(page.locator("main")).to_contain_text("No column was found")
        choose(page.context.new_page(), address, save(plain({"di": RIGHT}), "second.csv"))
        click(page, "Grade")
        expect(page.get_by_role("alert")).to_contain_text("Another file")
    assert scores() == SCORES


def test_messages_name_the_pages_fields(page):
    with reviewing("results") as address:
        page.goto(address)
        page.get_by_text("Add late work").click()
        page.get_by_label("Due", exact=True).fill("Friday")
        click(page, "Continue")
        expect(page.get_by_role("alert")).to_contain_text("“Due”: 'Friday'")
        choose(page, address, save(canvas()))
        click(page, "Grade", "class")
        homework(questions=["slope", "r_squared", "slope_ci", "sse"])
        click(page, "Grade again")
        expect(page.get_by_role("alert")).to_contain_text("under “More answers”")
        expect(page.locator("body")).not_to_contain_text("--", use_inner_text=True)
