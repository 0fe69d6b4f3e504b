"""Rules for the slope, its confidence interval and the intercept."""

from math import copysign
from typing import NamedTuple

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
    check_hedge,
    check_not_a_count,
    is_quote,
    is_value,
)
from grader.sentences.measures import (
    Measure,
    Move,
    bare_steps,
    factors,
    fit_of,
    is_in_foreign_unit,
    measures,
    moves,
    sign_of,
    size_fit,
)
from grader.sentences.passage import Passage

AS_PERCENT = Flaw("percent_change", "The slope is a change in the units of y, and not a percentage.")
AS_LEVEL = Flaw("value_for_change", "The slope is about a change in y, and not about a value of y.")
NOT_AT_ZERO = Flaw("wrong_x", "Check which value of x the intercept is about.")
AS_MEAN = Flaw("read_as_mean", "The intercept is not the mean of all the values of y.")
LEVEL = Flaw("level", "Check the confidence level.")
PROBABILITY = Flaw(
    "probability", "The true slope is a fixed number, so the level is not a probability about it."
)
INDIVIDUALS = Flaw("individuals", "The interval is not about individual cases or a share of them.")
SAMPLE = Flaw("sample", "The sample's own slope is known exactly, so the interval is not about that.")
BOUND_SIDE = Flaw("bound_side", "Check on which side of the bound the plausible values lie.")


class Rate(NamedTuple):
    """A passage read as "y moves by an amount for a step in x"."""

    step: Measure | None
    amounts: list[Measure]
    moves: list[Move]
    # The step in the problem's own unit, in each way that it can be read.
    runs: tuple[float, ...]
    is_swapped: bool

    def changes(self, slopes: tuple[float, ...]) -> list[float]:
        return [slope * run for slope in slopes for run in self.runs]


def _rate(passage: Passage, ignored: set[int]) -> Rate:
    numbers = [each for each in measures(passage) if each.place not in ignored]
    candidates = [each for each in numbers + bare_steps(passage) if each.number.value]
    step = max(candidates, key=_likeness_to_step, default=None)
    if step and not (
        step.follows_per or step.by_unit == "X" or (_is_round(step) and (step.side or step.unit))
    ):
        step = None
    amounts = [each for each in numbers if each != step]
    is_swapped = bool(
        step and step.side == "Y" and not step.is_at_odds and any(a.side == "X" for a in amounts)
    )
    is_swapped |= bool(step and step.by_name == "Y" and any(each.by_name == "X" for each in amounts))
    sides = {each.place: each.side or "Y" for each in amounts} | ({step.place: "X"} if step else {})
    runs = tuple(step.number.value * each for each in factors(passage, step, "X")) if step else (1,)
    return Rate(step, amounts, moves(passage, sides), runs, is_swapped)


def _is_round(measure: Measure) -> bool:
    return abs(measure.number.value) in (1, 5, 10, 100, 1000, 10_000, 100_000)


def _likeness_to_step(measure: Measure) -> tuple[bool, ...]:
    follows_per, is_round = measure.follows_per, _is_round(measure)
    is_spelled_out = follows_per and measure.by_unit == "X" and bool(measure.number.word)
    return (
        is_spelled_out,
        (follows_per or is_round) and measure.side != "Y",
        follows_per,
        is_round,
        measure.side == "X",
    )


def _check_owners(passage: Passage, rate: Rate, amounts: list[Measure], findings: Findings) -> None:
    findings.flaw(SWAPPED, rate.is_swapped or any(each.by_unit == each.by_name == "X" for each in amounts))
    used = [*amounts, *([rate.step] if rate.step else [])]
    findings.doubt("a name with the other's unit", any(each.is_at_odds for each in used))
    findings.doubt("the amount may be x's", any(each.side == "X" for each in amounts))
    findings.doubt("the step may be y's", rate.step and rate.step.side == "Y")
    findings.doubt(
        "another unit",
        any(is_in_foreign_unit(passage, each, "X" if each is rate.step else "Y") for each in used),
    )
    findings.explained.update(each.place for each in used)


