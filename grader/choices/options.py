"""The options of a question, and which of them a typed answer names."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from string import ascii_uppercase

from grader.answers.notation import without_attachments
from grader.answers.withdrawals import corrects_itself, declines_to_answer

MOST_OPTIONS = len(ascii_uppercase)

_NEGATED = re.compile(
    r"\b(?:no|not|non|never|neither|nor|without|hardly|barely|far from|anything but"
    r"|(?:ca|can|do|does|did|is|are|was|wo|would|should|could|must)no?t)\b"
)
_ALTERNATIVE = re.compile(r"\b(?:or|maybe|perhaps|possibly) (?:\w+ ){0,2}$")
_AFTER_LABEL = re.compile(r"[.!]*(?:[;,|]|$)")
_INITIALS = {"t": "true", "f": "false", "y": "yes", "n": "no"}
_FILLER = re.compile(r"\b(?:and|or|both|only|the|answers?|is|are|options?|choices?)\b")
# "A" and "I" are words too, unless nothing follows them.
_LETTERS = re.compile(r"\b(?:[b-hj-z]\b|[ai](?=$|[,.;)?]))")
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
    # It counts only if nothing plainer was typed or it follows "or", and then only the first that fits.
    is_loose: bool = False
    # It covers several options, as "curved" does, and gives way only to one of those.
    is_general: bool = False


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

    def with_labels(self, typed: str) -> frozenset[str]:
        """The options whose whole labels make up the text, as a page sends those that are ticked."""
        text, found, start = tidy(typed).replace(" ", ""), set(), 0
        while start < len(text):
            # A label's letter says where it ends, whatever its own text holds.
            code = self._by_letter.get(text[start])
            label = tidy(self.labels[code]).replace(" ", "") if code else ""
            end = _AFTER_LABEL.match(text, start + len(label))
            if not (code and end and text.startswith(label, start)):
                return frozenset()
            found.add(code)
            start = end.end()
        return frozenset(found)

    def is_quoted(self, typed: str) -> bool:
        """True if the text is nothing but options, word for word, so that it needs no interpreting."""
        return bool(self.with_labels(typed) or self.with_text(typed))

    def read(self, typed: str) -> frozenset[str]:
        """The options that the text names, or could mean. None of them if it cannot be told."""
        text = tidy(without_attachments(typed))
        if ticked := self.with_labels(typed) or self.with_labels(text):
            return ticked
        if worded := self.with_text(text):
            return worded | self._letters(text)
        if self._is_withdrawn(text):
            return frozenset()
        match = _LETTER_FIRST.fullmatch(text)
        if match and match[0][1] != "," and (labelled := self.with_labels(f"{match[1]}. {match[2]}")):
            return labelled
        if listed := self._letters(text) or self._listed(text):
            return listed
        if match and match[1] in self._by_letter:
            lettered, worded = frozenset([self._by_letter[match[1]]]), self._in_words(match[2])
            if not worded and self._by_letter.keys() & _LETTERS.findall(match[2]):
                return frozenset()  # it goes on to other options
            return lettered if lettered <= worded else lettered | worded
        return self._in_words(_INITIALS.get(text, text))

    def _is_withdrawn(self, text: str) -> bool:
        """True for a change of mind or a non-answer, unless such words are the options' own."""
        own_words = [tidy(each.text) for each in self.options]
        return any(
            says(text) and not any(says(own) and own in text for own in own_words)
            for says in (corrects_itself, declines_to_answer)
        )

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
            gives_way = (
                (named or denied) if phrase.is_loose else phrase.is_general and named & {*phrase.codes}
            )
            pattern = re.compile(rf"(?<!\w)(?:{phrase.pattern})(?!\w)")
            for match in pattern.finditer(text):
                before = text[max(0, match.start() - 60) : match.start()]
                clause = re.split(r"[,;.:(]|\b(?:but|and|so|because|since)\b", before)[-1]
                if gives_way and not _ALTERNATIVE.search(clause):
                    continue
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
