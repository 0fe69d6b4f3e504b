"""A variant's numbers as printed, and the problem that they make."""

from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from grader.choices.case import Basis
from grader.choices.catalogue import CHOICES
from grader.marking.claims import accepted_readings
from grader.spec.answerable import why_unanswerable
from grader.spec.asks import Form
from grader.spec.questions import observed_at
from grader.spec.records import Problem, Question, solve_for
from grader.stats.data import Column, Data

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


def data_in(numbers: Numbers) -> Data | None:
    return Data(*(_column(*numbers["data"][axis]) for axis in "xy")) if "data" in numbers else None


@lru_cache(maxsize=4)  # a whole class often has the same x
def _column(*written: str) -> Column:
    return Column(tuple(map(Decimal, written)))


def with_numbers(problem: Problem, numbers: Numbers) -> Problem:
    """The problem on other numbers. Raises Unanswerable if they cannot serve one of its questions."""
    if numbers == numbers_of(problem):
        return problem
    data = data_in(numbers)
    given = {name: Decimal(str(value)) for name, value in numbers.get("given", {}).items()}
    questions = tuple(_for_data(problem, question, data) for question in problem.questions)
    solution = solve_for(data or given, problem.solution.base, questions, problem.shows)
    for question in questions:
        if trouble := why_unanswerable(question, solution, frozenset(given)):
            raise Unanswerable(question.position, trouble[0])
    return replace(problem, given=given, questions=questions, solution=solution, is_simulated=True)


def _rests_on_the_numbers(problem: Problem, question: Question) -> bool:
    """Whether a choice is decided afresh for other numbers, whatever its author stated."""
    basis = CHOICES[question.ask].basis if question.ask in CHOICES else Basis.STORY
    if basis is Basis.STORY:
        return False
    return bool(replace(question, answer=()).right_options(problem.solution))


def accepted_only_as_set(problem: Problem, question: Question) -> list[str]:
    """The entries of `accept` that belong to the original numbers."""
    if question.form is Form.WORKED:
        return list(accepted_readings(question, problem.vocabulary))
    if question.form is Form.SENTENCE:
        return [text for text in question.accept if any(map(str.isdigit, text))]
    return list(question.accept) if _rests_on_the_numbers(problem, question) else []


@lru_cache(maxsize=1000)
def _for_other_numbers(problem: Problem, question: Question) -> Question:
    dropped = accepted_only_as_set(problem, question)
    kept = tuple(text for text in question.accept if text not in dropped)
    answer = () if _rests_on_the_numbers(problem, question) else question.answer
    pattern = problem.vary and problem.vary.pattern
    intended = (pattern or question.answer[0]) if question.ask == "form" else ""
    return replace(question, accept=kept, answer=answer, intended=intended)


def _for_data(problem: Problem, question: Question, data: Data | None) -> Question:
    if question.accept or question.answer:
        question = _for_other_numbers(problem, question)
    if question.cell and question.is_table_row:
        if question.cell.row >= len(data or ()):
            raise Unanswerable(question.position, "the table has more rows than there are points")
        return replace(question, setting=question.cell.setting(question.setting, data))
    if not question.observes_data:
        return question
    seen = observed_at(data, question.setting.at)
    if len(seen) != 1:
        trouble = f"there is not exactly one point at x = {float(question.setting.at or 0):g}"
        raise Unanswerable(question.position, trouble)
    return replace(question, setting=question.setting._replace(observed=seen.pop()))
