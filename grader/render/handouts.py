"""What one student of a generated set is given. Nothing here may hold an answer or a classmate's numbers."""

from collections.abc import Iterator

from jinja2 import Environment

from grader.render.keys import model_answer
from grader.render.prompts import filled, precision_of, prompt_of
from grader.render.views import ProblemView
from grader.spec.records import Assignment, Problem, Question


def data_rows(problem: Problem) -> Iterator[list[str]]:
    data = problem.solution.data
    if data is None or "data" in problem.hides:
        yield ["statistic", "value"]
        yield from ([name, f"{value:f}"] for name, value in problem.shown_given.items())
    else:
        yield [problem.x.label, problem.y.label]
        yield from ([f"{x:f}", f"{y:f}"] for x, y in zip(data.x.values, data.y.values, strict=True))


class Handout:
    def __init__(self, assignment: Assignment, holder: str, name: str, numbered: bool, jinja: Environment):
        self.assignment, self.holder, self.name, self.numbered = assignment, holder, name, numbered
        self.views = [ProblemView(problem, jinja, most_rows=None) for problem in assignment.problems]
        self._jinja = jinja

    def html(self) -> str:
        return self._jinja.get_template("handout.html").render(handout=self)

    def data_text(self) -> str:
        return self._jinja.get_template("data.txt").render(handout=self).strip()

    def keys(self) -> list[str]:
        """For the instructor. A spreadsheet reads a number only with a plain minus."""
        problems = self.assignment.problems
        return [
            model_answer(problem, each).replace("−", "-")
            for problem in problems
            for each in problem.questions
        ]


def _options(question: Question) -> list[str]:
    return [f"\n    {label}" for label in question.menu.labels.values()] if question.menu else []


def quiz_text(assignment: Assignment, numbered: bool, jinja: Environment) -> str:
    """The prompts that are the same for everyone, for one LMS quiz or form."""
    columns = iter(assignment.columns)
    problems = [
        {
            "title": problem.title,
            "story": filled(problem.story, problem, hiding=jinja),
            "questions": [
                (
                    next(columns),
                    prompt_of(problem, each, jinja, for_everyone=True),
                    "".join([precision_of(problem, each, jinja), *_options(each)]),
                )
                for each in problem.questions
            ],
        }
        for problem in assignment.problems
    ]
    return jinja.get_template("quiz.txt").render(assignment=assignment, problems=problems, numbered=numbered)
