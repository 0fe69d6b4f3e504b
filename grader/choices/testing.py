"""The first and last steps of a test: its hypotheses and its decision."""

import re
from fractions import Fraction

from grader.choices.case import Basis, Case, Choice
from grader.choices.options import Phrase, tidy
from grader.stats.significance import rejections

# What a test can be about: its name, and its symbol.
PARAMETERS = {"slope": ("slope", "β₁"), "intercept": ("intercept", "β₀"), "r": ("correlation", "ρ")}

_UNEQUAL = r"≠|!=|=/=|/=|<>|\\neq?|(?:not|doesnt) (?:equals?|=|zero|0)|differ\w*|non-?zero"
_ALTERNATIVE = r"(?:h_?\{?[a1]|alt\w*)\b"
_NULL = r"(?:h_?\{?[0o]|null)\b"


def _side(signs: str, words: str, code: str) -> tuple[Phrase, Phrase]:
    """With both hypotheses typed, the sign that counts is the alternative's."""
    after_label = rf"{_ALTERNATIVE}(?:(?!{_NULL}).){{0,80}}?(?:{signs}).*"
    return Phrase(after_label, (code,)), Phrase(rf"\S{{0,30}}(?:{signs})\S*|{words}", (code,), is_loose=True)


_ANY = ("two-sided", "less", "greater")
_SIDES = (
    _side(_UNEQUAL, r"(?:two|2)[ -](?:sided|tailed)", "two-sided"),
    _side(r"<|less|negative", r"(?:left|lower)[ -](?:sided|tailed)", "less"),
    _side(r">|greater|positive", r"(?:right|upper)[ -](?:sided|tailed)", "greater"),
)

HYPOTHESES = Choice(
    "hypotheses",
    "Which hypotheses test whether {claim}?",
    {
        "two-sided": "H₀: {symbol} = {null_value}, Hₐ: {symbol} ≠ {null_value}",
        "less": "H₀: {symbol} = {null_value}, Hₐ: {symbol} < {null_value}",
        "greater": "H₀: {symbol} = {null_value}, Hₐ: {symbol} > {null_value}",
        "reversed": "H₀: {symbol} ≠ {null_value}, Hₐ: {symbol} = {null_value}",
    },
    (
        Phrase(rf"{_NULL}(?:(?!{_ALTERNATIVE})[^=]){{0,60}}?(?:{_UNEQUAL}|[<>](?!=)).*", ("reversed",)),
        Phrase(
            rf"{_ALTERNATIVE}.{{0,60}}(?:not|isnt) (?:greater|less|positive|negative).*", ("unclear", *_ANY)
        ),
        Phrase(rf"{_ALTERNATIVE}[^<>]{{0,40}}(?:<[^<>]* or [^<>]*>|>[^<>]* or [^<>]*<).*", ("two-sided",)),
        Phrase(rf"{_ALTERNATIVE}\W+[\d.]+ ?<(?!>).*", ("greater",)),
        Phrase(rf"{_ALTERNATIVE}\W+[\d.]+ ?>.*", ("less",)),
        *(plain for plain, _ in _SIDES),
        *(loose for _, loose in _SIDES),
    ),
    lambda case: (str(case.setting.alternative),),
    Basis.NUMBERS,
    "The null hypothesis holds the equals sign. The alternative is what the question wants evidence for.",
    lambda case, best: "The alternative is what the question wants evidence for: that {claim}.",
)


_NAMES = {
    "slope": r"slope|(?:β|beta|b)_?\{?1",
    "intercept": r"intercept|(?:β|beta|b)_?\{?[0o]",
    "r": r"correlation|ρ|rho",
    "a mean, or the sample's r": r"μ|mu|mean|x̄|ȳ|[xy] ?bar|r",
}


def names_something_else(typed: str, about: str, null_value: Fraction) -> bool:
    """Whether hypotheses that were written out are about another parameter, or another value."""
    text, others = tidy(typed), "|".join(names for name, names in _NAMES.items() if name != about)
    values = re.findall(r"[=≠<>≤≥]\s*(-?\d{0,20}\.?\d{1,20})", text)
    is_other = re.search(rf"(?<!\w)(?:{others})\}}?\s*(?:[=≠<>≤≥!]|is\b)", text)
    return bool(is_other) or any(Fraction(each) != null_value for each in values)


def _decision(case: Case) -> tuple[str, ...]:
    return tuple(
        "reject" if rejects else "keep" for rejects in rejections(case[f"p_{case.about}"], case.alpha)
    )


def _compared(case: Case, best: str) -> str:
    p = case[f"p_{case.about}"]
    size = "less than 0.0001" if p < 0.0001 else f"{p:.4f}"
    return f"The p-value, {size}, is {'below' if rejections(p, case.alpha)[0] else 'above'} α = {{alpha}}."


_TOO_WEAK = r"not|no|dont have|isnt|unable|insufficient|inadequate|lack\w*|too (?:little|weak|large|big|high)"
_GOOD_ENOUGH = r"(?:enough|sufficient|strong|convincing|significant)(?: \w+)?|have|need|able|decided?|is|us"

DECISION = Choice(
    "decision",
    "At α = {alpha}, what is the decision in the test of whether {claim}?",
    {"reject": "reject H₀", "keep": "fail to reject H₀"},
    (
        Phrase(r"f[ail]{2}\w*(?: to)? reject\w*|retain\w*|keep|ftr", ("keep",)),
        Phrase(rf"(?:{_TOO_WEAK}) (?:\w+ ){{0,4}}to reject", ("keep",)),
        Phrase(r"rejection (?:\w+ ){0,4}(?:not|isnt|unwarranted|unjustified)", ("keep",)),
        Phrase(rf"(?:{_GOOD_ENOUGH}) to reject", ("reject",)),
        # Whatever else leads up to these words may point either way.
        Phrase(r"to reject", ("reject", "keep")),
        Phrase(rf"reject\w* (?:the )?{_ALTERNATIVE}", ("keep", "unclear")),
        Phrase(r"reject\w*", ("reject",)),
        Phrase(rf"accept\w* (?:the )?{_ALTERNATIVE}", ("reject",), is_loose=True),
        # Some teachers let "accept the null" pass, and some do not.
        Phrase(r"accept\w*", ("keep", "unclear"), is_loose=True),
        Phrase(r"insignificant", ("keep",), is_loose=True),
        Phrase(r"significant", ("reject",), is_loose=True),
    ),
    _decision,
    Basis.NUMBERS,
    "Compare the p-value with α. Which way round is the evidence strong enough?",
    _compared,
    follows=("p_slope", "p_intercept", "p_r"),
)
