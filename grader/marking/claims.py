"""What a typed answer claims about the problem's quantities, one number or interval at a time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple, assert_never

from grader.answers import (
    Asked,
    BothSigns,
    Line,
    Number,
    PlusMinus,
    Range,
    Reading,
    Unreadable,
    Vocabulary,
    read_interval,
    read_line,
    read_number,
)
from grader.marking.records import Reason, Source
from grader.precision import Target, bracket_targets, data_places, target_of
from grader.spec.records import Marking, Question
from grader.stats.arithmetic import ARRAYS
from grader.stats.expressions import Name
from grader.stats.graph import INTERVALS, Alternative, Kind, Route
from grader.stats.plan import Node
from grader.stats.solver import Solution

_centre, _margin = Name("centre"), Name("margin")
# Each uses both inputs, in one order, so that their candidates line up.
LOW, HIGH = Route(_centre - _margin), Route(_centre + _margin)
_BOUNDS: dict[Alternative | None, Route] = {Alternative.GREATER: LOW, Alternative.LESS: HIGH}
CENTRE, MARGIN = Route(_centre + 0 * _margin), Route(0 * _centre + _margin)


class Claim(NamedTuple):
    """One reading of one number or interval."""

    reading: Reading
    node: Node  # for an interval, its margin
    targets: tuple[Target, ...]
    # For an interval: its centre, and how each target comes from the centre and the margin.
    centre: Node | None = None
    ends: tuple[Route, ...] = ()
    # The best that it can earn even if its numbers are right, such as ±0.95 where the sign is known.
    at_best: Reason | None = None
    # It is a number that later steps may have used.
    carries: bool = False
    # Below 1 for a second reading of the same text.
    likelihood: float = 1


class Part(NamedTuple):
    """Something that is marked by itself: a number, an interval, or one of a line's two numbers."""

    question: Question
    source: Source
    claims: tuple[Claim, ...]  # one for each reading, the likeliest first
    is_listed: bool = False  # the author accepts this answer
    is_quoted: bool = False  # it stands in a sentence, and nothing follows from it


def read(question: Question, typed: str, vocabulary: Vocabulary) -> tuple[Reading, ...]:
    if question.ask == "line":
        return read_line(typed, vocabulary)
    given = (question.setting.at, question.setting.observed, question.setting.null_value)
    asked = Asked(question.ask, tuple(float(each) for each in given if each is not None))
    return (read_interval if question.ask in INTERVALS else read_number)(typed, vocabulary, asked)


def accepted_readings(question: Question, vocabulary: Vocabulary) -> dict[str, Reading]:
    """Those of the author's further answers that are numbers rather than words."""
    readings = {}
    for text in question.accept if question.form.is_numeric else ():
        with suppress(Unreadable):
            readings[text] = read(question, text, vocabulary)[0]
    return readings


def numbers_in(reading: Reading) -> list[Number]:
    match reading:
        case Number():
            return [reading]
        case BothSigns(size):
            return [size]
        case Range(first, second) | PlusMinus(first, second) | Line(first, second):
            return [number for number in (first, second) if number]
    assert_never(reading)


def parts_of(question: Question, readings: tuple[Reading, ...], solution: Solution) -> list[Part]:
    """Raises Unreadable if no reading has the shape that the question asks for."""
    nodes = question.nodes(solution)
    if question.ask == "line":
        halves = zip(*map(numbers_in, readings), strict=True)
        claims = [
            [
                claim
                for number in dict.fromkeys(half)
                for claim in _number_claims(question, node, number, solution)
            ]
            for node, half in zip(nodes, halves, strict=True)
        ]
    elif question.ask in INTERVALS:
        claims = [[claim for reading in readings for claim in _interval_claims(question, nodes, reading)]]
    else:
        claims = [
            [claim for reading in readings for claim in _number_claims(question, nodes[0], reading, solution)]
        ]
    if not claims[0]:
        wanted = "an interval with two ends" if question.ask in INTERVALS else "one number"
        raise Unreadable(f"The question asks for {wanted}.")
    return [
        Part(
            question,
            Source(question.id, first.node),
            (first, *(each._replace(likelihood=0.1) for each in others)),
        )
        for first, *others in claims
    ]


def _as_proportion(number: Number) -> Number:
    return Number(number.value / 100, None if number.decimals is None else number.decimals + 2)


