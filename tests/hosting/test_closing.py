"""Due times and extensions."""

from datetime import datetime

import pytest
from support import write_sheet


@pytest.fixture
def at(monkeypatch):
    """Set the server's clock."""

    def at(time):
        now = datetime.fromisoformat(time)
        clock = type("Clock", (datetime,), {"now": staticmethod(lambda zone: now)})
        monkeypatch.setattr("grader.hosting.app.datetime", clock)

    return at


def test_it_closes_at_the_end_of_the_due_minute_in_its_own_zone(served, at):
    served.set("--due", "2099-09-14 23:59 America/New_York")
    at("2099-09-15 03:59:59Z")
    tab = served.open().save(slope="-0.41")
    assert tab.status == 200 and "Due Monday 14 September 2099, 23:59 (America/New York)" in tab.text
    at("2099-09-15 04:00:00Z")
    assert tab.check("slope", "-0.41") == "Saved."
    assert tab.save(slope="-0.5").status == 403 and "after the homework had closed" in tab.says("slope")
    assert served.open().holds("slope") == "-0.41" and "This homework is closed" in served.open().text


def test_an_extension_is_for_one_student_and_follows_a_change_of_the_clocks(served, at):
    served.set("--due", "2099-10-28 17:00 America/New_York", "--extend", "ann01", "2099-11-04 17:00")
    at("2099-11-04 22:00:30Z")
    assert [served.open(each).save(slope="1").status for each in ("ann01", "bob02")] == [200, 403]
    assert "with your extension" in served.open().text and "November" not in served.open("bob02").text
    at("2099-11-04 22:01:00Z")
    assert served.open().save(slope="2").status == 403


def test_extensions_come_from_a_sheet_and_can_be_taken_back(served):
    sheet = write_sheet(".", [["student", "due"], ["bob02", "2099-01-01"]], "late.csv")
    served.set("--due", "now", "--adjustments", sheet)
    assert [served.open(each).save(slope="1").status for each in ("ann01", "bob02")] == [403, 200]
    served.set("--extend", "bob02", "none")
    assert served.open("bob02").save(slope="2").status == 403
    served.set("--due", "none")
    assert served.open().save(slope="2").status == 200


def test_an_extension_never_shortens_the_time(served):
    assert (
        "no more time" in served.set("--due", "2099-01-01 12:00 UTC", "--extend", "ann01", "2020-01-01").err
    )
    assert served.open().save(slope="1").status == 200


@pytest.mark.parametrize(
    ("due", "shown"),
    [
        ("2099-09-14T23:59:00-04:00", "14 September 2099, 23:59 (UTC-04:00)"),
        ("2099-09-14T23:59Z", "14 September 2099, 23:59 (UTC)"),
        ("Sep 14, 2099 11:59 pm America/Chicago", "14 September 2099, 23:59 (America/Chicago)"),
        ("14.9.2099 17:00 Europe/Berlin", "14 September 2099, 17:00 (Europe/Berlin)"),
        ("2099-09-14 23:59 +05:30", "14 September 2099, 23:59 (UTC+05:30)"),
        ("2099-09-14 UTC", "14 September 2099, 23:59 (UTC)"),
        ("2099-09-14 +05:30", "14 September 2099, 23:59 (UTC+05:30)"),
        ("14 Sep 2099 America/Chicago", "14 September 2099, 23:59 (America/Chicago)"),
    ],
)
def test_a_due_time_as_people_write_it(course, due, shown):
    course.generate()
    assert shown in course.set("--due", due).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--due", "2099-09-14 23:59"], "no time zone"),
        (["--due", "2099-09-14 23:59 Mars/Olympus"], "known time zone"),
        (["--due", "3/4/2099 23:59 UTC"], "either of two days"),
        (["--due", "soon"], "not a date"),
        (["--due", "now", "--extend", "nobody", "2099-01-01"], "not in this set"),
    ],
)
def test_a_doubtful_time_or_student_changes_nothing(course, arguments, cause):
    course.generate()
    before = course.set("--checks", "2").out
    refused = course.run("homework", "hw3", "--checks", "5", *arguments)
    assert refused.code == 2 and cause in refused.err
    assert course.set().out == before


def test_a_student_added_after_the_close_is_said_to_need_an_extension(course):
    course.generate()
    course.set("--due", "2099-09-14 UTC")
    assert "--extend" not in course.generate("dee04").err
    course.set("--due", "now")
    assert "has closed, so 'eve05' cannot answer" in course.generate("dee04", "eve05").err
