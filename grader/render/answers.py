"""One marked answer, as plain data: it can be stored, decided by a person, or sent between processes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any

from grader.answers import Reading
from grader.marking.records import Verdict

# The reasons of a mark that a person gave: to one student, or to settle an appeal for everyone.
DECIDED, APPEAL = "decided", "appeal"

UNSUPPORTED_NOTE = (
    "It agrees with the student's earlier numbers, which are far from the key and may be made up."
)


@lru_cache(maxsize=1000)  # a class has few different scores, and rounding is slow
def plain(points: float) -> float:
    """1 rather than 1.0."""
    rounded = round(points, 10)
    return int(rounded) if rounded == int(rounded) else rounded


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    """For a table, from those of its cells."""
    seen = set(verdicts)
    if len(seen) == 1 or Verdict.REVIEW in seen:
        return Verdict.REVIEW if Verdict.REVIEW in seen else seen.pop()
    if seen == {Verdict.CORRECT, Verdict.FOLLOW_THROUGH}:
        return Verdict.FOLLOW_THROUGH
    return Verdict.INCORRECT if seen == {Verdict.INCORRECT, Verdict.BLANK} else Verdict.PARTIAL


@dataclass(frozen=True, slots=True)
class Answer:
    problem: str
    question: str
    typed: str
    verdict: Verdict
    reason: str
    score: float | None  # None until a person has decided
    max_score: float
    message: str
    hint: str  # the message without the key, for pages that leave out solutions
    key: str = ""  # the model answer, for this student's numbers
    reading: Reading | None = None
    read_as: str = ""
    # Each mistake's code, and what the student is told. More than one if they fit equally.
    mistakes: tuple[tuple[str, str], ...] = ()
    # For a sentence, the parts of its rubric.
    found: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    proposed: float | None = None  # the score that a person is asked to confirm
    suspected: tuple[tuple[str, str], ...] = ()  # as `mistakes`, but only once a person agrees
    note: str = ""  # for the instructor: why it waits
    comment: str = ""  # for the student, from whoever decided it
    if_granted: float | None = None  # its score as follow-through, while it waits as unsupported

    def __reduce__(self) -> tuple[type["Answer"], tuple[Any, ...]]:
        return Answer, fields_of(self)  # far faster than a frozen record's own

    @property
    def diagnosis(self) -> str | None:
        return self.mistakes[0][0] if len(self.mistakes) == 1 else None

    def to_dict(self) -> dict[str, Any]:
        rubric = {"found": list(self.found), "missing": list(self.missing)}
        return {
            "problem": self.problem,
            "question": self.question,
            "typed": self.typed,
            "read_as": self.read_as or None,
            "verdict": str(self.verdict),
            "reason": self.reason,
            "diagnosis": self.diagnosis,
            "possible_diagnoses": [code for code, _ in self.mistakes],
            "score": None if self.score is None else plain(self.score),
            "max_score": plain(self.max_score),
            "message": self.message,
            "hint": self.hint,
            **(rubric if self.found or self.missing else {}),
            **({} if self.proposed is None else {"proposed_score": plain(self.proposed)}),
            **({"comment": self.comment} if self.comment else {}),
        }


fields_of = attrgetter(*Answer.__match_args__)
