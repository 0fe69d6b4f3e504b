"""Data that run along rows, turned into columns."""

import re

from grader.errors import quoted
from grader.sheets.data.headings import parse_heading, split_headings
from grader.sheets.data.numbers import count_numbers, is_missing, is_number, is_quantity
from grader.sheets.data.records import LAY_OUT, SPACES, Column, Table, fault, refusal
from grader.sheets.tables import Row, column_key


def from_rows(labels: list[str], body: list[Row], separator: str) -> list[Table]:
    """Each row is a variable, or more of one where the table was wrapped. `labels` are the points' own."""
    # The next block has its own row of labels, such as Student E F G.
    parts = [
        _as_column(row) for row in body if count_numbers(row.cells) or not (labels or len(row.cells) == 1)
    ]
    if len(ways := _where_names_end(parts, separator)) > 1:
        problem = f"it is not clear whether the number in {quoted(ways[0][0].heading)} is part of the name"
        doubt = fault(body[0].number, problem, "Put a colon after each name.")
        return [Table(_matched(_joined(each)), doubt=doubt) for each in ways]
    (parts,) = ways
    period = sum(bool(each.heading) for each in parts) or 2
    if len(parts) > period and len(parts) % period == 0 and not any(each.heading for each in parts[period:]):
        problem = "it is not clear whether this row carries on from the first"
        doubt = fault(parts[period].rows[0], problem, "Start every row with its variable's name.")
        return [Table(_matched([_chained(parts[at::period]) for at in range(period)]), doubt=doubt)]
    columns = _matched(_joined(parts))
    if len(labels) == len(columns[0].cells) + 1:  # one of them may be Total
        columns.append(Column(labels[0], labels[1:], columns[0].rows))
    return [Table(columns)]


def _where_names_end(parts: list[Column], separator: str) -> list[list[Column]]:
    """After nothing but a space, a number may be the end of a name (Quiz 1) or the first value."""
    ends = [
        end for each in parts if (end := re.fullmatch(r"(.*[ =:])(\S+)", each.heading)) and is_number(end[2])
    ]
    if len(ends) == len(parts) and len({end[1] for end in ends}) > 1:
        longer = [
            Column(end[1], [end[2], *each.cells], each.rows[:1] + each.rows)
            for end, each in zip(ends, parts, strict=True)
        ]
        if all(parse_heading(end[1]).axis or end[1].strip().endswith(("=", ":")) for end in ends):
            return [longer]
        if separator == ",":
            return [parts, longer]
    may_be_numbered = all(
        each.heading and not parse_heading(each.heading).axis and re.fullmatch("[1-9]", each.cells[0])
        for each in parts
    )
    if separator == SPACES and may_be_numbered and any(map(_starts_far_below, parts)):
        return [
            [Column(f"{each.heading} {each.cells[0]}", each.cells[1:], each.rows[1:]) for each in parts],
            parts,
        ]
    return [parts]


def _starts_far_below(column: Column) -> bool:
    first, *rest = (float(cell) for cell in column.cells if re.fullmatch(r"-?\d+(\.\d+)?", cell))
    return len(rest) > 2 and min(rest) - first > max(rest) - min(rest)


def _as_column(row: Row) -> Column:
    cells = list(row.cells)
    while cells and not cells[-1]:
        cells.pop()
    start = next((at for at, cell in enumerate(cells) if is_quantity(cell) or (cell and is_missing(cell))), 0)
    named = [at for at in range(start) if cells[at]]
    start = named[-1] + 1 if named else start
    return Column(" ".join(filter(None, cells[:start])), cells[start:], [row.number] * (len(cells) - start))


def _chained(parts: list[Column]) -> Column:
    cells = [cell for each in parts for cell in each.cells]
    return Column(parts[0].heading, cells, [number for each in parts for number in each.rows])


def _joined(parts: list[Column]) -> list[Column]:
    """A row carries on from the one with its name, or with none from the row above."""
    if len({column_key(each.heading) for each in parts}) == 1:
        return parts
    variables: dict[str, list[Column]] = {}
    key = ""
    for each in parts:
        key = column_key(re.sub(r"\(?\bcont(?:inued|\.|'d)\)?", "", each.heading)) or key
        variables.setdefault(key, []).append(each)
    return list(map(_chained, variables.values()))


def _matched(columns: list[Column]) -> list[Column]:
    for column in columns:
        if len(column.cells) != len(columns[0].cells):
            problem = f"one row has {len(columns[0].cells)} values and the other {len(column.cells)}"
            remedy = "Give each x one y. If a row's name has a number in it, put a colon after the name."
            raise refusal(column.rows[0], problem, remedy)
    return columns


def from_one_list(above: list[Row], row: Row) -> list[Table]:
    """All the numbers in one run, which may be point by point or all of x and then all of y."""
    whole = _as_column(row)
    lines = [" ".join(each.cells) for each in above] + [whole.heading] * bool(whole.heading)
    cut = [way for count in (2, 3) for way in split_headings(whole.heading, count)[:1]]
    headers = [lines[-count:] for count in (3, 2) if len(lines) >= count] or cut[:1] or [["", ""]]
    tables = []
    doubt = fault(0, "the numbers are all in one list, so it is not clear how they pair up", LAY_OUT)
    for header in headers:
        count, (size, over) = len(header), divmod(len(whole.cells), len(header))
        if size > 1 and not over:
            alternating = [whole.cells[at::count] for at in range(count)]
            in_turn = [whole.cells[at * size : (at + 1) * size] for at in range(count)]
            tables += [
                Table(
                    [Column(name, each, whole.rows[:size]) for name, each in zip(header, cells, strict=True)],
                    doubt=doubt,
                )
                for cells in (alternating, in_turn)
            ]
    if all(cell.count(",") == 1 for cell in whole.cells):  # 1,2 3,4 5,7
        pairs = zip(*(cell.split(",") for cell in whole.cells), strict=True)
        tables.insert(0, Table([Column("", list(each), whole.rows) for each in pairs], doubt=doubt))
    if not tables:
        raise refusal(0, f"there is only one list, of {len(whole.cells)} numbers", LAY_OUT)
    return tables
