"""Rules for the conclusion of a test of the slope."""

from grader.sentences.facts import Facts
from grader.sentences.findings import PROOF, SIGN, Findings, Flaw, check_context
from grader.sentences.measures import moves, sign_of
from grader.sentences.passage import Passage
from grader.sentences.quoting import is_quote
from grader.stats.graph import Alternative
from grader.stats.significance import rejections

DECISION = Flaw("decision", "Compare the p-value with α again, and check which decision follows.")
ACCEPTS_NULL = Flaw("accepts_null", "A test can never show that the null hypothesis is true.")
COMPARISON = Flaw("comparison", "Check the p-value, and how it compares with α.")
CLAIM = Flaw("claim", "Check that your claim is the one that the test supports.")
HYPOTHESES = Flaw("hypotheses", "Check which claim is the null hypothesis, the one that is tested.")
P_AS_CHANCE = Flaw("probability", "The p-value is not the probability that a hypothesis is true.")

_CLAIM = (
    "[RELATED UNRELATED SLOPE BETA] | Y _? CHANGE | EFFECT | PREDICT | [X Y YU] _{0,4} [UP DOWN]"
    " | [UP DOWN] [X Y]"
)
# The words that spell out a hypothesis, which claim nothing.
_GLOSS = (
    "NULL (?: [THAT OF] [^BREAK AND OPEN]{1,12} (?: AND NAME [^BREAK AND]{0,6})? | OPEN _{1,10} CLOSE"
    " | COMMA [BETA SLOPE] _{1,3}) | REJECT [BETA SLOPE] IS NUM"
    " | REJECT [THAT OF]? (?: IT IS)? (?: NOT LINEAR? RELATED | _{1,3} UNRELATED)"
)


def conclusion(passage: Passage, facts: Facts, findings: Findings) -> None:
    rejects = facts.rejects
    _check_decision(passage, rejects, findings)
    _check_link(passage, facts, rejects, findings)
    _check_claim(passage, facts, rejects, findings)
    findings.flaw(
        P_AS_CHANCE,
        passage.affirms(
            "CHANCE _{0,2} NULL | IS CHANCE THAT _* [RELATED UNRELATED] | NUM ANYUNIT CHANCE THAT _* RELATED"
        ),
    )
    findings.doubt(
        "a probability",
        passage.has("(?<! BY) CHANCE")
        and not any(_is_supposed(passage, place) for place in passage.places(_CLAIM)),
    )
    findings.flaw(PROOF, passage.affirms("SURELY _{0,4} [RELATED SLOPE UP DOWN EFFECT]"))
    findings.flaw(
        PROOF,
        any(
            passage[place].value == 100 and not passage.is_negated(place)
            for place in passage.places("NUM ANYUNIT CONFIDENT")
        ),
    )
    check_context(passage, findings)


def _check_decision(passage: Passage, rejects: bool, findings: Findings) -> None:
    said = set()
    for place in passage.places("REJECT | ACCEPT | KEEP (?= _? NULL) | (?<= NULL IS) KEEP"):
        role, is_negated = passage[place].role, passage.is_negated(place)
        if passage.before(place, "NULL [OF THAT] _{1,10} IS"):
            is_negated = bool(passage.before(place, "NOT IS?"))
        of_alternative = passage.after(place, "ALTERNATIVE") or passage.before(place, "ALTERNATIVE IS")
        if role == "REJECT" and of_alternative:
            findings.flaw(HYPOTHESES)
        elif role == "ACCEPT" and not of_alternative:
            findings.flaw(ACCEPTS_NULL, not is_negated and passage.has("NULL"))
            findings.doubt("accepts something", not is_negated)
        else:
            said.add((role != "KEEP") != is_negated)
    findings.flaw(ACCEPTS_NULL, passage.affirms("NULL IS [TRUE ACCURATE]"))
    findings.part("decision", said)
    findings.flaw(DECISION, said == {not rejects})
    findings.doubt("both decisions", len(said) == 2)
    findings.maybe("decision", passage.has("[SIGNIFICANT NULL ALTERNATIVE]"))


