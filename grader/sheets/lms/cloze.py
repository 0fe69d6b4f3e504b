"""Moodle's cloze answers, which run together as "part 1: a; part 2: b" with nothing escaped."""

import re
from collections.abc import Collection
from functools import lru_cache

_FIRST_PART = re.compile(r"([^\W\d]+)\s1(\s?):")
_WORDS = ("part", "teil", "partie", "parte")
_TYPED_BLANK = "_____"
_BLANK = re.compile(rf"{_TYPED_BLANK}|\{{[^{{}};]*;[^{{}}]*\}}")  # or a menu of options

Parts = list[tuple[int, str]]


def numbered_parts(typed: str) -> Parts:
    """Each label's number, with what follows it. Nothing if this is no cloze answer."""
    first = _FIRST_PART.match(typed)
    if first is None:
        return []
    pieces = re.split(rf"(?:^|;\s){first[1]}\s([1-9][0-9]?){first[2]}:", typed)
    parts = [(int(number), part.strip()) for number, part in zip(pieces[1::2], pieces[2::2], strict=True)]
    return parts if len(parts) > 1 or first[1].casefold() in _WORDS else []


def blank_count(text: str, seen: Collection[int]) -> int:
    """From the question's text, and the highest label in each of its answers. Either may have been cut."""
    shown = len(_BLANK.findall(text))
    return next((each for each in (shown, text.count(_TYPED_BLANK)) if each in seen), max(shown, *seen))


@lru_cache(maxsize=1000)
def blank_texts(text: str, count: int) -> list[str]:
    """The text that leads up to each blank."""
    for texts in (_BLANK.split(text), text.split(_TYPED_BLANK)):
        if len(texts) == count + 1:
            return [each.strip() for each in texts[:-1]]
    return [""] * count
