"""Describing a scatter plot and its residuals."""

from grader.choices.case import Basis, Case, Choice
from grader.choices.options import Phrase
from grader.sentences.strength import strengths
from grader.stats.shapes import forms, residual_patterns

_UP = r"(?:increas\w*|ris\w+|up\w*|higher|grow\w*|more|larger)"
_DOWN = r"(?:decreas\w*|fall\w*|down\w*|lower|drop\w*|declin\w+|less|smaller)"
_LINK = r"(?:direction|association|relationship|relation|correlation|trend)"
_CURVES = ("quadratic", "root", "log")


def _signed(value: float) -> str:
    return f"{value:.2f}".replace("-", "−")


def _direction(case: Case) -> tuple[str, ...]:
    if not case.solution.plan.direction_known:
        raise KeyError("direction")
    own = next(iter(case.own.values()), None)
    sign = "positive" if (case["direction"] if own is None else own) > 0 else "negative"
    r = 0 if case.get("slope") == 0 else case.get("r")
    if r is None or abs(r) >= 0.3:
        return (sign,)
    return ("none",) if r == 0 else ("none", sign) if abs(r) < 0.1 else (sign, "none")


DIRECTION = Choice(
    "direction",
    "What is the direction of the association between {x} and {y}?",
    {"positive": "positive", "negative": "negative", "none": "no clear direction"},
    (
        Phrase(rf"no (?:\w+ )?{_LINK}|none|neither|flat|unrelated|uncorrelated", ("none",)),
        Phrase(r"positive(?:ly)?|pos|direct(?:ly)?|^\+$|\+ve", ("positive",)),
        Phrase(r"negative(?:ly)?|neg|inverse(?:ly)?|indirect|-ve", ("negative",)),
        Phrase(rf"{_UP}\b.{{0,80}}\b{_DOWN}|{_DOWN}\b.{{0,80}}\b{_UP}", ("negative",), is_loose=True),
        Phrase(rf"{_DOWN}\b.{{0,80}}\b{_DOWN}|{_UP}", ("positive",), is_loose=True),
        Phrase(_DOWN, ("negative",), is_loose=True),
    ),
    _direction,
    Basis.NUMBERS,
    "Follow the points from left to right, or look at the sign of the slope.",
    lambda case, best: {
        "positive": "As {x} rises, {y} tends to rise.",
        "negative": "As {x} rises, {y} tends to fall.",
        "none": "The points neither rise nor fall to speak of.",
    }[best],
    follows=("r", "slope"),
)

STRENGTH = Choice(
    "strength",
    "How strong is the linear association between {x} and {y}?",
    {"weak": "weak", "moderate": "moderate", "strong": "strong"},
    (
        Phrase(r"(?:moderately|somewhat|moderate to) strong", ("moderate", "strong")),
        Phrase(r"(?:moderately|somewhat|moderate to) weak|weak to moderate", ("weak", "moderate")),
        Phrase(r"strong(?:ly)?", ("strong",)),
        Phrase(r"moderate(?:ly)?|medium", ("moderate",)),
        Phrase(r"weak(?:ly)?", ("weak",)),
        Phrase(r"high(?:ly)?|perfect(?:ly)?|tight", ("strong",), is_loose=True),
        Phrase(r"low|slight|negligible|none", ("weak",), is_loose=True),
    ),
    lambda case: strengths(case["r"]),
    Basis.NUMBERS,
    "How close is r to 1 or to −1?",
    lambda case, best: f"The size of r is {_signed(abs(case['r']))}, on a scale from 0 to 1.",
    follows=("r",),
)

FORM = Choice(
    "form",
    "Which form best describes the relationship between {x} and {y}?",
    {"linear": "linear", "quadratic": "quadratic", "root": "square root", "log": "logarithmic"},
    (
        Phrase(r"quadratic|parabola|parabolic|u[ -]?shaped?", ("quadratic",)),
        Phrase(r"root|sqrt|radical", ("root",)),
        Phrase(r"logarithmic|logarithm|log|ln", ("log",)),
        Phrase(r"linear(?:ly)?|straight", ("linear",)),
        Phrase(r"nonlinear|curved?|curvilinear|bends?", _CURVES, is_general=True),
        Phrase(r"line", ("linear",), is_loose=True),
    ),
    lambda case: forms(case.fit),
    Basis.PLOT,
    "Does y change at a steady rate, faster and faster, or ever more slowly?",
    lambda case, best: {
        "linear": "The points keep to a straight line.",
        "quadratic": "The points bend like a parabola, so a straight line is the wrong model.",
    }.get(best, "The change in {y} levels off, so {x} should be transformed before a line is fitted."),
)

RESIDUAL_PATTERN = Choice(
    "residual_pattern",
    "What does the plot of the residuals against {x} show?",
    {
        "patternless": "no pattern",
        "curved": "a curve",
        "funnel": "a funnel",
        "clusters": "clusters",
        "outlier": "an outlier",
    },
    (
        Phrase(r"patternless|no (?:\w+ ){0,2}(?:pattern|trend|structure)s?|^none|^nothing", ("patternless",)),
        Phrase(r"curved?|curvature|non-?linear|u[ -]?shaped?|parabola|parabolic|arch|bends?", ("curved",)),
        Phrase(r"funnel\w*|fan\w*|cone|megaphone|heteros[ck]edastic\w*|widens?", ("funnel",)),
        Phrase(r"cluster\w* (?:\w+ )?(?:around|about|near|along|close)", ("patternless", "clusters")),
        Phrase(r"clusters?|clustered|clumps?|groups", ("clusters",)),
        Phrase(r"outliers?", ("outlier",)),
        Phrase(r"random(?:ly)?", ("patternless",)),
    ),
    lambda case: residual_patterns(case.fit),
    Basis.PLOT,
    "Compare the left, middle and right of the plot: both the level of the residuals and their spread.",
    lambda case, best: {
        "patternless": "The residuals scatter evenly about zero, as they should.",
        "curved": "The residuals bend, which breaks the assumption of linearity.",
        "funnel": "The spread changes with {x}, which breaks the assumption of equal variance.",
        "clusters": "The residuals come in groups, which puts their independence in doubt.",
        "outlier": "One residual is far beyond the rest, which puts normality in doubt.",
    }[best],
)
