"""Rules for one residual, and for s."""

from grader.sentences.context import Fit
from grader.sentences.facts import Facts
from grader.sentences.findings import (
    AS_SLOPE,
    NUMBER,
    SWAPPED,
    Findings,
    Flaw,
    check_context,
    check_not_a_count,
)
from grader.sentences.measures import Measure, bare_steps, fit_of, is_in_foreign_unit, measures, size_fit
from grader.sentences.passage import Passage
from grader.sentences.quoting import is_quote, is_value

OVER_UNDER = Flaw("over_under", "Check which is larger, the observed value or the predicted one.")
FROM_MEAN = Flaw("from_mean", "Check what the distance is measured from.")
ONE_WAY = Flaw("one_direction", "s is about the size of the residuals, whichever side they are on.")
MAXIMUM = Flaw("maximum", "s is no limit, and not every residual has the same size.")
AS_SHARE = Flaw("read_as_percentage", "This is a distance in the units of y, and not a percentage.")

_OBSERVED = ("ACTUAL", "TRUE")
_FITTED = "[PREDICT LINE]"
_FROM_MEAN = "[FROM THAN ABOVE BELOW ABOUT OF] [NOUN SAMPLE]? (MEAN) (?! _{0,2} [PREDICT LINE OFF])"


def _check_size(passage: Passage, name: str, facts: Facts, findings: Findings) -> list[Measure]:
    """The numbers that give the size of the quantity."""
    numbers, values = measures(passage), facts.values(name)
    numbers = [
        each for each in numbers if each.by_unit != "X" or not is_value(each.number, facts.values("at"))
    ]
    sizes = [each for each in numbers if size_fit(passage, each, values) is Fit.RIGHT]
    sizes = [each for each in sizes if each.by_unit != "X"] or sizes
    findings.explained.update(each.place for each in sizes)
    if not sizes:
        beside = [value for other in ("at", "observed", "predict") for value in facts.values(other)]
        claimed = [
            each
            for each in numbers
            if each.number.value and (_is_gap(passage, each) or not is_quote(each.number, beside))
        ]
        is_near = any(size_fit(passage, each, values) for each in claimed)
        findings.flaw(NUMBER, not is_near and any(each.side != "X" for each in claimed))
        findings.doubt("a size that is nearly right", is_near)
    findings.flaw(SWAPPED, sizes and all(each.by_unit == "X" and each.by_name != "Y" for each in sizes))
    findings.flaw(AS_SHARE, sizes and all(each.unit and each.unit.role == "PERCENT" for each in sizes))
    for size in sizes:
        check_not_a_count(passage, size.place, findings)
    findings.doubt("the size may be x's", any(_is_of_x(passage, each) for each in sizes))
    findings.doubt("another unit", any(is_in_foreign_unit(passage, each) for each in sizes))
    findings.flaw(
        AS_SLOPE,
        (passage.has("[UP DOWN CHANGE]") and any(step.side == "X" for step in bare_steps(passage)))
        or passage.has("PER NUM XU"),
    )
    findings.overrule(
        "the rate may be part of a unit", AS_SLOPE in findings.flaws and passage.has(f"THAN _? {_FITTED}")
    )
    is_from_mean = any(
        passage[place].word != "on_average" and not passage.is_negated(place)
        for place in passage.places(_FROM_MEAN)
    )
    findings.flaw(FROM_MEAN, is_from_mean and not passage.has(_FITTED))
    findings.doubt("may be measured from the mean", is_from_mean)
    return sizes


def _is_of_x(passage: Passage, size: Measure) -> bool:
    return size.by_unit == "X" or bool(not size.by_unit and passage.after(size.place, "MOVE? X"))


def _is_gap(passage: Passage, size: Measure) -> bool:
    return bool(
        passage.after(size.place, "[ANYUNIT Y]{0,2} [UP DOWN ABOVE BELOW OFF OVERPREDICT UNDERPREDICT]")
        or passage.before(size.place, "(?: BY | RESIDUAL [IS OF]) ABOUT?")
    )


def residual(passage: Passage, facts: Facts, findings: Findings) -> None:
    sizes = _check_size(passage, "residual", facts, findings)
    findings.part("size", sizes)
    said = _sides(passage, findings)
    findings.part("side", said)
    findings.overrule("both sides", len(said) > 1)
    findings.flaw(OVER_UNDER, any(sign * facts["residual"] < 0 for sign in said))
    for size in sizes:
        if passage.before(size.place, "RESIDUAL [IS OF ABOUT]{1,2}"):
            findings.doubt("the residual's sign", not fit_of(passage, size, facts.values("residual")))
        else:
            findings.doubt(
                "a signed distance",
                size.number.value < 0 and passage.after(size.place, "ANYUNIT? [UP DOWN ABOVE BELOW]"),
            )
            findings.doubt(
                "the size as a value",
                passage.before(size.place, "(?: PREDICT _? Y? | ACTUAL Y) [IS OF] ABOUT?")
                and not _is_gap(passage, size),
            )
    check_case(passage, facts, findings)
    findings.doubt("the other sign", passage.affirms("NEGATIVE" if facts["residual"] > 0 else "POSITIVE"))
    findings.doubt(
        "the side may be paraphrased",
        not said and passage.has("[UNKNOWN UP DOWN ABOVE BELOW POSITIVE NEGATIVE THAN]"),
    )


