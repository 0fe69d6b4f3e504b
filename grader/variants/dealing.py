"""Dealing out variants of one problem, each checked, and as unlike the others as is plausible."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import pairwise, tee
from typing import NamedTuple

import numpy as np

from grader.errors import InputError
from grader.spec.records import Problem
from grader.spec.schema import VarySection
from grader.variants.checks import Checks
from grader.variants.dealt import Dealt, Draw
from grader.variants.drawing_data import DataDrawer, Implausible
from grader.variants.drawing_given import GivenDrawer
from grader.variants.flaws import Flaw
from grader.variants.looks import with_implied_pattern
from grader.variants.numbers import Numbers, Unanswerable, numbers_of, with_numbers
from grader.variants.settings import setting_faults, spelled_out

_MOST_ATTEMPTS = 600
# After this many draws, a minor flaw or a repeat is let through.
_PATIENCE = 150
_LARGEST_GROUP, _POINTS_A_GROUP = 250, 5000
_NOT_PLAUSIBLE = Flaw(
    "the points do not fit within plausible values of y", ("y", "slope", "x", "r", "pattern"), is_a_miss=True
)


class _Findings(NamedTuple):
    """What is kept while a group is dealt again and again."""

    attempts: dict[tuple[int, bool], Iterator[Draw | Flaw]]
    # By a draw's text, and whether minor flaws count.
    flaws: dict[tuple[str, bool], Flaw | None]
    unprobed: dict[tuple[str, bool], Problem]


class Dealer:
    def __init__(self, problem: Problem, seed: str, issued: Iterable[Problem]):
        self._problem, self._seed, self._vary = problem, seed, problem.vary or VarySection()
        self._dealt = Dealt()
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
            self._dealt.add(Draw.of(numbers_of(variant)))

    def deal(self, students: Sequence[str]) -> Iterator[Numbers]:
        """Each keeps clear of those before."""
        if self._problem.vary is None:
            yield from (numbers_of(self._problem) for _ in students)
            return
        points = self._vary.n or len(self._problem.solution.data or ())
        size = max(1, min(_LARGEST_GROUP, _POINTS_A_GROUP // max(1, points)))
        # The first goes alone, so that an impossible problem is refused soon.
        for start, stop in pairwise([0, *range(1, len(students), size), len(students)]):
            yield from (draw.numbers for draw in self._deal_group(students[start:stop]))

    def draw(self, student: str) -> Problem:
        """A variant that later ones need not keep clear of."""
        (draw,) = self._deal_group([student])
        self._dealt.take_back(1)
        return with_numbers(self._problem, draw.numbers)

    def _deal_group(self, students: Sequence[str]) -> list[Draw]:
        """Looking for confusions is slow for one variant, and quick for many at once.

        So the deal assumes that there are none, and is taken back and made again until that is true.
        """
        findings = _Findings({}, {}, {})
        while True:
            for student in students:
                self._dealt.add(self._choose(student, findings))
            if not findings.unprobed:
                return self._dealt.draws[len(self._dealt.draws) - len(students) :]
            self._dealt.take_back(len(students))
            confusions = self._checks.confusions(list(findings.unprobed.values()))
            findings.flaws.update(zip(findings.unprobed, confusions, strict=True))
            findings.unprobed.clear()

    def _choose(self, student: str, findings: _Findings) -> Draw:
        digest = int.from_bytes(sha256(repr((self._seed, self._problem.id, student)).encode()).digest())
        key = digest, self._dealt.distinct >= 10
        findings.attempts[key], attempts = tee(findings.attempts.get(key) or self._attempts(*key))
        flaws: Counter[Flaw] = Counter()
        for attempt, draw in enumerate(attempts):
            is_strict = attempt < _PATIENCE
            if isinstance(draw, Flaw):
                flaws[draw] += 1
            elif not (is_strict and self._dealt.is_too_alike(draw, attempt)):
                if (flaw := self._known_flaw(draw, is_strict, findings)) is None:
                    return draw
                flaws[flaw] += not flaw.is_minor
        if self._dealt.draws:  # bad luck for one student must not refuse the class
            return self._dealt.draws[digest % len(self._dealt.draws)]
        # Missing a range is common in any case, so a flaw of the draws that met it says more.
        raise self._impossible(max(+flaws, key=lambda flaw: (not flaw.is_a_miss, flaws[flaw])))

    def _attempts(self, seed: int, is_crowded: bool) -> Iterator[Draw | Flaw]:
        random = np.random.default_rng(seed)
        for attempt in range(_MOST_ATTEMPTS):
            try:
                yield Draw.of(self._drawer.draw(random, crowded=attempt >= 8 and is_crowded))
            except Implausible:
                yield _NOT_PLAUSIBLE

    def _known_flaw(self, draw: Draw, is_strict: bool, findings: _Findings) -> Flaw | None:
        if (key := (draw.text, is_strict)) not in findings.flaws:
            try:
                variant = with_numbers(self._problem, draw.numbers)
            except Unanswerable as trouble:
                return findings.flaws.setdefault(key, Flaw(str(trouble), ("n", "r", "x", "slope", "pattern")))
            found = (flaw for flaw in self._checks.flaws(variant) if is_strict or not flaw.is_minor)
            findings.flaws[key] = next(found, None)
            if findings.flaws[key] is None:
                findings.unprobed[key] = variant
        return findings.flaws[key]

    def _impossible(self, flaw: Flaw) -> InputError:
        blamed = [key for key in flaw.settings if getattr(self._vary, key)]
        problem = f"no fair variant of '{self._problem.id}' can be drawn, because {flaw.reason}"
        if blamed:
            remedy = "Change " + " or ".join(f"'vary: {key}'" for key in blamed) + "."
        else:
            remedy = f"Set 'vary: {{{flaw.settings[0]}: ...}}', or 'vary: false' to keep the numbers."
        return InputError(self._problem.document.fault(("vary", *blamed[:1]), problem, remedy))
