"""The cells of an xlsx workbook as the text that was typed into them."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from grader.errors import Fault, InputError
from grader.sheets.files import too_large

_UNCALCULATED = re.compile(rb"<c (?![^>]*t=\"str\")[^>]*><f>[^<]*</f>(<v ?/>|<v></v>)?</c>")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # A damaged workbook can fail in the zip, XML or openpyxl layers.
        problem = "this is not a readable xlsx workbook"
        raise InputError(Fault(path, "", problem, "Open it, and save it again as xlsx or CSV.")) from None


def worksheets(path: Path, content: bytes, limit: int) -> Iterator[Iterator[list[str]]]:
    with _reading(path), warnings.catch_warnings(action="ignore"):
        archive = ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise too_large(path, limit)
        workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        # A program that writes a workbook may leave its formulas uncalculated, and those are not blanks.
        parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
        has_gaps = any(_UNCALCULATED.search(part) for part in parts)
        formulas = load_workbook(io.BytesIO(content), read_only=True) if has_gaps else None
    visible = (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible")
    if formulas is None:
        return (_rows(path, sheet) for sheet in visible)
    return (map(_filled_in, _rows(path, sheet), _rows(path, formulas[sheet.title])) for sheet in visible)


def _filled_in(values: list[str], formulas: list[str]) -> list[str]:
    return [value or formula for value, formula in zip(values, formulas, strict=True)]


def _rows(path: Path, sheet: Any) -> Iterator[list[str]]:
    with _reading(path):
        sheet.reset_dimensions()  # Some exporters state a size that would cut the sheet short.
        for row in sheet.iter_rows():
            yield [_text(cell) for cell in row]


def _unescaped(text: str) -> str:
    """Excel stores a carriage return as _x000D_, and openpyxl leaves it so."""
    if "_x" not in text:
        return text
    # An emoji is escaped in two halves, and one half alone cannot be written to a file.
    whole = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole.replace("\r\n", "\n")


def _text(cell: Any) -> str:
    """Dates and errors such as #NAME? come through as text, so that a person gets to see them."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _unescaped(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if value == int(value) and set(cell.number_format) == {"0"}:
        return str(int(value)).zfill(len(cell.number_format))  # an id shown as 001234
    if cell.number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    return str(value) if isinstance(value, int) else f"{value:.15g}"
