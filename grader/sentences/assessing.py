"""Mark a sentence by its rubric.

spelling   typed text -> words and numbers
lexicon    words -> roles, from the glossary and the problem's own names and units
passage    the row of roles, with negation worked out, in which the rules look for patterns
the rules  one function for each question notes parts, flaws and doubts
confidence a zero stands only where the wording is plain enough to be sure of it
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from grader.answers import Unreadable
from grader.sentences import association, errors, glossary, intercept, interval, nil, slope
from grader.sentences.conclusion import conclusion
from grader.sentences.confidence import check_zero
from grader.sentences.context import Context
from grader.sentences.extrapolation import extrapolation
from grader.sentences.facts import Facts
from grader.sentences.findings import SIGN, Findings, check_claims, check_other_numbers
from grader.sentences.heaps import check_heap
from grader.sentences.lexicon import lexicon_for
from grader.sentences.measures import moves, sign_of
from grader.sentences.passage import Passage
from grader.sentences.rubrics import RUBRICS

_RULES: dict[str, Callable[[Passage, Facts, Findings], None]] = {
    "interpret_slope": slope.slope,
    "interpret_intercept": intercept.intercept,
    "interpret_slope_ci": interval.slope_ci,
    "interpret_r": association.r,
    "interpret_r_squared": association.r_squared,
    "interpret_residual": errors.residual,
    "interpret_s": errors.s,
    "conclusion": conclusion,
    "extrapolation": extrapolation,
}
# Wording that each question's rules do not weigh, and that could make a full answer false.
_OTHER_MATTERS = {
    "interpret_slope": "[EXACTLY SURELY OWING PERFECT VARIATION STRONG WEAK CHANCE] | ALL NOUN"
    " | PER NUM? NOUN WILL",
    "interpret_intercept": "[VARIATION CHANCE SURELY] | EXACTLY (?! NUM XU) | (?<! A) ALL NOUN",
    "interpret_slope_ci": "[EXACTLY SURELY VARIATION] | SO _{0,3} SLOPE IS NUM",
    "interpret_r": "[EXACTLY OWING CHANCE] | SLOPE [IS OF] NUM | ALL [NOUN DATA] | PER [NOUN DATA]",
    "interpret_r_squared": "[EXACTLY PERFECT SLOPE] | ALL DATA | DATA _{0,2} ON LINE | Y EXPLAIN X",
    "interpret_residual": "[SLOPE VARIATION CHANCE]",
    "interpret_s": "[SLOPE EXPLAIN CHANCE]",
    "conclusion": "[EXACTLY PERFECT] | OWING X | ALL NOUN | NULL IS UNKNOWN"
    " | X WILL? [UP DOWN] Y (?: BREAK | $)",
    "extrapolation": "[CURVED CAUSE PROVE]",
}
_DENIAL = "(?<! MAY) [IS HAS] (?: NOT [LINEAR TRUE A]{0,2} [RELATED EFFECT] | UNRELATED) | X NOT [EFFECT PREDICT]"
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
    # It is right only for the student's own numbers.
    uses_own: bool


def assess(ask: str, text: str, context: Context, waived: frozenset[str] = frozenset()) -> Assessment:
    parts = [part for part in RUBRICS[ask].parts if part not in waived]
    try:
        passage = Passage(text, lexicon_for(context.x, context.y, context.story))
    except Unreadable:
        return Assessment((), tuple(parts), (), is_sure=False, uses_own=False)
    readings = [(_examine(ask, passage, facts), facts) for facts in _versions(context)]
    findings, facts = min(readings, key=lambda reading: _shortfall(reading[0], parts))
    return Assessment(
        found=tuple(part for part in parts if part in findings.found),
        missing=tuple(part for part in parts if part not in findings.found),
        faults=tuple((flaw.code, flaw.says) for flaw in findings.flaws),
        is_sure=findings.is_sure(parts),
        uses_own=bool(facts.own),
    )


def _versions(context: Context) -> Iterator[Facts]:
    """The key comes first, so that it wins a tie."""
    solution = context.solution
    yield Facts(context, solution)
    if solution.mirror is not solution:
        yield Facts(context, solution.mirror)
    if context.own:
        yield Facts(context, solution, context.own)


def _shortfall(findings: Findings, parts: list[str]) -> tuple[bool, int, bool]:
    return bool(findings.flaws), 0 if findings.flaws else -len(findings.found), not findings.is_sure(parts)


def _examine(ask: str, passage: Passage, facts: Facts) -> Findings:
    findings = Findings()
    check_heap(passage, findings)
    if findings.flaws:
        return findings
    is_nil = ask.startswith("interpret") and facts.exact(RUBRICS[ask].needs[-1]) == 0
    (_RULES | nil.RULES if is_nil else _RULES)[ask](passage, facts, findings)
    if ask != "extrapolation":
        check_claims(passage, findings)
    check_other_numbers(passage, facts, findings)
    _check_remarks(ask, passage, facts, findings)
    unknown = {passage[place].word for place in passage.places("UNKNOWN")}
    findings.doubt("words that are not understood", len(unknown) > _MOST_UNKNOWN_WORDS)
    check_zero(passage, findings)
    if is_nil:
        is_complete = not findings.flaws and findings.found >= RUBRICS[ask].parts.keys()
        findings.overrule("a value of 0 can be put in many ways", not is_complete)
    if len(passage.tokens) > _MOST_TOKENS:
        findings.overrule("too long")
    return findings


def _check_remarks(ask: str, passage: Passage, facts: Facts, findings: Findings) -> None:
    """A right answer can go on to say something false, on a matter that its own rules do not look at."""
    findings.doubt("a remark on another matter", passage.affirms(_OTHER_MATTERS[ask]))
    findings.doubt("may predict x from y", passage.has("[TO FOR] PREDICT X | [SLOPE LINE] [OF FOR] X ON Y"))
    if ask not in ("conclusion", "interpret_r") and facts.exact("slope") != 0:
        findings.doubt("denies the association", passage.has(_DENIAL))
    if {SIGN, errors.OVER_UNDER} & set(findings.flaws):
        is_appraised = any(token.word.startswith(glossary.APPRAISALS) for token in passage.tokens)
        findings.overrule("better may mean less", is_appraised)
    if ask in ("interpret_intercept", "interpret_r_squared") and (b1 := facts.exact("slope")):
        found = [move for move in moves(passage, {}) if not passage.after(move.place, "THAN")]
        said = (sign_of(found, "X") or 1) * (sign_of(found, "Y") or 0)
        is_opposed = said * b1 < 0 or passage.affirms(f"{'NEGATIVE' if b1 > 0 else 'POSITIVE'} _? RELATED")
        findings.doubt("a remark on the direction", is_opposed and not passage.has("DOWN _{0,2} VARIATION"))
