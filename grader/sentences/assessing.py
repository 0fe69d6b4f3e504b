"""Mark a sentence by its rubric.

spelling   typed text -> words and numbers
lexicon    words -> roles, from the glossary and the problem's own names and units
passage    the row of roles, with negation worked out, in which the rules look for patterns
the rules  one function for each question notes parts, flaws and doubts
confidence a deduction stands only where the wording is plain enough to be sure of it
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from grader.answers import Unreadable
from grader.sentences import correlation, determination, errors, intercept, interval, nil, slope
from grader.sentences.conclusion import conclusion
from grader.sentences.confidence import check_deduction
from grader.sentences.context import Context, Numbers
from grader.sentences.extrapolation import extrapolation
from grader.sentences.facts import Facts
from grader.sentences.findings import Findings, check_claims, check_other_numbers
from grader.sentences.heaps import check_heap
from grader.sentences.lexicon import lexicon_for
from grader.sentences.passage import Passage
from grader.sentences.remarks import check_remarks
from grader.sentences.rubrics import RUBRICS
from grader.stats.significance import is_borderline

_RULES: dict[str, Callable[[Passage, Facts, Findings], None]] = {
    "interpret_slope": slope.slope,
    "interpret_intercept": intercept.intercept,
    "interpret_slope_ci": interval.slope_ci,
    "interpret_r": correlation.r,
    "interpret_r_squared": determination.r_squared,
    "interpret_residual": errors.residual,
    "interpret_s": errors.s,
    "conclusion": conclusion,
    "extrapolation": extrapolation,
}
# Past this an answer is an essay, with more in it than the rules can account for.
_MOST_TOKENS = 120
_MOST_UNKNOWN_WORDS = 5


@dataclass(frozen=True)
class Assessment:
    # Codes of the rubric's parts. One that is waived is in neither.
    found: tuple[str, ...]
    missing: tuple[str, ...]
    # Anything false: a code, and a sentence for the student.
    faults: tuple[tuple[str, str], ...]
    # False sends it to a person.
    is_sure: bool
    # It is right only for the student's own wrong numbers.
    uses_own: bool


def assess(
    ask: str,
    text: str,
    context: Context,
    sound: Numbers,
    mistaken: Numbers | None = None,
    waived: frozenset[str] = frozenset(),
) -> Assessment:
    """`sound` draws on the student's right answers alone, and `mistaken` on their wrong ones too."""
    parts = [part for part in RUBRICS[ask].parts if part not in waived]
    try:
        passage = Passage(text, lexicon_for(context.x, context.y, context.story))
    except Unreadable:
        return Assessment((), tuple(parts), (), is_sure=False, uses_own=False)
    readings = []
    for facts in _versions(ask, context, sound, mistaken):
        readings.append((findings := _examine(ask, passage, facts), facts))
        if not findings.flaws and findings.found.issuperset(parts) and findings.is_sure(parts):
            readings = readings[-1:]
            break
    findings, facts = min(readings, key=lambda reading: _shortfall(reading[0], parts))
    return Assessment(
        found=tuple(part for part in parts if part in findings.found),
        missing=tuple(part for part in parts if part not in findings.found),
        faults=tuple((flaw.code, flaw.says) for flaw in findings.flaws),
        is_sure=findings.is_sure(parts),
        uses_own=facts.numbers is mistaken,
    )


def _versions(ask: str, context: Context, sound: Numbers, mistaken: Numbers | None) -> Iterator[Facts]:
    """The key comes first, so that it wins a tie."""
    solution = context.solution
    versions = [Facts(context, solution, sound)]
    if solution.mirror is not solution:
        versions.append(Facts(context, solution.mirror, sound))
    if any(map(sound.own, RUBRICS[ask].needs)):
        versions.append(Facts(context, solution, sound, prefers_own=True))
    if mistaken:
        versions.append(Facts(context, solution, mistaken, prefers_own=True))
    for facts in versions:
        yield facts
        if ask == "conclusion" and is_borderline(facts["p_slope"], context.alpha):
            yield replace(facts, takes_second_decision=True)


def _shortfall(findings: Findings, parts: list[str]) -> tuple[bool, int, bool]:
    return bool(findings.flaws), 0 if findings.flaws else -len(findings.found), not findings.is_sure(parts)


def _examine(ask: str, passage: Passage, facts: Facts) -> Findings:
    findings = Findings()
    check_heap(passage, findings)
    if findings.flaws:
        return findings
    quantity = RUBRICS[ask].needs[-1]
    is_nil = ask.startswith("interpret") and facts.exact(quantity) == 0
    (_RULES | nil.RULES if is_nil else _RULES)[ask](passage, facts, findings)
    if ask != "extrapolation":
        check_claims(passage, findings)
    is_complete = not findings.flaws and findings.found >= RUBRICS[ask].parts.keys()
    check_other_numbers(passage, facts, findings, quantity, is_complete)
    check_remarks(ask, passage, facts, findings)
    unknown = {passage[place].word for place in passage.places("UNKNOWN")}
    findings.doubt("words that are not understood", len(unknown) > _MOST_UNKNOWN_WORDS)
    check_deduction(ask, passage, findings)
    if is_nil:
        findings.overrule("a value of 0 can be put in many ways", not is_complete)
    if len(passage.tokens) > _MOST_TOKENS:
        findings.overrule("too long")
    return findings
