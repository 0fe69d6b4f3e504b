"""The two ways to calculate a formula: exactly on fractions, and quickly on arrays of floats."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.stats.expressions import Arithmetic

Floats = NDArray[np.float64]

ROOT_DIGITS = 80
_ROOT_SCALE = 10**ROOT_DIGITS
# Float error must not decide which way 26.775 rounds. In units of the last digit kept.
TIE_MARGIN = 1e-6

# The rows above 30 in common printed t tables. The last row of each is the normal distribution.
T_TABLES = (
    (40, 60, 120),
    (40, 50, 60, 80, 100, 1000),
    (35, 40, 45, 50, 60, 70, 80, 90, 100, 200, 300, 400, 500, 1000),
)
_INFINITE_DF = 1e9


def to_float(value: Fraction) -> float:
    """Three times as quick as `float`."""
    top, bottom = value.as_integer_ratio()
    return top / bottom


def dot(left: Floats, right: Floats) -> float:
    """The same to the last bit everywhere. `@` adds in whatever order suits the processor."""
    return float((left * right).sum())


def _exact_sqrt(value: Fraction) -> Fraction:
    """Exact for a perfect square, so that a perfect fit has r = 1."""
    top, bottom = value.as_integer_ratio()
    if top < 0:
        raise ArithmeticError("square root of a negative number")
    return Fraction(isqrt(top * bottom * _ROOT_SCALE**2), bottom * _ROOT_SCALE)


def _exact_subtract(left: Fraction, right: Fraction) -> Fraction:
    """What is left only by the last digits of a root is zero."""
    difference = left - right
    is_residue = abs(to_float(difference)) < 10.0 ** (10 - ROOT_DIGITS) * abs(to_float(left))
    return Fraction(0) if is_residue else difference


def _distribution(name: str, *arguments: Any) -> Any:
    # scipy.special takes a third of a second to import, and many problems never need it.
    from scipy import special

    return getattr(special, name)(*arguments)


_DISTRIBUTIONS: Arithmetic = {
    "t_tail": lambda t, df: _distribution("stdtr", df, -t),
    "z_tail": lambda z: _distribution("ndtr", -z),
    "f_tail": lambda f, df: _distribution("fdtrc", 1, df, f),
    "t_cutoff": lambda area, df: -_distribution("stdtrit", df, area),
    "z_cutoff": lambda area: -_distribution("ndtri", area),
}


def _through_floats(function: Callable[..., Any]) -> Callable[..., Fraction]:
    @lru_cache(maxsize=256)  # a whole class needs the same critical value
    def on_fractions(*arguments: Fraction) -> Fraction:
        result = float(function(*map(float, arguments)))
        if not np.isfinite(result):
            raise ArithmeticError("outside the distribution's domain")
        return Fraction(result)

    return on_fractions


def _table_row(df: Floats, table: float, nearest: bool = False) -> Floats:
    """The next lower row, or the nearest; or the row for infinity once df is past the table's end."""
    rows = np.array([*range(1, 31), *T_TABLES[int(table)]], dtype=float)
    starts = (rows[:-1] + rows[1:]) / 2 if nearest else rows[1:]
    return np.where(df > rows[-1], _INFINITE_DF, rows[np.searchsorted(starts, df, side="right")])


def _total(rows: Floats) -> Floats:
    """Row by row, so that a column has the same sum to the last bit, whatever stands beside it."""
    total: Floats = rows.sum(axis=0) if rows.size > len(rows) else rows.cumsum(axis=0)[-1]
    return total


_SHARED: Arithmetic = {
    "add": operator.add,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "negate": operator.neg,
    "abs": abs,
    "square": lambda value: value * value,
}

EXACT: Arithmetic = {
    **_SHARED,
    **{name: _through_floats(function) for name, function in _DISTRIBUTIONS.items()},
    "constant": cache(Fraction),
    "subtract": _exact_subtract,
    "sqrt": _exact_sqrt,
    "sign": lambda value: Fraction(-1 if value < 0 else 1),
    "nearest_whole": lambda value: Fraction(round(value)),
}

ARRAYS: Arithmetic = {
    **_SHARED,
    **_DISTRIBUTIONS,
    "constant": float,
    "subtract": operator.sub,
    "sqrt": np.sqrt,
    "sign": lambda values: np.where(values < 0, -1.0, 1.0),
    "nearest_whole": np.round,
    "total": _total,
    "column": lambda rows, rounding: rows,
    "table_row": _table_row,
    "nearest_row": lambda df, table: _table_row(df, table, nearest=True),
}
