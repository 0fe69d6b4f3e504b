"""Formulas as trees, so that one declaration can be calculated, rearranged and displayed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

Arithmetic = Mapping[str, Callable[..., Any]]


class Expression:
    def __add__(self, other: Term) -> Expression:
        return apply("add", self, other)

    def __radd__(self, other: int) -> Expression:
        return apply("add", other, self)

    def __sub__(self, other: Term) -> Expression:
        return apply("subtract", self, other)

    def __rsub__(self, other: int) -> Expression:
        return apply("subtract", other, self)

    def __mul__(self, other: Term) -> Expression:
        return apply("multiply", self, other)

    def __rmul__(self, other: int) -> Expression:
        return apply("multiply", other, self)

    def __truediv__(self, other: Term) -> Expression:
        return apply("divide", self, other)

    def __rtruediv__(self, other: int) -> Expression:
        return apply("divide", other, self)

    def __neg__(self) -> Expression:
        return apply("negate", self)

    def __abs__(self) -> Expression:
        return apply("abs", self)

    def __pow__(self, power: int) -> Expression:
        if power != 2:
            raise ValueError("regression formulas only square")
        return apply("square", self)

    def parts(self) -> Iterator[Expression]:
        """This expression and everything inside it."""
        yield self

    def names(self) -> list[str]:
        """The quantities used, once for each use."""
        return [part.name for part in self.parts() if isinstance(part, Name)]

    def evaluate(self, values: Mapping[str, Any], arithmetic: Arithmetic) -> Any:
        raise NotImplementedError


Term = Expression | int


@dataclass(frozen=True)
class Constant(Expression):
    value: int

    def evaluate(self, values: Mapping[str, Any], arithmetic: Arithmetic) -> Any:
        return arithmetic["constant"](self.value)


@dataclass(frozen=True)
class Name(Expression):
    name: str

    def evaluate(self, values: Mapping[str, Any], arithmetic: Arithmetic) -> Any:
        return values[self.name]


@dataclass(frozen=True)
class Operation(Expression):
    operator: str
    operands: tuple[Expression, ...]  # one or two

    def parts(self) -> Iterator[Expression]:
        yield self
        for operand in self.operands:
            yield from operand.parts()

    def evaluate(self, values: Mapping[str, Any], arithmetic: Arithmetic) -> Any:
        operate, operands = arithmetic[self.operator], self.operands
        left = operands[0].evaluate(values, arithmetic)
        return (
            operate(left) if len(operands) == 1 else operate(left, operands[1].evaluate(values, arithmetic))
        )


def apply(operator: str, *terms: Term) -> Expression:
    return Operation(operator, tuple(Constant(term) if isinstance(term, int) else term for term in terms))


# The columns of the data, and how a table of working is rounded.
x, y, table_rounding = Name("x"), Name("y"), Name("table_rounding")
# In a mistake: what the quantity would have been without it.
this = Name("this")


def sqrt(term: Term) -> Expression:
    return apply("sqrt", term)


def sign(term: Term) -> Expression:
    return apply("sign", term)


def nearest_whole(term: Term) -> Expression:
    return apply("nearest_whole", term)


def total(term: Term) -> Expression:
    """Σ over the rows of the data."""
    return apply("total", term)


def column(term: Term) -> Expression:
    """A column in a table of working, which students round row by row."""
    return apply("column", term, table_rounding)


def t_tail(t: Term, df: Term) -> Expression:
    """P(T > t)"""
    return apply("t_tail", t, df)


def z_tail(z: Term) -> Expression:
    """P(Z > z)"""
    return apply("z_tail", z)


def f_tail(f: Term, df: Term) -> Expression:
    """P(F > f) on 1 and df degrees of freedom."""
    return apply("f_tail", f, df)


def t_cutoff(area: Term, df: Term) -> Expression:
    """The t with this area to its right."""
    return apply("t_cutoff", area, df)


def z_cutoff(area: Term) -> Expression:
    return apply("z_cutoff", area)


def table_row(df: Term, table: int) -> Expression:
    """The row that one of the printed t tables offers for these degrees of freedom."""
    return apply("table_row", df, table)


def nearest_row(df: Term, table: int) -> Expression:
    """Some books take the nearest row, where most take the next lower."""
    return apply("nearest_row", df, table)
