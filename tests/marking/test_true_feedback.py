"""What a message says of a student's working is true."""

import re
from math import isclose

import pytest
from hypothesis import given, settings
from simulated_sheets import QUESTIONS, sheets
from support import KNEE, load, mark, mark_class, mark_one, textbook

import grader
from grader.marking.marker import Marker
from grader.render.messages import explain
from grader.render.solutions import worked_solutions
from grader.render.templates import environment

k = textbook(KNEE)
GIVEN = {"n": 6, "mean_x": 50.53, "mean_y": 166.9, "sd_x": 6.03, "sd_y": 16.62, "r": 0.89}
FROM_GIVEN = [each for each in QUESTIONS if each != "r" and "table" not in str(each)]
PROBLEMS = [
    load(each).problems[0]
    for each in ({"data": KNEE, "questions": QUESTIONS}, {"given": GIVEN, "questions": FROM_GIVEN})
]


def numbers(text):
    """Each with what its last digit is worth. Names such as b1 and "question 3" hold none."""
    found = re.findall(r"(?<![\w.])(?<!question )(?<!row )\d+(?:\.\d+)?", text)
    return [(float(each), 10.0 ** -len(each.partition(".")[2])) for each in found]


def calculated(text):
    python = text.translate(str.maketrans({"−": "-", "×": "*", "²": "**2"})).replace(")(", ")*(")
    return eval(
        re.sub(r"√([\d.]+)", r"sqrt(\1)", python).replace("√", "sqrt"), {"sqrt": lambda each: each**0.5}
    )


@pytest.mark.parametrize("problem", PROBLEMS, ids=["data", "given"])
@settings(max_examples=40)
@given(sheet=sheets(KNEE))
def test_every_number_quoted_was_given_typed_or_is_a_step(problem, sheet):
    solutions = " ".join(
        piece.text for steps in worked_solutions(problem).values() for step in steps for piece in step
    )
    stated = [*KNEE["x"], *KNEE["y"], *(k.a + k.b * k.x)] if problem.solution.data else GIVEN.values()
    known = [
        *stated,
        0,
        1,
        2,
        0.05,
        *(value for value, _ in numbers(f"{solutions} {' '.join(sheet.values())}")),
    ]
    for marked in Marker(problem).mark([sheet.get(each.id, "") for each in problem.questions]):
        if marked.question.menu:
            continue
        answer = explain(problem, marked, environment())
        workings = [each.working for each in (*marked.findings, *marked.blames) if each.working]
        steps = [abs(step.value) for working in workings for step in working.walk()]
        steps += [float(marked.entry_error.entered or 0)] if marked.entry_error else []
        steps += [value for value, _ in numbers(answer.key)]
        for value, unit in numbers(answer.message):
            assert any(abs(value - each) <= 0.51 * unit for each in (*known, *steps)), (value, answer.message)
        # "Your b1 = 2.4" was typed, or was carried with other digits.
        for quoted in re.findall(r"your \S+ = −?([\d.]*\d)", answer.message):
            assert any(
                isclose(float(quoted), each, rel_tol=0.05) for each, _ in numbers(" ".join(sheet.values()))
            )
        # One working gives no quantity two values, and its arithmetic is right.
        if (used := re.match(r"(?:With|From) (.*) you get", answer.message)) and "your" not in used[1]:
            symbols = re.findall(r"(?:^|, | and )([^,=]+?) = ", used[1])
            assert len(symbols) == len(set(symbols)), answer.message
        if had := re.search(r"you had (?:\S+ = )?([^=A-Za-z]+) = (−?[\d.]*\d)\. ", answer.message):
            assert isclose(calculated(had[1]), calculated(had[2]), rel_tol=0.06, abs_tol=0.02), answer.message


def test_a_repeated_answer_names_the_other_question():
    marked = mark_class(grader.load("bird-wings"), [{"ssr": "60", "anova_ssr": "60"}])[0]
    assert "“Sum of squares, regression” in question 20" in marked["ssr"]["message"]
    assert "answer to question 1" in mark({"slope": "-0.5", "line": "y = 58.57 - 0.5x"})["line"]["message"]


def test_a_mistake_is_shown_with_the_numbers_that_were_given():
    answer = mark_one("slope", "0.52", given={"sd_x": 13, "sd_y": 18, "r": 0.72, "n": 250})
    assert "you had 0.72 × 13 / 18 = 0.52" in answer["message"]


def test_a_working_through_sums_that_were_not_given_is_left_out():
    answer = mark_one(
        "slope", f"{0.72 * 18**2 / 13**2:.3f}", given={"sd_x": 13, "sd_y": 18, "r": 0.72, "n": 250}
    )
    assert answer["diagnosis"] == "variances_for_sds"
    assert "you had" not in answer["message"]
