"""Marking one student's answers to one problem: from texts to marks."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from grader.answers import Asked, Line, Number, Reading, Unreadable, is_blank, numbers_beside_words
from grader.answers.messages import SEVERAL_ANSWERS
from grader.failures import report_failure
from grader.marking.claims import (
    Part,
    accepted_readings,
    is_accepted,
    is_exact,
    meanings,
    numbers_in,
    parts_of,
    read,
)
from grader.marking.data_entry import as_entered, charged_once, diagnose
from grader.marking.judged import Judged
from grader.marking.own_work import OwnWork
from grader.marking.premises import after_wrong_hypotheses, with_own_alternative
from grader.marking.records import Mark, Premise, Reason, Verdict, reason_for
from grader.marking.searching import Search, together
from grader.marking.sheet import Sheet
from grader.marking.unworked import mark_unworked
from grader.spec.asks import Form
from grader.spec.records import Problem, Question
from grader.stats.graph import INTERVALS, QUANTITIES, Kind
from grader.stats.plan import Node

Marks = tuple[Mark, ...]


class Marker:
    """Marks sheets for one problem. What it remembers between them only saves time."""

    def __init__(self, problem: Problem):
        self.problem = problem
        self._memory: dict[Any, Any] = {}
        self._read = lru_cache(maxsize=20_000)(partial(_read_answer, problem))

    @cached_property
    def _listed(self) -> dict[Node, list[float]]:
        """What the author accepts for a number is accepted in a sentence too."""
        problem, listed = self.problem, dict[Node, list[float]]()
        for question in (each for each in problem.questions if each.accept and each.ask not in INTERVALS):
            for reading in accepted_readings(question, problem.vocabulary).values():
                for node, number in zip(question.nodes(problem.solution), numbers_in(reading), strict=False):
                    listed.setdefault(node, []).append(meanings(number, node.quantity.kind)[0].value)
        return listed

    def mark(self, typed: Sequence[str]) -> Marks:
        """One mark for each question, from one text for each question."""
        return together([self.marking(typed)])[0]

    def marking(self, typed: Sequence[str]) -> Search[Marks]:
        """The same marks, to be found `together` with those of other sheets."""
        pairs = list(zip(self.problem.questions, typed, strict=True))
        try:
            return (yield from self._marking(typed))
        except Exception:
            report_failure(f"marking a sheet for {self.problem.id}")
            return tuple(Mark(question, text, Reason.ERROR) for question, text in pairs)

    def _marking(self, typed: Sequence[str]) -> Search[Marks]:
        marks, sheet = yield from self._on_these_data(typed)
        diagnosis, others = diagnose(sheet.answers), {}
        for other in as_entered(self.problem, diagnosis.likeliest) if diagnosis else ():
            others[other], _ = yield from Marker(other)._on_these_data(typed)
        return tuple(charged_once(self.problem, diagnosis, marks, others)) if diagnosis and others else marks

    def _on_these_data(self, typed: Sequence[str]) -> Search[tuple[Marks, Sheet]]:
        marks, sheet = yield from self._as_set(typed)
        for hypotheses in [mark for mark in marks if mark.question.ask == "hypotheses"]:
            if other := with_own_alternative(self.problem, hypotheses):
                theirs, _ = yield from Marker(other)._as_set(typed)
                shows_work = sheet.guesses.shows_work or any(
                    mark.reason.is_right and mark.question.ask.startswith("p_") for mark in theirs
                )
                premise = Premise("hypotheses", other.solution, hypotheses.question.id)
                marks = tuple(
                    after_wrong_hypotheses(*pair, premise, shows_work)
                    for pair in zip(marks, theirs, strict=True)
                )
        return marks, sheet

    def _as_set(self, typed: Sequence[str]) -> Search[tuple[Marks, Sheet]]:
        texts = dict(zip(self.problem.questions, typed, strict=True))
        answers = {
            question: self._read(question, text)
            for question, text in texts.items()
            if question.form is Form.WORKED
        }
        parts = [part for answer in answers.values() if isinstance(answer, list) for part in answer]
        sheet = Sheet(self.problem.solution, parts, self._memory)
        judged = yield from sheet.judge()
        own = OwnWork(sheet, self._listed)

        def mark(question: Question, text: str) -> Mark:
            if (answer := answers.get(question)) is None:
                return self._mark_other(question, text, own)
            if isinstance(answer, Mark):
                return answer
            marked = sheet.guesses.applied_to(
                _combine(question, text, [judged[part.source] for part in answer])
            )
            if marked.verdict is Verdict.INCORRECT and _also_gives_the_key(self.problem, question, text):
                return Mark(question, text, Reason.UNREADABLE, note=SEVERAL_ANSWERS)
            return marked

        return tuple(map(mark, texts, texts.values())), sheet

    def _mark_other(self, question: Question, typed: str, own: OwnWork) -> Mark:
        try:
            return mark_unworked(self.problem, question, typed, own)
        except Exception:
            report_failure(f"marking an answer to {question.id}")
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
        report_failure(f"reading an answer to {question.id}")
        return Mark(question, typed, Reason.ERROR)
    return parts


def _is_listed(problem: Problem, question: Question, readings: tuple[Reading, ...]) -> bool:
    listed = accepted_readings(question, problem.vocabulary).values()
    kind = question.nodes(problem.solution)[-1].quantity.kind
    return is_accepted(readings, tuple(listed), kind, question.marking)


def _also_gives_the_key(problem: Problem, question: Question, typed: str) -> bool:
    """In "0.906, so 9.4% is unexplained" the wrong number may have been read as the answer."""
    if question.ask not in QUANTITIES or question.nodes(problem.solution)[0].quantity.kind is Kind.COUNT:
        return False
    solution, numbers = problem.solution, numbers_beside_words(typed, problem.vocabulary, Asked(question.ask))
    claims = (parts_of(question, (number,), solution)[0].claims[0] for number in numbers)
    return any(is_exact(claim, solution) for claim in claims)


def _combine(question: Question, typed: str, judged: list[Judged]) -> Mark:
    findings = tuple(each.finding for each in judged)
    if len(judged) == 1:
        return Mark(question, typed, reason_for(findings), judged[0].claim.reading, findings)
    intercept, slope = (each.claim.reading for each in judged)
    assert isinstance(intercept, Number) and isinstance(slope, Number)
    return Mark(question, typed, reason_for(findings), Line(intercept, slope), findings)
