"""Marks, and the accounts behind them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from grader.answers import Reading
from grader.spec.records import Question
from grader.stats.entry_errors import EntryError
from grader.stats.graph import Mistake, Route
from grader.stats.plan import Node
from grader.stats.solver import Solution

if TYPE_CHECKING:
    from grader.sentences.assessing import Assessment


class Verdict(StrEnum):
    CORRECT = auto()
    FOLLOW_THROUGH = auto()
    PARTIAL = auto()
    INCORRECT = auto()
    BLANK = auto()
    REVIEW = auto()


class Reason(StrEnum):
    """Why an answer got its verdict, from best to worst."""

    EXACT = auto()
    RUBRIC = auto()  # a sentence with every part
    ACCEPTED = auto()  # on the author's list
    TOLERANCE = auto()
    ROUNDING = auto()
    EARLIER_ANSWER = auto()
    DIGITS = auto()
    HALF = auto()
    ONE_SIGN = auto()
    PARTS_MISSING = auto()
    UNSURE = auto()
    FAR_ROUNDING = auto()  # a likely working gives it, but only by rounding that the sheet does not show
    UNSUPPORTED = auto()  # worked from numbers that seem made up
    PROPOSED = auto()  # a deduction that a person must confirm
    BY_HAND = auto()
    MISTAKE = auto()
    BOTH_SIGNS = auto()
    WRONG_SIDE = auto()
    LOOSE_BOUND = auto()
    CUT_SHORT = auto()  # truncated to one digit
    FROM_GUESS = auto()  # as UNSUPPORTED, once that is refused
    TOO_FAR = auto()  # as FAR_ROUNDING, by an unlikely working
    UNEXPLAINED = auto()
    EMPTY = auto()
    UNREADABLE = auto()
    ERROR = auto()

    @cached_property
    def verdict(self) -> Verdict:
        return _VERDICTS.get(self, Verdict.INCORRECT)

    @cached_property
    def rank(self) -> int:
        return list(Reason).index(self)

    @cached_property
    def is_right(self) -> bool:
        return self.verdict in (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)

    @cached_property
    def loses_marks(self) -> bool:
        return self.verdict in (Verdict.PARTIAL, Verdict.INCORRECT)

    @cached_property
    def earns_marks(self) -> bool:
        return self.is_right or self.verdict is Verdict.PARTIAL

    @cached_property
    def is_unexplained(self) -> bool:
        return self in (Reason.UNEXPLAINED, Reason.TOO_FAR, Reason.FAR_ROUNDING)


_VERDICTS = {
    **dict.fromkeys(
        [Reason.EXACT, Reason.RUBRIC, Reason.ACCEPTED, Reason.TOLERANCE, Reason.ROUNDING], Verdict.CORRECT
    ),
    Reason.EARLIER_ANSWER: Verdict.FOLLOW_THROUGH,
    **dict.fromkeys([Reason.DIGITS, Reason.HALF, Reason.ONE_SIGN, Reason.PARTS_MISSING], Verdict.PARTIAL),
    **dict.fromkeys(
        [Reason.UNSURE, Reason.FAR_ROUNDING, Reason.UNSUPPORTED, Reason.PROPOSED], Verdict.REVIEW
    ),
    **dict.fromkeys([Reason.BY_HAND, Reason.UNREADABLE, Reason.ERROR], Verdict.REVIEW),
    Reason.EMPTY: Verdict.BLANK,
}


class Source(NamedTuple):
    """One number on the sheet: a line holds two."""

    question: str
    node: Node


class Step(NamedTuple):
    """One value in a student's working, with how it came about."""

    node: Node | None  # None for the decimals of a table, and for the end of an interval
    value: float
    route: Route | None = None
    inputs: tuple["Step", ...] = ()  # in the order of route.inputs
    rounded: bool = False
    source: Source | None = None  # the student's own answer, carried forward
    typed: float | None = None  # that answer as they typed it, perhaps with fewer digits than they carried
    is_off: bool = False  # that answer is wrong, or follows from a wrong one

    def walk(self) -> Iterator["Step"]:
        """Every step of the working, in the order that it was done."""
        for each in self.inputs:
            yield from each.walk()
        yield self

    @property
    def sources(self) -> frozenset[Source]:
        return frozenset(step.source for step in self.walk() if step.source)


class Blame(NamedTuple):
    mistake: Mistake
    working: Step


class Finding(NamedTuple):
    """The account of one number, or of one interval."""

    reason: Reason
    working: Step | None = None
    # More than one if they fit equally, and then none is claimed.
    blames: tuple[Blame, ...] = ()
    chance: float = 0  # that a student would come to these digits in this way, if it was searched for

    @property
    def sources(self) -> frozenset[Source]:
        return self.working.sources if self.working else frozenset()


def reason_for(findings: tuple[Finding, ...]) -> Reason:
    """For a whole answer, from its one finding or the two of a line."""
    if len(findings) == 1:
        return findings[0].reason
    better, worse = sorted((finding.reason for finding in findings), key=lambda reason: reason.rank)
    for undecided in (Reason.ERROR, Reason.UNSURE, Reason.FAR_ROUNDING):
        if undecided in (better, worse):
            return undecided
    if worse.is_right or worse is Reason.DIGITS:
        return worse
    if better.is_right:
        return Reason.HALF
    return Reason.MISTAKE if Reason.MISTAKE in (better, worse) else worse


class Premise(NamedTuple):
    """The problem as a student took it to be, by a mistake that is charged elsewhere."""

    mistaken: Literal["data", "hypotheses"]
    solution: Solution
    charged: str  # the id of that question


@dataclass(frozen=True, slots=True)
class Mark:
    question: Question
    typed: str
    reason: Reason
    reading: Reading | None = None
    # One for a number or an interval. For a line, the intercept's and the slope's.
    findings: tuple[Finding, ...] = ()
    # Why the text could not be read.
    note: str = ""
    chosen: frozenset[str] = frozenset()  # the codes of the options
    assessment: "Assessment | None" = None
    proposal: Reason | None = None  # what it would get without a person
    if_granted: "Mark | None" = None  # for an unsupported answer, its mark if follow-through is granted
    premise: Premise | None = None
    entry_error: EntryError | None = None  # unless several fit

    @property
    def verdict(self) -> Verdict:
        return self.reason.verdict

    @property
    def blames(self) -> tuple[Blame, ...]:
        # A wrong slope is the root of a wrong intercept, so it is named first.
        return next((finding.blames for finding in reversed(self.findings) if finding.blames), ())

    @property
    def diagnosis(self) -> str | None:
        return self.blames[0].mistake.code if len(self.blames) == 1 else None

    @property
    def score(self) -> float | None:
        """None until a person has decided."""
        return None if self.verdict is Verdict.REVIEW else self.score_for(self.reason)

    @property
    def proposed_score(self) -> float | None:
        return None if self.proposal is None else self.score_for(self.proposal)

    def score_for(self, reason: Reason) -> float:
        marking = self.question.marking
        if reason is Reason.ROUNDING and marking.rounding is not None:
            return marking.rounding * self.question.points
        credit: float = getattr(marking, reason.verdict.value)
        return credit * self.question.points
