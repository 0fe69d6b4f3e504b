"""Text as rows, when it is not laid out as a table: pairs, lists in code, or one value to a line."""

import re
from bisect import bisect
from itertools import groupby, pairwise

from grader.errors import quoted
from grader.sheets.data.numbers import count_numbers, is_missing, is_number, is_quantity
from grader.sheets.data.records import LINES, SPACES, Grid, refusal, too_many
from grader.sheets.data.splitting import TITLE, Line, split_lines
from grader.sheets.tables import TITLE_ROWS, Row

# Rules, fences, a tibble's types, the size that pandas prints, LaTeX, and Excel's note of its separator.
_NO_CONTENT = re.compile(
    r"[-=+|:,;_─━═┼├┤┌┐└┘┬┴\s]*|\s*(?:```|~~~)\w*\s*|(?:\s*<\w+>)+\s*|\[\d+ rows x \d+ columns\]"
    r"|\s*\\(?:begin|end|\w+rule|centering).*|\"?sep=.\"?"
)
# R's prompts and knitr's prefix, a bullet, and LaTeX's row ends.
_MARGINS = re.compile(r"^(?:> |#[#>] |[•·] ?)|\\hline|\\\\")
_BORDERS = re.compile(r"^ *(?:\d+\. )?\|(.*)\| *$")
_CUT_SHORT = re.compile(r"# . (?:with )?[\d,]+ more rows| ?\[ reached |\.\.+(?: +\.\.\.)+ *$")
_R_INDEX = re.compile(r" *\[(\d+)\] ")
_R_RANGE = re.compile(r"(?<=<-) ?(?:c\()?(\d{1,4}):(\d{1,4})\)?\s*$")
_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_ASSIGNED = re.compile(r"([^\W\d][^=:,;{}\n]*?)[\"']?\s*(?:=|<-|:)\s*(?:[\w.]*\(?)$")
_PAIR_LABEL = re.compile(r"(?:\n[^\W\d]* ?|[^\W\d] ?)\d{1,6}[.):=\s]{0,9}$")  # 3) or P3 or Student 3:
_HALF_PAIR = re.compile(r"[(\[][-−$]?\d[\d.]*,.*|\d[,; ]+[-−$]?[\d.]+[)\]]")
_NEXT_LIST = re.compile(r"(?<=\d)[.,; ]+(?:and )?(?=[^\W\d][^\d=:\n]{0,60}[=:] ?[-−$]?[\d.]+[,; ]+[-−$]?\d)")


def grid_of(text: str, most: int, is_csv: bool) -> Grid:
    lines = _lines(text)
    if len(lines) > 4 * (most + TITLE_ROWS):  # too many even with a cell to a line
        raise too_many(most)
    return _in_brackets(lines) or _regrouped(split_lines(_one_list_to_a_line(lines), is_csv))


def _lines(text: str) -> list[Line]:
    lines: list[tuple[int, list[str]]] = []
    if "\\\\" in text:  # LaTeX
        text = text.replace(" & ", "\t")
    for number, line in enumerate(text.replace("│", "|").splitlines(), 1):
        line = _R_RANGE.sub(_written_out, _BORDERS.sub(r"\1", _MARGINS.sub("", line)))
        if _CUT_SHORT.match(line):
            raise refusal(number, "some rows were left out of this printout", "Print and copy them all.")
        index = _R_INDEX.match(line)
        if index and index[1] != "1" and lines:  # R wraps a long vector
            lines[-1][1].append(line[index.end() :])
        elif not _NO_CONTENT.fullmatch(line):
            lines.append((number, [line[index.end() if index else 0 :]]))
    return [(number, " ".join(parts)) for number, parts in lines]


def _written_out(span: re.Match[str]) -> str:
    return f" c{tuple(range(int(span[1]), int(span[2]) + 1))}"


def _one_list_to_a_line(lines: list[Line]) -> list[Line]:
    """x = 1, 2, 3 and y = 4, 5, 6"""
    if len(lines) > 3:
        return lines
    return [(number, part) for number, text in lines for part in _NEXT_LIST.split(text)]


