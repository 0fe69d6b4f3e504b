"""One self-contained page for each student."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from jinja2 import Environment

from grader.answers import Line, Number
from grader.marking.records import Mark
from grader.render.results import Answer, Student
from grader.render.templates import macros
from grader.render.views import ProblemView
from grader.spec.records import Assignment, Problem


def own_line(marks: Sequence[Mark]) -> tuple[float, float] | None:
    """The student's intercept and slope, from their line or from the two separate answers."""
    readings = {mark.question.ask: mark.reading for mark in marks if mark.reading}
    match readings.get("line") or (readings.get("intercept"), readings.get("slope")):
        case Line(intercept, slope) | (Number() as intercept, Number() as slope):
            return intercept.value, slope.value
    return None


class FeedbackPages:
    def __init__(self, assignment: Assignment, jinja: Environment, solutions: bool):
        self._assignment, self._jinja, self._solutions = assignment, jinja, solutions
        self._page = jinja.get_template("feedback.html")
        self._shared = lru_cache(maxsize=256)(self._parts_for)

    def render(self, student: Student) -> str:
        by_problem = groupby(student.answers, lambda answer: answer.problem)
        sections = [self._section(problem, list(answers)) for problem, answers in by_problem]
        return self._page.render(
            assignment=self._assignment, student=student, sections=sections, solutions=self._solutions
        )

    def _parts_for(self, problem: Problem) -> dict[str, Any]:
        """Most of a page, and the same for all who have these numbers."""
        view = ProblemView(problem, self._jinja)
        parts, plot = macros(self._jinja, "parts.html"), macros(self._jinja, "plot.svg")
        return {
            "view": view,
            "numbers": parts.numbers(view),
            "axes_and_points": plot.axes_and_points(view) if view.scatter else "",
            "workings": [parts.working(question) if self._solutions else "" for question in view.questions],
        }

    def _section(self, problem: Problem, answers: list[Answer]) -> dict[str, Any]:
        shared, line = self._shared(problem), own_line([answer.mark for answer in answers])
        scatter = shared["view"].scatter
        segment = scatter.segment(*line) if line and scatter else None
        return {**shared, "answers": answers, "has_own_line": line is not None, "own_line": segment}
