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
    fit,
    is_quote,
    is_value,
)
from grader.sentences.measures import moves, sign_of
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
    findings.flaw(FORM, passage.affirms("CURVED") or (passage.has("IS NOT LINEAR") and abs(value) > 0.3))
    findings.doubt("a line, but not linear", "form" not in findings.found and passage.has("LINE"))
    for place in passage.places("NUM"):
        number = passage[place]
        if passage.is_percentage(place):
            is_square = is_quote(number, facts.values("r_squared")) and passage.has("VARIATION")
            findings.flaw(AS_SHARE, not is_square and is_quote(number, [value]))
            findings.doubt("a percentage", not is_square or not findings.found)
        elif passage.before(place, "[UP DOWN] BY? ABOUT?") or passage.after(place, "YU"):
            findings.flaw(AS_SLOPE, is_quote(number, [value]))
        elif passage.before(place, "[R RELATED] [IS OF] ABOUT?") and abs(number.value) not in (0, 1):
            findings.doubt("another value of r", not is_value(number, facts.values("r")))
    check_context(passage, findings)


def _check_strength(passage: Passage, value: float, findings: Findings) -> None:
    allowed = set(strengths(value))
    for place in passage.places(
        "[STRONG MODERATE WEAK] | [HIGH LOW] [POSITIVE NEGATIVE LINEAR]{0,2} RELATED"
    ):
        word = {"HIGH": "strong", "LOW": "weak"}.get(passage[place].role, passage[place].role.lower())
        meant = {word}
        if passage.before(place, "FAIRLY | MODERATE [TO OR]?") or passage.after(place, "[TO OR] MODERATE"):
            meant.add("moderate")
        if word == "moderate" and (other := passage.after(place, "[TO OR]? ([STRONG WEAK])")):
            meant.add(passage[other.start(1)].role.lower())
        if word == "moderate" and (other := passage.before(place, "([STRONG WEAK]) [TO OR]")):
            meant.add(passage[other.start(1)].role.lower())
        if passage.is_negated(place):
            findings.flaw(STRENGTH, allowed == {word} and not passage.before(place, "VERY"))
            findings.doubt("strength by denial", word == "strong" and not passage.affirms("[WEAK MODERATE]"))
        elif meant & allowed:
            findings.part("strength", True)
        else:
            is_borderline = any(meant & set(strengths(abs(value) + shift)) for shift in (-0.05, 0.05))
            findings.flaw(STRENGTH, not is_borderline)
            findings.doubt("a borderline strength", is_borderline)
    findings.flaw(STRENGTH, passage.affirms("PERFECT") and abs(value) < 0.98)
    findings.doubt(
        "strength in other words",
        "strength" not in findings.found and passage.has("[HIGH LOW GOOD PERFECT ABOUT UNKNOWN]"),
    )
    if passage.has("NOT [LINEAR TRUE ALL A]{0,2} RELATED"):
        findings.flaw(NO_ASSOCIATION, abs(value) >= 0.3 and not passage.has("CAUSE"))
        findings.doubt("no association")


def _check_direction(passage: Passage, facts: Facts, findings: Findings) -> None:
    if not facts.solution.plan.direction_known and "r" not in facts.own:
        findings.part("direction", findings.found)
        return
    said = {
        1 if passage[p].role == "POSITIVE" else -1
        for p in passage.places("[POSITIVE NEGATIVE]")
        if not passage.is_negated(p)
    }
    found = [move for move in moves(passage, {}) if not passage.after(move.place, "THAN NUM")]
    x_sign, y_sign = sign_of(found, "X"), sign_of(found, "Y")
    if x_sign and y_sign:
        said.add(x_sign * y_sign)
    elif (
        not said
        and len(found) == 1
        and (passage.after(found[0].place, "_{0,2} RELATED") or not found[0].side)
    ):
        said.add(found[0].sign)
    elif found:
        findings.doubt(
            "an unclear direction", not said or any(move.sign < 0 for move in found) == (facts["r"] > 0)
        )
    findings.part("direction", said)
    findings.flaw(SIGN, any(sign * facts["r"] < 0 for sign in said))


def r_squared(passage: Passage, facts: Facts, findings: Findings) -> None:
    share = _check_share(passage, facts, findings)
    spread = "[VARIATION DIFFERENCE CHANGE]"
    owners = {
        passage[place].role[0]
        for pattern in (
            f"{spread} [ACTUAL DATA]? [IN OF BETWEEN] [^BREAK NAME XU YU EXPLAIN BY PREDICT]{{0,4}} ([X Y"
            f" XU YU])",
            f"([X Y XU YU]) {spread} (?! [IN OF])",
        )
        for place in passage.places(pattern)
        if not passage.before(place, f"[BY TO WITH FROM EXPLAIN] {spread} _{{1,3}}")
        or passage[place].role[0] == "Y"
    }
    plain = passage.lexicon.is_plain["Y"] and passage.has(spread)
    findings.part("variation", "Y" in owners or plain)
    findings.flaw(SWAPPED, owners == {"X"})
    findings.doubt("variation in both", len(owners) == 2 or passage.has(f"{spread} _{{1,2}} NAME AND NAME"))
    is_explained = passage.affirms(
        "[EXPLAIN PREDICT] | RELATED _? [WITH TO] | DOWN _{0,3} VARIATION | VARIATION _{0,4} DOWN"
    )
    has_source = passage.has("[X XU LINE] | LINEAR RELATED") or passage.lexicon.is_plain["X"]
    findings.part("explained", is_explained and has_source)
    if not passage.has(spread):
        _check_other_readings(passage, share, findings)
    elif "variation" not in findings.found:
        findings.doubt("y may be paraphrased", passage.has("[NOUN V U Y YU]"))
    findings.doubt(
        "the source may be paraphrased", "explained" not in findings.found and passage.has("[NOUN V U X]")
    )
    findings.doubt("a stray remark", passage.affirms("[ACCURATE CHANCE UP] | PREDICT Y"))
    findings.doubt("nothing but the value", findings.found == {"percentage"})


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
        if fit(typed, last_digit, [100 - share for share in shares]) is Fit.RIGHT and is_rest:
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
            findings.doubt("negated", passage.is_negated(place))
        elif is_percentage or passage.after(place, "OF"):
            wrong.append(min(abs(typed - share) for share in shares))
    findings.part("percentage", right)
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
        findings.flaw(OF_POINTS, is_count and not passage.has("EXPLAIN"))
        findings.flaw(
            AS_SLOPE,
            passage.before(place, "[UP DOWN] BY? ABOUT?") or passage.after(place, "ANYUNIT [UP DOWN]"),
        )
        findings.flaw(
            AS_CORRELATION,
            passage.after(place, "ANYUNIT? RELATED")
            or passage.before(place, "RELATED (?: BETWEEN _{3})? [IS OF]"),
        )
        findings.flaw(SWAPPED, passage.after(place, "ANYUNIT OF X _{0,3} EXPLAIN BY Y"))
    findings.doubt("a share of something else", share)
