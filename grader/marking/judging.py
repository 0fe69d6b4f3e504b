"""Deciding between the accounts of one claim."""

from math import inf

from grader.marking.candidates import QUICK, THOROUGH, Breadth
from grader.marking.claims import HIGH, LOW, Claim, exact_values, is_exact
from grader.marking.distances import is_far_rounding
from grader.marking.evidence import MISTAKE_RATE
from grader.marking.habits import NEVER_ROUNDS
from grader.marking.records import Finding, Reason
from grader.marking.replay import Student
from grader.marking.searching import Account, Query, Rivals, Search, as_coarse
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
# The share of students who round nothing on the way, and so the most that this can give a mistake.
_NEVER_ROUNDING = 0.3
_MOST_IF_UNROUNDED = _NEVER_ROUNDING * MISTAKE_RATE
# An answer this near any value that the quick search found gets the thorough one.
_WORTH_A_LOOK = 0.03
# Far rounding is wrong unless it is this likely, against a slip. Then it is for a person.
_LIKELY = 0.2
# With no account at all, an answer this near the exact value, or in a crowd of honest ones, is for a person.
_NEAR_MISS, _CROWDED = 0.001, 0.03

_NO_ACCOUNT = Account(0, None)


def judge(claim: Claim, student: Student) -> Search[Finding]:
    finding = (
        Finding(Reason.EXACT) if is_exact(claim, student.solution) else (yield from _search(claim, student))
    )
    if finding.reason in (Reason.UNEXPLAINED, Reason.TOO_FAR, Reason.UNSURE) and claim.ends == (LOW, HIGH):
        finding = (yield from _judge_ends(claim, student)) or finding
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


def _search(claim: Claim, student: Student) -> Search[Finding]:
    finding = yield from _weigh(claim, student)
    is_open = finding.reason.is_unexplained or finding.reason is Reason.UNSURE
    # A far working may have hidden a less likely one that keeps to the student's own answers.
    is_far = finding.reason in (Reason.FAR_ROUNDING, Reason.TOO_FAR)
    if is_open and (_is_long(claim) or (is_far and student.answers)):
        # Step by step, never rounding is too unlikely to be followed far. As a way of working it is common.
        unrounded = yield from _weigh(claim, student._replace(habit=NEVER_ROUNDS))
        if unrounded.reason in (Reason.ROUNDING, Reason.MISTAKE):
            return unrounded
    return finding


def _is_far(claim: Claim, account: Account, solution: Solution) -> bool:
    return account.working is not None and is_far_rounding(claim, account.working, solution)


