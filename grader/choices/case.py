"""What a choice question is about, and what a declaration can say of one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from grader.choices.options import Menu, Option, Phrase
from grader.stats.diagnostics import Diagnostics
from grader.stats.graph import Setting
from grader.stats.solver import Solution


@dataclass(frozen=True)
class Case:
    solution: Solution
    setting: Setting
    alpha: float
    about: str  # whose test: "slope", "intercept" or "r"
    # A student's own numbers, in place of the right ones.
    own: Mapping[str, float] = field(default_factory=dict)

    def __getitem__(self, name: str) -> float:
        """Raises KeyError if the problem does not tell."""
        return self.own[name] if name in self.own else self.solution[self.solution.node(name, self.setting)]

    def get(self, name: str) -> float | None:
        try:
            return self[name]
        except KeyError:
            return None

    @property
    def fit(self) -> Diagnostics:
        if self.solution.data is None:
            raise KeyError("data")
        return self.solution.data.diagnostics

    @property
    def rows(self) -> list[int]:
        """The points that the question names, or else those that are likeliest to be unusual."""
        fit, (at, observed, *_) = self.fit, self.setting
        if at is None:
            return [int(each.argmax()) for each in (fit.deleted_t, fit.cooks_distances, fit.leverages)]
        named: list[int] = np.flatnonzero((fit.x == float(at)) & (fit.y == float(observed or 0)))[:1].tolist()
        if not named:
            raise KeyError("point")
        return named


class Basis(Enum):
    """What decides the answer, and so whether one that the author states holds for other numbers."""

    NUMBERS = auto()
    POINTS = auto()
    PLOT = auto()  # the author's eye for fixed data, and ours for drawn data
    STORY = auto()


@dataclass(frozen=True, eq=False)
class Choice:
    ask: str
    prompt: str
    # Each option's text, by its code. Like the prompt, it may hold the problem's words as placeholders.
    options: Mapping[str, str]
    phrases: tuple[Phrase, ...]
    # Every option that can be defended, the best first. Raises KeyError if the problem does not tell.
    decide: Callable[[Case], tuple[str, ...]]
    basis: Basis
    hint: str
    # The reason, given the case and the best option.
    because: Callable[[Case, str], str]
    # Quantities whose wrong value a student may carry into this answer.
    follows: tuple[str, ...] = ()
    # For a question that can name one point.
    prompt_at: str = ""

    def menu(self, words: Mapping[str, str]) -> Menu:
        options = tuple(Option(code, text.format_map(words)) for code, text in self.options.items())
        return Menu(options, self.phrases)
