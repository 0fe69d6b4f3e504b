"""A graded class, as records and as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.marking.records import Verdict
from grader.render.answers import Answer, plain
from grader.sheets.decisions import Decision
from grader.sheets.people import Person
from grader.variants.copying import Resemblance

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    answers: tuple[Answer, ...]
    holder: str | None = None  # whose numbers they had, in a generated set
    variant: str | None = None  # the same, if it is a numbered version
    remarks: tuple[str, ...] = ()  # for the student, about the whole of their work
    person: Person | None = None
    minutes_late: int = 0
    penalty: float = 0  # in points
    excused: bool = False

    @property
    def score(self) -> float:
        """The points decided so far, less any penalty."""
        earned = sum(answer.score or 0 for answer in self.answers)
        return plain(max(earned - self.penalty, min(earned, 0)))

    @property
    def status(self) -> str:
        return (
            "excused"
            if self.excused
            else "in review"
            if self.in_review
            else "late"
            if self.minutes_late
            else ""
        )

    @property
    def max_score(self) -> float:
        return plain(sum(answer.max_score for answer in self.answers))

    @property
    def in_review(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.verdict is Verdict.REVIEW]

    def to_dict(self) -> dict[str, Any]:
        return {
            "student": self.id,
            **({"variant": self.variant} if self.variant else {}),
            "score": self.score,
            "max_score": self.max_score,
            "in_review": len(self.in_review),
            **({"minutes_late": self.minutes_late} if self.minutes_late else {}),
            **({"penalty": self.penalty} if self.penalty else {}),
            **({"excused": True} if self.excused else {}),
            "answers": [answer.to_dict() for answer in self.answers],
        }

    def grade_row(self) -> Iterator[str | float | None]:
        yield from (self.id, None if self.excused else self.score, self.max_score, len(self.in_review))
        for answer in self.answers:
            score = answer.score
            yield None if score is None else plain(score)


class Stray(NamedTuple):
    """A row that could not be graded, since it is not known whose numbers it is for."""

    student: str
    file: str
    row: int
    problem: str


class Unused(NamedTuple):
    """A row of decisions.csv that gives no mark."""

    decision: Decision
    why: str

    def to_dict(self) -> dict[str, Any]:
        names = ("student", "problem", "question", "typed", "score")
        return {**{name: getattr(self.decision, name) for name in names}, "why": self.why}


class SameNumbers(NamedTuple):
    """Students of a generated set who handed in the same numbers, which fit nobody's data."""

    students: tuple[str, ...]
    positions: tuple[int, ...]


@dataclass(frozen=True)
class Rollcall:
    """How the answers handed in compare with the roster, or a generated set. For the instructor only."""

    strays: tuple[Stray, ...]
    missing: tuple[str, ...]
    resemblances: tuple[Resemblance, ...]
    holder: str  # "student" or "version"
    columns: list[str]
    same_numbers: tuple[SameNumbers, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "not_graded": [stray._asdict() for stray in self.strays],
            "missing": list(self.missing),
            "suspected_copying": [
                {
                    "student": each.student,
                    "fits": list(each.sources),
                    "questions": [self.columns[position] for position in each.positions],
                }
                for each in self.resemblances
            ],
            "same_numbers": [
                {"students": list(students), "questions": [self.columns[position] for position in positions]}
                for students, positions in self.same_numbers
            ],
        }
