"""Whether a deduction is safe to make without a person.

A right answer marked zero is the worst error, and it comes from misreading. Misreading is rare in plain
wording and grows with each thing that the rules must get past, so a zero needs wording that is plain enough.
"""

from grader.sentences import glossary
from grader.sentences.findings import NUMBER, Findings
from grader.sentences.passage import Passage

# Flaws that a word or two states outright. The others rest on how numbers, names and directions fit together.
_OUTRIGHT = {
    *("causation", "proof", "probability", "accepts_null", "accuracy", "level", "form", "maximum"),
    *("read_as_percentage", "share_of_points", "individuals", "decision", "verdict", "keywords"),
}
_COMPARATIVE = {"sign", "over_under", "comparison"}
# How many obstacles one flaw outweighs. Several flaws are seldom all misread, so their weights add up.
_OUTRIGHT_WEIGHT, _INFERRED_WEIGHT = 4, 2
# Among more than these, a part that seems to be missing could be hidden.
_MOST_UNKNOWN_WORDS = 1
_LONG = 20


def check_deduction(ask: str, passage: Passage, findings: Findings) -> None:
    if findings.flaws:
        codes = {flaw.code for flaw in findings.flaws}
        weight = sum(_OUTRIGHT_WEIGHT if code in _OUTRIGHT else _INFERRED_WEIGHT for code in codes)
        weight += ask == "conclusion"  # which takes several clauses at its plainest
        findings.overrule(
            "a number may be rightly derived", NUMBER in findings.flaws and _has_odd_unit(passage)
        )
        findings.overrule("too involved to be sure of a flaw", _obstacles(passage, findings) > weight)
        is_appraised = any(token.word.startswith(glossary.APPRAISALS) for token in passage.tokens)
        findings.overrule("better may mean less", is_appraised and codes & _COMPARATIVE)
    elif not findings.found:
        is_on_subject = passage.has("[NAME ANYUNIT NUM] | NOT (?! _? KNOW)")
        findings.doubt("may be relevant in other words", is_on_subject)
    findings.is_hard_to_read = len(passage.places("UNKNOWN")) > _MOST_UNKNOWN_WORDS


def _has_odd_unit(passage: Passage) -> bool:
    """True for a number in a unit that cannot be converted, or of something unknown: "3 dozen"."""
    return passage.has("NUM [OTHERU TIMES] | NUM UNKNOWN [YU XU]")


def _obstacles(passage: Passage, findings: Findings) -> int:
    """Unknown words, denials, contrasts, further clauses, further stray numbers, and sheer length."""
    strays = [
        place
        for place in passage.places("NUM")
        if place not in findings.explained and abs(passage[place].value) not in (0, 1)
    ]
    return (
        len(passage.places("[UNKNOWN BUT] | NOT (?! REJECT | ENOUGH | EVIDENCE)"))
        + len(passage.places("(?: ^ | BREAK) _ _ _")[1:])
        + len(strays[1:])
        + (len(passage.tokens) > _LONG)
    )
