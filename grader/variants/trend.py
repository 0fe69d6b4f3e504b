"""The strength and steepness of one variant."""

from collections.abc import Sequence
from decimal import Decimal
from math import atanh, copysign, exp, log, tanh

from numpy.random import Generator

from grader.spec.schema import VarySection
from grader.stats.patterns import PATTERNS

# How far the spread of y, and with it the slope, may move from the original's.
_STEEPNESS = (0.5, 1.8)
# How far the strength may move, on Fisher's scale: 0.95 stays within about 0.92 to 0.97.
STRENGTH = 0.25
_STRONGEST = 0.99999


def floats(span: Sequence[Decimal]) -> tuple[float, float]:
    return float(span[0]), float(span[1])


def fisher(r: float) -> float:
    return atanh(min(abs(r), _STRONGEST))


def factor(random: Generator, low: float, high: float) -> float:
    return exp(random.uniform(log(low), log(high)))


def draw_trend(
    random: Generator, vary: VarySection, r: float, sd_x: float, sd_y: float
) -> tuple[float, float]:
    """A correlation and a slope, from the author's ranges or else like the original's."""
    slope = random.uniform(*floats(vary.slope)) if vary.slope else None
    strength = PATTERNS[vary.pattern or "linear"].strength
    if vary.r:
        new_r = random.uniform(*floats(vary.r))
    elif strength:
        new_r = copysign(random.uniform(*strength), r)
    else:
        new_r = copysign(tanh(abs(fisher(r) + random.uniform(-STRENGTH, STRENGTH))), r)
    new_r = copysign(max(abs(new_r), 0.01), new_r if slope is None else slope)
    return new_r, new_r * sd_y / sd_x * factor(random, *_STEEPNESS) if slope is None else slope
