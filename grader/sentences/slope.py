"""Rules for the slope."""

from math import copysign

from grader.sentences.context import Fit
from grader.sentences.facts import Facts, Value
from grader.sentences.findings import NUMBER, SIGN, SWAPPED, Findings, Flaw, check_context, check_hedge
from grader.sentences.measures import (
    Measure,
    is_in_foreign_unit,
    sign_of,
    size_fit,
)
from grader.sentences.passage import Passage
from grader.sentences.rates import AS_LEVEL, Rate, check_owners, read_rate
from grader.sentences.units import UNITS

_MAY_FALL = "LOW X | [XU U UNIT] (?: [NOUN OFF BELOW NEGATIVE] | WE) | [NOUN OFF] BY? NUM [XU U UNIT]"
AS_PERCENT = Flaw("percent_change", "The slope is a change in the units of y, and not a percentage.")


def slope(passage: Passage, facts: Facts, findings: Findings) -> None:
    rate, slopes = read_rate(passage, set()), facts.values("slope")
    stated = [
        each for each in rate.amounts if passage.before(each.place, "SLOPE [IS OF OPEN ABOUT COMMA]{0,3}")
    ]
    claimed = [each for each in rate.amounts if each not in stated and each.number.value] or stated
    fits = {each: size_fit(passage, each, rate.changes(slopes)) for each in claimed}
    amounts = [each for each in claimed if fits[each] is Fit.RIGHT]
    findings.part("step", rate.step)
    findings.doubt("a slope that is nearly right", not amounts and any(fits.values()))
    if claimed and not any(fits.values()):
        findings.flaw(SWAPPED if rate.is_swapped else NUMBER)
        findings.overrule(
            "the number may be rightly derived", _may_be_derived(passage, rate, claimed, slopes)
        )
    elif rate.step and not claimed and rate.step.number.value != 1:
        findings.doubt("the slope may be given to x", size_fit(passage, rate.step, slopes))
    check_owners(passage, rate, amounts, findings)
    inverses = [1 / each.size for each in slopes if abs(each.size) not in (0, 1)]
    is_inverse = any(each.side == "X" and size_fit(passage, each, inverses) for each in rate.amounts)
    findings.overrule(
        "may be the run for a rise of 1", is_inverse and passage.has("NUM .* (?<! PREDICT) TO [UP DOWN HAS]")
    )
    for amount in amounts[:4]:
        _check_change(passage, rate, amount, facts["slope"], findings)
    if not amounts:
        x_sign, y_sign = sign_of(rate.moves, "X"), sign_of(rate.moves, "Y")
        findings.flaw(SIGN, y_sign and x_sign is not None and y_sign * (x_sign or 1) * facts["slope"] < 0)
        findings.part("direction", y_sign)  # no part of its own, but more than nothing
    findings.flaw(SIGN, passage.affirms("NEGATIVE" if facts["slope"] > 0 else "POSITIVE"))
    findings.maybe("step", passage.has("UNKNOWN | THAN .* NUM"))
    findings.doubt("only the value", not rate.step and amounts and not passage.has("MOVE"))
    check_hedge(passage, findings)
    check_context(passage, findings)


def _may_be_derived(passage: Passage, rate: Rate, claimed: list[Measure], slopes: tuple[Value, ...]) -> bool:
    """A number is plainly wrong only if it stands alone, and its step and both units are understood."""
    step, amount = rate.step, claimed[0]
    if len({abs(each.number.value) for each in claimed}) > 1 or is_in_foreign_unit(passage, amount):
        return True
    if not step:
        return passage.has("[PER UNKNOWN XU U OTHERU]")
    is_unclear = (
        is_in_foreign_unit(passage, step, "X")
        or passage.before(step.place, "UNKNOWN OF?")
        or passage.before(amount.place, "UNKNOWN")
        or passage.after(amount.place, "YU? UNKNOWN | YU PER [OTHERU UNKNOWN]")
    )
    # "Degrees" are one unit here, so a change of scale shows only in the number.
    in_other_degrees = [change * scale for change in rate.changes(slopes) for scale in (1.8, 1 / 1.8)]
    is_in_degrees = UNITS["degree"] in (scale.unit for scale in passage.lexicon.scales.values())
    return bool(is_unclear or (is_in_degrees and size_fit(passage, amount, in_other_degrees)))


def _has_comparative(passage: Passage) -> bool:
    """True for a word such as "thinner" or "downhill" after a step."""
    return passage.has("XU [NEGATIVE BELOW]") or any(
        passage[place].word.endswith("er") for place in passage.places("NUM XU (NOUN)")
    )


def _check_change(passage: Passage, rate: Rate, amount: Measure, slope: float, findings: Findings) -> None:
    here = passage.sentence_of[amount.place]
    nearby = [move for move in rate.moves if passage.sentence_of[move.place] == here]
    nearby = nearby if any(move.side == "Y" for move in nearby) else rate.moves
    x_sign, y_sign = sign_of(nearby, "X"), sign_of(nearby, "Y")
    if x_sign is None or y_sign is None or (y_sign < 0 and amount.number.value < 0):
        findings.doubt("directions that conflict")
        return
    is_level = passage.before(amount.place, "[UP DOWN] TO ABOUT? | Y [IS WILL HEDGE TO]{1,5}") and not (
        passage.after(amount.place, "ANYUNIT{0,2} [MOVE PER]")
        or passage.has("[CHANGE DIFFERENCE] | MOVE IN _? Y")
    )
    is_directed = y_sign or amount.number.value < 0 or passage.after(amount.place, "ANYUNIT? EXTRA")
    is_directed = (
        is_directed or amount.number.word.startswith("+") or passage.before(amount.place, "EXTRA ABOUT?")
    )
    said = (x_sign or 1) * (y_sign or 1) * copysign(1, amount.number.value) * copysign(1, rate.runs[0])
    findings.flaw(SIGN, is_directed and said * slope < 0)
    if said * slope < 0:
        findings.overrule("the step may be a fall", not x_sign and passage.has(_MAY_FALL))
        findings.overrule("the step may not be what moves", passage.has("[X XU] [THAT WE] _? [UP DOWN]"))
    findings.doubt("the step may be a fall", not x_sign and _has_comparative(passage))
    findings.flaw(AS_LEVEL, is_level and not y_sign and not passage.has("[SLOPE CHANGE]"))
    findings.flaw(AS_PERCENT, amount.unit and amount.unit.role == "PERCENT")
    findings.part("change", is_directed or (said * slope > 0 and passage.has("POSITIVE")))
    findings.maybe("change", slope > 0 or passage.has("[UNKNOWN NEGATIVE DOWN OFF]"))
    findings.doubt("may be a value of y", is_level or passage.before(amount.place, "FROM NUM ANYUNIT? TO"))
    findings.doubt("negated", passage.is_negated(amount.place))
