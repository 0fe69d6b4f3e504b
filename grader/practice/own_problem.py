"""A problem made from what a student pasted or typed. It goes through the same checks as a problem file."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from grader.errors import Fault, InputError
from grader.sheets.data import Names, Points, is_named, is_number, plain_number, read_text
from grader.spec.asks import parameters_needed
from grader.spec.exporting import dump
from grader.spec.loading import problem_from_text
from grader.spec.records import Problem, Variable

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
_NUMBERS = ("at", "at_y", "observed", "level", "null_value", *STATISTICS)
_SOURCE = Path("Your problem")


def _refuse(problem: str, remedy: str) -> InputError:
    return InputError(Fault(_SOURCE, "", problem, remedy))


def _stated(fields: Mapping[str, str]) -> dict[str, str]:
    stated = {name: fields[name] for name in FIELDS if fields.get(name, "").strip()}
    # A paste may start with an empty cell.
    return {
        name: text if name == "data" else plain_number(text.strip()) if name in _NUMBERS else text.strip()
        for name, text in stated.items()
    }


def pasted_points(fields: Mapping[str, str]) -> Points:
    """Under the names and units that were typed, or else those that were pasted. May raise Ambiguous."""
    stated = _stated(fields)
    x, y = (
        Names((stated[axis],) if stated.get(axis, axis) != axis else (), stated.get(f"{axis}_unit", ""))
        for axis in "xy"
    )
    return _read(stated.get("data", ""), x, y)


@lru_cache(maxsize=32)  # every check sends the data again
def _read(text: str, x: Names, y: Names) -> Points:
    return read_text(Path("The data"), text, x, y, MOST_POINTS)


def variables(fields: Mapping[str, str], points: Points | None) -> dict[str, Variable]:
    """A name or unit that was typed beats one that was pasted."""
    stated = _stated(fields)
    found = [(each.name, each.unit) for each in (points.x, points.y)] if points else [("", "")] * 2
    found = [(f"{name} value" if is_number(name) else name, unit) for name, unit in found]  # headed 2019
    return {
        axis: Variable(stated.get(axis, name or axis), stated.get(f"{axis}_unit", unit))
        for axis, (name, unit) in zip("xy", found, strict=True)
    }


def with_points(fields: Mapping[str, str], points: Points) -> dict[str, str]:
    """The fields with the data written out so that they have only this reading, even after an edit."""
    changed = {name: fields.get(name, "") for name in FIELDS} | {"data": points.as_text()}
    # A typed name that is also a heading goes where its column went.
    if any(
        is_named(values.name, changed[axis].strip())
        for axis, values in (("x", points.y), ("y", points.x))
        if values.name
    ):
        for one, other in (("x", "y"), ("x_unit", "y_unit")):
            changed[one], changed[other] = changed[other], changed[one]
    return changed


def problem_file(fields: Mapping[str, str], asks: Sequence[str]) -> str:
    """There is no story, prompt or data file in it, so nothing typed here can name a file."""
    stated = _stated(fields)
    given = {name: stated[name] for name in STATISTICS if name in stated}
    if ("data" in stated) == bool(given):
        trouble = "there are both data and summary statistics" if given else "there are no numbers yet"
        raise _refuse(trouble, "Either paste the data or type the statistics.")
    points = None if given else pasted_points(fields)
    if not asks:
        raise _refuse("no question is chosen", "Tick at least one.")
    content: dict[str, Any] = {"id": "my-problem", "title": stated.get("title", "My own problem")}
    for axis, variable in variables(fields, points).items():
        content[axis] = {"name": variable.name} | ({"unit": variable.unit} if variable.unit else {})
    if points:
        content["data"] = {"x": list(points.x.numbers), "y": list(points.y.numbers)}
    else:
        content["given"] = given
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