def _weigh(claim: Claim, student: Student, breadth: Breadth = QUICK) -> Search[Finding]:
    solution = student.solution
    honest, rivals = yield Query(claim, student, _PLAINLY, breadth)
    is_far = _is_far(claim, honest, solution)
    if rivals is None and is_far:
        honest, rivals = yield Query(claim, student, inf, breadth)
        is_far = _is_far(claim, honest, solution)
    if rivals is None:
        return Finding(Reason.ROUNDING, honest.working, chance=honest.chance)
    far, honest = (honest, _NO_ACCOUNT) if is_far else (_NO_ACCOUNT, honest)
    slip, mistakes = rivals.slip, rivals.mistakes
    # 20 may be 23 to one digit, but if a mistake gives just 20, that is the simpler account.
    is_whole_mistake = mistakes.chance >= _PLAINLY / 10 and abs(claim.targets[0].value) >= 10
    is_short = any(target.coarse for target in claim.targets) and not is_whole_mistake
    if is_short and honest.chance < _PLAINLY and (too_short := _with_too_few_digits(claim, rivals, solution)):
        return too_short

    # A short answer can only be judged by how its author rounds, and a sheet with few numbers shows little.
    bar = slip if _is_long(claim) else slip * student.habit.trust
    if any(student.has_error_behind(node) for node in (claim.node, claim.centre) if node):
        bar *= _BENEFIT_OF_DOUBT
    if honest.chance > 0 and honest.chance >= min(_PLAINLY, max(_ACCEPT * bar, mistakes.chance)):
        return Finding(Reason.ROUNDING, honest.working, chance=honest.chance)

    rounding = honest.chance + far.chance
    to_name = max(_NAME * slip, _CLEARLY * rounding)
    is_named = mistakes.chance > 0 and mistakes.chance >= to_name
    gap = rivals.gap if is_named else min(rivals.gap, mistakes.gap)
    if breadth is QUICK and student.habit.rounds and gap <= _WORTH_A_LOOK and not is_far:
        return (yield from _weigh(claim, student, THOROUGH))
    if 0 < mistakes.chance < to_name <= _MOST_IF_UNROUNDED and student.habit.rounds and not _is_long(claim):
        # Over many steps that were not asked, most of a mistake's chance is lost to pruning.
        _, unrounded = yield Query(claim, student._replace(habit=NEVER_ROUNDS), inf)
        if unrounded and _NEVER_ROUNDING * unrounded.mistakes.chance >= to_name:
            mistakes, is_named = unrounded.mistakes, True
    if is_named:
        blames = (blame for chance, blame in mistakes.ranked if chance * _CLEARLY > mistakes.chance)
        return Finding(Reason.MISTAKE, blames=tuple(blames), chance=mistakes.chance)
    if is_far and far.chance >= _DOUBT * _LIKELY * bar:
        is_likely = far.chance >= _LIKELY * bar
        return Finding(Reason.FAR_ROUNDING if is_likely else Reason.TOO_FAR, far.working, chance=far.chance)
    if honest.chance > 0 and honest.chance >= _DOUBT * bar:
        return Finding(Reason.UNSURE, honest.working, chance=honest.chance)
    return Finding(
        Reason.UNSURE if not is_far and _is_near_miss(claim, rivals.crowd, solution) else Reason.UNEXPLAINED
    )


def _with_too_few_digits(claim: Claim, rivals: Rivals, solution: Solution) -> Finding | None:
    if is_exact(claim._replace(targets=as_coarse(claim)), solution):
        return Finding(Reason.DIGITS)
    short = rivals.too_short
    if (
        short.chance >= 2 * _PLAINLY
        and short.working
        and not is_far_rounding(claim, short.working, solution, is_short=True)
    ):
        return Finding(Reason.DIGITS, short.working, chance=short.chance)
    cut_short = claim.targets[0].cut_short if claim.carries else None
    return Finding(Reason.CUT_SHORT) if cut_short and cut_short.holds(solution[claim.node]) else None


def _is_near_miss(claim: Claim, crowd: float, solution: Solution) -> bool:
    exact = zip(claim.targets, next(exact_values(claim, solution)), strict=True)
    from_exact = max(abs(target.value - value) for target, value in exact)
    is_near_exact = from_exact <= _NEAR_MISS * abs(solution[claim.node])
    return is_near_exact or crowd >= _CROWDED


def _judge_ends(claim: Claim, student: Student) -> Search[Finding | None]:
    """No one margin gives both ends, but either may still be right."""
    findings = []
    for target, end in zip(claim.targets, claim.ends, strict=True):
        findings.append((yield from _judge_end(claim._replace(targets=(target,), ends=(end,)), student)))
    return Finding(Reason.UNSURE) if all(findings) else next(filter(None, findings), None)


def _judge_end(claim: Claim, student: Student) -> Search[Finding | None]:
    if is_exact(claim, student.solution):
        return Finding(Reason.HALF)
    # One end alone fits by chance far more easily, so it needs a plain account.
    honest, _ = yield Query(claim, student, enough=0)
    return (
        Finding(Reason.HALF, honest.working)
        if honest.chance >= _PLAINLY / 5 and not _is_far(claim, honest, student.solution)
        else None
    )
