"""A problem as the templates see it: everything that is the same for each student, worked out once."""

from dataclasses import dataclass
from functools import cached_property

from jinja2 import Environment
from markupsafe import Markup

from grader.render.notation import Piece, number, symbol_of
from grader.render.numbers import show_key, show_whole
from grader.render.plot import Scatter
from grader.render.prompts import as_html, filled, precision_of, prompt_of
from grader.render.solutions import Equation, worked_solutions
from grader.spec.records import Problem, Question


@dataclass(frozen=True)
class QuestionView:
    question: Question
    prompt: str
    precision: str
    view: "ProblemView"

    @cached_property
    def prompt_html(self) -> Markup:
        if self.question.prompt:
            return as_html(self.prompt, self.view.problem)
        return Markup("<p>{}</p>").format(self.prompt)

    @property
    def key(self) -> str:
        return show_key(self.question, self.view.problem.solution)

    @property
    def steps(self) -> tuple[Equation, ...]:
        return self.view.workings[self.question]


class ProblemView:
    def __init__(self, problem: Problem, jinja: Environment, most_rows: int | None = 40):
        self.problem, self.story = problem, filled(problem.story, problem)
        self.questions = [
            QuestionView(each, prompt_of(problem, each, jinja), precision_of(problem, each, jinja), self)
            for each in problem.questions
        ]
        self.given: list[tuple[Piece, Piece]] = [
            (symbol_of(name), number(show_whole(value))) for name, value in problem.given.items()
        ]
        data = problem.solution.data
        columns = (data.x.values[:most_rows], data.y.values[:most_rows]) if data else ((), ())
        self.rows = [(show_whole(x), show_whole(y)) for x, y in zip(*columns, strict=True)]
        self.rows_left_out = len(data) - len(self.rows) if data else 0

    @cached_property
    def workings(self) -> dict[Question, tuple[Equation, ...]]:
        return worked_solutions(self.problem)

    @cached_property
    def story_html(self) -> Markup:
        return as_html(self.story, self.problem)

    @cached_property
    def scatter(self) -> Scatter | None:
        data = self.problem.solution.data
        return Scatter(data) if data else None

    @cached_property
    def fitted(self) -> tuple[float, ...] | None:
        solution = self.problem.solution
        line = (solution[solution.node(name)] for name in ("intercept", "slope"))
        return self.scatter.segment(*line) if self.scatter else None
