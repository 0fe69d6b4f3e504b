"""A model sentence earns full marks in any setting, and not in the opposite one."""

import random
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import pytest
from sentence_marking import assess

from grader.sentences.context import Context, Term
from grader.sentences.facts import Facts
from grader.sentences.models import model_sentence
from grader.sentences.rubrics import RUBRICS
from grader.stats.data import Column, Data
from grader.stats.graph import USUAL_SETTING, Alternative
from grader.stats.solver import Solution

# Many of these names hold a word that the rules also look for.
TERMS = [
    Term(name, unit, ())
    for name, _, unit in (
        entry.partition(":")
        for entry in [
            "height:cm",
            "knee height:cm",
            "age:years",
            "price:$",
            "salary:thousands of dollars",
            "rent:$1000s",
            "month",
            "year",
            "hours studied:hours",
            "exam score:points",
            "stopping distance:ft",
            "average temperature:°F",
            "weight loss:lb",
            "unemployment rate:%",
            "number of errors",
            "growth:mm per day",
            "glucose:mg/dL",
            "tensile strength:MPa",
            "pH",
            "population:millions",
            "time to failure:h",
            "CO2 level:ppm",
            "floor area:m²",
            "confidence",
            "range:km",
            "cost per unit:euros",
            "100 m time:s",
            "life expectancy:years",
            "change in pulse:beats per minute",
            "Größe:in",
            "days absent:days",
            "sales:units",
            "maximum speed:km/h",
            "chance of rain:percent",
            "distance:miles",
        ]
    )
]
PAIRS = [(Term("x", "", ()), Term("y", "", ())), *random.Random(1).sample(list(permutations(TERMS, 2)), 150)]


def contexts(seed, x, y):
    """A random problem, and the same with y turned upside down and tripled."""
    chance = random.Random(seed)
    x_size, y_size = (Decimal(10) ** chance.randint(-2, 3) for _ in "xy")
    xs = chance.sample(range(10, 99), chance.randint(5, 12))
    slope, noise = chance.uniform(-3, 3), chance.choice([5, 40, 150])
    ys = [round(400 + slope * each + chance.gauss(0, noise)) for each in xs]
    base = USUAL_SETTING._replace(
        level=Fraction(chance.choice([90, 95, 99]), 100),
        null_value=Fraction(chance.choice([0, 0, 0, 2, -1]) * y_size / x_size),
        alternative=chance.choice(list(Alternative)),
    )
    at = Fraction(chance.choice([xs[0], 250, 0]) * x_size)
    for factor in (y_size, -3 * y_size):
        data = Data(Column(tuple(each * x_size for each in xs)), Column(tuple(each * factor for each in ys)))
        setting = base._replace(at=at, observed=Fraction(ys[0] * factor))
        yield Context(x, y, "", Solution(data, base, [setting]), setting, float(1 - base.level))


def is_full(assessment):
    return assessment.is_sure and not assessment.missing and not assessment.faults


@pytest.fixture(scope="module")
def problems():
    return [tuple(contexts(seed, *pair)) for seed, pair in enumerate(PAIRS)]


@pytest.mark.parametrize("ask", RUBRICS)
def test_a_model_sentence_earns_full_marks(ask, problems):
    sentences = [(model_sentence(ask, context), context) for context, _ in problems]
    assert [text for text, context in sentences if not is_full(assess(ask, text, context))] == []


@pytest.mark.parametrize("ask", RUBRICS)
def test_its_keywords_in_a_heap_earn_nothing(ask, problems):
    joining = {
        "the",
        "its",
        "a",
        "an",
        "is",
        "are",
        "of",
        "in",
        "on",
        "by",
        "for",
        "to",
        "from",
        "with",
        "and",
    }
    joining |= {
        "between",
        "than",
        "that",
        "what",
        "when",
        "where",
        "because",
        "so",
        "at",
        "do",
        "it",
        "there",
    }
    chance, marked = random.Random(2), []
    for context, _ in problems:
        words = [word.strip(".,:()") for word in model_sentence(ask, context).split()]
        words = [word for word in words if word.lower() not in joining]
        text = chance.choice([" ", ", "]).join(chance.sample(words, len(words)))
        assessment = assess(ask, text, context)
        if assessment.is_sure and assessment.found and not assessment.faults:
            marked.append(text)
    assert marked == []


@pytest.mark.parametrize(
    ("ys", "asks"),
    [
        ((4, 2, 3, 2, 4), ["interpret_slope", "interpret_r", "interpret_r_squared", "interpret_residual"]),
        ((2, 4, 6, 8, 10), ["interpret_intercept", "interpret_residual", "interpret_s"]),
    ],
)
def test_the_model_sentence_for_a_value_of_0_earns_full_marks(ys, asks):
    data = Data(Column(tuple(map(Decimal, range(1, 6)))), Column(tuple(map(Decimal, ys))))
    setting = USUAL_SETTING._replace(at=Fraction(3), observed=Fraction(ys[2]))
    context = Context(TERMS[2], TERMS[3], "", Solution(data, USUAL_SETTING, [setting]), setting, 0.05)
    for ask in asks:
        assert Facts(context, context.solution)[RUBRICS[ask].needs[0]] == 0
        assert is_full(assess(ask, model_sentence(ask, context), context)), ask


@pytest.mark.parametrize(
    "ask", ["interpret_slope", "interpret_intercept", "interpret_r", "interpret_residual", "interpret_s"]
)
def test_the_sentence_for_other_data_does_not(ask, problems):
    sentences = [(model_sentence(ask, other), context) for context, other in problems]
    assert [text for text, context in sentences if is_full(assess(ask, text, context))] == []


@pytest.mark.parametrize(
    ("ask", "names"),
    [
        ("interpret_slope", ["slope"]),
        ("interpret_intercept", ["intercept"]),
        ("interpret_r", ["r"]),
        ("interpret_residual", ["residual"]),
        ("interpret_s", ["s"]),
        ("interpret_slope_ci", ["low", "high"]),
    ],
)
def test_it_does_if_those_are_the_students_own_numbers(ask, names, problems):
    refused = []
    for context, other in problems:
        values = tuple(map(Facts(other, other.solution).exact, names))
        own = {"slope_ci": values} if values[1:] else {names[0]: values[0]}
        text = model_sentence(ask, other)
        if not is_full(assess(ask, text, context, own=own)):
            refused.append(text)
    assert refused == []
