import json
from datetime import datetime

import exports
import pytest
from exports import CLASS, PROMPTS, RIGHT, SCORES, canvas, cloze, homework, moodle, plain, save, scores

from grader.sheets.lms.collecting import plain_text

FORMATS = (
    "canvas canvas_blanks new_quizzes moodle cloze google microsoft blackboard blackboard_long brightspace"
)


def answers(done):
    students = json.loads(done.out)["students"]
    return {each["student"]: [(one["typed"], one["verdict"]) for one in each["answers"]] for each in students}


@pytest.mark.parametrize("export", FORMATS.split())
@pytest.mark.parametrize(
    "saved",
    [("a.csv",), ("a.xls", "utf-16", "\t"), ("a.csv", "cp1252", ";"), ("a.xlsx",), ("a.html",)],
    ids=str,
)
def test_every_export_gives_the_same_marks(grade, export, saved):
    done = grade(save([["Week 3"], *getattr(exports, export)()], *saved))
    assert scores() == SCORES
    assert "slope_ci  = column 3" in done.out
    assert ("so the last row counts" in done.out) == export.startswith("blackboard")


def test_columns_match_by_id_then_prompt_in_any_order(grade):
    homework(questions=[{"ask": "slope_ci", "prompt": PROMPTS[2]}, "r_squared", "slope"])
    done = grade(canvas(prompts=["[slope] How steep?", "Say it", f"<story> {PROMPTS[2].upper()} Round it."]))
    assert scores() == SCORES
    for line in ("slope_ci  = column 3, by prompt", "r_squared = column 2, by position", "column 1, by id"):
        assert line in done.out


@pytest.mark.parametrize("export", [exports.blackboard, exports.blackboard_long, exports.brightspace])
def test_shuffled_questions_are_known_by_their_text_and_never_by_position(grade, export):
    sheet = save(export([each._replace(turn=turn % 3) for turn, each in enumerate(CLASS)]))
    assert "since the questions were shuffled" in grade(sheet).err
    asks = exports.HOMEWORK["questions"]
    homework(questions=[{"ask": ask, "prompt": prompt} for ask, prompt in zip(asks, PROMPTS, strict=True)])
    grade(sheet)
    assert scores() == SCORES


def test_shuffled_questions_whose_blanks_have_the_same_labels(grade):
    homework(questions=["mean_x", "mean_y", "sd_x", "sd_y"])
    means = ["Means. x: _____ y: _____", "part 1: 75; part 2: 27.5"]
    spreads = ["Spreads. x: _____ y: _____", "part 1: 18.71; part 2: 8.14"]
    header = ["Last name", "Username", "Question 1", "Response 1", "Question 2", "Response 2"]
    by_hand = [f"--column={ask}={at}" for at, ask in enumerate(["mean_x", "mean_y", "sd_x", "sd_y"], 1)]
    grade([header, ["A", "a", *means, *spreads], ["B", "b", *spreads, *means]], *by_hand)
    assert scores() == {"a": 4, "b": 4}


def test_short_questions_match_in_any_order_and_beside_other_questions(grade):
    prompts = ["Any comments?", "What is R-squared?", "What is the least-squares line?", "What's the slope?"]
    homework(questions=["slope", "r_squared"])
    done = grade(canvas([CLASS[0]._replace(answers=["no", "0.906", "y = 58.6 - 0.41x", "-0.414"])], prompts))
    assert scores() == {"s001": 2}
    assert "slope     = column 4, by prompt" in done.out


@pytest.mark.parametrize("export", [exports.new_quizzes, exports.google, exports.microsoft])
def test_moved_columns_are_still_read(grade, export):
    asks = exports.HOMEWORK["questions"]
    homework(questions=[{"ask": ask, "prompt": prompt} for ask, prompt in zip(asks, PROMPTS, strict=True)])
    grade([row[::-1] for row in export()])
    assert scores() == SCORES


def test_a_total_under_a_forms_responses_is_left_out(grade):
    assert "'Total' was taken for a summary row" in grade([*exports.google(), ["Total"]]).err
    assert scores() == SCORES