def _check_link(passage: Passage, facts: Facts, rejects: bool, findings: Findings) -> None:
    p, alpha = facts["p_slope"], facts.context.alpha
    numbers = passage.places("NUM")
    shares = {place: passage[place].value / (100 if passage.is_percentage(place) else 1) for place in numbers}
    levels = [place for place in numbers if abs(shares[place] - alpha) < 1e-9]
    # A bare 0 or −0.001 is a null value, though it would pass for a tiny p.
    nulls = [
        place
        for place in numbers
        if shares[place] == facts["null_value"] and (shares[place] or passage[place].place >= 1)
    ]
    quotes = [
        place for place in numbers if place not in nulls and is_quote(passage[place], facts.values("p_slope"))
    ]
    findings.part("link", levels or quotes or passage.has("P"))
    findings.explained.update(levels, quotes)
    findings.doubt("a negative p-value", any(shares[place] < 0 for place in quotes))
    for place in passage.places("P [IS OF OPEN ABOUT]{1,3} (NUM)"):
        is_tiny = shares[place] < 0.002 and p < 0.002
        findings.explained.update([place] * is_tiny)
        findings.flaw(
            COMPARISON,
            place not in quotes
            and shares[place] < 1
            and place not in levels
            and rejects not in rejections(shares[place], alpha),
        )
        findings.doubt(
            "another p-value", place not in quotes and not (is_tiny or shares[place] == 0 < 0.01 - p)
        )
    for match in passage.matches(
        "(?: ([UP DOWN]) THAN | ([ABOVE BELOW])) [ALPHA A IS OF]{0,4}? (NUM | ALPHA (?! [IS OF]{0,1} NUM))"
    ):
        place, target = match.start(), match.end() - 1
        subject = passage.before(place, "([P ALPHA SLOPE BETA T]) [^STOP P ALPHA SLOPE BETA T]{0,10}")
        limit = alpha if passage[target].role == "ALPHA" else shares[target]
        is_about_p = passage[subject.start(1)].role == "P" if subject else limit == alpha
        findings.doubt(
            "another statistic is compared with the level",
            subject and passage[subject.start(1)].role in ("T", "SLOPE") and limit == alpha,
        )
        if is_about_p and 0 < limit < 1:
            is_below = (passage[place].role in ("DOWN", "BELOW")) != passage.is_negated(place)
            is_level = abs(limit - alpha) < 1e-9
            is_true = (
                is_below == rejects if is_level else is_below in rejections(p, limit) or target in quotes
            )
            findings.flaw(COMPARISON, not is_true)
            findings.part("link", True)
            findings.explained.add(target)
            findings.doubt("another level", limit > 0.01 and not is_level and target not in quotes)
    for place in passage.places("[NUM ALPHA] IS? ([UP DOWN ABOVE BELOW]) THAN? P"):
        findings.doubt("the level is compared with p", (passage[place].role in ("UP", "ABOVE")) != rejects)
    findings.maybe("link", passage.has("[T ALPHA INTERVAL CONFIDENT]"))


def _check_claim(passage: Passage, facts: Facts, rejects: bool, findings: Findings) -> None:
    glossed: set[int] = set()
    for match in passage.matches(_GLOSS):
        glossed.update(range(*match.span()))
        roles = [token.role for token in passage.tokens[match.start() : match.end()]]
        says_none = (roles.count("NOT") + roles.count("UNRELATED")) % 2 != (
            "NUM" in roles
        ) and "CHANGE" not in roles
        findings.flaw(HYPOTHESES, not says_none and {"NOT", "NUM", "SLOPE"} <= set(roles))
        findings.doubt("an unusual null hypothesis", not says_none)
    claims = [
        place
        for place in passage.places(_CLAIM)
        if place not in glossed
        and not _is_supposed(passage, place)
        and not passage.before(place, "CAUSE _?")
        and not passage.after(place - 1, "(?<= A) SLOPE | (?<= SAMPLE) SLOPE | PREDICT [THIS IT]")
    ]
    stances = {_stance(passage, place) for place in claims}
    is_worded = passage.has("[EVIDENCE SIGNIFICANT]") or (
        not rejects and (passage.denies("CONCLUDE") or passage.has("DATA NOT HAS"))
    )
    findings.part("claim", claims and passage.has("X") and passage.has("Y"))  # more than nothing
    findings.part("evidence", claims and is_worded)
    findings.maybe("evidence", claims and passage.has("[CONCLUDE LIKELY CONFIDENT DATA]"))
    findings.doubt("the claim may be paraphrased", not claims and passage.has("[NAME NOUN]"))
    if rejects:
        findings.flaw(CLAIM, stances and "effect" not in stances)
    else:
        findings.flaw(CLAIM, stances == {"effect"})
        findings.flaw(ACCEPTS_NULL, stances == {"none"})
    for place in passage.places("EVIDENCE _{0,3} SLOPE [^BREAK NOT CHANGE]{0,5} IS ABOUT? (NUM)"):
        findings.doubt("evidence for one value", passage[place].value)
    findings.doubt("claims that differ", len(stances) > 1)
    findings.doubt(
        "evidence of the wrong weight",
        passage.affirms("WEAK") if rejects else passage.affirms("[STRONG ENOUGH] EVIDENCE"),
    )
    if claims:
        _check_side(passage, facts, rejects, findings)


