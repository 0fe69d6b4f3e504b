"""Text as rows, when it is not laid out as a table: pairs, lists in code, or one value to a line."""

import re
from bisect import bisect
from itertools import groupby, pairwise

from grader.errors import quoted
from grader.sheets.data.numbers import count_numbers, is_missing, is_number, is_quantity
from grader.sheets.data.records import LINES, SPACES, Grid, refusal, text_of, too_many
from grader.sheets.data.splitting import TITLE, Line, split_lines
from grader.sheets.tables import TITLE_ROWS, Row

# Rules, fences, a tibble's types, the size that pandas prints, LaTeX, and Excel's note of its separator.
_NO_CONTENT = re.compile(
    r"[-=+|:,;_─━═┼├┤┌┐└┘┬┴\s]*|\s*(?:```|~~~)\w*\s*|(?:\s*<\w+>)+\s*|\[\d+ rows x \d+ columns\]"
    r"|\s*\\(?:begin|end|\w+rule|centering).*|\"?sep=.\"?"
)
# R's prompts and knitr's prefix, a bullet, LaTeX's row ends, and the borders of a drawn table.
_MARGINS = re.compile(r"^(?:> |#[#>] |[•·] ?| *\|)|\\hline|\\\\|\| *$")
_R_INDEX = re.compile(r" *\[(\d+)\] ")
_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_ASSIGNED = re.compile(r"([^\W\d][^=:,;{}\n]*?)[\"']?\s*(?:=|<-|:)\s*(?:[\w.]*\(?)$")
_ENUMERATOR = re.compile(r"^[^\W\d]* ?\d+[.):]? ", re.MULTILINE)
_NEXT_LIST = re.compile(r"(?<=\d)[.,; ]+(?:and )?(?=[^\W\d][^\d=:\n]{0,60}[=:] ?[-−$]?[\d.]+[,; ]+[-−$]?\d)")


def grid_of(text: str, most: int) -> Grid:
    lines = _lines(text)
    if len(lines) > 4 * (most + TITLE_ROWS):  # too many even with a cell to a line
        raise too_many(most)
    return _in_brackets(lines) or _regrouped(split_lines(_one_list_to_a_line(lines)))


def _lines(text: str) -> list[Line]:
    lines: list[tuple[int, list[str]]] = []
    for number, line in enumerate(text.replace("│", "|").splitlines(), 1):
        line = _MARGINS.sub("", line)
        index = _R_INDEX.match(line)
        if index and index[1] != "1" and lines:  # R wraps a long vector
            lines[-1][1].append(line[index.end() :])
        elif not _NO_CONTENT.fullmatch(line):
            lines.append((number, [line[index.end() if index else 0 :]]))
    return [(number, " ".join(parts)) for number, parts in lines]


def _one_list_to_a_line(lines: list[Line]) -> list[Line]:
    """x = 1, 2, 3 and y = 4, 5, 6"""
    if len(lines) > 3:
        return lines
    return [(number, part) for number, text in lines for part in _NEXT_LIST.split(text)]


def _in_brackets(lines: list[Line]) -> Grid | None:
    """Pairs such as (1, 2), or lists such as x <- c(1, 2, 3)."""
    text = "\n".join(line for _, line in lines)
    groups = [match for match in _BRACKETS.finditer(text) if _holds_values(match[1])]
    if len(groups) < 2:
        return None
    gaps = [text[one.end() : other.start()] for one, other in pairwise(groups)]
    if sum(len(re.findall(r"\d+", gap)) > 1 for gap in gaps) * 2 > len(gaps):
        return None  # a table with brackets in one column
    breaks = [match.start() for match in re.finditer("\n", text)]
    before, after = text[: groups[0].start()], text[groups[-1].end() :]
    names = [_ASSIGNED.search(gap[-200:]) for gap in (before, *gaps)]
    inside = [(lines[bisect(breaks, each.start())][0], " ".join(each[1].split())) for each in groups]
    if all(names) and max(len(re.findall(r"[\d.]+", each)) for _, each in inside) > 2:
        rows = [
            Row(
                line[0],
                [re.split(r"\((?![^(]*\))", name[1])[-1].strip("\"' "), *split_lines([line]).rows[0].cells],
            )
            for name, line in zip(names, inside, strict=True)
            if name
        ]
        return Grid(rows, "\t")

    # A pair that lost a bracket or a number must not drop out unseen.
    strays = [_ENUMERATOR.sub("", f".{gap}")[1:] for gap in gaps]
    edges = [re.search(r"[(\[][-−$]?\d[^\n]*|\d[,; ]+[-−$]?[\d.]+[)\]]", each) for each in (before, after)]
    for (number, _), stray in zip(
        [*inside[1:], inside[0], inside[-1]],
        [*strays, *(each[0] if each else "" for each in edges)],
        strict=True,
    ):
        if re.search(r"\d", stray) and not re.search(r"[^\W\d]\w*\d\W*$", stray):
            problem = quoted(stray.strip(" ,;\n")) + " is not a pair"
            raise refusal(number, problem, "Write every point like (2, 65).")
    grid = split_lines(inside)
    header = [each for each in _BRACKETS.findall(before) if re.fullmatch(r"[^,;]+[,;][^,;]+", each)]
    preamble = [Row(0, [each.strip() for each in re.split("[,;]", header[-1])])] if header else []
    intro = before.strip(" \n[{(")
    return Grid(
        [*[Row(0, [intro.rstrip(":") + ":"])] * bool(intro and not header), *preamble, *grid.rows], ","
    )


def _holds_values(text: str) -> bool:
    parts = [part for part in re.split(r"[,;\s]+", text) if part]
    return len(parts) > 1 and 2 * count_numbers(parts) > len(parts) - sum(map(is_missing, parts))


def _regrouped(grid: Grid) -> Grid:
    """A copy from a PDF or a web page may put each cell on its own line, or all of them on one."""
    rows = [row for row in grid.rows if not TITLE.match(text_of(row))]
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
