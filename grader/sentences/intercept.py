"""Rules for the intercept."""

from grader.sentences.context import Fit
from grader.sentences.facts import Facts
from grader.sentences.findings import (
    AS_SLOPE,
    NUMBER,
    SIGN,
    SWAPPED,
    Findings,
    Flaw,
    check_context,
    check_hedge,
    check_not_a_count,
)
from grader.sentences.measures import Measure, bare_steps, fit_of, is_in_foreign_unit, measures, size_fit
from grader.sentences.passage import Passage
from grader.sentences.quoting import is_quote, is_value

NOT_AT_ZERO = Flaw("wrong_x", "Check which value of x the intercept is about.")
AS_MEAN = Flaw("read_as_mean", "The intercept is not the mean of all the values of y.")


def intercept(passage: Passage, facts: Facts, findings: Findings) -> None:
    numbers = measures(passage)
    values = [each for each in numbers if fit_of(passage, each, facts.values("intercept")) is Fit.RIGHT]
    values = [each for each in values if each.number.value or each.side != "X"]
    zeros = [each for each in numbers if each.number.value == 0]
    findings.part("zero", _says_none(passage) or any(each.side != "Y" for each in zeros))
    findings.part("value", values)
    findings.explained.update(each.place for each in values)

    is_y_zero = any(each.by_name == "Y" and each.by_unit != "X" for each in zeros)
    is_x_zero = _says_none(passage) or any(each.side == "X" for each in zeros)
    findings.flaw(SWAPPED, is_y_zero and not is_x_zero and facts["intercept"])
    findings.flaw(SWAPPED, values and all(each.by_unit == "X" for each in values))
    findings.overrule(
        "the value is y's, so the zero may be x's",
        SWAPPED in findings.flaws and any(each.by_unit == "Y" for each in values),
    )
    findings.doubt(
        "a name with the other's unit",
        any(each.is_at_odds for each in values + zeros if not passage.before(each.place, "AT")),
    )
    if not values:
        _check_other_value(passage, facts, numbers, findings)
    for value in values[:4]:
        _check_value(passage, value, numbers, findings)
    if "zero" not in findings.found:
        _check_other_x(passage, facts, numbers, findings)
    check_hedge(passage, findings)
    check_context(passage, findings)


def _says_none(passage: Passage) -> bool:
    """True for "with no x", or the start of a time, which is x = 0 without the number."""
    unit = passage.lexicon.scales["X"].unit
    if (
        unit
        and unit.kind == "time"
        and passage.has("START Y | AT START (?! OF)")
        and not passage.has("NUM XU")
    ):
        return True
    return passage.has("NOT [A ALL OF XU HAS USE NOUN]{0,3} [X XU] | [X XU] IS? NOT BREAK") or any(
        passage[place].word == "nothing" for place in passage.places("X (NOT)")
    )


def _check_value(passage: Passage, value: Measure, numbers: list[Measure], findings: Findings) -> None:
    """The right number must be a value of y, and not a change, a bound or a distance."""
    place, sentence_of = value.place, passage.sentence_of
    beside = [each for each in numbers + bare_steps(passage) if sentence_of[each.place] == sentence_of[place]]
    is_change = passage.before(place, "[UP DOWN CHANGE] [BY OF] ABOUT?") or passage.after(
        place, "ANYUNIT? (?: [UP DOWN] | PER [EXTRA NUM XU X UNIT])"
    )
    is_rate = any(each.follows_per and each.side == "X" for each in beside)
    is_at_zero = _says_none(passage) or any(each.number.value == 0 for each in beside)
    findings.flaw(AS_SLOPE, (is_change or is_rate) and not is_at_zero)
    findings.flaw(AS_SLOPE, passage.after(place, "YU? PER EXTRA? XU"))
    check_not_a_count(passage, place, findings)
    findings.doubt("the value may be x's", value.side == "X")
    findings.doubt("another unit", is_in_foreign_unit(passage, value))
    findings.doubt("may be a change", is_change)
    findings.doubt("may be an observation", passage.has("ACTUAL") and not passage.has("[PREDICT LINE]"))
    findings.doubt("may be a bound", passage.before(place, "[ATLEAST ATMOST LEAST MOST] _{0,4} | THAN"))
    findings.doubt("may be a distance", passage.after(place, "ANYUNIT? [ABOVE BELOW OFF] (?! NUM)"))


def _check_other_value(passage: Passage, facts: Facts, numbers: list[Measure], findings: Findings) -> None:
    intercepts = facts.values("intercept")
    others = [each for each in numbers if each.number.value and each.side != "X"]
    claimed = [each for each in others if not is_quote(each.number, facts.x_range or ())]
    is_near = any(fit_of(passage, each, intercepts) for each in claimed)
    has_size = any(size_fit(passage, each, intercepts) for each in claimed)
    findings.flaw(SIGN if has_size else NUMBER, claimed and not is_near)
    are_both_zero = sum(each.number.value == 0 for each in numbers) > 1 and passage.has("[Y YU] IS NUM")
    findings.flaw(NUMBER, are_both_zero and not claimed)
    findings.doubt("an intercept that is nearly right", is_near)


def _check_other_x(passage: Passage, facts: Facts, numbers: list[Measure], findings: Findings) -> None:
    if "value" in findings.found:
        is_elsewhere = any(
            each.side == "X"
            and not is_value(each.number, facts.values("intercept"))
            and not passage.is_negated(each.place)
            for each in numbers
        )
        findings.flaw(NOT_AT_ZERO, is_elsewhere or passage.has("[OF WITH AT FOR] A? MEAN X"))
        findings.flaw(NOT_AT_ZERO, passage.affirms("LEAST [NOUN X]"))
        findings.maybe("zero", passage.has("[UNKNOWN START NOT NULL X XU]"))
        findings.maybe("context", passage.has("NOT"))
    is_overall_mean = passage.has("MEAN Y [OF FOR IN] [ALL NUM SAMPLE DATA]")
    findings.flaw(AS_MEAN, is_overall_mean and not passage.has("[PREDICT NOT]"))
    findings.doubt("may be the mean of y", passage.has("MEAN Y OF") and not passage.has("PREDICT"))
