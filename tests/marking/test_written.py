"""Sentences on a sheet, and the questions that an author writes."""

import pytest
from support import load, mark, mark_class, mark_one, write_sheet

import grader

NAMES = {"x": {"name": "speed", "unit": "mph"}, "y": {"name": "mileage", "unit": "mpg"}}
FULL = "Mileage is expected to fall by 0.41 mpg for each extra mph."
UNHEDGED = "Mileage falls by 0.41 mpg for each extra mph."
FALSE = "Mileage is expected to rise by 0.41 mpg for each extra mph."


def own(question, *answers):
    problem = load({"questions": [{"id": "q", "prompt": "Well?", **question}]})
    return [sheet["q"]["score"] for sheet in mark_class(problem, [{"q": typed} for typed in answers])]


@pytest.mark.parametrize(("typed", "score"), [(FULL, 1), (UNHEDGED, 0.5), (FALSE, 0)])
def test_a_deduction_waits_for_a_person_unless_it_is_automatic(typed, score):
    waiting = mark_one("interpret_slope", typed, **NAMES)
    assert (waiting["score"], waiting.get("proposed_score")) == ((1, None) if score == 1 else (None, score))
    assert mark_one("interpret_slope", typed, marking={"sentences": "auto"}, **NAMES)["score"] == score


def test_feedback_gives_the_parts_and_a_model_that_the_hint_keeps_back():
    answer = mark_one("interpret_slope", UNHEDGED, marking={"sentences": "auto"}, **NAMES)
    assert len(answer["found"]) == 3
    assert answer["missing"][0] in answer["hint"]
    assert "0.414 mpg" in answer["message"]
    assert "0.414" not in answer["hint"]


def test_a_waived_part_is_not_required():
    assert mark_one("interpret_slope", UNHEDGED, each={"waive": ["hedge"]}, **NAMES)["score"] == 1


def test_a_sentence_follows_the_students_own_slope():
    answers = mark({"slope": "0.41", "interpret_slope": FALSE}, **NAMES)
    assert answers["interpret_slope"]["verdict"] == "follow_through"


def test_a_number_of_the_authors_own():
    assert own({"ask": "number", "answer": "2.718"}, "2.718", "2.72", "3", "2.73", "4", "e") == [
        1,
        1,
        0.5,
        None,
        0,
        None,
    ]
    assert own({"ask": "number", "answer": "36%"}, "36%", "0.36", "36", "64%") == [1, 1, 1, 0]
    assert own({"ask": "number", "answer": 0.64}, "64%", "64") == [1, None]
    assert own({"ask": "number", "answer": 10}, "10", "12-2", "11") == [1, 1, 0]


def test_pick_one():
    question = {"ask": "choice", "options": ["F = t", "F = t²", "none"], "answer": "B"}
    assert own(question, "b", "F=t^2", "F = t", "none", "A or B", "") == [1, 1, 0, 0, None, 0]


def test_short_forms_of_an_option():
    assert own({"ask": "choice", "options": ["True", "False"], "answer": "B"}, "F", "t") == [1, 0]
    assert own({"ask": "choice", "options": ["yes, it is", "no, it bends"], "answer": "B"}, "No", "yes") == [
        1,
        0,
    ]


def test_pick_all_that_apply():
    question = {"ask": "choice", "options": ["s", "r", "SSE, in all"], "answer": ["A", "C"]}
    assert own(question, "A, C", "ac", "s,SSE, in all", "c and a", "A", "A B C") == [1, 1, 1, 1, 0.5, 0]
    assert own(question, "A-C", "A, C (not B)") == [None, None]


def test_an_essay_waits_unless_it_is_blank():
    assert own({"ask": "essay"}, "Because of the weather.", "") == [None, 0]


def test_work_on_paper_needs_no_column_and_waits(tmp_path):
    questions = [{"ask": "paper", "prompt": "Sketch it."}, {"ask": "number", "prompt": "1 + 1?", "answer": 2}]
    results = grader.grade(
        load({"questions": questions}), write_sheet(tmp_path, [["student", "number"], ["a", 2]])
    )
    assert [each["score"] for each in results.to_dict()["students"][0]["answers"]] == [None, 1]
