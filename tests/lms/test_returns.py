from pathlib import Path

import exports
import openpyxl
import pytest
from exports import CLASS, RIGHT, SCORES, canvas, google, homework, moodle, plain, save, scores, table

ROSTERS = {
    "canvas": [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 2 (54)", "Week 3 (55)"],
        ["", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "5.00", "3.00"],
        *([f"{n}, Student", f"90{n}", f"s00{n}", f"s00{n}@example.edu", "A", "", ""] for n in "1234"),
        ["Student, Test", "999", "", "0a1b", "A", "", ""],
    ],
    "moodle": [
        ["First name", "Last name", "ID number", "Email address", "Course total (Real)"],
        *(["Student", n, f"s00{n}", f"s00{n}@example.edu", "-"] for n in "1234"),
    ],
    "blackboard": [
        ["Last Name", "First Name", "Username", "Student ID", "Week 3 [Total Pts: 3 Score] |66"],
        *([n, "Student", f"s00{n}", f"70{n}", ""] for n in "1234"),
    ],
    "brightspace": [
        ["OrgDefinedId", "Username", "Week 3 Points Grade <Numeric MaxPoints:3>", "End-of-Line Indicator"],
        *([f"#70{n}", f"#s00{n}", "", "#"] for n in "1234"),
    ],
}
UPLOADS = {
    "canvas": [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3 (55)"],
        ["1, Student", "901", "s001", "s001@example.edu", "A", "3"],
    ],
    "moodle": [["Email address", "Week 3", "Feedback"], ["s001@example.edu", "3"]],
    "blackboard": [
        ["Last Name", "First Name", "Username", "Week 3 [Total Pts: 3 Score] |66", "Grading Notes"],
        ["1", "Student", "s001", "3"],
    ],
    "brightspace": [
        ["OrgDefinedId", "Username", "Week 3 Points Grade", "End-of-Line Indicator"],
        ["701", "s001", "3", "#"],
    ],
}


@pytest.mark.parametrize("lms", ROSTERS)
@pytest.mark.parametrize("own_export", [True, False])
def test_each_gradebook_is_keyed_on_its_own_id(grade, lms, own_export):
    done = grade(
        getattr(exports, lms)() if own_export else google(), "--roster", save(ROSTERS[lms], "class.csv")
    )
    rows = table(f"results/gradebook-{lms}.csv")
    for expected in UPLOADS[lms]:
        assert expected in [row[: len(expected)] for row in rows]
    assert scores() == SCORES
    assert "Handed in nothing (1): 's004'" in done.out


@pytest.mark.parametrize("lms", ROSTERS)
def test_a_gradebook_is_the_roster_of_a_set(run, lms):
    run("generate", homework(), "--roster", save(ROSTERS[lms], "class.csv"), "--out", "set", "--seed", "1")
    keys = table("set/key.csv")[1:]
    assert [row[0] for row in keys] == ["s001", "s002", "s003", "s004"]
    run("grade", "set", save(google([CLASS[n]._replace(answers=keys[n][1:]) for n in range(3)])))
    assert scores() == dict.fromkeys(SCORES, 3)
    assert table(f"results/gradebook-{lms}.csv")[0][:4] == UPLOADS[lms][0][:4]


@pytest.mark.parametrize("lms", ROSTERS)
def test_a_student_in_review_is_held_back_and_named(grade, lms):
    done = grade(plain({"s001": RIGHT, "s002": [*RIGHT[:2], "see photo"]}), "--gradebook", lms)
    upload = Path(f"results/gradebook-{lms}.csv").read_text(encoding="utf-8")
    assert ("s001" in upload, "s002" in upload) == (True, False)
    assert "Held back from the gradebook until then (1): 's002'" in done.out


def test_a_student_without_the_id_is_named_and_not_guessed_at(grade):
    assert (
        "leaves out those with no username: 's003@example.edu'"
        in grade(google(), "--gradebook=blackboard").err
    )


def test_a_stranger_with_a_classmates_mailbox_name_is_not_that_classmate(grade):
    rows = list(google(CLASS[:1]))
    rows[1][1] = "s001@elsewhere.example"
    assert "Handed in nothing (4)" in grade(rows, "--roster", save(ROSTERS["moodle"], "class.csv")).out


