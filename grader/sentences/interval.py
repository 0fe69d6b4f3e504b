"""Rules for the slope's confidence interval or bound."""

from grader.sentences.context import Fit
from grader.sentences.facts import Facts
from grader.sentences.findings import NUMBER, SIGN, Findings, Flaw, check_context
from grader.sentences.measures import (
    Measure,
    fit_of,
    sign_of,
    size_fit,
)
from grader.sentences.passage import Passage
from grader.sentences.rates import AS_LEVEL, Rate, check_owners, read_rate

LEVEL = Flaw("level", "Check the confidence level.")
PROBABILITY = Flaw(
    "probability", "The true slope is a fixed number, so the level is not a probability about it."
)
INDIVIDUALS = Flaw("individuals", "The interval is not about individual cases or a share of them.")
SAMPLE = Flaw("sample", "The sample's own slope is known exactly, so the interval is not about that.")
BOUND_SIDE = Flaw("bound_side", "Check on which side of the bound the plausible values lie.")


def slope_ci(passage: Passage, facts: Facts, findings: Findings) -> None:
    levels = _check_level(passage, facts, findings)
    rate = read_rate(passage, levels)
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
        is_about_method = (passage.has("SAMPLE") and passage.has("INTERVAL")) or len(levels) > 1
        findings.flaw(LEVEL, not is_right)
        findings.flaw(INDIVIDUALS, is_share and not is_about_method and not passage.is_negated(place))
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
    is_fall_elsewhere = any(move.sign < 0 and move.side != "X" for move in rate.moves) or passage.has(
        "[NOUN OFF] [BY BETWEEN FROM ABOUT]{0,2} NUM ANYUNIT? [TO AND] NUM"
        " | NUM ANYUNIT? [TO AND] NUM ANYUNIT? NOUN"
    )
    findings.overrule(
        "the fall may be elsewhere, or in other words",
        SIGN in findings.flaws
        and is_fall_elsewhere
        and all(_sign_at(passage, rate, each) > 0 for each in numbers),
    )
    findings.overrule(
        "only one end has the wrong sign",
        matched and SIGN in findings.flaws and not passage.has("NUM ANYUNIT? [TO AND] NUM"),
    )
    rest = [each for each in numbers if not any(size_fit(passage, each, values) for values in ends.values())]
    if len(matched) < len(ends):
        is_end = "BETWEEN ABOUT? | NUM ANYUNIT? [AND TO COMMA] ABOUT? | [ATLEAST ATMOST THAN ABOVE BELOW] IS?"
        findings.flaw(NUMBER, any(passage.before(each.place, is_end) for each in rest))
        findings.doubt("an end that is nearly right", len(numbers) > len(matched))
    check_owners(passage, rate, list(matched.values()), findings)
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
