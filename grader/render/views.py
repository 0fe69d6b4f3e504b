"""A problem as the templates see it: everything that is the same for each student, worked out once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup, escape

from grader.render.answers import plain
from grader.render.figures import Figure, figure
from grader.render.keys import model_answer
from grader.render.notation import Piece, number, symbol_of
from grader.render.numbers import show_whole
from grader.render.output import Output, output_of
from grader.render.plot import Scatter
from grader.render.prompts import as_html, filled, lead_of, precision_of, prompt_of
from grader.render.solutions import Equation, worked_solutions
from grader.render.templates import macros
from grader.render.unworked import reason_for_key
from grader.spec.answerable import can_show
from grader.spec.exhibits import OUTPUT_FOOT, OUTPUT_ROWS
from grader.spec.records import Problem, Question

Exhibit = Figure | Output


def _html(prompt: str, question: Question, problem: Problem) -> Markup:
    return as_html(prompt, problem) if question.own_prompt else _paragraph(prompt)


@lru_cache(maxsize=1000)
def _paragraph(text: str) -> Markup:
    return Markup(f"<p>{escape(text)}</p>")


@dataclass(frozen=True, eq=False)
class QuestionView:
    """One answer to give: a question, or a cell of a table."""

    question: Question
    index: int  # among the problem's questions
    view: "ProblemView"

    @cached_property
    def prompt(self) -> str:
        return prompt_of(self.view.problem, self.question, self.view.jinja)

    @cached_property
    def precision(self) -> str:
        return precision_of(self.view.problem, self.question, self.view.jinja)

    @cached_property
    def prompt_html(self) -> Markup:
        return _html(self.prompt, self.question, self.view.problem)

    @cached_property
    def item(self) -> "Item":
        return next(each for each in self.view.items if each.question.position == self.question.position)

    @property
    def options(self) -> list[str]:
        return list(self.question.menu.labels.values()) if self.question.menu else []

    @property
    def key(self) -> str:
        return model_answer(self.view.problem, self.question)

    @property
    def because(self) -> str:
        return reason_for_key(self.view.problem, self.question, self.view.jinja)

    @property
    def steps(self) -> tuple[Equation, ...]:
        return self.view.workings[self.question]


class Grid(NamedTuple):
    headings: list[str]
    # What is printed at the start of each row, and then its cells. None where there is nothing to fill in.
    rows: list[tuple[list[str], list[QuestionView | None]]]


@dataclass(frozen=True, eq=False)
class Item:
    """One numbered entry of the problem: a question, or a whole table."""

    number: int
    parts: tuple[QuestionView, ...]
    view: "ProblemView"

    @property
    def question(self) -> Question:
        return self.parts[0].question

    @property
    def id(self) -> str:
        return self.question.cell.table.id if self.question.cell else self.question.id

    @property
    def points(self) -> float:
        return plain(sum(each.question.points for each in self.parts))

    @cached_property
    def prompt(self) -> str:
        return lead_of(self.view.problem, self.question, self.view.jinja)

    @cached_property
    def prompt_html(self) -> Markup:
        return _html(self.prompt, self.question, self.view.problem)

    @cached_property
    def precision(self) -> str:
        if self.question.cell and not self.question.is_table_row:
            return str(macros(self.view.jinja, "kinds.txt").in_a_table(self.parts[1].precision))
        return self.parts[0].precision

    @cached_property
    def grid(self) -> Grid | None:
        cell, problem = self.question.cell, self.view.problem
        if cell is None:
            return None
        layout, data = cell.table.layout, problem.solution.data
        if layout.rows:
            headings, starts = ["Source"], [[label] for label in layout.rows]
        else:
            assert data is not None
            points = zip(range(len(self.parts)), data.x.values, data.y.values, strict=False)
            headings = ["Row", problem.x.label, problem.y.label]
            starts = [[str(row + 1), show_whole(x), show_whole(y)] for row, x, y in points]
        at = {each.question.cell[1:]: each for each in self.parts if each.question.cell}
        columns = range(len(layout.columns))
        rows = [(start, [at.get((row, column)) for column in columns]) for row, start in enumerate(starts)]
        return Grid([*headings, *layout.columns], rows)

    @cached_property
    def shows(self) -> list[Exhibit]:
        names = [each for each in self.question.shows if each not in self.view.problem.shows]
        return self.view.exhibits(names, self.question, is_revealed=False)

    @cached_property
    def reveals(self) -> list[Exhibit]:
        """Each plot comes with the first solution that has it."""
        earlier = [each.question for each in self.view.items[: self.number - 1]]
        seen = {_identity(name, each) for each in earlier for name in each.reveals}
        names = [each for each in self.question.reveals if _identity(each, self.question) not in seen]
        return self.view.exhibits(names, self.question, is_revealed=True)


def _identity(exhibit: str, question: Question) -> tuple[Any, ...]:
    setting = question.setting
    tested = question.ask.removeprefix("p_") if question.ask.startswith("p_") else question.about
    detail = {"t_curve": (tested, setting.alternative, setting.null_value), "influence": setting[:2]}
    return exhibit, detail.get(exhibit)


class ProblemView:
    def __init__(self, problem: Problem, jinja: Environment, most_rows: int | None = 40):
        self.problem, self.jinja, self.story = problem, jinja, filled(problem.story, problem)
        self.questions = [QuestionView(each, index, self) for index, each in enumerate(problem.questions)]
        entries = groupby(self.questions, lambda each: each.question.position)
        self.items = [Item(number, tuple(parts), self) for number, (_, parts) in enumerate(entries, 1)]
        printed = (*OUTPUT_ROWS[0], *OUTPUT_ROWS[1], *OUTPUT_FOOT) if "output" in problem.shows else ()
        self.given: list[tuple[Piece, Piece]] = [
            (symbol_of(name), number(show_whole(value)))
            for name, value in problem.shown_given.items()
            if name not in printed
        ]
        data = None if "data" in problem.hides else problem.solution.data
        columns = (data.x.values[:most_rows], data.y.values[:most_rows]) if data else ((), ())
        self.rows = [(show_whole(x), show_whole(y)) for x, y in zip(*columns, strict=True)]
        self.rows_left_out = len(data) - len(self.rows) if data else 0

    @cached_property
    def shows(self) -> list[Exhibit]:
        """What stands under the story."""
        asked = replace(
            self.problem.questions[0], ask="p_slope", about="slope", setting=self.problem.solution.base
        )
        return self.exhibits(self.problem.shows, asked, is_revealed=False)

    def exhibits(self, names: Iterable[str], question: Question, is_revealed: bool) -> list[Exhibit]:
        problem = self.problem
        drawable = [name for name in names if can_show(name, problem.solution, question.setting)]
        scaled = not is_revealed and any(each.ask == "residual" for each in problem.questions)
        drawn = (
            output_of(problem) if name == "output" else figure(name, problem, question, scaled)
            for name in drawable
        )
        return [each for each in drawn if each]

    @cached_property
    def workings(self) -> dict[Question, tuple[Equation, ...]]:
        return worked_solutions(self.problem)

    @cached_property
    def story_html(self) -> Markup:
        return as_html(self.story, self.problem)

    @cached_property
    def scatter(self) -> Scatter | None:
        data = self.problem.solution.data
        return Scatter(data) if data and "scatter" not in self.problem.hides else None

    @cached_property
    def numbers_html(self) -> Markup:
        return Markup(macros(self.jinja, "parts.html").numbers(self))

    @cached_property
    def axes_and_points(self) -> Markup:
        return Markup(macros(self.jinja, "plot.svg").axes_and_points(self) if self.scatter else "")

    @cached_property
    def fitted(self) -> tuple[float, ...] | None:
        solution = self.problem.solution
        line = (solution[solution.node(name)] for name in ("intercept", "slope"))
        return self.scatter.segment(*line) if self.scatter else None
