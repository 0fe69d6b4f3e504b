"""Mark a sentence by its rubric.

spelling   typed text -> words and numbers
lexicon    words -> roles, from the glossary and the problem's own names and units
passage    the row of roles, with negation worked out, in which the rules look for patterns
the rules  one function for each question notes parts, flaws and doubts
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from grader.answers import Unreadable
from grader.sentences import association, coefficients, errors, glossary
from grader.sentences.conclusion import conclusion
from grader.sentences.context import Context
from grader.sentences.extrapolation import extrapolation
from grader.sentences.facts import Facts
from grader.sentences.findings import Findings, Flaw, check_claims, check_other_numbers
from grader.sentences.lexicon import lexicon_for
from grader.sentences.passage import Passage
from grader.sentences.rubrics import RUBRICS

KEYWORDS = Flaw("keywords", "This is a list of words. Put them into a sentence that says something.")

_RULES: dict[str, Callable[[Passage, Facts, Findings], None]] = {
    "interpret_slope": coefficients.slope,
    "interpret_intercept": coefficients.intercept,
    "interpret_slope_ci": coefficients.slope_ci,
    "interpret_r": association.r,
    "interpret_r_squared": association.r_squared,
    "interpret_residual": errors.residual,
    "interpret_s": errors.s,
    "conclusion": conclusion,
    "extrapolation": extrapolation,
}
# Past this an answer is an essay, with more in it than the rules can account for.
_MOST_TOKENS = 120
_MOST_UNKNOWN_WORDS = 5
_JOINING = {*glossary.GRAMMAR, "GLUE"} - {"COMMA", "STOP", "NOT", "PER"}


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
    findings, facts = min(readings, key=lambda reading: _shortfall(reading[0]))
    return Assessment(
        found=tuple(part for part in parts if part in findings.found),
        missing=tuple(part for part in parts if part not in findings.found),
        faults=tuple((flaw.code, flaw.says) for flaw in findings.flaws),
        is_sure=findings.is_sure,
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


def _shortfall(findings: Findings) -> tuple[bool, int, bool]:
    return bool(findings.flaws), 0 if findings.flaws else -len(findings.found), not findings.is_sure


def _examine(ask: str, passage: Passage, facts: Facts) -> Findings:
    findings = Findings()
    cohesion = _cohesion(passage)
    if cohesion < 0.14:
        findings.flaw(KEYWORDS)
        return findings
    findings.doubt("may be a list of words", cohesion < 0.25)
    _RULES[ask](passage, facts, findings)
    check_claims(passage, findings)
    check_other_numbers(passage, facts, findings)
    unknown = {passage[place].word for place in passage.places("UNKNOWN")}
    findings.doubt(
        "words that are not understood", len(unknown) > (_MOST_UNKNOWN_WORDS if findings.found else 2)
    )
    if len(passage.tokens) > _MOST_TOKENS:
        findings.overrule("too long")
    return findings


def _cohesion(passage: Passage) -> float:
    """The share of words that join others into a sentence. A short or foreign answer is let off."""
    words = [token for token in passage.words if token.role not in ("COMMA", "STOP", "PERCENT")]
    if len(words) < 7 or len(passage.places("UNKNOWN")) > len(words) / 3:
        return 1
    joins = sum(token.role in _JOINING or token.word == ":" for token in passage.words)
    joins += len(passage.places("NUM [XU YU U] | PER [NUM EXTRA XU U] | NAME [UP DOWN] NUM"))
    return joins / len(words)
