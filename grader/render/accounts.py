"""The working behind a mark, cut down to the steps that a student would recognise."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.marking.precision import last_nonzero_place
from grader.marking.records import Blame, Step
from grader.render.notation import Piece, number, symbol, symbol_of, write
from grader.render.numbers import show, show_whole
from grader.stats.solver import Solution

_MOST_STEPS = 5


class Used(NamedTuple):
    """One number that made the answer differ from the exact one."""

    symbol: str = ""  # empty for a table that was rounded row by row
    value: str = ""
    is_off: bool = False  # their own answer, which is wrong or follows from a wrong one
    has_more_digits: bool = False


def numbers_used(working: Step | None, solution: Solution) -> list[Used]:
    if working is None or (working.route and working.route.approximate):  # read straight from a table
        return []
    return list(dict.fromkeys(_used(working, solution)))[-_MOST_STEPS:]


def _used(step: Step, solution: Solution) -> Iterator[Used]:
    if step.node is None:
        if step.rounded:
            yield Used()
        for each in step.inputs:
            yield from _used(each, solution)
        return
    exact, name = solution[step.node], symbol_of(step.node.name).text
    if abs(step.value - exact) <= 1e-11 * abs(exact):
        return
    if step.typed is not None:
        if step.rounded:
            yield Used(name, show_whole(step.value), step.is_off)
        else:
            yield Used(name, show_whole(step.typed), step.is_off, has_more_digits=step.value != step.typed)
        return
    is_written = step.rounded or bool(step.route and step.route.approximate)
    # If it is simply the exact value rounded, what came before made no difference.
    if not (
        step.rounded and abs(step.value - exact) <= 0.5001 * 10.0 ** -max(0, last_nonzero_place(step.value))
    ):
        for each in step.inputs:
            yield from _used(each, solution)
    if is_written:
        yield Used(name, _written(step))


def _written(step: Step) -> str:
    as_it_stands = step.rounded or step.value == step.typed
    return show_whole(step.value) if as_it_stands else show(step.value)


def mistaken_working(blame: Blame) -> str:
    """The faulty step with the student's numbers, unless it only repeats another quantity."""
    step = next(each for each in blame.working.walk() if each.route in blame.mistake.routes)
    assert step.route is not None and step.node is not None
    if len(list(step.route.formula.parts())) <= 2 or "this" in step.route.inputs:
        return ""
    inputs = dict(zip(step.route.inputs, step.inputs, strict=True))

    def piece_for(name: str) -> Piece:
        return number(_written(inputs[name])) if name in inputs else symbol(name)

    working = write(step.route.formula, piece_for).text
    is_earlier_step = step is not blame.working
    return (
        f"{symbol_of(step.node.name).text} = " * is_earlier_step
        + f"{working} = {show(step.value) if not step.rounded else _written(step)}"
    )
