"""Formulas as plain text and as MathML."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from grader.stats.expressions import Constant, Expression, Name, Operation
from grader.stats.graph import QUANTITIES, Route

# How tightly a piece holds together: a looser one needs brackets inside a tighter one.
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_BAR = '<mo stretchy="false" lspace="0" rspace="0">|</mo>'


class Piece(NamedTuple):
    text: str
    mathml: str
    binding: int = _ATOM
    # A fraction bar groups in MathML, where a slash in text does not.
    is_fraction: bool = False
    is_number: bool = False


def _row(*parts: str) -> str:
    return f"<mrow>{''.join(parts)}</mrow>"


def _operator(sign: str) -> str:
    return f"<mo>{escape(sign)}</mo>"


def _bracket(piece: Piece) -> Piece:
    stretchy = str("<mfrac>" in piece.mathml).lower()
    left, right = (f'<mo stretchy="{stretchy}">{each}</mo>' for each in "()")
    return Piece(f"({piece.text})", _row(left, piece.mathml, right), is_number=piece.is_number)


def _held(piece: Piece, binding: int) -> Piece:
    return _bracket(piece) if piece.binding < binding else piece


def _binding_of(number: str) -> int:
    return _SUM if number.startswith("−") else _PRODUCT if " " in number else _ATOM


def number(text: str) -> Piece:
    return Piece(text, f"<mn>{escape(text)}</mn>", _binding_of(text), is_number=True)


class Blanks:
    """Stand-ins for numbers, so that a formula is laid out once for all students and then filled in."""

    def __init__(self) -> None:
        self._numbers: list[str] = []

    def number(self, text: str) -> Piece:
        self._numbers.append(text)
        return _blank(len(self._numbers) - 1, _binding_of(text))

    def filled(self, piece: Piece) -> Piece:
        return Piece(piece.text.format(*self._numbers), piece.mathml.format(*self._numbers), *piece[2:])


@cache
def _blank(position: int, binding: int) -> Piece:
    return number(f"{{{position}}}")._replace(binding=binding)


@cache
def symbol(written: str) -> Piece:
    """From a declaration's spelling, such as S_xx or R²_adj."""
    base, _, subscript = written.partition("_")
    if base in ("x̄", "ȳ", "ŷ"):
        # Browsers misplace an <mover> accent unless a mathematics font is installed.
        mathml = f'<mi class="accented">{base}</mi>'
    elif re.fullmatch(r"\w[²*]", base):
        mathml = f"<msup><mi>{base[0]}</mi>{'<mn>2</mn>' if base[1] == '²' else '<mo>∗</mo>'}</msup>"
    else:
        mathml = f"<mi>{base}</mi>"
    if subscript:
        tag = "mn" if subscript.isdigit() else "mi"
        mathml = f"<msub>{mathml}<{tag}>{subscript}</{tag}></msub>"
    text = base + subscript if len(subscript) <= 2 and base != "SE" else f"{base}({subscript})"
    return Piece(text, mathml, _SUM if " " in base else _PRODUCT if base.startswith("Σ") else _ATOM)


def between(left: Piece, sign: str, right: Piece, binding: int = _SUM) -> Piece:
    return Piece(
        f"{left.text} {sign} {right.text}", _row(left.mathml, _operator(sign), right.mathml), binding
    )


def as_equation(pieces: Sequence[Piece]) -> Markup:
    """Each side is a formula of its own, so that a line can break before any equals sign."""
    sides = '</math><math><mo form="infix">=</mo>'.join([each.mathml for each in pieces])
    return Markup(f"<math>{sides}</math>")


def _multiply(left: Piece, right: Piece) -> Piece:
    left, right = _held(left, _PRODUCT), _held(right, _PRODUCT)
    if left.text.endswith(")") and right.text.startswith("(") and not left.is_fraction:
        return Piece(left.text + right.text, _row(left.mathml, right.mathml), _PRODUCT)
    return between(left, "×", right, _PRODUCT)


def _divide(top: Piece, bottom: Piece) -> Piece:
    above = top if top.is_number else _held(top, _PRODUCT)
    text = f"{above.text} / {_held(bottom, _POWER).text}"
    return Piece(text, f"<mfrac>{top.mathml}{bottom.mathml}</mfrac>", _PRODUCT, is_fraction=True)


def _call(name: str, *pieces: Piece) -> Piece:
    inside = Piece(
        ", ".join(each.text for each in pieces), _row(_operator(",").join(each.mathml for each in pieces))
    )
    bracketed = _bracket(inside)
    return Piece(name + bracketed.text, _row(f"<mi>{name}</mi>", bracketed.mathml))


