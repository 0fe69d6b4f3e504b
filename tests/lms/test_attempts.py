import time
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from exports import CLASS, RIGHT, SCORES, WRONG, Work, blackboard, canvas, google, moodle, save, scores, table

from grader.sheets.times import read_time

THREE = [
    Work(1, n, datetime(2026, 9, 14, 8 + n), each)
    for n, each in enumerate([WRONG, RIGHT, CLASS[1].answers], 1)
]


@pytest.mark.parametrize("export", [canvas, moodle, blackboard])
@pytest.mark.parametrize(("rule", "score"), [("first", 0), ("best", 3), ("last", 1)])
def test_which_attempt_counts(grade, export, rule, score):
    grade(export(THREE), "--attempt", rule)
    assert scores() == {"s001": score}


def test_the_best_attempt_may_be_one_still_in_review(grade):
    done = grade(
        canvas([THREE[0]._replace(answers=[RIGHT[0], "see photo", "see photo"]), THREE[2]]), "--attempt=best"
    )
    assert "Held back from the gradebook until then (1): 's001'" in done.out


@pytest.mark.parametrize(
    ("export", "due"),
    [
        (canvas, "2026-09-14 06:05 America/New_York"),
        (moodle, "14 Sep 2026 10:05"),
        (google, "2026-09-14 10:05"),
    ],
)
def test_the_last_attempt_on_time_counts_and_late_students_are_listed(grade, export, due):
    done = grade(export([*THREE, *CLASS[1:]]), "--due", due)
    assert scores() == SCORES
    assert "Only late work (1)" in done.out
    assert "': 3 h 0 min late" in done.out


def test_extensions_penalties_and_excusals_survive_a_regrade(grade, run):
    rows = [["s001", "", "", "yes"], ["s002", "", "10%", ""], ["s003", "2026-09-14 12:00", "2", ""]]
    sheet = save([["Student", "Due", "Penalty", "Excused"], *rows, ["s009", "", "1", ""]], "late.csv")
    done = grade(moodle(), "--due", "2026-09-14 09:30", "--adjustments", sheet)
    assert "row 5 is unused: 's009'" in done.err
    assert "Only late work (1)" in done.out
    assert scores() == {"s001": "", "s002": 0.7, "s003": 0}
    assert "a penalty of 0.3 points" in Path("results/feedback/s002.html").read_text(encoding="utf-8")
    assert [row[0] for row in table("results/gradebook-moodle.csv")[1:]] == [
        "s003@example.edu",
        "s002@example.edu",
    ]

    save([["student", "penalty"], ["s003@example.edu", "0.5"]], sheet)
    run("grade", "results")
    sheet.unlink()
    grade(moodle())
    assert scores() == {"s001": 3, "s002": 1, "s003": 2.5}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["student", "penality"], ["s001", "1"]], "the heading 'penality' is not known"),
        ([["student", "penalty"], ["s001", "some"]], "row 2: 'some' is not a penalty"),
        ([["student", "due"], ["s001", "3/4/2026"]], "could be either of two days"),
        ([["student", "excused"], ["s001", "maybe"]], "Write yes or no"),
        ([["student", "penalty"], ["s001", "1"], ["s001", "2"]], "row 3: 's001' is also in row 2"),
    ],
)
def test_faulty_adjustments(grade, rows, expected):
    assert expected in grade(canvas(), "--adjustments", save(rows, "late.csv")).err


def test_an_ambiguous_date_matters_only_if_it_changes_the_outcome(grade):
    def tried(*days):
        times = [datetime(2026, month, day, 9) for month, day in days]
        return google([Work(1, 1, times[0], WRONG), Work(1, 2, times[1], RIGHT)], "%d/%m/%Y %H:%M:%S")

    for days in [((3, 4), (3, 5)), ((3, 31), (4, 1))]:
        assert grade(tried(*days), "--fresh").code == 0
        assert scores() == {"s001": 3}
    assert "Give --dates mdy or --dates dmy" in grade(tried((3, 9), (4, 1)), "--fresh").err
    for order, score in [("mdy", 0), ("dmy", 3)]:
        grade(tried((3, 9), (4, 1)), "--dates", order, "--fresh")
        assert scores() == {"s001": score}


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("2026-09-14 13:05:00 UTC", UTC),
        ("2026-09-14T13:05:00.000Z", UTC),
        ("2026/09/14 1:05:00 PM GMT+5:30", timezone(timedelta(hours=5.5))),
        ("2026/09/14 1:05:00 PM PDT", timezone(timedelta(hours=-7))),
        ("Monday, 14 September 2026, 1:05 PM", None),
        ("mardi 14 septembre 2026 13:05", None),
        ("September 14, 2026 1:05 p.m.", None),
        ("9/14/26 13:05", None),
        ("14.09.2026 13:05", None),
        ("46279.5451388889", None),
    ],
)
def test_times_as_they_are_written(text, zone):
    assert read_time(text) == datetime(2026, 9, 14, 13, 5, tzinfo=zone)


@pytest.mark.parametrize("due", ["Friday", "2026-13-01", "2026-09-14 25:00", "2026-09-14 10:00 ../Mars"])
def test_a_due_time_that_cannot_be_read(grade, due):
    assert "is not a date" in grade(canvas(), "--due", due).err


@pytest.fixture
def move_to(monkeypatch):
    def move_to(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed")
@pytest.mark.parametrize(("export", "due"), [(canvas, "2026-09-14 06:05"), (moodle, "2026-09-14 14:05 UTC")])
def test_a_due_time_means_the_same_in_another_zone(grade, run, move_to, export, due):
    move_to("America/New_York")
    grade(export(THREE), "--due", due)
    assert scores() == {"s001": 3}
    move_to("Asia/Tokyo")
    for again in (["results"], ["problem.yaml", "export.csv", "--due", due]):
        run("grade", *again)
        assert scores() == {"s001": 3}
    save(
        [["student", "due"], ["s001", due.replace("6:05", "7:05").replace("4:05", "5:05")]],
        "results/adjustments.csv",
    )
    assert "No one has only late work" in run("grade", "results").out
    assert scores() == {"s001": 1}


def test_an_extension_with_no_zone_takes_the_due_times(grade):
    sheet = save([["student", "due"], ["s001", "2026-09-14 15:35"]], "late.csv")
    grade(canvas(THREE), "--due", "2026-09-14 14:35 +05:30", "--adjustments", sheet)
    assert scores() == {"s001": 3}


def test_a_blank_attempt_is_not_work_and_ignored_late_work_is_named(grade):
    def at(hour, number, answers):
        return Work(number, hour, datetime(2026, 9, 14, hour), answers)

    blank = ["", "", ""]
    works = [at(8, 1, blank), at(11, 1, RIGHT), at(8, 2, WRONG), at(11, 2, RIGHT)]
    done = grade(
        moodle([*works, at(8, 3, RIGHT), at(9, 3, blank), at(8, 4, blank)]), "--due", "2026-09-14 10:00"
    )
    assert scores() == {"s001": 3, "s002": 0, "s003": 3, "s004": 0}
    assert "'s001': 1 h 0 min late" in done.out
    assert "blank attempts were passed over: 's003', 's001'." in done.err
    assert "late attempts were ignored, since one was on time: 's002'." in done.err
