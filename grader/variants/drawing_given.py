"""Drawing printed statistics like a problem's own. They agree, since all come from one imagined data set."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import atanh, log1p, tanh
from statistics import fmean

from numpy.random import Generator

from grader.spec.records import Problem
from grader.spec.schema import VarySection
from grader.stats.data import places_of
from grader.stats.graph import QUANTITIES, Kind
from grader.stats.solver import Solution
from grader.variants.drawing_data import Implausible
from grader.variants.numbers import Numbers
from grader.variants.trend import draw_trend, factor


def _underlying(problem: Problem) -> dict[str, float]:
    """The six statistics that decide all the others, with something ordinary for any that is left open."""
    known = {name: Fraction(value) for name, value in problem.given.items()}
    base, solution = problem.solution.base, problem.solution
    ats = [
        float(each.setting.at)
        for each in problem.questions
        if each.setting.at and each.ask != "inverse_predict"
    ]
    # Lines are varied about the place where they are used, so that predictions stay sensible.
    centre = fmean(ats) if ats else 10
    ordinary = {
        "n": 20,
        "r": 0.8 * solution[solution.node("direction")],
        "sd_x": abs(centre) / 10 or 1,
        "sd_y": 10,
        "mean_x": centre,
        "mean_y": 50,
    }
    found, left_open = {}, []
    for name, value in ordinary.items():
        implied = solution.value(solution.node(name))
        if implied is None or not QUANTITIES[name].allows(implied) or (name.startswith("sd") and not implied):
            left_open.append(name)
            known[name] = implied = Fraction(value)
            solution = Solution(known, base)
        found[name] = float(implied)
    return _fitted(problem, found, [name for name in left_open if name != "n"])


def _implied(problem: Problem, underlying: Mapping[str, float]) -> dict[str, Fraction | None]:
    solution = Solution({name: Fraction(value) for name, value in underlying.items()}, problem.solution.base)
    return {name: solution.value(solution.node(name)) for name in problem.given}


def _fitted(problem: Problem, underlying: dict[str, float], left_open: list[str]) -> dict[str, float]:
    """Some given statistics, such as the intercept's standard error, bind the open ones only jointly."""

    def mismatch(trial: dict[str, float]) -> float:
        pairs = ((value, float(problem.given[name])) for name, value in _implied(problem, trial).items())
        return sum(
            9 if value is None else log1p(abs(value - stated) / (abs(stated) or 1)) for value, stated in pairs
        )

    def moved(name: str, by: float, keep_line: bool) -> dict[str, float]:
        trial = {
            **underlying,
            name: tanh(atanh(underlying[name] * 0.99999) * by) if name == "r" else underlying[name] * by,
        }
        if keep_line:
            slope = underlying["r"] * underlying["sd_y"] / underlying["sd_x"]
            trial["sd_y"] = slope * trial["sd_x"] / trial["r"]
            trial["mean_y"] += slope * (trial["mean_x"] - underlying["mean_x"])
        return trial

    for size in (4, 4, 2, 2, 1.4, 1.4, 1.15, 1.05):
        for name in left_open if mismatch(underlying) > 0.05 else ():
            trials = [moved(name, by, keep_line) for by in (size, 1 / size) for keep_line in (False, True)]
            underlying = min([underlying, *trials], key=mismatch)
    return underlying


def _printed_like(value: float, original: Decimal, extra_digits: int) -> str:
    """To the original's precision, and at least two significant digits."""
    place = -places_of(original) or int(original.normalize().as_tuple().exponent)
    exact = Decimal(f"{value:.15g}")
    place = min(place, exact.adjusted() - 1, original.adjusted() - 1) - extra_digits if exact else place
    return f"{exact.quantize(Decimal(1).scaleb(place)):zf}"


class GivenDrawer:
    keeps_x = False

    def __init__(self, problem: Problem, vary: VarySection):
        self._problem, self._vary, self._original = problem, vary, _underlying(problem)

    def draw(self, random: Generator, crowded: bool) -> Numbers:
        """A crowded class gets a digit more."""
        original = self._original
        sd_x = original["sd_x"] * factor(random, 0.85, 1.18)
        r, slope = draw_trend(random, self._vary, original["r"], original["sd_x"], original["sd_y"])
        drawn = {"n": self._vary.n or original["n"], "r": r, "sd_x": sd_x, "sd_y": slope * sd_x / r}
        for axis in "xy":
            if (original[f"mean_{axis}"], original[f"sd_{axis}"]) == (0, 1):  # standardized
                drawn[f"sd_{axis}"] = 1
            mean = original[f"mean_{axis}"]
            reach = min(0.5 * original[f"sd_{axis}"], 0.15 * abs(mean))
            drawn[f"mean_{axis}"] = mean + random.uniform(-reach, reach)
        given = {}
        for name, value in _implied(self._problem, drawn).items():
            printed = self._problem.given[name]
            if value is None:
                raise Implausible
            is_count = QUANTITIES[name].kind is Kind.COUNT
            given[name] = str(value) if is_count else _printed_like(float(value), printed, int(crowded))
        return {"given": given}
