"""What a student is asked, in the problem's own names and units."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from jinja2 import Environment
from markupsafe import Markup

from grader.choices.catalogue import CHOICES
from grader.choices.testing import PARAMETERS
from grader.render.numbers import show, show_whole
from grader.render.templates import macros
from grader.sentences.rubrics import RUBRICS
from grader.spec.prose import fill_placeholders, markdown
from grader.spec.records import Problem, Question, Variable
from grader.spec.stated import stated_number
from grader.stats.graph import INTERVALS, QUANTITIES, Kind


def _stated(value: Fraction | None) -> str:
    return "" if value is None else show_whole(float(value))


def _with_unit(value: Fraction | None, variable: Variable) -> str:
    return f"{_stated(value)} {variable.unit}".strip()


def words_for(
    problem: Problem, question: Question, jinja: Environment, for_everyone: bool = False
) -> Mapping[str, str]:
    """What fills the placeholders of the wording that is declared with each kind of question."""
    hides_observed = for_everyone and _varies(problem, "observed", question)
    return _words(question, problem.x, problem.y, jinja, hides_observed)


@lru_cache(maxsize=1000)  # most are the same whatever the numbers
def _words(
    question: Question, x: Variable, y: Variable, jinja: Environment, hides_observed: bool
) -> Mapping[str, str]:
    wording, setting = macros(jinja, "prompts.txt"), question.setting
    assert setting.level is not None
    level, side = _stated(setting.level * 100), wording.side(setting.alternative)
    null_value = _stated(question.null_value)
    return {
        "x": x.name,
        "y": y.name,
        "in_x_unit": wording.in_unit(x.unit),
        "in_y_unit": wording.in_unit(y.unit),
        "in_slope_unit": wording.in_unit(
            f"{y.unit} per {x.unit}" if x.unit and y.unit and not x.unit.endswith("s") else ""
        ),
        "at_x": _with_unit(setting.at, x),
        "at_y": _with_unit(setting.at, y),
        "observed": wording.own_number() if hides_observed else _with_unit(setting.observed, y),
        "null_value": null_value,
        "side": side,
        "claim": f"the true {PARAMETERS[question.about][0]} is {side} {null_value}",
        "alpha": show_whole(question.alpha),
        "level": f"{level}%",
        "a_level": wording.a_level(level),
        "confidence_interval": wording.interval("confidence", setting.alternative),
        "prediction_interval": wording.interval("prediction", setting.alternative),
    }


def lead_of(problem: Problem, question: Question, jinja: Environment, for_everyone: bool = False) -> str:
    """The author's prompt, in Markdown, or ours, in plain text. For a cell, its table's."""
    if question.own_prompt:
        return filled(question.own_prompt, problem, question, jinja if for_everyone else None)
    hides_observed = for_everyone and _varies(problem, "observed", question)
    return _our_lead(question, problem.x, problem.y, jinja, hides_observed)


@lru_cache(maxsize=1000)
def _our_lead(question: Question, x: Variable, y: Variable, jinja: Environment, hides_observed: bool) -> str:
    ask, wording = question.ask, macros(jinja, "prompts.txt")
    words = _words(question, x, y, jinja, hides_observed)
    if question.cell:
        return question.cell.table.layout.prompt.format_map(words)
    if ask in CHOICES:
        names_a_point = question.setting.at is not None
        return (CHOICES[ask].prompt_at if names_a_point else CHOICES[ask].prompt).format_map(words)
    if ask in RUBRICS:
        return RUBRICS[ask].prompt.format_map(words)
    declared = INTERVALS.get(ask) or QUANTITIES.get(ask)
    if declared:
        return str(wording.find(declared.asks.format_map(words)))
    return str(wording.line(x.name, y.name))


def prompt_of(problem: Problem, question: Question, jinja: Environment, for_everyone: bool = False) -> str:
    """A prompt that stands alone, even for one cell of a table."""
    lead = lead_of(problem, question, jinja, for_everyone)
    return f"{lead.rstrip()} {question.cell.label}." if question.cell else lead


def precision_of(problem: Problem, question: Question, jinja: Environment) -> str:
    """How to give the answer."""
    if not question.form.is_numeric:
        return str(macros(jinja, "kinds.txt").how_to_answer(question))
    nodes = question.nodes(problem.solution)
    if nodes:
        kind = nodes[-1].quantity.kind
        kind = Kind.LIKE_Y if kind is Kind.RESIDUAL and problem.solution.data is None else kind
    else:
        kind = Kind.SHARE if stated_number(question.answer[0]).percent else Kind.PLAIN
    return _precision(kind, question, jinja)


@lru_cache(maxsize=1000)
def _precision(kind: Kind, question: Question, jinja: Environment) -> str:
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
    return _as_html(text, tuple(problem.images.items()))


@lru_cache(maxsize=256)
def _as_html(text: str, images: tuple[tuple[str, str], ...]) -> Markup:
    tokens = markdown().parse(text)
    for child in (child for token in tokens for child in token.children or []):
        if child.type == "image":
            child.attrs["src"] = dict(images).get(str(child.attrs["src"]), "")
    return Markup(markdown().renderer.render(tokens, markdown().options, {}))
