"""Rules for whether a prediction can be trusted."""

from grader.sentences.facts import Facts
from grader.sentences.findings import Findings, Flaw
from grader.sentences.measures import factors, fit_of, measures
from grader.sentences.passage import Passage
from grader.sentences.quoting import is_quote, is_value
from grader.sentences.units import UNITS

VERDICT = Flaw("verdict", "Look again at the values of x that the line was fitted to.")
RANGE = Flaw("range", "Check where this value lies among the values of x in the data.")
REASON = Flaw("reason", "Check your reason against the data.")

_PLAIN_PLACE = "[NUM IT THIS THAT] XU? IS [INSIDE OUTSIDE INTERPOLATE EXTRAPOLATE]"
# So little past the data that teachers differ, as a share of the data's range.
_FRINGE = 0.1


def extrapolation(passage: Passage, facts: Facts, findings: Findings) -> None:
    verdicts, places = _verdicts(passage), _places(passage, facts)
    is_impossible = passage.affirms("IMPOSSIBLE") or passage.denies("POSSIBLE")
    is_impossible |= passage.has("CAN NOT _{0,4} (?: NEGATIVE | [DOWN BELOW] THAN? NUM)")
    is_negative = passage.affirms("NEGATIVE [Y YU] | [Y PREDICT IT] [WILL IS HAS A]{1,3} NEGATIVE")
    findings.flaw(REASON, is_negative and facts["predict"] > 0)
    findings.part("verdict", verdicts)
    cannot_be = _cannot_be(passage, facts)
    is_quoted = any(is_value(passage[place], facts.values("predict")) for place in passage.places("NUM"))
    findings.part("reason", places or is_impossible or is_negative or (cannot_be and is_quoted))
    findings.doubt("the value may be possible", is_impossible and not places and not cannot_be)
    if facts.x_range is None:
        findings.doubt("the range of the data is not known")
        return
    (low, high), at = facts.x_range, facts["at"]
    is_inside = low <= at <= high
    findings.flaw(VERDICT, verdicts == {not is_inside})
    findings.flaw(RANGE, places == {not is_inside})
    is_outright = passage.has("[YES NO] | BUT .* [GOOD BAD]")
    findings.overrule(
        "a right reason with the opposite verdict", findings.flaws == [VERDICT] and places and not is_outright
    )
    findings.overrule(
        "a right verdict with the opposite reason",
        findings.flaws == [RANGE] and verdicts and not passage.has(_PLAIN_PLACE),
    )
    findings.flaw(
        RANGE,
        not is_inside
        and passage.affirms("[BELOW DOWN] THAN? LEAST" if at > high else "[ABOVE UP] THAN? MOST"),
    )
    for place in passage.places(
        "([NUM IT THIS THAT]) XU? IS [OFF VERY FAIRLY]{0,2} [UP DOWN ABOVE BELOW] (?! [GOOD BAD ACCURATE])"
    ):
        is_the_value = passage[place].role != "NUM" or is_quote(passage[place], [at])
        is_above = bool(passage.after(place, "_{1,4}? [UP ABOVE]")) and not passage.after(
            place, "_{1,4}? [DOWN BELOW]"
        )
        findings.flaw(
            RANGE,
            not is_inside
            and is_the_value
            and is_above != (at > high)
            and not passage.after(place, "_{1,5} NUM"),
        )
    findings.flaw(
        REASON, passage.has("NOT LINEAR? RELATED") and abs(facts.exact("r") or 0) > 0.5 and not places
    )
    if not is_inside and max(low - at, at - high) < _FRINGE * (high - low) and True in verdicts:
        findings.overrule("only just outside the data")
    findings.doubt("a comparison in unknown words", passage.has("UNKNOWN THAN"))
    findings.doubt("verdicts or reasons that conflict", len(verdicts) > 1 or len(places) > 1)
    has_room = not places or passage.has("_ _ [BREAK AND] _* [UNKNOWN WILL CAN MAY NOT WE]")
    findings.doubt(
        "the verdict may be implied",
        not verdicts
        and (passage.has("[SHOULD BUT SO GOOD]") or (has_room and passage.has("[UNKNOWN WILL CAN MAY NOT]"))),
    )
    has_more = passage.has("[BECAUSE BETWEEN DATA RANGE SLOPE R RSQUARED RELATED UNKNOWN]") or any(
        not is_quote(passage[place], [at, *facts.values("predict")]) for place in passage.places("NUM")
    )
    findings.doubt("the reason may be paraphrased", "reason" not in findings.found and has_more)
    findings.doubt("an impossible value inside the data", is_inside and is_impossible)
    predictions = passage.places("PREDICT [IS OF ABOUT]{0,2} (NUM) YU")
    findings.doubt(
        "another prediction",
        any(
            each.place in predictions and not fit_of(passage, each, facts.values("predict"))
            for each in measures(passage)
        ),
    )
    findings.doubt("another range", _misquotes_range(passage, (low, high), at))
    # Working and rough ends of the range are welcome here.
    findings.explained.update(passage.places("NUM"))


