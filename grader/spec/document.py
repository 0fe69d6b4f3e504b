"""A YAML file as plain text, lists and mappings, remembering the line that each came from."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from grader.errors import Fault, InputError, quoted
from grader.sheets.files import MEGABYTE, decode, read_bytes, too_large

FILE_LIMIT = 5 * MEGABYTE
_DEEPEST = 20
_FENCE = re.compile(r"^(?:```|~~~)[\w \t]*(?=\r?$)", re.MULTILINE)
# Web pages and word processors put no-break spaces where YAML needs plain ones. Those between words stay.
_SPACING = re.compile(r"(?:^|(?<=[:,\[{-]))[ \u00a0\u202f]+", re.MULTILINE)

Location = tuple[str | int, ...]


def _unpasted(text: str) -> str:
    """Without what a copy from a page leaves behind. Every line keeps its number."""
    return _SPACING.sub(lambda spaces: " " * len(spaces[0]), _FENCE.sub("", text))


class Document:
    """Scalars stay text, so that `001234` and `no` mean what they say until the schema converts them."""

    def __init__(self, path: Path, text: str | None = None):
        self.path = path
        self.faults: list[tuple[int, Fault]] = []
        self._lines: dict[Location, int] = {}
        # The items of [ ] lists that only a comma parts from the item before, as the 5 of [1,5, 2,5].
        self.unspaced: set[Location] = set()
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0
        self.text = decode(path, read_bytes(path, FILE_LIMIT)) if text is None else text
        self.content = self._parse(_unpasted(self.text))

    def complain(self, location: Location, problem: str, remedy: str) -> None:
        self._complain_at(self._line_of(location), problem, remedy)

    def fault(self, location: Location, problem: str, remedy: str) -> Fault:
        """For what is found after loading."""
        return Fault(self.path, f"line {self._line_of(location)}", problem, remedy)

    def _line_of(self, location: Location) -> int:
        while location and location not in self._lines:
            location = location[:-1]
        return self._lines.get(location, 1)

    def include(self, error: InputError) -> None:
        """Add the faults of a file that this one names."""
        self.faults += [(FILE_LIMIT, fault) for fault in error.faults]

    def raise_faults(self) -> None:
        if self.faults:
            raise self._error()

    def _error(self) -> InputError:
        return InputError(*(fault for _, fault in sorted(self.faults, key=lambda pair: pair[0])))

    def _complain_at(self, line: int, problem: str, remedy: str) -> None:
        self.faults.append((line, Fault(self.path, f"line {line}", problem, remedy)))

    def _parse(self, text: str) -> dict[str, Any]:
        events = yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        try:
            roots = [
                self._read(next(events), events, ())
                for event in events
                if isinstance(event, yaml.DocumentStartEvent)
            ]
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            start = getattr(error, "context_mark", None)
            problem = f"this is not valid YAML ({getattr(error, 'problem', 'it holds a control character')})"
            if mark and start and start.line != mark.line:
                problem += f", in what starts on line {start.line + 1}"
            remedy = "Indent with spaces, close every bracket, and quote text that has : or { in it."
            self._complain_at(mark.line + 1 if mark else 1, problem, remedy)
            raise self._error() from None
        match [root for root in roots if root != ""]:
            case [dict() as root]:
                return root
        self._complain_at(1, "this is not one problem or assignment", "Run 'grader init' for an example.")
        raise self._error()

    def _read(self, event: Any, events: Iterator[Any], location: Location) -> Any:
        line, size_before = event.start_mark.line + 1, self._size
        self._lines.setdefault(location, line)
        if len(location) > _DEEPEST:
            self._complain_at(
                line, f"this is nested over the limit of {_DEEPEST} deep", "Check the brackets."
            )
            raise self._error()
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                self._complain_at(
                    line, f"*{event.anchor} refers to nothing", "Put quotation marks round the text."
                )
            value, size = self._anchors.get(str(event.anchor), ("", 0))
            self._grow(size)
            return value
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value, end = [], None
            while not isinstance(item := next(events), yaml.SequenceEndEvent):
                if end == (item.start_mark.line, item.start_mark.column - 1):
                    self.unspaced.add((*location, len(value)))
                end = item.end_mark.line, item.end_mark.column
                value.append(self._read(item, events, (*location, len(value))))
        else:
            value = self._read_mapping(events, location)
        self._grow(1 + (len(value) if isinstance(value, str) else 0))
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before
        return value

    def _read_mapping(self, events: Iterator[Any], location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        key_lines: dict[str, int] = {}
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            line = event.start_mark.line + 1
            key = str(self._read(event, events, (*location, ""))).strip().casefold()
            self._lines.setdefault((*location, key), line)
            value = self._read(next(events), events, (*location, key))
            if key in key_lines:
                problem = f"the key {quoted(key)} is repeated from line {key_lines[key]}"
                self._complain_at(line, problem, "Keep only one.")
            elif key == "<<" and isinstance(value, dict):
                merged = value
            else:
                mapping[key] = value
            key_lines.setdefault(key, line)
        return merged | mapping

    def _grow(self, size: int) -> None:
        self._size += size
        if self._size > FILE_LIMIT:
            raise too_large(self.path, FILE_LIMIT)
