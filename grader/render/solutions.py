"""Worked solutions: the graph's first routes, with the problem's numbers in them."""

from collections.abc import Container, Iterator

from grader.render.notation import Piece, between, number, symbol, symbol_of, write
from grader.render.numbers import show, show_whole
from grader.spec.asks import Form
from grader.spec.records import Problem, Question
from grader.stats.formulas.variation import fitted
from grader.stats.graph import INTERVALS, Alternative
from grader.stats.plan import Node, Way
from grader.stats.solver import Solution

# One more than the key shows, so that a student who checks a step gets the next one.
_DIGITS = 5

_BOUND_SIGNS: dict[Alternative | None, str] = {Alternative.GREATER: "−", Alternative.LESS: "+"}

# Symbol = formula = the formula with numbers = value.
Equation = tuple[Piece, ...]


def worked_solutions(problem: Problem) -> dict[Question, tuple[Equation, ...]]:
    """Each question shows the steps that no earlier question has shown, and always its own."""
    solution = problem.solution
    shown: set[Node] = set()
    worked: dict[Question, tuple[Equation, ...]] = {}
    for question in problem.questions:
        # One row of a table shows how the others go.
        is_repeat = question.cell and question.is_table_row and question.cell.row
        if question.form is not Form.WORKED or is_repeat:
            worked[question] = ()
            continue
        nodes = question.nodes(solution)
        needed = dict.fromkeys(each for node in nodes for each in _steps_to(node, solution))
        steps = [equation(node, solution) for node in needed if node not in shown or node is nodes[-1]]
        shown.update(needed)
        if question.ask in INTERVALS:
            steps.append(_interval(question, solution))
        worked[question] = tuple(steps or [equation(node, solution) for node in nodes])
    return worked


def formulas(question: Question, solution: Solution) -> tuple[Equation, ...]:
    """The steps to an answer in symbols alone."""
    needed = dict.fromkeys(each for node in question.nodes(solution) for each in _steps_to(node, solution))
    ways = ((node, solution.shown_way(node)) for node in needed)
    steps = [_distinct(symbol_of(node.name), _with_symbols(way, solution)) for node, way in ways if way]
    if question.ask in INTERVALS:
        steps.append(_interval(question, solution)[:1])
    if question.ask == "line":
        steps.append((symbol_of("predict"), write(fitted, symbol_of)))
    return tuple(steps)


def _distinct(*pieces: Piece) -> Equation:
    return tuple({piece.text: piece for piece in pieces}.values())


def substituted(question: Question, solution: Solution) -> tuple[Equation, ...]:
    """The last step with the problem's numbers in it, but not worked out."""
    nodes = question.nodes(solution)
    if question.ask in INTERVALS:
        way = solution.shown_way(nodes[1])
        assert way is not None
        sign = _BOUND_SIGNS.get(question.setting.alternative, "±")
        return ((between(value_of(nodes[0], solution), sign, with_numbers(way, solution)),),)
    ways = [(node, solution.shown_way(node)) for node in reversed(nodes)]
    return tuple(
        (
            symbol_of(node.name),
            with_numbers(way, solution, unknown=nodes) if way else value_of(node, solution),
        )
        for node, way in ways
    )


def _steps_to(node: Node, solution: Solution) -> Iterator[Node]:
    way = solution.shown_way(node)
    if way is None or node.name == "direction":
        return
    for each in way.inputs.values():
        yield from _steps_to(each, solution)
    if node.quantity.symbol:
        yield node


def value_of(node: Node, solution: Solution, digits: int = _DIGITS) -> Piece:
    value = solution[node]
    if node.name == "direction":
        return number("±1" if not solution.plan.direction_known else show(value))
    if solution.has_both_signs(node):
        return number(f"±{show(abs(value), digits)}")
    return number(show_whole(value) if node in solution.plan.stated else show(value, digits))


def with_numbers(way: Way, solution: Solution, digits: int = _DIGITS, unknown: Container[Node] = ()) -> Piece:
    def piece_for(name: str) -> Piece:
        node = way.inputs.get(name)
        if node is None:
            return symbol(name)
        if node in unknown:
            return symbol_of(name)
        inner = None if node.quantity.symbol else solution.shown_way(node)
        return with_numbers(inner, solution, digits) if inner else value_of(node, solution, digits)

    return write(way.route.formula, piece_for, _rows(solution) if way.route.by_rows else ())


def _with_symbols(way: Way, solution: Solution) -> Piece:
    def piece_for(name: str) -> Piece:
        node = way.inputs.get(name)
        if name in way.route.symbols:
            return symbol(way.route.symbols[name])
        if node is not None and name == "direction":
            return value_of(node, solution)
        inner = solution.shown_way(node) if node and not node.quantity.symbol else None
        return _with_symbols(inner, solution) if inner else symbol_of(name)

    return write(way.route.formula, piece_for)


def _rows(solution: Solution) -> list[dict[str, Piece] | None]:
    data = solution.data
    assert data is not None
    first, last = (
        {"x": number(show_whole(data.x.values[at])), "y": number(show_whole(data.y.values[at]))}
        for at in (0, -1)
    )
    return [first, None, last] if len(data) > 2 else [first, last]


def equation(node: Node, solution: Solution) -> Equation:
    way = solution.shown_way(node)
    middle = [_with_symbols(way, solution), with_numbers(way, solution)] if way else []
    return _distinct(symbol_of(node.name), *middle, value_of(node, solution))


def _interval(question: Question, solution: Solution) -> Equation:
    centre, margin = question.nodes(solution)
    sign = _BOUND_SIGNS.get(question.setting.alternative, "±")
    symbols = between(symbol_of(centre.name), sign, symbol_of(margin.name))
    return symbols, between(value_of(centre, solution), sign, value_of(margin, solution))
