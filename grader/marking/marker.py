"""Marking one student's answers to one problem: from texts to marks."""

import logging
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from grader.answers import Line, Number, Reading, Unreadable, is_blank
from grader.marking.claims import Part, accepted_readings, is_accepted, parts_of, read
from grader.marking.own_test import excused_by_own_test, with_own_alternative
from grader.marking.own_work import OwnWork
from grader.marking.records import Finding, Mark, Reason
from grader.marking.searching import Search, together
from grader.marking.sheet import Judged, Sheet
from grader.marking.unworked import mark_unworked
from grader.spec.asks import Form
from grader.spec.records import Problem, Question


class Marker:
    """Marks sheets for one problem. What it remembers between them only saves time."""

    def __init__(self, problem: Problem):
        self.problem = problem
        self._memory: dict[Any, Any] = {}
        self._read = lru_cache(maxsize=20_000)(partial(_read_answer, problem))

    def mark(self, typed: Sequence[str]) -> tuple[Mark, ...]:
        """One mark for each question, from one text for each question."""
        return together([self.marking(typed)])[0]

    def marking(self, typed: Sequence[str]) -> Search[tuple[Mark, ...]]:
        """The same marks, to be found `together` with those of other sheets."""
        marks = yield from self._marking_as_set(typed)
        for hypotheses in marks:
            if hypotheses.question.ask == "hypotheses" and (
                other := with_own_alternative(self.problem, hypotheses)
            ):
                theirs = yield from Marker(other)._marking_as_set(typed)
                marks = tuple(map(excused_by_own_test, marks, theirs))
        return marks

    def _marking_as_set(self, typed: Sequence[str]) -> Search[tuple[Mark, ...]]:
        pairs = list(zip(self.problem.questions, typed, strict=True))
        answers = {
            question: self._read(question, text) for question, text in pairs if question.form is Form.WORKED
        }
        parts = [part for answer in answers.values() if isinstance(answer, list) for part in answer]
        judged = yield from Sheet(self.problem, parts, self._memory).judge()
        texts = dict(pairs)
        worked = {
            question: answer
            if isinstance(answer, Mark)
            else _combine(question, texts[question], [judged[part.source] for part in answer])
            for question, answer in answers.items()
        }
        own = OwnWork(self.problem.solution, worked.values())
        return tuple(
            worked.get(question) or self._mark_other(question, text, own) for question, text in pairs
        )

    def _mark_other(self, question: Question, typed: str, own: OwnWork) -> Mark:
        try:
            return mark_unworked(self.problem, question, typed, own)
        except Exception:
            logging.getLogger(__name__).debug("could not mark %r", typed, exc_info=True)
            return Mark(question, typed, Reason.ERROR)


def _read_answer(problem: Problem, question: Question, typed: str) -> Mark | list[Part]:
    """The mark, if the text alone decides it."""
    if is_blank(typed):
        return Mark(question, typed, Reason.EMPTY)
    try:
        readings = read(question, typed, problem.vocabulary)
        parts = parts_of(question, readings, problem.solution)
        if question.accept and _is_listed(problem, question, readings):
            return [part._replace(is_listed=True) for part in parts]
    except Unreadable as trouble:
        if typed.strip().casefold() in map(str.casefold, question.accept):
            return Mark(question, typed, Reason.ACCEPTED)
        return Mark(question, typed, Reason.UNREADABLE, note=str(trouble))
    except Exception:
        logging.getLogger(__name__).debug("could not read %r", typed, exc_info=True)
        return Mark(question, typed, Reason.ERROR)
    return parts


def _is_listed(problem: Problem, question: Question, readings: tuple[Reading, ...]) -> bool:
    listed = accepted_readings(question, problem.vocabulary).values()
    kind = question.nodes(problem.solution)[-1].quantity.kind
    return is_accepted(readings, tuple(listed), kind)


def _combine(question: Question, typed: str, judged: list[Judged]) -> Mark:
    findings = tuple(each.finding for each in judged)
    if len(judged) == 1:
        return Mark(question, typed, findings[0].reason, judged[0].claim.reading, findings)
    intercept, slope = (each.claim.reading for each in judged)
    assert isinstance(intercept, Number) and isinstance(slope, Number)
    return Mark(question, typed, _reason_for_line(findings), Line(intercept, slope), findings)


def _reason_for_line(findings: tuple[Finding, ...]) -> Reason:
    better, worse = sorted((finding.reason for finding in findings), key=lambda reason: reason.rank)
    for undecided in (Reason.ERROR, Reason.UNSURE):
        if undecided in (better, worse):
            return undecided
    if worse.is_right or worse is Reason.DIGITS:
        return worse
    return Reason.HALF if better.is_right else Reason.MISTAKE if Reason.MISTAKE in (better, worse) else worse
