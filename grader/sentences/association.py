"""Rules for r and R²."""

from grader.sentences.facts import Facts
from grader.sentences.findings import (
    AS_SLOPE,
    NUMBER,
    SIGN,
    SWAPPED,
    Findings,
    Fit,
    Flaw,
    check_context,
    check_not_a_count,
    fit,
    is_quote,
    is_value,
)
from grader.sentences.measures import Move, moves, sign_of
from grader.sentences.passage import Passage
from grader.sentences.strength import strengths

STRENGTH = Flaw("strength", "Check the strength: how far is r from 0, whatever its sign?")
FORM = Flaw("form", "Check which form of pattern r measures.")
NO_ASSOCIATION = Flaw("no_association", "Check what r would be if the variables were unrelated.")
AS_SHARE = Flaw("read_as_percentage", "The correlation r is not a percentage of anything.")
OF_POINTS = Flaw("share_of_points", "R² does not count points or cases.")
ACCURACY = Flaw("accuracy", "R² does not say how often, or how nearly, a prediction is right.")
OF_Y = Flaw("not_variation", "Check what R² is a share of.")
UNEXPLAINED = Flaw("unexplained", "Check which share the line accounts for, and which it leaves.")
AS_CORRELATION = Flaw("read_as_correlation", "R² is not the correlation.")

_CREDITED = "[X XU LINE]"
_SPREAD = "[VARIATION DIFFERENCE CHANGE]"
_WHAT_VARIES = (
    f"{_SPREAD} (?: THAT [WE IS])? [ACTUAL DATA]? [IN OF BETWEEN]"
    " [^BREAK NAME XU YU EXPLAIN BY PREDICT]{0,4} (?: X (?= [Y YU]) | Y (?= [X XU]))? ([X Y XU YU])"
    f" | ([X Y XU YU]) {_SPREAD} (?! [IN OF])"
)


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
        if is_quote(number, [value]):
            findings.explained.add(place)
        if passage.is_percentage(place):
            is_square = is_quote(number, facts.values("r_squared")) and passage.has("VARIATION")
            findings.flaw(AS_SHARE, not is_square and is_quote(number, [value]))
            findings.doubt("a percentage", not is_square or not findings.found)
        elif passage.before(place, "[UP DOWN] BY? ABOUT?") or passage.after(place, "YU"):
            findings.flaw(AS_SLOPE, is_quote(number, [value]))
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


def r_squared(passage: Passage, facts: Facts, findings: Findings) -> None:
    share = _check_share(passage, facts, findings)
    owners = {
        passage[place].role[0] for place in passage.places(_WHAT_VARIES) if not _is_source(passage, place)
    }
    plain = passage.lexicon.is_plain["Y"] and passage.has(_SPREAD)
    # "Prices differ, and 80% of that variation ..."
    is_recalled = not owners and passage.has(f"^ [^X XU]* Y [^X XU]* NUM ANYUNIT OF [THIS THAT] {_SPREAD}")
    findings.part("variation", "Y" in owners or plain or is_recalled)
    findings.flaw(SWAPPED, owners == {"X"})
    findings.overrule(
        "variation in x may be what explains", owners == {"X"} and len(passage.places(_SPREAD)) > 1
    )
    findings.doubt(
        "may be what is left", any(passage.after(each, "[^BREAK NUM AND]* UNEXPLAINED") for each in share)
    )
    findings.doubt("variation in both", len(owners) == 2 or passage.has(f"{_SPREAD} _{{1,2}} NAME AND NAME"))
    is_explained = passage.affirms(
        "[EXPLAIN OWING PREDICT] | RELATED _? [WITH TO] | DOWN _{0,3} VARIATION | VARIATION _{0,4} DOWN"
    )
    has_source = passage.has("[X XU LINE] | LINEAR RELATED") or passage.lexicon.is_plain["X"]
    findings.part("explained", is_explained and has_source)
    findings.flaw(ACCURACY, any(passage.after(place, "ANYUNIT CHANCE") for place in share))
    _check_other_readings(
        passage, [place for place in share if not _is_about_spread(passage, place)], findings
    )
    if passage.has(_SPREAD) and "variation" not in findings.found:
        findings.maybe("variation", passage.has("[NOUN V Y]"))
    findings.maybe("explained", findings.found and passage.has("[NOUN V U X]"))
    findings.doubt(
        "a stray remark", passage.affirms("[ACCURATE CHANCE] | UP _{0,2} [VARIATION NUM] | PREDICT Y")
    )
    findings.doubt(
        "nothing but the value",
        findings.found == {"percentage"} and not passage.has("EXPLAIN") and len(passage.tokens) > 5,
    )


