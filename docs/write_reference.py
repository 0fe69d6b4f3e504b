"""Prints docs/questions.md from the declarations: python docs/write_reference.py > docs/questions.md"""

import sys
from collections import defaultdict

from grader.render.notation import in_symbols, symbol_of
from grader.stats.graph import INTERVALS, QUANTITIES, Quantity
from grader.stats.plan import parameters_of

INTRODUCTION = """# Questions and mistakes

This page is written by `docs/write_reference.py` from the formulas that do the marking.

Any `ask` below can go in a problem's `questions`, and any number can go in its `given`.
Parameters are described in [Problem files](problems.md#questions).
Every listed route earns full marks, with or without rounding along the way."""


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|").replace("*", r"\*") for cell in cells) + " |"


def _routes(quantity: Quantity) -> str:
    return "<br>".join(dict.fromkeys(in_symbols(route).text for route in quantity.routes))


def _parameters(*names: str) -> str:
    return ", ".join(f"`{each}`" for each in sorted({each for name in names for each in parameters_of(name)}))


def reference() -> str:
    lines = [
        INTRODUCTION,
        "\n## Numbers\n",
        _row("`ask`", "Symbol", "Routes", "Parameters"),
        "|---|---|---|---|",
    ]
    for name, quantity in QUANTITIES.items():
        if quantity.asks:
            lines.append(_row(f"`{name}`", symbol_of(name).text, _routes(quantity), _parameters(name)))
    lines += ["\n## Intervals and the line\n", _row("`ask`", "Answer", "Parameters"), "|---|---|---|"]
    for name, interval in INTERVALS.items():
        answer = f"{symbol_of(interval.centre).text} ± {_routes(QUANTITIES[interval.margin])}"
        lines.append(_row(f"`{name}`", answer, _parameters(interval.centre, interval.margin)))
    lines.append(_row("`line`", "ŷ = b0 + b1x", ""))
    lines.append("\nSE(mean) is s√h and SE(pred) is s√(1 + h). A one-sided `alternative` gives a bound.")

    asks = defaultdict(list)
    for name, quantity in QUANTITIES.items():
        for mistake in quantity.mistakes:
            asks[mistake.code, mistake.says].append(f"`{name.removesuffix('_margin')}`")
    lines.append("\n## Mistakes\n\nThe code is the `diagnosis` in `results.json`.")
    lines.append(
        "A line has the mistakes of its two numbers. A wrong t*, MSE or intercept is found even if unasked.\n"
    )
    lines += [_row("Code", "In", "The student is told"), "|---|---|---|"]
    lines += [
        _row(f"`{code}`", ", ".join(dict.fromkeys(names)), says)
        for (code, says), names in sorted(asks.items())
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
