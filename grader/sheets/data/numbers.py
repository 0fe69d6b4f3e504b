"""Cells as numbers: with currency, units, thousands separators or decimal commas."""

import re
from collections.abc import Sequence

from grader.errors import Fault, InputError, quoted
from grader.sheets.data.records import Column, fault, refusal

_CHARACTERS = str.maketrans(
    "０１２３４５６７８９．，－−–—‐‑‒", "0123456789.,-------", "\u200b\u200e\u200f\u2060\ufeff"
)
_LONGEST = 100
FOOTNOTE = r"(?<=\S)\[(?:\d{1,3}|[a-f])\]$"
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_GROUPING = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
# Between digits these stay, so that 5'10 and "1 2" are not numbers.
_SYMBOL = r"[\s'’$€£¥₹%]"
_DECORATION = re.compile(rf"^{_SYMBOL}+|(?<=[-+]){_SYMBOL}+|{_SYMBOL}+$|{FOOTNOTE}")
_WITH_UNIT = re.compile(r"(.*\d)\s*((?:[^\W\d_]|[°\"″])[^\d]*)")
_MISSING = re.compile(r"|n/?a|nan|null|none|missing|<na>|#n/a|[-–—.?*…]+", re.IGNORECASE)


def _style(group: str, point: str) -> re.Pattern[str]:
    # In India, all but the last group have two digits.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    return re.compile(rf"[-+]?(?:(?:{grouped}|\d+)(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?")


_DECIMAL_POINT, _DECIMAL_COMMA = _style(",", "."), _style(".", ",")


def _bare(cell: str) -> str:
    if _PLAIN.fullmatch(cell) or len(cell) > _LONGEST:
        return cell
    return _DECORATION.sub("", _GROUPING.sub("", cell.translate(_CHARACTERS)))


def is_number(cell: str) -> bool:
    bare = _bare(cell)
    return bool(_DECIMAL_POINT.fullmatch(bare) or _DECIMAL_COMMA.fullmatch(bare))


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell))


def is_quantity(cell: str) -> bool:
    """A number, or something that was meant as one, such as 5 kg, 1:30 or (200)."""
    return bool(re.match(r"[^\w#]{0,3}\d", cell)) or is_number(cell)


def count_numbers(cells: Sequence[str]) -> int:
    return sum(map(is_number, cells))


def plain_number(text: str) -> str:
    """A number that stands alone. Its comma is left in unless it shows what it means."""
    if not is_number(text) or "%" in text:
        return text.translate(_CHARACTERS)
    readings, _ = plain_numbers([Column("", [text], [0])])
    return readings[0][0][0] if len(readings) == 1 else text


def without_unit(column: Column) -> tuple[Column, str]:
    """A unit may follow the numbers only if it follows every one, so 900k beside 1.2m is not read."""
    matches = [_WITH_UNIT.fullmatch(cell[:_LONGEST]) for cell in column.cells]
    found = [match for match in matches if match]
    if len(found) < len(matches) or len({match[2].removesuffix("s") for match in found}) != 1:
        return column, ""
    return column._replace(cells=[match[1] for match in found]), max(match[2] for match in found)


def _not_a_number(row: int, cell: str) -> Fault:
    if not cell:
        return fault(row, "a value is missing", "Give the point both numbers, or delete the row.")
    if is_missing(cell):
        remedy = "Give the point both numbers, or delete it."
    elif is_quantity(cell):
        remedy = "Write it like -1234.5, in the same unit as the others."
    else:
        remedy = "Correct it, or delete the row if it is not a point."
    return fault(row, f"{quoted(cell)} is not a number", remedy)


def _check_percentages(column: Column) -> None:
    """A spreadsheet shows 60% as 0.6 in a cell that has lost its format."""
    if percent := next((cell for cell in column.cells if re.fullmatch(r"\d\d\S*\s?%", cell)), None):
        for row, cell in zip(column.rows, column.cells, strict=True):
            if re.fullmatch(r"0?[.,]\d*[1-9]\d?", cell):
                problem = f"it is not clear whether {quoted(cell)} is a percentage, as {quoted(percent)} is"
                raise refusal(row, problem, "Write them all in one way.")


def plain_numbers(columns: Sequence[Column]) -> tuple[list[list[list[str]]], Fault | None]:
    """The columns in each style of writing that fits, and the doubt if there are two.

    One style holds for all the data, and any number that shows it decides.
    """
    cells = sorted(pair for column in columns for pair in zip(column.rows, column.cells, strict=True))
    if faults := [_not_a_number(row, cell) for row, cell in cells if not is_number(cell)]:
        raise InputError(*dict.fromkeys(faults))
    for column in columns:
        _check_percentages(column)
    bare = [list(map(_bare, column.cells)) for column in columns]
    points = [[cell.replace(",", "") for cell in column] for column in bare]
    commas = [[cell.replace(".", "").replace(",", ".") for cell in column] for column in bare]
    not_points, not_commas = (
        next(((row, cell) for row, cell in cells if not style.fullmatch(_bare(cell))), None)
        for style in (_DECIMAL_POINT, _DECIMAL_COMMA)
    )
    if not_points and not_commas:
        problem = f"{quoted(not_points[1])} and {quoted(not_commas[1])} mark their decimals in different ways"
        raise refusal(not_points[0], problem, "Use decimal points throughout.")
    if not_points or not_commas:
        return [commas if not_points else points], None
    # Dollars and pounds go with a decimal point, and a lone point is a decimal point except in euros.
    marked = [(row, cell) for row, cell in cells if re.search("[,，]|€.*[.]|[.].*€", cell)]
    texts = [*(cell for _, cell in marked), *(each.heading for each in columns if "," in "".join(each.cells))]
    if not marked or any(re.search("[$£¥₹]", text) for text in texts):
        return [points], None
    row, cell = marked[0]
    mark = "a point" if "." in cell else "a comma"
    problem = f"it is not clear whether {mark}, as in {quoted(cell)}, marks decimals or thousands"
    return [points, commas], fault(row, problem, "Use decimal points and no separators.")
