"""A right answer can go on to say something false, on a matter that its own rules do not look at."""

from grader.answers.words import word_set
from grader.sentences.facts import Facts
from grader.sentences.findings import Findings
from grader.sentences.measures import moves, sign_of
from grader.sentences.passage import Passage
from grader.sentences.quoting import is_quote, is_value
from grader.stats.significance import rejections

# Words that make a claim. Each question's rules weigh a few of them, and the rest are for a person.
_CLAIMS = word_set("""
    ALL EXACTLY SURELY PERFECT CHANCE OWING ATLEAST ATMOST MOSTLY TIMES PERCENT
    STRONG WEAK CURVED VARIATION EXPLAIN SIGNIFICANT ACCURATE SLOPE INTERCEPT RESIDUAL SD
""")
_WEIGHED = {
    "interpret_slope": "SLOPE",
    "interpret_intercept": "INTERCEPT WEAK ACCURATE EXACTLY ALL",
    "interpret_slope_ci": "SLOPE ALL PERCENT ATLEAST ATMOST SIGNIFICANT CHANCE EXPLAIN TIMES MOSTLY",
    "interpret_r": "STRONG WEAK PERFECT CURVED VARIATION EXPLAIN PERCENT SLOPE",
    "interpret_r_squared": "VARIATION EXPLAIN OWING PERCENT MOSTLY ALL STRONG WEAK",
    "interpret_residual": "RESIDUAL",
    "interpret_s": "RESIDUAL SD VARIATION",
    "conclusion": "SLOPE SIGNIFICANT STRONG WEAK CHANCE OWING PERCENT ATLEAST ATMOST EXPLAIN ACCURATE",
    "extrapolation": " ".join(_CLAIMS - {"CURVED"}),
}
# Turns of phrase that could make a full answer false.
_OTHER_MATTERS = {
    "interpret_slope": "PER NUM? NOUN WILL | START FROM | ^ AT NUM XU BREAK | ACTUAL AND PREDICT",
    "interpret_intercept": "EXACTLY (?! NUM XU) | CHANGE IN Y | X [UP DOWN] BY NUM | X IS [ABOVE BELOW] NUM"
    " | LINE XLETTER | (?<! A) ALL [NOUN WITH THAT] | OFF BY NUM | [MOST LEAST] Y | BETWEEN NUM .* NUM YU"
    " | MEAN Y [IN OF] [DATA SAMPLE]",
    "interpret_slope_ci": "SO _{0,3} SLOPE IS NUM | NUM OR [ABOVE BELOW]? NUM | PER NOUN TRUE | SAMPLE TRUE"
    " | [UP DOWN] TO BETWEEN | TRUE RELATED OF | SLOPE [OF ON NAME]* CHANGE",
    "interpret_r": "BAD | SLOPE [IS OF] NUM | PER [NOUN DATA] | PER [XU X UNIT] _* NUM | [UP DOWN] Y NUM"
    " | WILL [UP DOWN] Y | [BECAUSE SO] _{0,4} SLOPE (?! IS [POSITIVE NEGATIVE])",
    "interpret_r_squared": "ALL [DATA X] | DATA _{0,2} ON LINE | Y EXPLAIN X | IN PREDICT | PER XU"
    " | (?: ^ | BREAK) X IS EXPLAIN | EXPLAIN BY (?: MEAN | UNKNOWN? OFF) (?! X)",
    "interpret_residual": "[MEAN TYPICAL PER] | NOUN WILL HAS | IS PREDICT TO _{0,4} THAN LINE",
    "interpret_s": "(?<! [TYPICAL MEAN]) PREDICT Y TYPICAL? [CHANGE VARIATION] _? BY | ^ MEAN OF RESIDUAL"
    " | PER _{0,2} [X XU] | NUM YU UNKNOWN (?: BREAK | $) | ^ VARIATION OF",
    "conclusion": "OWING X | NULL IS [UNKNOWN IMPOSSIBLE] | X WILL? [UP DOWN] Y (?: BREAK | $)"
    " | IN THIS SAMPLE"
    " | R [ABOVE BELOW] NUM | NUM PERCENT OF (?! UNKNOWN (?: BREAK | $) | SAMPLE | ALPHA)"
    " | REJECT [DATA LINE] (?: BREAK | $) | RELATED IS VERY? STRONG (?! ENOUGH) | MEAN X AND MEAN Y",
    "extrapolation": "[CAUSE PROVE PERFECT] | SURELY [UP DOWN] | [EXACTLY SURELY] _? NUM YU"
    " | [OUTSIDE INSIDE] (?: RANGE OF Y | CONFIDENT)",
}
_DENIAL = (
    "(?<! MAY) [IS HAS] (?: ABOUT? NOT [LINEAR TRUE A]{0,2} [RELATED EFFECT] | UNRELATED)"
    " | X CAN? NOT [EFFECT PREDICT]"
)
_STATISTICS = {"R": "r", "RSQUARED": "r_squared", "INTERCEPT": "intercept"}
_SOFTENERS = ("just", "little", "bit", "slightly")


