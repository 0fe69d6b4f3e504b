"""What a student is asked, in the problem's own names and units."""

from fractions import Fraction

from jinja2 import Environment
from markupsafe import Markup

from grader.render.numbers import show, show_whole
from grader.render.templates import macros
from grader.spec.prose import fill_placeholders, markdown
from grader.spec.records import Problem, Question, Variable
from grader.stats.graph import INTERVALS, QUANTITIES


def _stated(value: Fraction | None) -> str:
    return "" if value is None else show_whole(float(value))


def _with_unit(value: Fraction | None, variable: Variable) -> str:
    return f"{_stated(value)} {variable.unit}".strip()


def prompt_of(problem: Problem, question: Question, jinja: Environment, for_everyone: bool = False) -> str:
    """The author's prompt, in Markdown, or ours, in plain text."""
    if question.prompt:
        return filled(question.prompt, problem, question, jinja if for_everyone else None)
    wording = macros(jinja, "prompts.txt")
    setting, x, y = question.setting, problem.x, problem.y
    assert setting.level is not None
    words = {
        "x": x.name,
        "y": y.name,
        "in_x_unit": wording.in_unit(x.unit),
        "in_y_unit": wording.in_unit(y.unit),
        "in_slope_unit": wording.in_unit(
            f"{y.unit} per {x.unit}" if x.unit and y.unit and not x.unit.endswith("s") else ""
        ),
        "at_x": _with_unit(setting.at, x),
        "at_y": _with_unit(setting.at, y),
        "observed": wording.own_number()
        if for_everyone and _varies(problem, "observed", question)
        else _with_unit(setting.observed, y),
        "null_value": _stated(setting.null_value),
        "side": wording.side(setting.alternative),
        "a_level": wording.a_level(_stated(setting.level * 100)),
        "confidence_interval": wording.interval("confidence", setting.alternative),
        "prediction_interval": wording.interval("prediction", setting.alternative),
    }
    declared = INTERVALS.get(question.ask) or QUANTITIES.get(question.ask)
    return str(wording.find(declared.asks.format_map(words)) if declared else wording.line(x.name, y.name))


def precision_of(problem: Problem, question: Question, jinja: Environment) -> str:
    kind = question.nodes(problem.solution)[-1].quantity.kind
    return str(macros(jinja, "prompts.txt").precision(kind.name, question.marking))


def _varies(problem: Problem, name: str, question: Question | None) -> bool:
    if problem.vary is None or name in ("at", "level", "null_value"):
        return False
    if name == "observed":
        return bool(question and question.observes_data)
    return bool(problem.vary.n) if name in ("n", "df") else True


def filled(
    text: str, problem: Problem, question: Question | None = None, hiding: Environment | None = None
) -> str:
    """With `hiding`, a number that differs between students is replaced by a pointer to their handout."""
    solution = problem.solution

    def number(name: str) -> str:
        if hiding and _varies(problem, name, question):
            return str(macros(hiding, "prompts.txt").own_number())
        node = solution.node(name, question.setting if question else None)
        if node in solution.plan.stated:
            return show_whole(problem.given.get(name, solution[node]))
        return f"±{show(abs(solution[node]))}" if solution.has_both_signs(node) else show(solution[node])

    return fill_placeholders(text, number).replace("+ −", "− ")  # as in {intercept} + {slope}x


def as_html(text: str, problem: Problem) -> Markup:
    """An author's Markdown. HTML in it stays text."""
    tokens = markdown().parse(text)
    for child in (child for token in tokens for child in token.children or []):
        if child.type == "image":
            child.attrs["src"] = problem.images.get(str(child.attrs["src"]), "")
    return Markup(markdown().renderer.render(tokens, markdown().options, {}))
