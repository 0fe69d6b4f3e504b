"""A variant's numbers as printed, and the problem that they make."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from grader.marking.claims import accepted_readings
from grader.spec.questions import observed_at, why_unanswerable
from grader.spec.records import Problem, Question
from grader.stats.data import Column, Data
from grader.stats.solver import Solution

# {"data": {"x": [...], "y": [...]}} or {"given": {name: value}}, every number as text.
Numbers = dict[str, dict[str, list[str]] | dict[str, str]]


class Unanswerable(Exception):
    def __init__(self, position: int, reason: str):
        super().__init__(reason)
        self.position = position


def numbers_of(problem: Problem) -> Numbers:
    data = problem.solution.data
    if data is None:
        return {"given": {name: f"{value:f}" for name, value in problem.given.items()}}
    return {
        "data": {
            "x": [f"{value:f}" for value in data.x.values],
            "y": [f"{value:f}" for value in data.y.values],
        }
    }


def with_numbers(problem: Problem, numbers: Numbers) -> Problem:
    """The problem on other numbers. Raises Unanswerable if they cannot serve one of its questions."""
    if numbers == numbers_of(problem):
        return problem
    data = (
        Data(*(Column(tuple(map(Decimal, numbers["data"][axis]))) for axis in "xy"))
        if "data" in numbers
        else None
    )
    given = {name: Decimal(str(value)) for name, value in numbers.get("given", {}).items()}
    questions = tuple(_for_data(problem, position, data) for position in range(len(problem.questions)))
    source = data or {name: Fraction(value) for name, value in given.items()}
    solution = Solution(source, problem.solution.base, [question.setting for question in questions])
    for position, question in enumerate(questions):
        if trouble := why_unanswerable(question, solution, frozenset(given)):
            raise Unanswerable(position, trouble[0])
    return replace(problem, given=given, questions=questions, solution=solution, is_simulated=True)


def _for_data(problem: Problem, position: int, data: Data | None) -> Question:
    question = problem.questions[position]
    if question.accept:
        numeric = accepted_readings(question, problem.vocabulary)  # they belong to the original numbers
        question = replace(question, accept=tuple(text for text in question.accept if text not in numeric))
    if not question.observes_data:
        return question
    seen = observed_at(data, question.setting.at)
    if len(seen) != 1:
        raise Unanswerable(
            position, f"there is not exactly one point at x = {float(question.setting.at or 0):g}"
        )
    return replace(question, setting=question.setting._replace(observed=seen.pop()))
