"""decisions.csv, as the command and the Python API apply it."""

import json
from pathlib import Path

import pytest
from exports import CLASS, RIGHT, WRONG, canvas, homework, plain, save, scores, table

import grader
from grader.sheets.decisions import is_same_answer

HEADER = ["student", "problem", "question", "typed", "score", "comment", "marker", "time"]
ANSWERS = {"0012": ["=steep?", *RIGHT[1:]], "bo": RIGHT, "cy": ["-0.40", "0.12", ""], "di": WRONG}
NINE, TEN = "2026-09-15T09:00:00+00:00", "2026-09-15T10:00:00+00:00"


@pytest.fixture
def regrade(run):
    assert run("grade", homework(), save(plain(ANSWERS))).code == 0

    def regrade(*rows, **saved_as):
        padded = [[student, "hw", *rest, *[""] * (6 - len(rest))] for student, *rest in rows]
        save([HEADER, *padded], "results/decisions.csv", **saved_as)
        return run("grade", "results")

    return regrade


def answer(student, position):
    students = json.loads(Path("results/results.json").read_text(encoding="utf-8"))["students"]
    return next(each for each in students if each["student"] == student)["answers"][position]


def test_decisions_reach_the_files_and_a_zero_survives(regrade, run):
    done = regrade(["0012", "slope", "'=steep?", 0.5, "<b>Say more</b>"], ["bo", "slope", "-0.414", 0])
    assert "'0012', slope: in review -> 0.5" in done.out
    assert table("results/changes.csv")[1:] == [
        ["0012", "slope", "in review", "0.5"],
        ["bo", "slope", "1", "0"],
    ]
    assert "&lt;b&gt;Say more" in Path("results/feedback/0012.html").read_text(encoding="utf-8")
    for again in (["results"], ["problem.yaml", "export.csv"]):
        assert "changed" not in run("grade", *again).out
        assert (scores()["0012"], scores()["bo"], answer("bo", 0)["verdict"]) == (2.5, 2, "incorrect")


def test_a_decision_lapses_when_its_answer_changes(regrade, run):
    regrade(["di", "slope", "7", 0.5, "", "", NINE], ["cy", "slope_ci", "", 0, "", "", NINE])
    done = run("grade", "results", save(plain({"di": RIGHT, "cy": RIGHT}), "late.csv"))
    assert "'di', 'slope': it lapsed, since '7' is now '-0.414'" in done.out
    assert (scores()["di"], scores()["cy"]) == (3, 3)


def test_a_file_that_a_spreadsheet_saved_gives_the_same_marks(regrade):
    rows = [
        ["12", "Slope", "'=steep?", "0,5", "Très bien"],
        ["cy", "slope", "-0,4", "1", "", "", "15.09.2026"],
    ]
    assert "not used" not in regrade(*rows, encoding="cp1252", delimiter=";").out
    assert (answer("0012", 0)["score"], answer("0012", 0)["comment"]) == (0.5, "Très bien")
    assert answer("cy", 0)["score"] == 1


@pytest.mark.parametrize(
    ("typed", "respelt", "another"),
    [
        ("1/2", "2-Jan", "3-Jan"),
        ("90.6%", "90.60%", "90.6"),
        ("1e-3", "1.00E-03", "1.00E-04"),
        ("-0.41428571428571", "-0.414285714", "-0.4142857"),
    ],
)
def test_an_answer_is_known_in_a_spreadsheets_spelling(typed, respelt, another):
    assert (is_same_answer(respelt, typed), is_same_answer(another, typed)) == (True, False)


def test_a_row_typed_by_hand_needs_only_three_cells(regrade, run):
    save([["Student", "Question", "Score"], ["di", "r_squared", 1]], "results/decisions.csv")
    run("grade", "results")
    assert scores()["di"] == 1


def test_a_comment_alone_leaves_the_mark(regrade):
    regrade(["bo", "slope", "-0.414", "", "Neat."])
    assert [answer("bo", 0)[name] for name in ("score", "reason", "comment")] == [1, "exact", "Neat."]


