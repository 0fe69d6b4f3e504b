"""The ways in which a simulated student enters the data wrongly."""

from dataclasses import replace
from itertools import pairwise
from math import copysign
from random import Random
from string import digits

from problems import Problem, as_printed

DATA_ENTRY = "data_entry"  # the diagnosis
ROW_ERROR_SHARE = 0.25


def draw_entry_error(problem: Problem, rng: Random) -> tuple[Problem, str]:
    """The data as entered, and what went wrong. The questions, even the residual's point, stay as printed."""
    row = rng.randrange(len(problem.x))
    if rng.random() < ROW_ERROR_SHARE:
        error, copies = rng.choice((("left out", 0), ("repeated", 2)))
        x, y = (_with_row(column, row, (column[row],) * copies) for column in (problem.x, problem.y))
        return replace(problem, x=x, y=y), f"row {row + 1} {error}"
    name, column = rng.choice((("x", problem.x), ("y", problem.y)))
    error, entered = rng.choice(list(_mistypings(column[row], rng).items()))
    description = f"{name} in row {row + 1}, {as_printed(column[row])}, entered as {as_printed(entered)}"
    return replace(problem, **{name: _with_row(column, row, (entered,))}), f"{description} ({error})"


def _with_row(column: tuple[float, ...], row: int, values: tuple[float, ...]) -> tuple[float, ...]:
    return column[:row] + values + column[row + 1 :]


def _mistypings(value: float, rng: Random) -> dict[str, float]:
    """One of each sort that this value allows."""
    text = str(as_printed(abs(value)))
    positions = [position for position, character in enumerate(text) if character in digits]

    def retyped(changes: dict[int, str]) -> float:
        return copysign(float("".join(changes.get(*each) for each in enumerate(text))), value)

    at = rng.choice(positions)
    mistypings = {
        "wrong digit": retyped({at: rng.choice(digits.replace(text[at], ""))}),
        "doubled digit": retyped({at: text[at] * 2}),
        "moved point": float(f"{value}e{rng.choice((-1, 1))}"),
        "lost sign" if value < 0 else "added sign": -value,
    }
    if len(positions) > 1:
        left, right = rng.choice(list(pairwise(positions)))
        mistypings["swapped digits"] = retyped({left: text[right], right: text[left]})
        mistypings["lost digit"] = retyped({at: ""})
    return mistypings