def _cannot_be(passage: Passage, facts: Facts) -> bool:
    """True for a negative prediction of an amount, or a percentage above 100."""
    unit, (least, most) = passage.lexicon.scales["Y"].unit, facts.y_range or (0, 0)
    if unit == UNITS["%"] and most <= 100 < facts["predict"]:
        return True
    return unit != UNITS["degree"] and facts["predict"] < 0 <= least


def _misquotes_range(passage: Passage, ends: tuple[float, float], at: float) -> bool:
    """True if a range, or the end of one, is given and is not roughly that of x."""
    quoted = passage.places("(NUM) XU? [TO AND] NUM") + passage.places("NUM XU? [TO AND] (NUM)")
    quoted += passage.places("[MOST LEAST] _{0,5}? [IS AT OF] ONLY? (NUM) XU | DATA ONLY? [TO AT] (NUM)")
    slack = _FRINGE * (ends[1] - ends[0])
    return any(
        each.place in quoted
        and each.by_unit != "Y"
        and not any(
            abs(each.number.value * factor - end) <= slack
            for factor in factors(passage, each, "X")
            for end in (*ends, at)
        )
        for each in measures(passage)
    )


def _verdicts(passage: Passage) -> set[bool]:
    """True for each statement that the prediction can be trusted."""
    said = set()
    if passage.has(
        "NO | (?: ^ | BREAK) (?: LIKELY | WE? [WILL SHOULD CAN]?)? NOT (?: ACTUAL | SO)? (?: BREAK | $)"
        " | WE IS NOT VERY? CONFIDENT | BUT _? NOT (?: BREAK | $) | WE [WILL SHOULD] NOT (?! _{0,2} BAD)"
        " | (?: ^ | BREAK) NOT USE | [LINE IT RELATED] [WILL MAY]? NOT (?: BREAK | $) | (?: BUT"
        " | SO) FOR NUM XU? NOT"
    ):
        said.add(False)
    if passage.has("YES | ^ CONFIDENT BREAK"):
        said.add(True)
    for place in passage.places("[GOOD BAD] | ACCURATE (?! [IN BETWEEN INSIDE])"):
        is_about_fit = passage.after(
            place, "LINE | [FOR IN] _? [INSIDE BETWEEN] | INSIDE | BETWEEN"
        ) or passage.before(place, "ONLY _{0,3}")
        is_denied = passage.is_negated(place) or bool(passage.before(place, "DOWN"))
        if not is_about_fit:
            said.add((passage[place].role != "BAD") != is_denied)
    for place in passage.places("[SHOULD CAN WILL] [NOT IS WE TO]{0,2} ([USE PREDICT EXTRAPOLATE])"):
        if passage.is_negated(place):
            said.add(False)
        elif not said and passage.before(place, "[SHOULD CAN] IS?"):
            said.add(True)
    return said


def _places(passage: Passage, facts: Facts) -> set[bool]:
    """True for each statement that the value is among the data, and False for outside them."""
    said = set()
    for place in passage.places("[OUTSIDE EXTRAPOLATE INTERPOLATE] | INSIDE | IN (?= _{0,2} RANGE)"):
        is_in = passage[place].role not in ("OUTSIDE", "EXTRAPOLATE")
        if passage.after(place, "SAMPLE RANGE [ONLY FROM] | DATA RANGE [ONLY FROM]"):
            continue  # "the values in the sample range from ..."
        if (
            is_in
            and passage.before(place, "LINE _{0,2} [GOOD ACCURATE]")
            and not passage.before(place, "ONLY _{0,6}")
        ):
            continue  # "the line is reliable within the data"
        if passage.before(place, "ONLY _{0,6}") or passage.after(place, "ONLY"):
            said.add(False)
        elif passage.before(place, "NOT [IS A WE ALL ACTUAL]{0,2}"):
            said.add(not is_in)
        else:
            said.add(is_in)
    ends = facts.x_range or ()
    quotes_end = any(
        is_quote(each.number, ends) or fit_of(passage, each, ends, "X") for each in measures(passage)
    )
    is_far = passage.has(
        "[ABOVE BELOW THAN OFF TIMES] _{0,5} [MOST LEAST RANGE DATA ALL SAMPLE ACTUAL]"
        " | NOT [HAS ALL]{0,2} DATA | [NUM XU X IT THAT THIS] IS OFF? [OVERPREDICT UNDERPREDICT]"
        " | NOT _{0,7} ABOUT [THAT THIS NUM] | NOT _{0,5} ABOUT _{0,3} DATA"
        " | NOT _{0,3} [DATA SAMPLE] _{0,3} ABOUT"
    )
    if not said and ends:
        is_inside = ends[0] <= facts["at"] <= ends[1]
        if quotes_end and (not is_inside or passage.has("BETWEEN | NUM XU? TO NUM")):
            said.add(is_inside)
        elif is_far:
            said.add(False)
    return said
