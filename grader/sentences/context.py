"""What a sentence is about."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol

from grader.answers import Number
from grader.stats.graph import Setting
from grader.stats.solver import Solution


class Term(NamedTuple):
    """A variable as the problem words it. The name may be a plain "x" or "y", and the unit empty."""

    name: str
    unit: str
    also: tuple[str, ...]


@dataclass(frozen=True)
class Context:
    x: Term
    y: Term
    story: str
    solution: Solution
    setting: Setting
    alpha: float


class Fit(IntEnum):
    WRONG = 0
    NEAR = 1  # too few digits, or doubtful rounding, which a person should judge
    RIGHT = 2


class Numbers(Protocol):
    """The marker of numbers. The ends of the slope's interval go by the names "low" and "high"."""

    def own(self, name: str) -> tuple[float, ...]:
        """What the student has for this quantity elsewhere on the sheet."""

    def fit(self, name: str, number: Number, multiple: float) -> Fit:
        """How the number would be marked as this multiple of the quantity."""
