"""A problem's data or given statistics, checked."""

from decimal import Decimal
from pathlib import Path

from pydantic_core import PydanticCustomError

from grader.errors import Fault, InputError, quoted
from grader.sheets.data_file import read_points
from grader.spec.document import Document
from grader.spec.records import Variable
from grader.spec.schema import MOST_POINTS, DataSection, to_number
from grader.stats.consistency import contradictions
from grader.stats.data import Column, Data
from grader.stats.graph import Setting


def data_from_file(document: Document, name: str, x: Variable, y: Variable) -> DataSection | None:
    path = document.path.parent / name
    if not path.is_file():
        document.complain(
            ("data",), f"there is no data file {quoted(name)}", "Put it beside the problem file."
        )
        return None
    try:
        points = read_points(path, (x.name, *x.also, "x"), (y.name, *y.also, "y"), MOST_POINTS)
        xs, ys = zip(*((_number(path, row, x), _number(path, row, y)) for row, x, y in points), strict=True)
    except InputError as error:
        document.include(error)
        return None
    return DataSection.model_construct(x=list(xs), y=list(ys))


def _number(path: Path, row: int, text: str) -> Decimal:
    try:
        return to_number(text)
    except PydanticCustomError as error:
        raise InputError(Fault(path, f"row {row}", **(error.context or {}))) from None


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
