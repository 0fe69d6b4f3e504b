"""How likely a claim's numbers are under each account: honest work, a known mistake, or a slip."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from grader.answers import Range
from grader.marking.candidates import Candidates, likeliest, pooled, through
from grader.marking.claims import Claim
from grader.marking.precision import Target
from grader.marking.records import Blame, Step
from grader.marking.replay import Replay

# The share of answers that hold any one common mistake.
_MISTAKE_RATE = 0.03
# Slips are taken to be spread evenly in the logarithm of their size, and to thin out below this share.
_SMALLEST_SLIP = 0.005


class Evidence(NamedTuple):
    chance: float
    working: Callable[[], Step]


class Outcomes:
    """What one account could have given for each of a claim's numbers."""

    def __init__(self, claim: Claim, results: Candidates, replay: Replay):
        self._claim, self._results, self._truncating = claim, results, replay.habit.truncating
        self._columns = [results]
        if claim.centre:  # each margin about each centre
            inputs = [replay.carried(claim.centre), results]
            self._columns = [through(None, end, inputs, None, replay.breadth) for end in claim.ends]

    def evidence(self, targets: tuple[Target, ...] | None = None) -> Evidence:
        pairs = zip(self._columns, targets or self._claim.targets, strict=True)
        fit = reduce(np.minimum, (column.fit(target, self._truncating) for column, target in pairs))
        first = self._columns[0]
        chances = np.fmax(fit * first.weight, 0)  # fmax drops what could not be calculated
        return Evidence(
            float(chances.sum()) * self._claim.likelihood, lambda: first.trace(int(chances.argmax()))
        )

    def _distances(self) -> np.ndarray:
        pairs = zip(self._columns, self._claim.targets, strict=True)
        return reduce(np.maximum, (np.abs(column.value - target.value) for column, target in pairs))

    def gap(self) -> float:
        """How near the nearest outcome comes, as a share of the answer's size."""
        size = max(1e-300, *(abs(target.value) for target in self._claim.targets))
        return float(np.fmin.reduce(self._distances(), initial=np.inf)) / size

    def chance_within(self, share: float) -> float:
        """The chance of an outcome that is off by at most this share of what was calculated."""
        return float(self._columns[0].weight[self._distances() <= share * self._miss()[1]].sum())

    def _miss(self) -> tuple[float, float]:
        """How far the answer is from the likeliest outcome, and the size of what was calculated."""
        if not len(self._columns[0]):
            return np.inf, 0
        distance = self._distances()[self._columns[0].weight.argmax()]
        return float(distance), float(abs(self._results.value[self._results.weight.argmax()]))

    def chance_of_slip(self) -> float:
        """A short number is hit by chance and a long one is not. Small slips are likelier than large ones."""
        width = min(target.bands[0].high - target.bands[0].low for target in self._claim.targets)
        is_bracket = isinstance(self._claim.reading, Range) and not self._claim.centre
        if is_bracket or width >= max(abs(target.value) for target in self._claim.targets):
            return 1  # a zero or a bracket could be a guess
        distance, size = self._miss()
        smallest = max(_SMALLEST_SLIP * size, 1e-300)
        thinning = max(0.1, min(1, distance / smallest) ** 2)
        return min(1, thinning * width / (10 * max(distance, smallest)))


def honest_outcomes(claim: Claim, replay: Replay) -> Iterator[Outcomes]:
    """Ever more of them, a route at a time, so that a plain account is found without the rest."""
    groups = []
    for group in [replay.carried(claim.node)] if claim.centre else replay.workings(claim.node):
        groups.append(group)
        yield Outcomes(claim, pooled(groups), replay)


class Suspects(NamedTuple):
    """The known mistakes that fit, the likeliest first, and how near the nearest comes if none does."""

    ranked: list[tuple[float, Blame]]
    gap: float

    @property
    def chance(self) -> float:
        return self.ranked[0][0] if self.ranked else 0


def suspects(claim: Claim, replay: Replay) -> Suspects:
    found: dict[str, list[tuple[float, Blame]]] = {}
    gap = np.inf
    for mistake, results in replay.mistaken(claim.node):
        if claim.centre:
            margins = likeliest(results, replay.breadth.results, claim.node.quantity.bounds)
            results = replay.written_down(claim.node, margins)
        outcomes = Outcomes(claim, results, replay)
        chance, working = outcomes.evidence()
        gap = min(gap, outcomes.gap())
        if chance > 0:
            found.setdefault(mistake.code, []).append((chance * _MISTAKE_RATE, Blame(mistake, working())))
    ranked = [
        (sum(chance for chance, _ in each), max(each, key=lambda pair: pair[0])[1]) for each in found.values()
    ]
    return Suspects(sorted(ranked, key=lambda pair: -pair[0]), gap)
