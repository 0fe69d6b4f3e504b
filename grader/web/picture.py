"""What the plots on a practice page may show so far."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from grader.practice.exercise import Exercise, Help, Step
from grader.render.feedback import own_line
from grader.render.pictures import BAND_ASKS, RESIDUAL_ASKS, band, residual_segments
from grader.render.plot import Scatter
from grader.render.views import Exhibit, Item
from grader.spec.exhibits import EXHIBITS, READ_OFF_THE_LINE

_segment = lru_cache(maxsize=64)(Scatter.segment)  # most checks leave the line as it was


def _are_known(steps: Sequence[Step], asks: Sequence[str]) -> bool:
    return all(step.is_known for step in steps if step.mark.question.ask in asks)


def revealed(item: Item, steps: Sequence[Step]) -> list[Exhibit]:
    """A solution's plots appear with its answer, or once they have nothing left to give away."""
    own = [steps[each.index] for each in item.parts]
    if own[0].help is Help.ANSWER:
        return item.reveals
    if not all(step.is_known for step in own):
        return []
    # Their axes are in the units of y, so residuals can be read off them.
    return [
        each for each in item.reveals if _are_known(steps, EXHIBITS[each.name].gives_away or ["residual"])
    ]


def picture(exercise: Exercise, steps: Sequence[Step], is_asked_for: bool) -> dict[str, Any] | None:
    """The key's line and bands appear when they are asked for, or have nothing left to give away."""
    view, plot, solution = exercise.view, exercise.view.scatter, exercise.problem.solution
    if plot is None:
        return None

    def may_show(asks: Sequence[str]) -> bool:
        return is_asked_for or _are_known(steps, asks)

    questions = {step.mark.question.ask: step.mark.question for step in steps}
    banded = [questions[ask] for ask in BAND_ASKS if ask in questions]
    known = {step.mark.question.ask for step in steps if step.is_known}
    shows_line = (
        "line" in known or {"slope", "intercept"} <= known or may_show((*READ_OFF_THE_LINE, "direction"))
    )
    shows_bands = shows_line and may_show(BAND_ASKS)
    own = own_line(exercise.problem, (step.mark.reading for step in steps))
    fitted = (solution[solution.node("intercept")], solution[solution.node("slope")]) if shows_line else None
    measured_from = (fitted or own) if questions.keys() & set(RESIDUAL_ASKS) else None
    return {
        "view": view,
        "shows_line": shows_line,
        "is_complete": shows_bands,
        "has_own_line": own is not None,
        "own_line": _segment(plot, *own) if own else None,
        "residuals": residual_segments(plot, *measured_from) if measured_from else [],
        "bands": [(each, band(exercise.problem, each, plot)) for each in banded if shows_bands],
    }
