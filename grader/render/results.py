"""A graded class, as records and as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.marking.records import Mark, Verdict
from grader.render.messages import Explanation
from grader.render.numbers import show_key
from grader.spec.records import Problem
from grader.variants.copying import Resemblance

FORMAT = 1


def plain(points: float) -> float:
    """1 rather than 1.0."""
    rounded = round(points, 10)
    return int(rounded) if rounded == int(rounded) else rounded


@dataclass(frozen=True, slots=True)
class Answer:
    problem: Problem
    mark: Mark
    explanation: Explanation

    @property
    def key(self) -> str:
        return show_key(self.mark.question, self.problem.solution)

    def to_dict(self) -> dict[str, Any]:
        mark, score = self.mark, self.mark.score
        return {
            "problem": self.problem.id,
            "question": mark.question.id,
            "typed": mark.typed,
            "read_as": self.explanation.read_as or None,
            "verdict": mark.verdict.value,
            "reason": mark.reason.value,
            "diagnosis": mark.diagnosis,
            "possible_diagnoses": [blame.mistake.code for blame in mark.blames],
            "score": None if score is None else plain(score),
            "max_score": plain(mark.question.points),
            "message": self.explanation.message,
            "hint": self.explanation.hint,
        }


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    answers: tuple[Answer, ...]
    variant: str | None = None  # which numbered version they had

    @property
    def score(self) -> float:
        """The points decided so far."""
        return plain(sum(answer.mark.score or 0 for answer in self.answers))

    @property
    def max_score(self) -> float:
        return plain(sum(answer.mark.question.points for answer in self.answers))

    @property
    def in_review(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.mark.verdict is Verdict.REVIEW]

    def to_dict(self) -> dict[str, Any]:
        return {
            "student": self.id,
            **({"variant": self.variant} if self.variant else {}),
            "score": self.score,
            "max_score": self.max_score,
            "in_review": len(self.in_review),
            "answers": [answer.to_dict() for answer in self.answers],
        }

    def grade_row(self) -> Iterator[str | float | None]:
        yield from (self.id, self.score, self.max_score, len(self.in_review))
        for answer in self.answers:
            score = answer.mark.score
            yield None if score is None else plain(score)


class Stray(NamedTuple):
    """A row that could not be graded, since it is not known whose numbers it is for."""

    student: str
    file: str
    row: int
    problem: str


@dataclass(frozen=True)
class Rollcall:
    """How the answers handed in compare with what a generated set issued. For the instructor only."""

    strays: tuple[Stray, ...]
    missing: tuple[str, ...]
    resemblances: tuple[Resemblance, ...]
    holder: str  # "student" or "version"
    columns: list[str]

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
        }
