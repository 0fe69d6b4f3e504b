"""The templates, any of which an instructor's folder can override."""

import traceback
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    select_autoescape,
)

from grader.errors import Fault, InputError
from grader.render.answers import overall
from grader.render.figures import in_characters
from grader.render.notation import as_equation
from grader.render.numbers import show_points

BUILT_IN = Path(str(files("grader.templates")))
_KINDS = (".html", ".css", ".svg", ".js", ".txt", ".typ")


def built_in_templates() -> list[Path]:
    """Less those of the instructor's own page, which cannot be overridden."""
    found = sorted(path for path in BUILT_IN.iterdir() if path.suffix in _KINDS)
    return [path for path in found if path.suffix == ".txt" or not path.name.startswith("review")]


def environment(overrides: Path | None = None) -> Environment:
    if overrides is None:
        return _built_in_environment()
    names = [path.name for path in built_in_templates()]
    if not any((overrides / name).is_file() for name in names):
        remedy = f"Put one of {', '.join(names)} in it; 'grader templates DIR' writes copies to start from."
        raise InputError(Fault(overrides, "", "this is not a folder with templates in it", remedy))
    return _environment([overrides, BUILT_IN])


@cache
def _built_in_environment() -> Environment:
    return _environment([BUILT_IN])


def _in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Ours never change, and Jinja's live view of them slows every page and import."""
        return {**self.globals, **(d or {})}


def _environment(folders: list[Path]) -> Environment:
    # The prefix lets an override extend the template that it replaces.
    originals = PrefixLoader({"default": FileSystemLoader(BUILT_IN)})
    jinja = _Environment(
        loader=ChoiceLoader([FileSystemLoader(folders, encoding="utf-8-sig"), originals]),
        autoescape=select_autoescape(["html", "svg"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    jinja.filters |= {
        "points": show_points,
        "as_equation": as_equation,
        "overall": overall,
        "in_characters": in_characters,
        "in_columns": _in_columns,
    }
    return jinja


def is_in_an_override(error: Exception) -> bool:
    """Whether it arose in an instructor's template."""
    files = (Path(frame.filename) for frame in traceback.extract_tb(error.__traceback__))
    return any(file.suffix in _KINDS and file.parent != BUILT_IN for file in files)


@contextmanager
def blaming(overrides: Path | None) -> Iterator[None]:
    """Report a failure inside an instructor's template as theirs, with its line."""
    try:
        yield
    except (InputError, OSError):
        raise
    except Exception as error:
        if overrides is None:
            raise
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if Path(frame.filename).parent == overrides]
        file, place = (theirs[-1].filename, f"line {theirs[-1].lineno}") if theirs else (overrides, "")
        remedy = "Correct it and save it as UTF-8, or remove it to use the built-in one."
        raise InputError(Fault(file, place, f"the template failed ({error})", remedy)) from None


@lru_cache(maxsize=64)
def macros(jinja: Environment, name: str) -> Any:
    """An instructor's copy of a file need not have every macro: the built-in ones fill the gaps."""
    template = jinja.get_template(name)
    if Path(template.filename or "").parent == BUILT_IN:
        return template.module
    return SimpleNamespace(**vars(jinja.get_template(f"default/{name}").module) | vars(template.module))
