"""Answers that lost marks, and that look like what is left when an export drops a "<" and what follows."""

import re
from collections.abc import Sequence

from grader.api.classwork import Entry
from grader.api.slots import Slot
from grader.marking.records import Reason, Verdict
from grader.render.answers import Answer
from grader.sheets.responses import Doubt
from grader.spec.asks import Form
from grader.spec.records import Question

# What stands before the "<" in "p<0.05" or "the slope is <0".
_LEFT_SIDE = re.compile(r"(?:\b(?:[ptrα]|[bβ][01₀₁]?|value|slope|is)|[=(|])$", re.IGNORECASE)
# The first number of "0.001<p<0.01" is a heading of the t table.
_TABLE_LEVEL = re.compile(r"(?<![\d.,])(?:0|0?[.,]0*(?:1|2|25|5|15|3|4)0*)$")
# A later ">" ends the cut, as in "Since p<.05 and |t| > 2.776", which leaves "Since p  2.776".
_SEAM = re.compile(r"[^\s.,;:!?]  [^ ]|\b(?:[pt]|value) ?[-−]?\d*[.,]\d", re.IGNORECASE)
_FULL_STOP = re.compile(r"[.!?。][\"'”’)]?$")


def possible_cuts(entry: Entry, slots: Sequence[Slot], answers: Sequence[Answer]) -> dict[int, Doubt]:
    doubts = _cuts_in(entry, entry, slots, answers)
    for source in {id(each.attempt): each for each in entry.borrowed.values()}.values():
        doubts |= _cuts_in(source, entry, slots, answers)
    return doubts


def _cuts_in(
    source: Entry, entry: Entry, slots: Sequence[Slot], answers: Sequence[Answer]
) -> dict[int, Doubt]:
    """Among the entry's answers, those that come from this row."""
    sheet, pairs = source.matched.sheet, source.matched.match.pairs
    if not sheet.may_be_cut:
        return {}
    # A blank whose next part arrived has not lost its end.
    inner = {at for blanks in sheet.blanks() for at in blanks[:-1]}
    doubts = {}
    for at, (slot, answer) in enumerate(zip(slots, answers, strict=True)):
        is_its_own = entry.source(slot.name).attempt is source.attempt
        if is_its_own and slot.question and answer.typed and (answer.score or 0) < answer.max_score:
            column = pairs[slot.name].columns[-1]
            if _SEAM.search(answer.typed) or (column not in inner and _ends_early(slot.question, answer)):
                doubts[at] = Doubt(column, f"row {source.attempt.row}, {slot.headings[0]}", "cut")
    return doubts


def _ends_early(question: Question, answer: Answer) -> bool:
    is_open = bool(_LEFT_SIDE.search(answer.typed))
    if answer.verdict is Verdict.REVIEW and question.form.is_numeric:  # such as one end of an interval
        return is_open or (answer.reason == Reason.UNREADABLE and answer.typed[-1].isdigit())
    # A deduction that is only proposed counts too, since many are confirmed at a stroke.
    if question.form is Form.SENTENCE and answer.verdict is not Verdict.BLANK:
        return not _FULL_STOP.search(answer.typed)
    if answer.verdict in (Verdict.BLANK, Verdict.REVIEW):
        return is_open
    if question.menu:  # "r" may well be an option
        return is_open and any("<" in option.text for option in question.menu.options)
    return is_open or (question.ask.startswith("p_") and bool(_TABLE_LEVEL.search(answer.typed)))
