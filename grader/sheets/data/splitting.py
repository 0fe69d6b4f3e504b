"""Lines of text as rows of cells, whatever separates them."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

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


def split_lines(lines: Sequence[Line]) -> Grid:
    separator = _separator([text for _, text in lines if re.search(r"\d", text)][:_SAMPLE])
    grid = _spaced_rows(lines) if separator == SPACES else _separated_rows(lines, separator)
    return Grid([row for row in grid if any(row.cells)], separator)


def _separator(sample: list[str]) -> str:
    """A comma may be inside a number, so it separates only where that reads better than spaces do."""

    def splits(separator: str) -> int:
        return sum(sum(map(bool, _cells(text, separator))) > 1 for text in sample if separator in text)

    def fit(rows: list[list[str]]) -> tuple[int, int]:
        widths = Counter(count for count in map(count_numbers, rows) if count > 1)
        broken = sum(bool(re.search(r"\d", cell)) and not is_number(cell) for row in rows for cell in row)
        return max(widths.values(), default=0), -broken

    commas, spaces = ([_cells(text, each) for text in sample] for each in (",", SPACES))
    best = max("\t;|&", key=splits)
    if 2 * splits(best) > max(fit(commas)[0], fit(spaces)[0]) and (best != "&" or not fit(commas)[0]):
        return best
    if fit(commas) == fit(spaces):  # 3, 18,500
        is_mixed = any(re.search(r"\d,\d", text) for text in sample) or not splits(",")
        return SPACES if is_mixed else ","
    # Spaces would also split the labels and dates of a CSV file.
    is_csv = fit(commas)[0] >= fit(spaces)[0] and all(map(re.compile(r"(?!.*\d,?\s+[-−$]?\d)").match, sample))
    return "," if fit(commas) > fit(spaces) or (is_csv and fit(commas)[0]) else SPACES


def _cells(text: str, separator: str) -> list[str]:
    if separator in (",", SPACES) and (labelled := _LABEL.fullmatch(text.strip())) and labelled[2]:
        return [labelled[1], *_cells(labelled[2].rstrip(".;"), separator)]
    if separator == SPACES:
        return _spaced_cells(text)
    return [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])]


def _spaced_cells(text: str) -> list[str]:
    """Words in a row make one cell, such as New York."""
    runs: list[list[str]] = []
    after_word = False
    for token in _TOKEN.findall(_INNER_SPACE.sub("", f" {text}").replace("=", "= ").rstrip(";")):
        token = token.strip('"')
        is_word = not is_quantity(token) and not is_missing(token)
        if is_word and after_word:
            runs[-1].append(token)
        else:
            runs.append([token])
        after_word = is_word
    return [" ".join(run) for run in runs]


def _separated_rows(lines: Sequence[Line], separator: str) -> list[Row]:
    csv.field_size_limit(SHEET_LIMIT)
    texts = (text + "\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    start = 0
    try:
        for cells in reader:
            number, text = lines[start]
            cells, start = [cell.strip() for cell in cells], reader.line_num
            if separator == "," and _LABEL.fullmatch(text.strip()):
                cells = _cells(text, separator)
            elif len(cells) == 1 and not is_number(cells[0]) and all(map(is_number, _spaced_cells(text))):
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
