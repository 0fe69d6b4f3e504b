"""Whether a column's heading plainly asks for something other than the question does."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction

from grader.api.slots import Slot
from grader.spec.asks import Form, parameters_needed
from grader.spec.records import Question

# What a question is about, and what it wants to know of that. Each is keyed on its word in an `ask`.
_SUBJECTS = {
    "slope": r"slope|gradient",
    "intercept": r"intercept",
    "r": r"correlation",
    "r2": r"r[ ^_-]?(?:squared?|2)|coefficient of determination",
    "predict": r"predict|predicted|fitted value",
    "residual": r"residual(?! (?:sum|mean|standard|degrees|plot))",
    "leverage": r"leverage",
    "sse": r"sse|(?:residual|error) sum of squares",
    "ssr": r"ssr|regression sum of squares",
    "sst": r"sst|total sum of squares",
    "mse": r"mse|(?:residual|error) mean square|mean squared? error",
    "msr": r"msr|regression mean square",
}
_ASPECTS = {
    "ci": r"confidence (?:interval|bound)|ci",
    "prediction": r"prediction (?:interval|bound)",
    "se": r"standard (?:error|deviation)",
    "p": r"p[ -]?value",
    "t": r"(?:t|test)[ -](?:statistic|ratio|value)",
    "f": r"(?:f|test)[ -](?:statistic|ratio|value)",
    "df": r"degrees of freedom",
    "adj": r"adjusted",
}
_LEVEL = re.compile(r"(?<![\d.,])([5-9]\d(?:[.,]\d+)?) ?(?:%|percent)")
_NUMBER = re.compile(r"(?<![\w.,^])\d{1,15}(?:[.,]\d{1,15})*")
# Numbers that are no value of x: a question's own, its points, the precision and the level.
_ASIDES = re.compile(
    r"^\W*\w?\d+[a-z]?[.):]\s"
    r"|\b(?:q|week|quiz|question|response|answer|part|item|problem|exercise|table|figure) ?\d[\d.]*"
    r"|\b\d[\d.]{0,9} ?(?:%|percent|points?|pts?|marks?|decimals?|d\.?p|places?|sig|digits?)"
)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def other_level(slot: Slot, heading: str) -> str | None:
    """The confidence level that the heading names in place of the question's."""
    question = slot.question
    if question is None or question.cell or "level" not in parameters_needed(question.ask):
        return None
    levels = _LEVEL.findall(_plain(heading))
    is_ours = any(Fraction(each.replace(",", ".")) / 100 == question.setting.level for each in levels)
    return f"{levels[0]}%" if levels and not is_ours else None


def other_topic(slot: Slot, heading: str) -> str | None:
    """The quantity or value that the heading names in place of the question's."""
    question, text = slot.question, _plain(heading)
    if question is None or question.cell:
        return None
    if question.form is not Form.WORKED and not question.ask.startswith("interpret"):
        return None
    return _other_quantity(question, _plain(slot.prompt), text) or _other_value(question, slot.prompt, text)


def _named(terms: dict[str, str], text: str) -> dict[str, str]:
    found = {name: re.search(rf"\b(?:{pattern})\b", text) for name, pattern in terms.items()}
    return {name: each[0] for name, each in found.items() if each}


def _other_quantity(question: Question, prompt: str, text: str) -> str | None:
    ask = question.ask.replace("r_squared", "r2").replace("line", "slope_intercept_predict")
    ask = re.sub("^(?=mean_ci|prediction_interval)", "predict_", ask)
    for terms in (_SUBJECTS, _ASPECTS):
        theirs = _named(terms, text)
        if theirs and theirs.keys().isdisjoint([*ask.split("_"), *_named(terms, prompt)]):
            return next(iter(theirs.values()))
    return None


def _other_value(question: Question, prompt: str, text: str) -> str | None:
    at = question.setting.at
    if at is None or "at" not in parameters_needed(question.ask):
        return None
    numbers = _NUMBER.findall(_ASIDES.sub(" ", text))
    values = set()
    for each in numbers:
        for spelling in (each.replace(",", "."), each.replace(",", "")):
            with suppress(ValueError):
                values.add(Fraction(spelling))
    is_as_prompted = {*numbers} <= {*_NUMBER.findall(prompt)}
    return None if abs(at) in values or is_as_prompted else numbers[-1]
