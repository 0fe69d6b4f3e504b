"""Rows that hold numbers but are not points: totals at the end, and years as headings at the start."""

import re
from collections.abc import Collection
from dataclasses import replace

from grader.errors import quoted
from grader.sheets.data.numbers import is_number
from grader.sheets.data.records import Column, Table, fault
from grader.sheets.tables import Row, is_summary_label

_SUMMARY = re.compile(
    r"(?:(?:grand |sub-?)total|avg\.?|median|variance|st(?:andard|d)?\.? ?dev(?:iation|\.)?|[Σ∑].*=.*):?",
    re.IGNORECASE,
)
# These are also a person and a state, so they count only in a run of summaries at the end.
_MAYBE_SUMMARY = re.compile(r"(?:min|max|minimum|maximum|sd|s|n|count|range):?", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


def _without(table: Table, positions: Collection[int]) -> list[Column]:
    kept = [at for at in range(len(table.columns[0].cells)) if at not in positions]
    return [
        Column(each.heading, [each.cells[at] for at in kept], [each.rows[at] for at in kept])
        for each in table.columns
    ]


def without_summaries(table: Table) -> Table:
    rows = list(zip(*(each.cells for each in table.columns), strict=True))
    found = {
        at
        for at, row in enumerate(rows)
        if any(is_summary_label(cell) or _SUMMARY.fullmatch(cell[:100]) for cell in row)
    }
    end = len(rows)
    while end and (end - 1 in found or any(map(_MAYBE_SUMMARY.fullmatch, rows[end - 1]))):
        end -= 1
    # Max may be the last student, just above the total.
    first = min((at for at in found if at >= end), default=len(rows))
    found |= set(range(first, len(rows)))
    if not found or len(found) == len(rows):
        return table
    left_out = [Row(table.columns[0].rows[at], list(rows[at])) for at in sorted(found)]
    return replace(table, columns=_without(table, found), left_out=(*table.left_out, *left_out))


def with_year_headings(table: Table) -> list[Table]:
    """A first point that is all years, and unlike the rest, is the headings."""
    numeric = [each for each in table.columns if is_number(each.cells[0])]
    years = [each.cells[0] for each in numeric if _YEAR.fullmatch(each.cells[0])]
    if len(years) < 2 or len(set(years)) < len(numeric) or len(numeric[0].cells) < 3:
        return [table]
    is_down = len({each.rows[0] for each in numeric}) == 1
    rest = [cell for each in numeric for cell in each.cells[1:]]
    if (is_down and table.header_row) or all(map(_YEAR.fullmatch, rest)):
        return [table]
    columns = [
        each._replace(heading=f"{each.heading} {old.cells[0]}".strip())
        for each, old in zip(_without(table, {0}), table.columns, strict=True)
    ]
    headed = replace(table, columns=columns, header_row=numeric[0].rows[0])
    if not any(re.match(r"[1-4]\d{3}(?!\d)", cell) for cell in rest):
        return [headed]
    problem = f"it is not clear whether {quoted(years[0])} and {quoted(years[1])} are headings or a point"
    doubt = fault(numeric[0].rows[0], problem, "Head the data with words, such as x and y.")
    return [replace(each, doubt=doubt) for each in (headed, table)]
