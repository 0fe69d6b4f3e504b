"""Worked solutions: the graph's first routes, with the problem's numbers in them."""

from collections.abc import Container, Iterable

from grader.render.notation import Blanks, Piece, between, number, symbol, symbol_of, write, write_route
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
        shown.discard(nodes[-1])
        steps = [equation(node, solution) for node in steps_to(nodes, solution, shown)]
        if question.ask in INTERVALS:
            steps.append(_interval(question, solution))
        worked[question] = tuple(steps or [equation(node, solution) for node in nodes])
    return worked


def formulas(question: Question, solution: Solution) -> tuple[Equation, ...]:
    """The steps to an answer in symbols alone."""
    needed = steps_to(question.nodes(solution), solution, set())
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


def steps_to(goals: Iterable[Node], solution: Solution, passed: set[Node]) -> list[Node]:
    steps = []
    for node in goals:
        if node not in passed and (way := solution.shown_way(node)) and node.name != "direction":
            passed.add(node)
            steps += steps_to(way.inputs.values(), solution, passed)
            steps += [node] * bool(node.quantity.symbol)
    return steps


def _value(node: Node, solution: Solution, digits: int = _DIGITS) -> str:
    value = solution[node]
    if node.name == "direction":
        return "±1" if not solution.plan.direction_known else show(value)
    if solution.has_both_signs(node):
        return f"±{show(abs(value), digits)}"
    return show_whole(value) if node in solution.plan.stated else show(value, digits)


def value_of(node: Node, solution: Solution) -> Piece:
    return number(_value(node, solution))


def with_numbers(way: Way, solution: Solution, digits: int = _DIGITS, unknown: Container[Node] = ()) -> Piece:
    blanks = Blanks()
    return blanks.filled(_with_blanks(way, solution, digits, blanks, unknown))


def _with_blanks(
    way: Way, solution: Solution, digits: int, blanks: Blanks, unknown: Container[Node]
) -> Piece:
    def piece_for(name: str) -> Piece:
        node = way.inputs.get(name)
        if node is None or node in unknown:
            return symbol_of(name)
        if not node.quantity.symbol and (inner := solution.shown_way(node)):
            return _with_blanks(inner, solution, digits, blanks, ())
        return blanks.number(_value(node, solution, digits))

    inputs = tuple(map(piece_for, way.route.inputs))
    return write_route(way.route, inputs, _rows(solution, blanks) if way.route.by_rows else ())


def _with_symbols(way: Way, solution: Solution) -> Piece:
    def piece_for(name: str) -> Piece:
        node = way.inputs.get(name)
        if name in way.route.symbols:
            return symbol(way.route.symbols[name])
        if node is not None and name == "direction":
            return value_of(node, solution)
        inner = solution.shown_way(node) if node and not node.quantity.symbol else None
        return _with_symbols(inner, solution) if inner else symbol_of(name)

    return write_route(way.route, tuple(map(piece_for, way.route.inputs)))


def _rows(solution: Solution, blanks: Blanks) -> tuple[tuple[Piece, Piece] | None, ...]:
    data = solution.data
    assert data is not None
    first, last = (
        (blanks.number(show_whole(data.x.values[at])), blanks.number(show_whole(data.y.values[at])))
        for at in (0, -1)
    )
    return (first, None, last) if len(data) > 2 else (first, last)


def equation(node: Node, solution: Solution) -> Equation:
    way = solution.shown_way(node)
    middle = [_with_symbols(way, solution), with_numbers(way, solution)] if way else []
    return _distinct(symbol_of(node.name), *middle, value_of(node, solution))


def _interval(question: Question, solution: Solution) -> Equation:
    centre, margin = question.nodes(solution)
    sign = _BOUND_SIGNS.get(question.setting.alternative, "±")
    symbols = between(symbol_of(centre.name), sign, symbol_of(margin.name))
    return symbols, between(value_of(centre, solution), sign, value_of(margin, solution))
