"""A right answer can go on to say something false, on a matter that its own rules do not look at."""

from grader.sentences.facts import Facts
from grader.sentences.findings import Findings, is_quote, is_value
from grader.sentences.measures import moves, sign_of
from grader.sentences.passage import Passage

# Wording that each question's rules do not weigh, and that could make a full answer false.
_OTHER_MATTERS = {
    "interpret_slope": "[EXACTLY SURELY OWING PERFECT VARIATION STRONG WEAK CHANCE EXPLAIN RESIDUAL SD]"
    " | ALL [NOUN X] | PER NUM? NOUN WILL | START FROM",
    "interpret_intercept": "[VARIATION CHANCE SURELY RESIDUAL] | EXACTLY (?! NUM XU) | (?<! A) ALL NOUN"
    " | CHANGE IN Y | X [UP DOWN] BY NUM | X IS [ABOVE BELOW] NUM | LINE XLETTER",
    "interpret_slope_ci": "[EXACTLY SURELY VARIATION RESIDUAL INTERCEPT] | SO _{0,3} SLOPE IS NUM"
    " | NUM OR NUM | PER NOUN TRUE",
    "interpret_r": "[EXACTLY OWING CHANCE BAD] | SLOPE [IS OF] NUM | ALL [NOUN DATA] | PER [NOUN DATA]"
    " | [BECAUSE SO] _{0,4} SLOPE (?! IS [POSITIVE NEGATIVE]) | SO X UNKNOWN Y | [UP DOWN] Y NUM",
    "interpret_r_squared": "[EXACTLY PERFECT SLOPE] | ALL DATA | DATA _{0,2} ON LINE | Y EXPLAIN X"
    " | IN [RESIDUAL PREDICT] | ATLEAST NUM",
    "interpret_residual": "[SLOPE VARIATION CHANCE TIMES SD MEAN TYPICAL ALL PER EXACTLY] | NOUN WILL HAS",
    "interpret_s": "[SLOPE EXPLAIN CHANCE TIMES ATLEAST] | (?<! [TYPICAL MEAN]) PREDICT Y TYPICAL? [CHANGE VARIATION]"
    " _? BY | ^ MEAN OF RESIDUAL",
    "conclusion": "[EXACTLY PERFECT CURVED INTERCEPT] | OWING X | ALL NOUN | NULL IS UNKNOWN"
    " | X WILL? [UP DOWN] Y (?: BREAK | $) | IN THIS SAMPLE | R [ABOVE BELOW] NUM",
    "extrapolation": "[CURVED CAUSE PROVE] | SURELY [UP DOWN] | [OUTSIDE INSIDE] RANGE OF Y",
}
_DENIAL = (
    "(?<! MAY) [IS HAS] (?: NOT [LINEAR TRUE A]{0,2} [RELATED EFFECT] | UNRELATED) | X CAN? NOT [EFFECT PREDICT]"
)
_STATISTICS = {"R": "r", "RSQUARED": "r_squared", "INTERCEPT": "intercept"}


def check_remarks(ask: str, passage: Passage, facts: Facts, findings: Findings) -> None:
    findings.doubt("a remark on another matter", passage.affirms(_OTHER_MATTERS[ask]))
    findings.doubt("may predict x from y", passage.has("[TO FOR] PREDICT X | [SLOPE LINE] [OF FOR] X ON Y"))
    slope, r = facts.exact("slope") or 0, facts.exact("r") or 0
    if ask != "conclusion" and (slope or r) and (ask != "interpret_r" or abs(r) > 0.5):
        findings.doubt("denies the association", passage.has(_DENIAL))
    if ask != "interpret_r":
        findings.doubt("calls a strong fit weak", abs(r) > 0.8 and passage.affirms("[WEAK BAD] [LINE RELATED]"))
    if ask in ("interpret_intercept", "interpret_r_squared", "interpret_slope_ci"):
        findings.doubt("a remark on the direction", _is_opposed(passage, slope))
    if ask == "interpret_slope_ci" and (p := facts.exact("p_slope")) is not None:
        is_significant = p < 1 - facts["level"]
        says_not = passage.denies("SIGNIFICANT") or passage.has("SO _{0,3} [CAN MAY] IS NUM BREAK?$")
        findings.doubt("a remark on the test", says_not if is_significant else passage.affirms("SIGNIFICANT"))
    for match in passage.matches("[R RSQUARED INTERCEPT] [IS OF] ABOUT? NUM"):
        name, number = _STATISTICS[passage[match.start()].role], passage[match.end() - 1]
        is_true = (is_value if name == "r" else is_quote)(number, facts.values(name))
        findings.doubt("another value of a statistic", not is_true and abs(number.value) not in (0, 1))


def _is_opposed(passage: Passage, slope: float) -> bool:
    """True if a statement with no number in it has y move the wrong way."""
    found = [
        move
        for move in moves(passage, {})
        if not passage.after(move.place, "THAN | _* NUM") and not passage.before(move.place, "NUM _*")
    ]
    said = (sign_of(found, "X") or 1) * (sign_of(found, "Y") or 0)
    is_opposed = said * slope < 0 or passage.affirms(f"{'NEGATIVE' if slope > 0 else 'POSITIVE'} _? RELATED")
    return bool(slope) and is_opposed and not passage.has("DOWN _{0,2} VARIATION")
