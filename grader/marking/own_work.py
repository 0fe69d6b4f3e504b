"""A student's own numbers, for judging the choices and sentences that rest on them."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from grader.answers import BothSigns, Line, Number, PlusMinus, Range
from grader.marking.claims import meanings
from grader.marking.records import Mark, Verdict
from grader.stats.arithmetic import EXACT
from grader.stats.graph import INTERVALS, Alternative, Kind, Setting
from grader.stats.plan import Node, Way
from grader.stats.solver import Solution


class OwnWork:
    def __init__(self, solution: Solution, marks: Collection[Mark]):
        self._solution, self._marks = solution, marks

    @cached_property
    def _typed(self) -> dict[Node, dict[float, bool]]:
        """Each value that can be followed, with whether it is anything but right."""
        typed: dict[Node, dict[float, bool]] = {}
        for mark in self._marks:
            for node, value, is_off in self._numbers_in(mark):
                is_trivial = (
                    is_off and value in node.quantity.trivial and node.quantity.kind is not Kind.P_VALUE
                )
                if node.quantity.allows(value) and not is_trivial:
                    typed.setdefault(node, {})[value] = is_off
        return typed

    def _numbers_in(self, mark: Mark) -> Iterator[tuple[Node, float, bool]]:
        if mark.question.ask in INTERVALS:
            return
        nodes = mark.question.nodes(self._solution)
        match mark.reading:
            case Number() as number:
                values = [number.value]
            case Line(intercept, slope):
                values = [intercept.value, slope.value]
            case Range(low, high):  # a p-value's bracket
                ends = [meanings(end, Kind.P_VALUE)[0].value if end else None for end in (low, high)]
                values = [((ends[0] or 0) + (ends[1] or 1)) / 2]
            case BothSigns() | PlusMinus() | None:
                return
        reasons = [finding.reason for finding in mark.findings] or [mark.reason] * len(nodes)
        yield from zip(nodes, values, (each.verdict is not Verdict.CORRECT for each in reasons), strict=True)

    def values(self, name: str, setting: Setting) -> dict[float, bool]:
        """What they gave for a quantity or, if nothing, what their wrong answers lead to."""
        node = self._solution.node(name, setting)
        if node in self._typed:
            return self._typed[node]
        is_any_off = any(any(values.values()) for values in self._typed.values())
        implied = self._implied(node, {}) if is_any_off else None
        return {} if implied is None else {float(implied): True}

    def _implied(self, node: Node, seen: dict[Node, Fraction | None]) -> Fraction | None:
        """None unless a wrong answer lies behind it."""
        if node in self._typed:
            return next((Fraction(value) for value, is_off in self._typed[node].items() if is_off), None)
        if node not in seen:
            seen[node], plan = None, self._solution.plan
            from_later = [
                way for way in plan.backward.get(node, []) if self._typed.keys() & way.inputs.values()
            ]
            results = (self._along(way, seen) for way in [*plan.forward.get(node, []), *from_later])
            seen[node] = next(
                (each for each in results if each is not None and node.quantity.allows(each)), None
            )
        return seen[node]

    def _along(self, way: Way, seen: dict[Node, Fraction | None]) -> Fraction | None:
        if way.route.approximate or way.route.by_rows:
            return None
        own = {name: self._implied(each, seen) for name, each in way.inputs.items()}
        values = {
            name: self._solution.value(way.inputs[name]) if value is None else value
            for name, value in own.items()
        }
        if any(value is not None for value in own.values()) and None not in values.values():
            with suppress(ArithmeticError):
                result: Fraction = way.route.formula.evaluate(values, EXACT)
                return result
        return None

    def ends(self, setting: Setting) -> dict[str, dict[float, bool]]:
        """The "low" and "high" ends of their interval for the slope."""
        margin = self._solution.node(INTERVALS["slope_ci"].margin, setting)
        ends: dict[str, dict[float, bool]] = {}
        for mark in self._marks:
            if mark.reading and mark.question.nodes(self._solution)[-1] is margin:
                for side, value in zip(("low", "high"), _ends_of(mark), strict=True):
                    if value is not None:
                        ends.setdefault(side, {})[value] = mark.verdict is not Verdict.CORRECT
        return ends


def _ends_of(mark: Mark) -> tuple[float | None, float | None]:
    match mark.reading:
        case Range(low, high):
            return low.value if low else None, high.value if high else None
        case PlusMinus(centre, margin):
            return centre.value - margin.value, centre.value + margin.value
        case Number(value):
            return (None, value) if mark.question.setting.alternative is Alternative.LESS else (value, None)
    return None, None
