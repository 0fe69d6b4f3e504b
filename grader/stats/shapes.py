"""What a person would see in a plot of some data: a curve, a funnel, clusters, an outlier, or nothing."""

from functools import lru_cache

import numpy as np

from grader.stats.arithmetic import ARRAYS, Floats, dot
from grader.stats.diagnostics import Diagnostics, Standing
from grader.stats.patterns import CURVES, about_line

_ABSENT = Standing(False, False)


@lru_cache(maxsize=8)  # the checks, the key and the page each ask
def forms(fit: Diagnostics) -> tuple[str, ...]:
    """Every form that can be defended, the best first."""
    rest = _without_outlier(fit)
    left = _left_by_curves(rest)
    curve = _curve(rest, left)
    # Nobody can tell a root from a logarithm by eye.
    left["root"], left["log"] = (
        min(left[name], 1.2 * min(left["root"], left["log"])) for name in ("root", "log")
    )
    curves = tuple(
        name for name in sorted(left, key=left.__getitem__) if left[name] <= 1.3 * min(left.values())
    )
    return curves if curve.plainly else ("linear", *curves) if curve.arguably else ("linear",)


@lru_cache(maxsize=8)
def residual_patterns(fit: Diagnostics) -> tuple[str, ...]:
    """Every pattern that can be defended, the best first."""
    rest = _without_outlier(fit)
    traits = {"clusters": _clusters(rest), "curved": _curve(rest), "funnel": _funnel(rest)}
    plain = tuple(name for name, standing in traits.items() if standing.plainly)
    if plain == ("clusters",) and traits["curved"].arguably:
        return "clusters", "curved"
    if not plain:
        traits["outlier"] = fit.as_outlier(int(fit.deleted_t.argmax()))
    if not plain and traits["outlier"].plainly:
        # A point far out in x tilts the line, and so bends the other residuals.
        return ("outlier", "curved") if _curve(fit).plainly else ("outlier",)
    return plain or ("patternless", *(name for name, standing in traits.items() if standing.arguably))


def _without_outlier(fit: Diagnostics) -> Diagnostics:
    """One stray point must not pass for a curve or a funnel."""
    row = int(fit.deleted_t.argmax())
    return fit.without(row) if fit.n > 4 and fit.as_outlier(row).plainly else fit


def _left_by_curves(fit: Diagnostics) -> dict[str, float]:
    """The share of the residuals' variation that each curve leaves."""
    if not fit.sse or not np.ptp(fit.x):
        return dict.fromkeys(CURVES, 1.0)
    along = (fit.x - fit.x.min()) / np.ptp(fit.x)
    left = {}
    for name, curve in CURVES.items():
        fits = dot(about_line(along, curve(along)), fit.residuals)
        # A root or a logarithm can only level off.
        is_possible = name == "quadratic" or fits * fit.slope > 0
        left[name] = max(1e-12, 1 - fits**2 / fit.n / fit.sse) if is_possible else 1.0
    return left


def _curve(fit: Diagnostics, left_by_curves: dict[str, float] | None = None) -> Standing:
    left, df = min((left_by_curves or _left_by_curves(fit)).values()), fit.n - 3
    if df < 1 or left > 0.9:
        return _ABSENT
    by_chance = float(ARRAYS["f_tail"](df * (1 - left) / left, df))
    return Standing(left < 0.6 or by_chance < 0.03, left < 0.25 and by_chance < 0.02)


def _funnel(fit: Diagnostics) -> Standing:
    third = max(3, fit.n // 3)
    if fit.n < 2 * third or not fit.sse:
        return _ABSENT
    ordered = fit.residuals[np.argsort(fit.x, kind="stable")]
    narrow, wide = sorted(_spread(end) for end in (ordered[:third], ordered[-third:]))
    return Standing(wide > (2.8 if fit.n < 10 else 2) * narrow, fit.n >= 10 and wide > 3.2 * narrow)


def _spread(residuals: Floats) -> float:
    return float(np.sqrt(np.mean(residuals**2)))


def _clusters(fit: Diagnostics) -> Standing:
    """Groups that stand apart in x, each at its own height about the line."""
    order = np.argsort(fit.x, kind="stable")
    gaps = np.diff(fit.x[order])
    is_wide = gaps >= max(0.15 * np.ptp(fit.x), 1.8 * np.median(gaps))
    groups = np.split(fit.residuals[order], np.flatnonzero(is_wide) + 1)
    if len(groups) < 2 or min(map(len, groups)) < 3:
        return _ABSENT
    between = sum(len(group) * group.mean() ** 2 for group in groups)
    return Standing(True, bool(between > 0.6 * fit.sse))
