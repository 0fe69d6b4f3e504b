"""Rules for r."""

from grader.sentences.facts import Facts
from grader.sentences.findings import AS_SLOPE, SIGN, Findings, Flaw, check_context
from grader.sentences.measures import Move, moves, sign_of
from grader.sentences.passage import Passage
from grader.sentences.quoting import is_quote, is_value
from grader.sentences.strength import strengths

STRENGTH = Flaw("strength", "Check the strength: how far is r from 0, whatever its sign?")
FORM = Flaw("form", "Check which form of pattern r measures.")
NO_ASSOCIATION = Flaw("no_association", "Check what r would be if the variables were unrelated.")
AS_SHARE = Flaw("read_as_percentage", "The correlation r is not a percentage of anything.")

_CLOSE = ("close_to", "nearly", "almost")
_ABOUT_A_LINE = "ABOUT A _? (?: LINE | LINEAR (?! RELATED))"


def r(passage: Passage, facts: Facts, findings: Findings) -> None:
    value = facts["r"]
    _check_strength(passage, value, findings)
    _check_direction(passage, facts, findings)
    findings.part(
        "form",
        passage.affirms("LINEAR")
        or passage.has("NOT LINEAR RELATED")
        or passage.has("[ABOUT STRONG] _? A LINE"),
    )
    findings.flaw(
        FORM, passage.affirms("(?<! WEAK) CURVED") or (passage.has("IS NOT LINEAR") and abs(value) > 0.3)
    )
    findings.maybe("direction", passage.has("[HIGH LOW] [NAME NOUN]"))
    findings.doubt("a curve", passage.affirms("CURVED"))
    findings.maybe("form", passage.has("LINE"))
    for place in passage.places("NUM"):
        number = passage[place]
        if is_r := is_quote(number, facts.values("r")):
            findings.explained.add(place)
            findings.doubt("r is used as an amount", passage.after(place, "[ANYUNIT MOVE OF NAME PER TO]"))
        if passage.is_percentage(place):
            is_square = is_quote(number, facts.values("r_squared")) and passage.has("VARIATION")
            findings.flaw(AS_SHARE, not is_square and is_r)
            findings.doubt("a percentage", not is_square or not findings.found)
        elif passage.before(place, "[UP DOWN] BY? ABOUT?") or passage.after(place, "YU"):
            findings.flaw(AS_SLOPE, is_r)
        elif passage.before(place, "RELATED [IS OF] ABOUT?") and abs(number.value) not in (0, 1):
            findings.doubt("another value of r", not is_value(number, facts.values("r")))
    check_context(passage, findings)
    is_also_right = "strength" in findings.found and findings.flaws == [STRENGTH]
    findings.overrule("the other strength may be of something else", is_also_right)


def _check_strength(passage: Passage, value: float, findings: Findings) -> None:
    allowed = set(strengths(value))
    for place in passage.places(
        "[STRONG MODERATE WEAK] (?! [CURVED VARIATION]) | [HIGH LOW] [POSITIVE NEGATIVE LINEAR]{0,2} RELATED"
        " | RELATED IS [VERY FAIRLY]? ([HIGH LOW])"
    ):
        word = {"HIGH": "strong", "LOW": "weak"}.get(passage[place].role, passage[place].role.lower())
        meant = {word}
        if passage.before(place, "MODERATE [TO OR]?") or passage.after(place, "[TO OR] MODERATE"):
            meant.add("moderate")
        # "Fairly strong" reaches down to a moderate r, but not to one that could also be called weak.
        if passage.before(place, "FAIRLY") and allowed == {"moderate"}:
            meant.add("moderate")
        if word == "moderate" and (other := passage.after(place, "[TO OR]? ([STRONG WEAK])")):
            meant.add(passage[other.start(1)].role.lower())
        if word == "moderate" and (other := passage.before(place, "([STRONG WEAK]) [TO OR]")):
            meant.add(passage[other.start(1)].role.lower())
        if passage.is_negated(place):
            findings.flaw(STRENGTH, allowed == {word} and not passage.before(place, "VERY"))
            findings.part("strength", word == "strong" and word not in allowed)
            findings.maybe("strength", True)
        elif meant & allowed:
            findings.part("strength", True)
        else:
            is_borderline = any(meant & set(strengths(abs(value) + shift)) for shift in (-0.05, 0.05))
            findings.flaw(STRENGTH, not is_borderline)
            findings.doubt("a borderline strength", is_borderline)
    is_close = any(passage[place].word in _CLOSE for place in passage.places(_ABOUT_A_LINE))
    findings.part("strength", is_close and "strong" in allowed)
    is_nearly_perfect = passage.has("ABOUT A? PERFECT")
    findings.part(
        "strength", passage.has("PERFECT") and abs(value) >= (0.85 if is_nearly_perfect else 0.9999)
    )
    findings.flaw(STRENGTH, passage.affirms("PERFECT") and abs(value) < (0.85 if is_nearly_perfect else 0.98))
    findings.maybe("strength", passage.has("[HIGH LOW GOOD PERFECT ABOUT UNKNOWN]"))
    if passage.has("NOT [LINEAR TRUE ALL A]{0,2} RELATED") or passage.affirms("UNRELATED"):
        findings.flaw(NO_ASSOCIATION, abs(value) >= 0.3 and not passage.has("CAUSE"))
        findings.doubt("no association")


def _check_direction(passage: Passage, facts: Facts, findings: Findings) -> None:
    said = {
        1 if passage[p].role == "POSITIVE" else -1
        for p in passage.places("[POSITIVE NEGATIVE]")
        if not passage.is_negated(p)
    }
    found = [move for move in moves(passage, {}) if not passage.after(move.place, "THAN NUM")]
    x_sign, y_sign = sign_of(found, "X"), sign_of(found, "Y")
    if passage.has("[UP DOWN] COMMA? SO NAME (?: BREAK | $)"):  # "as one falls, so does the other"
        said.add(1)
    elif x_sign and y_sign:
        said.add(x_sign * y_sign)
    elif not said and _pair_agrees(passage, found, facts["r"]):
        said.add(1 if facts["r"] > 0 else -1)
    elif (
        not said
        and len(found) == 1
        and (
            passage.after(found[0].place, "_{0,2} RELATED | LINEAR? LINE")
            or passage.before(found[0].place, "[STRONG MODERATE WEAK LINEAR] [AND COMMA]")
            or not found[0].side
        )
    ) or (len(found) == 1 and passage.after(found[0].place, "LINEAR? WITH NAME")):
        said.add(found[0].sign)
    elif found:
        findings.doubt(
            "an unclear direction", not said or any(move.sign < 0 for move in found) == (facts["r"] > 0)
        )
    findings.part("direction", said)
    findings.flaw(SIGN, any(sign * facts["r"] < 0 for sign in said))
    findings.overrule("both signs are named", passage.affirms("POSITIVE") and passage.affirms("NEGATIVE"))


def _pair_agrees(passage: Passage, found: list[Move], r: float) -> bool:
    """True for "the more you train, the lower it gets", whatever the words for the variables.

    Those words could reverse the sense, so a pair that disagrees with r is not taken for a flaw.
    """
    if len(found) != 2 or any(passage.is_negated(move.place) for move in found):
        return False
    one, other = found
    is_one_statement = passage.sentence_of[one.place] == passage.sentence_of[other.place]
    return is_one_statement and other.place - one.place > 1 and one.sign * other.sign * r > 0
