"""Students with different data who hand in the same wrong numbers. This never changes a mark."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby

from grader.answers import Reading
from grader.marking.claims import numbers_in
from grader.marking.records import Reason, Verdict
from grader.render.answers import Answer
from grader.render.results import SameNumbers, Student

_FEWEST_WRONG = 2
# With this many numbers, a copy may differ in one of them.
_ENOUGH_TO_CHANGE_ONE = 4
_UNEXPLAINED = {reason.value for reason in Reason if reason.is_unexplained}


def same_numbers(students: Iterable[Student]) -> tuple[SameNumbers, ...]:
    """Each problem by itself, since a student may copy only one. The largest groups come first."""
    alike: dict[Hashable, list[tuple[str, dict[int, Answer], int | None]]] = {}
    for student in students:
        numbers = ((at, each) for at, each in enumerate(student.answers) if each.reading)
        for problem, answers in groupby(numbers, key=lambda pair: pair[1].problem):
            sheet = dict(answers)
            for likeness, but_for in _likenesses(sheet):
                alike.setdefault((problem, but_for, likeness), []).append((student.id, sheet, but_for))
    groups, listed = [], set[tuple[str, str]]()
    for members in sorted(
        (each for each in alike.values() if each[1:]), key=lambda each: (-len(each), each[0][2] is not None)
    ):
        _, sheet, but_for = members[0]
        problem = next(iter(sheet.values())).problem
        names = tuple(name for name, _, _ in members if (name, problem) not in listed)
        if names[1:]:
            listed.update((name, problem) for name in names)
            groups.append(SameNumbers(names, tuple(at for at in sheet if at != but_for)))
    return tuple(groups)


def _likenesses(sheet: dict[int, Answer]) -> Iterator[tuple[int, int | None]]:
    """A hash of all the numbers, and of all but each one, where the rest are wrong enough to be telling."""
    unexplained = {at for at, each in sheet.items() if each.reason in _UNEXPLAINED}
    wrong = {at for at, each in sheet.items() if each.verdict is not Verdict.CORRECT}
    if not unexplained or len(wrong) < _FEWEST_WRONG:
        return
    hashes = {at: hash((at, _values(each.reading))) for at, each in sheet.items() if each.reading}
    whole = sum(hashes.values())
    yield whole, None
    for at in sheet if len(sheet) >= _ENOUGH_TO_CHANGE_ONE else ():
        if len(unexplained) > (at in unexplained) and len(wrong) - (at in wrong) >= _FEWEST_WRONG:
            yield whole - hashes[at], at


def _values(reading: Reading) -> str:
    """To three digits, since a copy may be rounded."""
    return " ".join(f"{number.value:.3g}" for number in numbers_in(reading))
