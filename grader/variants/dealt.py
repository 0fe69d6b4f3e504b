"""The numbers that have been dealt, which later draws keep clear of."""

from collections import Counter
from typing import NamedTuple

from grader.stats.solver import Solution
from grader.variants.numbers import Numbers, data_in


class Draw(NamedTuple):
    numbers: Numbers
    text: str  # the numbers, in a form that can be looked up
    slope: str | None  # of data, to four digits

    @classmethod
    def of(cls, numbers: Numbers) -> "Draw":
        solution = Solution(data) if (data := data_in(numbers)) else None
        slope = solution.as_float(solution.node("slope")) if solution else None
        return cls(numbers, repr(numbers), None if slope is None else f"{slope:.3e}")


class Dealt:
    def __init__(self) -> None:
        self.draws: list[Draw] = []
        self._texts: Counter[str | None] = Counter()
        self._slopes: Counter[str | None] = Counter()

    @property
    def distinct(self) -> int:
        return len(self._texts)

    def add(self, draw: Draw) -> None:
        self.draws.append(draw)
        self._count(draw, 1)

    def take_back(self, count: int) -> None:
        for _ in range(count):
            self._count(self.draws.pop(), -1)

    def _count(self, draw: Draw, change: int) -> None:
        for counts, key in ((self._texts, draw.text), (self._slopes, draw.slope)):
            counts[key] += change
            if key is None or not counts[key]:
                del counts[key]

    def is_too_alike(self, draw: Draw, attempt: int) -> bool:
        """Standards drop as the attempts go by, and start lower once the slopes are used up."""
        numbers, text, slope = draw
        if text in self._texts:
            return "data" in numbers or attempt < 16
        if slope is None:
            return False
        # A slope such as -0.4200 is also a rounding of its neighbours'.
        is_round = slope.partition("e")[0].endswith("00")
        usual_uses = len(self.draws) // max(1, len(self._slopes))
        return self._slopes[slope] + 4 * is_round >= usual_uses + attempt // 6 and (
            is_round or slope in self._slopes
        )
