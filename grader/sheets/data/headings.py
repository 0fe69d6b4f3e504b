"""What a heading says: a name, a unit, and which variable it speaks of."""

import re
import unicodedata
from itertools import combinations, pairwise
from typing import NamedTuple

from grader.sheets.data.numbers import FOOTNOTE
from grader.sheets.tables import column_key

_LONGEST = 200
_AXIS = r"(?P<axis>[xy])(?:_?i|[- _](?:values?|axis|variable|data))?"
_ROLE = r"(?P<axis>independent|explanatory|predictor|dependent|response)"
_MARKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^(?P<axis>[xy]) ?= ?",
        rf"[(\[] ?{_AXIS} ?[)\]](?![\d^])",  # Score (y)
        r"^(?P<axis>[xy])_(?!hat|bar|sq|pred|fit)(?=[a-z]{3})",  # y_score
        r"^.*\bthe (?P<axis>[xy])[- ]values?(?: are)?$",
        # y: score
        rf"^{_AXIS}(?:$| ?[:,] ?| [-–] (?=[a-z]{{4}})| ?(?=[(\[])| (?!hat|bar|sq|[xy]\b)(?=[a-z]))",
        r"(?<=[^\W\d]{2}|.[)\]\d])(?: ?[,=:] ?|[ _])(?P<axis>[xy])(?= ?[(\[]|$)",  # Score, y
        rf"[(\[]{_ROLE}(?: variable)?[)\]]",
        rf"^{_ROLE} variable:?",
        rf"^(?!response){_ROLE}$",
    )
]
_FUNCTION = re.compile(r"(?:ln|log\d*|sqrt) ?\([^()]*\)", re.IGNORECASE)  # its brackets hold no unit or axis
_UNIT = re.compile(r"[(\[](?:in )?([^()\[\]]*)[)\]]")
_FILLERS = frozenset("a an the of in on at to by for per and number no num avg average mean total".split())  # noqa: SIM905
_SHORT_FORMS = {"hr": "hour", "yr": "year", "wt": "weight", "ht": "height", "pt": "point", "lb": "pound"}
_SENTENCE = re.compile(r"[:.?]$|\b(?:vs|versus|against|by|and|is|are|data|table)\b", re.IGNORECASE)
_MOST_WORDS = 12


class Names(NamedTuple):
    """What a variable is known to be called."""

    names: tuple[str, ...] = ()
    unit: str = ""


class Heading(NamedTuple):
    name: str = ""
    unit: str = ""
    axis: str = ""  # x or y, if it says so itself


def parse_heading(text: str) -> Heading:
    name, axis = " ".join(text[:_LONGEST].replace("**", "").split()).strip("\"'`*:= "), ""
    if not name.isascii():  # PDFs set x in mathematical italics, but m² must stay
        name = "".join(each if each in "²³" else unicodedata.normalize("NFKC", each) for each in name)
    name = re.sub(FOOTNOTE, "", name)
    if re.fullmatch(r"[fg]\(x\)", name):
        return Heading(axis="y")
    mark = next(filter(None, (pattern.search(name) for pattern in _MARKS)), None)
    if mark and not _FUNCTION.fullmatch(name):
        axis = "y" if mark["axis"].casefold() in ("y", "dependent", "response") else "x"
        name = f"{name[: mark.start()]} {name[mark.end() :]}"
    if _FUNCTION.fullmatch(name.strip()):
        return Heading(name.strip(), "", axis)
    unit = _UNIT.search(name)
    name = " ".join(_UNIT.sub(" ", name).split()).strip(",:= ")
    return Heading(name, unit[1].strip() if unit else "", axis)


def _words(text: str) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_LONGEST])
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).casefold()
    words = re.findall(r"[^\W\d_]+|\d+|[$€£%]", unaccented)
    singular = (word.removesuffix("s") if len(word) > 2 else word for word in words if word not in _FILLERS)
    return {_SHORT_FORMS.get(word, word) for word in singular}


def _is_like(one: str, other: str) -> bool:
    """The same word, its abbreviation (temp) or another form of it (study, studied)."""
    short, long = sorted((one, other), key=len)
    return one == other or (len(short) > 2 and long.startswith(short[:-1] if len(short) > 4 else short))


def is_named(text: str, name: str) -> bool:
    """Whether the heading is this very name, with or without a unit and an axis."""
    return column_key(name) in (column_key(text), column_key(parse_heading(text).name))


def likeness(text: str, variable: Names) -> float:
    """The share of the heading's words that are among those of the variable's names and unit."""
    heading = parse_heading(text)
    words, known = (
        _words(f"{heading.name} {heading.unit}"),
        _words(variable.unit).union(*map(_words, variable.names)),
    )
    return sum(any(_is_like(word, each) for each in known) for word in words) / max(len(words), 1)


def split_headings(line: str, count: int) -> list[list[str]]:
    """The ways to cut a line into this many headings: one, if its punctuation or capitals show how."""
    if len(line) > _LONGEST * count:
        return []
    line = re.sub(r"^\(([^()]*)\)$", r"\1", line.strip())  # (x, y)
    for separator in (r"\t|;|\|", r"\s{2,}", r",(?![^(]*\))(?! ?[xy]\b(?! ?=))", r",(?![^(]*\))"):
        cells = [cell.strip() for cell in re.split(separator, line.strip())]
        if len(cells) == count and not any(map(_SENTENCE.search, cells)):
            return [cells]
    # A bracket, a number, or a letter after a comma belongs to the word before it.
    words = re.findall(
        r'"[^"]*"|[^\s=]+(?:\s*=\s*\S+)?(?:\s*[(\[][^)\]]*[)\]]|(?<=,)\s+[xy]\b|\s+\d+\b)*', line
    )
    if _SENTENCE.search(line) or len(words) < count:
        return []
    if len(words) == count or len(words) > _MOST_WORDS:
        return [words] * (len(words) == count)
    gaps = range(1, len(words))
    for cuts in (
        [at for at in gaps if re.match(r"[xy] ?[=:]", words[at], re.IGNORECASE)],
        [
            at
            for at in gaps
            if re.search(r"[)\]]$|\b[xy]$", words[at - 1]) and not re.match(r"[xy]$", words[at])
        ],
        [at for at in gaps if words[at][0].isupper()],
    ):
        if len(cuts) == count - 1:
            return [_cut(words, cuts)]
    likely = [at for at in gaps if not words[0][0].isupper() or words[at][0].isupper()]
    likely = [
        at for at in likely if not {words[at - 1].casefold(), words[at].casefold()} & {"of", "in", "per"}
    ]
    return [_cut(words, list(cuts)) for cuts in combinations(likely, count - 1)]


def _cut(words: list[str], cuts: list[int]) -> list[str]:
    return [" ".join(words[start:end]) for start, end in pairwise([0, *cuts, len(words)])]


def definitions(text: str) -> dict[str, str]:
    """The names in a line such as "Let x = hours and y = score", in its order."""
    pattern = r"\b([xy]) ?(?:=|:| is | be | represents? | denotes? ) ?(?:the )?([^\W\d][^,;.=:\n]{2,80}?)"
    found = re.findall(pattern + r"(?=[,;.:\n]| and | [xy] ?[=:]|$)", text, re.IGNORECASE)
    return {axis.lower(): name.strip() for axis, name in found}
