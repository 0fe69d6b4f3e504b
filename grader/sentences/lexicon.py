"""Words -> tokens: the glossary together with one problem's names and units."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from grader.answers import Unreadable
from grader.sentences import glossary
from grader.sentences.context import Term
from grader.sentences.spelling import Speller, forms, pieces, stem
from grader.sentences.units import DIMENSIONS, PERIODS, SCALES, SHORT_UNITS, UNITS, Unit, without_multiple

Phrase = tuple[str, ...]


class Token(NamedTuple):
    """Besides the glossary's roles there are these.

    X, Y     a variable, by name           XU, YU   its unit, or one that converts to it
    V        a word of both names          U        a unit of both
    NUM      a number                      PERCENT  a percent sign that is no unit here
    THING    a word of the story           OTHERU   a unit of neither
    UNKNOWN  anything else
    """

    role: str
    word: str = ""
    value: float = 0
    # What the last digit of a number is worth.
    place: float = 0
    unit: Unit | None = None


OWN_ROLES = ("X", "Y", "V", "XU", "YU", "U", "OTHERU", "NUM", "PERCENT", "THING", "UNKNOWN", "SCALE")

# A name such as "average weight loss" does not take these words over.
_KEPT_ROLES = {*glossary.GRAMMAR, *glossary.CHANGES, "GLUE", "MEAN", "PREDICT", "LINE", "ALPHA", "DATA"}
_VAGUE_WORDS = {"number", "amount", "total", "value"}
_SIZES = ("area", "volume", "weight", "length")
_LONGEST_PHRASE = 8


def _phrase(text: str) -> Phrase:
    return tuple(stem(word) for word in text.split("_"))


@cache
def _english() -> tuple[dict[str, str], dict[Phrase, tuple[Token, ...]], Speller]:
    """Roles by word and by phrase. A listed word wins over a form of another: "means" is not "mean"."""
    listed = {word: role for role, words in glossary.ROLES.items() for word in words.split()}
    listed |= dict.fromkeys(SCALES, "SCALE")
    words = {word: role for word, role in listed.items() if "_" not in word}
    inflected = {form: role for word, role in reversed(words.items()) for form in forms(word)}
    phrases: dict[Phrase, tuple[Token, ...]] = {
        _phrase(word): (Token(role, word),) for word, role in reversed(listed.items()) if "_" in word
    }
    spelled = [word for entry in (*listed, *UNITS) for word in entry.split("_")]
    spelled += [form for word in spelled if len(word) > 5 for form in forms(word)]
    return inflected | words, phrases, Speller(spelled)


def _words_of(text: str) -> list[str]:
    with suppress(Unreadable):
        return [piece for piece in pieces(text) if piece[-1].isalnum() or piece == "%"]
    return text.lower().split()


class Scale(NamedTuple):
    """A variable's unit. "Thousands of dollars" is 1000 of a dollar."""

    multiple: float
    unit: Unit | None
    words: Phrase


def _scale_of(term: Term) -> Scale:
    multiple, name = without_multiple(term.unit)
    first, slash, rest = name.partition("/")
    name = SHORT_UNITS.get(first.lower().strip(". "), first) + slash + rest
    phrase = tuple(map(stem, _words_of(name)))
    known = _known_units().get(phrase) or _known_units().get(phrase[:1])
    return Scale(multiple, known or (Unit(" ".join(phrase), 1) if phrase else None), phrase)


@cache
def _known_units() -> dict[Phrase, Unit]:
    return {_phrase(spelling): unit for spelling, unit in UNITS.items()}


