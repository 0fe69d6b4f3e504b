"""What the page confirmed as saved stays saved."""

import runpy
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

LOAD = Path(__file__).parents[2] / "benchmarks/hosting/load.py"


def sql(statement):
    with closing(sqlite3.connect("hw3/homework.db")) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize(
    "typed", ["-0,41", 'ŷ = "1" & <script>x</script>', "=1+1", "'); DROP TABLE answers;--"]
)
def test_an_answer_comes_back_and_is_graded_as_it_was_typed(served, typed):
    assert served.open().save(slope=typed).says("slope").startswith("Saved.")
    later = served.open()
    assert later.holds("slope") == typed and "<script>x" not in later.text
    assert served.graded()["ann01"]["slope"]["typed"] == typed


def test_answers_checks_links_and_settings_outlive_a_killed_server(course):
    course.generate()
    server = course.start("--port", "0", "--checks", "2", "--due", "2099-01-02 17:00 Europe/Paris")
    links, tab = course.links, course.open()
    tab.check("slope", "7.77")
    tab.save(r="-0.95")
    server.kill()
    server.wait()
    course.start()
    assert course.links == links
    assert tab.save(intercept="58").status == 200  # the page that was open all along
    later = course.open()
    assert [later.holds(each) for each in ("slope", "intercept", "r")] == ["7.77", "58", "-0.95"]
    assert "Not right" in later.says("slope") and "1 check left" in later.says("slope")
    assert "Friday 2 January 2099, 17:00 (Europe/Paris)" in later.text


def test_a_class_loses_nothing_when_the_server_is_killed_midway(tmp_path):
    figures = runpy.run_path(str(LOAD))["simulate"](tmp_path, 12, 8)
    assert figures["saves confirmed"] == 96 > figures["of them before the kill"] >= 48
    assert figures["students cut off by it"] > 0
    assert figures["confirmed answers lost"] == figures["graded on another answer than the last"] == 0
    assert figures["most checks of one question"] == 3


def test_a_stale_tab_neither_blanks_nor_reverts_other_answers(served):
    served.open().save(r="-0.9")
    first, second = served.open(), served.open()
    first.save(slope="-0.41", r="-0.95")
    second.save(intercept="58")
    for tab in (second, served.open()):
        assert [tab.holds(each) for each in ("slope", "intercept", "r")] == ["-0.41", "58", "-0.95"]


@pytest.mark.parametrize(("button", "kept"), [("over:cars.slope", "-0.5"), ("drop", "-0.41")])
def test_the_student_chooses_when_two_tabs_change_one_answer(served, button, kept):
    first, second = served.open(), served.open()
    first.save(slope="-0.41")
    second.save(slope="-0.5", r="-0.95")
    assert second.status == 409 and second.holds("slope") == "-0.5"
    assert "Not saved" in second.says("slope") and "-0.41" in second.says("slope")
    assert [served.open().holds(each) for each in ("slope", "r")] == ["-0.41", "-0.95"]
    second.send({}, **{button: dict(second.page.buttons)[button]})
    assert second.status == 200 and second.holds("slope") == served.open().holds("slope") == kept


def test_of_tabs_that_race_only_the_one_that_wins_is_told_saved(served):
    tabs = [served.open() for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda tab, number: tab.save(slope=str(number)), tabs, range(8)))
    confirmed = [tab.holds("slope") for tab in tabs if tab.says("slope").startswith("Saved")]
    assert confirmed == [served.open().holds("slope")]


def test_the_history_has_each_version_and_check_in_order(served):
    tab = served.open().save(slope="1.5")
    tab.check("slope", "2.5")
    tab.save(slope="")
    served.open("bob02").save(slope="9.9")
    lines = [line.split()[3:] for line in served.set("--history", "ann01").out.splitlines()]
    assert lines == [
        ["saved", "cars.slope", "'1.5'"],
        ["saved", "cars.slope", "'2.5'"],
        ["checked", "cars.slope", "'2.5'", "incorrect"],
        ["saved", "cars.slope", "''"],
    ]
    assert served.graded()["ann01"]["slope"]["verdict"] == "blank"


def test_what_could_not_be_stored_is_not_confirmed_and_stays_in_its_box(served):
    sql("CREATE TRIGGER full BEFORE INSERT ON answers BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
    tab = served.open().save(slope="-0.41")
    assert (tab.status, tab.holds("slope")) == (503, "-0.41") and "Not saved" in tab.says("slope")
    sql("DROP TRIGGER full")
    assert tab.save().status == 200 and served.open().holds("slope") == "-0.41"


def test_a_backup_made_while_serving_restores_answers_and_links(served):
    links = served.links
    served.open().save(slope="-0.41")
    served.set("--backup", "monday.db")
    assert served.run("homework", "hw3", "--backup", "monday.db").code == 2
    served.open().save(slope="-0.5")
    Path("hw3/homework.db").unlink()
    for command in ("serve", "grade"):
        assert "Restore it from a backup" in served.run(command, "hw3").err
    shutil.copy("monday.db", "hw3/homework.db")
    assert served.open().holds("slope") == served.graded()["ann01"]["slope"]["typed"] == "-0.41"
    served.set("--checks", "3")
    assert served.links == links


def test_another_sets_database_is_refused(served):
    served.open().save(slope="-0.41")
    served.succeed("generate", "problem.yaml", "--roster", "class.csv", "--out", "hw4")
    served.set("--backup", "hw4/homework.db")
    for command in (
        ["serve", "hw4"],
        ["grade", "hw4"],
        ["generate", "hw4", "--roster", "class.csv", "--out", "hw4"],
    ):
        assert "belong to another set" in served.run(*command).err


def test_a_newer_or_damaged_database_is_refused_and_left_alone(served):
    path = Path("hw3/homework.db")
    assert sql("PRAGMA user_version") == [(1,)]
    sql("PRAGMA user_version = 2")
    for content, cause in [(path.read_bytes(), "a newer grader"), (b"not a database" * 99, "from a backup")]:
        path.write_bytes(content)
        for command in ("serve", "grade", "homework"):
            refused = served.run(command, "hw3")
            assert refused.code == 2 and cause in refused.err
        assert path.read_bytes() == content


def test_generating_again_keeps_answers_and_links_and_adds_a_late_student(served):
    links, tab = served.links, served.open()
    tab.check("slope", "7.77")
    served.generate("dan04", questions=["sd_x", "r", {"ask": "slope", "prompt": "How steep is it?"}])
    assert served.links == links | {"dan04": served.links["dan04"]}
    assert served.open("dan04").save(r="0.5").status == 200
    assert tab.save(r="-0.95").status == 200 and "How steep is it?" in tab.text
    assert tab.holds("slope") == "7.77" and "2 checks left" in tab.says("slope")
    assert served.graded()["ann01"]["slope"]["typed"] == "7.77"


def test_answers_to_a_question_that_is_removed_come_back_with_it(served):
    served.open().save(slope="-0.41", r="-0.95")
    served.generate(questions=["r"])
    assert served.open().save(r="-0.9").status == 200
    assert "'cars.slope'" in served.succeed("grade", "hw3").err
    served.generate()
    assert (
        served.open().holds("slope")
        == served.graded("--out", "results")["ann01"]["slope"]["typed"]
        == "-0.41"
    )


def test_a_slip_in_editing_the_spec_leaves_the_homework_as_it_was(served):
    Path("hw3/problem.yaml").write_text("questions: [slop")
    assert served.open().save(slope="-0.41").says("slope").startswith("Saved.")
