"""What a file is, which brackets are blanks, and which column of a gradebook is the homework's."""

from pathlib import Path

import exports
import pytest
from exports import CLASS, RIGHT, SCORES, canvas, homework, plain, save, scores, table


def in_canvas(text, typed):
    return canvas([CLASS[0]._replace(answers=[typed])], [text])


def in_blackboard(text, typed):
    return [["Username", "Question ID", "Question", "Answer"], ["s001", "1", text, typed]]


@pytest.mark.parametrize("export", [in_canvas, in_blackboard])
@pytest.mark.parametrize(
    ("asks", "text", "typed"),
    [
        (["slope_ci"], "[slope_ci] Give an interval in [mpg] per mph.", "(-0.60, -0.23)"),
        (["slope_ci"], "[slope_ci] Give an interval in [mpg]", "-0.60,-0.23"),
        (["slope_ci"], "Six cars. [slope_ci] Give it in [mpg] per [mph].", "(-0.60,-0.23)"),
        (["slope"], "[slope] Give it in [mpg] per [mph].", "-0,414"),
        (["slope", "r"], "Slope: [slope] Correlation: [r]", "-0.414,-0.952"),
        (["slope", "r"], "[slope] is the slope, and the correlation is [r].", "-0.414,-0.952"),
        (["slope", "r"], "[slope] Slope: [a] [r] Correlation: [b]", "-0.414,-0.952"),
        (["slope", "r"], "In [mpg], slope: [slope] Correlation: [r]", "-0.414,-0.952"),
    ],
)
def test_ids_and_units_in_brackets_are_not_blanks(grade, export, asks, text, typed):
    homework(questions=asks)
    grade(export(text, typed))
    assert scores() == {"s001": len(asks)}


def test_canvas_formula_questions_with_other_numbers_are_refused(grade):
    homework(questions=["slope"])
    works = [each._replace(answers=[f"x=>{each.number}.0,-0.414"]) for each in CLASS[:2]]
    assert "several data sets" in grade(canvas(works, ["[slope] Find it."])).err


def gradebook(*columns):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *columns]
    points = ["Mögliche Punkte", "", "", "", "", *(6 * n for n, _ in enumerate(columns, 1))]
    return "--roster", save([header, points, ["Student 1", "901", "s001", "s001", "A"]], "class.csv")


@pytest.mark.parametrize(
    ("columns", "item", "uploaded"),
    [
        (["Regression (2)", "Regression (2) (501)"], "Regression (2)", ["Regression (2) (501)", "12", "12"]),
        (["Regression (1) (500)", "Regression (501)"], "Regression (1)", ["Regression (1) (500)", "6", "6"]),
        (["Week 3 (501)", "Week 3 (777)"], "Week 3 (777)", ["Week 3 (777)", "12", "12"]),
        (["Final Score practice (501)"], "Final Score practice", ["Final score practice (501)", "6", "6"]),
    ],
)
def test_the_upload_goes_to_the_column_that_was_named(grade, columns, item, uploaded):
    done = grade(canvas(CLASS[:1]), *gradebook(*columns), "--item", item)
    assert [row[-1] for row in table("results/gradebook-canvas.csv")] == uploaded
    assert ("Canvas ignores" in done.err) == item.startswith("Final")


def test_two_columns_with_one_title_get_no_upload(grade):
    grade(canvas(CLASS[:1]))
    done = grade(canvas(CLASS[:1]), *gradebook("Week 3 (501)", "Week 3 (777)"))
    assert "--item can name one of 'Week 3 (501)', 'Week 3 (777)'" in done.err
    assert not Path("results/gradebook-canvas.csv").exists()
    assert "gradebook-canvas.csv" not in done.out


def test_a_student_of_the_lms_who_is_newer_than_the_roster_is_uploaded(grade):
    grade(canvas(), *gradebook("Week 3 (501)"))
    assert {row[2] for row in table("results/gradebook-canvas.csv")[2:]} == set(SCORES)


@pytest.mark.parametrize(
    ("export", "heading"),
    [("brightspace", "Username"), ("blackboard", "Username"), ("moodle", "ID number"), ("canvas", "sis_id")],
)
@pytest.mark.parametrize("is_renamed", [True, False])
def test_the_column_of_ids_can_be_named_in_any_export(grade, export, heading, is_renamed):
    rows, name = list(getattr(exports, export)()), "Who" if is_renamed else heading
    rows[0][rows[0].index(heading)] = name
    grade(rows, "--column", f"student={name}")
    assert scores() == SCORES


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("Last name,Email address,Grade/10.00,Q. 1 /1.00", "Grades report"),
        ("section,section_id,submitted,90: Slope?,1.0", "anonymous survey"),
        ("Question Id,Question Title,Answered Student Count", "Item Analysis"),
        ("Q #,Q Type,Q Text,Answer", "Question Details"),
        ("First name,Last name,Email address,Last downloaded from this course", "a gradebook"),
        ("OrgDefinedId,Username,End-of-Line Indicator", "a gradebook"),
        ("Who,Attempt #,Q #,Q Type,Q Text,Answer,Answer Match", "--column student="),
    ],
)
def test_another_report_is_named_for_what_it_is(grade, header, cause):
    done = grade([header.split(","), ["1"] * len(header.split(","))])
    assert done.code == 2
    assert cause in done.err


def test_microsofts_marks_are_not_answers_when_their_headings_were_retyped(grade):
    header, *rows = exports.microsoft()
    grade([[cell.replace(" - ", " ") for cell in header], *rows])
    assert scores() == SCORES


def test_an_unknown_encoding_is_named(grade):
    done = grade(save(plain({"ç": RIGHT}), encoding="mac_roman"))
    assert done.code == 2
    assert "encoding" in done.err


@pytest.mark.parametrize(
    ("rows", "missing"),
    [
        (
            [["First Name", "Last Name", "SID", "Email"], ["A", "B", "s001", ""], ["C", "D", "", "c@x.edu"]],
            "c@x.edu",
        ),
        ([["Name", "Username"], ["A", "s001"], ["C", "s002"]], "s002"),
    ],
)
def test_other_class_lists_are_rosters(grade, rows, missing):
    done = grade(plain({"s001": RIGHT}), "--roster", save(rows, "class.csv"))
    assert f"(1): '{missing}'" in done.out
    assert "not on the roster" not in done.err