def check_case(passage: Passage, facts: Facts, findings: Findings) -> None:
    values = [*facts.values("at"), *facts.values("observed")]
    is_placed = any(
        is_value(each.number, values) or fit_of(passage, each, values[:1], "X") is Fit.RIGHT
        for each in measures(passage)
    )
    is_pointed_at = passage.has("THIS [NOUN X Y DATA ACTUAL INDIVIDUAL OTHERU]") or passage.has(
        "THAT NOUN | ^ THAT [X V] | FOR THIS NUM"
    )
    findings.part("case", findings.found and (is_placed or (is_pointed_at and passage.has("[Y YU U]"))))
    others = [
        each for each in measures(passage) if each.by_unit == "X" and each.place not in findings.explained
    ]
    findings.doubt("another case", any(not fit_of(passage, each, values[:1], "X") for each in others))
    findings.maybe("case", findings.found and passage.has("[NOUN THIS]"))


def _sides(passage: Passage, findings: Findings) -> set[int]:
    """1 for each statement that the observed value is above the prediction, and -1 for below."""
    said = set()
    for place in passage.places("[OVERPREDICT UNDERPREDICT UP DOWN ABOVE BELOW]"):
        role = passage[place].role
        sign = 1 if role in ("UNDERPREDICT", "UP", "ABOVE") else -1
        other = passage.after(
            place, "(?: [^BREAK THAN UP DOWN]{0,9} THAN | OF THAT) _{0,6}? ([PREDICT LINE ACTUAL TRUE])"
        ) or (role in ("ABOVE", "BELOW") and passage.after(place, "_{0,6}? ([PREDICT LINE ACTUAL TRUE])"))
        subject = passage.before(place, "([PREDICT LINE ACTUAL TRUE]) [^STOP PREDICT LINE ACTUAL]{0,12}")
        if passage.is_negated(place):
            findings.doubt("a side by denial")
        elif role.endswith("PREDICT"):
            said.add(sign)
        elif (
            other
            and passage[other.start(1)].role in _OBSERVED
            and not passage.after(other.start(1), "PREDICT")
        ):
            said.add(-sign)
        elif other:
            said.add(sign)
            findings.overrule(
                "more of an unknown quality", role == "UP" and passage.after(place, "UNKNOWN THAN")
            )
        elif subject and not passage.after(place, "_{0,3} [ABOVE BELOW]"):
            said.add(sign if passage[subject.start(1)].role in _OBSERVED else -sign)
            findings.overrule("a comparison with one side unnamed", not passage.after(place, "THAN | NUM"))
    return said


def s(passage: Passage, facts: Facts, findings: Findings) -> None:
    findings.part("value", _check_size(passage, "s", facts, findings))
    is_typical = passage.has("[TYPICAL MEAN]")
    has_gap = passage.has(
        "[OFF CHANGE DIFFERENCE VARIATION INSIDE RESIDUAL ABOVE BELOW PLUSMINUS FROM] | OR [UP DOWN]"
    )
    is_spread_about_line = passage.has("SD _{0,4} [ABOUT FROM] LINE")
    findings.part(
        "distance", passage.has("RESIDUAL") or (has_gap and passage.has(_FITTED)) or is_spread_about_line
    )
    is_typical |= is_spread_about_line
    is_typical |= passage.has(
        "PLUSMINUS | PREDICT [LINE IT PREDICT] TO OFF | VARIATION _{0,8} ABOUT NUM | PREDICT TO IS OFF"
        " | WE _? PREDICT _{0,8} ABOUT NUM"
    )
    findings.part("typical", is_typical and findings.found)
    is_limit = passage.affirms(
        "[MOST ATMOST EXACTLY] | MOSTLY _{0,3} CAN | [ALL PER] _{0,6} [INSIDE OFF]"
    ) or passage.denies("UP (?: THAN | BREAK | $) | ABOVE NUM")
    findings.flaw(MAXIMUM, is_limit and not is_typical)
    findings.doubt("may be a limit", is_limit or (not is_typical and passage.has("[INSIDE MOSTLY]")))
    findings.flaw(
        FROM_MEAN,
        not passage.has("[PREDICT LINE RESIDUAL OFF X]")
        and passage.has("[VARIATION SD] _{0,3} Y | Y _{0,3} VARIATION"),
    )
    findings.flaw(SWAPPED, passage.has("[ACTUAL PREDICT] X") and not passage.has("[Y YU]"))
    findings.flaw(AS_SHARE, passage.has("NUM ANYUNIT OF VARIATION") and passage.has("[EXPLAIN UNEXPLAINED]"))
    findings.doubt("may be a change", passage.has("[UP DOWN] BY ABOUT? NUM") and not passage.has("[OR OFF]"))
    findings.doubt("may be about x", passage.has("[ACTUAL TRUE] X"))
    findings.maybe("typical", passage.has("[ABOUT UNKNOWN PLUSMINUS SD]"))
    findings.maybe(
        "distance",
        passage.has("[UNKNOWN OFF PREDICT LINE]"),
    )
    is_one_way = passage.has("NUM ANYUNIT{0,2} [UP DOWN ABOVE BELOW] | [OVERPREDICT UNDERPREDICT]")
    findings.flaw(ONE_WAY, is_one_way and not passage.has("[OR OFF AND]"))
    findings.flaw(
        AS_SLOPE,
        passage.affirms("SLOPE")
        and (not passage.has(_FITTED) or passage.has("SLOPE _{0,6} [VARIATION OFF]")),
    )
    findings.flaw(FROM_MEAN, passage.has("MEAN Y IS ABOUT? NUM") and not has_gap)
    findings.doubt(
        "nothing but the value",
        findings.found == {"value"} and (passage.has("[NOUN Y]") or not passage.has("SD")),
    )
    check_context(passage, findings, "Y")
