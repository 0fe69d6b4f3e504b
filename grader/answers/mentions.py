"""Find each number or interval in running text, with the words on either side of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.answers import messages
from grader.answers.clauses import MAX_CLAUSES
from grader.answers.readings import Unreadable

_NUMBER = r"(?:\d++(?:[.,]\d++|(?<!\.\d) \d{3}(?![\d.]))*+|\.\d++)(?:e[-+]?\d++)?+(?: ?%)?+"
_OPERAND = rf"(?:[-+±(] ?|sqrt ?){{0,6}}{_NUMBER}\)*+"
_SUM = rf"{_OPERAND}(?:(?: ?[-+*/^±] ?| ?x ?(?=\d)|(?=\()){_OPERAND})*+"
_MENTION = re.compile(
    rf"(?<![\w.])(?:(?P<span>\( ?{_SUM}(?:[,;] ?| )(?:{_SUM}|inf)(?: ?\)|(?<=\)))"
    rf"|{_SUM} ?[<>] ?[^\W\d]\w* ?[<>] ?{_SUM}"
    rf"|{_SUM}(?: ?[a-z]\w*)? to {_SUM})"
    rf"|(?:(?<!-)[<>] ?)?{_SUM})"
)
_CLAUSE_END = re.compile(
    r"[,;\n!]|\.(?= |$)|->|\b(?:and|but|while|whereas|which|because|since|meaning|means|although|however)\b"
)
_NEAR = 200


@dataclass(frozen=True, slots=True)
class Mention:
    text: str
    # All that lies between it and its neighbours.
    gap_before: str
    gap_after: str
    is_span: bool

    @property
    def before(self) -> str:
        """The words of its own clause that lead up to it. A label may have a line to itself."""
        return _CLAUSE_END.split(_joined(self.gap_before[-_NEAR:].rstrip(", \n")) + " ")[-1]

    @property
    def after(self) -> str:
        return _CLAUSE_END.split(self.gap_after[:_NEAR])[0]

    @property
    def opens_clause(self) -> bool:
        return bool(_CLAUSE_END.search(_joined(self.gap_before)))

    @property
    def is_bound(self) -> bool:
        return self.text.startswith(("<", ">"))

    @property
    def is_arithmetic(self) -> bool:
        return bool(re.search(r"[\d)] ?[-+*/^(x]|sqrt", re.sub(r"\*10\^-?\d+", "", self.text)))

    @property
    def is_in_formula(self) -> bool:
        """True for the numbers of "n - 2" and of "58.57 - 0.414x", which are no values by themselves."""
        follows_operator = re.search(r"[*/^+] ?\(?$|\w\($|\w-$", self.gap_before[-3:])
        is_subtracted = self.text.startswith(("- ", "+ ")) and re.search(r"[\w)] $", self.gap_before[-2:])
        goes_on = re.match(r" ?(?:[*^+]|x\b|xname\b)|-[a-z]|\([a-z]", self.gap_after)
        return bool(follows_operator or is_subtracted or goes_on)


def _joined(text: str) -> str:
    """In "the correlation between x and y" the clause goes on."""
    return re.sub(r"\b((?:between|of|for) (?:[\w']+ ){1,5})and\b", r"\1with", text)


def mentions_in(text: str) -> list[Mention]:
    places = list(_places(text))
    if len(places) > MAX_CLAUSES:
        raise Unreadable(messages.TOO_LONG)
    ends, starts = [0, *(end for _, end, _ in places)], [*(start for start, _, _ in places), len(text)]
    return [
        Mention(text[start:end], text[ends[index] : start], text[end : starts[index + 1]], is_span)
        for index, (start, end, is_span) in enumerate(places)
    ]


def _places(text: str) -> Iterator[tuple[int, int, bool]]:
    for match in _MENTION.finditer(text):
        start, end = match.span()
        # A bracket that is not closed within the arithmetic belongs to the sentence.
        unclosed = match[0].count("(") - match[0].count(")")
        if unclosed > 0 and text[start] == "(":
            start += 1
        elif unclosed < 0:
            end -= min(-unclosed, len(match[0]) - len(match[0].rstrip(")")))
        yield start, end, bool(match["span"]) or bool(re.search(r"[\d)%] ?(?:±|\+-)", match[0]))
