"""The placeholders and images in an author's story and prompts."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from grader.errors import InputError, nearest, quoted
from grader.sheets.files import read_bytes
from grader.spec.document import FILE_LIMIT, Document, Location
from grader.spec.schema import GIVEN_NAMES
from grader.stats.graph import Setting
from grader.stats.solver import Solution

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Braces straight after a LaTeX command or a subscript, as in \hat{y}, are the author's own.
_PLACEHOLDER = re.compile(r"(\\[A-Za-z]+|[_^}])?\{(\w+)\}")
_NAMES = [*GIVEN_NAMES, "at", "observed", "level", "null_value"]
_IMAGE_TYPES = {
    ".png": "png",
    ".jpg": "jpeg",
    ".jpeg": "jpeg",
    ".gif": "gif",
    ".webp": "webp",
    ".svg": "svg+xml",
}


@cache
def markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table")


def without_placeholders(text: str) -> str:
    return fill_placeholders(text, lambda name: " ")


def fill_placeholders(text: str, number: Callable[[str], str]) -> str:
    return _PLACEHOLDER.sub(
        lambda match: number(match[2]) if not match[1] and match[2] in _NAMES else match[0], text
    )


def check_placeholders(
    document: Document, location: Location, text: str, solution: Solution, setting: Setting
) -> None:
    for command, name in _PLACEHOLDER.findall(text):
        if command:
            continue
        if name in _NAMES:
            if solution.value(solution.node(name, setting)) is None:
                document.complain(
                    location, f"{{{name}}} has no value in this problem", "Remove it, or supply it."
                )
        elif len(name) > 2 and (match := nearest(name, _NAMES)):
            document.complain(
                location, f"{{{name}}} is not a number of this problem", f"Did you mean {{{match}}}?"
            )


def embed_images(document: Document, location: Location, text: str) -> dict[str, str]:
    """Pages are self-contained, so each image is read now and travels with the problem."""
    if "![" not in text:
        return {}
    tokens = [child for token in markdown().parse(text) for child in token.children or []]
    images = {}
    for source in (str(token.attrs["src"]) for token in tokens if token.type == "image"):
        path = document.path.parent / unquote(source)
        kind = _IMAGE_TYPES.get(Path(source).suffix.lower())
        if source.startswith("data:"):
            images[source] = source
        elif kind is None or "//" in source or not path.is_file():
            remedy = "Put a PNG, JPEG, GIF, WebP or SVG file beside the problem, and give its name."
            document.complain(location, f"there is no image file {quoted(source)}", remedy)
        else:
            try:
                images[source] = (
                    f"data:image/{kind};base64,{b64encode(read_bytes(path, FILE_LIMIT)).decode()}"
                )
            except InputError as error:
                document.include(error)
    return images
