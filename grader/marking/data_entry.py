"""One value entered wrongly moves every statistic at once, and is still one mistake.

Each possible entry error is weighed against the account that the sheet already has. An answer that the error
gives counts for it by how unlikely those digits were otherwise, and one that it does not give counts against.
For example, a slope and an r that are each 100 last digits from the key would each be hit by one slip in 130.
An error that gives both is 17,000 times as good an account, and as one error in 500 it is still 34 times.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

import numpy as np

from grader.marking.claims import Claim, exact_values
from grader.marking.judged import Judged, JudgedAnswers
from grader.marking.premises import better_mark, on_premise, restated, standing
from grader.marking.records import Blame, Finding, Mark, Premise, Reason, Source, Step, reason_for
from grader.marking.row_sums import is_by_hand
from grader.marking.runs import Indices
from grader.spec.asks import Form
from grader.spec.records import Problem, Question
from grader.stats.arithmetic import ARRAYS, Floats
from grader.stats.entry_errors import EntryError, EntryErrors
from grader.stats.graph import Kind, Mistake

DATA_ENTRY = Mistake(
    "data_entry",
    (),
    "You seem to have entered a value wrongly, or left out or repeated a row",
    "Check the data that you entered against the problem's, one value at a time.",
)

# How much better than the other account the errors must be, between them.
_FAR_BETTER = 3
# An answer that an error does not give: one that is just the key, other right work, or a second mistake.
_DESPITE_EXACT, _DESPITE_ROUNDING, _DESPITE_MISTAKE = 0.002, 0.2, 0.1
# A working with a chance of one in this many is a full account, and leaves an error nothing to add.
_PLAIN_WORKING = 10
# No value is named unless its error has this share of the evidence.
_ALONE = 0.95
_READ_OFF = ("predict", "residual", "inverse_predict")


class Diagnosis(NamedTuple):
    likeliest: EntryError
    is_alone: bool
    first: Source  # the first answer that it changes, in a textbook's order


class _Clue(NamedTuple):
    source: Source
    claim: Claim
    gain: float  # the factor by which it favours an error that gives it
    loss: float  # and one that does not
    is_independent: bool  # it is off the key, and does not plainly follow from other answers
    is_the_key: bool = False


def diagnose(answers: JudgedAnswers) -> Diagnosis | None:
    data = answers.solution.data
    if data is None or not is_by_hand(data) or all(each.finding.reason.is_right for each in answers.values()):
        return None
    clues = _clues(answers)
    if sum(clue.is_independent for clue in clues) < 2:
        return None
    errors = EntryErrors(answers.solution)
    among = _fitting_two(errors, [clue for clue in clues if clue.is_independent])
    if not len(among):
        return None
    fits = np.array([_fits(errors, clue.claim, among) for clue in clues])
    factors = np.where(fits.T, [clue.gain for clue in clues], [clue.loss for clue in clues])
    evidence = np.log(errors.chance[among]) + np.log(factors).sum(axis=1)
    best = int(evidence.argmax())
    shares = np.exp(evidence - evidence[best])
    changed = [clue.source for clue in compress(clues, fits[:, best]) if not clue.is_the_key]
    is_far_better = evidence[best] + np.log(shares.sum()) >= np.log(_FAR_BETTER)
    if not is_far_better or all(answers[each].finding.reason.is_right for each in changed):
        return None
    likeliest = errors[among.item(best)]
    its_share = sum(
        share for at, share in zip(among.tolist(), shares.tolist(), strict=True) if errors[at] == likeliest
    )
    return Diagnosis(likeliest, its_share >= _ALONE * shares.sum(), changed[0])


def _clues(answers: JudgedAnswers) -> list[_Clue]:
    clues = [_clue(source, each, answers) for source, each in answers.items() if each.claim.at_best is None]
    # However many are read off a line, two points fix it.
    off_the_line = sorted(
        (each for each in clues if each.claim.node.name in _READ_OFF), key=lambda each: -each.gain
    )
    spare = {each.source for each in off_the_line[2:]}
    return [each._replace(gain=1, is_independent=False) if each.source in spare else each for each in clues]


def _clue(source: Source, judged: Judged, answers: JudgedAnswers) -> _Clue:
    claim, finding = judged
    if finding.reason in (Reason.EXACT, Reason.ACCEPTED):
        return _Clue(source, claim, 1, _DESPITE_EXACT, is_independent=False, is_the_key=True)
    keys = next(exact_values(claim, answers.solution))
    # As if slips were spread evenly out to this distance on either side of the key.
    luck = min(
        each.width / max(2 * abs(each.value - key), 1e-300)
        for each, key in zip(claim.targets, keys, strict=True)
    )
    chance = min(1, max(luck, _PLAIN_WORKING * finding.chance, 1e-6))
    follows = finding.reason.is_right and answers.is_off(source)
    loss = 1 if follows else _DESPITE_ROUNDING if finding.reason.is_right else _DESPITE_MISTAKE
    is_independent = chance < 1 and claim.node.quantity.kind is not Kind.P_VALUE
    return _Clue(source, claim, 1 / chance, loss, is_independent)


def _fitting_two(errors: EntryErrors, clues: Iterable[_Clue]) -> Indices:
    every = np.arange(len(errors.chance))
    return np.flatnonzero(np.sum([_fits(errors, clue.claim, every) for clue in clues], axis=0) >= 2)


def _fits(errors: EntryErrors, claim: Claim, among: Indices) -> Floats:
    results = [errors.values(claim.node, among)]
    if claim.centre:
        values = {"centre": errors.values(claim.centre, among), "margin": results[0]}
        results = [end.formula.evaluate(values, ARRAYS) for end in claim.ends]
    fits: Floats = np.all(
        [target.passes(each) for target, each in zip(claim.targets, results, strict=True)], axis=0
    )
    return fits


def as_entered(problem: Problem, error: EntryError) -> list[Problem]:
    """Two if a question is about the mistyped point, which they may have taken as printed or as entered."""
    data, (x, y) = problem.solution.data, map(Fraction, error.point)
    assert data is not None

    def about_entered_point(question: Question) -> Question:
        setting = question.setting
        is_that_point = setting.at == x and (
            setting.observed == y or (setting.observed is None and question.is_table_row)
        )
        if error.entered is None or not is_that_point or question.form is Form.CHOICE:
            return question
        at, observed = map(Fraction, error.entered_points()[0])
        return replace(
            question, setting=setting._replace(at=at, observed=None if setting.observed is None else observed)
        )

    askings = dict.fromkeys([problem.questions, tuple(map(about_entered_point, problem.questions))])
    return list(filter(None, (restated(problem, each, error.applied_to(data)) for each in askings)))


def charged_once(
    problem: Problem, diagnosis: Diagnosis, marks: Sequence[Mark], others: Mapping[Problem, Sequence[Mark]]
) -> Iterator[Mark]:
    """`marks` are on the data as set, and `others` on each problem with the data as entered."""
    for at, as_set in enumerate(marks):
        other = min(others, key=lambda each: standing(others[each][at]))
        question, theirs = as_set.question, others[other][at]
        premise = Premise("data", other.solution, diagnosis.first.question)
        if question.id != diagnosis.first.question:
            # What seemed made up on the data as set is now explained.
            if as_set.if_granted and theirs.reason is not Reason.UNSUPPORTED:
                as_set = as_set.if_granted
            followed = on_premise(theirs, question, premise)
            # For the same marks, the entry error is a truer account than rounding that fits by luck.
            is_truer = (
                theirs.reason is Reason.EXACT
                and as_set.reason is not Reason.EXACT
                and followed.score == as_set.score
            )
            yield followed if is_truer else better_mark(as_set, theirs, premise)
            continue
        charge = Finding(Reason.MISTAKE, blames=(Blame(DATA_ENTRY, Step(diagnosis.first.node, 0)),))
        nodes = question.nodes(problem.solution)[
            -len(as_set.findings) :
        ]  # an interval is found by its margin
        followed = on_premise(theirs, question, premise)
        findings = tuple(
            charge if node is diagnosis.first.node else own if own.reason is Reason.EXACT else other
            for node, own, other in zip(nodes, as_set.findings, followed.findings, strict=True)
        )
        error = diagnosis.likeliest if diagnosis.is_alone else None
        yield Mark(
            question,
            as_set.typed,
            reason_for(findings),
            as_set.reading,
            findings,
            entry_error=error,
        )
