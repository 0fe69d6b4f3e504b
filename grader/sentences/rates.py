"""A passage read as a rate, which the slope and its interval both are."""

from typing import NamedTuple

from grader.sentences.facts import Value
from grader.sentences.findings import (
    SWAPPED,
    Findings,
    Flaw,
)
from grader.sentences.measures import (
    Measure,
    Move,
    bare_steps,
    factors,
    is_in_foreign_unit,
    measures,
    moves,
)
from grader.sentences.passage import Passage

AS_LEVEL = Flaw("value_for_change", "The slope is about a change in y, and not about a value of y.")


class Rate(NamedTuple):
    """A passage read as "y moves by an amount for a step in x"."""

    step: Measure | None
    amounts: list[Measure]
    moves: list[Move]
    # The step in the problem's own unit, in each way that it can be read.
    runs: tuple[float, ...]
    is_swapped: bool

    def changes(self, slopes: tuple[Value, ...]) -> list[Value]:
        return [slope * run for slope in slopes for run in self.runs]


def read_rate(passage: Passage, ignored: set[int]) -> Rate:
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


def check_owners(passage: Passage, rate: Rate, amounts: list[Measure], findings: Findings) -> None:
    findings.flaw(SWAPPED, rate.is_swapped or any(each.by_unit == each.by_name == "X" for each in amounts))
    used = [*amounts, *([rate.step] if rate.step else [])]
    findings.doubt("a name with the other's unit", any(each.is_at_odds for each in used))
    findings.doubt("the amount may be x's", any(each.side == "X" for each in amounts))
    findings.doubt("the step may be y's", rate.step and rate.step.side == "Y")
    findings.doubt(
        "another unit",
        any(is_in_foreign_unit(passage, each, "X" if each is rate.step else "Y") for each in used),
    )
    findings.doubt(
        "a percentage of a variable", any(each.unit and each.unit.role == "PERCENT" for each in used)
    )
    findings.doubt(
        "a vague step", rate.step and passage.before(rate.step.place, "PER [DOWN UNKNOWN TIMES] OF?")
    )
    findings.explained.update(each.place for each in used)
