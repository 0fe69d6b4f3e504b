"""Problems and assignments, checked and ready to use."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from grader.answers import Vocabulary
from grader.spec.document import Document
from grader.spec.schema import VarySection
from grader.stats.graph import INTERVALS, Setting
from grader.stats.plan import Node
from grader.stats.solver import Solution


@dataclass(frozen=True)
class Marking:
    """The share of the points for each verdict, and at most one plain rule in place of honest rounding."""

    correct: float = 1
    rounding: float | None = None  # the same as `correct` unless set
    follow_through: float = 1
    partial: float = 0.5
    incorrect: float = 0
    blank: float = 0
    tolerance: float | None = None
    decimals: int | None = None


@dataclass(frozen=True)
class Variable:
    name: str
    unit: str = ""
    also: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name


@dataclass(frozen=True, eq=False)
class Question:
    id: str
    ask: str
    setting: Setting
    points: float
    prompt: str | None
    accept: tuple[str, ...]
    marking: Marking
    alpha: float = 0.05
    # A residual's observed y is the data's own, so it changes with them.
    observes_data: bool = False

    def nodes(self, solution: Solution) -> tuple[Node, ...]:
        """What the answer is made of: a number, an interval's centre and margin, or a line's two numbers."""
        if self.ask in INTERVALS:
            names = [INTERVALS[self.ask].centre, INTERVALS[self.ask].margin]
        else:
            names = ["intercept", "slope"] if self.ask == "line" else [self.ask]
        return tuple(solution.node(name, self.setting) for name in names)


@dataclass(frozen=True, eq=False)
class Problem:
    id: str
    title: str
    story: str
    x: Variable
    y: Variable
    given: Mapping[str, Decimal]
    questions: tuple[Question, ...]
    solution: Solution
    # The images of the story and prompts, as data addresses under the names that the Markdown uses.
    images: Mapping[str, str]
    vary: VarySection | None  # None keeps the numbers for every student
    document: Document
    is_simulated: bool = False

    @property
    def vocabulary(self) -> Vocabulary:
        units = tuple(unit for unit in (self.x.unit, self.y.unit) if unit)
        return Vocabulary((self.x.name, *self.x.also), (self.y.name, *self.y.also), units)


@dataclass(frozen=True, eq=False)
class Assignment:
    """What `load` returns. A problem file is an assignment of one problem."""

    id: str
    title: str
    problems: tuple[Problem, ...]
    # None for a lone problem.
    document: Document | None = None

    @property
    def qualified(self) -> bool:
        """An assignment file's columns are headed `problem.question`."""
        return self.document is not None

    @property
    def columns(self) -> list[str]:
        return [names[0] for names in self.headings()]

    def headings(self) -> list[tuple[str, ...]]:
        """For each question, the headings that its column may have, the usual one first."""
        headings: list[tuple[str, ...]] = []
        for problem in self.problems:
            for question in problem.questions:
                full = f"{problem.id}.{question.id}"
                both = (full, question.id) if self.qualified else (question.id, full)
                headings.append(both if len(self.problems) == 1 else both[:1])
        return headings
