"""Laying a person's decisions over the marks."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import count
from typing import NamedTuple

from grader.api.classwork import Classwork
from grader.api.slots import assignment_of
from grader.api.specs import Spec
from grader.errors import quoted
from grader.marking.records import Verdict
from grader.render.answers import APPEAL, DECIDED, Answer, plain
from grader.render.results import Student, Unused
from grader.render.templates import blaming, environment, macros
from grader.sheets.decisions import EVERYONE, Decision, Decisions, is_same_answer, why_out_of_range
from grader.sheets.people import Person
from grader.sheets.tables import column_key
from grader.variants.problem_set import loose


class Filed(NamedTuple):
    order: int  # rises through the file
    decision: Decision


class Undercut(NamedTuple):
    """A decision that gives less than the rules now do, perhaps because the key was wrong at the time."""

    student: str
    position: int
    score: float
    by_the_rules: float


class Docket:
    """Decisions, filed under the students and questions of one class."""

    def __init__(self, work: Classwork, spec: Spec, decisions: Decisions):
        self.decisions = decisions
        self._directory, self._templates = work.identities.directory, work.options.templates
        self._wording = macros(environment(self._templates), "review-marks.txt")
        self._positions = _positions(spec)
        self._loosely: dict[str, list[str]] = {}
        self._marked = cache(self._with_score)
        self.own: dict[str, dict[int, list[Filed]]] = {}
        self.appeals: dict[int, list[Filed]] = {}
        self._unplaced: list[Unused] = []
        self._orders, self._position = count(), cache(self._position_of)
        self._file(decisions.rows)

    def _file(self, rows: Iterable[Decision]) -> None:
        for each in rows:
            student, position = self.student_of(each.student), self._position(each.problem, each.question)
            if student is None:
                self._unplaced.append(Unused(each, "there is no such student in the class"))
            elif position is None:
                self._unplaced.append(Unused(each, "there is no such question in the homework"))
            else:
                drawer = self.appeals if student == EVERYONE else self.own.setdefault(student, {})
                drawer.setdefault(position, []).append(Filed(next(self._orders), each))

    def revised(self, added: Sequence[Decision], removed: Sequence[Decision]) -> "Docket":
        """A copy, in which only the students named are filed anew. `removed` are rows of its own."""
        docket, gone = copy(self), set(map(id, removed))

        def kept(drawer: dict[int, list[Filed]]) -> dict[int, list[Filed]]:
            left = {
                at: [each for each in rows if id(each.decision) not in gone] for at, rows in drawer.items()
            }
            return {at: rows for at, rows in left.items() if rows}

        rows = (*(each for each in self.decisions.rows if id(each) not in gone), *added)
        names = self.named_in([*added, *removed]) & self.own.keys()
        docket.decisions, docket.appeals = replace(self.decisions, rows=rows), kept(self.appeals)
        docket.own = self.own | {name: kept(self.own[name]) for name in names}
        docket._file(added)
        return docket

    def named_in(self, rows: Iterable[Decision]) -> set[str]:
        return {name for each in rows if (name := self.student_of(each.student))}

    def places_of(self, rows: Iterable[Decision]) -> set[tuple[str | None, int | None]]:
        return {(self.student_of(each.student), self._position(each.problem, each.question)) for each in rows}

    def _position_of(self, problem: str, question: str) -> int | None:
        return self._positions.get(column_key(f"{problem}.{question}" if problem else question))

    def student_of(self, name: str) -> str | None:
        people = self._directory.people
        if name in people or name == EVERYONE:
            return name
        if person := self._directory.find(Person(name)):
            return person.id
        if not self._loosely:
            for each in people:
                self._loosely.setdefault(loose(each), []).append(each)
        alike = self._loosely.get(loose(name), [])
        return alike[0] if len(alike) == 1 else None

    def on(self, student: str, position: int, typed: str) -> list[Filed]:
        """The rows about this student's answer as it now stands. The last of them counts."""
        return [each for each in self.own.get(student, {}).get(position, ()) if _holds(each.decision, typed)]

    def appeals_on(self, position: int, typed: str) -> list[Filed]:
        return [
            each
            for each in self.appeals.get(position, ())
            if not each.decision.typed or is_same_answer(each.decision.typed, typed)
        ]

    def decided(self, student: Student) -> Student:
        positions = {*self.own.get(student.id, ()), *self.appeals}
        if not positions:
            return student
        answers = list(student.answers)
        with blaming(self._templates):
            for position in positions:
                answers[position] = self._decided(student.id, position, answers[position])
        return replace(student, answers=tuple(answers))

    def _decided(self, student: str, position: int, marked: Answer) -> Answer:
        answer, own = marked, next(reversed(self.on(student, position, marked.typed)), None)
        if own and why_out_of_range(own.decision.score, marked.max_score):
            # It is not known what was meant, so the engine's mark must not stand in for it.
            why = str(self._wording.out_of_range(own.decision.score))
            answer, own = self._marked(marked, None, marked.reason, "", why), None
        elif own and own.decision.score is None:
            answer, own = replace(marked, comment=own.decision.comment), None
        elif own:
            answer = self._marked(marked, own.decision.score, DECIDED, own.decision.comment)
        for appeal in self.appeals_on(position, marked.typed):
            score, comment = appeal.decision.score, appeal.decision.comment
            if why_out_of_range(score, marked.max_score) or (own and _is_later(own, appeal)):
                continue
            if score is None:
                answer = replace(answer, comment=answer.comment or comment)
            elif answer.score is None or score > answer.score:  # an appeal lowers no mark
                answer = self._marked(marked, score, APPEAL, _both(answer.comment, comment))
        return answer

    def undercuts(self, marked: Iterable[Student]) -> Iterator[Undercut]:
        for student in marked:
            for position in self.own.get(student.id, ()):
                if (answer := student.answers[position]).score:
                    score = self._decided(student.id, position, answer).score
                    if score is not None and score < answer.score - 1e-9:
                        yield Undercut(student.id, position, score, answer.score)

    def scored(self) -> Iterator[tuple[str, int, Decision]]:
        """Each row that has a score, with its student and its question's position."""
        for student, drawer in (*self.own.items(), (EVERYONE, self.appeals)):
            for position, rows in drawer.items():
                yield from ((student, position, each) for _, each in rows if each.score is not None)

    def _with_score(
        self, marked: Answer, score: float | None, reason: str, comment: str, note: str = ""
    ) -> Answer:
        if score is not None and score == marked.score:
            return replace(marked, reason=reason, comment=comment)
        verdict = _verdict(score, marked.max_score)
        if verdict is Verdict.CORRECT and score == marked.if_granted:
            verdict = Verdict.FOLLOW_THROUGH
        # What the rules found is told to the student only if they were sure, and the person took marks off.
        was_sure = marked.score is not None or marked.proposed is not None
        stands = was_sure and verdict in (Verdict.PARTIAL, Verdict.INCORRECT)
        answer = replace(
            marked,
            verdict=verdict,
            reason=reason,
            score=None if score is None else plain(score),
            comment=comment,
            mistakes=(marked.mistakes or marked.suspected) if stands else (),
            suspected=(),
            missing=marked.missing if stands else (),
            proposed=None,
            note=note,
        )
        message, hint = (" ".join(self._wording.decided(answer, key).split()) for key in (answer.key, ""))
        return replace(answer, message=message, hint=hint, if_granted=None)

    def unused(self, marked: Sequence[Student]) -> Iterator[Unused]:
        """`marked` has every attempt that may count."""
        attempts: dict[str, list[Student]] = {}
        for student in marked:
            attempts.setdefault(student.id, []).append(student)
        for name, questions in self.own.items():
            for position, rows in questions.items():
                yield from _unused(rows, [each.answers[position] for each in attempts.get(name, ())])
        for position, rows in self.appeals.items():
            for _, each in rows:
                if why := why_out_of_range(each.score, marked[0].answers[position].max_score):
                    yield Unused(each, why)
        yield from self._unplaced


