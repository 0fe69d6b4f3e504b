"""Edits, further sheets and options lose nothing of a class, and say what they did."""

from datetime import datetime
from pathlib import Path

import pytest
from exports import CLASS, RIGHT, WRONG, Work, canvas, homework, moodle, plain, save, scores, table
from support import MPG

import grader

BLANK = ["", "", ""]
ANSWERS = {"ann": RIGHT, "bo": RIGHT, "cy": WRONG, "di": RIGHT}
SCORES = {"ann": 3, "bo": 3, "cy": 0, "di": 3}
WEEK_1 = [{"id": "q1", "ask": "slope"}, {"id": "q2", "ask": "intercept"}]


@pytest.fixture
def graded(run):
    assert run("grade", homework(), save(plain(ANSWERS), "class.csv")).code == 0
    return lambda *arguments: run("grade", "results", *arguments)


def contents(folder="results"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def page(student="cy"):
    return Path(f"results/feedback/{student}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("named", ["problem.yaml", "results"])
@pytest.mark.parametrize(
    "week_2",
    [
        {"questions": [{"id": "q1", "ask": "se_slope"}, {"id": "q2", "ask": "t_slope"}]},
        {"questions": [*WEEK_1[:1], {"id": "q2", "ask": "r"}]},
        {"data": {"x": MPG["x"], "y": [1, 4, 2, 8, 9, 7]}},
        {"title": "Week 4"},
    ],
)
def test_next_weeks_homework_at_the_same_path_is_asked_about(run, week_2, named):
    run("grade", homework(questions=WEEK_1), save(plain({"a": ["-0.414", "58.57"], "b": "77"}, ["q1", "q2"])))
    save([["student", "penalty"], ["a", "1"]], "results/adjustments.csv")
    save([["student", "question", "score"], ["b", "q1", "0.5"]], "results/decisions.csv")
    run("grade", "results")
    before = contents()
    homework(**{"questions": WEEK_1} | week_2)
    sheet = save(plain({"a": ["1000", "2000"]}, ["q1", "q2"]))
    done = run("grade", named, sheet)
    assert (done.code, contents()) == (2, before)
    assert "--same-homework" in done.err and "--new-homework" in done.err
    for _ in range(2):
        run("grade", named, sheet, "--new-homework")
        assert [each.name for each in Path("results/earlier").iterdir()] == ["hw-1"]
    assert (list(scores()), Path("results/decisions.csv").exists()) == (["a"], False)
    run("grade", "results/earlier/hw-1")
    assert scores("results/earlier/hw-1") == {"a": 1, "b": 0.5}
    for again in (["--undo"], []):
        assert run("grade", "results", *again).code == 0
        assert scores() == {"a": 1, "b": 0.5}


@pytest.mark.parametrize("wrong", [{"x": MPG["x"], "y": [*MPG["y"][1:], 12]}, {"x": MPG["y"], "y": MPG["x"]}])
def test_corrected_data_are_applied_and_so_is_the_next_edit(run, wrong):
    run("grade", homework(data=wrong), save(plain(ANSWERS)))
    assert scores() != SCORES
    homework()
    done = run("grade", "results")
    assert (scores(), "other numbers" in done.err, "Totals that changed" in done.out) == (SCORES, True, True)
    homework(questions=[{"ask": "slope", "points": 5}, "r_squared", "slope_ci"])
    run("grade", "results")
    assert scores()["ann"] == 7


def test_a_wholly_changed_file_waits_for_the_instructors_word(graded):
    homework(data={"x": [1, 2, 3], "y": [2, 5, 5]})
    assert graded().code == 2
    for word in (["--new-homework"], []):
        assert "copy was used" in graded(*word).err
        assert scores() == SCORES
    graded("--same-homework")
    assert scores()["ann"] < 3
    homework(id="next")
    assert "another id" in grader_error(grader.load("problem.yaml"), same_homework=True)


def grader_error(spec, *sheets, **options):
    with pytest.raises(grader.InputError) as caught:
        grader.grade(spec, sheets, into="results", **options)
    return str(caught.value)


def test_a_removed_question_lists_its_marks_the_totals_and_the_points_possible(graded):
    homework(questions=["slope", "r_squared"])
    done = graded()
    assert "'slope_ci' removed" in done.err and "now out of 2 and not 3" in done.out
    assert table("results/changes.csv")[1] == ["ann", "slope_ci", "1", "not asked"]
    assert table("results/changed-totals.csv")[1::2] == [
        ["ann", "3", "2", "3", "2"],
        ["cy", "0", "0", "3", "2"],
    ]
    for again in (["--undo"], []):
        graded(*again)
        assert scores() == SCORES
    homework(questions=["slope"])
    assert graded().code == 2
    graded("--same-homework")
    assert scores()["ann"] == 1


def test_many_changed_totals_are_all_in_a_file(run):
    run("grade", homework(), save(plain({f"s{number}": RIGHT for number in range(25)})))
    homework(questions=["slope"])
    assert "changed-totals.csv" in run("grade", "results").out
    assert len(table("results/changed-totals.csv")) == 26


def test_a_penalty_is_listed_among_the_totals(graded):
    save([["student", "penalty", "excused"], ["ann", "1", ""], ["bo", "", "yes"]], "results/adjustments.csv")
    assert "'ann': 3 -> 2\n  'bo': 3 -> excused" in graded().out


def test_an_edit_of_the_folders_copy_is_kept(run):
    run("grade", "car-price", save([["student", "at5"], ["a", "1"]]))
    copy = Path("results/.grader-spec/car-price.yaml")
    copy.write_text(copy.read_text(encoding="utf-8") + "marking: {incorrect: 0.5}\n", encoding="utf-8")
    for _ in range(2):
        assert run("grade", "car-price", "export.csv").code == 2
        run("grade", "results")
        assert scores() == {"a": 0.5}


@pytest.mark.parametrize("name", ["class.csv", "copy.csv"])
def test_blank_rows_and_cells_replace_no_answer(graded, name):
    rows = dict.fromkeys(ANSWERS, BLANK) | {"cy": [RIGHT[0], "", ""], "bo": ["7", "", ""], "ed": RIGHT}
    done = graded(save(plain(rows), name))
    assert scores() == SCORES | {"cy": 1, "bo": 2, "ed": 3}
    assert "replaced earlier answers of 'bo', 'cy'" in done.err and "has blanks" in done.err
    graded("--remove", 2)
    assert scores() == SCORES


def test_a_correction_of_one_cell_applies_to_whichever_attempt_counts(run):
    run("grade", homework(), save(canvas()), "--attempt", "first")
    run("grade", "results", save(plain({"s003": [RIGHT[0], "", ""]}), "fix.csv"))
    assert scores()["s003"] == 1
    run("grade", "results", "--attempt", "last")
    assert scores()["s003"] == 3


def test_an_answer_that_an_export_may_have_cut_still_waits_after_a_correction(run):
    run("grade", homework(), save(moodle([CLASS[0]._replace(answers=["slope is", "0.12", ""])])))
    run("grade", "results", save(plain({"s001": ["", RIGHT[1], ""]}), "fix.csv"))
    results = grader.regrade("results")
    assert [each.score for each in results.students[0].answers] == [None, 1, 0]
    assert "export.csv, row 2" in results.students[0].answers[0].note


def test_a_refused_run_leaves_no_new_folder(run):
    assert run("grade", homework(), "missing.csv", "--out", "term/week").code == 2
    assert not Path("term").exists()


def test_a_newer_export_without_the_first_attempt_leaves_it(run):
    run("grade", homework(), save(canvas()), "--due", "2026-09-15 UTC")
    run("grade", "results", save(canvas([Work(1, 2, datetime(2026, 9, 20), WRONG), *CLASS[1:]])))
    assert scores()["s001"] == 3


def test_answers_to_another_version_do_not_fill_blanks(run):
    run("generate", homework(), "--count", 2, "--out", "set", "--seed", 1)
    ids = ["variant", "slope", "r_squared", "slope_ci"]
    run("grade", "set", save(plain({"a": ["1", *WRONG]}, ids)))
    run("grade", "set", save(plain({"a": ["2", "8", "", ""]}, ids), "again.csv"))
    assert [each.typed for each in grader.regrade("results").students[0].answers] == ["8", "", ""]


@pytest.mark.parametrize("class_has_it", [True, False])
def test_a_latecomer_with_other_optional_columns_joins_the_class(run, class_has_it):
    spec = homework(questions=["slope", "r_squared", {"ask": "slope_ci", "optional": True}])
    ours, theirs = (3, 2) if class_has_it else (2, 3)
    run("grade", spec, save([row[: ours + 1] for row in plain(ANSWERS)]))
    before = scores()
    run("grade", spec, save([row[: theirs + 1] for row in plain({"ed": RIGHT})], "late.csv"))
    assert (scores(), Path("results/earlier").exists()) == (before | {"ed": 2}, False)
    assert table("results/grades.csv")[-1][2:4] == [str(ours), str(int(class_has_it))]


def test_a_question_that_only_a_later_sheet_has_waits_for_a_person(graded):
    asked = ["slope", "r_squared", "slope_ci", "r"]
    homework(questions=asked)
    assert graded().code == 2
    graded(save(plain({"ed": [*RIGHT, "-0.952"]}, asked)))
    assert scores() == SCORES | {"ed": 4}
    assert [row[3] for row in table("results/grades.csv")[1:]] == ["1", "1", "1", "1", "0"]


@pytest.mark.parametrize(("name", "typed"), [("Cy Fox", WRONG), ("Cy Fox", RIGHT), ("Cy Lee", WRONG)])
def test_an_id_that_another_sheet_gave_to_someone_else_stops_the_run(run, name, typed):
    ids = ["name", "slope", "r_squared", "slope_ci"]
    run("grade", homework(), save(plain({"1": ["Ann Lee", *RIGHT]}, ids)))
    before = contents()
    done = run("grade", "results", save(plain({"1": [name, *typed]}, ids), "b.csv"))
    assert (done.code, contents()) == (2, before)
    assert name in done.err and "Ann Lee" in done.err
    run("grade", "results", save(plain({"1": ["Lee, Ann", *WRONG]}, ids), "b.csv"))
    assert scores() == {"1": 0}


def test_a_row_whose_id_lost_its_zeros_is_named_when_it_replaces_one(run):
    run("grade", homework(), save(plain({"0012": RIGHT})))
    assert "0012 (as 12)" in run("grade", "results", save(plain({"12": WRONG}), "b.csv")).err
    run("grade", "results", "--undo")
    assert scores() == {"0012": 3}


def test_a_sheet_is_taken_out_and_put_back_with_its_decisions(graded):
    graded(save(plain({"x": WRONG, "ann": WRONG}), "other.csv"))
    save([["student", "question", "score"], ["x", "slope", "1"]], "results/decisions.csv")
    graded(save(plain({"ed": RIGHT}), "late.csv"))
    done = graded("--remove", "other.csv")
    assert scores() == SCORES | {"ed": 3}
    assert "'x': 1 -> not in the class" in done.out and "(other.csv): taken out" in done.out
    assert not Path("results/feedback/x.html").exists()
    graded("--restore", 2)
    assert scores() == SCORES | {"ed": 3, "x": 1, "ann": 0}
    for wrong in (
        ["--remove", 9],
        ["--restore", 1],
        ["late.csv", "--undo"],
        ["late.csv", "--remove", 3],
        ["--remove", 1, "--remove", 2, "--remove", 3],
    ):
        assert graded(*wrong).code == 2


def test_undo_outlasts_a_regrade_and_can_itself_be_undone(graded):
    assert "no change to undo" in graded("--undo").err
    assert "--undo" in graded(save(plain({"ann": WRONG}), "fix.csv"), "--no-feedback").out
    graded()
    graded("--undo")
    assert (scores(), "Feedback" in page()) == (SCORES, True)
    graded("--undo")
    assert (scores(), Path("results/feedback").exists()) == (SCORES | {"ann": 0}, False)


def test_the_same_sheets_again_and_again_are_stored_once(graded):
    save(plain({"ed": RIGHT}), "late.csv")
    sizes = []
    for name in ["late.csv", "class.csv"] * 4:
        graded(name)
        sizes.append(Path("results/.grader-class.json").stat().st_size)
    assert sizes[-1] == sizes[-3]


def test_a_cell_that_is_changed_back_is_changed_back(run):
    for typed, score in [(RIGHT, 3), (WRONG, 0), (RIGHT, 3)]:
        run("grade", homework(), save(plain({"a": typed})))
        assert scores() == {"a": score}


def own_templates(name):
    Path("mine").mkdir()
    Path("mine", name).write_text("Our own page")
    return "mine"


def test_what_pages_hide_stays_hidden_until_it_is_turned_off(graded, run):
    graded("--no-solutions")
    hidden = page()
    for again in ([], ["--fresh"]):
        run("grade", "problem.yaml", "class.csv", *again)
        assert page() == hidden
    grader.grade(grader.load("problem.yaml"), "class.csv").write("results")
    assert page() == hidden
    graded("--solutions")
    assert page() != hidden


def test_templates_last_until_they_are_turned_off(graded, run):
    graded("--templates", own_templates("feedback.html"))
    run("grade", "problem.yaml", "class.csv")
    grader.grade(grader.load("problem.yaml"), "class.csv").write("results")
    assert page() == "Our own page"
    Path("mine").rename("moved")
    assert "--no-templates" in graded().err
    graded("--no-templates")
    assert "Feedback" in page()


def test_a_set_keeps_its_templates_for_a_late_student(run):
    generate = ["generate", homework(), "--out", "set", "--count"]
    run(*generate, 1, "--templates", own_templates("handout.html"))
    run(*generate, 2)
    assert {each.read_text() for each in Path("set/handouts").iterdir()} == {"Our own page"}
    run(*generate, 2, "--no-templates")
    assert "Our own page" not in Path("set/handouts/1.html").read_text(encoding="utf-8")


def test_python_replaces_a_class_by_name_and_it_can_be_had_back(graded):
    save([["student", "penalty"], ["ann", "1"]], "results/adjustments.csv")
    results = grader.grade(grader.load("problem.yaml"), save(plain({"ann": RIGHT})))
    assert "'bo', 'cy', 'di'" in " ".join(results.write("results"))
    assert scores() == {"ann": 2}
    grader.regrade("results", undo=True).write("results")
    assert scores() == SCORES | {"ann": 2}


def test_python_does_not_write_next_weeks_homework_over_a_class(graded):
    spec, sheet = grader.load(homework(title="Week 4")), save(plain({"ann": WRONG}))
    with pytest.raises(grader.InputError, match="new homework"):
        grader.grade(spec, sheet).write("results")
    grader.grade(spec, sheet, into="results", same_homework=False).write("results")
    assert (scores(), scores("results/earlier/hw-1")) == ({"ann": 0}, SCORES)


def test_results_that_another_run_has_overtaken_are_not_written(graded):
    stale = grader.regrade("results", solutions=False)
    graded(save(plain({"ed": RIGHT}), "late.csv"))
    with pytest.raises(grader.InputError, match="was changed after"):
        stale.write("results")
    fresh = grader.regrade("results", solutions=False)
    assert fresh.write("results") == fresh.write("results", solutions=True) == []
    assert scores() == SCORES | {"ed": 3}
