"""A simulated class on the bird worksheet. Each answer comes with the marks that it deserves."""

import random
from typing import NamedTuple

from support import textbook

BIRDS = {
    "x": [130.8, 125.8, 155.2, 105.6, 146.9, 148.4, 181.2, 137.0],
    "y": [24.9, 24.5, 27.1, 22.3, 25.4, 26.5, 32.4, 25.7],
}


class Given(NamedTuple):
    typed: str
    points: float | None  # None if only a person can say


def _right():
    fit = textbook(BIRDS)
    fitted, ssr = fit.a + fit.b * fit.x, fit.syy - fit.sse
    anova = {"df_regression": 1, "ssr": ssr, "msr": ssr, "f": fit.t**2, "p_f": fit.p, "df": 6, "sse": fit.sse}
    anova |= {"mse": fit.s**2, "df_total": 7, "sst": fit.syy}
    cells = {f"fitted_{row}": value for row, value in enumerate(fitted, 1)}
    cells |= {f"residuals_{row}": value for row, value in enumerate(fit.y - fitted, 1)}
    cells |= {f"anova_{name}": value for name, value in anova.items()}
    numbers = {"ssr": ssr, "sse": fit.sse, "s": fit.s, "se_slope": fit.se, "df": 6, "t_slope": fit.t}
    numbers |= {"p_slope": fit.p / 2, "f": fit.t**2, "r_squared": fit.r**2}
    words = {
        "line": f"y = {fit.a:.3f} + {fit.b:.4f}x",
        "lower_bound": f"{fit.b - 1.943 * fit.se:.3f}",
        "residual_pattern": "no pattern",
        "normality": "B",
        "parameter": "B",
        "hypotheses": "H0: beta1 = 0, Ha: beta1 > 0",
        "decision": "reject H0",
        "intercept_meaningful": "no",
        "f_and_t": "B",
        "f_and_sides": "C",
        "conclusion": "Since p < 0.05 we reject H0. There is convincing evidence that wing length increases"
        " with weight in this species.",
        "interpret_slope_ci": "We are 95% confident that mean wing length increases by at least 0.095 cm"
        " for each additional gram of weight.",
    }
    return (
        {name: Given(f"{value:.4g}", 0.25) for name, value in cells.items()}
        | {name: Given(f"{value:.4g}", 1) for name, value in numbers.items()}
        | {name: Given(text, 1) for name, text in words.items()}
    )


RIGHT = _right()
UNCONFIDENT = [
    f"{start} wing length {rises} by at least 0.095 cm for each {extra} gram of weight."
    for start in ("Mean", "The average")
    for rises in ("increases", "goes up")
    for extra in ("additional", "extra")
]
PROBABLE = (
    "There is a 95% probability that mean wing length increases by at least 0.095 cm per gram of weight."
)
ODD = ["Chunky birds flap bigger, methinks, as the numbers whisper.", "see my notebook <p. 4>, sorry"]
# For each question: how often an average student goes wrong, and the ways.
_ASTRAY = {
    "line": (0.06, [Given("y = 0.125 + 8.423x", 0)]),
    "normality": (0.15, [Given("C", 0), Given("A", 0)]),
    "s": (0.2, [Given("0.8413", 0), Given("0.841", 0)]),
    "parameter": (0.25, [Given("A", 0)]),
    "se_slope": (0.1, [Given("0.0431", 0)]),
    "df": (0.15, [Given("7", 0)]),
    "t_slope": (0.08, [Given("", 0), Given("ran out of time", None)]),
    "conclusion": (0.12, [Given(text, None) for text in ODD]),
    "lower_bound": (0.35, [Given("0.0872", 0), Given("0.087", 0)]),
    "interpret_slope_ci": (0.35, [Given(text, None) for text in [*UNCONFIDENT, *[PROBABLE] * 3]]),
    "f": (0.1, [Given("", 0)]),
    "f_and_sides": (0.5, [Given("A", 0), Given("B", 0)]),
    "r_squared": (0.25, [Given("0.957", 0), Given("95.7%", 0), Given("0.9", 0.5)]),
}


def simulate(count, seed=1):
    chance, students = random.Random(seed), {}
    for number in range(1, count + 1):
        weakness = 2.5 * chance.betavariate(1, 1.5)
        astray = {
            name: chance.choice(ways)
            for name, (rate, ways) in _ASTRAY.items()
            if chance.random() < rate * weakness
        }
        students[f"s{number:03}"] = RIGHT | astray
    return students


def canvas_export(students, time="2026-09-14 20:00:00 UTC"):
    questions = [cell for number, name in enumerate(RIGHT, 501) for cell in (f"{number}: [{name}]", "1.0")]
    yield ["name", "id", "sis_id", "section", "submitted", "attempt", *questions, "n correct", "score"]
    for student, answers in students.items():
        cells = [cell for name in RIGHT for cell in (answers[name].typed, "0.0")]
        yield [f"Student {student[1:]}", 9000 + int(student[1:]), student, "A", time, 1, *cells, 0, 0]
