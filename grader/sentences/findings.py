"""What the rules for one question note down, and the checks that several questions share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.sentences.facts import Facts, Quotable
from grader.sentences.passage import Passage
from grader.sentences.quoting import is_quote, is_value


class Flaw(NamedTuple):
    code: str
    # One kind sentence that does not give the answer away.
    says: str


CAUSATION = Flaw("causation", "A line or a correlation shows association, and cannot show a cause.")
PROOF = Flaw("proof", "A sample gives evidence, and cannot prove anything.")
SWAPPED = Flaw("swapped_variables", "Check which variable is predicted from which.")
SIGN = Flaw("sign", "Check the direction: does one variable rise or fall as the other rises?")
NUMBER = Flaw("number", "Check the number that you quote: it is not the one that is asked about.")
OF_CASES = Flaw("share_of_cases", "This number does not count points or cases.")
AS_SLOPE = Flaw("read_as_slope", "This describes a change per unit, which is what the slope measures.")


@dataclass
class Findings:
    found: set[str] = field(default_factory=set)
    possible: set[str] = field(default_factory=set)
    flaws: list[Flaw] = field(default_factory=list)
    # Why a person should look. No student reads these.
    doubts: list[str] = field(default_factory=list)
    # The places of numbers that a rule has made sense of.
    explained: set[int] = field(default_factory=set)
    trusts_flaws: bool = True
    # Any part that is missing may be there after all.
    is_hard_to_read: bool = False

    def part(self, code: str, is_there: object) -> None:
        if is_there:
            self.found.add(code)

    def maybe(self, code: str, is_there: object) -> None:
        """A part that may be there in words that the rules do not know."""
        if is_there:
            self.possible.add(code)

    def flaw(self, flaw: Flaw, is_there: object = True) -> None:
        if is_there and flaw not in self.flaws:
            self.flaws.append(flaw)

    def doubt(self, reason: str, is_there: object = True) -> None:
        if is_there:
            self.doubts.append(reason)

    def overrule(self, reason: str, is_there: object = True) -> None:
        """A doubt so large that it reaches the flaws too."""
        self.doubt(reason, is_there)
        self.trusts_flaws &= not is_there

    def is_sure(self, parts: Iterable[str]) -> bool:
        if self.flaws:
            return self.trusts_flaws
        missing = set(parts) - self.found
        # A part that may be there matters only if it could change the mark.
        is_open = bool(missing) and missing <= self.possible if self.found else bool(self.possible)
        return not self.doubts and not is_open and not (missing and self.is_hard_to_read)


def is_named(passage: Passage, side: str) -> bool:
    """A variable is in context if its name or its unit is there."""
    return passage.lexicon.is_plain[side] or passage.has(f"{side} | {side}U (?! [CONFIDENT ALPHA INTERVAL])")


def check_context(passage: Passage, findings: Findings, sides: str = "XY") -> None:
    is_there = all(is_named(passage, side) for side in sides)
    findings.part("context", is_there and findings.found)
    findings.maybe("context", findings.found and passage.may_name_more)


def check_hedge(passage: Passage, findings: Findings) -> None:
    is_hedged = passage.has(
        "[PREDICT MEAN TYPICAL LIKELY RELATED LINE] | ABOUT _{0,3} NUM | NUM _{0,3} COMMA? ABOUT"
    )
    findings.part("hedge", is_hedged and findings.found)
    findings.maybe("hedge", findings.found and passage.has("[MAY SHOULD EVIDENCE] | ABOUT (?! STOP)"))


def check_claims(passage: Passage, findings: Findings) -> None:
    """Cause and proof, which no sentence about a line may claim."""
    for place in passage.places("[CAUSE PROVE]"):
        is_cause = passage[place].role == "CAUSE"
        is_about_others = passage.before(place, "UNEXPLAINED _{0,8}") or passage.after(
            place, "BY UNEXPLAINED"
        )
        if passage.is_negated(place) or (is_cause and is_about_others):
            continue
        is_unclear = (
            passage.after(place, "[IS CAN WILL] _? NOT")
            or passage.before(place, "[MAY WHEN] _{0,3}")
            # Short for "because".
            or (
                passage[place].word == "cause"
                and (passage.before(place, "BREAK") or passage.after(place, "_ IS"))
            )
            or (
                is_cause
                and passage.after(place, "[WE IT P NUM] _? [IS HAS NOT] | .{0,8} NOT [CONCLUDE KNOW]")
            )
        )
        findings.flaw(CAUSATION if is_cause else PROOF, not is_unclear)
        findings.doubt("cause or proof is discussed")
    findings.flaw(
        CAUSATION, passage.affirms("MAKE [NOUN A IT WE]{0,2} Y (?: ABOUT? NUM ANYUNIT?)? [UP DOWN]")
    )
    findings.doubt(
        "may claim a cause",
        passage.affirms(
            "EFFECT | MAKE [NOUN Y IT WE]{1,3} [UP DOWN] | X UNKNOWN Y [UP DOWN] BREAK"
            " | X UNKNOWN{1,3} TO [UNKNOWN UP DOWN]"
        ),
    )


def check_not_a_count(passage: Passage, place: int, findings: Findings) -> None:
    is_share = passage.is_percentage(place) and passage.after(
        place, "ANYUNIT OF ALL? [NOUN DATA PREDICT] [HAS IS WILL]"
    )
    # Where y is itself a percentage, it may well be a share of cases.
    if is_share and passage[place + 1].role == "PERCENT":
        findings.flaw(OF_CASES, not passage.is_negated(place) and not passage.after(place, "_{1,6} EXPLAIN"))
    findings.doubt("may be a share of cases", is_share and not passage.after(place, "_{1,6} EXPLAIN"))


def check_other_numbers(
    passage: Passage, facts: Facts, findings: Findings, asked: str, is_complete: bool
) -> None:
    """A number that no rule has used may be a missing part, or a false remark."""
    places = [
        place
        for place in passage.places("NUM")
        if place not in findings.explained and abs(passage[place].value) not in (0, 1, 2, 100)
    ]
    if not places:
        return
    sizes = [value * sign for value in facts.values(asked) for sign in (1, -1)]
    quotes = {place for place in passage.places("NUM") if is_value(passage[place], sizes)}
    findings.doubt("the value is put to another use", not is_complete and quotes and quotes <= set(places))
    values: list[Quotable] = [1, *facts.quoted(), *passage.lexicon.story_numbers]
    if is_complete:
        # Working and examples are welcome, so only an amount of y or a statistic has to be true.
        values += facts.derived([passage[place].value for place in passage.places("NUM")[:8]])
        places = [place for place in places if _is_statement(passage, place)]
    multiples = {1, *(scale.multiple for scale in passage.lexicon.scales.values())}
    known = [value * multiple for value in values for multiple in multiples]
    findings.doubt("a number of unknown origin", not all(is_quote(passage[place], known) for place in places))


def _is_statement(passage: Passage, place: int) -> bool:
    return bool(
        passage.after(place, "[YU U PERCENT TIMES]")
        or passage.before(
            place, "[SLOPE INTERCEPT R RSQUARED RESIDUAL P T Y PREDICT ACTUAL] [IS OF WILL ABOUT]{0,3}"
        )
    )
