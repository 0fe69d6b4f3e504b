"""One simulated student's working on one problem: each step computed, written down and carried onward."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from random import Random

from habits import Habit, Precision, Rounding, draw_habit, shorten, significant_places
from textbook import ROUTES, T_TABLE_PLACES, Formula, draw_routes

from problems import Problem

T_TABLE_SHARE = 0.6
POSITIVE_STEPS = ("sxx", "syy", "sse", "ssr", "mse")


class ImpossibleValueError(Exception):
    """A value such as |r| ≥ 1 or a negative SSE, which sends a student back to start again."""


@dataclass(frozen=True)
class Student:
    """Every choice is made in advance, so the same student can work with and without an error."""

    habit: Habit
    routes: Mapping[str, str]
    roundings: Mapping[str, Rounding]
    uses_t_table: bool


def draw_student(rng: Random) -> Student:
    habit = draw_habit(rng)
    roundings = {step: habit.draw_rounding(rng) for step in ROUTES}
    for step in ROUTES:
        if step.endswith(".upper"):
            roundings[step] = roundings[step.replace(".upper", ".lower")]
        if step.endswith(".margin") and rng.random() < 0.5:  # keyed in with the estimate, never written
            roundings[step] = Rounding(habit.precision, None)
    uses_t_table = rng.random() < T_TABLE_SHARE
    if uses_t_table:
        roundings["t_critical"] = Rounding(Precision(T_TABLE_PLACES, "decimals"), 0)
    return Student(habit, draw_routes(rng), roundings, uses_t_table)


@dataclass
class Working:
    problem: Problem
    student: Student
    key: Mapping[str, float]
    wrong_formulas: Mapping[str, Formula] = field(default_factory=dict)
    results: dict[str, float] = field(default_factory=dict)

    @property
    def n(self) -> int:
        return len(self.problem.x)

    @property
    def uses_t_table(self) -> bool:
        return self.student.uses_t_table

    def by_route(self, step: str) -> float:
        return ROUTES[step][self.student.routes[step]](self)

    def result(self, step: str) -> float:
        """What the calculator shows at this step."""
        if step not in self.results:
            wrong_formula = self.wrong_formulas.get(step)
            self.results[step] = wrong_formula(self) if wrong_formula else self.by_route(step)
        return self.results[step]

    def written(self, step: str) -> Decimal:
        return self._shorten(step, extra_places=0)

    def __getitem__(self, step: str) -> float:
        """What the student carries into later steps."""
        extra_places = self.student.roundings[step].extra_places_carried
        if extra_places is None:
            return check_possible(step, self.result(step))
        return float(self._shorten(step, extra_places))

    def table_cell(self, value: float) -> float:
        habit = self.student.habit
        if habit.keeps_calculator_digits or abs(value) < 1e-12:
            return value
        return float(shorten(value, habit.precision.places(value), truncate=habit.truncates))

    def without_error(self) -> "Working":
        return Working(self.problem, self.student, self.key)

    def _shorten(self, step: str, extra_places: int) -> Decimal:
        places = self._places(step) + extra_places
        shortened = shorten(self.result(step), places, truncate=self.student.habit.truncates)
        check_possible(step, float(shortened))
        return shortened

    def _places(self, step: str) -> int:
        """The habit's decimal places, or more where the marking rules want more."""
        precision = self.student.roundings[step].precision
        if step == "p_slope":
            return max(3, precision.digits)
        value = self.result(step)
        wanted = significant_places(self.key[step], 2)
        if abs(value) >= 0.01:  # two decimals are then enough
            wanted = min(wanted, 2)
        return max(precision.places(value), wanted)


def solve_exactly(problem: Problem) -> dict[str, float]:
    """The answer key: the working of a student who rounds nothing."""
    precision = Precision(4, "decimals")
    student = Student(
        habit=Habit(precision, keeps_calculator_digits=True, truncates=False),
        routes={step: next(iter(choices)) for step, choices in ROUTES.items()},
        roundings=dict.fromkeys(ROUTES, Rounding(precision, None)),
        uses_t_table=False,
    )
    working = Working(problem, student, key={})
    return {step: working.result(step) for step in ROUTES}


def check_possible(step: str, value: float) -> float:
    if (
        (step in POSITIVE_STEPS and value <= 0)
        or (step == "r" and abs(value) >= 1)
        or (step == "r_squared" and not 0 < value < 1)
        or (step == "p_slope" and value > 1)
    ):
        raise ImpossibleValueError(f"{step} = {value}")
    return value
