import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest
from exports import CLASS, RIGHT, SCORES, WRONG, Work, canvas, google, homework, plain, save, scores, table

import grader
from grader.sheets.people import Person
from grader.sheets.responses import Attempt, Column, Sheet

LATE = Work(4, 1, datetime(2026, 9, 20), RIGHT)
OTHER_DATA = {"x": [1, 2, 3, 4], "y": [2, 5, 5, 9]}


@pytest.mark.parametrize("name", ["late.csv", "export.csv"])
def test_a_latecomer_joins_the_class(grade, name):
    grade(canvas(), "--no-solutions")
    done = grade(canvas([LATE]), name=name)
    assert scores() == SCORES | {"s004": 3}
    assert "3 graded earlier stayed" in done.err
    assert "with no solutions" in done.out
    assert len(table("results/gradebook-canvas.csv")) == 6
    grade(canvas([LATE]), "--fresh")
    assert scores() == {"s004": 3}


def test_a_corrected_copy_replaces_its_sheet_but_not_the_latecomer(grade):
    grade(plain({"a": RIGHT, "b": WRONG, "typo": RIGHT}))
    grade(plain({"late": RIGHT}), name="late.csv")
    done = grade(plain({"a": RIGHT, "b": RIGHT, "c": RIGHT}))
    assert scores() == dict.fromkeys(["late", "a", "b", "c"], 3)
    assert "no longer has 'typo'" in done.err


def test_a_late_attempt_in_its_own_sheet_does_not_replace_one_on_time(grade, run):
    grade(canvas(), "--due", "2026-09-15 00:00 UTC")
    grade(canvas([LATE._replace(number=2)]), name="makeup.csv")
    assert scores() == SCORES
    run("grade", "results", "--due", "none")
    assert scores()["s002"] == 3


def test_a_typed_correction_replaces_a_students_row_and_keeps_their_ids(grade):
    grade(canvas())
    grade(plain({"s002": RIGHT}), name="fix.csv")
    assert table("results/gradebook-canvas.csv")[-1] == ["Student 2", "902", "s002", "", "A", "3"]


def test_sheets_from_two_systems_are_one_class(grade):
    grade(canvas(CLASS[:3]), save(google(CLASS[3:]), "form.csv"))
    assert scores() == SCORES


@pytest.mark.parametrize("change", [{"id": "next"}, {"data": OTHER_DATA}])
def test_another_homework_is_never_merged_and_nothing_is_lost(grade, run, change):
    grade(canvas(), "--adjustments", save([["student", "penalty"], ["s001", "1"]], "late.csv"))
    shutil.move("late.csv", "results/adjustments.csv")
    homework(**change)
    assert "moved to" in grade(plain({"s001": WRONG})).err
    assert scores() == {"s001": 0}
    assert "penalty" not in table("results/grades.csv")[0]
    assert run("grade", "results/earlier/hw-1").code == 0
    assert scores("results/earlier/hw-1") == SCORES | {"s001": 2}


def test_a_folder_is_graded_again_with_no_sheet(grade, run):
    grade(canvas())
    Path("export.csv").unlink()
    homework(questions=[{"ask": "slope", "accept": ["-2.187"]}, "r_squared", "slope_ci"])
    grader.regrade("results").write("results")
    assert scores() == SCORES | {"s002": 2}
    Path("problem.yaml").unlink()
    assert "the folder's copy was used" in run("grade", "results").err
    assert scores() == SCORES | {"s002": 2}


def test_nothing_to_grade(run):
    assert "there are no answers to grade" in run("grade", homework()).err


@pytest.mark.parametrize(("change", "kept"), [({}, ["a"]), ({"data": OTHER_DATA}, [])])
def test_a_folder_from_the_first_release_keeps_its_class(grade, change, kept):
    grade(plain({"a": RIGHT}))
    Path("results/.grader-class.json").unlink()  # It had only results.json.
    homework(**change)
    grade(plain({"b": WRONG}), name="late.csv")
    assert list(scores()) == [*kept, "b"]


def test_a_damaged_record_loses_nothing(grade):
    grade(canvas())
    Path("results/.grader-class.json").write_text('{"format": 2}')
    assert "damaged, or from a newer grader" in grade(canvas([LATE])).err
    assert scores() == SCORES
    assert grade(canvas([LATE]), "--fresh").code == 0
    assert scores("results/earlier/results-1") == SCORES


def test_python_and_the_command_agree(grade):
    printed = json.loads(grade(canvas(), "--json").out)
    assert grader.grade(grader.load("problem.yaml"), "export.csv").to_dict() == printed


def test_answers_that_come_from_no_file(tmp_path):
    sheet = Sheet("server", tuple(map(Column, plain({})[0][1:])), (Attempt(Person("a"), tuple(RIGHT)),))
    assert grader.grade(grader.load(homework(tmp_path)), sheet).students[0].score == 3
