"""Which of the lines above the points hold their headings."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from grader.sheets.data.headings import definitions, parse_heading, split_headings
from grader.sheets.data.numbers import is_missing, is_number
from grader.sheets.data.records import LINES, SPACES
from grader.sheets.data.splitting import TITLE
from grader.sheets.tables import TITLE_ROWS, Row

# Whether a heading names x or y.
IsKnown = Callable[[str], bool]

_MOST_WAYS = 6


class Header(NamedTuple):
    cells: list[str]
    rows: list[Row]  # that it came from


def headers_for(
    above: list[Row], body: list[Row], width: int, separator: str, is_known: IsKnown
) -> list[Header]:
    """One, which is empty if there is none; or several, if a line can be cut in several ways."""
    if separator == LINES and len(above) >= width:
        return [Header([row.cells[0] for row in above[-width:]], above[-width:])]
    headed = _always_headed(body, width, separator)
    lines = [
        [Header(cells, [row]) for cells in ways[:_MOST_WAYS]]
        for row in above
        if (ways := _ways(row, width, headed, separator, is_known))
    ]
    if not lines:
        return [Header([], [])]
    named = [ways for ways in lines if any(parse_heading(cell).name for cell in ways[0].cells)] or lines[-1:]
    best = max(reversed(named), key=lambda ways: sum(map(is_known, ways[0].cells)))
    # A row of units, or of x and y alone, goes with the row of names next to it.
    for extra, *_ in (ways for ways in lines if ways not in named):
        if any(abs(extra.rows[0].number - row.number) == 1 for row in best[0].rows):
            best = [_with_extra(each, extra) for each in best]
        elif any(map(is_known, extra.cells)):
            best = [extra]
    return best


def _with_extra(header: Header, extra: Header) -> Header:
    pairs = zip_longest(header.cells, extra.cells, fillvalue="")
    cells = [f"{name} ({more.strip('()[]')})" if more else name for name, more in pairs]
    return Header(cells, header.rows + extra.rows)


def _always_headed(body: list[Row], width: int, separator: str) -> list[int]:
    """The places of the columns that a short header is for. Labels and units may have no heading."""
    firsts = [row.cells[0].rstrip(".)") for row in body]
    is_counted = any(firsts == [str(start + at) for at in range(len(firsts))] for start in (0, 1))
    numeric = [at for at in range(width) if any(is_number(row.cell(at)) for row in body[:TITLE_ROWS])]
    # R and pandas number their rows. After a comma, one cell more may be a decimal comma.
    if width > 2 and (0 not in numeric or (is_counted and separator != "," and len(numeric) > 2)):
        return list(range(1, width))
    return numeric if separator == SPACES and len(numeric) > 1 else list(range(width))


def _ways(row: Row, width: int, headed: list[int], separator: str, is_known: IsKnown) -> list[list[str]]:
    def placed(cells: list[str]) -> list[str]:
        headings = dict(zip(headed, cells, strict=True))
        return [headings.get(at, "") for at in range(width)]

    if all(map(is_missing, row.cells)):
        return []
    if sum(map(bool, row.cells)) > 1:
        return [placed(row.cells) if len(row.cells) == len(headed) else row.cells]
    line = row.cells[0]
    if len(row.cells) > 1 or len(definitions(line)) == 1:
        return []
    found = split_headings(line, width)
    if len(found) != 1 and len(headed) < width:
        shorter = list(map(placed, split_headings(line, len(headed))))
        found = shorter if len(shorter) == 1 else found or shorter
    known = [cells for cells in found if sum(map(is_known, cells)) > 1]
    # Over separated columns, a line with no separator is a title unless it names both variables.
    is_title = TITLE.match(line) or (separator != SPACES and not re.search(r"\s\s|,|\t", line))
    return known or ([] if is_title else found)
