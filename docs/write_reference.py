"""Prints docs/questions.md from the declarations: python docs/write_reference.py > docs/questions.md"""

import sys
from collections import defaultdict
from collections.abc import Iterator

from grader.choices.case import Basis
from grader.choices.catalogue import CHOICES
from grader.marking.data_entry import DATA_ENTRY
from grader.render.notation import in_symbols, symbol_of
from grader.sentences.rubrics import RUBRICS
from grader.spec.tables import TABLES, Table, cells_of
from grader.stats.graph import INTERVALS, QUANTITIES, Quantity
from grader.stats.plan import parameters_of

INTRODUCTION = """# Questions and mistakes

This page is written by `docs/write_reference.py` from the declarations that do the marking.

Any `ask` below can go in a problem's `questions`, and any number can go in its `given`.
Parameters are described in [Problem files](problems.md#questions).
Every listed route earns full marks, with or without rounding along the way."""


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|").replace("*", r"\*") for cell in cells) + " |"


def _routes(quantity: Quantity) -> str:
    return "<br>".join(dict.fromkeys(in_symbols(route).text for route in quantity.routes))


def _parameters(*names: str) -> str:
    return ", ".join(f"`{each}`" for each in sorted({each for name in names for each in parameters_of(name)}))


_DECIDED_BY = {
    Basis.NUMBERS: "the numbers",
    Basis.POINTS: "the points",
    Basis.PLOT: "your `answer`",
    Basis.STORY: "the data's range, unless you state an `answer`",
}
_EXAMPLE = {
    "x": "x",
    "y": "y",
    "in_y_unit": "",
    "at_x": "`at`",
    "observed": "`observed`",
    "alpha": "0.05",
    "claim": "the true slope is different from 0",
    "side": "different from",
    "null_value": "0",
    "symbol": "β₁",
    "level": "95%",
    "confidence_interval": "confidence interval",
}


def _other_kinds() -> Iterator[str]:
    yield from (
        "\n## Tables\n",
        _row("`ask`", "Prompt", "The cells' ids, after the table's"),
        "|---|---|---|",
    )
    for ask, layout in TABLES.items():
        ids = [f"`{cell.id}`" for cell in cells_of(Table("", ask, None), 2)]
        yield _row(f"`{ask}`", layout.prompt.format_map(_EXAMPLE), ", ".join(ids + ["…"] * (not layout.rows)))
    yield from ("\n## Choices\n", _row("`ask`", "Prompt", "Options", "Decided by"), "|---|---|---|---|")
    for ask, choice in CHOICES.items():
        prompts = "<br>".join(each.format_map(_EXAMPLE) for each in (choice.prompt, choice.prompt_at) if each)
        options = [f"{label} (`{code}`)" for code, label in choice.menu(_EXAMPLE).labels.items()]
        yield _row(f"`{ask}`", prompts, "<br>".join(options), _DECIDED_BY[choice.basis])
    yield from (
        "\n## Sentences\n",
        _row("`ask`", "Prompt", "[Parts](sentences.md#the-rubrics)"),
        "|---|---|---|",
    )
    for ask, rubric in RUBRICS.items():
        parts = [f"`{code}`: {part.format_map(_EXAMPLE)}" for code, part in rubric.parts.items()]
        yield _row(f"`{ask}`", rubric.prompt.format_map(_EXAMPLE), "<br>".join(parts))
    yield "\nYou can also write [questions of your own](problems.md#questions-of-your-own)."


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
    lines += _other_kinds()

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
    lines.append(_row(f"`{DATA_ENTRY.code}`", "the first answer that it changes", DATA_ENTRY.says))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