def slope(passage: Passage, facts: Facts, findings: Findings) -> None:
    rate, slopes = _rate(passage, set()), facts.values("slope")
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
        findings.overrule("may be a worked example", passage.has("FROM NUM") or len(claimed) > 2)
        is_rescaled = not rate.step and (passage.has("PER") or len(claimed) > 1)
        findings.overrule("the step may be in other words", is_rescaled)
    _check_owners(passage, rate, amounts, findings)
    for amount in amounts[:4]:
        _check_change(passage, rate, amount, facts["slope"], findings)
    if not amounts:
        x_sign, y_sign = sign_of(rate.moves, "X"), sign_of(rate.moves, "Y")
        findings.flaw(SIGN, y_sign and x_sign is not None and y_sign * (x_sign or 1) * facts["slope"] < 0)
        findings.part("direction", y_sign)  # no part of its own, but more than nothing
    findings.flaw(SIGN, passage.affirms("NEGATIVE" if facts["slope"] > 0 else "POSITIVE"))
    findings.maybe("step", passage.has("UNKNOWN"))
    findings.flaw(
        AS_LEVEL,
        not rate.step and amounts and not passage.has("[MOVE SLOPE PER UNKNOWN]") and passage.has("Y"),
    )
    findings.doubt("only the value", not rate.step and amounts and not passage.has("MOVE"))
    check_hedge(passage, findings)
    check_context(passage, findings)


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
    findings.overrule("the step may be a fall", said * slope < 0 and not x_sign and _has_comparative(passage))
    findings.flaw(AS_LEVEL, is_level and not y_sign and not passage.has("[SLOPE CHANGE]"))
    findings.flaw(AS_PERCENT, amount.unit and amount.unit.role == "PERCENT")
    findings.part("change", is_directed or (said * slope > 0 and passage.has("POSITIVE")))
    findings.maybe("change", slope > 0 or passage.has("[UNKNOWN NEGATIVE]"))
    findings.doubt("may be a value of y", is_level)
    findings.doubt("negated", passage.is_negated(amount.place))
    findings.doubt(
        "a bound", passage.before(amount.place, "[ATLEAST ATMOST] | TIMES") or passage.has("TIMES")
    )


def _has_comparative(passage: Passage) -> bool:
    """True for a word such as "thinner" after a unit, or "low" as a verb."""
    return passage.has("LOW X") or any(
        passage[place].word.endswith("er") for place in passage.places("[XU U UNIT] (NOUN)")
    )


def slope_ci(passage: Passage, facts: Facts, findings: Findings) -> None:
    levels = _check_level(passage, facts, findings)
    rate = _rate(passage, levels)
    _check_ends(passage, rate, facts, findings)
    is_rate = passage.has("[SLOPE BETA]") or (rate.step and passage.has("MOVE"))
    is_general = passage.has("[TRUE BETA MEAN] | [FOR BETWEEN IN OF] ALL NOUN | ACTUAL _? [SLOPE CHANGE]")
    is_general |= any(
        passage[place].word.startswith("expect") for place in passage.places("PREDICT [Y MOVE]")
    )
    is_sample = passage.affirms("SAMPLE LINE? SLOPE | SLOPE [OF IN FOR] THIS? SAMPLE")
    findings.flaw(SAMPLE, is_sample and not is_general)
    findings.doubt(
        "may be about the sample",
        passage.affirms(
            "INDIVIDUAL | PREDICT SLOPE | SAMPLE [MEAN SLOPE LINE] | [IN FOR OF] THIS? NUM? SAMPLE"
        )
        or (passage.affirms("SAMPLE") and not passage.has("[TRUE BETA]")),
    )
    findings.part("parameter", is_rate and is_general)
    findings.maybe("parameter", is_rate)
    if not is_rate and "ends" in findings.found and passage.has("Y"):
        findings.flaw(AS_LEVEL, not passage.has("[MOVE RELATED PER]"))
        findings.doubt("may not be about the slope")
    findings.flaw(
        Flaw("other_parameter", "The interval is about another quantity."),
        not is_rate and passage.has("TRUE [RELATED R INTERCEPT]"),
    )
    findings.doubt(
        "only a remark on the interval", not findings.found and passage.has("[INTERVAL CONFIDENT]")
    )
    check_context(passage, findings)


