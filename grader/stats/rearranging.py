"""Solving a declared formula for one of its inputs, which is how `given` statistics are put to use."""

from collections.abc import Iterator

from grader.stats.expressions import Expression, Name, Operation, sqrt
from grader.stats.graph import QUANTITIES, Kind, Quantity, Route


def rearrangements(quantity: Quantity) -> Iterator[tuple[str, Route]]:
    """Each input that one of the quantity's routes can be solved for, with the formula for it."""
    for route in quantity.routes:
        if route.by_rows or route.approximate:
            continue
        for name in route.inputs:
            # A count worked back from rounded statistics would come out wrong.
            if route.formula.names().count(name) == 1 and QUANTITIES[name].kind is not Kind.COUNT:
                formula = _isolate(name, route.formula, Name(quantity.name))
                if formula is not None:
                    yield name, Route(formula, when=route.when)


def _isolate(name: str, side: Expression, other_side: Expression) -> Expression | None:
    if not isinstance(side, Operation):
        return other_side
    first, last = side.operands[0], side.operands[-1]
    in_first = name in first.names()
    inner, beside = (first, last) if in_first else (last, first)
    match side.operator:
        case "add":
            undone = other_side - beside
        case "subtract":
            undone = other_side + beside if in_first else beside - other_side
        case "multiply":
            undone = other_side / beside
        case "divide":
            undone = other_side * beside if in_first else beside / other_side
        case "sqrt":
            undone = other_side**2
        case "square" if isinstance(inner, Name) and QUANTITIES[name].directed:
            undone = Name("direction") * sqrt(other_side)
        case "square" if isinstance(inner, Name) and QUANTITIES[name].bounds[0] >= 0:
            undone = sqrt(other_side)
        case _:
            return None
    return _isolate(name, inner, undone)
