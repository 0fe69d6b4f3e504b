import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest
from exports import (
    CLASS,
    HOMEWORK,
    RIGHT,
    SCORES,
    WRONG,
    Work,
    canvas,
    google,
    homework,
    plain,
    save,
    scores,
    table,
)
from support import write_problem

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


def test_a_corrected_copy_replaces_its_sheet_but_not_the_latecomer(grade, run):
    grade(plain({"a": RIGHT, "b": WRONG, "typo": RIGHT}))
    grade(plain({"late": RIGHT}), name="late.csv")
    done = grade(plain({"a": RIGHT, "b": RIGHT, "c": RIGHT}))
    assert scores() == dict.fromkeys(["late", "a", "b", "c"], 3)
    assert "no longer has 'typo'" in done.err
    run("grade", "results", "--restore", 1)
    assert scores() == dict.fromkeys(["late", "a", "b", "c", "typo"], 3)


def test_a_late_attempt_in_its_own_sheet_does_not_replace_one_on_time(grade, run):
    grade(canvas(), "--due", "2026-09-15 00:00 UTC")
    grade(canvas([LATE._replace(number=2)]), name="makeup.csv")
    assert scores() == SCORES
    run("grade", "results", "--due", "none")
    assert scores()["s002"] == 3


def test_a_typed_correction_replaces_a_students_row_and_keeps_their_ids(grade):
    grade(canvas())
    grade(plain({"s002": RIGHT}), name="fix.csv")
    assert ["Student 2", "902", "s002", "", "A", "3"] in table("results/gradebook-canvas.csv")


def test_sheets_from_two_systems_are_one_class(grade):
    grade(canvas(CLASS[:3]), save(google(CLASS[3:]), "form.csv"))
    assert scores() == SCORES


@pytest.mark.parametrize(
    ("change", "word"), [({"id": "next"}, []), ({"data": OTHER_DATA}, ["--new-homework"])]
)
def test_another_homework_is_never_merged_and_nothing_is_lost(grade, run, change, word):
    grade(canvas(), "--adjustments", save([["student", "penalty"], ["s001", "1"]], "late.csv"))
    shutil.move("late.csv", "results/adjustments.csv")
    homework(**change)
    assert "moved to" in grade(plain({"s001": WRONG}), *word).err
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


@pytest.mark.parametrize("text", ['{"format": 3}', '{"format": 1}', '{"format":2,', "[]", None])
def test_a_damaged_record_loses_nothing(grade, text):
    grade(canvas())
    record = Path("results/.grader-class.json")
    record.write_text(text) if text else record.unlink()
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


def decide(*row, folder="results"):
    save([["student", "question", "typed", "score"], row], f"{folder}/decisions.csv")


def homework_in(folder, **changes):
    Path(folder).mkdir()
    return homework(folder, **changes)


@pytest.mark.parametrize("sheet", [[], ["late.csv"]])
def test_an_earlier_homework_is_taken_up_where_it_was_left(grade, run, sheet):
    grade(canvas(), "--no-solutions")
    decide("s002", "slope", "-2.187", 0.5)
    save([["student", "penalty"], ["s001", "1"]], "results/adjustments.csv")
    run("grade", homework_in("next", id="next"), save(plain({"z": WRONG}), "z.csv"))
    decide("z", "slope", "7", 1)
    save(canvas([LATE]), "late.csv")
    assert "with no solutions" in run("grade", "problem.yaml", *sheet).out
    expected = SCORES | {"s001": 2, "s002": 1.5} | ({"s004": 3} if sheet else {})
    assert scores() == expected
    assert [each.name for each in Path("results/earlier").iterdir()] == ["next-1"]
    run("grade", "next/problem.yaml")
    assert scores() == {"z": 1}
    run("grade", "results/earlier/hw-1")
    assert scores("results/earlier/hw-1") == expected


def test_a_failed_return_to_an_earlier_homework_moves_nothing(grade, run):
    grade(canvas())
    run("grade", homework_in("next", id="next"), save(plain({"z": WRONG}), "z.csv"))
    Path("results/grades.xlsx").write_text("mine")
    assert run("grade", "problem.yaml").code == 2
    assert (scores(), scores("results/earlier/hw-1")) == ({"z": 0}, SCORES)