def _check_level(passage: Passage, facts: Facts, findings: Findings) -> set[int]:
    """Returns the places of the numbers that are levels."""
    percentages = [place for place in passage.places("NUM [PERCENT XU YU U]") if passage.is_percentage(place)]
    levels = {
        place
        for place in passage.places("NUM")
        if passage.after(place, "ANYUNIT? [CONFIDENT ALPHA INTERVAL CHANCE]")
        and (place in percentages or passage[place].value in (0.9, 0.95, 0.99, 90, 95, 99))
    }
    levels |= {place for place in percentages if passage[place].value == round(100 * facts["level"], 6)}
    for place in levels:
        is_right = any(abs(passage[place].value - facts["level"] * scale) < 1e-6 for scale in (1, 100))
        is_share = passage.after(place, "ANYUNIT OF ALL? [NOUN X Y DATA INDIVIDUAL OTHERU]")
        is_repeated = passage.has("SAMPLE") and passage.has("INTERVAL")
        findings.flaw(LEVEL, not is_right)
        findings.flaw(INDIVIDUALS, is_share and not is_repeated and not passage.is_negated(place))
        findings.flaw(
            SAMPLE, passage.after(place, "ANYUNIT OF ALL? SAMPLE") and not passage.has("[INTERVAL TRUE]")
        )
        findings.doubt("a share of something", passage.after(place, "ANYUNIT OF (?! INTERVAL | CONFIDENT)"))
        findings.part("level", is_right)
    findings.flaw(
        PROBABILITY, passage.affirms("CHANCE | NUM ANYUNIT LIKELY | P OPEN _{0,2} [SLOPE BETA NUM]")
    )
    findings.explained |= levels
    return levels


def _check_ends(passage: Passage, rate: Rate, facts: Facts, findings: Findings) -> None:
    ends = {name: rate.changes(facts.values(name)) for name in ("low", "high") if facts.values(name)}
    numbers = [each for each in rate.amounts if each.number.value]
    if passage.has("PLUSMINUS"):
        findings.doubt("a centre and a margin")
        return
    x_sign = sign_of(rate.moves, "X") or 1
    matched: dict[str, Measure] = {}
    for name, values in ends.items():
        sized = [each for each in numbers if size_fit(passage, each, values) is Fit.RIGHT]
        signed = [
            each
            for each in sized
            if fit_of(passage, each, [value * x_sign * _sign_at(passage, rate, each) for value in values])
        ]
        if signed:
            matched[name] = signed[0]
        elif sized and any(each.number.value < 0 and _sign_at(passage, rate, each) < 0 for each in sized):
            findings.doubt("a fall by a negative amount")
        else:
            findings.flaw(SIGN, sized)
    rest = [each for each in numbers if not any(size_fit(passage, each, values) for values in ends.values())]
    if len(matched) < len(ends):
        is_end = "BETWEEN ABOUT? | NUM ANYUNIT? [AND TO COMMA] ABOUT? | [ATLEAST ATMOST THAN ABOVE BELOW] IS?"
        findings.flaw(NUMBER, any(passage.before(each.place, is_end) for each in rest))
        findings.doubt("an end that is nearly right", len(numbers) > len(matched))
    _check_owners(passage, rate, list(matched.values()), findings)
    if len(ends) == 2:
        findings.part("ends", len(matched) == 2)
        findings.doubt("outside the ends", passage.affirms("OUTSIDE") or passage.denies("BETWEEN"))
        return
    for name, bound in matched.items():
        side = _side_of_bound(passage, bound) * x_sign * _sign_at(passage, rate, bound)
        findings.flaw(BOUND_SIDE, side == (-1 if name == "low" else 1))
        findings.part("ends", side)
        findings.maybe("ends", True)


def _sign_at(passage: Passage, rate: Rate, end: Measure) -> int:
    """-1 for the size of a fall, as in "drops by between 2 and 5"."""
    following = passage.after(end.place, "(?:ANYUNIT? [TO AND] NUM)? ANYUNIT{0,2} ([UP DOWN]) (?! THAN NUM)")
    if following:
        return 1 if passage[following.start(1)].role == "UP" else -1
    earlier = [
        move.sign
        for move in rate.moves
        if move.side != "X"
        and 0 < end.place - move.place < 20
        and passage.sentence_of[move.place] == passage.sentence_of[end.place]
        and not passage.after(move.place, "THAN")
    ]
    return earlier[-1] if earlier else 1


