"""Answers that can be decided together."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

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
    return answer.proposed, answer.suspected or answer.missing, answer.diagnosis


def by_proposal(answers: Iterable[Alike]) -> list[list[Alike]]:
    """Deductions that are proposed for the same reasons go together. Any other answer stands alone."""
    groups: dict[tuple[object, ...], list[Alike]] = {}
    for each in answers:
        is_proposed = each.answer.reason == "proposed" and each.answer.score is None
        # A group has one comment box, so one student's comment must not be the group's.
        shared = (each.answer.comment, *_proposal(each.answer)) if is_proposed else each.likeness
        groups.setdefault(shared, []).append(each)
    return sorted(groups.values(), key=lambda group: -sum(len(each.students) for each in group))
