"""The options of a question, and which of them a typed answer names."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from string import ascii_uppercase

MOST_OPTIONS = len(ascii_uppercase)

_NEGATED = re.compile(
    r"\b(?:no|not|non|never|neither|nor|without|hardly|barely|far from|anything but"
    r"|(?:ca|can|do|does|did|is|are|was|wo|would|should|could|must)no?t)\b"
)
_NO_IDEA = re.compile(r"no (?:idea|clue)|not sure|unsure|(?:dont|do not) know")
_INITIALS = {"t": "true", "f": "false", "y": "yes", "n": "no"}
_FILLER = re.compile(r"\b(?:and|or|both|only|the|answers?|is|are|options?|choices?)\b")
_LETTER_FIRST = re.compile(r"\(?([a-z])(?:[.):,]| -)\s+(.+)", re.DOTALL)


@dataclass(frozen=True)
class Option:
    code: str
    text: str


@dataclass(frozen=True)
class Phrase:
    """A regular expression for words that name one option, or that fit several."""

    pattern: str
    codes: tuple[str, ...]
    # It counts only if nothing plainer was typed, and then only the first that fits.
    is_loose: bool = False


@lru_cache(maxsize=1000)
def tidy(text: str) -> str:
    """Case, spacing, quotation marks and the spelling of signs make no difference."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(str.maketrans("−–—", "---", "'’\"“”*`"))
    return " ".join(text.split()).rstrip(".! ")


@lru_cache(maxsize=1000)
def _tight(text: str) -> str:
    """So that F=t^2 is F = t²."""
    return re.sub(r" ?([^\w\s]) ?", r"\1", tidy(text)).replace("^", "")


@dataclass(frozen=True)
class Menu:
    options: tuple[Option, ...]
    # With none, the options' own words are all there is to go by.
    phrases: tuple[Phrase, ...] = ()

    @cached_property
    def labels(self) -> dict[str, str]:
        """By code, as the options are shown: "A. positive"."""
        return {
            each.code: f"{letter}. {each.text}"
            for letter, each in zip(ascii_uppercase, self.options, strict=False)
        }

    @cached_property
    def _by_letter(self) -> dict[str, str]:
        return {label[0].lower(): code for code, label in self.labels.items()}

    def written(self, codes: Container[str]) -> str:
        return "; ".join(label for code, label in self.labels.items() if code in codes)

    def with_text(self, typed: str) -> frozenset[str]:
        exactly = frozenset(each.code for each in self.options if tidy(each.text) == tidy(typed))
        return exactly or frozenset(each.code for each in self.options if _tight(each.text) == _tight(typed))

    def read(self, typed: str) -> frozenset[str]:
        """The options that the text names, or could mean. None of them if it cannot be told."""
        text = tidy(typed)
        if plain := self.with_text(text) | self._letters(text):
            return plain
        if listed := self._listed(text):
            return listed
        if _NO_IDEA.search(text):
            return frozenset()
        if (match := _LETTER_FIRST.fullmatch(text)) and match[1] in self._by_letter:
            lettered, worded = frozenset([self._by_letter[match[1]]]), self._in_words(match[2])
            if not worded and self._by_letter.keys() & re.findall(r"\b[b-hj-z]\b", match[2]):
                return frozenset()  # it goes on to other options
            return lettered if lettered <= worded else lettered | worded
        return self._in_words(_INITIALS.get(text, text))

    def _letters(self, text: str) -> frozenset[str]:
        # A-D may be two options or four.
        if re.search(r"[^a-z\s,;.:&+/()\[\]|-]|\w ?- ?\w", text):
            return frozenset()
        words = re.findall(r"[a-z]+", _FILLER.sub(" ", text))
        if len(words) == 1 and not self.phrases and list(words[0]) == sorted(set(words[0])):
            words = list(words[0])  # as in ACD
        if not set(words) <= self._by_letter.keys():
            return frozenset()
        return frozenset(self._by_letter[each] for each in words)

    def _listed(self, text: str) -> frozenset[str]:
        """Whole options one after another, as a form or an LMS writes those that were ticked."""
        found = set()
        spellings = [*self.labels.items(), *((each.code, each.text) for each in self.options)]
        for code, spelling in sorted(spellings, key=lambda pair: -len(pair[1])):
            text, times = re.subn(rf"(?<![\w.-]){re.escape(tidy(spelling))}(?!\w|\.\d)", ";", text)
            found |= {code} if times else set()
        return frozenset(() if re.search(r"[^\s,;.&/|]", _FILLER.sub("", text)) else found)

    def _in_words(self, text: str) -> frozenset[str]:
        text = _respelt(text, self._vocabulary)
        return self._by_phrases(text) if self.phrases else self._by_own_words(text)

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        sources = [*(each.text for each in self.options), *(each.pattern for each in self.phrases)]
        return frozenset(re.findall(r"[a-z]{5,}", re.sub(r"\\.", " ", tidy(" ".join(sources)))))

    def _by_own_words(self, text: str) -> frozenset[str]:
        """A shortened option counts if no other has those words, and it drops no negation."""
        opening = [each.code for each in self.options if re.split(r"[,:;]", tidy(each.text))[0] == text]
        if len(opening) == 1:  # as "no" for "no, because..."
            return frozenset(opening)
        words = _content(text)
        fitting = [each for each in self.options if words and words <= _content(tidy(each.text))]
        if len(fitting) != 1 or bool(_NEGATED.search(text)) != bool(_NEGATED.search(tidy(fitting[0].text))):
            return frozenset()
        is_enough = 2 * len(words) >= len(_content(tidy(fitting[0].text)))
        return frozenset([fitting[0].code] if is_enough else [])

    def _by_phrases(self, text: str) -> frozenset[str]:
        named: set[str] = set()
        denied: set[str] = set()
        for phrase in self.phrases:
            if phrase.is_loose and (named or denied):
                break
            pattern = re.compile(rf"(?<!\w)(?:{phrase.pattern})(?!\w)")
            for match in pattern.finditer(text):
                clause = re.split(r"[,;.:(]|\b(?:but|and|so|because|since)\b", text[: match.start()][-60:])[
                    -1
                ]
                (denied if _NEGATED.search(" ".join(clause.split()[-4:])) else named).update(phrase.codes)
            # What is read is struck out. It ends its clause, unless it starts a list: "no curve or funnel".
            text = re.sub(r"\0(?! n?or )", ",", pattern.sub("\0", text))
        return frozenset((named or (self.labels.keys() if denied else set())) - denied)


def _content(text: str) -> set[str]:
    return set(re.findall(r"-?\d[\d.]*|\w+|[<>=≠%]", text)) - {
        "the",
        "a",
        "an",
        "is",
        "are",
        "it",
        "of",
        "that",
    }


def _respelt(text: str, vocabulary: Iterable[str]) -> str:
    """Mend typos, but never a word's start, which is where "increase" and "decrease" differ."""

    def mend(match: re.Match[str]) -> str:
        alike: Sequence[str] = sorted(each for each in vocabulary if each[:2] == match[0][:2])
        return next(iter(get_close_matches(match[0], alike, n=1, cutoff=0.82)), match[0])

    return re.sub(r"[a-z]{5,20}", mend, text)
