"""Typed text -> words and numbers, with endings and slips of the keyboard set aside."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from grader.answers.notation import Rewrites, plain_text
from grader.sentences.glossary import FRACTION_WORDS, IRREGULAR_FORMS, NUMBER_WORDS

_CURRENCIES = {"$": "dollars", "€": "euros", "£": "gbp"}
_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?![\d])(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"

# Money is named before `plain_text` drops its signs. A pair of dollar signs round a number is LaTeX.
_name_money = Rewrites(
    (r"(?<=[\dkK])[-–](?=[$€£]\.?\d)", " to "),
    (
        r"([$€£]) ?([-−]?\.?\d(?:[\d.,]{0,30}\d)?+)(?![$\\%])([kK]\b|M\b| (?:thousand|million|billion))?s?",
        lambda match: f"{match[2]}{match[3] or ''} {_CURRENCIES[match[1]]} ",
    ),
    (r"(?<=\d) ?([€£])", lambda match: f" {_CURRENCIES[match[1]]} "),
    (r"!=|=/=|<>", " not "),
    (r"ŷ|y\u0302|\\hat ?\{y\}", " predicted y "),
)

_TENS = "|".join(word for word, value in NUMBER_WORDS.items() if value >= 20)
_ONES = "|".join(word for word, value in NUMBER_WORDS.items() if 0 < value < 10)

_ABBREVIATIONS = r"vs?|approx|avg|etc|est|sq|i\.e|e\.g|var|pos|neg|assoc|corr|pop|resid|std|pred|sig|conf"
_SHORTHAND = {
    "b/c": "because",
    "b/w": "between",
    "w/o": "without",
    "ftr": "fail to reject",
    "# of": "number of",
}
_AFTER_NO = "i|we|it|its|this|that|the|you|because|since|as|not"
_SHORT_NUMBER = r"(?<![\d.,])(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12})(?!,?\d)"


def _both_ends(match: re.Match[str]) -> str:
    centre, margin = Decimal(match[1]), Decimal(match[2])
    return f"between {centre - margin:f} and {centre + margin:f}"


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
    (rf"\b({_ABBREVIATIONS})\.", lambda match: match[1].replace(".", "") + " "),
    (r"(?<=\d) ?\(?in (thousand|million|billion|hundred)s?(?: of)?( [a-z]+)?\)?", r" \1\2"),
    (r"(?<=\d) ?\(?in 1,?000 ?s?(?: of)?( [a-z]+)?\s?\)?", r" thousand\1"),
    (r"(?<=\d) ?grand\b", " thousand dollars"),
    (r"\bnot (?:necessarily |automatically )?(?:mean|imply|say)\b", "not conclude"),
    (
        r"\bnot (?:enough|sufficient)(?: here| there)? to (?:say|show|tell)\b|\btoo little evidence\b",
        "not enough evidence",
    ),
    (r"\b(?:annually|yearly)\b(?= ?(?:$|[.,]|(?:on|as|of|with)\b))", "per year"),
    (r"\btoo (\w+) (?:for us )?to\b", r"\1 so we can not"),
    (r"\b(can|could|may|might|would|will|is|are|we|i) still\b", r"\1"),
    (r"\b(?:has|have) nothing to do with\b", "is not related to"),
    (r"\bnot much of an?\b", "a weak"),
    (r"(?<=\d)x\b(?= (?:that|the|as|our|what|\w+er|more)\b)", " times"),
    (rf"(?<!\w)(?:{'|'.join(_SHORTHAND)})\b", lambda match: _SHORTHAND[match[0]]),
    (r"\bw/", "with "),
    (r"\bnot just(?= of| an?\b| that)", ""),
    (
        r"\b(h0|null) (?:must go|has to go|goes|is out)\b(?! with)|\bout goes (?:the )?(h0|null)\b",
        r"reject \1\2",
    ),
    (r"\b(?:can|could) not (?:happen|exist)\b", "is impossible"),
    (r"\bnot (?:work|hold up)\b", "not valid"),
    (r"\b([a-z]+)-free\b", r"with no \1"),
    (r"\b(more|less|[a-z]{2,}er) then\b", r"\1 than"),
    (r"\blower[:= ]{1,3}(-?[\d.]+),? (?:and )?upper[:= ]{1,3}", r"\1 to "),
    (r"\b(?:makes?|making) (?:no|little|zero) sense\b", "is meaningless"),
    (r"\b(?:anything|something) to do with\b", "a relation with"),
    (r"\b(\d+) (?:times )?out of (?:every )?100\b", r"\1% of"),
    (r"\b([a-z]+)[- ]to[- ]\1\b|\bhow (?:strong|weak)\b", ""),
    (r"\bmore (?:low|small|weak|little)\b", "lower"),
    (r"\((-?\d+),(\d+) ?; ?(-?\d+),(\d+)\)", r"(\1.\2, \3.\4)"),
    (r"(?<=\d) ?;(?= ?-?[\d.]+\))", ","),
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
    (r"\b(?:negative|(?<!plus or )minus) (?=\.?\d)", "-"),
    (r"(=|\(|\b(?:is|by|of|between|and|to|from|about)) ?- (?=\.?\d)", r"\1 -"),
    # A dash that joins two things is no minus sign.
    (r"(?<=[\d%])-(?=-?\.?\d)(?<!\de-)", " to "),
    (r"(?<=\w)-(?=[^\W\d])|(?<=[a-z]{2})-(?=\d)|_", " "),
    (rf"(-?{_SHORT_NUMBER}) ?(?:±|plus or minus|give or take) ?({_SHORT_NUMBER})", _both_ends),
    # The "no" that answers a question denies nothing that follows it.
    (rf"(^|[.,;:!?] ?|\bso )no(?= ?(?:$|[-.,;:!(\d]|(?:{_AFTER_NO})\b))", r"\1nope"),
    (r"\b(?:definitely|absolutely|certainly|surely|of course) not(?= ?(?:$|[-.,;:!]))", "nope"),
    (r"/", " per "),
    (r"\n", " , "),
)

_PIECE = re.compile(
    rf"[-+]?{_DIGITS}(?:e[-+]?\d{{1,2}}\b)?|[^\W\d]+(?:[012]\b(?!\.\d))?|->|=>|[-.,;:!?()<>=%~≈±&#]"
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
    word = re.sub(r"(?<=..)i(?:es|ed)$", "y", IRREGULAR_FORMS.get(word, word))
    word = re.sub(r"(?<=...)(?:ings?|ed|ly|(?<![su])s)$", "", word)
    return re.sub(r"(?<=...)e$|(?<=..([a-z]))\1$", "", word)


def forms(word: str) -> list[str]:
    """The regular endings of a word. Some of them are not English, which does no harm."""
    if len(word) < 3 or word in ("not", "but", "the", "far", "her", "all", "off"):
        return []
    if word.endswith("e"):
        return [
            f"{word}s",
            f"{word}d",
            f"{word[:-1]}ing",
            f"{word[:-1]}y" if word.endswith("le") else f"{word}ly",
        ]
    if re.search("[^aeiou]y$", word):
        return [f"{word[:-1]}ies", f"{word[:-1]}ied", f"{word}ing"]
    base = word + word[-1] if re.fullmatch("[^aeiou]+[aeiou][bgmnpt]", word) else word
    return [
        word + ("es" if word.endswith(("s", "ch", "sh")) else "s"),
        f"{base}ed",
        f"{base}ing",
        f"{word}ly",
    ]


class Speller:
    """Finds the known word that is one slip away: a letter added, lost, changed or swapped."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_initial: dict[tuple[str, int], list[str]] = {}
        for word in words:
            self._by_initial.setdefault((word[0], len(word)), []).append(word)

    def correct(self, typed: str, shortest: int) -> str | None:
        """Words under `shortest` letters are too often one letter from another: "string" and "strong"."""
        for length in (len(typed) + 1, len(typed), len(typed) - 1):
            for word in self._by_initial.get((typed[0], length), ()) if length >= 5 else ():
                if _is_slip(typed, word, length - shortest):
                    return word
        return None


def _is_slip(typed: str, word: str, spare_letters: int) -> bool:
    if typed[1] != word[1] and typed[-1] != word[-1]:
        return False
    place = next(
        (i for i, (one, other) in enumerate(zip(typed, word, strict=False)) if one != other),
        min(len(typed), len(word)),
    )
    typed, word = typed[place:], word[place:]
    is_swapped = typed[1::-1] + typed[2:] == word
    is_added_or_lost = typed[1:] == word or typed == word[1:]
    return (
        is_swapped
        or (is_added_or_lost and spare_letters >= 0)
        or (typed[1:] == word[1:] and spare_letters > 0)
    )
