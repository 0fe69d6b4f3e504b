"""Lines of text as rows of cells, whatever separates them."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.sheets.data.headings import parse_heading
from grader.sheets.data.numbers import count_numbers, is_missing, is_number, is_quantity
from grader.sheets.data.records import SPACES, Grid, refusal
from grader.sheets.tables import SHEET_LIMIT, Row

Line = tuple[int, str]

_SAMPLE = 200
_TOKEN = re.compile(r'"[^"]*"|(?:[^\s,]|(?<=\d),(?=\d)|(?<=\d)[\u2009\u202f](?=\d{3}))+')
# A space that is inside a value: $ 5, 5 %, − 5 (but a hyphen may be a missing value), 5 million.
_INNER_SPACE = re.compile(r"(?<=[^\d][$€£−]) (?=\d)|(?<=\d) (?=%|€(?: |$)|(?:thousand|[mb]illion)\b)")
_LABEL = re.compile(
    r"([^\W\d](?:(?!,\d|[=:] ?[-−$]?\d)[^\t]){0,200}?) ?(?:=|<-|(?<!\d):|:(?!\d))\s*([^A-Za-df-z:=]*)"
)
TITLE = re.compile(
    r"#|(?:table|figure|fig|exercise|problem|question|example|source|notes?|homework|chapter|page|continued)\b",
    re.IGNORECASE,
)


def split_lines(lines: Sequence[Line], is_csv: bool = False) -> Grid:
    csv.field_size_limit(SHEET_LIMIT)
    separator = _separator([text for _, text in lines[:_SAMPLE]], is_csv)
    grid = _spaced_rows(lines) if separator == SPACES else _separated_rows(lines, separator)
    return Grid([row for row in grid if any(row.cells)], separator)


class _Fit(NamedTuple):
    """How well a separator splits the lines."""

    even: int  # rows that agree on their cells and on two numbers or more
    split: int  # rows with a digit and two cells or more
    broken: int  # cells with a digit that are not numbers
    has_header: bool


def _fit(texts: list[str], separator: str) -> _Fit:
    rows = [_cells(text, separator) for text in texts]
    with_digits = [[cell for cell in row if re.search(r"\d", cell)] for row in rows]
    shapes = Counter((len(row), count) for row in rows if (count := count_numbers(row)) > 1)
    (width, _), even = max(shapes.items(), key=lambda item: item[1], default=((0, 0), 0))
    return _Fit(
        even,
        sum(bool(cells) and sum(map(bool, row)) > 1 for row, cells in zip(rows, with_digits, strict=True)),
        sum(len(cells) - count_numbers(cells) for cells in with_digits),
        any(len(row) == width and not count_numbers(row) for row in rows),
    )


def _separator(texts: list[str], is_csv: bool) -> str:
    """A comma may be inside a number, so it separates only where that reads better than spaces do."""
    fits = {
        each: _fit(texts, each) for each in "\t;|, " if each == SPACES or any(each in text for text in texts)
    }
    spaces, commas = fits.pop(SPACES), fits.pop(",", _Fit(0, 0, 0, False))
    if fits:
        best = max(fits, key=lambda each: fits[each][:2])
        most = max(commas.even, spaces.even)
        # A tab always separates, whatever its cells hold. The others may be part of a label.
        if 2 * (fits[best].even if best != "\t" and most else fits[best].split) > most:
            return best
    if not commas.even:
        return "," if commas.split > spaces.split or (commas.split and is_csv and not spaces.even) else SPACES
    if commas.has_header and 2 * commas.even > spaces.even:
        return ","
    if commas.even != spaces.even:
        return "," if commas.even > spaces.even else SPACES
    has_spaces_between, has_commas_within = (
        any(re.search(pattern, text) for text in texts) for pattern in (r"\d,?\s+[-−–$€£]?\d", r"\d,\d")
    )
    if is_csv or not has_spaces_between or commas.broken < spaces.broken:
        return ","
    return SPACES if has_commas_within or commas.broken > spaces.broken else ","  # 3, 18,500


def _cells(text: str, separator: str) -> list[str]:
    if separator != SPACES:
        return [each.strip() for each in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    if (labelled := _LABEL.fullmatch(text.strip())) and labelled[2]:
        return [labelled[1], *_spaced_cells(labelled[2].rstrip("."))]
    return _spaced_cells(text)


def _spaced_cells(text: str) -> list[str]:
    """Words in a row make one cell, such as New York."""
    runs: list[list[str]] = []
    after_word = False
    for token in _TOKEN.findall(_INNER_SPACE.sub("", f" {text}").replace("=", "= ").rstrip(";")):
        if token == "and" and not after_word:  # 70, 74 and 85
            continue
        token = token.strip('"').removesuffix(":")
        is_word = not is_quantity(token) and not is_missing(token)
        if is_word and after_word:
            runs[-1].append(token)
        else:
            runs.append([token])
        after_word = is_word
    return [" ".join(run) for run in runs]


def _separated_rows(lines: Sequence[Line], separator: str) -> list[Row]:
    texts = (text + "\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    start = 0
    try:
        for cells in reader:
            number, text = lines[start]
            cells, start = [cell.strip() for cell in cells], reader.line_num
            if len(cells) == 1 and not is_number(cells[0]) and all(map(is_number, _spaced_cells(text))):
                cells = _spaced_cells(text)  # a row that was typed in among pasted ones
            rows.append(Row(number, cells))
    except csv.Error:
        remedy = 'Close the quotation mark, and write one inside a cell as "".'
        raise refusal(lines[start][0], "a quotation mark is out of place", remedy) from None
    return rows


def _spaced_rows(lines: Sequence[Line]) -> list[Row]:
    """A title, a header or a remark stays whole, since its spaces are not those between columns."""
    # Nobody writes a number as 000, so that shows that spaces mark thousands.
    if zeros := next(filter(None, (re.search(r"\d([ \u00a0])0\d\d\b", text) for _, text in lines)), None):
        grouped = re.compile(rf"(?<![\d.,])\d{{1,3}}(?:{zeros[1]}\d{{3}}(?!\d))+")
        lines = [(at, grouped.sub(lambda match: "".join(match[0].split()), text)) for at, text in lines]
    rows = [Row(number, _cells(text, SPACES)) for number, text in lines]
    shapes = Counter(tuple(map(is_quantity, row.cells)) for row in reversed(rows[:_SAMPLE]))
    usual = max(shapes, key=lambda shape: (sum(shape) > 1, shapes[shape], sum(shape)), default=())
    rows = [
        Row(row.number, [text.strip()]) if _is_prose(row.cells, usual) else row
        for row, (_, text) in zip(rows, lines, strict=True)
    ]
    return _with_numbered_labels(rows)


def _is_prose(cells: list[str], usual: tuple[bool, ...]) -> bool:
    shape = tuple(map(is_quantity, cells))
    words = [cell.split() for cell in cells if not is_quantity(cell) and not is_missing(cell)]
    if shape == usual or not words:
        return False
    if not any(shape) or TITLE.match(cells[0]):
        return True
    is_faulty_point = len(shape) == len(usual) and any(map(min, shape, usual))
    is_wordy = len(words) > 1 and not is_faulty_point
    return (is_wordy or max(map(len, words)) > 3) and sum(map(len, words)) >= sum(shape)


def _with_numbered_labels(rows: list[Row]) -> list[Row]:
    """Where rows share a word and are numbered after it (Exam 1, Exam 2), the number is the label's."""
    numbers: defaultdict[str, list[str]] = defaultdict(list)
    for row in rows:
        if len(row.cells) > 3 and not is_quantity(row.cells[0]):
            numbers[row.cells[0]].append(row.cells[1])

    def is_numbered(label: str, found: list[str]) -> bool:
        if parse_heading(label).axis or not all(each.isdecimal() and len(each) < 7 for each in found):
            return False
        values = set(map(int, found))
        is_pair = len(found) == 2 and sum(map(len, numbers.values())) < 4
        return len(values) > 1 and (is_pair or max(values) - min(values) == len(values) - 1)

    labels = {label for label, found in numbers.items() if len(found) > 1 and is_numbered(label, found)}
    return [
        Row(row.number, [" ".join(row.cells[:2]), *row.cells[2:]]) if row.cell(0) in labels else row
        for row in rows
    ]
