"""A problem's data or given statistics, checked."""

import re
from decimal import Decimal
from functools import partial
from pathlib import Path

from pydantic_core import PydanticCustomError

from grader.errors import Fault, InputError, quoted
from grader.sheets.data import Ambiguous, Names, Points, is_number, read_file
from grader.spec.document import Document
from grader.spec.records import Variable
from grader.spec.schema import MOST_POINTS, DataSection, to_number
from grader.stats.consistency import contradictions
from grader.stats.data import Column, Data
from grader.stats.graph import Setting


def data_from_file(
    document: Document, name: str, x: Variable, y: Variable, is_issued: bool
) -> DataSection | None:
    path = document.path.parent / name
    if not path.is_file():
        document.complain(
            ("data",), f"there is no data file {quoted(name)}", "Put it beside the problem file."
        )
        return None
    try:
        points = _points(path, x, y, is_issued)
        xs, ys = (list(map(partial(_number, path), each.rows, each.numbers)) for each in (points.x, points.y))
    except InputError as error:
        document.include(error)
        return None
    return DataSection.model_construct(x=xs, y=ys)


def _points(path: Path, x: Variable, y: Variable, is_issued: bool) -> Points:
    x_names, y_names = (
        Names(tuple(name for name in (each.name, *each.also) if name != axis), each.unit)
        for axis, each in (("x", x), ("y", y))
    )
    try:
        return read_file(path, x_names, y_names, MOST_POINTS)
    except Ambiguous as error:
        # The problem names its variables, so readings that differ only in their names are one.
        numbers = {(each.x.numbers, each.y.numbers) for each in error.readings}
        if is_issued or len(numbers) == 1 < len(error.readings):
            return error.readings[0]
        raise


def _number(path: Path, row: int, text: str) -> Decimal:
    try:
        return to_number(text)
    except PydanticCustomError as error:
        raise InputError(Fault(path, f"row {row}", **(error.context or {}))) from None


def has_commas_in_numbers(document: Document) -> bool:
    """YAML reads [1,5, 2,5] as four numbers. Complains if it may as well be two."""
    x, y = (_as_spaced(document, axis) for axis in "xy")
    for axis, values in (("x", x), ("y", y)):
        joined = [each for each in values if "," in each]
        fits = len(x) == len(y) > 1 and all(map(is_number, joined))
        # Nobody writes a number as 000.
        if doubtful := [each for each in joined if fits or re.search(r"\d,000\b", each)]:
            problem = f"it is not clear whether {quoted(doubtful[0])} is one number or several"
            remedy = "Write numbers like 1234.5, with no commas in them, and put a space after each comma."
            document.complain(("data", axis), problem, remedy)
            return True
    return False


def _as_spaced(document: Document, axis: str) -> list[str]:
    """The list's values, if only a comma with a space after it ended one."""
    values: list[list[str]] = []
    for at, text in enumerate(document.content["data"][axis]):
        if ("data", axis, at) not in document.unspaced:
            values.append([])
        values[-1].append(text)
    return [",".join(each) for each in values]


def checked_data(document: Document, section: DataSection) -> Data | None:
    x, y = section.x, section.y
    if max(len(x), len(y)) > MOST_POINTS:
        document.complain(
            ("data",), f"the data are over the limit of {MOST_POINTS:,} points", "Use fewer points."
        )
    elif len(x) != len(y):
        document.complain(("data", "y"), f"x has {len(x)} values and y has {len(y)}", "Give each x one y.")
    elif len(x) < 2:
        document.complain(("data",), "a line needs at least two points", "Add more data.")
    elif min(x) == max(x):
        document.complain(
            ("data", "x"), "x is constant, so no line can be fitted", "Give at least two different x."
        )
    else:
        return Data(Column(tuple(x)), Column(tuple(y)))
    return None


def check_given(document: Document, given: dict[str, Decimal], base: Setting) -> bool:
    faults = list(contradictions(given, base))
    for name, problem in faults:
        document.complain(("given", name), problem, "Check the statistics against their source.")
    return not faults
