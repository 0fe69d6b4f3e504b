"""Marking one student's answers to one problem, so that a mistake is charged once."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import inf, log
from typing import Any, NamedTuple

import numpy as np

from grader.answers import Line, Number, Reading, Unreadable, is_blank
from grader.marking.claims import Claim, Part, is_accepted, numbers_in, parts_of, read
from grader.marking.habits import habit_of
from grader.marking.judging import is_exact, judge
from grader.marking.precision import target_of
from grader.marking.records import Finding, Mark, Reason, Source
from grader.marking.carrying import OwnAnswer
from grader.marking.replay import Replay, drawn_on
from grader.spec.records import Marking, Problem, Question

_SECOND_READING = 0.1
_ORDER = {reason: position for position, reason in enumerate(Reason)}


class _Judged(NamedTuple):
    claim: Claim
    finding: Finding


class Marker:
    """Marks sheets for one problem. What it remembers between them only saves time."""

    def __init__(self, problem: Problem):
        self.problem = problem
        self._memory: dict[Any, Any] = {}
        self._read = lru_cache(maxsize=20_000)(self._read_answer)
        self._mark = lru_cache(maxsize=2_000)(self._mark_sheet)

    def mark(self, typed: Sequence[str]) -> tuple[Mark, ...]:
        """One mark for each question, from one text for each question."""
        return self._mark(tuple(typed))

    def _mark_sheet(self, typed: tuple[str, ...]) -> tuple[Mark, ...]:
        answers = [self._read(*pair) for pair in zip(self.problem.questions, typed, strict=True)]
        parts = [part for answer in answers if isinstance(answer, list) for part in answer]
        with np.errstate(all="ignore"):  # impossible workings are dropped as they appear
            judged = _Sheet(self.problem, parts, self._memory).judge()
        return tuple(
            answer if isinstance(answer, Mark) else _combine(question, text, [judged[part.source] for part in answer])
            for question, text, answer in zip(self.problem.questions, typed, answers, strict=True)
        )

    def _read_answer(self, question: Question, typed: str) -> Mark | list[Part]:
        """The mark, if the text alone decides it."""
        if is_blank(typed):
            return Mark(question, typed, Reason.EMPTY)
        try:
            readings = read(question, typed, self.problem.vocabulary)
            parts = parts_of(question, readings, self.problem.solution)
            if question.accept and self._is_listed(question, readings):
                return [replace(part, is_listed=True) for part in parts]
        except Unreadable as trouble:
            if typed.strip().casefold() in map(str.casefold, question.accept):
                return Mark(question, typed, Reason.ACCEPTED)
            return Mark(question, typed, Reason.UNREADABLE, note=str(trouble))
        except Exception:
            logging.getLogger(__name__).debug("could not read %r", typed, exc_info=True)
            return Mark(question, typed, Reason.ERROR)
        return parts

    def _is_listed(self, question: Question, readings: tuple[Reading, ...]) -> bool:
        listed: list[Reading] = []
        for text in question.accept:
            with suppress(Unreadable):
                listed.append(read(question, text, self.problem.vocabulary)[0])
        kind = question.nodes(self.problem.solution)[-1].quantity.kind
        return is_accepted(readings, tuple(listed), kind, lambda number: target_of(number, kind, Marking()))


class _Sheet:
    def __init__(self, problem: Problem, parts: list[Part], memory: dict[Any, Any]):
        self._solution, self._memory = problem.solution, memory
        rank = self._solution.plan.rank
        # A textbook's order, never the sheet's: a number comes before the line that repeats it.
        self._parts = sorted(parts, key=lambda part: (rank[part.source.node], part.question.ask == "line", part.question.id))
        claims = [part.claims[0] for part in parts]
        endings = [claim.targets[0].truncates(self._solution[claim.node]) for claim in claims if claim.carries]
        truncates = endings.count(True) > 2 * endings.count(False)
        self._habit = habit_of((number for claim in claims for number in numbers_in(claim.reading)), truncates)
        self._judged: dict[Source, _Judged] = {}

    def judge(self) -> dict[Source, _Judged]:
        for part in self._parts:
            self._judged[part.source] = self._judge(part, list(self._judged))
        for position, part in enumerate(self._parts):
            self._try_later_answers(part, self._parts[position + 1 :])
        return {part.source: self._settle(part) for part in self._parts}

    def _try_later_answers(self, part: Part, later: list[Part]) -> None:
        """The student may have worked out of order."""
        if self._judged[part.source].finding.reason not in (Reason.UNEXPLAINED, Reason.UNSURE, Reason.MISTAKE):
            return
        if part.claims[0].carries and self._own_answer(part.source) is None:
            return  # nothing follows from it, so it may well be the root of the later answers
        usable = self._usable_for(part)
        if self._opens_a_route(part, usable, later):
            second = self._judge(part, usable)
            if second.finding.reason.is_right:
                self._judged[part.source] = second

    def _opens_a_route(self, part: Part, usable: list[Source], later: list[Part]) -> bool:
        node, answered = part.source.node, frozenset(source.node for source in usable)
        inputs = {node, *drawn_on(self._solution.plan, node, answered)}
        return any(each.source in usable and each.source.node in inputs for each in later)

    def _roots(self, source: Source) -> set[Source]:
        """The answers that this one was worked from, however far back."""
        found: set[Source] = set()
        waiting = [source]
        while waiting:
            new = self._judged[waiting.pop()].finding.sources - found
            found |= new
            waiting += new
        return found

    def _follows_an_error(self, sources: frozenset[Source]) -> bool:
        roots = sources.union(*map(self._roots, sources))
        return any(self._judged[root].finding.reason.loses_marks for root in roots)

    def _settle(self, part: Part) -> _Judged:
        claim, finding = self._judged[part.source]
        if finding.reason is Reason.ROUNDING and self._follows_an_error(finding.sources):
            return self._without_errors(part) or _Judged(claim, replace(finding, reason=Reason.EARLIER_ANSWER))
        if finding.reason is Reason.EXACT and part.question.marking.tolerance is not None:
            return _Judged(claim, Finding(Reason.TOLERANCE))
        return _Judged(claim, finding)

    def _without_errors(self, part: Part) -> _Judged | None:
        """Where follow-through earns less, it matters whether the answer is also right in itself."""
        marking = part.question.marking
        if marking.follow_through >= marking.correct:
            return None
        usable = [each for each in self._usable_for(part) if not self._follows_an_error(frozenset([each]))]
        judged = self._judge(part, usable)
        return judged if judged.finding.reason.is_right else None

    def _usable_for(self, part: Part) -> list[Source]:
        """Answers that rest on this one cannot excuse it."""
        return [source for source in self._judged if part.source not in {source, *self._roots(source)}]

    def _judge(self, part: Part, known: list[Source]) -> _Judged:
        try:
            for claim in part.claims:
                if claim.at_best is None and is_exact(claim, self._solution):
                    return _Judged(claim, Finding(Reason.EXACT))
            if part.is_listed:
                return _Judged(min(part.claims, key=self._remoteness), Finding(Reason.ACCEPTED))
            replay = self._replay(known)
            outcomes = []
            for claim in part.claims:
                finding = judge(claim, replay, 1 if claim is part.claims[0] else _SECOND_READING)
                outcomes.append(_Judged(claim, self._under_plain_rule(part, finding)))
                if outcomes[-1].finding.reason.is_right:
                    break
            return min(outcomes, key=lambda each: (_ORDER[each.finding.reason], self._remoteness(each.claim) - 3 * (each is outcomes[0])))
        except Exception:  # Our own failure must cost the student nothing, and must not stop the batch.
            logging.getLogger(__name__).debug("could not mark %r", part, exc_info=True)
            return _Judged(part.claims[0], Finding(Reason.ERROR))

    def _under_plain_rule(self, part: Part, finding: Finding) -> Finding:
        """A tolerance or fixed decimals replaces honest rounding, and leaves follow-through alone."""
        marking = part.question.marking
        if marking.tolerance is None and marking.decimals is None:
            return finding
        excused = finding.reason is Reason.ROUNDING and self._follows_an_error(finding.sources)
        return Finding(Reason.UNEXPLAINED) if finding.reason in (Reason.ROUNDING, Reason.UNSURE) and not excused else finding

    def _remoteness(self, claim: Claim) -> float:
        """Of two wrong readings, the one of about the right size is what was meant."""
        typed, exact = abs(claim.targets[0].value), abs(self._solution[claim.centre or claim.node])
        if claim.centre is None and not claim.node.quantity.allows(claim.targets[0].value):
            return inf
        return abs(log(typed / exact)) if typed and exact else 0

    def _replay(self, known: list[Source]) -> Replay:
        answers = (self._own_answer(source) for source in known)
        return Replay(self._solution, self._habit, filter(None, answers), self._memory)

    def _own_answer(self, source: Source) -> OwnAnswer | None:
        claim, finding = self._judged[source]
        target, quantity = claim.targets[0], source.node.quantity
        is_off = finding.reason.loses_marks or self._follows_an_error(finding.sources)
        if not claim.carries or not quantity.allows(target.value) or (is_off and target.value in quantity.trivial):
            return None
        as_typed = target.coarse and not finding.reason.is_right
        return OwnAnswer(source, target.value, 0 if as_typed else target.unit, self._worked_out(claim, finding), is_off)

    def _worked_out(self, claim: Claim, finding: Finding) -> float | None:
        if finding.reason is Reason.EXACT:
            return next(filter(claim.targets[0].passes, map(float, self._solution.alternatives(claim.node))))
        working = finding.blames[0].working if finding.blames else finding.working
        return working.value if working else None


def _combine(question: Question, typed: str, judged: list[_Judged]) -> Mark:
    findings = tuple(each.finding for each in judged)
    if len(judged) == 1:
        return Mark(question, typed, findings[0].reason, judged[0].claim.reading, findings)
    intercept, slope = (each.claim.reading for each in judged)
    assert isinstance(intercept, Number) and isinstance(slope, Number)
    return Mark(question, typed, _reason_for_line(findings), Line(intercept, slope), findings)


def _reason_for_line(findings: tuple[Finding, ...]) -> Reason:
    better, worse = sorted((finding.reason for finding in findings), key=_ORDER.__getitem__)
    for undecided in (Reason.ERROR, Reason.UNSURE):
        if undecided in (better, worse):
            return undecided
    if worse.is_right or worse is Reason.DIGITS:
        return worse
    return Reason.HALF if better.is_right else Reason.MISTAKE if Reason.MISTAKE in (better, worse) else worse
