"""What the common mistakes give when nothing is rounded."""

from collections.abc import Iterator
from math import isfinite

import numpy as np

from grader.stats.arithmetic import ARRAYS
from grader.stats.graph import RARE, Mistake, Route
from grader.stats.plan import Node
from grader.stats.solver import Solution


def mistaken_values(solution: Solution, node: Node) -> Iterator[tuple[Mistake, Route, float]]:
    """The node's own mistakes, and those that carry into it from the step before."""
    for mistake in (each for each in node.quantity.mistakes if each.frequency > RARE):
        for route in mistake.routes:
            value = _through(solution, node, route, {"this": solution[node]})
            if value is not None:
                yield mistake, route, value
    for way in solution.plan.forward[node][:1]:
        for name, earlier in way.inputs.items():
            if (
                any(each.carries for each in earlier.quantity.mistakes)
                and solution.value(earlier) is not None
            ):
                for mistake, route, wrong in mistaken_values(solution, earlier):
                    value = _through(solution, node, way.route, {name: wrong}) if mistake.carries else None
                    if value is not None:
                        yield mistake, route, value


def _through(solution: Solution, node: Node, route: Route, replaced: dict[str, float]) -> float | None:
    way = solution.plan.way(node, route)
    if way is None or route.by_rows or any(solution.value(each) is None for each in way.inputs.values()):
        return None
    values = {name: solution[each] for name, each in way.inputs.items()} | replaced
    with np.errstate(all="ignore"):
        value = float(
            route.formula.evaluate({name: np.float64(each) for name, each in values.items()}, ARRAYS)
        )
    return value if isfinite(value) else None