def _with_df(letter: str, df: Piece, before: str = "") -> Piece:
    return Piece(
        f"{letter}({before}{df.text})",
        f"<msub><mi>{letter}</mi>{_row(f'<mn>{before}</mn>' * bool(before), df.mathml)}</msub>",
    )


def _tail(variable: Piece, cutoff: Piece) -> Piece:
    return _call("P", between(variable, ">", cutoff, _SUM))


def _cutoff(letter: str, *arguments: Piece) -> Piece:
    below = _row(_operator(",").join(each.mathml for each in arguments))
    return Piece(_call(letter, *arguments).text, f"<msub><mi>{letter}</mi>{below}</msub>")


_OPERATIONS: Mapping[str, Callable[..., Piece]] = {
    "add": lambda left, right: between(left, "+", _held(right, _PRODUCT), _SUM),
    "subtract": lambda left, right: between(left, "−", _held(right, _PRODUCT), _SUM),
    "multiply": _multiply,
    "divide": _divide,
    "negate": lambda piece: Piece(
        f"−{_held(piece, _PRODUCT).text}", _row(_operator("−"), _held(piece, _PRODUCT).mathml), _SUM
    ),
    "abs": lambda piece: Piece(f"|{piece.text}|", _row(_BAR, piece.mathml, _BAR)),
    "square": lambda piece: Piece(
        f"{_held(piece, _ATOM).text}²", f"<msup>{_held(piece, _ATOM).mathml}<mn>2</mn></msup>", _POWER
    ),
    "sqrt": lambda piece: Piece(f"√{_held(piece, _ATOM).text}", f"<msqrt>{piece.mathml}</msqrt>", _POWER),
    "sign": lambda piece: _call("sign", piece),
    "nearest_whole": lambda piece: piece,
    "column": lambda piece, _: piece,
    "total": lambda piece: Piece(
        f"Σ{_held(piece, _PRODUCT).text}",
        _row('<mo largeop="false">∑</mo>', _held(piece, _PRODUCT).mathml),
        _PRODUCT,
    ),
    "t_tail": lambda t, df: _tail(_with_df("T", df), t),
    "z_tail": lambda z: _tail(symbol("Z"), z),
    "f_tail": lambda f, df: _tail(_with_df("F", df, "1, "), f),
    "t_cutoff": lambda area, df: _cutoff("t", area, df),
    "z_cutoff": lambda area: _cutoff("z", area),
    "table_row": lambda df, _: df,
    "nearest_row": lambda df, _: df,
}


def write(
    formula: Expression, piece_for: Callable[[str], Piece], rows: Sequence[Mapping[str, Piece] | None] = ()
) -> Piece:
    """`rows` spells a sum out, term by term; None stands for the rows left out."""
    if isinstance(formula, Constant):
        return number(str(formula.value))
    if isinstance(formula, Name):
        return piece_for(formula.name)
    assert isinstance(formula, Operation)
    if formula.operator == "total" and rows:
        terms = [_term(formula.operands[0], piece_for, row) for row in rows]
        return Piece(
            " + ".join(each.text for each in terms),
            _row(_operator("+").join(each.mathml for each in terms)),
            _SUM,
        )
    return _OPERATIONS[formula.operator](*(write(each, piece_for, rows) for each in formula.operands))


def _term(formula: Expression, piece_for: Callable[[str], Piece], row: Mapping[str, Piece] | None) -> Piece:
    if row is None:
        return Piece("…", "<mi>⋯</mi>")
    return write(formula, lambda name: row[name] if name in row else piece_for(name))


@cache
def symbol_of(name: str) -> Piece:
    """A step that has no symbol of its own is shown as its formula."""
    if name not in QUANTITIES:
        return symbol(name)
    quantity = QUANTITIES[name]
    return symbol(quantity.symbol) if quantity.symbol else write(quantity.routes[0].formula, symbol_of)


@lru_cache(maxsize=2000)
def write_route(
    route: Route, inputs: tuple[Piece, ...], rows: tuple[tuple[Piece, Piece] | None, ...] = ()
) -> Piece:
    """With a piece for each of its inputs, and an x and a y for each of the rows that are spelt out."""
    pieces = {"x": symbol("x"), "y": symbol("y"), **dict(zip(route.inputs, inputs, strict=True))}
    return write(
        route.formula, pieces.__getitem__, [{"x": row[0], "y": row[1]} if row else None for row in rows]
    )


def in_symbols(route: Route) -> Piece:
    return write(
        route.formula, lambda name: symbol(route.symbols[name]) if name in route.symbols else symbol_of(name)
    )
