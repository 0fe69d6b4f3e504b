"""What a class's marks say about the questions, and about what to teach again."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, count
from math import ceil, floor
from statistics import correlation, fmean
from typing import NamedTuple

from grader.marking.records import Verdict
from grader.render.answers import Answer
from grader.render.results import Student
from grader.sheets.decisions import gist

_SHORT = (Verdict.INCORRECT, Verdict.PARTIAL)
_MOST_BARS = 31
_FEWEST_TO_CORRELATE = 10
# A pair is pointed out for this many unexplained wrong numbers in common, each of which few students gave.
_FEWEST_IN_COMMON, _FEW = 3, 5


class Bar(NamedTuple):
    low: float
    high: float  # not included
    students: int


def histogram(scores: Sequence[float], most: float) -> list[Bar]:
    widths = (step * 10**power for power in count(-1) for step in (1, 2.5 if power < 0 else 2, 5))
    width = next(each for each in widths if most / each < _MOST_BARS)
    counts = Counter(floor(max(score, 0) / width + 1e-9) for score in scores)
    bars = max(floor(most / width + 1e-9), *counts, 0) + 1
    return [Bar(at * width, (at + 1) * width, counts[at]) for at in range(bars)]


def ticks(largest: int) -> range:
    step = next(each for power in range(12) for n in (1, 2, 5) if largest / (each := n * 10**power) <= 4)
    return range(0, max(1, ceil(largest / step)) * step + 1, step)


class Item(NamedTuple):
    heading: str
    prompt: str
    verdicts: Counter[str]
    earned: float | None  # the mean share of its points, counting a proposed score as given
    discrimination: float | None  # its correlation with the total of the other questions
    mistakes: list[tuple[str, int]]


def likely_score(answer: Answer) -> float | None:
    """Without the proposals, a question that half the class got wrong would look easy until reviewed."""
    return answer.proposed if answer.score is None else answer.score


def item(heading: str, prompt: str, answers: Sequence[Answer], totals: Sequence[float]) -> Item:
    pairs = zip(map(likely_score, answers), totals, strict=True)
    marked = [(score, round(total - score, 6)) for score, total in pairs if score is not None]
    scores, rest = [score for score, _ in marked], [total for _, total in marked]
    most = answers[0].max_score if answers else 0
    varies = len(scores) >= _FEWEST_TO_CORRELATE and len({*scores}) > 1 and len({*rest}) > 1
    discrimination = correlation(scores, rest) if varies else None
    verdicts = Counter(str(answer.verdict) for answer in answers)
    mistakes = Counter(answer.mistakes[0][1] for answer in answers if answer.diagnosis)
    earned = fmean(scores) / most if scores and most else None
    return Item(heading, prompt, verdicts, earned, discrimination, mistakes.most_common(3))


class Shared(NamedTuple):
    """Something that students have in common on one question."""

    position: int
    says: str
    students: list[Student]

    @property
    def examples(self) -> list[tuple[Student, Answer]]:
        """One student for each of the commonest wordings."""
        first = {each.answers[self.position].typed: each for each in reversed(self.students)}
        counts = Counter(each.answers[self.position].typed for each in self.students)
        return [(first[typed], first[typed].answers[self.position]) for typed, _ in counts.most_common(2)]


def _shared(
    students: Iterable[Student], traits: Callable[[Answer], Iterable[tuple[str, Hashable]]]
) -> list[Shared]:
    found: dict[Hashable, Shared] = {}
    for student in students:
        for at, answer in enumerate(student.answers):
            if answer.verdict in _SHORT or answer.proposed is not None:
                for says, trait in traits(answer):
                    found.setdefault((at, trait), Shared(at, says, [])).students.append(student)
    return sorted(found.values(), key=lambda each: (-len(each.students), each.position))


def named_mistakes(students: Iterable[Student]) -> list[Shared]:
    def trait(answer: Answer) -> Iterator[tuple[str, Hashable]]:
        if len(named := answer.mistakes or answer.suspected) == 1:
            yield named[0][1], named[0][0]

    return _shared(students, trait)


def omissions(students: Iterable[Student]) -> list[Shared]:
    """The parts that sentences left out."""

    def traits(answer: Answer) -> Iterator[tuple[str, Hashable]]:
        if answer.found and not (answer.mistakes or answer.suspected):
            yield from zip(answer.missing, answer.missing, strict=True)

    return _shared(students, traits)


def unexplained(students: Iterable[Student]) -> list[Shared]:
    """Wrong answers that several students gave, and that no known mistake accounts for."""

    def trait(answer: Answer) -> Iterator[tuple[str, Hashable]]:
        if answer.verdict is Verdict.INCORRECT and answer.typed and not answer.mistakes:
            yield answer.read_as or answer.typed, gist(answer.read_as or answer.typed)

    return [each for each in _shared(students, trait) if each.students[1:]]


class Pair(NamedTuple):
    students: tuple[Student, Student]
    answers: list[Shared]


def alike_pairs(shared: Iterable[Shared]) -> list[Pair]:
    """Copying leaves this trace even where everyone has the same numbers. So does working together."""
    pairs: dict[tuple[str, str], Pair] = {}
    for each in shared:
        if len(each.students) <= _FEW and each.students[0].answers[each.position].reading:
            for one, other in combinations(each.students, 2):
                pairs.setdefault((one.id, other.id), Pair((one, other), [])).answers.append(each)
    found = (pair for pair in pairs.values() if len(pair.answers) >= _FEWEST_IN_COMMON)
    return sorted(found, key=lambda pair: -len(pair.answers))
