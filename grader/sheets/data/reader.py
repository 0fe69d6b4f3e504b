"""From a file or a paste to points, or to a question."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from math import isclose
from pathlib import Path
from typing import NamedTuple
from zipfile import is_zipfile

from grader.errors import Fault, InputError
from grader.sheets.data.choosing import choose_columns, is_known
from grader.sheets.data.headings import Names, definitions, parse_heading
from grader.sheets.data.labels import with_year_headings, without_summaries
from grader.sheets.data.layout import tables_in
from grader.sheets.data.lists import grid_of
from grader.sheets.data.numbers import count_numbers, plain_numbers, without_unit
from grader.sheets.data.records import Column, Grid, Table, fault, text_of, too_many
from grader.sheets.files import decode, read_bytes
from grader.sheets.tables import SHEET_LIMIT, TITLE_ROWS, read_tables

# "y on x" and "y against x" are how the usual order is spoken of.
_Y_BEFORE_X = re.compile(
    r"(?:(?!\b[xy]\b).)*+\by\b(?! (?:on|vs|versus|against|from|when)\b).*\bx\b", re.IGNORECASE
)


class Values(NamedTuple):
    """One variable's numbers, written plainly, with the name and unit that were found for it."""

    name: str
    unit: str
    numbers: tuple[str, ...]
    rows: tuple[int, ...]


@dataclass(frozen=True)
class Points:
    x: Values
    y: Values
    left_out: tuple[str, ...] = ()  # titles, totals and remarks
    unused: tuple[str, ...] = ()  # the headings of other columns

    def swapped(self) -> "Points":
        return replace(self, x=self.y, y=self.x)

    def as_text(self) -> str:
        """Two columns that can be read only as these points."""
        headings = [
            axis + (f" = {each.name}" if each.name else "") + (f" ({each.unit})" if each.unit else "")
            for axis, each in (("x", self.x), ("y", self.y))
        ]
        return "\n".join(map("\t".join, [headings, *zip(self.x.numbers, self.y.numbers, strict=True)]))


class Ambiguous(InputError):
    """The data cannot be read without a person's word. These are the ways in which they might be."""

    def __init__(self, doubt: Fault, *readings: Points):
        super().__init__(doubt)
        self.readings = readings


def read_file(path: Path, x: Names, y: Names, most: int) -> Points:
    if is_zipfile(path) or path.suffix.lower() in (".xls", ".xlsx"):
        return _read(path, lambda: _worksheet(path, most), x, y, most)
    return read_text(path, decode(path, read_bytes(path, SHEET_LIMIT)), x, y, most)


def read_text(source: Path, text: str, x: Names, y: Names, most: int) -> Points:
    """Raises Ambiguous, or another InputError."""
    return _read(source, lambda: grid_of(text, most, source.suffix.lower() == ".csv"), x, y, most)


def _worksheet(path: Path, most: int) -> Grid:
    """The first that has numbers, since a page of notes may come before it."""
    for sheet in read_tables(path):
        rows = list(islice(sheet, 2 * (most + TITLE_ROWS)))
        if any(count_numbers(row.cells) > 1 for row in rows[: TITLE_ROWS + 1]):
            return Grid(rows, "\t")
    return Grid([], "\t")


def _read(source: Path, grid: Callable[[], Grid], x: Names, y: Names, most: int) -> Points:
    try:
        found = list(_readings(grid(), x, y, most))
    except InputError as error:
        raise InputError(*(replace(each, file=source) for each in error.faults)) from None
    if doubt := next((doubt for _, doubt in found if doubt), None):
        raise Ambiguous(replace(doubt, file=source), *dict.fromkeys(points for points, _ in found))
    return found[0][0]


def _readings(grid: Grid, x: Names, y: Names, most: int) -> Iterator[tuple[Points, Fault | None]]:
    for arranged in tables_in(grid, partial(is_known, x=x, y=y)):
        for table in with_year_headings(without_summaries(arranged)):
            if len(table.columns[0].cells) > most:
                raise too_many(most)
            for points, doubt in _points_in(table, x, y):
                if not _ends_in_its_total(points):
                    yield points, table.doubt or doubt
                    continue
                remedy = "Delete it; or, if it is a point, move it up."
                total = fault(points.y.rows[-1], "this row is the total of the others", remedy)
                cut_x, cut_y = (
                    each._replace(numbers=each.numbers[:-1], rows=each.rows[:-1])
                    for each in (points.x, points.y)
                )
                yield replace(points, x=cut_x, y=cut_y), total


def _points_in(table: Table, x: Names, y: Names) -> Iterator[tuple[Points, Fault | None]]:
    left_out = tuple(map(text_of, table.left_out))
    defined = definitions("\n".join(left_out[:TITLE_ROWS]))
    x, y = (
        each if each.names or axis not in defined else Names((parse_heading(defined[axis]).name,))
        for axis, each in (("x", x), ("y", y))
    )
    pairs, doubt = choose_columns(table, x, y)
    titles = " ".join(text_of(row) for row in table.left_out if row.number < table.columns[0].rows[0])
    if not doubt and _Y_BEFORE_X.match(titles) and not any(each.heading for each in pairs[0]):
        problem = "y is named before x, so it is not clear which column is which"
        pairs, doubt = [pairs[0], pairs[0][::-1]], fault(0, problem, "Head the columns x and y.")
    for pair in pairs:
        columns, units = zip(*map(without_unit, pair), strict=True)
        styles, comma = plain_numbers(columns)
        unused = tuple(
            each.heading for each in table.columns if each.heading and not any(each is one for one in pair)
        )
        names = [defined.get(axis, "") for axis in "xy"]
        for numbers in styles:
            found_x, found_y = map(_values, columns, names, units, numbers)
            yield Points(found_x, found_y, left_out, unused), doubt or comma


def _values(column: Column, defined: str, unit: str, numbers: list[str]) -> Values:
    heading, definition = parse_heading(column.heading), parse_heading(defined)
    name, unit = heading.name or definition.name, heading.unit or definition.unit or unit
    if not name and heading.axis and column.heading.strip()[0] not in "([" and len(unit) > 3:
        name, unit = unit, ""  # x (hours studied)
    return Values(name, unit, tuple(numbers), tuple(column.rows))


def _ends_in_its_total(points: Points) -> bool:
    return len(points.x.numbers) > 3 and all(
        isclose(sum(map(float, each[:-1])), float(each[-1])) for each in (points.x.numbers, points.y.numbers)
    )
