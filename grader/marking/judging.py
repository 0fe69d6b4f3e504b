"""Deciding between the accounts of one claim."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from grader.marking.candidates import QUICK
from grader.marking.claims import HIGH, LOW, Claim
from grader.marking.evidence import Outcomes, honest_outcomes, suspects
from grader.marking.precision import Target
from grader.marking.records import Finding, Reason
from grader.marking.replay import Replay
from grader.stats.arithmetic import ARRAYS
from grader.stats.graph import Kind
from grader.stats.solver import Solution

# Honest work this likely has no rival worth looking for.
_PLAINLY = 0.1
# Otherwise it must be this likely, against a slip that lands on the same digits, to pass or be reviewed.
_ACCEPT, _DOUBT = 0.8, 0.1
# After an error we know less of what was carried, and a wrong refusal would charge the error twice.
_BENEFIT_OF_DOUBT = 0.1
# How likely a mistake must be against a slip, and against any other account, to be named.
_NAME, _CLEARLY = 0.07, 2
# An answer this near any value that the quick search found gets the thorough one.
_WORTH_A_LOOK = 0.03
# With no account at all, an answer this near the exact value, or in a crowd of honest ones, is for a person.
_NEAR_MISS, _CROWDED = 0.001, 0.03


def _exact_values(claim: Claim, solution: Solution) -> Iterator[list[float]]:
    if claim.centre is None:
        yield from ([float(value)] for value in solution.alternatives(claim.node))
        return
    for centre, margin in product(solution.alternatives(claim.centre), solution.alternatives(claim.node)):
        values = {"centre": float(centre), "margin": float(margin)}
        yield [end.formula.evaluate(values, ARRAYS) for end in claim.ends]


def is_exact(claim: Claim, solution: Solution) -> bool:
    return any(all(map(Target.passes, claim.targets, values)) for values in _exact_values(claim, solution))


def judge(claim: Claim, replay: Replay) -> Finding:
    finding = Finding(Reason.EXACT) if is_exact(claim, replay.solution) else _search(claim, replay)
    if finding.reason in (Reason.UNEXPLAINED, Reason.UNSURE) and claim.ends == (LOW, HIGH):
        finding = _judge_ends(claim, replay) or finding
    if claim.at_best and finding.reason.is_right:
        return Finding(claim.at_best, finding.working)
    if finding.reason in (Reason.ROUNDING, Reason.UNSURE) and claim.carries:
        return _objection(claim, finding) or finding
    return finding


def _objection(claim: Claim, finding: Finding) -> Finding | None:
    """Rounding can wipe out a sum of squares, or take it below zero."""
    quantity, value = claim.node.quantity, claim.targets[0].value
    if value == 0 and quantity.bounds[0] == 0 and quantity.kind is not Kind.P_VALUE:
        return Finding(Reason.UNEXPLAINED)
    return None if quantity.allows(value) else Finding(Reason.UNSURE, finding.working)


def _is_long(claim: Claim) -> bool:
    """Four significant digits or more."""
    return any(0 < target.unit <= 0.001 * abs(target.value) for target in claim.targets)


def _search(claim: Claim, replay: Replay) -> Finding:
    finding = _weigh(claim, replay)
    if _is_long(claim) and finding.reason in (Reason.UNEXPLAINED, Reason.UNSURE):
        # Step by step, never rounding is too unlikely to be followed far. As a way of working it is common.
        unrounded = _weigh(claim, replay.unrounded)
        if unrounded.reason in (Reason.ROUNDING, Reason.MISTAKE):
            return unrounded
    return finding


def _weigh(claim: Claim, replay: Replay) -> Finding:
    for outcomes in honest_outcomes(claim, replay):
        honest = outcomes.evidence()
        if honest.chance >= _PLAINLY:
            return Finding(Reason.ROUNDING, honest.working())
    slip, mistakes = outcomes.chance_of_slip(), suspects(claim, replay)
    # 20 may be 23 to one digit, but if a mistake gives just 20, that is the simpler account.
    is_whole_mistake = mistakes.chance >= _PLAINLY / 10 and abs(claim.targets[0].value) >= 10
    if not is_whole_mistake and (too_short := _with_too_few_digits(claim, outcomes, replay.solution)):
        return too_short

    # A short answer can only be judged by how its author rounds, and a sheet with few numbers shows little.
    bar = slip if _is_long(claim) else slip * replay.habit.trust
    if any(replay.has_error_behind(node) for node in (claim.node, claim.centre) if node):
        bar *= _BENEFIT_OF_DOUBT
    if honest.chance > 0 and honest.chance >= max(_ACCEPT * bar, mistakes.chance):
        return Finding(Reason.ROUNDING, honest.working())

    is_named = mistakes.chance > 0 and mistakes.chance >= max(_NAME * slip, _CLEARLY * honest.chance)
    gap = outcomes.gap() if is_named else min(outcomes.gap(), mistakes.gap)
    if replay.breadth is QUICK and replay.habit.rounds and gap <= _WORTH_A_LOOK:
        return _weigh(claim, replay.thorough)
    if is_named:
        rivals = (blame for chance, blame in mistakes.ranked if chance * _CLEARLY > mistakes.chance)
        return Finding(Reason.MISTAKE, blames=tuple(rivals))
    if honest.chance > 0 and honest.chance >= _DOUBT * bar:
        return Finding(Reason.UNSURE, honest.working())
    return Finding(Reason.UNSURE if _is_near_miss(claim, outcomes, replay.solution) else Reason.UNEXPLAINED)


def _with_too_few_digits(claim: Claim, outcomes: Outcomes, solution: Solution) -> Finding | None:
    if not any(target.coarse for target in claim.targets):
        return None
    coarse = tuple(replace(each, bands=(each.coarse,)) if each.coarse else each for each in claim.targets)
    if is_exact(replace(claim, targets=coarse), solution):
        return Finding(Reason.DIGITS)
    short = outcomes.evidence(coarse)
    return Finding(Reason.DIGITS, short.working()) if short.chance >= 2 * _PLAINLY else None


def _is_near_miss(claim: Claim, outcomes: Outcomes, solution: Solution) -> bool:
    exact = zip(claim.targets, next(_exact_values(claim, solution)), strict=True)
    from_exact = max(abs(target.value - value) for target, value in exact)
    is_near_exact = from_exact <= _NEAR_MISS * abs(solution[claim.node])
    return is_near_exact or outcomes.chance_within(2 * _NEAR_MISS) >= _CROWDED


def _judge_ends(claim: Claim, replay: Replay) -> Finding | None:
    """No one margin gives both ends, but either may still be right."""
    pairs = zip(claim.targets, claim.ends, strict=True)
    findings = [_judge_end(replace(claim, targets=(target,), ends=(end,)), replay) for target, end in pairs]
    return Finding(Reason.UNSURE) if all(findings) else next(filter(None, findings), None)


def _judge_end(claim: Claim, replay: Replay) -> Finding | None:
    if is_exact(claim, replay.solution):
        return Finding(Reason.HALF)
    # One end alone fits by chance far more easily, so it needs a plain account.
    honest = next(honest_outcomes(claim, replay)).evidence()
    return Finding(Reason.HALF, honest.working()) if honest.chance >= _PLAINLY / 5 else None
