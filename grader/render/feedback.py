"""One self-contained page for each student."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment

from grader.answers import Line, Number
from grader.render.results import Answer, Student
from grader.render.templates import macros
from grader.render.views import ProblemView
from grader.spec.records import Assignment


def own_line(answers: Sequence[Answer]) -> tuple[float, float] | None:
    """The student's intercept and slope, from their line or from the two separate answers."""
    readings = {answer.mark.question.ask: answer.mark.reading for answer in answers if answer.mark.reading}
    match readings.get("line") or (readings.get("intercept"), readings.get("slope")):
        case Line(intercept, slope) | (Number() as intercept, Number() as slope):
            return intercept.value, slope.value
    return None


class FeedbackPages:
    def __init__(self, assignment: Assignment, jinja: Environment, solutions: bool):
        self._assignment, self._solutions = assignment, solutions
        self._page = jinja.get_template("feedback.html")
        self._views = [ProblemView(problem, jinja) for problem in assignment.problems]
        # These parts are the same on every page, and are most of it.
        parts, plot = macros(jinja, "parts.html"), macros(jinja, "plot.svg")
        self._shared = [
            {
                "view": view,
                "numbers": parts.numbers(view),
                "axes_and_points": plot.axes_and_points(view) if view.scatter else "",
                "workings": [parts.working(question) if solutions else "" for question in view.questions],
            }
            for view in self._views
        ]

    def render(self, student: Student) -> str:
        sections = [self._section(student, *pair) for pair in zip(self._views, self._shared, strict=True)]
        return self._page.render(
            assignment=self._assignment, student=student, sections=sections, solutions=self._solutions
        )

    def _section(self, student: Student, view: ProblemView, shared: dict[str, Any]) -> dict[str, Any]:
        answers = [answer for answer in student.answers if answer.problem is view.problem]
        line = own_line(answers)
        segment = view.scatter.segment(*line) if line and view.scatter else None
        return {**shared, "answers": answers, "has_own_line": line is not None, "own_line": segment}