def test_rows_that_cannot_be_used_are_named_and_give_no_mark(regrade):
    done = regrade(["bo", "slope", "-0.414", 5], ["zed", "slope", "1", 1], ["bo", "slop", "1", 1])
    for why in ("5 is not between 0 and 1", "no such student", "no such question"):
        assert why in done.out
    assert answer("bo", 0)["verdict"] == "review"
    done = regrade(["bo", "slope", "-0.414", "half"])
    assert done.code == 2
    assert "decisions.csv, row 2: 'half' is not a score" in done.err


def test_an_accepted_answer_serves_latecomers_too(regrade, run):
    regrade(["*", "r_squared", "0.12", 1])
    run("grade", "results", save(plain({"ed": ["", "0.120", ""], "flo": ["", "0.13", ""]}), "late.csv"))
    assert [answer(each, 1)["score"] for each in ("cy", "di", "ed", "flo")] == [1, 1, 1, 0]


def test_an_appeal_lifts_earlier_decisions_but_not_later_ones_however_the_rows_are_sorted(regrade):
    regrade(
        ["di", "slope", "7", 0, "", "", TEN],
        ["*", "slope", "", 0.75, "", "", "2026-09-15T09:30:00+00:00"],
        ["cy", "slope", "-0.40", 0, "", "", NINE],
    )
    assert [answer(each, 0)["score"] for each in ANSWERS] == [0.75, 1, 0.75, 0]


def test_python_applies_and_carries_a_folders_decisions(regrade):
    regrade(["bo", "slope", "-0.414", 0])
    grader.grade(grader.load("problem.yaml"), "export.csv").write("results")
    grader.regrade("results").write("copy")
    assert scores()["bo"] == scores("copy")["bo"] == grader.regrade("copy").students[1].score == 2


def test_another_homework_does_not_inherit_them(regrade, run):
    regrade(["bo", "slope", "-0.414", 0])
    run("grade", homework(id="next"), "export.csv")
    assert scores()["bo"] == 3
    assert Path("results/earlier/hw-1/decisions.csv").exists()


def test_a_change_of_points_under_a_decision_is_pointed_out(regrade, run):
    regrade(["di", "slope", "7", 1])
    homework(questions=[{"ask": "slope", "points": 2}, "r_squared", "slope_ci"])
    for _ in range(2):
        assert "'slope' is now worth 2 points, not 1" in run("grade", "results").out
        grader.grade(grader.load("problem.yaml"), "export.csv").write("results")
    assert "now worth" not in regrade(["di", "slope", "7", 2]).out


def test_a_decision_below_a_corrected_key_is_listed_at_every_regrade(run):
    def keyed(answer):
        return homework(questions=[{"id": "n", "ask": "number", "prompt": "How many?", "answer": answer}])

    run("grade", keyed(11), save([["student", "n"], ["ann", "10"], ["bo", "3"]]))
    save([["student", "question", "score"], ["ann", "n", 0.5], ["bo", "n", 0]], "results/decisions.csv")
    assert "give less" not in run("grade", "results").out
    keyed(10)
    for _ in range(2):
        assert "would (1):\n  'ann', n: decided 0.5, grader gives 1" in run("grade", "results").out
    assert scores() == {"ann": 0.5, "bo": 0}


def test_the_last_real_changes_are_kept_until_another_homework_comes(regrade, run):
    regrade(["bo", "slope", "-0.414", 0])
    run("grade", "results")
    assert table("results/changes.csv")[1:] == [["bo", "slope", "1", "0"]]
    regrade(["bo", "slope", "-0.414", 0.5])
    assert table("results/changes.csv")[1:] == [["bo", "slope", "0", "0.5"]]
    run("grade", homework(id="next"), "export.csv")
    assert not Path("results/changes.csv").exists()


def test_a_decision_can_change_which_attempt_is_best(run):
    works = [CLASS[2]._replace(answers=[*RIGHT[:2], "(3, 4)"]), CLASS[3]]
    run("grade", homework(), save(canvas(works)), "--attempt", "best")
    rows = [["s003", "slope_ci", RIGHT[2], 0], ["s003", "slope_ci", "(3, 4)", 0.5]]
    save([["student", "question", "typed", "score"], *rows], "results/decisions.csv")
    assert "not used" not in run("grade", "results").out
    assert scores() == {"s003": 2.5}
