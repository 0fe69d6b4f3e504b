"""Weighing the accounts of one claim: honest work, a known mistake, or a slip that fits by chance."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from grader.marking.candidates import QUICK, Candidates, likeliest, pooled, through
from grader.marking.claims import HIGH, LOW, Claim
from grader.marking.precision import Target
from grader.marking.records import Blame, Finding, Reason, Step
from grader.marking.replay import Replay
from grader.stats.arithmetic import ARRAYS
from grader.stats.solver import Solution

# How likely honest work must be, against the chance that a slip lands on the same digits.
ACCEPT, DOUBT = 0.8, 0.1
# After an error we know less of what was carried, and a wrong refusal would charge the error twice.
BENEFIT_OF_DOUBT = 0.1
# An answer this near any value that the quick search found gets the thorough one.
WORTH_A_LOOK = 0.03
# The share of answers that hold any one common mistake.
MISTAKE_RATE = 0.03
# How likely a mistake must be, against a slip, to be named; and against another mistake, to be claimed.
NAME, CLEARLY = 0.05, 2
# Honest work this likely has no rival worth looking for.
PLAINLY = 0.1
# With no account at all, an answer this near the likeliest one is for a person to judge.
NEAR_MISS = 0.001
SMALLEST_SLIP = 0.005


class Evidence(NamedTuple):
    chance: float
    working: Callable[[], Step]


def is_exact(claim: Claim, solution: Solution) -> bool:
    if claim.centre is None:
        return any(claim.targets[0].passes(float(value)) for value in solution.alternatives(claim.node))
    for centre, margin in product(solution.alternatives(claim.centre), solution.alternatives(claim.node)):
        values = {"centre": float(centre), "margin": float(margin)}
        ends = (end.formula.evaluate(values, ARRAYS) for end in claim.ends)
        if all(map(Target.passes, claim.targets, ends)):
            return True
    return False


def judge(claim: Claim, replay: Replay, likelihood: float = 1) -> Finding:
    """`likelihood` is below 1 for a second reading of the same text."""
    finding = _judge_numbers(claim, replay, likelihood)
    if finding.reason in (Reason.UNEXPLAINED, Reason.UNSURE) and claim.ends == (LOW, HIGH):
        finding = _judge_ends(claim, replay, likelihood) or finding
    if claim.at_best and (finding.reason.is_right or not claim.targets[0].bands):
        return Finding(claim.at_best, finding.working)
    return finding


def _judge_numbers(claim: Claim, replay: Replay, likelihood: float) -> Finding:
    if is_exact(claim, replay.solution):
        return Finding(Reason.EXACT)
    groups = []
    for group in replay.workings(claim.node) if claim.centre is None else [replay.carried(claim.node)]:
        groups.append(group)
        results = pooled(groups)
        columns = _columns(claim, results, replay)
        honest = _evidence(columns, claim.targets, replay, likelihood)
        if honest.chance >= PLAINLY:
            return Finding(Reason.ROUNDING, honest.working())

    if any(target.coarse for target in claim.targets):
        coarse = tuple(replace(each, bands=(each.coarse,)) if each.coarse else each for each in claim.targets)
        if is_exact(replace(claim, targets=coarse), replay.solution):
            return Finding(Reason.DIGITS)
        short = _evidence(columns, coarse, replay, likelihood)
        if short.chance >= 2 * PLAINLY:
            return Finding(Reason.DIGITS, short.working())

    distance, size = _distance(claim, columns, results)
    slip = _chance_of_slip(claim, distance, size)
    bar = slip * replay.habit.trust  # a sheet with few numbers shows little of how its author rounds
    if any(replay.has_error_behind(node) for node in (claim.node, claim.centre) if node):
        bar *= BENEFIT_OF_DOUBT
    blames, mistaken, gap = _likeliest_mistakes(claim, replay, likelihood)
    if honest.chance > 0 and honest.chance >= max(ACCEPT * bar, mistaken):
        return Finding(Reason.ROUNDING, honest.working())
    # The quick search misses little of a likely working, so it may name a mistake that is far from any.
    honest_gap = _gap(columns, claim.targets)
    is_named = mistaken > 0 and mistaken >= max(NAME * slip, CLEARLY * honest.chance)
    if replay.breadth is QUICK and (honest_gap if is_named else min(gap, honest_gap)) <= WORTH_A_LOOK:
        return _judge_numbers(claim, replay.thorough, likelihood)
    if is_named:
        return Finding(Reason.MISTAKE, blames=blames)
    if honest.chance > 0 and honest.chance >= DOUBT * bar:
        return Finding(Reason.UNSURE, honest.working())
    return Finding(Reason.UNSURE if distance <= NEAR_MISS * size else Reason.UNEXPLAINED)


def _judge_ends(claim: Claim, replay: Replay, likelihood: float) -> Finding | None:
    """No one margin gives both ends, but either may still be right."""
    halves = [
        replace(claim, targets=(target,), ends=(end,))
        for target, end in zip(claim.targets, claim.ends, strict=True)
    ]
    # One end alone fits by chance far more easily, so it needs a plain account.
    findings = [_plainly_right(half, replay, likelihood) for half in halves]
    if all(findings):
        return Finding(Reason.UNSURE)
    return next((finding for finding in findings if finding), None)


def _plainly_right(claim: Claim, replay: Replay, likelihood: float) -> Finding | None:
    if is_exact(claim, replay.solution):
        return Finding(Reason.HALF)
    honest = _evidence(_columns(claim, replay.carried(claim.node), replay), claim.targets, replay, likelihood)
    return Finding(Reason.HALF, honest.working()) if honest.chance >= PLAINLY / 5 else None


def _columns(claim: Claim, results: Candidates, replay: Replay) -> list[Candidates]:
    """The candidates for each typed number: for an interval, each margin about each centre."""
    if claim.centre is None:
        return [results]
    return [
        through(None, end, [replay.carried(claim.centre), results], None, replay.breadth)
        for end in claim.ends
    ]


def _evidence(
    columns: list[Candidates], targets: tuple[Target, ...], replay: Replay, likelihood: float
) -> Evidence:
    fits = (each.fit(target, replay.habit.truncating) for each, target in zip(columns, targets, strict=True))
    fit = reduce(np.minimum, fits)
    chances = np.fmax(fit * columns[0].weight, 0)  # fmax drops what could not be calculated
    return Evidence(float(chances.sum()) * likelihood, lambda: columns[0].trace(int(chances.argmax())))


def _gap(columns: list[Candidates], targets: tuple[Target, ...]) -> float:
    """How near the nearest candidate comes, as a share of the answer's size."""
    gaps = reduce(
        np.maximum, (np.abs(each.value - target.value) for each, target in zip(columns, targets, strict=True))
    )
    return float(np.fmin.reduce(gaps, initial=np.inf)) / max(
        1e-300, *(abs(target.value) for target in targets)
    )


