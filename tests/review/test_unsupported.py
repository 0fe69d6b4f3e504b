"""Answers that rest on made-up numbers are decided at a stroke."""

import json

import pytest
from exports import table
from playwright.sync_api import expect
from reviewing import assert_accessible, click, follow, reviewing
from support import MPG, write_problem, write_sheet

SHEETS = [
    ["student", "slope", "intercept", "line", "r"],
    ["a", "-1.8", "162.5", "y = 162.5 - 1.8x", ""],
    ["b", "3", "-197.5", "", ""],
    ["c", "", "", "y = 102.5 - x", "see me"],
]


@pytest.fixture
def opened(page, run):
    write_problem(".", {"data": MPG, "marking": {"follow_through": 0.8}, "questions": SHEETS[0][1:]})
    assert "Of these, 4 agree" in run("grade", "problem.yaml", write_sheet(".", SHEETS)).out
    with reviewing("results") as address:
        page.goto(address)
        yield page


def decided():
    return {(row[0], row[2]): row[4] for row in table("results/decisions.csv")[1:]}


def test_granting_gives_each_answer_its_own_follow_through_score_and_can_be_undone(opened):
    expect(opened.locator("#unsupported")).to_contain_text("4 answers from 3 students")
    opened.get_by_text("Show the students").click()
    expect(opened.locator("#unsupported")).to_contain_text("slope −1.8 for −0.4143")
    assert_accessible(opened)
    click(opened, "Give follow-through marks")
    assert decided() == {
        ("a", "intercept"): "0.8",
        ("a", "line"): "0.8",
        ("b", "intercept"): "0.8",
        ("c", "line"): "0.5",
    }
    expect(opened.locator("#unsupported")).to_have_count(0)
    expect(opened.get_by_role("heading", name="1 answer to decide")).to_be_visible()
    click(opened, "Undo")
    assert decided() == {}


def test_confirming_gives_no_marks(opened):
    click(opened, "Confirm no marks")
    assert list(decided().values()) == ["0"] * 4


def test_a_questions_page_has_them_as_one_group(opened):
    follow(opened, "intercept")
    expect(opened.locator(".card")).to_have_count(1)
    expect(opened.locator(".card")).to_contain_text("may be made up")
    click(opened, "Confirm")
    assert decided() == {("a", "intercept"): "0", ("b", "intercept"): "0"}


def test_nothing_is_decided_that_the_page_did_not_show(opened):
    other = opened.context.new_page()
    other.goto(opened.url)
    follow(other, "intercept")
    click(other, "Confirm")
    click(opened, "Give follow-through marks")
    expect(opened.get_by_role("alert")).to_contain_text("changed")
    assert list(decided().values()) == ["0"] * 2


@pytest.mark.parametrize(
    ("score", "verdict", "says"),
    [(1, "follow_through", "following through"), (0, "incorrect", "far from right")],
)
def test_the_student_is_told_why(run, score, verdict, says):
    write_problem(".", {"data": MPG, "questions": SHEETS[0][1:]})
    run("grade", "problem.yaml", write_sheet(".", SHEETS))
    write_sheet("results", [["student", "question", "score"], ["a", "intercept", score]], "decisions.csv")
    answer = json.loads(run("grade", "results", "--json").out)["students"][0]["answers"][1]
    assert (answer["verdict"], says in answer["message"], "58.57" in answer["message"]) == (
        verdict,
        True,
        True,
    )
