"""The numbers that a sentence may quote: the key's, or the student's own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from grader.sentences.context import Context
from grader.stats.solver import Solution

Values = tuple[float, ...]

# Numbers that may turn up beside the one that a question is about.
_QUOTED = (
    *("slope", "intercept", "r", "r_squared", "s", "t_slope", "p_slope", "se_slope", "n", "df"),
    *("at", "observed", "predict", "residual", "null_value", "mean_x", "mean_y", "t_critical", "f"),
)


@dataclass(frozen=True)
class Facts:
    context: Context
    solution: Solution
    own: Mapping[str, Values] = field(default_factory=dict)

    def exact(self, name: str) -> float | None:
        if self.own.get(name):
            return self.own[name][0]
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

    def values(self, name: str) -> Values:
        """The value, and what it comes to when the steps before it were rounded."""
        if self.own.get(name):
            return self.own[name]
        value = self.exact(name)
        return () if value is None else (value, *self._from_rounded(name))

    def quoted(self) -> Iterator[float]:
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

    def _from_rounded(self, name: str) -> list[float]:
        if name == "r_squared":
            # An r that was worked out from rounded steps can be one out in its second decimal.
            rounded = self._rounded("r")
            beside = [r + slip for r in rounded[:1] for slip in (-0.01, 0.01) if abs(r + slip) < 1]
            return [r * r for r in rounded + beside if r in rounded or abs(r - self["r"]) < 0.01 * abs(r)]
        if name == "intercept" and self.solution.data is not None:
            return [self["mean_y"] - slope * self["mean_x"] for slope in self._rounded("slope")]
        if name == "predict":
            return [
                b0 + b1 * self["at"] for b0 in self._rounded("intercept") for b1 in self._rounded("slope")
            ]
        if name == "residual":
            return [self["observed"] - predicted for predicted in self.values("predict")]
        return []

    def _rounded(self, name: str) -> list[float]:
        value = self.exact(name)
        return [] if value is None else [float(f"{value:.{digits}g}") for digits in (2, 3, 4)]
