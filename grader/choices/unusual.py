"""Yes or no: unusual points, and whether the intercept means anything."""

from collections.abc import Iterable

import numpy as np

from grader.choices.case import Basis, Case, Choice
from grader.choices.options import Phrase
from grader.stats.diagnostics import Standing, as_leverage_point

_YES_NO = {"yes": "yes", "no": "no"}
# After these, "no" is the answer. Before a noun it need not be: "no calculator".
_OPENS_REASON = (
    "it|its|because|since|there|theres|the|this|that|these|they|as|a|an|all|every|each|not|none|nothing|we|you"
    "|i (?:dont|do not) (?:think|see)|way|x|y|or|maybe|and|but"
)
_ABOUT_POINTS = r"(?:\w+ )?(?:points?|values?|observations?|cases?|one) (?!in\b)\w+|meaning|sense|influence"


def _phrases(yes: str, no: str) -> tuple[Phrase, ...]:
    return (
        Phrase(rf"^(?:no|nope|n|false)(?=$|[,.;:!]| ?[-(]| (?:{_OPENS_REASON})\b)|none|{no}", ("no",)),
        Phrase(r"no(?=$|[,.;!?)])|nope", ("no",)),
        Phrase(r"yes|^(?:yeah|yep|y$|true)", ("yes",)),
        Phrase(rf"{yes}|^(?:it|there) is(?: one)?$", ("yes",)),
        Phrase(rf"^no (?:{_ABOUT_POINTS})|^(?:it|there) (?:is not|isnt)$", ("no",), is_loose=True),
    )


def _answers(standings: Iterable[Standing]) -> tuple[str, ...]:
    arguably, plainly = map(any, zip(*standings, strict=True))
    return ("yes",) if plainly else ("no", "yes") if arguably else ("no",)


OUTLIER = Choice(
    "outlier",
    "Is any point an outlier from the line?",
    _YES_NO,
    _phrases(r"outliers?", r"fits the (?:pattern|trend|line)"),
    lambda case: _answers(map(case.fit.as_outlier, case.rows)),
    Basis.POINTS,
    "An outlier lies far from the line that the other points follow, for how much they scatter.",
    lambda case, best: (
        {
            "yes": "The point lies far from the line that the others follow.",
            "no": "No point is" if case.setting.at is None else "The point is not",
        }[best]
        + " much further from the line than the others are." * (best == "no")
    ),
    prompt_at="Is the point where {x} is {at_x} and {y} is {observed} an outlier from the line?",
)


def _leverage(case: Case) -> float:
    return float(case.fit.leverages.max()) if case.setting.at is None else case["leverage"]


HIGH_LEVERAGE = Choice(
    "high_leverage",
    "Does any point have high leverage?",
    _YES_NO,
    _phrases(r"high", r"low"),
    lambda case: _answers([as_leverage_point(_leverage(case), case["n"])]),
    Basis.NUMBERS,
    "Leverage depends on x alone. Compare h with its mean, 2/n.",
    lambda case, best: (
        f"{'The largest' if case.setting.at is None else 'Its'} leverage is {_leverage(case):.2f}, and "
        f"high leverage starts at two or three times the mean, which is {2 / case['n']:.2g}."
    ),
    follows=("leverage",),
    prompt_at="Does a point where {x} is {at_x} have high leverage?",
)


def most_influential(case: Case) -> int:
    return max(case.rows, key=lambda row: (case.fit.decides_alone(row), case.fit.cooks_distances[row]))


def _refitted(case: Case, best: str) -> str:
    which = "the point" if case.setting.at is not None else "the point that matters most"
    if case.fit.decides_alone(most_influential(case)):
        return f"Without {which}, no line could be fitted at all."
    slopes = (case.fit.slope, case.fit.without(most_influential(case)).slope)
    before, after = (np.format_float_positional(each, 3, fractional=False, trim="-") for each in slopes)
    return f"Without {which}, the slope goes from {before} to {after}.".replace("-", "−")


INFLUENTIAL = Choice(
    "influential",
    "Is any point influential?",
    _YES_NO,
    _phrases(r"influential", r"(?:barely|hardly) (?:changes|moves)"),
    lambda case: _answers(map(case.fit.as_influential, case.rows)),
    Basis.POINTS,
    "Fit the line again without the point. Does the slope change much?",
    _refitted,
    prompt_at="Is the point where {x} is {at_x} and {y} is {observed} influential?",
)


def _intercept_meaningful(case: Case) -> tuple[str, ...]:
    """Just outside the data, only the story can tell."""
    x, y = case.fit.x, case.fit.y
    beyond = max(x.min(), -x.max()) / np.ptp(x)
    if beyond <= 0:
        return ("yes", "no") if case["intercept"] < 0 <= y.min() else ("yes",)
    return ("no", "yes") if beyond <= 0.5 else ("no",)


INTERCEPT_MEANINGFUL = Choice(
    "intercept_meaningful",
    "Does the intercept have a sensible meaning here?",
    _YES_NO,
    _phrases(r"meaningful|sensible|makes? sense", r"meaningless|nonsense"),
    _intercept_meaningful,
    Basis.STORY,
    "The intercept is the prediction at x = 0. Can x be 0, and do the data come near it?",
    lambda case, best: (
        "The intercept is the prediction when {x} is 0, "
        + ("which is a real case." if best == "yes" else "and the data say nothing sensible about that case.")
    ),
)