def _side_of_bound(passage: Passage, bound: Measure) -> int:
    """1 for "at least", -1 for "at most"."""
    if passage.has("INFINITY"):
        return 1 if passage.places("INFINITY")[0] > bound.place else -1
    words = passage.after(bound.place, "ANYUNIT{0,2} ([ATLEAST ATMOST])") or passage.before(
        bound.place,
        "([ATLEAST ATMOST]) [^NUM STOP]{0,10} | ([UP DOWN ABOVE BELOW]) (?: THAN"
        " | (?<= [ABOVE BELOW])) ABOUT?",
    )
    if not words:
        return 0
    place = words.start(words.lastindex or 0)
    side = 1 if passage[place].role in ("ATLEAST", "UP", "ABOVE") else -1
    return -side if passage.is_negated(place) else side


def intercept(passage: Passage, facts: Facts, findings: Findings) -> None:
    numbers, intercepts = measures(passage), facts.values("intercept")
    values = [each for each in numbers if fit_of(passage, each, intercepts) is Fit.RIGHT]
    zeros = [each for each in numbers if each.number.value == 0]
    has_none = passage.has("NOT [A ALL OF XU HAS USE NOUN]{0,3} [X XU] | [X XU] IS? NOT BREAK")
    has_none |= any(passage[place].word == "nothing" for place in passage.places("X (NOT)"))
    at_zero = has_none or any(each.side != "Y" for each in zeros)
    is_y_zero = any(each.by_name == "Y" and each.by_unit != "X" for each in zeros) and not any(
        each.side == "X" for each in zeros
    )
    findings.flaw(SWAPPED, is_y_zero and not has_none and facts["intercept"])
    findings.flaw(SWAPPED, values and all(each.by_unit == "X" for each in values))
    findings.part("zero", at_zero)
    findings.part("value", values)
    findings.explained.update(each.place for each in values)
    findings.doubt("the value may be x's", any("X" in (each.by_unit, each.side) for each in values))
    findings.doubt("another unit", any(is_in_foreign_unit(passage, each) for each in values))
    findings.doubt(
        "a name with the other's unit",
        any(each.is_at_odds for each in values + zeros if not passage.before(each.place, "AT")),
    )
    if not values:
        others = [each for each in numbers if each.number.value and each.side != "X"]
        claimed = [each for each in others if not is_quote(each.number, facts.x_range or ())]
        is_near = any(fit_of(passage, each, intercepts) for each in claimed)
        has_size = any(size_fit(passage, each, intercepts) for each in claimed)
        findings.flaw(SIGN if has_size else NUMBER, claimed and not is_near)
        findings.flaw(NUMBER, len(zeros) > 1 and passage.has("[Y YU] IS NUM") and not claimed)
        findings.doubt("an intercept that is nearly right", is_near)
    steps = bare_steps(passage) + [each for each in numbers if each.follows_per]
    for value in values[:4]:
        is_change = passage.before(value.place, "[UP DOWN CHANGE] [BY OF] ABOUT?") or passage.after(
            value.place, "ANYUNIT? (?: [UP DOWN] | PER [EXTRA NUM XU X UNIT])"
        )
        here = passage.sentence_of[value.place]
        is_rate = any(passage.sentence_of[step.place] == here and step.side == "X" for step in steps)
        is_at_zero = has_none or any(passage.sentence_of[zero.place] == here for zero in zeros)
        findings.flaw(AS_SLOPE, (is_change or is_rate) and not is_at_zero)
        check_not_a_count(passage, value.place, findings)
        findings.doubt("may be a change", is_change)
        findings.doubt("may be a bound", passage.before(value.place, "[ATLEAST ATMOST LEAST MOST] _{0,4}"))
    if not at_zero:
        elsewhere = [each for each in numbers if each.side == "X" and not is_value(each.number, intercepts)]
        findings.flaw(NOT_AT_ZERO, values and (elsewhere or passage.has("[OF WITH AT FOR] A? MEAN X")))
        findings.flaw(NOT_AT_ZERO, values and passage.affirms("LEAST [NOUN X]"))
        findings.maybe("zero", values and passage.has("[UNKNOWN START NOT NULL] | XU OF X"))
        findings.maybe("context", values and passage.has("NOT"))
        findings.flaw(
            AS_MEAN,
            passage.has("MEAN Y [OF FOR IN] [ALL NUM SAMPLE DATA]") and not passage.has("[PREDICT NOT]"),
        )
        findings.doubt("may be the mean of y", passage.has("MEAN Y OF") and not passage.has("PREDICT"))
    check_hedge(passage, findings)
    check_context(passage, findings)
