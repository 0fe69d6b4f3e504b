"""Which columns hold x and y. Headings beat order, and a wrong guess would swap the whole key."""

import re
from itertools import combinations

from grader.errors import Fault, quoted, some
from grader.sheets.data.headings import Names, is_named, likeness, parse_heading
from grader.sheets.data.numbers import count_numbers, is_missing, is_quantity
from grader.sheets.data.records import Column, Table, fault, refusal
from grader.sheets.tables import TITLE_ROWS, column_key

Pair = tuple[Column, Column]

_MOST_OFFERED = 6
_HEAD_THEM = "Head one column x and one y, or use the variables' own names."
_IDENTIFIER = re.compile(
    r"(?:student|subject|participant|person|patient|individual|obs|observation|case|row|index|id|i|no|#"
    r"|unnamed:_0|rownames)s?\.?(?:_?(?:id|no\.?|number|#))?"
)


def is_known(heading: str, x: Names, y: Names) -> bool:
    return bool(parse_heading(heading).axis) or any(is_named(heading, name) for name in (*x.names, *y.names))


def choose_columns(table: Table, x: Names, y: Names) -> tuple[list[Pair], Fault | None]:
    """The pair, x first; or the pairs that it may be, and the doubt."""
    for_x, for_y = _named(table, x, "x"), _named(table, y, "y")
    if for_x and for_x is for_y:
        raise refusal(
            table.header_row, f"the heading {quoted(for_x.heading)} stands for both x and y", _HEAD_THEM
        )
    if for_x and for_y:
        return [(for_x, for_y)], None
    named = for_x or for_y
    others = _numeric([each for each in table.columns if each is not named], 1 if named else 2)
    if named:
        pairs = [(named, each) if for_x else (each, named) for each in others]
        own, wanted = (x, y) if for_x else (y, x)
        pairs = [pair for pair in pairs if likeness(pair[bool(for_x)].heading, wanted) == 1] or pairs
        if len(pairs) == 1:
            other, axis = pairs[0][bool(for_x)].heading, "x" if for_x else "y"
            if parse_heading(other).axis == axis or likeness(other, own) == 1 > likeness(other, wanted):
                problem = f"the headings {quoted(named.heading)} and {quoted(other)} both stand for {axis}"
                return pairs, fault(table.header_row, problem, _HEAD_THEM)
    elif len(others) == 2:
        return _in_order(table, others[0], others[1], x, y)
    else:
        xs, ys = (
            [each for each in others if likeness(each.heading, own) == 1 > likeness(each.heading, other)]
            for own, other in ((x, y), (y, x))
        )
        pairs = [(xs[0], ys[0])] if len(xs) == len(ys) == 1 else list(combinations(others[:5], 2))[::-1]
    if not pairs:
        raise refusal(
            table.header_row, "there is only one column of numbers", "Give a column for x and one for y."
        )
    if len(pairs) == 1:
        return pairs, None
    headings = [each.heading for each in others if each.heading]
    problem = "it is not clear which columns hold x and y" + (
        f", of {some(headings, 12)}" if headings else ""
    )
    if len(pairs) > _MOST_OFFERED:
        raise refusal(table.header_row, problem, _HEAD_THEM)
    return pairs, fault(table.header_row, problem, _HEAD_THEM)


def _named(table: Table, variable: Names, axis: str) -> Column | None:
    """The column that has one of the variable's names, or else says that it is this axis."""
    for name in (*variable.names, None):
        found = [
            each
            for each in table.columns
            if (is_named(each.heading, name) if name else parse_heading(each.heading).axis == axis)
        ]
        if len(found) > 1:  # x beside x (centred), or a height in cm and in inches
            found = [each for each in found if column_key(each.heading) == column_key(name or axis)] or found
        if len(found) > 1:
            problem = f"the column {quoted(name or axis)} is repeated"
            raise refusal(table.header_row, problem, "Keep only one, or head the two that you want x and y.")
        if found:
            heading = parse_heading(found[0].heading)
            if heading.name and heading.axis not in ("", axis):
                problem = f"{quoted(heading.name)} is headed {heading.axis}, but it is the name of {axis}"
                raise refusal(
                    table.header_row, problem, "Correct the heading, or exchange the variables' names."
                )
            return found[0]
    return None


def _numeric(columns: list[Column], needed: int) -> list[Column]:
    """The columns of numbers. Those that only resemble one, or only number the rows, are a last resort."""
    has_headings = any(each.heading for each in columns)

    def rank(column: Column) -> int:
        cells = [cell for cell in column.cells[:TITLE_ROWS] if not is_missing(cell)]
        if 2 * count_numbers(cells) < len(cells) or not cells:
            return 1 if 2 * sum(map(is_quantity, cells)) >= len(cells) and any(column.cells) else 3
        is_unheaded = has_headings and not column.heading and column is columns[0]
        is_enumerated = all(re.fullmatch(r"\d+\.", cell) for cell in cells)
        is_identifier = is_unheaded or _IDENTIFIER.fullmatch(column_key(column.heading))
        return 2 if is_enumerated or (is_identifier and all(map(str.isdecimal, cells))) else 0

    ranks = list(map(rank, columns))
    worst = next((each for each in range(3) if sum(one <= each for one in ranks) >= needed), 2)
    return [column for column, each in zip(columns, ranks, strict=True) if each <= worst]


def _in_order(
    table: Table, first: Column, second: Column, x: Names, y: Names
) -> tuple[list[Pair], Fault | None]:
    """No heading is a name, but its words may lean to one variable, as a unit does."""
    leans = [likeness(each.heading, x) - likeness(each.heading, y) for each in (first, second)]
    is_numbered = re.fullmatch(r"y\d+ x\d+", f"{first.heading} {second.heading}", re.IGNORECASE)
    if is_numbered or leans[0] < 0 < leans[1]:
        return [(second, first)], None
    if leans[0] > leans[1] or not any(leans):
        return [(first, second)], None
    column, axis = (first, "y") if leans[0] < 0 else (second, "x")
    problem = f"the heading {quoted(column.heading)} seems to be {axis}, but its place says otherwise"
    return [(first, second), (second, first)], fault(table.header_row, problem, _HEAD_THEM)
