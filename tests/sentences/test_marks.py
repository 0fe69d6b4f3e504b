"""Sentences as an instructor meets them: through a problem file and a sheet of answers."""

import re
import runpy
from pathlib import Path

import pytest
from support import MPG, load, mark_class

import grader
from grader.sentences.models import model_sentence
from grader.sentences.rubrics import RUBRICS

ROOT = Path(__file__).parents[2]
MILEAGE = {"x": {"name": "speed", "unit": "mph"}, "y": {"name": "gas mileage", "unit": "mpg"}, "data": MPG}


def last_answer(assignment, sheet):
    return mark_class(assignment, [sheet])[0][list(sheet)[-1]]


@pytest.mark.parametrize(
    ("problem", "ask", "text"),
    [
        ("age-weight", "interpret_slope", "Children gain about 5.4 pounds per year."),
        ("car-price", "interpret_slope", "Each year of age is associated with a $1,200 increase in price."),
        ("height-weight", "interpret_slope", "We expect 10.2 kg more weight per 10 cm of height."),
        ("height-weight", "interpret_intercept", "Adults who are 0 cm tall are predicted to weigh -105 kg."),
        ("height-weight", "interpret_r_squared", "Height explains 51.5% of the variability in weight."),
    ],
)
def test_a_teachers_wording_earns_full_marks(problem, ask, text):
    assert last_answer(grader.load(problem), {ask: text})["verdict"] == "correct"


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("problems/*.yaml")))
def test_the_model_sentences_of_a_bundled_problem_earn_full_marks(name):
    assignment = grader.load(name)
    problem = assignment.problems[0]
    for question in problem.questions:
        if question.ask in RUBRICS:
            text = model_sentence(question.ask, problem.context(question))
            assert last_answer(assignment, {question.id: text})["verdict"] == "correct", text


def test_a_wrong_slope_is_charged_once():
    assignment = load({**MILEAGE, "questions": ["slope", "interpret_slope"]})
    sheet = {"slope": "-2.19", "interpret_slope": "Mileage drops by about 2.19 mpg for each extra mph."}
    answer = last_answer(assignment, sheet)
    assert (answer["verdict"], answer["score"]) == ("follow_through", 1)


def test_the_manuals_examples_earn_what_it_says():
    page = (ROOT / "docs/sentences.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| .+? \| (.+?) \| ((?:full marks|review).*?) \| (.+?) \|$", page, re.MULTILINE)
    assert len(rows) == 5
    scores = {"full marks": 1, "half": 0.5, "none": 0, "review": None}
    for text, *stated in rows:
        for rule, outcome in zip(("review", "auto"), stated, strict=True):
            assignment = load({**MILEAGE, "marking": {"sentences": rule}, "questions": ["interpret_slope"]})
            assert (
                last_answer(assignment, {"interpret_slope": text})["score"] == scores[outcome.split(",")[0]]
            )


def test_the_sentences_that_the_rules_were_tuned_on_are_still_marked_well():
    folder = ROOT / "benchmarks/sentences"
    benchmark = runpy.run_path(str(folder / "run.py"))
    sentences = [each for path in folder.glob("dev-*") for each in benchmark["marked_sentences"](path)]
    shares = {name: count / total for name, (count, total) in benchmark["figures"](sentences).items()}
    assert shares["decided"] >= 0.79
    assert shares["agree with the label"] >= 0.995
    assert shares["wrong given full marks"] <= 0.002
    assert shares["right given zero"] == 0
