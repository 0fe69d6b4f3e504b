"""A fault of the program's own never stops a class, and never goes unseen."""

import json
from pathlib import Path

import pytest
from support import KNEE, MPG, load, mark_class, write_problem, write_sheet

from grader.failures import STRICT
from grader.marking import searching
from grader.marking.marker import Marker

PLACES = {
    "grader.marking.sheet.judge": [1, None],
    "grader.render.messages.numbers_used": [1, None],
    "grader.marking.marker.diagnose": [None, None],
}


def grade(run, *options):
    write_problem(".", {"data": MPG, "questions": ["slope", "intercept"]})
    rows = [["student", "slope", "intercept"], ["a", "-0.41", "58.25"], ["b", "-0.414", "58.55"]]
    return run("grade", "problem.yaml", write_sheet(".", rows), *options)


def scores():
    students = json.loads(Path("results/results.json").read_text(encoding="utf-8"))["students"]
    return [[answer["score"] for answer in each["answers"]] for each in students]


@pytest.mark.parametrize("place", PLACES)
def test_it_sends_the_answer_to_a_person_and_is_counted(run, monkeypatch, place):
    monkeypatch.delenv(STRICT)
    with monkeypatch.context() as broken:
        broken.setattr(place, lambda *_: 1 / 0)
        done = grade(run)
    assert (done.code, scores()) == (0, [PLACES[place]] * 2)
    assert "failed 2 times" in done.out
    assert "ZeroDivisionError" in Path("results/failures.log").read_text(encoding="utf-8")

    assert "failed" not in grade(run).out
    assert scores() == [[1, 1]] * 2
    assert not Path("results/failures.log").exists()


def test_a_failure_of_the_batched_search_changes_no_mark_but_is_counted(run, monkeypatch):
    search = searching._search
    monkeypatch.setattr(searching, "_search", lambda queries: 1 / 0 if queries[1:] else search(queries))
    with pytest.raises(ZeroDivisionError):
        grade(run)
    monkeypatch.delenv(STRICT)
    assert "failed 1 time." in grade(run).out
    assert scores() == [[1, 1]] * 2


def test_a_server_logs_it(monkeypatch, caplog):
    monkeypatch.delenv(STRICT)
    monkeypatch.setattr("grader.marking.sheet.judge", lambda *_: 1 / 0)
    (mark,) = Marker(load({"data": MPG, "questions": ["intercept"]}).problems[0]).mark(["58.25"])
    assert mark.score is None
    assert "ZeroDivisionError" in caplog.text


def test_hundreds_of_short_answers_on_one_sheet():
    data = {"x": list(range(60)), "y": [3 * each + each % 7 for each in range(60)]}
    tables = [{"id": f"t{each}", "ask": "residual_table"} for each in range(6)]
    problem = load(
        {"data": data, "questions": [*tables, *({"id": f"l{each}", "ask": "line"} for each in range(120))]}
    )
    sheet = {name: "0.25" if name.startswith("t") else "y = 0.25 + 0.35x" for name in problem.columns}
    marked = mark_class(problem, [sheet])[0]
    assert (len(marked), marked["l0"]["verdict"]) == (480, "incorrect")


@pytest.mark.parametrize(("points", "code"), [(10**9, 0), (1e23, 2)])
def test_very_many_points_are_marked_or_refused_in_words(run, points, code):
    write_problem(".", {"data": KNEE, "questions": [{"ask": "slope", "points": points}]})
    assert run("grade", "problem.yaml", write_sheet(".", [["student", "slope"], ["a", "2.45"]])).code == code


def test_an_instructors_copy_of_the_messages_need_not_have_every_one(run):
    Path("mine").mkdir()
    Path("mine/messages.txt").write_text("{% macro exact(a) %}Bravo.{% endmacro %}")
    done = grade(run, "--templates", "mine", "--json")
    first, second = json.loads(done.out)["students"][0]["answers"]
    assert (first["message"], "58.25" in second["message"]) == ("Bravo.", True)


def test_a_fault_in_an_instructors_messages_is_theirs_to_mend(run, monkeypatch):
    monkeypatch.delenv(STRICT)
    Path("mine").mkdir()
    Path("mine/messages.txt").write_text("{% macro exact(a) %}{{ a.nothing.here }}{% endmacro %}")
    done = grade(run, "--templates", "mine")
    assert (done.code, "messages.txt" in done.err) == (2, True)
