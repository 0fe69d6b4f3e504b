"""Workbooks out and in, from the terminal."""

from pathlib import Path

import openpyxl
import pytest
from exports import RIGHT, homework, plain, save, scores, table
from reviewing import fill_in

ANSWERS = {
    "ann": ["steep", "most", RIGHT[2]],
    "bo": ["Steep", "=HYPERLINK(1)", RIGHT[2]],
    "cy": ["flat", *RIGHT[1:]],
}


@pytest.fixture(autouse=True)
def graded(run):
    run("grade", homework(), save(plain(ANSWERS)))


def test_workbooks_split_by_question_or_evenly_and_none_is_overwritten(run):
    assert run("review", "results", "--export", "out").out.count(": 2 to mark") == 2
    assert "this file exists" in run("review", "results", "--export", "out").err
    run("review", "results", "--export", "even", "--assistants", "Al", "Bea", "Cat", "--split", "evenly")
    books = [fill_in(path, lambda row: None) for path in sorted(Path("even").iterdir())]
    assert [[(row["Answer"], row["Students"]) for row in rows] for rows in books] == [
        [("steep", 2)],
        [("flat", 1)],
        [("most", 1), ("=HYPERLINK(1)", 1)],
    ]
    cells = [cell for row in openpyxl.load_workbook("even/hw-Cat.xlsx").active for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.value in ANSWERS]


def test_scores_come_back_even_from_a_sorted_csv(run):
    run("review", "results", "--export", "out", "--assistants", "Al")
    rows = fill_in("out/hw-Al.xlsx", lambda row: None)
    given = {"steep": "0,5", "flat": 0, "most": 7, "=HYPERLINK(1)": "ok"}
    filled = [(row | {"Score": given[row["Answer"]]}).values() for row in reversed(rows)]
    done = run("review", "results", "--take-in", save([rows[0], *filled], "back.csv", delimiter=";"))
    assert "back.csv, row 2: 'ok' is not a score" in done.out
    assert "back.csv, row 3: the score 7 is not between 0 and 1" in done.out
    assert scores() == {"ann": 1.5, "bo": 1.5, "cy": 2}
    assert {row[6] for row in table("results/decisions.csv")[1:]} == {"Al"}
    assert "Scores saved: 0" in run("review", "results", "--take-in", "back.csv").out


def test_conflicts_and_changed_answers_are_reported_and_change_nothing(run):
    for folder, score in (("one", 1), ("two", 0)):
        run("review", "results", "--export", folder)
        fill_in(f"{folder}/hw-r_squared.xlsx", lambda row, score=score: score)
    fill_in("one/hw-slope.xlsx", lambda row: 1)
    save([["student", "question", "score"], ["ann", "slope", 0]], "results/decisions.csv")
    run("grade", "results", save(plain({"cy": ["level", *RIGHT[1:]]}), "late.csv"))
    done = run("review", "results", "--take-in", *Path("one").iterdir(), "two/hw-r_squared.xlsx")
    assert "'steep': hw-slope.xlsx, row 3 gives 1; it keeps 0" in done.out
    assert done.out.count("gives 0; it stays open") == 2
    assert "row 4: its answer has changed" in done.out
    assert [row[0] for row in table("results/decisions.csv")[1:]] == ["ann", "bo"]


def test_a_comment_on_a_waiting_answer_is_not_overwritten_unseen(run):
    save(
        [["student", "question", "score", "comment"], ["ann", "slope", "", "See me"]], "results/decisions.csv"
    )
    run("review", "results", "--export", "out")
    row = fill_in("out/hw-slope.xlsx", lambda row: 1)[0]
    back = save([row, (row | {"Score": 1, "Comment": "Fine"}).values()], "back.csv")
    assert "it stays open" in run("review", "results", "--take-in", back).out
    run("review", "results", "--take-in", "out/hw-slope.xlsx")
    comments = {row[0]: row[4:6] for row in table("results/decisions.csv")[1:]}
    assert comments == {"ann": ["1", "See me"], "bo": ["1", "Fine"], "cy": ["1", ""]}


def test_another_file_is_refused(run):
    done = run("review", "results", "--take-in", "export.csv")
    assert (done.code, "not an assistant's workbook" in done.err) == (2, True)