def _is_supposed(passage: Passage, place: int) -> bool:
    """True within "if there were no association", which explains p and claims nothing."""
    opening = passage.before(place, "(WHEN) [^BREAK P]{0,5}")
    return opening is not None and passage[opening.start(1)].word in ("if", "assuming", "suppose")


def _stance(passage: Passage, place: int) -> str:
    """ "effect", "none" for the claim that there is no effect, or "open" for a lack of evidence."""
    frame = passage.before(place, "([EVIDENCE CONCLUDE ENOUGH CONFIDENT]) _{0,14}")
    is_doubted = bool(frame and passage.is_negated(frame.start(1)))
    is_doubted |= bool(
        passage.before(
            place,
            "LOW EVIDENCE _{0,12} | EVIDENCE IS NOT _{0,12} | NOT [CAN WE HAS]{0,2} HAS _{0,8}"
            " | CAN NOT _{0,8} | [MAY CAN] [IS HAS] _{0,3}",
        )
    )
    if (
        is_doubted
        or passage.before(place, "NOT A? SIGNIFICANT _{0,3}")
        or passage.after(
            place, "_{0,8} NOT VERY? [SIGNIFICANT STRONG ENOUGH EVIDENCE] | _{0,8} IS [WEAK NOT] BREAK"
        )
    ):
        return "open"
    if passage[place].role in ("SLOPE", "BETA"):
        if passage.after(place, "_{0,8} [MAY CAN] IS NUM"):
            return "open"
        if equal := passage.after(place, "[^BREAK NOT CHANGE UP DOWN OPEN]{0,8} (?: IS NUM | NOT CHANGE)"):
            return "none" if passage[equal.end() - 1].value == 0 else "effect"
        return "effect"
    return "none" if passage.is_negated(place) != (passage[place].role == "UNRELATED") else "effect"


def _check_side(passage: Passage, facts: Facts, rejects: bool, findings: Findings) -> None:
    """A one-sided test has a direction, and a null value other than 0 belongs in the claim."""
    alternative, null_value = facts.context.setting.alternative, facts["null_value"]
    said = {1 if passage[place].role == "POSITIVE" else -1 for place in passage.places("[POSITIVE NEGATIVE]")}
    for place in passage.places("[SLOPE BETA] [^BREAK P]{0,10}? ([UP DOWN ABOVE BELOW]) THAN? NUM"):
        said.add(1 if passage[place].role in ("UP", "ABOVE") else -1)
    if not null_value:
        found = [move for move in moves(passage, {}) if not passage.after(move.place, "THAN [NUM ALPHA]")]
        if y_sign := sign_of(found, "Y"):
            said.add(y_sign * (sign_of(found, "X") or 1))
    expected = {Alternative.LESS: -1, Alternative.GREATER: 1}.get(alternative or Alternative.TWO_SIDED, 0)
    slope = facts.exact("slope")
    direction = expected or (0 if slope is None else 1 if slope > null_value else -1)
    findings.flaw(SIGN, rejects and said == {-direction})
    findings.doubt("the other side", -direction in said)
    findings.doubt("a one-sided test with no side", expected and not said)
    quotes_null = any(is_quote(passage[place], [null_value]) for place in passage.places("NUM"))
    findings.doubt("the null value is not in the claim", null_value and not quotes_null)
