"""A class of simulated students' answer sheets, each answer labelled by how it was made."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from random import Random

from habits import shorten
from mistakes import Mistake, draw_misconception, draw_slip
from questions import steps_shown, type_answer
from working import ImpossibleValueError, Student, Working, draw_student, solve_exactly

from problems import Problem

STUDENTS_OF_EACH_KIND = 4

DrawMistake = Callable[[Sequence[str], Random], Mistake]


class Label(StrEnum):
    RIGHT = "right"
    FOLLOW_THROUGH = "follow-through"
    SLIP = "slip"
    MISCONCEPTION = "misconception"


@dataclass(frozen=True)
class Answer:
    question: str
    numbers: tuple[Decimal, ...]
    exact: tuple[float, ...]
    label: Label = Label.RIGHT
    code: str | None = None

    @property
    def typed(self) -> str:
        return type_answer(self.question, self.numbers)


@dataclass(frozen=True)
class Submission:
    name: str
    student: Student
    mistake: Mistake | None
    answers: tuple[Answer, ...]
    steps_worked: tuple[str, ...]


def simulate_class(problem: Problem, sheet: Sequence[str], rng: Random) -> list[Submission]:
    key = solve_exactly(problem)
    kinds = (None, draw_slip, draw_misconception) * STUDENTS_OF_EACH_KIND
    return [
        _simulate(f"s{number:02}", problem, key, sheet, draw_mistake, rng)
        for number, draw_mistake in enumerate(kinds, start=1)
    ]


def _simulate(
    name: str,
    problem: Problem,
    key: Mapping[str, float],
    sheet: Sequence[str],
    draw_mistake: DrawMistake | None,
    rng: Random,
) -> Submission:
    """Draws until the working is possible and the mistake, if there is one, can be seen."""
    while True:
        student = draw_student(rng)
        mistake = draw_mistake(sheet, rng) if draw_mistake else None
        working = Working(problem, student, key, mistake.formulas if mistake else {})
        with suppress(ImpossibleValueError):
            error_free = working.without_error()
            pairs = [(_answer(working, question), _answer(error_free, question)) for question in sheet]
            if mistake is None or _is_visible(*pairs[sheet.index(mistake.question)]):
                answers = tuple(_labelled(answer, twin, mistake) for answer, twin in pairs)
                return Submission(name, student, mistake, answers, tuple(working.results))


def _answer(working: Working, question: str) -> Answer:
    steps = steps_shown(question)
    return Answer(question, tuple(map(working.written, steps)), tuple(working.key[step] for step in steps))


def _is_visible(answer: Answer, error_free: Answer) -> bool:
    return any(
        number not in (own, shorten(exact, places=-int(number.as_tuple().exponent)))
        for number, own, exact in zip(answer.numbers, error_free.numbers, answer.exact, strict=True)
    )


def _labelled(answer: Answer, error_free: Answer, mistake: Mistake | None) -> Answer:
    if mistake and answer.question == mistake.question:
        return replace(answer, label=Label.MISCONCEPTION if mistake.code else Label.SLIP, code=mistake.code)
    if answer.numbers != error_free.numbers:
        return replace(answer, label=Label.FOLLOW_THROUGH)
    return answer
