"""The working behind a mark, cut down to the steps that a student would recognise."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.marking.records import Blame, Step
from grader.precision import last_nonzero_place
from grader.render.notation import Piece, number, symbol, symbol_of, write
from grader.render.numbers import show, show_line, show_whole
from grader.render.solutions import steps_to
from grader.stats.solver import Solution

_MOST_STEPS = 5


class Used(NamedTuple):
    """One number that made the answer differ from the exact one."""

    symbol: str = ""  # empty for a table that was rounded row by row
    value: str = ""
    is_off: bool = False  # their own answer, which is wrong or follows from a wrong one
    has_more_digits: bool = False
    is_line: bool = False  # the value is the whole line, as it was rounded


def numbers_used(working: Step | None, solution: Solution) -> list[Used]:
    if working is None or (working.route and working.route.approximate):  # read straight from a table
        return []
    return last_of_each(_used(working, solution))[-_MOST_STEPS:]


def last_of_each(used: Iterable[Used]) -> list[Used]:
    """A slope may be rounded one way for the intercept and another for the line. The later use is shown."""
    every = list(dict.fromkeys(used))
    last = {each.symbol: each for each in every}
    return [each for each in every if each.is_off or last[each.symbol] is each]


def _rounded_line(step: Step, solution: Solution) -> Used | None:
    """If the step starts from an intercept and a slope that are both written down, and are not wrong."""
    inputs = {each.node.name: each for each in step.inputs if each.node}
    if not {"intercept", "slope"} <= inputs.keys():
        return None
    line = [inputs["intercept"], inputs["slope"]]
    is_written = all(each.rounded or each.value == each.typed for each in line)
    if not is_written or any(one.is_off for each in line for one in each.walk()):
        return None
    is_rounded = any(each.node and not _is_exact(each.value, solution[each.node]) for each in line)
    return Used("ŷ", show_line(*map(_written, line)), is_line=True) if is_rounded else None


def _is_exact(value: float, exact: float) -> bool:
    return abs(value - exact) <= 1e-11 * abs(exact)


def _used(step: Step, solution: Solution) -> Iterator[Used]:
    if step.node is None:
        if step.rounded:
            yield Used()
        for each in step.inputs:
            yield from _used(each, solution)
        return
    exact, name = solution[step.node], symbol_of(step.node.name).text
    if _is_exact(step.value, exact):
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
        if line := _rounded_line(step, solution):
            yield line
        for each in step.inputs:
            if not (line and each.node and each.node.name in ("intercept", "slope")):
                yield from _used(each, solution)
    if is_written:
        yield Used(name, _written(step))


def _written(step: Step) -> str:
    as_it_stands = step.rounded or step.value == step.typed
    return show_whole(step.value) if as_it_stands else show(step.value)


def _is_in_sight(step: Step, solution: Solution) -> bool:
    """With data, any sum may have been worked out. Without, a student has only what was given or typed."""
    return solution.data is not None or step.typed is not None or step.node in solution.plan.stated


def mistaken_working(blame: Blame, solution: Solution) -> str:
    """The faulty step with the student's numbers, unless it only repeats another quantity."""
    step = next((each for each in blame.working.walk() if each.route in blame.mistake.routes), None)
    if step is None or step.route is None or step.node is None:
        return ""
    if len(list(step.route.formula.parts())) <= 2 or "this" in step.route.inputs:
        return ""
    shown = set(steps_to([blame.working.node or step.node], solution, set()))
    if not all(_is_in_sight(each, solution) or each.node in shown for each in step.inputs):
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
