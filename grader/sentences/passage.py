"""A student's text as a row of roles, and the patterns that rules look for in it.

A pattern is a regular expression over roles: `PER EXTRA? [X XU]`. An underscore is any one word of the same
clause, and a full stop any one word of the same sentence.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from math import copysign

from grader.sentences import glossary
from grader.sentences.lexicon import OWN_ROLES, Lexicon, Token

# One character for each role, so that a place in the row is a place among the tokens.
_LETTERS = {role: chr(0x100 + place) for place, role in enumerate((*glossary.ROLES, *OWN_ROLES))}
_CLAUSE_ENDS = ("STOP", "COMMA", "BUT", "SO", "BECAUSE")
_GROUPS = {
    "NAME": "X Y V XLETTER YLETTER",
    "ANYUNIT": "XU YU U UNIT OTHERU PERCENT",
    "MOVE": "UP DOWN EXTRA CHANGE DIFFERENCE",
    "HEDGE": "PREDICT MEAN TYPICAL ABOUT LIKELY",
    "NOUN": "THING UNKNOWN",
    "BREAK": " ".join(_CLAUSE_ENDS),
}
_GROUP_LETTERS = {name: "".join(_LETTERS[role] for role in roles.split()) for name, roles in _GROUPS.items()}


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    def letters(roles: str) -> str:
        return "".join(_GROUP_LETTERS.get(role) or _LETTERS[role] for role in roles.split())

    pattern = pattern.replace("_", "[^BREAK]").replace(".", "[^STOP]")
    return re.compile(
        re.sub(
            r"\[(\^?)([A-Z ]+)\]|([A-Z]+)| ",
            lambda match: "" if match[0] == " " else f"[{match[1] or ''}{letters(match[2] or match[3])}]",
            pattern,
        )
    )


class Passage:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.words = list(lexicon.tokens(text))
        self.tokens = _joined((token for token in self.words if token.role not in glossary.SILENT), lexicon)
        self._row = "".join(_LETTERS[token.role] for token in self.tokens)

    def __getitem__(self, place: int) -> Token:
        return self.tokens[place]

    def matches(self, pattern: str) -> Iterator[re.Match[str]]:
        return _compiled(pattern).finditer(self._row)

    def places(self, pattern: str) -> list[int]:
        """Where each match starts, or its first group if it has one."""
        return [match.start(match.lastindex or 0) for match in self.matches(pattern)]

    def has(self, pattern: str) -> bool:
        return _compiled(pattern).search(self._row) is not None

    def affirms(self, pattern: str) -> bool:
        return any(not self.is_negated(place) for place in self.places(pattern))

    def denies(self, pattern: str) -> bool:
        return any(self.is_negated(place) for place in self.places(pattern))

    def after(self, place: int, pattern: str) -> re.Match[str] | None:
        """The pattern, if it comes straight after this place."""
        return _compiled(pattern).match(self._row, place + 1, place + 30)

    def before(self, place: int, pattern: str) -> re.Match[str] | None:
        """The pattern, if it ends just before this place."""
        return _compiled(f"(?:{pattern})$").search(self._row, max(0, place - 16), place)

    def is_percentage(self, place: int) -> bool:
        unit = self.tokens[place + 1].unit if place + 1 < len(self.tokens) else None
        return (
            unit is not None and unit.kind == "share" and self.tokens[place + 1].word not in ("point", "pts")
        )

    @cached_property
    def may_name_more(self) -> bool:
        """True if a word that no rule knows, or one that is passed over, could be naming a variable."""
        return self.has("[NOUN V U]") or any(token.role == "VAGUE" for token in self.words)

    def is_negated(self, place: int) -> bool:
        return self._negations[place]

    @cached_property
    def sentence_of(self) -> list[int]:
        stops = self._row.split(_LETTERS["STOP"])
        return [number for number, sentence in enumerate(stops) for _ in range(len(sentence) + 1)]

    @cached_property
    def _negations(self) -> list[bool]:
        """A "not" reaches to the end of its clause or bracket, and a second one undoes it."""
        negations, is_negated, outer = [], False, False
        for place, token in enumerate(self.tokens):
            if token.role == "OPEN":
                outer, is_negated = is_negated, False
            elif token.role == "CLOSE":
                is_negated = outer
            elif token.role in _CLAUSE_ENDS or (is_negated and self.after(place - 1, _NEW_CLAUSE)):
                is_negated = False
            negations.append(is_negated)
            is_negated = token.word == "nor" or is_negated != (token.role == "NOT")
        return negations


_NEW_CLAUSE = "AND [WE IT THIS CONCLUDE IS WILL CAN SHOULD MAY NOT HAS] | WHEN [WE IT THIS NUM P] | IT IS"


def _is_measured(tokens: list[Token]) -> bool:
    return any(token.role in ("X", "Y", "XU", "YU", "U") for token in tokens)


def _is_one_more(row: list[Token]) -> bool:
    words = [token.word for token in row[-2:]]
    is_extra = [token.role for token in row[-2:]] == ["PER", "EXTRA"]
    return is_extra or (
        len(words) == 2 and row[-2].value == 1 and words[1] in ("more", "extra", "additional")
    )


def _compound(row: list[Token], unit: Token) -> tuple[int, list[Token]] | None:
    """For the last unit of "2 dollars and 59 cents": where that starts, and the same as 2.59 dollars."""
    start = -4 if [token.role for token in row[-2:-1]] == ["AND"] else -3
    if len(row) < -start or not unit.unit or {row[start].role, row[-1].role} != {"NUM"}:
        return None
    whole, larger, part = row[start], row[start + 1], row[-1]
    if not larger.unit or (larger.unit.kind, larger.role) != (unit.unit.kind, unit.role):
        return None
    share = unit.unit.size / larger.unit.size
    if share >= 1 or not 0 < part.value * share < 1 or whole.value % 1:
        return None
    value = whole.value + copysign(part.value * share, whole.value)
    return start, [whole._replace(value=value, place=part.place * share), larger]


def _joined(tokens: Iterable[Token], lexicon: Lexicon) -> list[Token]:
    """One number for "3.2 thousand" or "1 min 51 sec", and one token for the several words of a name."""
    row: list[Token] = []
    for token in tokens:
        last = row[-1] if row else Token("STOP")
        if token.role == "SCALE" and last.role == "NUM":
            is_range = [each.role for each in row[-3:-1]] in (["NUM", "TO"], ["NUM", "AND"])
            for place in (-3, -1) if is_range and abs(row[-3].value) < 1000 else (-1,):
                number = row[place]
                row[place] = number._replace(
                    value=number.value * token.value, place=number.place * token.value
                )
        elif token.role == "SCALE":
            row[len(row) - (last.role == "A") :] = [Token("NUM", token.word, token.value, 1)]
        elif total := _compound(row, token):
            row[total[0] :] = total[1]
        elif {last.role, token.role} in ({"X"}, {"Y"}, {"X", "V"}, {"Y", "V"}):
            row[-1] = token if last.role == "V" else last
        elif token.word in lexicon.denominators and last.role in ("PER", "A") and _is_measured(row[-2:-1]):
            row.pop()
        elif (
            lexicon.size
            and last.word in ("bigger", "larger", "smaller")
            and token.role in ("THING", "UNKNOWN")
        ):
            row.append(Token(lexicon.size, token.word))
        elif lexicon.is_counted and token.role in ("THING", "UNKNOWN") and _is_one_more(row):
            row.append(Token("XU", token.word, unit=lexicon.scales["X"].unit))
        elif token.word == "point" and last.role not in ("NUM", "PER", "UP", "DOWN", "EXTRA", "A", "IN"):
            row.append(Token("DATA", token.word))
        else:
            row.append(token)
    return row