def meanings(number: Number, kind: Kind) -> list[Number]:
    """With a percent sign, a share is a percentage. Without one it may be, and elsewhere % may be a unit."""
    if number.percent:
        return (
            [_as_proportion(number)]
            if kind in (Kind.SHARE, Kind.P_VALUE)
            else [number, _as_proportion(number)]
        )
    if kind is Kind.SHARE:
        return (
            [_as_proportion(number), number] if abs(number.value) > 1.5 else [number, _as_proportion(number)]
        )
    return [number]


def _number_claims(question: Question, node: Node, reading: Reading, solution: Solution) -> list[Claim]:
    kind = node.quantity.kind
    if isinstance(reading, Range) and kind is Kind.P_VALUE:
        low, high = (end and meanings(end, kind)[0] for end in (reading.low, reading.high))
        tails = 1 if node.setting.alternative in (Alternative.LESS, Alternative.GREATER) else 2
        tight, loose = bracket_targets(Range(low, high), tails)
        as_typed = Claim(reading, node, (loose,), at_best=Reason.LOOSE_BOUND)
        return [Claim(reading, node, (tight,)), as_typed] if tight else [as_typed]
    if not isinstance(reading, Number | BothSigns):
        return []

    both = isinstance(reading, BothSigns)
    at_best, sign = Reason.BOTH_SIGNS if both else None, None
    if solution.has_both_signs(node):
        at_best, sign = None if both else Reason.ONE_SIGN, solution[node]
    elif kind is Kind.CUTOFF and node.setting.alternative is not Alternative.GREATER:
        at_best, sign = None, 1.0  # a table's value is as good as the one in the lower tail
    elif both:
        sign = solution[node]

    claims = []
    for number in meanings(numbers_in(reading)[0], kind):
        meant = number if sign is None or number.value * sign >= 0 else replace(number, value=-number.value)
        target = target_of(meant, kind, question.marking, data_places(node, solution))
        claims.append(
            Claim(BothSigns(number) if both else number, node, (target,), at_best=at_best, carries=True)
        )
    return claims


def _interval_claims(question: Question, nodes: tuple[Node, ...], reading: Reading) -> list[Claim]:
    centre, margin = nodes

    def claim(numbers: dict[Route, Number], at_best: Reason | None = None) -> list[Claim]:
        targets = tuple(target_of(number, Kind.PLAIN, question.marking) for number in numbers.values())
        return [Claim(reading, margin, targets, centre, tuple(numbers), at_best)]

    side = _BOUNDS.get(question.setting.alternative)
    match reading:
        case Number() if side:
            return claim({side: reading})
        case PlusMinus(middle, spread):
            return claim({CENTRE: middle, MARGIN: spread}, Reason.HALF if side else None)
        case Range(low, high):
            ends = {route: end for route, end in ((LOW, low), (HIGH, high)) if end}
            if side is None:
                return claim(ends, None if len(ends) == 2 else Reason.HALF)
            if side in ends:
                return claim({side: ends[side]}, None if len(ends) == 1 else Reason.HALF)
            return claim({side: next(iter(ends.values()))}, Reason.WRONG_SIDE)
    return []


def is_accepted(
    readings: tuple[Reading, ...], accepted: tuple[Reading, ...], kind: Kind, marking: Marking
) -> bool:
    """Whether an answer is one on the author's list: with more digits, or by their tolerance or decimals."""

    def same(typed: Number, listed: Number) -> bool:
        key = meanings(listed, kind)[0]
        return any(
            target_of(key, kind).bands[0].holds(each.value)
            or (marking.has_plain_rule and target_of(each, kind, marking).passes(key.value))
            for each in meanings(typed, kind)
        )

    def shape(reading: Reading) -> object:
        return (reading.low is None, reading.high is None) if isinstance(reading, Range) else type(reading)

    return any(
        shape(reading) == shape(listed) and all(map(same, numbers_in(reading), numbers_in(listed)))
        for reading in readings
        for listed in accepted
    )


def exact_values(claim: Claim, solution: Solution) -> Iterator[list[float]]:
    if claim.centre is None:
        yield from ([value] for value in solution.right_values(claim.node))
        return
    for centre, margin in product(solution.right_values(claim.centre), solution.right_values(claim.node)):
        values = {"centre": centre, "margin": margin}
        yield [end.formula.evaluate(values, ARRAYS) for end in claim.ends]


def is_exact(claim: Claim, solution: Solution) -> bool:
    return any(all(map(Target.passes, claim.targets, values)) for values in exact_values(claim, solution))
