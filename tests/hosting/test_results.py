"""Grading what was saved, and releasing the feedback."""

import json
from pathlib import Path

import pytest
from support import write_sheet

HEADER = ["student", "slope", "intercept", "r", "r_squared"]


def page_of(student, folder="results"):
    return Path(folder, "feedback", f"{student}.html").read_bytes().decode()


@pytest.fixture
def graded(served):
    served.open().save(**served.key())
    served.open("bob02").save(slope="7.71", r=served.key("bob02")["r"])
    served.succeed("grade", "hw3")
    return served


def scores():
    return {
        each["student"]: each["score"]
        for each in json.loads(Path("results/results.json").read_text())["students"]
    }


def test_saved_answers_get_the_marks_that_a_sheet_would(graded):
    rows = [HEADER, ["ann01", *graded.key().values()], ["bob02", "7.71", "", graded.key("bob02")["r"], ""]]
    from_sheet = graded.succeed("grade", "hw3", write_sheet(".", rows), "--json").out
    assert graded.succeed("grade", "hw3", "--json").out == from_sheet
    assert scores() == {"ann01": 4, "bob02": 1} and json.loads(from_sheet)["missing"] == ["00303"]


def test_grading_again_takes_the_latest_answers_and_changes_nothing_stored(graded):
    graded.open("bob02").save(slope=graded.key("bob02")["slope"])
    graded.open("00303").save(r=graded.key("00303")["r"])
    before = [Path("hw3", name).read_bytes() for name in ("homework.db", "links.csv")]
    graded.succeed("grade", "results")
    assert scores() == {"ann01": 4, "bob02": 1}
    assert "still open" in graded.succeed("grade", "hw3").err
    assert scores() == {"ann01": 4, "bob02": 2, "00303": 1}
    graded.succeed("grade", "hw3", "--fresh")
    assert [Path("hw3", name).read_bytes() for name in ("homework.db", "links.csv")] == before


def test_a_sheet_stands_in_for_one_students_saved_answers(graded):
    sheet = write_sheet(".", [HEADER, ["bob02", *graded.key("bob02").values()]], "emailed.csv")
    assert "'ann01' answered at their link" in graded.succeed("grade", "hw3", sheet, "--out", "other").err
    graded.succeed("grade", "hw3", sheet)
    assert "a sheet counts for 'bob02'" in graded.succeed("grade", "hw3").err
    assert scores() == {"ann01": 4, "bob02": 4}
    graded.set("--release", "results")
    assert "4 of 4" in graded.open("bob02").text


def test_a_collection_is_undone_and_a_sheets_blank_leaves_a_saved_answer(graded):
    graded.open("bob02").save(slope=graded.key("bob02")["slope"])
    assert "--undo" in graded.succeed("grade", "hw3").out
    assert "--undo" not in graded.succeed("grade", "hw3").out
    graded.succeed("grade", "results", "--undo")
    assert scores() == {"ann01": 4, "bob02": 1}
    graded.succeed(
        "grade", "hw3", write_sheet(".", [HEADER, ["bob02", "", graded.key("bob02")["intercept"], "", ""]])
    )
    graded.succeed("grade", "hw3")
    assert scores() == {"ann01": 4, "bob02": 3}


def test_with_nothing_saved_there_is_nothing_to_grade(served):
    assert "no student has saved an answer yet" in served.run("grade", "hw3").err


def test_the_same_link_shows_the_feedback_once_it_is_released(graded):
    tab = graded.open()
    assert "Score" not in tab.text
    graded.set("--release", "results")
    assert [graded.open(each).text for each in ("ann01", "bob02")] == [page_of("ann01"), page_of("bob02")]
    assert "You saved no answers" in graded.open("00303").text
    assert tab.save(slope="1").status == 403 and "See your feedback" in tab.text
    graded.set("--withdraw")
    assert "Score" not in graded.open().text and graded.open().holds("slope") == graded.key()["slope"]


def test_released_feedback_follows_the_results_folder(graded):
    graded.set("--release", "results")
    write_sheet("results", [["student", "penalty", "comment"], ["ann01", "1", "See me."]], "adjustments.csv")
    graded.succeed("grade", "results")
    assert "3 of 4" in graded.open().text and graded.open().text == page_of("ann01")
    for elsewhere in (["--out", "trial"], ["--no-feedback"]):
        assert "links still show" in graded.succeed("grade", "hw3", *elsewhere).err
        assert "See me." in graded.open().text


def test_next_weeks_results_in_the_same_folder_do_not_show_through(graded):
    graded.set("--release", "results")
    released = page_of("ann01")
    graded.succeed("generate", "problem.yaml", "--roster", "class.csv", "--out", "hw4")
    graded.succeed("grade", "hw4", write_sheet(".", [HEADER, ["ann01", "1", "2", "3", "4"]]))
    assert graded.open().text == released != page_of("ann01")
    assert "holds no results of hw3" in graded.run("homework", "hw3", "--release", "results").err


def test_going_back_to_a_released_set_keeps_what_its_links_show(graded):
    write_sheet("results", [["student", "penalty"], ["ann01", "1"]], "adjustments.csv")
    graded.succeed("grade", "hw3", "--no-solutions")
    graded.set("--release", "results")
    released = graded.open().text
    graded.succeed("generate", "problem.yaml", "--roster", "class.csv", "--out", "hw4")
    graded.succeed("grade", "hw4", write_sheet(".", [HEADER, ["ann01", "1", "2", "3", "4"]]))
    graded.succeed("grade", "hw3")
    assert "3 of 4" in released and graded.open().text == released


def test_results_are_not_released_early_or_out_of_date(graded):
    graded.set("--due", "2099-01-01 12:00 UTC")
    assert "not due until" in graded.run("homework", "hw3", "--release", "results").err
    graded.open("bob02").save(slope="1")
    assert "now saved by 'bob02'" in graded.run("homework", "hw3", "--due", "now", "--release", "results").err
    assert graded.open().save(slope="1").status == 200


def test_a_student_with_an_extension_sees_feedback_only_on_their_final_answers(graded):
    graded.set("--due", "now", "--extend", "bob02", "2099-01-01", "--release", "results")
    graded.succeed("grade", "hw3")
    assert "Score" in graded.open().text
    assert graded.open("bob02").save(**graded.key("bob02")).status == 200
    graded.set("--extend", "bob02", "now")
    graded.succeed("grade", "results")
    assert "not ready yet" in graded.open("bob02").text
    graded.succeed("grade", "hw3")
    assert "4 of 4" in graded.open("bob02").text


def test_numbered_versions_are_hosted_too(course):
    course.succeed("generate", "mpg", "--count", "2", "--out", "hw3")
    course.serve().open("2").send({}, **{"mpg.sd_x": "18.71"})
    course.succeed("grade", "hw3")
    course.set("--release", "results")
    assert scores() == {"2": 1} and course.open("2").text == page_of("2")


def test_a_decision_made_after_the_release_reaches_the_link(served):
    served.open().save(slope="it goes down")
    served.succeed("grade", "hw3")
    assert "await your decision for 'ann01'" in served.set("--release", "results").err
    assert "Waiting for your instructor" in served.open().text
    decision = ["ann01", "cars", "slope", "it goes down", "0.5", "Give the number too."]
    header = ["student", "problem", "question", "typed", "score", "comment"]
    write_sheet("results", [header, decision], "decisions.csv")
    served.succeed("grade", "hw3")
    assert "0.5 of 4" in served.open().text and "Give the number too." in served.open().text
