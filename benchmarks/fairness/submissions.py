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
TINY_P = 0.0005  # written as 0.000

DrawMistake = Callable[[Sequence[str], Random], Mistake]


class Kind(StrEnum):
    ORDINARY = "ordinary"  # right, or with one slip or one misconception
    GUESSER = "guesser"
    INVENTOR = "inventor"
    BLUNDERER = "blunderer"
    MISTYPER = "mistyper"


class Label(StrEnum):
    RIGHT = "right"
    FOLLOW_THROUGH = "follow-through"
    SLIP = "slip"
    MISCONCEPTION = "misconception"
    GUESS = "guess"
    INVENTED = "invented"
    LUCKY = "lucky"  # guessed or invented, but so near the key that any mark is fair
    MISTYPED = "mistyped"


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

    @property
    def is_rightly_rounded(self) -> bool:
        return all(map(_is_rounding_of, self.numbers, self.exact))

    def is_within(self, tolerance: float) -> bool:
        # No relative tolerance passes a tiny p-value typed as 0.000, and any teacher would allow for that.
        if self.question == "p_slope" and self.numbers[0] == 0 and self.exact[0] < TINY_P:
            return True
        return all(
            abs(float(number) - exact) <= tolerance * abs(exact)
            for number, exact in zip(self.numbers, self.exact, strict=True)
        )


@dataclass(frozen=True)
class Submission:
    name: str
    kind: Kind
    answers: tuple[Answer, ...]
    working: Working | None = None  # a guesser has none
    mistake: str = "none"


def simulate_class(problem: Problem, sheet: Sequence[str], rng: Random) -> list[Submission]:
    key = solve_exactly(problem)
    kinds = (None, draw_slip, draw_misconception) * STUDENTS_OF_EACH_KIND
    return [
        simulate_worker(f"s{number:02}", problem, key, sheet, rng, draw_mistake)
        for number, draw_mistake in enumerate(kinds, start=1)
    ]


def simulate_worker(
    name: str,
    problem: Problem,
    key: Mapping[str, float],
    sheet: Sequence[str],
    rng: Random,
    draw_mistake: DrawMistake | None,
    draw_worker: Callable[[Random], Student] = draw_student,
) -> Submission:
    """Draws until the working is possible and the mistake, if there is one, can be seen."""
    while True:
        student = draw_worker(rng)
        mistake = draw_mistake(sheet, rng) if draw_mistake else None
        working = Working(problem, student, key, mistake.formulas if mistake else {})
        with suppress(ImpossibleValueError):
            pairs = answer_pairs(working, working.without_error(), sheet)
            if mistake is None or is_visible(*pairs[sheet.index(mistake.question)]):
                answers = tuple(labelled(answer, twin, mistake) for answer, twin in pairs)
                description = f"{mistake.question}: {mistake.description}" if mistake else "none"
                return Submission(name, Kind.ORDINARY, answers, working, description)


def answer_pairs(working: Working, error_free: Working, sheet: Sequence[str]) -> list[tuple[Answer, Answer]]:
    """Each answer, beside what the same student would have written without the error."""
    return [(_answer(working, question), _answer(error_free, question)) for question in sheet]


def is_visible(answer: Answer, error_free: Answer) -> bool:
    return any(
        number != own and not _is_rounding_of(number, exact)
        for number, own, exact in zip(answer.numbers, error_free.numbers, answer.exact, strict=True)
    )


def labelled(answer: Answer, error_free: Answer, mistake: Mistake | None = None) -> Answer:
    if mistake and answer.question == mistake.question:
        return replace(answer, label=Label.MISCONCEPTION if mistake.code else Label.SLIP, code=mistake.code)
    if answer.numbers != error_free.numbers:
        return replace(answer, label=Label.FOLLOW_THROUGH)
    return answer


def _answer(working: Working, question: str) -> Answer:
    steps = steps_shown(question)
    return Answer(question, tuple(map(working.written, steps)), tuple(working.key[step] for step in steps))


def _is_rounding_of(number: Decimal, exact: float) -> bool:
    return number == shorten(exact, places=-int(number.as_tuple().exponent))
