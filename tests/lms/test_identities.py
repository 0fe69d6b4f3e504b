import pytest
from exports import (
    CLASS,
    PROMPTS,
    RIGHT,
    SCORES,
    WRONG,
    canvas,
    moodle,
    new_quizzes,
    plain,
    save,
    scores,
    table,
)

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


def totals():
    return {row[0]: row[1] for row in table("results/grades.csv")[1:]}


@pytest.mark.parametrize("together", [True, False])
def test_only_the_schools_address_is_taken_for_a_login(grade, together):
    rows = [["bo@gmail.com", *WRONG], ["bo@example.edu", *RIGHT]]
    done = grade(form(rows[0]), "--roster", save(GRADEBOOK, "class.csv"))
    assert (totals(), uploaded()) == ({"bo@gmail.com": "0"}, {})
    assert "'bo@gmail.com' was not taken for" in done.err
    done = grade(form(*rows)) if together else grade(form(rows[1]), name="late.csv")
    assert uploaded() == {"1002": ("", "3")}
    assert "'bo@example.edu' for" in done.err


@pytest.mark.parametrize("others", [["al@x.edu"], ["al@x.edu", "bo@x.edu"]])
def test_a_domain_that_is_not_the_commonest_is_not_the_schools(grade, others):
    roster = save([["student"], ["jo"], ["al"], ["bo"]], "class.csv")
    grade(form(*([each, *RIGHT] for each in ("jo@y.edu", *others))), "--roster", roster)
    assert "jo" not in totals()
    assert ("al" in totals()) == (len(others) == 2)


def test_a_login_is_not_taken_for_an_outside_address_in_an_earlier_sheet(grade):
    grade(form(["jo@gmail.com", *WRONG]))
    grade(plain({"jo": RIGHT}), name="late.csv")
    assert totals() == {"jo@gmail.com": "0", "jo": "3"}


def asked(*rows):
    return [
        ["Timestamp", "Student ID", "Name", *PROMPTS],
        *(["9/14/2026 9:00", *row, *RIGHT] for row in rows),
    ]


def roster_of(*rows):
    return "--roster", save([["student", "name", "email"], *rows], "class.csv")


@pytest.mark.parametrize(("listed", "typed"), [("A1", "a1"), ("a1", "A1"), ("0012", "12"), ("12", "0012")])
def test_case_and_zeros_are_bridged_with_a_note(grade, listed, typed):
    done = grade(asked([typed, ""]), *roster_of([listed, "Al Lee"]))
    assert totals() == {listed: "3"}
    assert f"'{typed}' for '{listed}'" in done.err


@pytest.mark.parametrize(("listed", "typed"), [(["Ab", "aB"], "ab"), (["012", "0012"], "12")])
def test_nothing_is_bridged_where_two_students_fit(grade, listed, typed):
    done = grade(asked([typed, ""]), *roster_of(*([each] for each in listed)))
    assert totals() == {typed: "3"}
    assert "not on the roster" in done.err


def test_a_student_whom_two_could_be_is_neither(grade):
    done = grade(asked(["Ab", ""], ["aB", ""]), *roster_of(["AB"]))
    assert set(totals()) == {"Ab", "aB"}
    assert "it is not clear who 'AB' is" in done.err


@pytest.mark.parametrize(("typed", "name"), [("a1", "Bo Wu"), ("A1", "Bo Wu"), ("A1", "Bo W")])
def test_an_id_under_another_name_is_not_the_rosters_student(grade, typed, name):
    done = grade(asked([typed, name]), *roster_of(["A1", "Al Lee"]), "--gradebook=canvas")
    assert "A1" not in totals()
    assert "the names differ" in done.err
    assert uploaded() == {}


@pytest.mark.parametrize("name", ["Al", "Alan L.", "Alan Lee", "LEE, Al", "Ál Lée", "李 小明", "Ал Ли", ""])
def test_another_form_of_a_name_is_no_conflict(grade, name):
    grade(asked(["a1", name]), *roster_of(["A1", "Al Lee"]))
    assert totals() == {"A1": "3"}


def test_a_classmates_id_typed_from_ones_own_account(grade):
    rows = [["Timestamp", "Username", "Student ID", *PROMPTS], ["9/14/2026 9:00", "bo@x.edu", "1", *RIGHT]]
    done = grade(rows, *roster_of(["1", "", "al@x.edu"], ["2", "", "bo@x.edu"]))
    assert totals() == {"2": "3"}
    assert "was not taken for '1'" in done.err


def test_two_names_under_one_typed_id_stop_the_run(grade):
    assert "row 3: the id '1' is given to" in grade(asked(["1", "Al Lee"], ["1", "Bo Wu"])).err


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
    for address in ["jo@exmaple.edu", "jo@exmaple.edu", "jo@x.edu"]:
        grade(form(*([each, *RIGHT] for each in (address, "al@x.edu", "bo@x.edu"))), "--roster", roster)
    assert table("results/feedback-mail-merge.csv")[1][:3] == ["jo", "", "jo@x.edu"]