@pytest.mark.parametrize(
    "change",
    [
        {"title": "Retake"},
        {"questions": ["slope", "r_squared", {"ask": "slope_ci", "level": 0.9}]},
        {"questions": ["slope", "r_squared"]},
        {"data": {"x": [50, 60, 70, 80, 90, 100], "y": [35, 38, 30, 24, 20, 11]}},
    ],
)
def test_a_change_is_an_edit_in_the_same_file_and_a_question_in_another(grade, run, change):
    grade(canvas())
    late = save(plain({"z": WRONG}), "z.csv")
    assert "--new-homework" in run("grade", homework_in("other", **change), late).err
    run("grade", "other/problem.yaml", late, "--new-homework")
    assert (scores(), scores("results/earlier/hw-1")) == ({"z": 0}, SCORES)
    run("grade", homework(**change), late, "--out", "results/earlier/hw-1")
    assert scores("results/earlier/hw-1").keys() == {*SCORES, "z"}


@pytest.mark.parametrize("unstated", [(), ("id",), ("id", "title")])
def test_a_moved_and_renamed_file_is_the_same_homework(grade, run, unstated):
    write_problem(".", {name: value for name, value in HOMEWORK.items() if name not in unstated})
    grade(canvas())
    name = "problem" if unstated else "hw"
    save(
        [["student", "problem", "question", "typed", "score"], ["s002", name, "slope", "-2.187", 1]],
        "results/decisions.csv",
    )
    Path("kept").mkdir()
    Path("problem.yaml").rename("kept/week3.yaml")
    for again in (["kept/week3.yaml", save(canvas([LATE]), "late.csv")], ["results"], ["kept/week3.yaml"]):
        assert "copy was used" not in run("grade", *again).err
        assert scores() == SCORES | {"s002": 2, "s004": 3}


@pytest.mark.parametrize("folder", [".", "week2"])
def test_last_weeks_sheet_never_stops_this_weeks(grade, run, folder):
    grade(plain({"a": RIGHT, "b": RIGHT}))
    Path(folder).mkdir(exist_ok=True)
    asked = ["slope", "r_squared", "sse"]
    run(
        "grade",
        homework(folder, questions=asked),
        save(plain({"a": WRONG}, asked), "2.csv"),
        "--new-homework",
    )
    assert scores() == {"a": 0}
    assert run("grade", "results/earlier/hw-1").code == 0
    run("grade", homework(), save(plain({"c": RIGHT}), "late.csv"))
    assert scores() == dict.fromkeys("abc", 3)


def test_starting_again_shelves_the_class_with_its_decisions(grade, run):
    grade(canvas())
    decide("s002", "slope", "-2.187", 0.5)
    assert "moved to" in grade(canvas(CLASS[:2]), "--fresh").err
    assert scores() == {"s001": 3, "s002": 1}
    run("grade", "results/earlier/hw-1")
    assert scores("results/earlier/hw-1") == SCORES | {"s002": 1.5}
    run("grade", homework_in("next", id="next"), "export.csv")
    run("grade", "problem.yaml")
    assert scores() == {"s001": 3, "s002": 1}


@pytest.mark.parametrize("export", [canvas, lambda works: plain({each.id: each.answers for each in works})])
def test_a_correction_outlasts_the_row_that_it_corrected(grade, export):
    grade(export(CLASS))
    grade(plain({"s002": RIGHT}), name="fix.csv")
    for works, name in [(CLASS, "export.csv"), ([*CLASS, LATE], "newer.csv"), ([*CLASS, LATE], "newer.csv")]:
        assert "the later correction still counts" in grade(export(works), name=name).err
        assert scores()["s002"] == 3
    grade(export([*CLASS, Work(2, 2, LATE.time, WRONG)]))
    assert scores()["s002"] == 0


def test_of_two_whole_sheets_the_one_graded_last_counts(grade):
    for name, typed, score in [("a.csv", RIGHT, 3), ("b.csv", WRONG, 0), ("a.csv", RIGHT, 3)]:
        grade(plain(dict.fromkeys("abc" if score else "ab", typed)), name=name)
        assert scores()["a"] == score
