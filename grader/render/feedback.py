"""One self-contained page for each student."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from jinja2 import Environment

from grader.answers import Line, Number, Reading
from grader.render.answers import Answer
from grader.render.results import Student
from grader.render.templates import macros
from grader.render.views import Exhibit, ProblemView
from grader.spec.records import Assignment, Problem


def own_line(problem: Problem, read: Iterable[Reading | None]) -> tuple[float, float] | None:
    """The student's intercept and slope, from their line or from the two separate answers."""
    readings = {question.ask: each for question, each in zip(problem.questions, read, strict=True) if each}
    match readings.get("line") or (readings.get("intercept"), readings.get("slope")):
        case Line(intercept, slope) | (Number() as intercept, Number() as slope):
            return intercept.value, slope.value
    return None


class FeedbackPages:
    def __init__(self, jinja: Environment, solutions: bool):
        self._jinja, self._solutions = jinja, solutions
        self._page = jinja.get_template("feedback.html")
        self._latest: dict[str, dict[str, Any]] = {}  # by problem; those who share numbers come together

    def render(self, assignment: Assignment, student: Student) -> str:
        """`assignment` has this student's numbers."""
        answers = iter(student.answers)
        sections = [
            self._section(problem, list(islice(answers, len(problem.questions))))
            for problem in assignment.problems
        ]
        return self._page.render(
            assignment=assignment, student=student, sections=sections, solutions=self._solutions
        )

    def _parts_for(self, problem: Problem) -> dict[str, Any]:
        """Most of a page, and the same for all who have these numbers."""
        view = ProblemView(problem, self._jinja)
        parts, exhibits = macros(self._jinja, "parts.html"), macros(self._jinja, "exhibits.html")

        def row(shown: list[Exhibit]) -> Any:
            return exhibits.row(shown, problem) if shown else ""

        return {
            "view": view,
            "numbers": view.numbers_html,
            "axes_and_points": view.axes_and_points,
            "workings": [parts.working(question) if self._solutions else "" for question in view.questions],
            "shows": row(view.shows),
            "asked": [row(item.shows) for item in view.items],
            "revealed": [row(item.reveals if self._solutions else []) for item in view.items],
        }

    def _section(self, problem: Problem, answers: Sequence[Answer]) -> dict[str, Any]:
        shared = self._latest.get(problem.id)
        if shared is None or shared["view"].problem is not problem:
            shared = self._latest[problem.id] = self._parts_for(problem)
        line = own_line(problem, (answer.reading for answer in answers))
        scatter = shared["view"].scatter
        segment = scatter.segment(*line) if line and scatter else None
        return {**shared, "answers": answers, "has_own_line": line is not None, "own_line": segment}
