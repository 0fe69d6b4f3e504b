"""Dealing out variants of one problem, each checked, and as unlike the others as is plausible."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

import numpy as np

from grader.errors import InputError
from grader.spec.records import Problem
from grader.spec.schema import VarySection
from grader.variants.checks import Checks
from grader.variants.drawing_data import DataDrawer, Implausible
from grader.variants.drawing_given import GivenDrawer
from grader.variants.flaws import Flaw
from grader.variants.looks import with_implied_pattern
from grader.variants.numbers import Numbers, Unanswerable, numbers_of, with_numbers
from grader.variants.settings import setting_faults, spelled_out

_MOST_ATTEMPTS = 600
# After this many draws, a minor flaw or a repeat is let through.
_PATIENCE = 150
_NOT_PLAUSIBLE = Flaw(
    "the points do not fit within plausible values of y", ("y", "slope", "x", "r", "pattern"), is_a_miss=True
)


class Dealer:
    def __init__(self, problem: Problem, seed: str, issued: Iterable[Problem]):
        self._problem, self._seed, self._vary = problem, seed, problem.vary or VarySection()
        self._sound: list[Numbers] = []
        self._seen: set[str] = set()
        self._slopes: Counter[str] = Counter()
        if problem.vary is None:
            return
        vary = with_implied_pattern(problem, problem.vary)
        if faults := list(setting_faults(problem, vary)):
            raise InputError(*faults)
        self._drawer = (DataDrawer if problem.solution.data else GivenDrawer)(problem, vary)
        if faults := list(spelled_out(problem, vary, self._drawer.keeps_x)):
            raise InputError(*faults)
        self._checks = Checks(problem, vary)
        for variant in issued:
            self._record(variant)

    def deal(self, student: str) -> Numbers:
        if self._problem.vary is None:
            return numbers_of(self._problem)
        self._record(self.draw(student))
        return self._sound[-1]

    def draw(self, student: str) -> Problem:
        """A variant that later ones need not keep clear of."""
        digest = sha256(repr((self._seed, self._problem.id, student)).encode()).digest()
        random = np.random.default_rng(int.from_bytes(digest))
        flaws: Counter[Flaw] = Counter()
        for attempt in range(_MOST_ATTEMPTS):
            try:
                numbers = self._drawer.draw(random, crowded=attempt >= 8 and len(self._seen) >= 10)
                variant = with_numbers(self._problem, numbers)
            except Implausible:
                flaws[_NOT_PLAUSIBLE] += 1
                continue
            except Unanswerable as trouble:
                flaws[Flaw(str(trouble), ("n", "r", "x", "slope", "pattern"))] += 1
                continue
            if attempt < _PATIENCE and self._is_too_alike(numbers, variant, attempt):
                continue
            found = (flaw for flaw in self._checks.flaws(variant) if attempt < _PATIENCE or not flaw.is_minor)
            flaw = next(found, None)
            if flaw is None:
                return variant
            flaws[flaw] += not flaw.is_minor
        if self._sound:  # bad luck for one student must not refuse the class
            return with_numbers(self._problem, self._sound[random.integers(len(self._sound))])
        # Missing a range is common in any case, so a flaw of the draws that met it says more.
        raise self._impossible(max(+flaws, key=lambda flaw: (not flaw.is_a_miss, flaws[flaw])))

    def _slope(self, variant: Problem) -> str | None:
        slope = variant.solution.value(variant.solution.node("slope"))
        return None if slope is None else f"{float(slope):.3e}"

    def _is_too_alike(self, numbers: Numbers, variant: Problem, attempt: int) -> bool:
        """Standards drop as the attempts go by, and start lower once the slopes are used up."""
        if repr(numbers) in self._seen:
            return "data" in numbers or attempt < 16
        slope = self._slope(variant)
        if slope is None or "data" not in numbers:
            return False
        # A slope such as -0.4200 is also a rounding of its neighbours'.
        is_round = slope.partition("e")[0].endswith("00")
        usual_uses = len(self._sound) // max(1, len(self._slopes))
        return self._slopes[slope] + 4 * is_round >= usual_uses + attempt // 6 and (
            is_round or slope in self._slopes
        )

    def _record(self, variant: Problem) -> None:
        numbers = numbers_of(variant)
        self._sound.append(numbers)
        self._seen.add(repr(numbers))
        if slope := self._slope(variant):
            self._slopes[slope] += 1

    def _impossible(self, flaw: Flaw) -> InputError:
        blamed = [key for key in flaw.settings if getattr(self._vary, key)]
        problem = f"no fair variant of '{self._problem.id}' can be drawn, because {flaw.reason}"
        if blamed:
            remedy = "Change " + " or ".join(f"'vary: {key}'" for key in blamed) + "."
        else:
            remedy = f"Set 'vary: {{{flaw.settings[0]}: ...}}', or 'vary: false' to keep the numbers."
        return InputError(self._problem.document.fault(("vary", *blamed[:1]), problem, remedy))
