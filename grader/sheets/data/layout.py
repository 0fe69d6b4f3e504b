"""Rows of cells as headed columns: where the points start and end, and which way they run."""

import re
from collections import Counter
from dataclasses import replace

from grader.errors import quoted
from grader.sheets.data.header import Header, IsKnown, headers_for
from grader.sheets.data.numbers import count_numbers, is_missing, is_number, is_quantity
from grader.sheets.data.records import LAY_OUT, Grid, Table, fault, refusal, text_of
from grader.sheets.data.sideways import from_one_list, from_rows
from grader.sheets.data.splitting import TITLE
from grader.sheets.data.upright import from_columns
from grader.sheets.tables import TITLE_ROWS, Row


def tables_in(grid: Grid, is_known: IsKnown) -> list[Table]:
    """There are several only if they carry a doubt."""
    above, body, remarks = _parts(grid.rows)
    width = Counter(len(row.cells) for row in body[:TITLE_ROWS]).most_common(1)[0][0]
    headers = headers_for(above, body, width, grid.separator, is_known)
    if len(body) == 1 and count_numbers(body[0].cells) > 2 and len(headers[0].rows) != 1:
        return from_one_list(above, body[0])
    if _runs_across(headers[0], body, is_known):
        tables = from_rows(headers[0].cells, body, grid.separator)
    else:
        tables = [from_columns(each, body, width, grid.separator) for each in headers]
        if len(headers) > 1:
            (line,) = headers[0].rows[:1]
            problem = f"it is not clear where one heading ends in {quoted(text_of(line))}"
            doubt = fault(line.number, problem, "Put a comma between the headings.")
            tables = [replace(each, doubt=each.doubt or doubt) for each in tables]
    titles = [row for row in above if row not in headers[0].rows]
    return [replace(each, left_out=(*titles, *remarks)) for each in tables]


def _parts(rows: list[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """Titles and headings, the points, and the remarks among and after them."""
    top = rows[: TITLE_ROWS + 1]
    starts = [at for at, row in enumerate(top) if count_numbers(row.cells) > 1] or [
        at for at, row in enumerate(top) if sum(map(is_quantity, row.cells)) > 1
    ]
    if not starts:
        raise refusal(0, "there are no rows with two numbers", LAY_OUT)
    start, end = starts[0], len(rows)
    places = [at for at, cell in enumerate(rows[start].cells) if is_quantity(cell)]
    while start and _is_point(rows[start - 1], places):
        start -= 1
    while end > starts[-1] + 1 and _is_remark(rows[end - 1]):
        end -= 1
    # A table that runs over a page repeats its header.
    headers = {text_of(row).casefold() for row in rows[:start]}
    body: list[Row] = []
    remarks: list[Row] = []
    for row in rows[start:end]:
        if TITLE.match(text_of(row)) and _is_remark(row) and row is not rows[starts[0]]:
            remarks.append(row)
        elif text_of(row).casefold() not in headers:
            body.append(row)
    return rows[:start], body, remarks + rows[end:]


def _is_point(row: Row, places: list[int]) -> bool:
    """A faulty one too, which must not pass as the headings. 2019 sales is a heading, and 5 kg is not."""
    cells = [row.cell(at) for at in places]
    is_measured = all(is_quantity(cell) and not re.search(r"[^\W\d]{3}|\b[xyXY]\b", cell) for cell in cells)
    return (
        is_measured
        or any(map(is_number, cells))
        or (any(cells) and all(map(is_missing, cells)) and not all(map(is_missing, row.cells)))
    )


def _is_remark(row: Row) -> bool:
    filled = list(filter(None, row.cells))
    if len(filled) == 1:
        return not is_number(filled[0])
    if TITLE.match(filled[0]):
        return count_numbers(filled) == 0
    return not any(is_quantity(cell) or is_missing(cell) for cell in filled)


def _runs_across(header: Header, body: list[Row], is_known: IsKnown) -> bool:
    """Textbooks often print x along one row and y along the next, each after its name."""
    if len(body) > TITLE_ROWS or sum(map(is_known, header.cells)) > 1:
        return False
    labels = [label for row in body if not is_quantity(label := next(filter(None, row.cells)))]
    values = max(count_numbers(row.cells) for row in body)
    if len(set(filter(is_known, labels))) > 1 and (values > 2 or len(labels) == 2):
        return True
    if values < 3 or len(body) > 2 * values or any(map(is_known, header.cells[1:])):
        return False
    if any(all(row.cell(at)[:1].isalpha() for row in body[:2]) for at in range(2, len(body[0].cells))):
        return False  # a column of labels among the numbers
    if not labels:
        return len(body) < values and not header.cells
    variables = len(set(labels)) if len(set(labels)) > 1 else len(body)
    return variables < values + (not header.cells)
