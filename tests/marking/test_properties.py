import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import KNEE, MPG, NEED_AT, load, mark_class

from grader.render.keys import model_answer
from grader.spec.asks import WORKED_ASKS
from grader.spec.loading import bundled_problems
from grader.spec.loading import load as load_spec


def everything(data, **problem):
    at = {"at": data["x"][0]}
    questions = [
        {
            "ask": ask,
            **(at if ask in NEED_AT else {}),
            **({"observed": data["y"][0]} if ask == "residual" else {}),
        }
        for ask in WORKED_ASKS
    ]
    return load({"data": data, "questions": questions, **problem})


def printed_key(assignment):
    problem = assignment.problems[0]
    return {question.id: model_answer(problem, question) for question in problem.questions}


def refused(assignment, sheet):
    return [
        answer
        for answer in mark_class(assignment, [sheet])[0].values()
        if answer["score"] != answer["max_score"]
    ]


@given(
    st.lists(st.tuples(st.integers(-99, 99), st.integers(-999, 999)), min_size=3, max_size=12),
    st.integers(-7, 7),
    st.integers(-7, 7),
    st.sampled_from(["two-sided", "less", "greater"]),
    st.sampled_from([{}, {}, {"tolerance": 1e-6}, {"decimals": 3}]),
)
def test_the_printed_key_earns_full_marks(pairs, x_power, y_power, alternative, marking):
    x, y = np.array(pairs).T
    assume(np.ptp(x) and np.ptp(y) and 1e-6 < abs(np.corrcoef(x, y)[0, 1]) < 1 - 1e-9)
    data = {"x": [f"{each}e{x_power}" for each in x], "y": [f"{each}e{y_power}" for each in y]}
    assignment = everything(data, alternative=alternative, marking=marking)
    assert refused(assignment, printed_key(assignment)) == []


@pytest.mark.parametrize("name", bundled_problems())
def test_the_printed_key_of_a_bundled_problem_earns_full_marks(name):
    assert refused(load_spec(name), printed_key(load_spec(name))) == []


FOUR_KINDS = load({"data": MPG, "questions": ["r_squared", "p_slope", "slope_ci", "line"]})
mathematical = st.lists(
    st.sampled_from([*"0123456789.,-+±*/^()<>=%exy ", "sqrt", "e-99", "∞", " to "]), max_size=14
)


@settings(max_examples=150, deadline=2000)
@given(st.text() | mathematical.map("".join) | st.floats().map(str))
def test_any_text_gets_a_verdict_and_a_message(text):
    assume("\0" not in text)
    answers = mark_class(FOUR_KINDS, [dict.fromkeys(["r_squared", "p_slope", "slope_ci", "line"], text)])[0]
    assert all(answer["message"] and answer["score"] in (None, 0, 0.5, 1) for answer in answers.values())


CHOICES = {
    "slope": ["-0.41", "0.414", "-0.52", "-0.4", ""],
    "intercept": ["58.25", "66.5", "-3.55", "58.571"],
    "line": ["y = 66.5 - 0.52x", "y = 58.25 - 0.41x", ""],
    "r": ["-0.96", "-0.5", "0.95", "-0.9519"],
    "r_squared": ["0.25", "0.9216", "0.9025"],
    "s": ["2.79", "2.93", "3.56"],
    "t_slope": ["-6.21", "-6.15", "6.08", "-1.155"],
}
sheets = st.fixed_dictionaries({ask: st.sampled_from(choices) for ask, choices in CHOICES.items()})


@settings(max_examples=20)
@given(st.lists(sheets, min_size=2, max_size=4), st.permutations(list(CHOICES)))
def test_shuffling_rows_and_questions_changes_no_mark(rows, order):
    plain = mark_class(load({"data": MPG, "questions": list(CHOICES)}), rows)
    assert mark_class(load({"data": MPG, "questions": list(order)}), rows[::-1]) == plain[::-1]


@pytest.mark.parametrize("data", [MPG, KNEE])
@pytest.mark.parametrize("lazy", ["0", "1", "-1", "0.5", "100"])
def test_a_lazy_sheet_earns_little(data, lazy):
    assignment = everything(data)
    sheet = dict.fromkeys(WORKED_ASKS, lazy) | {"line": f"y = {lazy} + {lazy}x"}
    sheet |= dict.fromkeys(
        [ask for ask in WORKED_ASKS if ask.endswith(("_ci", "_interval"))], f"({lazy}, {lazy})"
    )
    assert len(refused(assignment, sheet)) > 0.8 * len(WORKED_ASKS)


@given(
    st.integers(-89, 89).map(lambda hundredths: hundredths / 100),
    st.permutations(["r", "r_squared", "slope", "line"]),
)
def test_consistent_wrong_answers_are_charged_at_least_once(r, asks):
    slope = r * np.std(MPG["y"]) / np.std(MPG["x"])
    sheet = {"r": f"{r}", "r_squared": f"{r * r:.4f}", "slope": f"{slope:.5f}"}
    sheet["line"] = f"y = {27.5 - 75 * slope:.4f} + {slope:.5f}x"
    for count in (2, 4):
        losses = refused(load({"data": MPG, "questions": list(asks[:count])}), sheet)
        assert any(
            answer["verdict"] in ("incorrect", "partial") or answer.get("proposed_score") == 0
            for answer in losses
        )
