"""A problem made from what a student pasted or typed. It goes through the same checks as a problem file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.errors import Fault, InputError
from grader.sheets.pasted import pasted_points
from grader.spec.asks import parameters_needed
from grader.spec.exporting import dump
from grader.spec.loading import problem_from_text
from grader.spec.records import Problem

MOST_POINTS = 500
STATISTICS = "n mean_x mean_y sd_x sd_y r r_squared slope intercept sxx sxy syy sse s se_slope".split()  # noqa: SIM905
FIELDS = (
    "title",
    "x",
    "x_unit",
    "y",
    "y_unit",
    "data",
    "at",
    "at_y",
    "observed",
    "level",
    "alternative",
    "null_value",
    *STATISTICS,
)
_SOURCE = Path("Your problem")


def _refuse(problem: str, remedy: str) -> InputError:
    return InputError(Fault(_SOURCE, "", problem, remedy))


def problem_file(fields: Mapping[str, str], asks: Sequence[str]) -> str:
    """There is no story, prompt or data file in it, so nothing typed here can name a file."""
    stated = {name: fields[name].strip() for name in FIELDS if fields.get(name, "").strip()}
    given = {name: stated[name] for name in STATISTICS if name in stated}
    if ("data" in stated) == bool(given):
        trouble = "there are both data and summary statistics" if given else "there are no numbers yet"
        raise _refuse(trouble, "Either paste the data or type the statistics.")
    if not asks:
        raise _refuse("no question is chosen", "Tick at least one.")
    content: dict[str, Any] = {"id": "my-problem", "title": stated.get("title", "My own problem")}
    for axis in "xy":
        content[axis] = {"name": stated.get(axis, axis)} | (
            {"unit": stated[f"{axis}_unit"]} if f"{axis}_unit" in stated else {}
        )
    if given:
        content["given"] = given
    else:
        names = [(content[axis]["name"], axis) for axis in "xy"]
        points = pasted_points(Path("The data"), stated["data"], names[0], names[1], MOST_POINTS)
        _, x, y = zip(*points, strict=True)
        content["data"] = {"x": list(x), "y": list(y)}
    if "level" in stated:  # the form asks for a percentage, but 0.95 is plain too
        is_share = stated["level"].startswith(("0.", "."))
        content["level"] = stated["level"] if is_share else stated["level"].removesuffix("%") + "%"
    content |= {name: stated[name] for name in ("alternative", "null_value") if name in stated}
    return dump(content | {"questions": [_question(ask, stated) for ask in dict.fromkeys(asks)]})


def _question(ask: str, stated: Mapping[str, str]) -> str | dict[str, str]:
    needs = parameters_needed(ask)
    if "at" not in needs:
        return ask
    field, what = ("at_y", "y") if ask == "inverse_predict" else ("at", "x")
    if field not in stated:
        raise _refuse(f"'{ask}' needs a value of {what}", "Type it under Details.")
    observed = {"observed": stated["observed"]} if "observed" in needs and "observed" in stated else {}
    return {"ask": ask, "at": stated[field], **observed}


def own_problem(text: str) -> Problem:
    return problem_from_text(_SOURCE, text)
