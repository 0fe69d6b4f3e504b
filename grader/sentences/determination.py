"""Rules for R²."""

from grader.sentences.context import Fit
from grader.sentences.facts import Facts
from grader.sentences.findings import AS_SLOPE, NUMBER, SWAPPED, Findings, Flaw, check_not_a_count
from grader.sentences.passage import Passage
from grader.sentences.quoting import fit, is_value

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
    is_explained |= not share and "percentage" in findings.found and passage.has("UNEXPLAINED")
    findings.doubt("x is denied", passage.has("NOT BY? X"))
    has_source = passage.has("[X XU LINE] | LINEAR RELATED") or passage.lexicon.is_plain["X"]
    findings.part("explained", is_explained and has_source)
    for place in share:
        is_of_cases = passage.before(place, "[FOR IN ON] ABOUT?") and passage.after(
            place, "ANYUNIT OF NOUN (?: BREAK | $)"
        )
        findings.flaw(OF_POINTS, is_of_cases and not passage.before(place, "EXPLAIN FOR ABOUT?"))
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
    right: list[int] = []
    wrong: list[Fit] = []
    for place in passage.places("NUM"):
        number, is_percentage = passage[place], passage.is_percentage(place)
        scale = 100 if is_percentage or number.value > 1 else 1
        as_share = fit(number, [value * scale for value in facts.values("r_squared")])
        is_rest = passage.before(place, "[UNEXPLAINED NOT] [ABOUT IS]?") or passage.after(
            place, "[^BREAK NUM AND]{0,10} (?: UNEXPLAINED | NOT [IS]? EXPLAIN | IS NOT)"
        )
        is_aside = not passage.before(place, _CREDITED + " _*") and not passage.after(
            place, "_* " + _CREDITED
        )
        may_be_rest = is_rest or (is_aside and right)
        if may_be_rest and is_value(number, [value * scale for value in facts.values("unexplained")]):
            findings.explained.add(place)
            findings.part("percentage", is_rest)
        elif as_share is Fit.RIGHT:
            right.append(place)
            findings.flaw(
                UNEXPLAINED,
                is_rest
                and passage.after(place, "ANYUNIT? OF VARIATION _{0,6} (?: UNEXPLAINED | NOT IS? EXPLAIN)"),
            )
        elif is_percentage or passage.after(place, "OF"):
            wrong.append(as_share)
    findings.part("percentage", right)
    findings.flaw(UNEXPLAINED, any(passage.before(place, "NOT EXPLAIN ABOUT?") for place in right))
    findings.doubt("negated", right and all(passage.is_negated(place) for place in right))
    findings.explained.update(right)
    findings.flaw(NUMBER, wrong and not right and not any(wrong))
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
