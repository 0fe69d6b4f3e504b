"""Answers that can be decided together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from grader.render.answers import Answer
from grader.render.results import Student
from grader.sheets.decisions import gist


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:20]


@dataclass
class Alike:
    """Students who typed the same, against the same key, and got the same mark."""

    answer: Answer
    students: list[Student]
    likeness: tuple[object, ...]

    @cached_property
    def ref(self) -> str:
        """It changes with the answer or its mark, so nothing is decided that the person did not see."""
        return digest(*self.likeness)


def alike(students: Iterable[Student], position: int, singly: bool = False) -> list[Alike]:
    """The largest first; or, `singly`, each student's own."""
    found: dict[tuple[object, ...], Alike] = {}
    for student in students:
        answer = student.answers[position]
        who = student.id if singly else None
        likeness = (who, gist(answer.typed), answer.key, answer.score, answer.comment, *_proposal(answer))
        if likeness not in found:
            found[likeness] = Alike(answer, [], likeness)
        found[likeness].students.append(student)
    return sorted(found.values(), key=lambda each: -len(each.students))


def _proposal(answer: Answer) -> tuple[object, ...]:
    return answer.proposed, answer.suspected or answer.missing, answer.diagnosis, answer.if_granted


def by_proposal(answers: Iterable[Alike]) -> list[list[Alike]]:
    """Deductions that are proposed for the same reasons go together. Any other answer stands alone."""
    groups: dict[tuple[object, ...], list[Alike]] = {}
    for each in answers:
        is_proposed = each.answer.proposed is not None and each.answer.score is None
        # A group has one comment box, so one student's comment must not be the group's.
        shared = (each.answer.comment, *_proposal(each.answer)) if is_proposed else each.likeness
        groups.setdefault(shared, []).append(each)
    return sorted(groups.values(), key=lambda group: -sum(len(each.students) for each in group))


class Unsupported(NamedTuple):
    """Every answer, to any question, that waits because it was worked from numbers that seem made up."""

    answers: list[tuple[Student, int]]  # each with its position

    @property
    def by_student(self) -> list[tuple[Student, int]]:
        """Each with how many of their answers wait."""
        counts = Counter(student.id for student, _ in self.answers)
        return list({student.id: (student, counts[student.id]) for student, _ in self.answers}.values())

    @property
    def ref(self) -> str:
        """As `Alike.ref`."""
        seen = ((student.id, at, student.answers[at]) for student, at in self.answers)
        return digest(*((name, at, answer.typed, *_proposal(answer)) for name, at, answer in seen))


def unsupported(students: Iterable[Student]) -> Unsupported:
    return Unsupported(
        [
            (each, at)
            for each in students
            for at, answer in enumerate(each.answers)
            if answer.if_granted is not None
        ]
    )