def _both(own: str, shared: str) -> str:
    return own if shared in own else f"{own} {shared}".strip()


def _unused(rows: list[Filed], answers: list[Answer]) -> Iterator[Unused]:
    holding = [[each for _, each in rows if _holds(each, answer.typed)] for answer in answers]
    if not any(holding):
        last = rows[-1].decision
        if answers:
            yield Unused(last, f"it lapsed, since {quoted(last.typed)} is now {quoted(answers[-1].typed)}")
        else:
            yield Unused(last, "this student has no work in the class")
    for answer, found in zip(answers, holding, strict=True):
        if found and (why := why_out_of_range(found[-1].score, answer.max_score)):
            yield Unused(found[-1], why)
        for each in found[:-1]:
            if each.score != found[-1].score:
                yield Unused(each, "a later row decides the same answer")


def _positions(spec: Spec) -> dict[str, int]:
    """A question's id will do alone, if no other problem has it."""
    asked = [(problem.id, question.id) for problem, question in assignment_of(spec).asked]
    ids = [question for _, question in asked]
    alone = {column_key(name): at for at, name in enumerate(ids) if ids.count(name) == 1}
    return alone | {column_key(".".join(pair)): at for at, pair in enumerate(asked)}


def _holds(decision: Decision, typed: str) -> bool:
    """A row that was added by hand need not quote the answer."""
    return is_same_answer(decision.typed, typed) or not (decision.typed or decision.time)


def _is_later(one: Filed, other: Filed) -> bool:
    """By time if possible, since the rows may have been sorted."""
    try:
        first, second = (datetime.fromisoformat(each.decision.time).astimezone() for each in (one, other))
    except (ValueError, OverflowError, OSError):
        return one.order > other.order
    return (first, one.order) > (second, other.order)


def _verdict(score: float | None, most: float) -> Verdict:
    if score is None:
        return Verdict.REVIEW
    return Verdict.CORRECT if score >= most - 1e-9 else Verdict.PARTIAL if score else Verdict.INCORRECT
