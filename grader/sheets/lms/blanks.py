"""Which of a question's [brackets] are blanks, in Canvas and Blackboard. Others hold its id, or a unit."""

import re
from collections.abc import Collection, Iterable
from itertools import islice

from grader.sheets.tables import column_key

_BRACKETS = re.compile(r"\[([\w.-]+)\]")
# The LMS's own comma has no space after it, and is outside any interval.
_JOIN = re.compile(r"(?<!\\),(?! )(?![^()\[\]]{0,80}[)\]])")
_DECIMAL_COMMA = re.compile(r"[^,.]*\d,\d[^,.]*")
_SAMPLE = 200


def named_blanks(text: str, answers: Iterable[str], ids: Collection[str]) -> list[str]:
    """The text that leads up to each blank, with its name. Nothing unless the answers bear out several."""
    brackets = list(_BRACKETS.finditer(text))
    tags = [each for each in brackets if column_key(each[1]) in ids]
    others = [each for each in brackets if column_key(each[1]) not in ids]
    is_labelled = len(tags) == 1 and tags[0].start() == 0
    readings = [others] if is_labelled else [brackets, others, tags]
    if not (readings := [each for each in readings if len(each) > 1]):
        return []
    cells = list(islice(filter(None, answers), _SAMPLE))
    # "-0,414" may be one answer or two, so it is no evidence.
    counts = [len(_JOIN.findall(cell)) + 1 for cell in cells if not _DECIMAL_COMMA.fullmatch(cell)]
    blanks = max(readings, key=lambda each: counts.count(len(each)))
    if counts:
        is_split = 2 * counts.count(len(blanks)) >= len(counts) or 2 < max(counts) <= len(blanks)
    else:
        is_split = len(tags) != 1 or not cells
    ends = [each.end() for each in blanks] if is_split else []
    return [text[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