class Lexicon:
    def __init__(self, x: Term, y: Term, story: str) -> None:
        self._exact, english, self._speller = _english()
        self.scales = {"X": _scale_of(x), "Y": _scale_of(y)}
        # A problem that calls its variables x and y has no other context to ask for.
        self.is_plain = {"X": x.name.lower() == "x", "Y": y.name.lower() == "y"}
        # Only its capitals tell an acronym such as "IT" from the word.
        self._acronyms = {
            name: term.name
            for term in (x, y)
            for name in term.also
            if name.isupper() and name.lower() in self._exact
        }
        self._names = {
            side: [_words_of(name) for name in (term.name, *term.also) if name not in self._acronyms]
            for side, term in (("X", x), ("Y", y))
        }
        self._name_words = {
            side: {word for name in names for word in name} for side, names in self._names.items()
        }
        # The "length" of "arm length", which takes another word to name the variable.
        self.qualified = {
            side: {name[-1] for name in names if name[1:]} - {name[0] for name in names if len(name) == 1}
            for side, names in self._names.items()
        }
        story_words = _words_of(story[:5000])
        self.story_numbers = tuple(float(word.replace(",", "")) for word in story_words if _is_number(word))

        self._unit_tokens = units = dict(self._units())
        self._senses = self._everyday_senses()
        self._own = (
            dict(self._everyday_words())
            | dict(self._parts_of_names())
            | units
            | dict(self._whole_names(units))
        )
        self._name_starts = {(stem(word),) for words in self._name_words.values() for word in words}
        sized = [side for side in "XY" if any(self._measures(side, kind) for kind in _SIZES)]
        # The variable that "bigger" is about, as in "bigger flats".
        self.size = sized[0] if len(sized) == 1 else None
        # Things that are counted go by many names: a pupil, a child, a kid.
        self.is_counted = self.scales["X"].unit not in UNITS.values()
        self.denominators = set(self._denominators())
        self._things = {stem(word) for word in story_words}
        self._phrases = english | self._own
        self._starts = {phrase[0] for phrase in self._phrases if len(phrase) > 1}
        self._known = {word for phrase in self._phrases for word in phrase} | self._things
        own_words = [*sorted(self._name_words["X"] | self._name_words["Y"]), *_words_of(f"{x.unit} {y.unit}")]
        self._own_speller = Speller(own_words)
        self._spelled = lru_cache(maxsize=4096)(self._corrected)

    def tokens(self, text: str) -> Iterator[Token]:
        for acronym, name in self._acronyms.items():
            text = name.join(re.split(rf"\b{re.escape(acronym)}\b", text))
        words = [self._spelled(word) for word in self._with_short_units(pieces(text))]
        stems = tuple(map(stem, words))
        place, last = 0, Token("STOP")
        while place < len(words):
            longest = _LONGEST_PHRASE if stems[place] in self._starts else 1
            length = next((n for n in range(longest, 1, -1) if stems[place : place + n] in self._phrases), 1)
            phrase = stems[place : place + length]
            if len(phrase) > 1:
                read = self._phrases[phrase]
            elif place and _is_number(words[place - 1]) and phrase in self._unit_tokens:
                read = self._unit_tokens[phrase]  # even where the other variable is called "year"
            else:
                read = self._comparative(words[place], last) or self._word(words[place])
            yield from read
            place, last = place + length, read[-1]

    def _comparative(self, word: str, unit: Token) -> tuple[Token, ...]:
        """The "faster" of "2 bpm faster" is about what bpm measures, even if the other variable is a time."""
        senses = {(side, role) for side, role in self._senses.get(word, ()) if role in ("UP", "DOWN")}
        if unit.role not in ("XU", "YU") or not senses:
            return ()
        own = {role for side, role in senses if side == unit.role[0]}
        roles = own or {role for _, role in senses}
        move = Token(roles.pop() if len(roles) == 1 else "CHANGE", word)
        return (move, Token(unit.role[0], word)) if own else (move,)

    def _with_short_units(self, words: Sequence[str]) -> Iterator[str]:
        """After a number "in" is inches, if a variable is measured in them and no name follows."""
        own = [scale.unit for scale in self.scales.values()]
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            is_unit = word in SHORT_UNITS and UNITS[SHORT_UNITS[word]] in own
            is_unit = is_unit and (_is_number(before) or before == "per")
            is_preposition = word == "in" and (after == "the" or (stem(after),) in self._name_starts)
            yield SHORT_UNITS[word] if is_unit and not is_preposition else word

    def _word(self, word: str) -> tuple[Token, ...]:
        key = (stem(word),)
        if _is_number(word):
            return (_number(word),)
        role = self._exact.get(glossary.IRREGULAR_FORMS.get(word, word))
        if word in PERIODS and any(word in words for words in self._name_words.values()):
            return (Token("VAGUE", word),)  # "daily" fits either variable
        if key in self._own and role != "GLUE":
            return self._own[key]
        if word in glossary.NUMBER_WORDS:
            return (Token("NUM", word, glossary.NUMBER_WORDS[word], 1),)
        if role:
            return (Token(role, word, SCALES.get(word.removesuffix("s"), 1)),)
        if word.startswith("un") and self._resembled(word[2:]) == "X":
            return Token("NOT", "un"), Token("X", word)
        return (Token(self._resembled(word) or ("THING" if key[0] in self._things else "UNKNOWN"), word),)

    def _corrected(self, word: str) -> str:
        if (
            word in self._exact
            or stem(word) in self._known
            or word in glossary.NUMBER_WORDS
            or not word.isalpha()
        ):
            return word
        general = None if word in glossary.LOOK_ALIKES else self._speller.correct(word, shortest=6)
        return self._own_speller.correct(word, shortest=5) or general or word

    def _resembled(self, word: str) -> str | None:
        """The variable that a shortening or a relative of its name stands for: "temp", "rain", "advert"."""
        sides = [
            side
            for side, words in self._name_words.items()
            for known in words
            if known not in self._exact and _are_related(stem(word), stem(known))
        ]
        return None if not sides else sides[0] if len(set(sides)) == 1 else "V"

    def _units(self) -> Iterator[tuple[Phrase, tuple[Token, ...]]]:
        own = {side: scale.unit for side, scale in self.scales.items() if scale.unit}
        spellings = dict(_known_units())
        for _, unit, words in self.scales.values():
            if unit and words not in spellings:
                spellings |= dict.fromkeys(_spellings_of(words), unit)
        if UNITS["%"] in own.values() and UNITS["point"] not in own.values():
            spellings |= {phrase: UNITS["%"] for phrase, unit in spellings.items() if unit == UNITS["point"]}
        for phrase, unit in spellings.items():
            sides = [side for side in own if own[side] == unit]
            sides = sides or [side for side in own if own[side].kind == unit.kind]
            named = [side for side, words in self._name_words.items() if phrase[0] in map(stem, words)]
            if sides:
                yield phrase, (Token(f"{sides[0]}U" if len(sides) == 1 else "U", phrase[0], unit=unit),)
            elif len(named) == 1 and len(phrase) == 1:
                yield phrase, (Token(named[0], phrase[0], unit=unit),)
            else:
                yield phrase, (Token("PERCENT" if unit.kind == "share" else "OTHERU", phrase[0], unit=unit),)

    def _everyday_senses(self) -> dict[str, set[tuple[str, str]]]:
        """For each everyday word, the variables that it may be about, each with its role there."""
        meanings: dict[str, set[tuple[str, str]]] = {}
        for kind, dimension in DIMENSIONS.items():
            sides = [side for side in "XY" if self._measures(side, kind)]
            for role, words in zip(("", "UP", "DOWN", "NUM"), dimension, strict=True):
                for word in words.split():
                    meanings.setdefault(word, set()).update((side, role) for side in sides or [""])
        return meanings

    def _everyday_words(self) -> Iterator[tuple[Phrase, tuple[Token, ...]]]:
        """Where only x is a weight, "heavier" means more x."""
        for word, all_meant in self._senses.items():
            meant = {(side, role) for side, role in all_meant if side} or all_meant
            sides, roles = (sorted(set(column)) for column in zip(*meant, strict=True))
            variable = [Token(sides[0] if len(sides) == 1 else "V", word)] if sides[0] else []
            if len(roles) > 1:
                yield _phrase(word), (Token("CHANGE", word),)
            elif variable or roles[0] in ("UP", "DOWN"):
                yield _phrase(word), (*(Token(role, word) for role in roles if role), *variable)

    def _denominators(self) -> Iterator[str]:
        """The "week" of "weekly practice" or of "hours per week", which is no step in x."""
        named = [
            stem(PERIODS[word]) for words in self._name_words.values() for word in words & PERIODS.keys()
        ]
        named += [scale.words[-1] for scale in self.scales.values() if scale.words[-2:-1] == ("per",)]
        of_x = {*map(stem, self._name_words["X"] - PERIODS.keys()), *self.scales["X"].words[:1]}
        for word in named:
            spellings = {phrase[0] for phrase in _synonyms((word,)) if len(phrase) == 1}
            yield from () if spellings & of_x else spellings

    def _measures(self, side: str, kind: str) -> bool:
        unit, words = self.scales[side].unit, self._name_words[side]
        if kind in ("age", "height", "score"):
            return kind in words
        if kind == "time" and "age" in words:
            return False
        return unit.kind == kind if unit else kind in words

    def _parts_of_names(self) -> Iterator[tuple[Phrase, tuple[Token, ...]]]:
        stems = {side: set(map(stem, words)) for side, words in self._name_words.items()}
        heads = {stem(name[-1]) for names in self._names.values() for name in names if name}
        for side, words in self._name_words.items():
            for word in words - _VAGUE_WORDS:
                if self._exact.get(word) not in _KEPT_ROLES and not _is_number(word):
                    is_shared = stem(word) in stems["X"] & stems["Y"]
                    # The "boat" of "boat length" and "boat price" names neither.
                    shared = "V" if stem(word) in heads else "THING"
                    yield (stem(word),), (Token(shared if is_shared else side, word),)

    def _whole_names(
        self, units: dict[Phrase, tuple[Token, ...]]
    ) -> Iterator[tuple[Phrase, tuple[Token, ...]]]:
        for side, names in self._names.items():
            for name in filter(None, names):
                phrase = tuple(map(stem, name))
                if phrase not in units or units[phrase][0].role != f"{side}U":
                    yield phrase, (Token(side, " ".join(name)),)
                    yield (stem("".join(name)),), (Token(side, " ".join(name)),)


