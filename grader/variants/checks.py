"""What a variant must pass before a student gets it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress

from grader.spec.records import Marking, Problem, Question
from grader.spec.schema import VarySection
from grader.stats.consistency import contradictions
from grader.stats.patterns import PATTERNS
from grader.stats.significance import is_borderline
from grader.stats.solver import Solution
from grader.variants.confusions import Probe, Prober, passing
from grader.variants.flaws import Flaw
from grader.variants.looks import unlike_the_pattern
from grader.variants.trend import STRENGTH, fisher, floats

# A p-value within this share of α could be worked from rounded steps onto the other side.
_EDGE = 0.5
_P_OF = {
    **dict.fromkeys(("t_slope", "p_slope", "conclusion"), "p_slope"),
    **dict.fromkeys(("t_r", "p_r"), "p_r"),
    **dict.fromkeys(("f", "p_f"), "p_f"),
    "p_intercept": "p_intercept",
}


def _value(solution: Solution, name: str) -> float | None:
    value = solution.value(solution.node(name))
    return None if value is None else float(value)


def _is_inside(problem: Problem, question: Question) -> bool | None:
    data, at = problem.solution.data, question.setting.at
    if data is None or at is None or question.cell:
        return None
    values = (data.y if question.ask == "inverse_predict" else data.x).values
    return Fraction(min(values)) <= at <= Fraction(max(values))


class Checks:
    def __init__(self, original: Problem, vary: VarySection):
        self._original, self._vary = original, vary
        prober = Prober(original)
        blunders = list(prober.blunders())
        tried = [(each.key, probe) for each in blunders for probe in prober.probes(each.question, each.value)]
        confused = compress((key for key, _ in tried), passing([probe for _, probe in tried]))
        self._told_apart = {each.key for each in blunders}.difference(confused)

    def flaws(self, variant: Problem) -> Iterator[Flaw]:
        """Those that are quick to see."""
        yield from self._unlike_the_original(variant)
        yield from self._p_at_the_edge(variant)
        yield from unlike_the_pattern(self._original, variant, self._vary.pattern or "linear")
        yield from self._too_like_the_original(variant)
        if variant.given and any(contradictions(variant.given, variant.solution.base)):
            yield Flaw("the statistics disagree once they are rounded", ("r", "slope"))

    def confusions(self, variants: Sequence[Problem]) -> list[Flaw | None]:
        """For each, the first wrong answer that would earn full marks."""
        tried = [pair for variant in variants for pair in self._wrong_answers(variant)]
        first: dict[Problem, Flaw] = {}
        for probe, flaw in compress(tried, passing([probe for probe, _ in tried])):
            first.setdefault(probe.problem, flaw)
        return list(map(first.get, variants))

    def _wrong_answers(self, variant: Problem) -> Iterator[tuple[Probe, Flaw]]:
        """A line earns full marks only if its slope does."""
        prober, slope = Prober(variant), _value(self._original.solution, "slope")
        unasked = replace(variant.questions[0], ask="slope", accept=(), marking=Marking())
        question = next((each for each in prober.questions() if each.ask == "slope"), unasked)
        for probe in () if slope is None else prober.probes(question, slope, is_mistake=False):
            yield probe, Flaw("the original's slope would earn full marks", ("slope",))
        for key, question, says, value in prober.blunders():
            for probe in prober.probes(question, value) if key in self._told_apart else ():
                reason = f"a mistake in '{question.id}' (“{says}”) would earn full marks"
                yield probe, Flaw(reason, ("r", "n", "slope", "x", "pattern"))

    def _unlike_the_original(self, variant: Problem) -> Iterator[Flaw]:
        vary, before, after = self._vary, self._original.solution, variant.solution
        for name, span in (("slope", vary.slope), ("r", vary.r)):
            value = _value(after, name)
            if span and value is not None and after.plan.direction_known:
                low, high = floats(span)
                # A single number cannot be hit exactly with rounded data.
                leeway = {"slope": 0.02 * abs(low), "r": min(0.005, 1 - abs(low))}[name] * (low == high)
                if not low - leeway <= value <= high + leeway:
                    yield Flaw(f"{name} falls outside its range", (name,), is_a_miss=True)
        old_r, new_r = _value(before, "r"), _value(after, "r")
        if old_r and not (vary.slope or vary.r) and old_r * (new_r or 0) <= 0:
            yield Flaw("the direction changes", ("n", "pattern"))
        keeps_strength = not (vary.r or PATTERNS[vary.pattern or "linear"].strength)
        if keeps_strength and old_r and new_r and abs(fisher(old_r) - fisher(new_r)) > 1.5 * STRENGTH:
            yield Flaw("the strength changes", (), is_minor=True)

        for name in (
            (*variant.given, "t_slope") if variant.given and not (vary.slope or vary.r or vary.n) else ()
        ):
            old_value, new_value = _value(before, name), _value(after, name)
            if old_value and not name.startswith("p_") and not 0.25 < (new_value or 0) / old_value < 4:
                yield Flaw(f"{name} changes its sign or its order of size", (), is_minor=True)

        for old, new in zip(self._original.questions, variant.questions, strict=True):
            if _is_inside(self._original, old) != _is_inside(variant, new):
                side = "inside" if _is_inside(self._original, old) else "outside"
                settings = ("y", "slope") if old.ask == "inverse_predict" else ("x",)
                yield Flaw(f"the 'at' of '{old.id}' is no longer {side} the data", settings)
            if (
                old.ask == "predict"
                and not old.cell
                and before[old.nodes(before)[0]] > 0 >= after[new.nodes(after)[0]]
            ):
                yield Flaw("a prediction turns negative", (), is_minor=True)

    def _p_at_the_edge(self, variant: Problem) -> Iterator[Flaw]:
        solution = variant.solution
        tests = [(each, _P_OF[each.ask]) for each in variant.questions if each.ask in _P_OF]
        tests += [(each, f"p_{each.about}") for each in variant.questions if each.ask == "decision"]
        for question, name in tests or [(variant.questions[0], "p_slope")]:
            p = solution.value(solution.node(name, question.setting))
            if p is not None and is_borderline(float(p), question.alpha, _EDGE):
                yield Flaw(f"p is too near α = {question.alpha:g}", ("r", "n", "pattern"), is_minor=not tests)

    def _too_like_the_original(self, variant: Problem) -> Iterator[Flaw]:
        if variant.given and variant.given == self._original.given:
            yield Flaw("the numbers are the original's", ("slope", "r"))
        slope = _value(self._original.solution, "slope")
        if slope and abs(slope - (_value(variant.solution, "slope") or 0)) < 0.03 * abs(slope):
            yield Flaw("the slope is close to the original's", (), is_minor=True)
