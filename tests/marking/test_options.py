"""An option that is ticked on a page is that option, and what only looks like an answer is not one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MPG, load, mark_class, mark_one, verdicts

from grader.choices.catalogue import CHOICES
from grader.choices.options import tidy
from grader.marking.marker import Marker
from grader.spec.loading import bundled_problems
from grader.spec.loading import load as load_spec


def check_ticks(problem, question, codes):
    labels = question.menu.labels
    sent = "; ".join(label for code, label in labels.items() if code in codes)
    mark = Marker(problem).mark([sent if each is question else "" for each in problem.questions])[
        problem.questions.index(question)
    ]
    right = set(question.right_options(problem.solution))
    assert question.menu.read(sent) == codes, sent
    assert mark.verdict not in ("review", "blank"), sent
    assert (mark.verdict == "correct") == (codes == right if question.picks_all else codes <= right), sent


def check_every_option(assignment):
    for problem in assignment.problems:
        for question in problem.questions:
            for code in question.menu.labels if question.menu else ():
                check_ticks(problem, question, {code})


@pytest.mark.parametrize("name", bundled_problems())
def test_every_option_of_a_bundled_problem(name):
    check_every_option(load_spec(name))


@pytest.mark.parametrize("ask", CHOICES)
def test_every_option_of_a_built_in_choice(ask):
    stated = {"form": {"answer": "linear"}, "residual_pattern": {"answer": "curved"}}.get(ask, {})
    check_every_option(load({"data": MPG, "questions": [{"ask": ask, **stated}]}))


@settings(max_examples=25)
@given(
    about=st.sampled_from(["slope", "intercept"]),
    alternative=st.sampled_from(["two-sided", "less", "greater"]),
    null_value=st.sampled_from([0, 1, -0.5, 0.00001, 2500]),
)
def test_every_option_of_any_hypotheses(about, alternative, null_value):
    question = {"ask": "hypotheses", "about": about, "alternative": alternative, "null_value": null_value}
    check_every_option(load({"data": MPG, "questions": [question]}))


AWKWARD = [
    *["a", "b", "C", "d", "x", "ŷ", "y", "n", "-", "+", "<", "≠", "0", "1", "-1", "1.5", "50%", "r²", "t*"],
    *["none", "no", "yes", "no answer", "not sure", "n/a", "both", "and", "A and B", "all of the above"],
    *["a; b", "x; B. y", "A. x", "B. a", "yes; no", "x;", ", y", "no, wait", "It is linear.", "x = 0!"],
]
option_texts = st.sampled_from(AWKWARD) | st.text("abAB01 .,;-+()*é", min_size=1, max_size=6).filter(tidy)


@settings(max_examples=150)
@given(options=st.lists(option_texts, min_size=2, max_size=6, unique_by=tidy), data=st.data())
def test_every_option_that_an_author_may_write(options, data):
    some = st.lists(st.sampled_from(options), min_size=1, unique=True)
    answer = data.draw(st.sampled_from(options) | some)
    stated = {"ask": "choice", "prompt": "Which?", "options": options, "answer": answer}
    assignment = load({"data": MPG, "questions": [stated]})
    check_every_option(assignment)

    problem = assignment.problems[0]
    question = problem.questions[0]
    codes = dict(zip(options, question.menu.labels, strict=True))
    assert set(question.answer) == {codes[each] for each in (answer if question.picks_all else [answer])}
    if question.picks_all:
        check_ticks(problem, question, set(question.answer))
        check_ticks(problem, question, {codes[each] for each in data.draw(some)})


def test_a_wrong_alternative_that_was_ticked_is_charged_once():
    sheet = {"hypotheses": "A. H₀: β₁ = 0, Hₐ: β₁ ≠ 0", "p_slope": "0.0034"}
    assert verdicts(sheet, alternative="less") == {"hypotheses": "incorrect", "p_slope": "follow_through"}


YES_NO = {"ask": "choice", "prompt": "Is it?", "options": ["yes", "no"], "answer": "no"}
NOT_AN_ANSWER = [
    *[
        "no answer",
        "no time",
        "No response",
        "no calculator",
        "none given",
        "n/a",
        "No, I didn't get to this",
    ],
    *["No, wait, yes", "no... actually yes", "no or maybe yes", "No. Yes.", "B, actually A", "B, or else A"],
]


@pytest.mark.parametrize(
    ("question", "correct", "review"),
    [
        (YES_NO, ["no", "No.", "B", "b) no", "no Attachments: work.pdf (1.2 MB)"], NOT_AN_ANSWER),
        (
            {"ask": "outlier"},
            ["no outliers", "no they are all close", "No point is far off", "Actually, no", "no (all close)"],
            NOT_AN_ANSWER,
        ),
        (
            {"ask": "form", "answer": "linear"},
            ["linear, not curved", "It is actually linear", "linear with no bend", "a straight line"],
            [
                "Linear. Actually no it is curved",
                "linear or curved",
                "Linear. It bends.",
                "A. oops, a parabola",
            ],
        ),
        (
            {"ask": "form", "answer": "quadratic"},
            ["quadratic, since it is curved", "a curve, not a line: quadratic"],
            ["curved", "quadratic or a line"],
        ),
        (
            {"ask": "direction"},
            ["-ve", "negative: higher speed, worse mileage"],
            ["negative or maybe upward", "negative, sorry, the other one"],
        ),
    ],
)
def test_a_change_of_mind_or_a_non_answer_is_for_a_person(question, correct, review):
    expected = dict.fromkeys(correct, "correct") | dict.fromkeys(review, "review")
    assignment = load({"data": MPG, "questions": [{"id": "q", **question}]})
    sheets = mark_class(assignment, [{"q": typed} for typed in expected])
    assert {sheet["q"]["typed"]: sheet["q"]["verdict"] for sheet in sheets} == expected


@pytest.mark.parametrize("dash", ["-", "–", "−"])
def test_a_lone_dash_is_blank_unless_it_is_an_option(dash):
    assert mark_one("direction", dash)["verdict"] == "blank"
    signs = {"prompt": "Which sign?", "options": ["+", "-"], "answer": "-"}
    assert mark_one("choice", dash, each=signs)["verdict"] == "correct"
