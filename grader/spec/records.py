"""Problems and assignments, checked and ready to use."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from grader.answers import Vocabulary
from grader.choices.case import Case
from grader.choices.catalogue import CHOICES
from grader.choices.options import Menu
from grader.sentences.context import Context, Term
from grader.spec.asks import FORMS, Form, quantities_of
from grader.spec.document import Document
from grader.spec.exhibits import OUTPUT_SETTING
from grader.spec.schema import VarySection
from grader.spec.tables import Cell
from grader.stats.data import Data
from grader.stats.graph import Setting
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
    sentences: str = "review"
    follow_guesses: str = "review"

    @property
    def has_plain_rule(self) -> bool:
        return self.tolerance is not None or self.decimals is not None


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
    # Its observed y is the data's own, so it changes with them.
    observes_data: bool = False
    position: int = 0  # in the file's list, where a table is one entry
    is_optional: bool = False
    cell: Cell | None = None
    menu: Menu | None = None
    picks_all: bool = False
    # As the author states it. For a choice, the codes of the options.
    answer: tuple[str, ...] = ()
    # Of the options that pass for drawn data, the one that they were drawn to show.
    intended: str = ""
    about: str = "slope"
    waive: frozenset[str] = frozenset()
    shows: tuple[str, ...] = ()
    reveals: tuple[str, ...] = ()

    @property
    def form(self) -> Form:
        return FORMS[self.ask]

    @property
    def null_value(self) -> Fraction:
        """A correlation is always tested against 0."""
        return Fraction(0 if self.about == "r" else self.setting.null_value or 0)

    @property
    def is_table_row(self) -> bool:
        """Its point is whichever stands in that row of the data."""
        return self.cell is not None and self.cell.is_for_a_point

    @property
    def own_prompt(self) -> str:
        """What the author wrote, for it or for its table."""
        return (self.cell.table.prompt if self.cell else self.prompt) or ""

    def case(self, solution: Solution) -> Case:
        return Case(solution, self.setting, self.alpha, self.about)

    def right_options(self, solution: Solution) -> tuple[str, ...]:
        """The best first. None if the author states none, and the numbers do not tell."""
        try:
            options = self.answer or CHOICES[self.ask].decide(self.case(solution))
        except KeyError:
            return ()
        return tuple(sorted(options, key=lambda option: option != self.intended))

    def nodes(self, solution: Solution) -> tuple[Node, ...]:
        """What the answer is made of: a number, an interval's centre and margin, or a line's two numbers."""
        if self not in solution.asked:
            solution.asked[self] = tuple(
                solution.node(name, self.setting) for name in quantities_of(self.ask)
            )
        return solution.asked[self]


def solve_for(
    source: Data | Mapping[str, Decimal], base: Setting, questions: Iterable[Question], shows: Collection[str]
) -> Solution:
    """A solution that covers these questions, and whatever is shown with them."""
    settings = []
    for question in questions:
        settings.append(question.setting)
        shows = {*shows, *question.shows, *question.reveals}
    known = source if isinstance(source, Data) else {name: Fraction(value) for name, value in source.items()}
    return Solution(known, base, [*settings, *[OUTPUT_SETTING] * ("output" in shows)])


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
    shows: tuple[str, ...] = ()
    hides: frozenset[str] = frozenset()

    @property
    def shown_given(self) -> dict[str, Decimal]:
        return {name: value for name, value in self.given.items() if not self.hides & {name, "data"}}

    def context(self, question: Question) -> Context:
        x, y = (Term(each.name, each.unit, each.also) for each in (self.x, self.y))
        return Context(x, y, self.story, self.solution, question.setting, question.alpha)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        x, y = self.x, self.y
        return Vocabulary((x.name, *x.also), (y.name, *y.also), (x.unit, y.unit), self.story)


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
    def asked(self) -> list[tuple[Problem, Question]]:
        """In the order of a student's answers."""
        return [(problem, question) for problem in self.problems for question in problem.questions]

    @property
    def columns(self) -> list[str]:
        return [names[0] for names in self.headings()]

    def without(self, columns: Collection[str]) -> "Assignment":
        """Less the questions with these usual headings, and any problem that is left with none."""
        headings = iter(self.columns)
        problems = [
            replace(each, questions=tuple(asked for asked in each.questions if next(headings) not in columns))
            for each in self.problems
        ]
        return replace(self, problems=tuple(each for each in problems if each.questions))

    def headings(self) -> list[tuple[str, ...]]:
        """For each question, the headings that its column may have, the usual one first."""
        headings: list[tuple[str, ...]] = []
        for problem in self.problems:
            for question in problem.questions:
                full = f"{problem.id}.{question.id}"
                both = (full, question.id) if self.qualified else (question.id, full)
                headings.append(both if len(self.problems) == 1 else both[:1])
        return headings