def _synonyms(unit: Phrase) -> list[Phrase]:
    known = _known_units()
    return [each for each in known if known[each] == known.get(unit)] or [unit]


def _spellings_of(words: Phrase) -> list[Phrase]:
    """ "g per l" is also "grams per litre", and "egg masses" are "masses" for short."""
    if "per" not in words:
        return [words, words[:1], *([] if words[-1:] in _known_units() else [words[-1:]])]
    place = words.index("per")
    above, below = _synonyms(words[:place]), _synonyms(words[place + 1 :])
    return [words[:1], *((*one, "per", *other) for one in above for other in below)]


def _are_related(one: str, other: str) -> bool:
    shared = min(len(one), len(other), 6)
    is_clipped_plural = len(one) == 3 and one.endswith("s") and other.startswith(one[:2])
    return is_clipped_plural or (shared >= 4 and one[:shared] == other[:shared])


def _is_number(word: str) -> bool:
    return word.lstrip("-+.")[:1].isdecimal()


def _number(word: str) -> Token:
    digits, _, exponent = word.replace(",", "").partition("e")
    whole, point, decimals = digits.partition(".")
    zeros = -len(decimals) if point else min(len(whole) - len(whole.rstrip("0")), len(whole.lstrip("-+")) - 1)
    return Token("NUM", word, float(word.replace(",", "")), float(f"1e{zeros + int(exponent or 0)}"))


@lru_cache(maxsize=128)
def lexicon_for(x: Term, y: Term, story: str) -> Lexicon:
    return Lexicon(x, y, story)
