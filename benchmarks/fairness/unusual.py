"""Simulated students who stray far from the key: guessers, inventors, blunderers and mistypers."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from random import Random

from data_entry import DATA_ENTRY, draw_entry_error
from habits import round_to_digits
from mistakes import SMALLEST_BLUNDER, draw_blunder, draw_blunder_size
from questions import INDEPENDENT_QUESTIONS, INTERVALS, steps_shown
from submissions import (
    STUDENTS_OF_EACH_KIND,
    TINY_P,
    Answer,
    Kind,
    Label,
    Submission,
    answer_pairs,
    is_visible,
    labelled,
    simulate_worker,
)
from textbook import ROUTES
from working import ImpossibleValueError, Student, Working, check_possible, draw_student, solve_exactly

from problems import Problem

NEAREST_GUESS = 0.08
FARTHEST_GUESS = 0.9
NEAR_THE_KEY = 0.1

Key = Mapping[str, float]


def simulate_unusual(kind: Kind, problem: Problem, sheet: Sequence[str], rng: Random) -> list[Submission]:
    key = solve_exactly(problem)
    submissions: list[Submission] = []
    while len(submissions) < STUDENTS_OF_EACH_KIND:
        # An attempt that is impossible, or does not fit its kind, is drawn again.
        with suppress(ImpossibleValueError):
            if submission := ATTEMPTS[kind](f"{kind}{len(submissions) + 1}", problem, key, sheet, rng):
                submissions.append(submission)
    return submissions


def _guess(name: str, _: Problem, key: Key, sheet: Sequence[str], rng: Random) -> Submission | None:
    question, digits = rng.choice(sheet), rng.randint(1, 4)
    steps = steps_shown(question)
    if not all(key[step] for step in steps):  # nothing is a percentage away from zero
        return None
    if question == "p_slope" and key[question] < TINY_P:  # any tiny p-value says the same thing
        return None
    numbers = tuple(_guess_number(step, key[step], digits, rng) for step in steps)
    answer = Answer(question, numbers, tuple(key[step] for step in steps), Label.GUESS)
    is_reversed = question in INTERVALS and numbers[0] >= numbers[1]
    # Rounding may have carried the guess out of its range.
    if is_reversed or answer.is_within(NEAREST_GUESS) or not answer.is_within(FARTHEST_GUESS):
        return None
    if answer.is_rightly_rounded and answer.is_within(NEAR_THE_KEY):
        answer = replace(answer, label=Label.LUCKY)
    return Submission(name, Kind.GUESSER, (answer,), mistake=f"{question} guessed")


def _guess_number(step: str, exact: float, digits: int, rng: Random) -> Decimal:
    size = rng.choice((-1, 1)) * rng.uniform(NEAREST_GUESS, FARTHEST_GUESS)
    number = round_to_digits(exact * (1 + size), digits)
    check_possible(step, float(number))
    return number


def _invent(name: str, problem: Problem, key: Key, sheet: Sequence[str], rng: Random) -> Submission | None:
    roots = ("sxx", "sxy", "syy", "sse") if "sxx" in sheet else ("slope", "r", "s")
    invented = {step: float(round_to_digits(key[step] * (1 + draw_blunder_size(rng)), 2)) for step in roots}
    if any(abs(value / key[step] - 1) < SMALLEST_BLUNDER for step, value in invented.items()):
        return None
    student = draw_student(rng)
    # The other routes to R² need true sums of squares, which an inventor has not worked out.
    student = replace(student, routes={**student.routes, "r_squared": "r²"})
    formulas = {step: lambda _, value=value: value for step, value in invented.items()}
    working = Working(problem, student, key, formulas)
    answers = tuple(_as_invented(*pair) for pair in answer_pairs(working, working.without_error(), sheet))
    description = ", ".join(f"{step} = {value:g}" for step, value in invented.items())
    return Submission(name, Kind.INVENTOR, answers, working, f"made up {description}")


def _as_invented(answer: Answer, error_free: Answer) -> Answer:
    if answer.numbers == error_free.numbers:
        return answer
    is_lucky = answer.is_within(NEAR_THE_KEY) or answer.is_rightly_rounded
    return replace(answer, label=Label.LUCKY if is_lucky else Label.INVENTED)


def _blunder(name: str, problem: Problem, key: Key, sheet: Sequence[str], rng: Random) -> Submission:
    submission = simulate_worker(name, problem, key, sheet, rng, draw_blunder, _draw_hand_worker)
    return replace(submission, kind=Kind.BLUNDERER)


def _mistype(name: str, problem: Problem, key: Key, sheet: Sequence[str], rng: Random) -> Submission | None:
    student = _draw_software_user(rng)
    entered, description = draw_entry_error(problem, rng)
    working = Working(entered, student, key)
    pairs = answer_pairs(working, Working(problem, student, key), sheet)
    changed = [answer.question for answer, twin in pairs if is_visible(answer, twin)]
    if sum(question in INDEPENDENT_QUESTIONS for question in changed) < 2:
        return None
    first = min(changed, key=lambda question: list(ROUTES).index(steps_shown(question)[0]))
    answers = tuple(
        replace(answer, label=Label.MISTYPED, code=DATA_ENTRY)
        if answer.question == first
        else labelled(answer, twin)
        for answer, twin in pairs
    )
    return Submission(name, Kind.MISTYPER, answers, working, description)


def _draw_hand_worker(rng: Random) -> Student:
    return _draw_student_who(lambda each: not each.habit.keeps_calculator_digits, rng)


def _draw_software_user(rng: Random) -> Student:
    return _draw_student_who(
        lambda each: each.habit.keeps_calculator_digits and not (each.habit.truncates or each.uses_t_table),
        rng,
    )


def _draw_student_who(fits: Callable[[Student], bool], rng: Random) -> Student:
    while True:
        if fits(student := draw_student(rng)):
            return student


ATTEMPTS = {Kind.GUESSER: _guess, Kind.INVENTOR: _invent, Kind.BLUNDERER: _blunder, Kind.MISTYPER: _mistype}
