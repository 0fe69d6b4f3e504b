"""The shapes that simulated data can take.

A pattern gives the scatter about a rising line, for x running from 0 to 1 in order. Only its shape matters:
the straight part is taken out, and the rest is scaled to give the correlation that is wanted.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from grader.stats.arithmetic import Floats, dot


class Pattern(NamedTuple):
    scatter: Callable[[Floats, Generator], Floats]
    fewest_points: int = 2
    # The sizes of r at which it shows well, if the problem's own might hide it.
    strength: tuple[float, float] | None = None
    # Moves the x values, if it needs them somewhere.
    layout: Callable[[Floats], Floats] | None = None


def about_line(x: Floats, values: Floats) -> Floats:
    """What is left of the values once their own line is taken out, scaled to a spread of 1."""
    centred = x - x.mean()
    left = values - values.mean() - centred * dot(centred, values) / dot(centred, centred)
    spread = left.std()
    scaled: Floats = left / spread if spread > 1e-9 else 0 * left
    return scaled


def _noise(x: Floats, random: Generator) -> Floats:
    # Clipped, so that nobody gets an outlier by accident.
    return np.clip(random.normal(size=len(x)), -2, 2)


def _curve(shape: Callable[[Floats], Floats]) -> Callable[[Floats, Generator], Floats]:
    return lambda x, random: about_line(x, shape(x)) + 0.25 * _noise(x, random)


def _funnel(x: Floats, random: Generator) -> Floats:
    # Neighbours fall on opposite sides, so that the funnel has two edges.
    sides = np.resize([1, -1], len(x)) * random.choice([1, -1])
    widening: Floats = sides * (0.03 + x**1.5) * random.uniform(0.45, 1, len(x))
    return widening


def _groups(x: Floats) -> int:
    # Three groups that step off the line and back can pass for a curve.
    return 4 if len(x) >= 12 else 3


def _group(x: Floats) -> Floats:
    return (np.arange(len(x)) * _groups(x) // len(x)).astype(float)


def _in_groups(x: Floats) -> Floats:
    count, group = _groups(x), _group(x)
    return (3 * group + np.clip(count * x - group, 0, 1)) / (3 * count - 2)


def _clusters(x: Floats, random: Generator) -> Floats:
    offsets: Floats = _group(x) % 2 * random.choice([1, -1]) + 0.15 * _noise(x, random)
    return offsets


def _outlier(x: Floats, random: Generator) -> Floats:
    scatter = 0.5 * _noise(x, random)
    scatter[random.integers(len(x) // 3, len(x) - len(x) // 3)] = random.choice([1, -1]) * max(
        5, np.sqrt(len(x)) / 2
    )
    return scatter


def _last_far_out(x: Floats) -> Floats:
    return np.append(0.4 * x[:-1] / max(x[-2], 1e-9), 1)


def _last_on_the_line(x: Floats, random: Generator) -> Floats:
    return np.append(about_line(x[:-1], _noise(x[:-1], random)), 0)


def _last_off_the_line(x: Floats, random: Generator) -> Floats:
    return np.append(about_line(x[:-1], _noise(x[:-1], random)), -max(16, 4 * np.sqrt(len(x))))


CURVES: dict[str, Callable[[Floats], Floats]] = {
    "quadratic": np.square,
    "root": np.sqrt,
    "log": lambda x: np.log(x + 0.03),
}

PATTERNS = {
    "linear": Pattern(_noise),
    "quadratic": Pattern(_curve(CURVES["quadratic"]), 6, (0.88, 0.95)),
    "root": Pattern(_curve(CURVES["root"]), 6, (0.94, 0.97)),
    "log": Pattern(_curve(CURVES["log"]), 6, (0.86, 0.92)),
    "funnel": Pattern(_funnel, 10, (0.72, 0.88)),
    "clusters": Pattern(_clusters, 9, (0.75, 0.9), _in_groups),
    "outlier": Pattern(_outlier, 6, (0.72, 0.88)),
    "leverage": Pattern(_last_on_the_line, 6, (0.93, 0.98), _last_far_out),
    "influential": Pattern(_last_off_the_line, 6, (0.35, 0.6), _last_far_out),
}
