"""The table of coefficients, as statistics software prints it."""

from typing import NamedTuple

from grader.render.numbers import show, show_whole
from grader.spec.exhibits import OUTPUT_FOOT, OUTPUT_ROWS, OUTPUT_SETTING
from grader.spec.records import Problem

HIDDEN = "?"


class Output(NamedTuple):
    # For the intercept and the slope: a name, the estimate, standard error, t and p.
    rows: list[list[str]]
    foot: dict[str, str]
    name: str = "output"


def output_of(problem: Problem) -> Output:
    solution = problem.solution

    def printed(name: str) -> str:
        node = solution.node(name, OUTPUT_SETTING)
        value = solution.as_float(node)
        if name in problem.hides:
            return HIDDEN
        if value is None:
            return ""
        if node in solution.plan.stated and name in problem.given:
            return show_whole(problem.given[name])
        if name.startswith("p_"):
            return "< 0.0001" if value < 0.0001 else f"{value:.4f}"
        return show(value)

    foot = {name: text for name in OUTPUT_FOOT if (text := printed(name))}
    terms = zip(("Intercept", problem.x.name), OUTPUT_ROWS, strict=True)
    return Output([[term, *map(printed, row)] for term, row in terms], foot)