def _distance(claim: Claim, columns: list[Candidates], results: Candidates) -> tuple[float, float]:
    """How far the answer is from the likeliest honest one, and the size of what was calculated."""
    if not len(columns[0]):
        return np.inf, 0
    best = int(columns[0].weight.argmax())
    distance = max(
        abs(each.value[best] - target.value) for each, target in zip(columns, claim.targets, strict=True)
    )
    return float(distance), float(abs(results.value[results.weight.argmax()]))


def _chance_of_slip(claim: Claim, distance: float, size: float) -> float:
    """A short number is hit by chance and a long one is not. Small slips are likelier than large ones."""
    width = min(target.bands[0].high - target.bands[0].low if target.bands else 1 for target in claim.targets)
    # Slips are taken to be spread evenly in the logarithm of their size, and to thin out below the smallest.
    smallest = max(SMALLEST_SLIP * size, 1e-300)
    density = (
        1 / (10 * distance) if distance > smallest else max(0.1, (distance / smallest) ** 2) / (10 * smallest)
    )
    return min(1, width * density)


def _likeliest_mistakes(
    claim: Claim, replay: Replay, likelihood: float
) -> tuple[tuple[Blame, ...], float, float]:
    gap = np.inf
    chances: dict[str, float] = {}
    best: dict[str, tuple[float, Blame]] = {}
    for mistake, results in replay.mistaken(claim.node):
        if claim.centre:
            results = replay.written_down(
                claim.node, likeliest(results, replay.breadth.results, claim.node.quantity.bounds)
            )
        columns = _columns(claim, results, replay)
        gap = min(gap, _gap(columns, claim.targets))
        evidence = _evidence(columns, claim.targets, replay, likelihood * MISTAKE_RATE)
        if evidence.chance > 0:
            chances[mistake.code] = chances.get(mistake.code, 0) + evidence.chance
            if mistake.code not in best or evidence.chance > best[mistake.code][0]:
                best[mistake.code] = evidence.chance, Blame(mistake, evidence.working())
    top = max(chances.values(), default=0)
    rivals = sorted(
        (code for code in chances if chances[code] * CLEARLY > top), key=lambda code: -chances[code]
    )
    return tuple(best[code][1] for code in rivals), top, gap
