"""The numbers that a sentence may quote: the key's, or the student's own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from grader.sentences.context import Context, Numbers
from grader.stats.significance import rejections
from grader.stats.solver import Solution

# Numbers that may turn up beside the one that a question is about.
_QUOTED = (
    *("slope", "intercept", "r", "r_squared", "s", "t_slope", "p_slope", "se_slope", "n", "df"),
    *("at", "observed", "predict", "residual", "null_value", "mean_x", "mean_y", "t_critical", "f"),
)


@dataclass(frozen=True)
class Value:
    """A quantity, or a multiple of one such as the slope per 10 cm."""

    size: float
    name: str
    numbers: Numbers
    multiple: float = 1

    def __mul__(self, factor: float) -> "Value":
        return replace(self, size=self.size * factor, multiple=self.multiple * factor)

    def __float__(self) -> float:
        return self.size


# A plain float is not worked out: the end of the data's range, say, or a number in the story.
Quotable = Value | float


@dataclass(frozen=True)
class Facts:
    context: Context
    solution: Solution
    numbers: Numbers | None = None  # none for writing a model sentence
    prefers_own: bool = False
    takes_second_decision: bool = False  # where p is so near α that either can be defended

    def _own(self, name: str) -> tuple[float, ...]:
        return self.numbers.own(name) if self.numbers and self.prefers_own else ()

    @property
    def rejects(self) -> bool:
        return rejections(self["p_slope"], self.context.alpha)[-self.takes_second_decision]

    def exact(self, name: str) -> float | None:
        if own := self._own(name):
            return own[0]
        if name in ("low", "high"):
            slope, margin = self.exact("slope"), self.exact("slope_ci_margin")
            if slope is None or margin is None:
                return None
            return self.context.setting.ends(slope, margin)[name == "high"]
        value = self.solution.value(self.solution.node(name, self.context.setting))
        return None if value is None else float(value)

    def __getitem__(self, name: str) -> float:
        value = self.exact(name)
        if value is None:
            raise KeyError(name)
        return value

    def values(self, name: str) -> tuple[Value, ...]:
        assert self.numbers is not None
        value = self.exact(name)
        if value is None:
            return ()
        # The marker of numbers has the solution in which y rises with x.
        is_mirrored = self.solution is not self.context.solution and value == -(
            Facts(self.context, self.context.solution).exact(name) or 0
        )
        return tuple(
            Value(each, name, self.numbers, -1 if is_mirrored else 1) for each in self._own(name) or (value,)
        )

    def quoted(self) -> Iterator[Quotable]:
        for name in _QUOTED:
            yield from self.values(name)
        yield from self.x_range or ()
        yield from self.y_range or ()
        yield from (self.context.alpha, 1 - self.context.alpha)

    def derived(self, typed: Sequence[float]) -> list[float]:
        """What the line gives at each of these numbers, over a step of each, and from one to another."""
        slope, intercept = self.exact("slope"), self.exact("intercept")
        if slope is None:
            return []
        steps = [*typed, *(one - other for one, other in combinations(typed, 2))]
        return [slope * step for step in steps] + [
            intercept + slope * x for x in typed if intercept is not None
        ]

    @property
    def x_range(self) -> tuple[float, float] | None:
        data = self.solution.data
        return None if data is None else (float(data.x.floats.min()), float(data.x.floats.max()))

    @property
    def y_range(self) -> tuple[float, float] | None:
        data = self.solution.data
        return None if data is None else (float(data.y.floats.min()), float(data.y.floats.max()))
