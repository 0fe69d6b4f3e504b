"""One value entered wrongly is charged once, and named where it can be."""

import io

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import KNEE, MPG, load, mark, mark_class, textbook, write_problem

NAMES = {"x": {"name": "speed", "unit": "mph"}, "y": {"name": "mileage", "unit": "mpg"}}


def from_software(data, digits=4):
    k = textbook(data)
    values = {"slope": k.b, "intercept": k.a, "predict@65": k.a + 65 * k.b, "r": k.r, "r_squared": k.r**2}
    values |= {"s": k.s, "se_slope": k.se, "t_slope": k.t}
    sheet = {ask: f"{value:.{digits}g}" for ask, value in values.items()}
    return sheet | {"slope_ci": f"({k.b - k.t_star * k.se:.{digits}g}, {k.b + k.t_star * k.se:.{digits}g})"}


def changed(data, column, row, value):
    return {**data, column: [*data[column][:row], value, *data[column][row + 1 :]]}


def charged(marked):
    return {ask: each["diagnosis"] for ask, each in marked.items() if each["score"] != each["max_score"]}


@pytest.mark.parametrize(
    ("entered", "says"),
    [
        (changed(KNEE, "y", 1, 135.3), "153.3 as 135.3"),
        (changed(KNEE, "y", 1, 158.3), "153.3 as 158.3"),
        (changed(KNEE, "y", 2, 16.4), "146.4 as 16.4"),
        (changed(KNEE, "x", 0, 557.7), "57.7 as 557.7"),
        (changed(KNEE, "x", 4, 5.52), "55.2 as 5.52"),
        (changed(KNEE, "x", 4, -55.2), "55.2 as −55.2"),
        ({name: column[:-1] for name, column in KNEE.items()}, "left out the point (54.6, 177.8)"),
        ({name: [column[0], *column] for name, column in KNEE.items()}, "(57.7, 192.1) twice"),
    ],
)
def test_each_kind_of_slip_is_charged_at_the_first_answer_and_named(entered, says):
    marked = mark(from_software(entered), data=KNEE)
    assert charged(marked) == {"r": "data_entry"}
    assert says in marked["r"]["message"]
    assert says in marked["r"]["hint"]
    assert "0.89" not in marked["r"]["hint"]


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(6, 30), st.sampled_from("xy"), st.integers(1, 8))
def test_a_wrong_tens_digit_costs_one_mark_on_any_data(seed, n, column, step):
    random = np.random.default_rng(seed)
    x = random.integers(100, 900, n)
    data = {
        "x": (x / 10).tolist(),
        "y": (np.clip(200 + 0.6 * x + random.normal(0, 60, n), 100, 999) // 1 / 10).tolist(),
    }
    text = f"{data[column][0]:.1f}"
    entered = changed(data, column, 0, float(f"{(int(text[0]) - 1 + step) % 9 + 1}{text[1:]}"))
    assume(abs(textbook(entered).r - textbook(data).r) > 0.005)
    assert charged(mark(from_software(entered, 5), data=data)) == {"r": "data_entry"}


def test_no_value_is_named_if_several_fit():
    # The same x twice: ten more on either y moves the line alike.
    data = {"x": [1, 1, 2, 3, 4, 5, 6], "y": [21, 24, 35, 41, 56, 60, 77]}
    k = textbook(changed(data, "y", 0, 71))
    marked = mark({"slope": f"{k.b:.5f}", "intercept": f"{k.a:.4f}"}, data=data)
    assert charged(marked) == {"slope": "data_entry"}
    assert "71" not in marked["slope"]["message"]
    assert "entered" in marked["slope"]["hint"]


MISTYPED = changed(MPG, "y", 1, 83)


def test_one_answer_alone_is_not_enough():
    assert charged(mark({"slope": f"{textbook(MISTYPED).b:.4f}", "s": ""})) == {"slope": None, "s": None}


def test_a_slip_in_the_slope_is_not_taken_for_one_in_the_data():
    sheet = from_software(MPG) | {"slope": "-0.8", "intercept": "87.5", "predict@65": "35.5"}
    assert charged(mark(sheet)) == {"slope": None}


def test_a_lone_line_keeps_half_for_its_intercept():
    answer = mark({"line": "y = 95.00 - 0.800x"}, **NAMES)["line"]
    assert (answer["score"], answer["diagnosis"]) == (0.5, "data_entry")
    assert "38 as 83 for mileage" in answer["message"]


def test_hand_work_choices_and_sentences_follow_the_data_as_entered():
    k = textbook(MISTYPED)
    sheet = {"slope": "-0.80", "intercept": "95.00", "r": "-0.61"}
    sheet |= {
        "t_r": f"{-0.61 * 2 / (1 - 0.61**2) ** 0.5:.2f}",
        "strength": "moderate",
        "decision": "fail to reject",
    }
    sheet |= {"interpret_s": f"Mileage is typically about {k.s:.1f} mpg from what the line predicts."}
    assert charged(mark(sheet, **NAMES)) == {"r": "data_entry"}


def test_a_second_mistake_is_still_charged():
    sheet = from_software(MISTYPED)
    marked = mark(sheet | {"r_squared": sheet["r"].lstrip("-"), "s": "20"})
    assert charged(marked) == {"r": "data_entry", "r_squared": "r_for_r_squared", "s": None}
    assert (marked["s"]["score"], "data as you entered" in marked["s"]["message"]) == (0.5, True)


def test_a_table_from_the_data_as_entered_is_charged_once():
    k = textbook(MISTYPED)
    cells = {f"e_{row}": f"{each:.2f}" for row, each in enumerate(k.y - k.a - k.b * k.x, 1)}
    problem = load({"data": MPG, "questions": ["slope", "intercept", {"id": "e", "ask": "residual_table"}]})
    marked = mark_class(problem, [{"slope": f"{k.b:.3f}", "intercept": f"{k.a:.2f}", **cells}])[0]
    assert charged(marked) == {"slope": "data_entry"}


def test_a_tolerance_is_too_wide_to_be_evidence_of_an_entry_error():
    marked = mark({"slope": "-0.4713", "s": "3.862"}, marking={"tolerance": "5%"})
    assert charged(marked) == {"slope": None, "s": None}


@pytest.mark.parametrize("observed", [38, 83])
def test_the_mistyped_points_residual_may_use_either_value(observed):
    k, sheet = textbook(MISTYPED), from_software(MISTYPED)
    residual = f"{observed - k.a - 60 * k.b:.2f}"
    marked = mark({"slope": sheet["slope"], "r": sheet["r"], "s": sheet["s"], "residual@60": residual})
    assert charged(marked) == {"r": "data_entry"}
    assert "see question 2" in marked["slope"]["message"]


def test_the_self_check_says_so_without_being_asked(run, monkeypatch):
    write_problem(".", {"data": MPG, "questions": ["slope", "s", "r"]})
    sheet = from_software(MISTYPED)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{sheet['slope']}\n{sheet['s']}\n{sheet['r']}\n"))
    assert "38 as 83" in run("check", "problem.yaml").out
