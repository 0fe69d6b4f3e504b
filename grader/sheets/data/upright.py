"""Data that run down columns."""

from grader.errors import Fault, InputError, quoted
from grader.sheets.data.header import Header
from grader.sheets.data.numbers import is_missing, is_quantity
from grader.sheets.data.records import SPACES, Column, Table, fault, text_of
from grader.sheets.tables import Row, column_key, is_summary_label


def from_columns(header: Header, body: list[Row], width: int, separator: str) -> Table:
    headings, doubt = header.cells, None
    if separator == SPACES:
        body, doubt = _with_whole_labels(body, width)
        # The last of several blocks may be short.
        _check_alignment(body[:-1] if len(set(headings)) < len(headings) else body, width)
    headings = headings or [""] * max(width, len(body[0].cells))
    problem = f"the row has more cells than {'the header' if header.cells else 'the others'}"
    remedy = "Write numbers with no commas or spaces in them, and keep to one point on a row."
    if long := [row for row in body if any(row.cells[len(headings) :]) and not _is_summary(row)]:
        raise InputError(*(fault(row.number, problem, remedy) for row in long))
    numbers = [row.number for row in body]
    widest = max(len(row.cells) for row in body)
    columns = [
        Column(heading, [row.cell(at) for row in body], numbers)
        for at, heading in enumerate(headings)
        if heading or at < widest
    ]
    if header.cells:
        return Table(_stacked(columns), header.rows[0].number, doubt=doubt)
    return Table(_named_within(columns), doubt=doubt)


def _is_summary(row: Row) -> bool:
    return any(map(is_summary_label, row.cells))


def _with_whole_labels(body: list[Row], width: int) -> tuple[list[Row], Fault | None]:
    """A label such as Fiat 128 gives its row one cell more, and so would a stray number."""
    rows, doubt, has_labels = [], None, not any(is_quantity(row.cells[0]) for row in body)
    for row in body:
        extra = len(row.cells) - width
        if has_labels and extra > 0 and not _is_summary(row):
            label = " ".join(row.cells[: extra + 1])
            problem = f"it is not clear whether {quoted(label)} is all a label"
            doubt = doubt or fault(row.number, problem, "Put commas between the columns.")
            row = Row(row.number, [label, *row.cells[extra + 1 :]])
        rows.append(row)
    return rows, doubt


def _check_alignment(body: list[Row], width: int) -> None:
    """Spaces do not show which of three cells is missing, so every row must have them all."""
    problem = f"does not have {width} columns, as the other rows do"
    remedy = "Complete or delete it, and write numbers with no spaces."
    if width > 2 and (odd := [row for row in body if len(row.cells) != width and not _is_summary(row)]):
        raise InputError(*(fault(row.number, f"{quoted(text_of(row))} {problem}", remedy) for row in odd))


def _stacked(columns: list[Column]) -> list[Column]:
    """A long table may be printed in blocks side by side, each with the same headings."""
    filled = [each for each in columns if each.heading or any(each.cells)]
    keys = [column_key(each.heading) for each in filled]
    period = len(set(keys))
    if not 1 < period < len(keys) or keys != keys[:period] * (len(keys) // period):
        return columns
    stacked = [Column(each.heading, [], []) for each in filled[:period]]
    for start in range(0, len(filled), period):
        block = filled[start : start + period]
        for at, number in enumerate(block[0].rows):
            if any(each.cells[at] for each in block):
                for column, each in zip(stacked, block, strict=True):
                    column.cells.append(each.cells[at])
                    column.rows.append(number)
    return stacked


def _named_within(columns: list[Column]) -> list[Column]:
    """Each row may repeat the names, as in "x = 2, y = 65" or "2 hours 65 points"."""
    words = [{cell.removesuffix("s") for cell in each.cells} for each in columns]
    is_name = [len(each) == 1 and not is_quantity(min(each)) and not is_missing(min(each)) for each in words]
    if is_name not in ([True, False] * 2, [False, True] * 2):
        return columns
    names, values = (columns[::2], columns[1::2]) if is_name[0] else (columns[1::2], columns[::2])
    return [each._replace(heading=max(name.cells)) for name, each in zip(names, values, strict=True)]
