"""CSV, TSV, xlsx and HTML files as rows of text."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from grader.errors import Fault, InputError
from grader.sheets.files import MEGABYTE, decode, read_bytes
from grader.sheets.html_tables import html_tables, is_html

SHEET_LIMIT = 500 * MEGABYTE
# How far down a header may be, under titles and notes.
TITLE_ROWS = 30
_SEPARATORS = "\t;,|"
_MARKDOWN = re.compile(r"(?:```|~~~)\w*|:?-{2,}:?|")
_JSON = re.compile(r'[\[\s]*\{\s*"')
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

FileFormat = Literal["text", "xlsx", "html"]


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    padded: tuple[int, ...] = ()  # the cells that ended in a space before they were trimmed

    def cell(self, position: int | None) -> str:
        return self.cells[position] if position is not None and position < len(self.cells) else ""


def column_key(heading: str) -> str:
    """Headings match whatever their case, and with spaces or hyphens for underscores."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", heading.strip().casefold()))


def is_summary_label(cell: str) -> bool:
    return cell.rstrip(":").casefold() in (
        "total",
        "totals",
        "sum",
        "sums",
        "σ",
        "∑",
        "mean",
        "means",
        "average",
    )


def read_tables(path: Path) -> Iterator[Iterator[Row]]:
    """The rows that hold anything, for each worksheet of a workbook or each table of another file."""
    yield from format_and_tables(path)[1]


def format_and_tables(path: Path) -> tuple[FileFormat, Iterator[Iterator[Row]]]:
    """The format is known by the content, since an LMS may call a text file .xls."""
    content = read_bytes(path, SHEET_LIMIT)
    if content.startswith(_OLD_EXCEL):
        problem = "this workbook is in the old xls format, or has a password"
        raise InputError(Fault(path, "", problem, "Save it as xlsx or CSV, with no password."))
    if content.startswith(_ZIP):
        from grader.sheets.workbooks import worksheets

        return "xlsx", map(_filled_rows, worksheets(path, content, SHEET_LIMIT))
    text = decode(path, content)
    if is_html(text):
        return "html", map(_filled_rows, html_tables(path, text))
    if _JSON.match(text):
        raise InputError(Fault(path, "", "this is JSON, not a table", "Download it as HTML, CSV or xlsx."))
    return "text", iter([_filled_rows(_text_rows(path, text))])


def _filled_rows(table: Iterable[list[str]]) -> Iterator[Row]:
    for number, cells in enumerate(table, 1):
        trimmed = [cell.strip() for cell in cells]
        padded = () if trimmed == cells else tuple(at for at, cell in enumerate(cells) if cell.endswith(" "))
        row = Row(number, trimmed, padded)
        if any(trimmed) and not _is_markdown(row):
            yield row


def _is_markdown(row: Row) -> bool:
    """The fence round a pasted table, or the rule under its header."""
    first = row.cells[0] or row.cell(1)
    return first.startswith(("```", "~~~", "---", ":--")) and all(map(_MARKDOWN.fullmatch, row.cells))


def _separator(text: str) -> str:
    """The one that splits the most rows, and splits them evenly. Answers hold commas of their own."""

    def evenness(separator: str) -> int:
        rows = islice(csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=evenness)


def _text_rows(path: Path, text: str) -> Iterator[list[str]]:
    csv.field_size_limit(SHEET_LIMIT)
    separator = _separator(text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):  # noqa: B007
            yield cells
    except csv.Error:
        remedy = 'Close the quotation mark, and write one inside a cell as "".'
        raise InputError(
            Fault(path, f"row {number + 1}", "a quotation mark is out of place", remedy)
        ) from None