def test_a_prompt_about_another_value_is_no_match(grade):
    homework(questions=[{"id": f"at{x}", "ask": "predict", "at": x} for x in (55, 95)])
    prompts = [f"What is the predicted y when x is {x}?" for x in (95, 75, 55)]
    grade(canvas([CLASS[0]._replace(answers=["19.21", "27.5", "35.79"])], prompts))
    assert scores() == {"s001": 2}


def test_answers_that_fit_another_question_stop_the_run_until_set_by_hand(grade):
    homework(questions=["r_squared", "slope", "slope_ci"])
    done = grade(moodle())
    assert done.code == 2
    assert (
        "column 1, 'Response 1', was matched to 'r_squared' by position, but its answers fit 'slope'"
        in done.err
    )
    assert "by hand" in grade(moodle(), "--column", "slope=1", "--column", "r_squared=Response 2").out
    assert scores() == SCORES
    assert grade(moodle(CLASS[:1]), name="newer.csv").code == 0


def test_a_mistake_that_the_whole_class_makes_is_only_a_mistake(grade):
    homework(questions=["r", "r_squared"])
    grade(plain({f"s{number}": ["-0.952", "0.952"] for number in range(9)}, ["r", "r_squared"]))
    assert set(scores().values()) == {1}


def test_counts_that_disagree_are_not_guessed_at(grade):
    homework(questions=["slope", "slope_ci"])
    assert "which column answers slope, slope_ci" in grade(moodle()).err
    assert "there is no column '9'" in grade(moodle(), "--column", "slope=9").err
    assert "Did you mean 'slope'?" in grade(moodle(), "--column", "slop=1").err


def test_an_interval_in_two_blanks(grade):
    grade(cloze([CLASS[0]._replace(answers=[*RIGHT[:2], "-0.60", "-0.23"])]), "--column", "slope_ci=3+4")
    assert scores() == {"s001": 3}


def test_a_plain_sheet_with_numbered_questions(grade):
    grade(plain({"a": RIGHT}, ["Q1", "Q2", "Q3"]))
    assert scores() == {"a": 3}
    assert "no column 'slope'" in grade(plain({"a": RIGHT}, ["intercept", "r", "s"])).err


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        (datetime(2027, 4, 1), "a.xlsx"),
        *((cell, "a.csv") for cell in ("4-Jan", "1/4/2027", "Apr 41", "#NAME?")),
    ],
)
def test_a_cell_that_excel_changed_goes_to_review_with_its_place(grade, cell, name):
    done = grade(canvas([CLASS[0]._replace(answers=[RIGHT[0], cell, RIGHT[2]])]), "--json", name=name)
    assert [verdict for _, verdict in answers(done)["s001"]] == ["correct", "review", "correct"]
    assert f"{name}, row 2, column I: a spreadsheet" in done.err


def test_an_id_that_excel_rounded_is_refused(grade):
    assert "rounded the id to 1.23457E+11" in grade(plain({"1.23457E+11": RIGHT})).err


def test_blanks_that_cannot_be_told_apart_go_to_review(grade):
    rows = list(exports.canvas_blanks())
    rows[-1][6] = "-0.414,0.906"
    assert answers(grade(rows, "--json"))["s001"] == [("-0.414,0.906", "review")] * 3


def test_canvas_groups_are_one_question_and_an_unseen_question_is_no_zero(grade):
    rows = list(
        canvas([each._replace(answers=[*RIGHT, RIGHT[2]]) for each in CLASS[:3]], [*PROMPTS, PROMPTS[2]])
    )
    rows[1][10:12] = rows[2][12:14] = ["", ""]
    rows[3][10:14] = [""] * 4
    last = {student: marked[-1][1] for student, marked in answers(grade(rows, "--json")).items()}
    assert last == {"s003": "correct", "s002": "correct", "s001": "review"}


def test_skipped_rows_are_listed(grade):
    rows = list(moodle())
    rows += [
        [1, "Student", "s001", "s001@example.edu", "In progress", "-", "5", "-", "-"],
        ["Overall average"],
    ]
    done = grade(rows)
    assert scores() == SCORES
    assert "row 6 was left out: 's001' did not submit" in done.err
    assert "row 7 was left out: 'Overall average'" in done.err


