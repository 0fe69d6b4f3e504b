"""Follow-through is credit for work on the data, and a guess earns nothing without a person."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MPG, mark, mark_class, textbook, verdicts

import grader
from grader.spec.loading import bundled_problems

k = textbook(MPG)
FAR = {"slope": "-1.8", "intercept": "162.5", "predict@90": "0.5"}
MADE_UP_TABLE = {
    **{"anova_ssr": 160, "anova_sse": 40, "anova_sst": 200, "anova_msr": 160, "anova_mse": 4},
    **{"anova_f": 40, "r_squared": 0.8, "s": 2},
}


def waiting(marked):
    return {ask for ask, answer in marked.items() if answer["reason"] == "unsupported"}


def test_one_far_number_with_no_work_waits_with_zero_proposed():
    marked = mark(FAR)
    assert [(each["score"], each.get("proposed_score")) for each in marked.values()] == [
        (0, None),
        *[(None, 0)] * 2,
    ]
    assert "−1.8" in marked["intercept"]["message"]


def test_one_far_step_beside_real_work_is_followed():
    assert verdicts(FAR | {"r": "-0.95"})["predict@90"] == "follow_through"


@pytest.mark.parametrize("no_work", [{"df": "4"}, {"t_critical": "2.776"}, {"direction": "negative"}])
def test_counting_or_choosing_is_not_work_on_the_data(no_work):
    assert waiting(mark(FAR | no_work)) == {"intercept", "predict@90"}


def test_a_slope_from_a_far_r_shows_the_work_on_both_standard_deviations():
    assert verdicts({"r": "-0.31", "slope": f"{-0.31 * k.sy / k.sx:.4f}"})["slope"] == "follow_through"
    assert waiting(mark({"r": "-0.31", "r_squared": "0.0961"})) == {"r_squared"}


def test_several_far_numbers_wait_even_beside_real_work():
    sheet = FAR | {"mean_x": "75", "s": "9.1", "se_slope": f"{9.1 / k.sxx**0.5:.4f}"}
    assert waiting(mark(sheet)) == {"intercept", "predict@90", "se_slope"}


def test_a_second_far_number_that_nothing_rests_on_is_only_wrong():
    assert waiting(mark(FAR | {"r": "-0.95", "p_slope": "0.62"})) == set()


@pytest.mark.parametrize(("slope", "intercept"), [("-0.5", "65"), ("-2.187", "191.5")])
def test_a_near_slip_or_a_named_mistake_needs_no_other_work(slope, intercept):
    assert verdicts({"slope": slope, "intercept": intercept})["intercept"] == "follow_through"


def test_a_made_up_table_earns_nothing():
    marked = mark_class(grader.load("study-time-anova"), [MADE_UP_TABLE])[0]
    assert not any(each["score"] for each in marked.values())
    assert waiting(marked) == MADE_UP_TABLE.keys() - {"anova_ssr", "anova_sst"}


def test_a_made_up_line_does_not_earn_half_for_its_intercept():
    answer = mark({"line": "y = 162.5 - 1.8x"})["line"]
    assert (answer["score"], answer["proposed_score"]) == (None, 0)


def test_a_right_answer_is_not_held_up_by_a_guess_beside_it():
    assert verdicts(FAR | {"predict@75": "27.5"})["predict@75"] == "correct"


SENTENCE = "Mileage is expected to rise by 1.8 mpg for each extra mph."
NAMES = {"x": {"name": "speed", "unit": "mph"}, "y": {"name": "mileage", "unit": "mpg"}}


@pytest.mark.parametrize(("rule", "score"), [("review", None), ("never", 0), ("always", 1)])
def test_the_author_can_decide_in_advance_for_every_kind_of_question(rule, score):
    sheet = {"slope": "1.8", "intercept": "-107.5", "direction": "positive", "interpret_slope": SENTENCE}
    marked = mark(sheet, marking={"follow_guesses": rule}, **NAMES)
    assert [each["score"] for each in marked.values()] == [0, score, score, score]
    assert all("agrees" in each["hint"] for each in list(marked.values())[1:]) == (rule != "always")


def test_nothing_follows_from_a_filler():
    sheet = dict.fromkeys(["slope", "intercept", "r", "p_slope"], "0.5")
    sheet |= {"direction": "positive", "strength": "moderate", "decision": "fail to reject"}
    assert set(verdicts(sheet).values()) == {"incorrect"}


@pytest.mark.parametrize(
    ("p", "decision", "verdict"),
    [
        ("p < 0.10", "reject", "incorrect"),
        *((f"{low} < p < 0.05", "reject", "follow_through") for low in (0.005, 0.01, 0.02, 0.025, 0.04)),
    ],
)
def test_a_bracket_decides_only_if_it_lies_on_one_side_of_alpha(p, decision, verdict):
    sheet = {"t_slope": "1.95", "p_slope": p, "decision": decision}  # p is 0.08
    assert verdicts(sheet, given={"slope": 1.95, "se_slope": 1, "n": 12})["decision"] == verdict


def test_a_decision_that_fits_wrong_hypotheses_needs_some_work_beside_it():
    sheet = {"hypotheses": "C", "decision": "fail to reject"}
    assert verdicts(sheet)["decision"] == "review"
    assert verdicts(sheet | {"t_slope": "-6.21"})["decision"] == "follow_through"


@settings(max_examples=150)
@given(
    st.sampled_from(sorted(bundled_problems())),
    st.sampled_from(["0", "1", "-1", "0.5", "2", "10", "100"]),
    st.integers(0, 3),
)
def test_a_lazy_sheet_scores_only_where_it_happens_to_be_right(name, filler, option):
    """One number in every box, and one letter for every choice."""
    assignment = grader.load(name)
    questions = assignment.problems[0].questions
    forms = {"line": f"y = {filler} + {filler}x"}

    def lazy(question):
        if question.menu:
            return "ABCD"[option % len(question.menu.options)]
        is_interval = question.ask.endswith(("_ci", "_interval"))
        return f"({filler}, {filler})" if is_interval else forms.get(question.ask, filler)

    sheet = {each.id: lazy(each) for each in questions}
    together, *alone = mark_class(assignment, [sheet, *({name: text} for name, text in sheet.items())])
    for name, lone in zip(sheet, alone, strict=True):
        assert (together[name]["score"] or 0) <= (lone[name]["score"] or 0), together[name]


@settings(max_examples=40)
@given(st.floats(1.4, 4), st.floats(0.1, 0.6), st.floats(1.5, 4))
def test_a_sheet_worked_from_made_up_numbers_waits_or_loses(slope_times, r_times, s_times):
    b, r, s = (float(f"{each:.4g}") for each in (k.b * slope_times, k.r * r_times, k.s * s_times))
    values = {"slope": b, "intercept": 27.5 - 75 * b, "r": r, "r_squared": r * r, "s": s}
    values |= {"se_slope": s / k.sxx**0.5}
    marked = mark({ask: f"{value:.5g}" for ask, value in values.items()})
    # A made-up number can land on a known mistake, or on what follows from another, and then it is followed.
    is_lucky = any(marked[ask]["reason"] not in ("unexplained", "too_far") for ask in ("slope", "r", "s"))
    assert is_lucky or waiting(marked) == {"intercept", "r_squared", "se_slope"}


def test_the_self_check_says_that_the_earlier_answer_is_wrong(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("-1.8\n162.5\n"))
    done = run("check", "mpg")
    assert "agrees with your earlier answer" in done.out
    assert "instructor" not in done.out
    assert done.out.endswith("Score: 0 of 14\n")


def test_several_round_numbers_are_guesses_however_near_they_come():
    sheet = {"anova_ssr": 800, "anova_sse": 200, "anova_sst": 1000, "anova_mse": 20, "anova_f": 40, "s": 4.47}
    marked = mark_class(grader.load("study-time-anova"), [sheet])[0]  # SSR is 891.6, SSE 156.0 and SST 1047.7
    assert {"anova_f", "s"} <= waiting(marked)
    assert verdicts({"slope": "-0.5", "intercept": "65", "r": "-0.8"})["intercept"] == "review"
    assert (
        verdicts({"slope": "-0.5", "intercept": "65", "r": "-0.8", "mean_y": "27.5"})["intercept"]
        == "follow_through"
    )