def _in_brackets(lines: list[Line]) -> Grid | None:
    """Pairs such as (1, 2), or lists such as x <- c(1, 2, 3)."""
    text = "\n".join(line for _, line in lines)
    groups = [match for match in _BRACKETS.finditer(text) if _holds_values(match[1])]
    gaps = [text[one.end() : other.start()] for one, other in pairwise(groups)]
    # With numbers between most of them, it is a table that has brackets in one column.
    if not gaps or sum(len(re.findall(r"\d+", gap)) > 1 for gap in gaps) * 2 > len(gaps):
        return None
    breaks = [match.start() for match in re.finditer("\n", text)]
    before, after = text[: groups[0].start()], text[groups[-1].end() :]
    inside = [(lines[bisect(breaks, each.start())][0], " ".join(each[1].split())) for each in groups]
    names = [match[1] for gap in (before, *gaps) if (match := _ASSIGNED.search(gap[-200:]))]
    if len(names) == len(inside) and any(len(re.findall(r"[\d.]+", each)) > 2 for _, each in inside):
        return Grid(list(map(_named_list, names, inside)), "\t")

    # A pair that lost a bracket or a number must not drop out unseen.
    strays = [(number, _PAIR_LABEL.sub("", gap)) for (number, _), gap in zip(inside[1:], gaps, strict=True)]
    for (number, _), edge in ((inside[0], before), (inside[-1], after)):
        strays += [(number, each) for each in _HALF_PAIR.findall(edge)]
    for number, stray in strays:
        if re.search(r"\d", stray):
            problem = quoted(stray.strip(" ,;\n")) + " is not a pair"
            raise refusal(number, problem, "Write every point like (2, 65).")
    return Grid([*_introduction(before), *split_lines(inside).rows], ",")


def _named_list(name: str, line: Line) -> Row:
    bare = re.split(r"\((?![^(]*\))", name)[-1].strip("\"' ")  # data.frame(x
    return Row(line[0], [bare, *(cell for row in split_lines([line]).rows for cell in row.cells)])


def _introduction(text: str) -> list[Row]:
    """The headings, if the words before the pairs have some, as in (hours, score); or else a title."""
    if named := [each for each in _BRACKETS.findall(text) if re.fullmatch(r"[^,;]+[,;][^,;]+", each)]:
        return [Row(0, [each.strip() for each in re.split("[,;]", named[-1])])]
    title = text.strip(" \n[{(:")
    return [Row(0, [f"{title}:"])] if title else []


def _holds_values(text: str) -> bool:
    parts = [part for part in re.split(r"[,;\s]+", text) if part]
    return len(parts) > 1 and 2 * count_numbers(parts) > len(parts) - sum(map(is_missing, parts))


def _regrouped(grid: Grid) -> Grid:
    """A copy from a PDF or a web page may put each cell on its own line, or all of them on one."""
    rows = [row for row in grid.rows if row.cells[1:] or not TITLE.match(row.cells[0])]
    filled = [row for row in rows if any(map(is_quantity, row.cells))]
    if len(filled) == 1 and grid.separator == SPACES:
        rows = [Row(row.number, [cell]) for row in rows for cell in row.cells]
    elif any(len(row.cells) > 1 for row in rows) and not _is_under_names(rows):
        return grid
    regrouped: list[Row] = []
    for is_value, run in groupby(rows, lambda row: is_quantity(row.cells[0]) or is_missing(row.cells[0])):
        found = list(run)
        if is_value:
            label = regrouped.pop().cells if regrouped else []
            regrouped.append(Row(found[0].number, [*label, *(cell for row in found for cell in row.cells)]))
        else:
            regrouped += found
    return Grid(regrouped, LINES)


def _is_under_names(rows: list[Row]) -> bool:
    """Each list is on the line after its own name."""
    return (
        4 <= len(rows) <= 8
        and not len(rows) % 2
        and all(
            len(name.cells) == 1 and not is_quantity(name.cells[0]) and is_number(values.cells[0])
            for name, values in zip(rows[::2], rows[1::2], strict=True)
        )
    )
