"""How likely a claim's numbers are under each account: honest work, a known mistake, or a slip."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from grader.answers import Range
from grader.marking.candidates import Candidates, likeliest, pooled, through
from grader.marking.claims import Claim
from grader.marking.records import Blame, Step
from grader.marking.replay import Replay
from grader.marking.runs import Indices, edges_of, heaviest, totals, where
from grader.precision import Target
from grader.stats.arithmetic import Floats

# The share of answers that hold any one common mistake.
MISTAKE_RATE = 0.03
# Slips are taken to be spread evenly in the logarithm of their size, and to thin out below this share.
_SMALLEST_SLIP = 0.005


class Typed:
    """One target for each student, as arrays."""

    def __init__(self, targets: Sequence[Target], truncating: Floats):
        most = max(len(target.bands) for target in targets)
        bands = [(target.bands * most)[:most] for target in targets]  # a band said twice changes nothing
        fields = np.array([field for each in bands for band in each for field in band], dtype=float)
        self._low, self._high, weight, _, truncated = fields.reshape(len(targets), most, -1).T
        self._weight = np.where(truncated, truncating, weight)
        self._lowest, self._highest = self._low.min(axis=0), self._high.max(axis=0)
        self.value = np.array([target.value for target in targets])

    def fit(self, candidates: Candidates) -> Floats:
        """The chance that each would be written as the typed number."""
        student, value, slack = candidates.student, candidates.value, np.fmax(candidates.slack, 0)
        fit = np.zeros(len(value))
        near = where((value + slack >= self._lowest[student]) & (value - slack <= self._highest[student]))
        if len(near):
            student, value, slack = student[near], value[near], slack[near]
            low, high, weight = (each.take(student, axis=1) for each in (self._low, self._high, self._weight))
            overlap = np.minimum(value + slack, high) - np.maximum(value - slack, low)
            inside = ((value >= low) & (value <= high)) * weight
            fit[near] = np.where(slack > 0, weight * overlap / (2 * slack), inside).max(axis=0, initial=0)
        return fit


class Claims:
    """One claim for each student of a replay. They differ only in their numbers."""

    def __init__(self, claims: Sequence[Claim], replay: Replay):
        self.each, self.replay = claims, replay
        self.node, self.centre, self.ends = claims[0].node, claims[0].centre, claims[0].ends
        columns = zip(*(claim.targets for claim in claims), strict=True)
        self.typed = [Typed(targets, replay.truncating) for targets in columns]
        self.likelihood = np.array([claim.likelihood for claim in claims], dtype=float)
        self.size = reduce(np.maximum, (np.abs(each.value) for each in self.typed))


class Evidence(NamedTuple):
    chance: Floats  # for each student
    working: Callable[[int], Step]  # a student's likeliest


class Outcomes:
    """What an account could have given for each of the claims' numbers.

    Several accounts are weighed at once, and then the evidence has each student once for each account.
    """

    def __init__(self, claims: Claims, *accounts: Candidates):
        self._claims, self._results, self._students = claims, accounts[0], len(claims.each)
        ends = [_ends(claims, each) for each in accounts]
        self._columns = [pooled(column) for column in zip(*ends, strict=True)]
        self._first, self._accounts = self._columns[0], len(accounts)
        self._run = self._first.student
        if accounts[1:]:
            starts = np.arange(len(accounts)) * self._students
            self._run = self._run + starts.repeat([len(each[0]) for each in ends])

    def against(self, claims: Claims) -> "Outcomes":
        return Outcomes(claims, self._results)

    def evidence(self, typed: Sequence[Typed] | None = None) -> Evidence:
        first = self._first
        fit = reduce(np.minimum, map(Typed.fit, typed or self._claims.typed, self._columns))
        chances = np.fmax(fit * first.weight, 0)  # fmax drops what could not be calculated

        def working(at: int) -> Step:
            start, stop = self._run.searchsorted((at, at + 1)).tolist()
            return first.trace(start + int(chances[start:stop].argmax()))

        runs = self._accounts * self._students
        if not np.count_nonzero(chances):
            return Evidence(np.zeros(runs), working)
        chance = totals(self._run, chances, runs).reshape(self._accounts, -1) * self._claims.likelihood
        return Evidence(chance.ravel(), working)

    @cached_property
    def _distances(self) -> Floats:
        pairs = zip(self._columns, self._claims.typed, strict=True)
        distances: list[Floats] = [np.abs(each.value - typed.value[each.student]) for each, typed in pairs]
        return reduce(np.maximum, distances)

    def gap(self) -> Floats:
        """How near the nearest outcome comes, as a share of the answer's size."""
        nearest = np.full(self._students, np.inf)
        np.fmin.at(nearest, self._first.student, self._distances)
        gap: Floats = nearest / np.maximum(1e-300, self._claims.size)
        return gap

    def chance_within(self, share: float) -> Floats:
        """The chance of an outcome that is off by at most this share of what was calculated."""
        near = where(self._distances <= (share * self._miss[1])[self._first.student])
        return totals(self._first.student[near], self._first.weight[near], self._students)

    @cached_property
    def _miss(self) -> tuple[Floats, Floats]:
        """How far the answer is from the likeliest outcome, and the size of what was calculated."""
        distance, size = np.full(self._students, np.inf), np.zeros(self._students)
        result, outcome = _likeliest_of_each(self._results), _likeliest_of_each(self._first)
        distance[self._first.student[outcome]] = self._distances[outcome]
        size[self._results.student[result]] = np.abs(self._results.value[result])
        return distance, size

    def chance_of_slip(self, student: int) -> float:
        """A short number is hit by chance and a long one is not. Small slips are likelier than large ones."""
        claim = self._claims.each[student]
        width = min(target.bands[0].high - target.bands[0].low for target in claim.targets)
        is_bracket = isinstance(claim.reading, Range) and not claim.centre
        if is_bracket or width >= self._claims.size[student]:
            return 1  # a zero or a bracket could be a guess
        distance, size = (each.item(student) for each in self._miss)
        smallest = max(_SMALLEST_SLIP * size, 1e-300)
        thinning = max(0.1, min(1, distance / smallest) ** 2)
        return float(min(1, thinning * width / (10 * max(distance, smallest))))