def test_moodle_in_german(grade):
    header = ["Nachname", "Vorname", "E-Mail-Adresse", "Beendet", "Antwort 1"]
    late, early = "Teil 1: -0,414; Teil 2: 0,906; Teil 3: (-0,60; -0,23)", "Teil 1: 7; Teil 2:; Teil 3:"
    who = ["A", "B", "s001@example.edu"]
    grade([header, [*who, "2. März 2026 09:00", late], [*who, "27. Februar 2026 13:39", early]])
    assert scores() == {"s001": 3}


def test_brightspace_options_are_one_answer(grade):
    homework(questions=["slope"])
    header, start = next(exports.brightspace()), [701, "s001", 1, "9/14/2026 9:00 AM", 1, "MC", "Slope?"]
    grade([header, [*start, "0.414", "UnChecked"], [*start, "-0.414", "Checked"]])
    assert scores() == {"s001": 1}


def test_a_form_that_asks_who_the_student_is(grade):
    rows = [["Timestamp", "Your name", "Matricule", *PROMPTS], ["9/14/2026 9:00:00", "A B", "007", *RIGHT]]
    grade(rows, "--column", "student=Matricule")
    assert scores() == {"007": 3}


def test_a_mistyped_id_does_not_replace_a_classmates_work(grade):
    rows = [["9/14/2026 9:00:00", f"{name}@example.edu", "s001", *RIGHT] for name in "ab"]
    done = grade([["Timestamp", "Email Address", "Student ID", *PROMPTS], *rows])
    assert "row 3: the id 's001' was also typed in row 2, from another account" in done.err


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("0.01<p<0.02", "0.01<p<0.02"),
        ("<p>-0.6 &lt; b &lt; -0.2</p>", "-0.6 < b < -0.2"),
        ('R<sup>2</sup> = <span class="x">0.9</span></p>  <p>so', "R^2 = 0.9\nso"),
        ('<p><img src="work.png"></p>', "[picture]"),
    ],
)
def test_html_goes_and_inequalities_stay(cell, text):
    assert plain_text(cell) == text


PREDICT = {"ask": "predict", "at": 75}


@pytest.mark.parametrize(
    ("question", "heading", "typed", "named"),
    [
        ("slope", "What is the intercept of the least-squares line?", "58.57", "intercept"),
        ("slope", "What is the standard error of the slope?", "0.0666", "standard error"),
        ("r_squared", "Give the correlation coefficient.", "-0.952", "correlation"),
        ("r", "What is R²?", "0.906", "r2"),
        ("slope_ci", "Give a 90% confidence interval for the slope.", "(-0.556, -0.272)", "90%"),
        ("slope_ci", "Give a 95% confidence interval for the intercept.", "(44.3, 72.8)", "intercept"),
        (
            {"ask": "mean_ci", "at": 75},
            "Give a prediction interval at 75.",
            "(19, 36)",
            "prediction interval",
        ),
        (PREDICT, "3. What mileage do you expect at 95 mph? (2 points)", "19.21", "95"),
        ("interpret_slope", "Say what the intercept means.", "The mileage at rest.", "intercept"),
    ],
)
def test_a_heading_that_asks_something_else_stops_a_match_by_position(grade, question, heading, typed, named):
    homework(questions=[question])
    rows = list(canvas([CLASS[0]._replace(answers=[typed])], [heading]))
    assert f"by position, but it names '{named}'" in grade(rows).err
    name = question["ask"] if isinstance(question, dict) else question
    assert grade(rows, "--column", f"{name}=1").code == 0


@pytest.mark.parametrize(
    ("question", "heading", "typed"),
    [
        (PREDICT, "Using the slope, what mileage do you expect?", "27.5"),
        (PREDICT, "Question 3: what do you expect at that speed? 2 decimals (5 points)", "7"),
        (PREDICT, "With y = 58.57 - 0.414x, what do you expect at 75.0 mph?", "7"),
        ("slope_ci", "Where is the gradient, with 95 % confidence?", "(3, 4)"),
        ("r_squared", "Square the correlation to get the coefficient of determination.", "0.1"),
        ("line", "Write the equation, with its slope and intercept.", "y = 2 + 3x"),
        ("direction", "Is the correlation positive or negative?", "positive"),
    ],
)
def test_another_wording_is_no_contradiction(grade, question, heading, typed):
    homework(questions=[question])
    assert "by position" in grade(canvas([CLASS[0]._replace(answers=[typed])], [heading])).out
