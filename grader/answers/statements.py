"""The values that some sentences state, each with its label, leaving out working and circumstances."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.answers.labels import Label, hint_in, label_of
from grader.answers.mentions import Mention, mentions_in
from grader.answers.readings import Asked
from grader.answers.rewrites import Rewrites
from grader.answers.words import Lexicon

_POINTER = re.compile(r"\b(?:question|q|part|problem|exercise|page|table|figure|section|step|row) ?#?$")
_COUNTS = re.compile(r"\b(?:for|at|of|by|with|all|the|an?|on|from|in|to|these|our|has|have|per|each) $")
_VALUE = r"-?[\d.]*\d%?"

_reworded = Rewrites(
    (r"\b1 ?- ?r2\b|\b(?:not|isn't|cannot be|can't be) (?:explained|accounted for)", "unexplained"),
    (r"\b(?:hat ?\((\w+)\)|(\w+) hat\b)", r"\1\2"),
    (r"\(intercept\)", "intercept"),
    (r"\br\.squared\b", "r2"),
    (rf"\b(\w+) and (?:the )?(\w+) ?= ?({_VALUE})(?:,| and) ({_VALUE})", r"\1 = \3, \2 = \4"),
    (rf"(?<!\d )\bm ?= ?({_VALUE})(?:,| and|\n) ?b ?=", r"slope = \1, intercept ="),
    # These numbers would otherwise be taken for rivals to the answer.
    (r"\b(?:not )?(?:significantly )?(?:different from|differs from|close to|near) -?[01]\b(?![.,]\d)", ""),
    (r"\A\d\d?\. (?=(?:the|our|my) )", ""),
    (r"\b\d+ and (?=\d+ df\b)", ""),
)


class Statement(NamedTuple):
    mention: Mention
    before: str  # its clause so far, back past any circumstances and working
    label: Label
    hint: Label

    @property
    def is_alternative(self) -> bool:
        return bool(re.search(r"\b(?:or|maybe|perhaps|possibly|might)\b", self.before))


def statements_in(text: str, asked: Asked, lexicon: Lexicon) -> Iterator[Statement]:
    mentions = mentions_in(_reworded(text))
    is_at_zero = any(each.text == "0" for each in mentions)
    carried = ""
    for mention in mentions:
        before = (mention.before if mention.opens_clause else carried + mention.before)[-200:]
        named = lexicon.with_short_names(before)
        label, hint = label_of(named, mention.after, mention.text.rstrip(")").endswith("%")), hint_in(named)
        is_working = mention.is_in_formula or (mention.is_arithmetic and re.match(r" ?=", mention.gap_after))
        if is_working or _is_circumstance(mention, label, asked) or _is_count(mention, bool(label or hint)):
            carried = before
            continue
        if "predict" in hint and is_at_zero:
            hint |= {"intercept"}
        yield Statement(mention, before, label, hint)
        # "0.533 = 53.3%" is one quantity throughout.
        carried = before if mention.gap_after.strip() == "=" else ""


def _is_circumstance(mention: Mention, label: Label, asked: Asked) -> bool:
    """True for a number that the question gave, a level of confidence, or a pointer such as "page 3"."""
    if _POINTER.search(mention.before) or re.match(r" ?(?:significance|level|confiden)", mention.after):
        return True
    is_x = re.search(r"\b(?:at|when|where|if) (?:the )?x(?:name)? ?(?:=|of) ?$", mention.before)
    if asked.name != "inverse_predict" and (is_x or (mention.text.isdigit() and "for x =" in mention.before)):
        return True
    if mention.text == "1" and re.match(r" ?(?:unit|point|\w+ (?:increase|change))", mention.after):
        return True
    # In "the slope is 0" the given number is the answer, unlike in "the residual where x is 60".
    if asked.name in label and re.search(r"= ?$", mention.before) and not hint_in(mention.before):
        return False
    digits = re.fullmatch(r"\(?(-?\d[\d,]*(?:\.\d+)?|-?\.\d+)%?\)?", mention.text)
    return digits is not None and float(digits[1].replace(",", "")) in asked.given


def _is_count(mention: Mention, follows_label: bool) -> bool:
    """True for a whole number in passing: "for these 120 cars", "the prediction at 70 mph is"."""
    if not (mention.text.isdigit() and _COUNTS.search(mention.before) and re.match(r" [a-z]", mention.after)):
        return False
    return not follows_label or (mention.after.rstrip().endswith("=") and not mention.before.endswith("of "))