def _ends(claims: Claims, results: Candidates) -> list[Candidates]:
    """For an interval, each margin about each centre."""
    if not claims.centre:
        return [results]
    replay = claims.replay
    inputs = [replay.carried(claims.centre), results]
    return [through(None, end, inputs, replay.breadth, replay.sums) for end in claims.ends]


def _likeliest_of_each(candidates: Candidates) -> Indices:
    return heaviest(candidates.weight, edges_of(candidates.student))


def honest_outcomes(claims: Claims) -> Iterator[Outcomes]:
    """Ever more of them, a route at a time, so that a plain account is found without the rest."""
    groups, replay = [], claims.replay
    for group in [replay.carried(claims.node)] if claims.centre else replay.workings(claims.node):
        groups.append(group)
        yield Outcomes(claims, pooled(groups).in_runs() if groups[1:] else group)


class Suspects(NamedTuple):
    """The known mistakes that fit, the likeliest first, and how near the nearest comes if none does."""

    ranked: list[tuple[float, Blame]]
    gap: float

    @property
    def chance(self) -> float:
        return self.ranked[0][0] if self.ranked else 0


def suspects(claims: Claims) -> list[Suspects]:
    """For each student."""
    found: list[dict[str, list[tuple[float, Blame]]]] = [{} for _ in claims.each]
    replay, node = claims.replay, claims.node
    if not (mistaken := replay.mistaken(node)):
        return [Suspects([], np.inf) for _ in found]
    mistakes, accounts = zip(*mistaken, strict=True)
    if claims.centre:
        margins = (likeliest(each, replay.breadth.results, node.quantity.bounds) for each in accounts)
        accounts = tuple(replay.written_down(node, each) for each in margins)
    outcomes = Outcomes(claims, *accounts)
    chance, working = outcomes.evidence()
    for at in where(chance > 0).tolist():
        mistake, student = mistakes[at // len(found)], at % len(found)
        blame = Blame(mistake, working(at))
        found[student].setdefault(mistake.code, []).append((chance.item(at) * MISTAKE_RATE, blame))
    return [
        Suspects(_ranked(each) if each else [], nearest)
        for each, nearest in zip(found, outcomes.gap().tolist(), strict=True)
    ]


def _ranked(by_code: dict[str, list[tuple[float, Blame]]]) -> list[tuple[float, Blame]]:
    ranked = [
        (sum(chance for chance, _ in each), max(each, key=lambda pair: pair[0])[1])
        for each in by_code.values()
    ]
    return sorted(ranked, key=lambda pair: -pair[0])