def check_remarks(ask: str, passage: Passage, facts: Facts, findings: Findings) -> None:
    unweighed = " ".join(sorted(_CLAIMS - word_set(_WEIGHED[ask])))
    findings.doubt("a claim that no rule weighs", passage.affirms(f"[{unweighed}]"))
    findings.doubt("a remark on another matter", passage.affirms(_OTHER_MATTERS[ask]))
    findings.doubt("may predict x from y", passage.has("[TO FOR] PREDICT X | [SLOPE LINE] [OF FOR] X ON Y"))
    findings.doubt("may name another variable", any(_is_renamed(passage, side) for side in "XY"))
    if ask.startswith("interpret"):
        findings.doubt("an inference in unknown words", passage.has("SO _* [X Y] UNKNOWN _{0,2} [X Y]"))
        findings.doubt("a value is denied", passage.has("IS NOT HEDGE{0,2} NUM"))
    if ask not in ("interpret_slope_ci", "conclusion", "extrapolation"):
        findings.doubt("a bound", any(_is_bound(passage, place, facts) for place in findings.explained))
    _check_against_data(ask, passage, facts, findings)


def _check_against_data(ask: str, passage: Passage, facts: Facts, findings: Findings) -> None:
    """Remarks that are welcome where the data bear them out."""
    slope, r = facts.exact("slope") or 0, facts.exact("r") or 0
    if ask != "conclusion" and (slope or r) and (ask != "interpret_r" or abs(r) > 0.5):
        findings.doubt("denies the association", passage.has(_DENIAL))
    if ask != "interpret_r" and abs(r) > 0.8:
        findings.doubt("calls a strong fit weak", passage.affirms("[WEAK BAD] [LINE RELATED]"))
    if ask in ("interpret_intercept", "interpret_r_squared", "interpret_slope_ci"):
        findings.doubt("a remark on the direction", _is_opposed(passage, slope))
    if ask == "interpret_intercept" and (ends := facts.x_range):
        is_inside = ends[0] <= 0 <= ends[1]
        findings.doubt(
            "a remark on the range", passage.affirms("[OUTSIDE EXTRAPOLATE]" if is_inside else "INSIDE")
        )
    if ask == "interpret_slope_ci" and (p := facts.exact("p_slope")) is not None:
        said = _says_significant(passage)
        findings.doubt(
            "a remark on the test", len(said) == 1 and said.isdisjoint(rejections(p, 1 - facts["level"]))
        )
    for match in passage.matches("[R RSQUARED INTERCEPT] [IS OF] ABOUT? NUM"):
        name, number = _STATISTICS[passage[match.start()].role], passage[match.end() - 1]
        is_true = (is_value if name == "r" else is_quote)(number, facts.values(name))
        findings.doubt("another value of a statistic", not is_true and abs(number.value) not in (0, 1))


def _says_significant(passage: Passage) -> set[bool]:
    """From the word itself, or from whether 0 is said to be in the interval."""
    said = {not passage.is_negated(place) for place in passage.places("SIGNIFICANT")}
    for place in passage.places("(?: THAT | INTERVAL | IT | [CAN MAY] IS) NOT? (NUM) (?: BREAK | $)"):
        if passage[place].value == 0:
            said.add(passage.is_negated(place))
    return said


def _is_renamed(passage: Passage, side: str) -> bool:
    """True for "leg length", if that is all that is said of a variable called "arm length"."""
    mentions = passage.places(f"[{side} {side}U]")
    return bool(mentions) and all(
        passage[place].word in passage.lexicon.qualified[side] and passage.before(place, "UNKNOWN")
        for place in mentions
    )


def _is_bound(passage: Passage, place: int, facts: Facts) -> bool:
    """True for "less than 2", where 2 is the value. A share may be put as "over 90%", if it is."""
    bound = passage.before(place, "([UP DOWN]) THAN ABOUT? | ([ABOVE BELOW])")
    if not bound or not passage.is_percentage(place):
        is_rough = any(token.word in _SOFTENERS for token in passage.words)
        return bool(bound) and not is_rough and not passage.after(place, "[XU U]")
    is_above = passage[bound.start()].role in ("UP", "ABOVE")
    return is_above != (100 * (facts.exact("r_squared") or 0) > passage[place].value)


def _is_opposed(passage: Passage, slope: float) -> bool:
    """True if a statement with no number in it has y move the wrong way."""
    found = [
        move
        for move in moves(passage, {})
        if not passage.after(move.place, "THAN | _* NUM")
        and not passage.before(move.place, "NUM [^BREAK AND]*")
    ]
    said = (sign_of(found, "X") or 1) * (sign_of(found, "Y") or 0)
    other = "NEGATIVE" if slope > 0 else "POSITIVE"
    is_opposed = said * slope < 0 or passage.affirms(f"{other} _? RELATED | RELATED IS {other}")
    return bool(slope) and is_opposed and not passage.has("DOWN _{0,2} VARIATION")
