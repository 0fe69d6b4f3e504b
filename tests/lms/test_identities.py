import pytest
from exports import CLASS, PROMPTS, RIGHT, SCORES, WRONG, canvas, moodle, new_quizzes, save, scores, table

AL, BO = ["Al Lee", "1001", "1002"], ["Bo Wu", "1002", ""]
GRADEBOOK = [["Student", "ID", "SIS User ID", "SIS Login ID"], [*AL, "al"], [*BO, "bo"]]


def row_of(export, who, answers):
    header, row = export([CLASS[0]._replace(answers=answers)])
    return header, [*who, *row[len(who) :]]


def uploaded():
    return {row[1]: (row[2], row[-1]) for row in table("results/gradebook-canvas.csv")[2:]}


@pytest.mark.parametrize("export", [canvas, new_quizzes])
@pytest.mark.parametrize("has_roster", [False, True])
@pytest.mark.parametrize("batches", [["ab"], ["a", "b"], ["b", "a"], ["b", "ab", "a"]], ids=str)
def test_a_canvas_number_is_not_a_classmates_school_id(grade, export, has_roster, batches):
    (header, al), (_, bo) = row_of(export, AL, RIGHT), row_of(export, BO, WRONG)
    roster = ["--roster", save(GRADEBOOK, "gradebook.csv")] if has_roster else []
    for batch in batches:
        done = grade([header, *({"a": al, "b": bo}[each] for each in batch)], *roster, name=f"{batch}.csv")
        assert done.code == 0, done.err
    assert sorted(scores().values()) == [0, 3]
    assert uploaded() == {"1001": ("1002", "3"), "1002": ("", "0")}


@pytest.mark.parametrize(
    ("export", "who"),
    [
        (moodle, ["Wu", "Bo", "s001", "bo@example.edu"]),
        (moodle, [1, "Student", "s001", "bo@example.edu"]),
        (moodle, ["Wu", "Bo", "s001", ""]),
        (canvas, ["Student 1", "777", "s001"]),
    ],
)
def test_one_id_for_two_people_stops_the_run(grade, export, who):
    done = grade([*export(CLASS[:1]), row_of(export, who, WRONG)[1]])
    assert done.code == 2
    assert "row 3: the id 's001' is given to" in done.err


@pytest.mark.parametrize(
    ("export", "who"), [(moodle, ["Wu", "Bo", "s001", "bo@example.edu"]), (canvas, ["Bo Wu", "777", "s001"])]
)
def test_another_person_in_a_later_sheet_does_not_replace_a_student(grade, export, who):
    grade(export())
    assert "the id 's001' is given to both" in grade(row_of(export, who, WRONG), name="late.csv").err
    assert scores() == SCORES


def form(*rows):
    return [["Timestamp", "Username", *PROMPTS], *(["9/14/2026 9:00:00", *row] for row in rows)]


def test_a_name_typed_two_ways_is_one_student(grade):
    rows = [[f"9/14/2026 {hour}:00", name, "s1", *RIGHT] for hour, name in [(9, "Bob"), (10, "Robert Li")]]
    grade([["Timestamp", "Name", "Student ID", *PROMPTS], *rows])
    assert scores() == {"s1": 3}


@pytest.mark.parametrize("together", [True, False])
def test_a_student_whom_two_could_be_is_neither(grade, together):
    rows = [["jo@gmail.com", *WRONG], ["jo@example.edu", *RIGHT]]
    roster = save([["student"], ["jo"]], "class.csv")
    for _ in range(2):
        grade(form(rows[0]), "--roster", roster)
    assert table("results/grades.csv")[1][0] == "jo"
    done = grade(form(*rows)) if together else grade(form(rows[1]), name="late.csv")
    assert [row[0] for row in table("results/grades.csv")[1:]] == ["jo@gmail.com", "jo@example.edu"]
    assert "it is not clear who 'jo' is" in done.err
    assert "not on the roster (2): 'jo@gmail.com', 'jo@example.edu'" in done.err

    done = grade(form(*rows), "--roster", save([["student", "email"], ["jo", "jo@example.edu"]], roster))
    assert {row[0]: row[1] for row in table("results/grades.csv")[1:]} == {"jo@gmail.com": "0", "jo": "3"}
    assert "not clear" not in done.err


@pytest.mark.parametrize("export", [canvas, new_quizzes])
def test_canvass_test_student_is_listed_and_left_out(grade, export):
    header, row = row_of(export, ["Test Student", "1099", ""], RIGHT)
    assert "row 6 was left out: it is Canvas's test student" in grade([*export(), row]).err
    assert scores() == SCORES
    assert "1099" not in uploaded()
    assert "it is Canvas's test student" in grade([header, row]).err


def test_students_keep_their_ids_when_a_sheet_comes_again(grade):
    (header, al), (_, bo) = row_of(canvas, AL, RIGHT), row_of(canvas, BO, WRONG)
    for row in (al, bo, al):
        grade([header, row], name=f"{row[1]}.csv")
    assert scores() == {"1002": 3, "canvas-1002": 0}


def test_a_corrected_address_is_no_rival_to_itself(grade):
    roster = save([["student"], ["jo"], ["al"], ["bo"]], "class.csv")
    for address in ["jo@exmaple.edu", "jo@exmaple.edu", "jo@example.edu"]:
        grade(form(*([each, *RIGHT] for each in (address, "al@x.edu", "bo@x.edu"))), "--roster", roster)
    assert table("results/feedback-mail-merge.csv")[1][:3] == ["jo", "", "jo@example.edu"]