def test_canvas_is_told_of_an_excused_student_who_handed_in_nothing(grade):
    excusals = save([["student", "excused"], ["s004", "yes"]], "late.csv")
    grade(canvas(), "--roster", save(ROSTERS["canvas"], "class.csv"), "--adjustments", excusals)
    assert table("results/gradebook-canvas.csv")[-1][2::3] == ["s004", "EX"]


def test_each_address_gets_its_own_feedback_and_no_other(grade):
    grade(moodle(), "--no-solutions")
    header, *rows = table("results/feedback-mail-merge.csv")
    mail = {row[header.index("email")]: row[header.index("feedback")] for row in rows}
    assert [address for address, text in mail.items() if "-2.187" in text] == ["s002@example.edu"]
    assert "Score: 1 of 3" in mail["s002@example.edu"]
    assert "0.414" not in mail["s002@example.edu"]
    assert not any("s00" in text for text in mail.values())


def test_no_students_text_becomes_a_formula_or_markup(grade):
    rows = list(moodle([CLASS[0]._replace(answers=["=1+1", "<b>0.906</b>", ""]), CLASS[1]]))
    rows[2][1] = "=SUM(A1)\x07"
    homework(questions=["slope", {"ask": "r_squared", "accept": ["<b>0.906</b>"]}, "slope_ci"])
    grade(rows, *(f"--gradebook={lms}" for lms in ROSTERS), "--item", "@week")
    cells = [cell for path in Path("results").glob("*.csv") for row in table(path) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert "&lt;b&gt;0.906" in table("results/gradebook-moodle.csv")[2][2]
    book = openpyxl.load_workbook("results/grades.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert book["Answers"]["B3"].value == "=1+1"
    assert [cell.value for cell in book["Grades"]["D"]] == ["score", 1, 1]


@pytest.mark.parametrize("lms", ["canvas", "blackboard", "brightspace"])
def test_scores_are_scaled_to_what_the_gradebooks_column_is_worth(grade, lms):
    tens = {"3.00": "10.00", "Pts: 3": "Pts: 10", "Points:3": "Points:10"}
    roster = save(ROSTERS[lms], "class.csv")
    for old, new in tens.items():
        roster.write_bytes(roster.read_bytes().replace(old.encode(), new.encode()))
    done = grade(getattr(exports, lms)(), "--roster", roster)
    header, *rows = table(f"results/gradebook-{lms}.csv")
    at = next(at for at, heading in enumerate(header) if heading.startswith("Week 3"))
    uploaded = {name: row[at] for row in rows for name in SCORES if name in row}
    assert (uploaded["s001"], uploaded["s002"]) == ("10", "3.3333")
    assert "out of 10, scaled from the homework's 3" in done.err
    assert scores() == SCORES


def test_the_points_of_the_column_can_be_given(grade, run):
    grade(moodle(), "--out-of", "15")
    run("grade", "results")
    assert [row[1] for row in table("results/gradebook-moodle.csv")[1:3]] == ["15", "5"]
    assert grade(moodle(), "--out-of", "nan").code == 2


def test_an_item_that_the_gradebook_lacks_is_pointed_out(grade):
    done = grade(canvas(), "--roster", save(ROSTERS["canvas"], "class.csv"), "--item", "Wk 3")
    assert "Canvas has no column 'Wk 3'. --item can name one of 'Week 2', 'Week 3'" in done.err


def test_an_id_that_lost_its_zeros_in_excel_is_uploaded_with_them(grade):
    roster = save([ROSTERS["brightspace"][0], ["#00701", "#ann", "", "#"]], "class.csv")
    grade(plain({"701": RIGHT}), "--roster", roster)
    assert table("results/gradebook-brightspace.csv")[1:] == [["00701", "ann", "3", "#"]]


def test_an_adjustment_may_go_by_canvass_number(grade):
    penalty = save([["student", "penalty"], ["901", "1"]], "late.csv")
    grade(plain({"s001": RIGHT}), "--roster", save(ROSTERS["canvas"], "class.csv"), "--adjustments", penalty)
    assert scores() == {"s001": 2}


def test_a_gradebook_given_as_the_answers(grade):
    rows = [[*ROSTERS["canvas"][0], "Final Score"], *ROSTERS["canvas"][1:]]
    assert "this is a gradebook, which holds no answers" in grade(rows).err
