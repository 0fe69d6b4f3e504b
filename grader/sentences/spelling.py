"""Typed text -> words and numbers, with endings and slips of the keyboard set aside."""

import re
from collections.abc import Iterable
from functools import lru_cache

from grader.answers.notation import Rewrites, plain_text
from grader.sentences.glossary import FRACTION_WORDS, NUMBER_WORDS

_CURRENCIES = {"$": "dollars", "€": "euros", "£": "gbp"}
_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?![\d])(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"

# Money is named before `plain_text` drops its signs. A pair of dollar signs round a number is LaTeX.
_name_money = Rewrites(
    (
        r"([$€£]) ?([-−]?\.?\d(?:[\d.,]{0,30}\d)?+)(?![$\\%])([kK]\b|M\b| (?:thousand|million|billion))?s?",
        lambda match: f"{match[2]}{match[3] or ''} {_CURRENCIES[match[1]]} ",
    ),
    (r"(?<=\d) ?([€£])", lambda match: f" {_CURRENCIES[match[1]]} "),
    (r"!=|=/=|<>", " not "),
)

_TENS = "|".join(word for word, value in NUMBER_WORDS.items() if value >= 20)
_ONES = "|".join(word for word, value in NUMBER_WORDS.items() if 0 < value < 10)

_tidy = Rewrites(
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"\bwon'?t\b", "will not"),
    (r"\b(is|are|was|were|do|does|did|would|should|could|has|have)n'?t\b", r"\1 not"),
    (r"\b(it|that|there|what)'s\b|\b(that|there)s\b", r"\1\2 is"),
    (r"'d\b", " would"),
    (r"'ll\b", " will"),
    (r"'(?:re|m)\b", " are"),
    (r"'(?:s|ve)\b|'", ""),
    (r"\b([a-z]{1,2}) ?\^ ?(?:2|\(2\))", r"\g<1>2"),
    (r"\^ ?(?:2|\(2\))", " "),
    (r"\b(vs|approx|avg|etc|est|sq|i\.e|e\.g)\.", lambda match: match[1].replace(".", "") + " "),
    (r"(?<=\d) ?\(?in (thousand|million|billion|hundred)s?(?: of)?( [a-z]+)?\)?", r" \1\2"),
    (r"(?<=\d) ?\(?in 1,?000 ?s?(?: of)?( [a-z]+)?\s?\)?", r" thousand\1"),
    (r"\bw/", "with "),
    (r"\+ ?/? ?-", "±"),
    (r"([<>])=", lambda match: "=>" if match[0] == "=>" else match[1]),
    (r"(?<=\d) ?[x*] ?10 ?\^ ?\(?(-?\d{1,2})\)?", r"e\1"),
    (r"(?<![\d.,(])(0,\d+|\d+,\d{1,2})(?![\d,)]|\.\d)", lambda match: match[0].replace(",", ".")),
    (rf"\b({_TENS})[- ]({_ONES})\b", lambda match: str(NUMBER_WORDS[match[1]] + NUMBER_WORDS[match[2]])),
    (r"\b(\w+) and a half\b", lambda match: _and_a_half(match[1]) or match[0]),
    (
        rf"\b(?:(?:an?|({_ONES}))[- ]({'|'.join(FRACTION_WORDS)})s?|half)\b(?: of)?(?: an?\b)?",
        lambda match: f"{NUMBER_WORDS[match[1] or 'one'] / FRACTION_WORDS[match[2] or 'half']:.3g} ",
    ),
    (r"\b(?:negative|minus) (?=\.?\d)", "-"),
    (r"(=|\(|\b(?:is|by|of|between|and|to|from|about)) ?- (?=\.?\d)", r"\1 -"),
    # A dash that joins two things is no minus sign.
    (r"(?<=[\d%])-(?=-?\.?\d)(?<!\de-)", " to "),
    (r"(?<=\w)-(?=[^\W\d])|(?<=[a-z]{2})-(?=\d)|_", " "),
    (r"/", " per "),
    (r"\n", " , "),
)

_PIECE = re.compile(
    rf"-?{_DIGITS}(?:e[-+]?\d{{1,2}}\b)?|[^\W\d]+(?:[012]\b(?!\.\d))?|->|=>|[-.,;:!?()<>=%~≈±&#]"
)


def pieces(text: str) -> list[str]:
    """Raises Unreadable for text that has no safe reading, such as words that are struck out."""
    return _PIECE.findall(_tidy(plain_text(_name_money(text))))


def _and_a_half(whole: str) -> str:
    value = int(whole) if whole.isdecimal() and len(whole) < 9 else NUMBER_WORDS.get(whole)
    return "" if value is None else f"{value}.5"


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """What the forms of a word share: "dropped" and "drops" both give "drop"."""
    word = re.sub(r"(?<=..)i(?:es|ed)$", "y", word)
    word = re.sub(r"(?<=...)(?:ings?|ed|ly|(?<![su])s)$", "", word)
    return re.sub(r"(?<=...)e$|(?<=..([a-z]))\1$", "", word)


class Speller:
    """Finds the known word that is one slip away: a letter added, lost, changed or swapped."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_remainder: dict[str, str] = {}
        for word in words:
            if len(word) >= 5:
                for remainder in _remainders(word):
                    self._by_remainder.setdefault(remainder, word)

    def correct(self, typed: str) -> str | None:
        if not 4 <= len(typed) <= 24:
            return None
        near = (self._by_remainder.get(remainder) for remainder in _remainders(typed))
        return next((word for word in near if word and _is_slip(typed, word)), None)


def _remainders(word: str) -> list[str]:
    return [word, *(word[:place] + word[place + 1 :] for place in range(1, len(word)))]


def _is_slip(typed: str, word: str) -> bool:
    """Short words are too often one letter from another real word, as "string" is from "strong"."""
    if len(typed) != len(word):
        return max(len(typed), len(word)) >= 6
    return sorted(typed) == sorted(word) or len(word) >= 7
