"""The tables of an HTML file, such as Moodle's download, as rows of text."""

import re
from html.parser import HTMLParser
from pathlib import Path

from grader.errors import Fault, InputError

_START = re.compile(r"\s*<(?:!doctype html|!--|\?xml|html|head|meta|body|table)", re.IGNORECASE)
_WIDEST_SPAN = 50


def is_html(text: str) -> bool:
    return bool(_START.match(text))


def html_tables(path: Path, text: str) -> list[list[list[str]]]:
    parser = _Parser()
    parser.feed(text)
    if parser.depth:
        place = f"row {len(parser.tables[-1]) or 1}"
        raise InputError(Fault(path, place, "the file ends in the middle of its table", "Download it again."))
    if not parser.tables:
        raise InputError(Fault(path, "", "this page has no table", "Download the table, and give that file."))
    return parser.tables


class _Parser(HTMLParser):
    """A table inside a cell is only more of that cell's text."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[str]]] = []
        self.depth = 0
        self._cell: list[str] | None = None
        self._span = 1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.depth += 1
            if self.depth == 1:
                self.tables.append([])
        elif self.depth == 1 and tag in ("tr", "td", "th"):
            self._end_cell()  # HTML lets the closing tags be left out.
            if tag == "tr" or not self.tables[-1]:
                self.tables[-1].append([])
            if tag != "tr":
                span = dict(attrs).get("colspan") or ""
                self._span = min(int(span), _WIDEST_SPAN) if re.fullmatch(r"[0-9]{1,4}", span) else 1
                self._cell = []
        elif tag in ("br", "p", "div", "li", "tr", "td", "th"):
            self.handle_data("\n")
        elif tag == "sup":
            self.handle_data("^")

    def handle_endtag(self, tag: str) -> None:
        if self.depth == 1 and tag in ("table", "tr", "td", "th"):
            self._end_cell()
        if self.depth and tag == "table":
            self.depth -= 1

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self._cell.append(data)

    def _end_cell(self) -> None:
        if self._cell is not None:
            self.tables[-1][-1] += ["".join(self._cell).replace("\r\n", "\n"), *[""] * (self._span - 1)]
        self._cell = None
