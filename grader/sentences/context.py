"""What a sentence is about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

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
    # The student's answers elsewhere on the sheet, right or wrong, by quantity name.
    # The ends of the slope's interval are "low" and "high".
    own: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
