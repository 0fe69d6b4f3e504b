"""Searching for many students at once.

One student's search is thousands of operations on tiny arrays, and nearly all of its time goes on starting
them. So judging is written for one student, as a generator that yields a `Query` whenever it needs a search.
`together` runs many of those, and answers the queries that are alike with one replay.
"""

from collections.abc import Generator, Hashable, Iterable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

import numpy as np

from grader.failures import report_failure
from grader.marking.candidates import QUICK, Breadth
from grader.marking.claims import Claim
from grader.marking.evidence import Claims, Evidence, Suspects, Typed, honest_outcomes, suspects
from grader.marking.records import Step
from grader.marking.replay import Replay, Student
from grader.marking.row_sums import is_by_hand
from grader.marking.runs import where
from grader.precision import Target

T = TypeVar("T")

# Honest outcomes within this share of an answer crowd round it.
_CROWD = 0.002
# A replay keeps its arrays until it is done, so this bounds the memory: students times values kept a step.
_MOST_RESULTS = 12_000


class Query(NamedTuple):
    """How might this student have come to this claim?"""

    claim: Claim
    student: Student
    enough: float  # honest work this likely ends the search
    breadth: Breadth = QUICK

    def kind(self) -> Hashable:
        """Queries of one kind take the same steps."""
        claim, (solution, habit, answers, *_) = self.claim, self.student
        steps = solution.plan, is_by_hand(solution.data), frozenset(answers), self.breadth, habit.rounds
        return steps, claim.node, claim.centre, claim.ends

    def progress(self) -> tuple[int, ...]:
        """How far through a sheet it comes. Those behind go first, and so catch up with the rest."""
        claim, student = self.claim, self.student
        part = student.is_second_look, student.solution.plan.rank[claim.node], len(student.answers)
        return *part, -len(claim.ends), not student.habit.rounds, self.breadth.results


class Account(NamedTuple):
    """Honest work that gives a claim: its chance, and its likeliest working if it has any chance."""

    chance: float
    working: Step | None


class Rivals(NamedTuple):
    """The rest of the evidence, where honest work is not likely enough by itself."""

    slip: float  # the chance that a slip lands on these digits
    mistakes: Suspects
    too_short: Account  # honest work, written with too few digits
    gap: float  # to the nearest honest outcome, as a share of the answer
    crowd: float  # the chance of an honest outcome that is very near


Reply = tuple[Account, Rivals | None]
Search = Generator[Query, Reply, T]


def together(searches: Iterable[Search[T]]) -> list[T]:
    """The result of each search. It is the same as if it had been run alone."""
    running, results = list(searches), {}
    waiting: dict[Hashable, dict[int, Query]] = {}
    progress: dict[Hashable, tuple[int, ...]] = {}

    def resume(at: int, reply: Reply | Exception | None) -> None:
        try:
            search = running[at]
            query = (
                search.throw(reply)
                if isinstance(reply, Exception)
                else search.send(reply)
                if reply
                else next(search)
            )
        except StopIteration as end:
            results[at] = end.value
            return
        if (kind := query.kind()) not in waiting:
            waiting[kind], progress[kind] = {}, query.progress()
        waiting[kind][at] = query

    with np.errstate(all="ignore"):  # impossible workings are dropped as they appear
        for at in range(len(running)):
            resume(at, None)
        while waiting:
            alike = waiting.pop(min(waiting, key=progress.__getitem__))
            for at, reply in zip(alike, _replies(list(alike.values())), strict=True):
                resume(at, reply)
    return [results[at] for at in range(len(running))]


def _replies(queries: Sequence[Query]) -> Sequence[Reply | Exception]:
    """They are split where there are too many, and where one query's failure must spare the others."""
    shares = ceil(len(queries) * queries[0].breadth.results / _MOST_RESULTS)
    if shares == 1:
        try:
            return _search(queries) if len(queries) > 1 else _recalled(queries[0])
        except Exception as failure:
            if len(queries) == 1:
                return [failure]
            report_failure("searching for several students at once")
    size = ceil(len(queries) / max(2, shares))
    return [
        reply for start in range(0, len(queries), size) for reply in _replies(queries[start : start + size])
    ]


def _recalled(query: Query) -> list[Reply]:
    claim, student, enough, breadth = query
    return student.recall((claim, enough, breadth), student.answers, lambda: _search([query]))


def as_coarse(claim: Claim) -> tuple[Target, ...]:
    """The targets, with any that has too few digits standing for all that it is a right rounding of."""
    return tuple(each._replace(bands=(each.coarse,)) if each.coarse else each for each in claim.targets)


def _search(queries: Sequence[Query]) -> list[Reply]:
    replay = Replay([query.student for query in queries], queries[0].breadth)
    claims, enough = Claims([query.claim for query in queries], replay), [query.enough for query in queries]
    replies: dict[int, Reply] = {}
    is_open = np.ones(len(queries), dtype=bool)
    for outcomes in honest_outcomes(claims):
        honest = outcomes.evidence()
        if plain := where(is_open & (honest.chance >= enough)).tolist():
            replies |= {at: (_account(honest, at), None) for at in plain}
            if len(replies) == len(queries):
                return [replies[at] for at in range(len(queries))]
            is_open[plain] = False
            replay.follow_only(is_open)

    short = honest
    if any(target.coarse for claim in claims.each for target in claim.targets):
        columns = zip(*map(as_coarse, claims.each), strict=True)
        short = outcomes.evidence([Typed(targets, replay.truncating) for targets in columns])
    mistakes, gap, crowd = suspects(claims), outcomes.gap().tolist(), outcomes.chance_within(_CROWD).tolist()
    for at in where(is_open).tolist():
        rivals = Rivals(outcomes.chance_of_slip(at), mistakes[at], _account(short, at), gap[at], crowd[at])
        replies[at] = _account(honest, at), rivals
    return [replies[at] for at in range(len(queries))]


def _account(evidence: Evidence, student: int) -> Account:
    chance = evidence.chance.item(student)
    return Account(chance, evidence.working(student) if chance > 0 else None)