def _is_about_spread(passage: Passage, place: int) -> bool:
    is_of_something_else = passage.after(
        place,
        "ANYUNIT OF [^BREAK VARIATION DIFFERENCE CHANGE]{3} [^BREAK VARIATION DIFFERENCE CHANGE]{0,4}"
        " (?: BREAK | $)",
    )
    return passage.has(_SPREAD) and not is_of_something_else


def _is_source(passage: Passage, place: int) -> bool:
    """True for the x of "explained by variation in x" and of "variation in x explains"."""
    return bool(
        passage.before(place, f"(?: EXPLAIN BY? | BY | TO | WITH | FROM) {_SPREAD} _{{1,3}}")
        or passage.after(place, "[CAN WILL ONLY]? EXPLAIN [ABOUT ONLY]{0,2} NUM")
    )


def _check_share(passage: Passage, facts: Facts, findings: Findings) -> list[int]:
    """Returns the places where R² is quoted."""
    shares = [100 * value for value in facts.values("r_squared")]
    right, wrong = [], []
    for place in passage.places("NUM"):
        number, is_percentage = passage[place], passage.is_percentage(place)
        scale = 1 if is_percentage or number.value > 1 else 100
        typed, last_digit = number.value * scale, min(number.place * scale, 5)
        is_rest = passage.before(place, "[UNEXPLAINED NOT] [ABOUT IS]?") or passage.after(
            place, "[^BREAK NUM AND]{0,10} (?: UNEXPLAINED | NOT [IS]? EXPLAIN | IS NOT)"
        )
        is_aside = not passage.before(place, _CREDITED + " _*") and not passage.after(
            place, "_* " + _CREDITED
        )
        is_complement = fit(typed, last_digit, [100 - share for share in shares]) is Fit.RIGHT
        if is_complement and (is_rest or (is_aside and right)):
            findings.explained.add(place)
            findings.doubt("only the unexplained share", len(passage.places("NUM")) == 1)
        elif any(
            abs(typed - share) <= max(0.51 * last_digit, 0.15) or 0 < share - typed < min(last_digit, 1)
            for share in shares
        ):
            right.append(place)
            findings.flaw(
                UNEXPLAINED,
                is_rest
                and passage.after(place, "ANYUNIT? OF VARIATION _{0,6} (?: UNEXPLAINED | NOT IS? EXPLAIN)"),
            )
        elif is_percentage or passage.after(place, "OF"):
            wrong.append(min(abs(typed - share) for share in shares))
    findings.part("percentage", right)
    findings.flaw(UNEXPLAINED, any(passage.before(place, "NOT EXPLAIN ABOUT?") for place in right))
    findings.doubt("negated", right and all(passage.is_negated(place) for place in right))
    findings.explained.update(right)
    findings.flaw(NUMBER, wrong and not right and min(wrong) > 1)
    findings.doubt("another percentage", wrong)
    return right


def _check_other_readings(passage: Passage, share: list[int], findings: Findings) -> None:
    """With no word for variation, the percentage is usually of something else."""
    for place in share:
        if passage.is_negated(place):
            continue
        findings.flaw(ACCURACY, passage.has("[ACCURATE CHANCE CONFIDENT]"))
        is_count = passage.after(
            place, "ANYUNIT OF _{1,6} [ON ABOUT INSIDE TO] _{0,2} LINE | ANYUNIT OF DATA _{0,3} LINE"
        )
        findings.flaw(OF_POINTS, is_count and not passage.after(place, "_{0,8} EXPLAIN"))
        check_not_a_count(passage, place, findings)
        is_of_things = passage.after(place, "ANYUNIT OF ALL? [NOUN Y OTHERU] (?! _{0,2} [IN OF] _? Y)")
        findings.flaw(
            OF_Y,
            is_of_things
            and not passage.has(_SPREAD)
            and (passage.before(place, "[FOR IN ON]") or not passage.has("[EXPLAIN OWING FROM PREDICT]")),
        )
        findings.flaw(
            AS_SLOPE,
            passage.before(place, "[UP DOWN] Y? BY ABOUT? | Y [UP DOWN] ABOUT?")
            or passage.after(place, "ANYUNIT [UP DOWN]"),
        )
        findings.flaw(
            AS_CORRELATION,
            passage.after(place, "ANYUNIT? RELATED")
            or passage.before(place, "RELATED (?: BETWEEN _{3})? [IS OF]"),
        )
        findings.flaw(SWAPPED, passage.after(place, "ANYUNIT OF X _{0,3} EXPLAIN BY Y"))
    findings.doubt(
        "a share of something else",
        any(
            not passage.after(place, "_{0,8} EXPLAIN")
            and not passage.is_negated(place)
            and not passage.before(place, "EXPLAIN _{0,3} | RSQUARED _{0,3}")
            for place in share
        ),
    )
    findings.maybe("variation", share and passage.has("UNKNOWN"))
