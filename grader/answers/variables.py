"""Find the variables in an equation, and tell which of them is y."""

import re

from grader.answers import messages
from grader.answers.readings import Unreadable
from grader.answers.rewrites import Rewrites
from grader.answers.words import FILLERS, WORD, X_NAME, Y_NAME, Lexicon, unclear

_WORD = r"(?!sqrt)[^\W\d_][\w']*+"
_NAME = re.compile(rf"(?<![^\W\d])(?!(?<=[\d.])e[-+]?\d){_WORD}(?:[ .]{_WORD})*+(?: ?%)?")
_DECORATIONS = FILLERS - {"a"} | {"hat", "predicted", "pred", "estimated", "est", "fitted", "expected"}

tidy_equation = Rewrites(
    (r"\b(?:e|mu|μ) ?\(([^\W\d]\w*)(?: ?\| ?\w+)?\)|\b(?:mu|μ)_?(y)(?:\|?x)?\b", r"\1\2"),
    (r"\b(?:[fy]|y_?hat|yname)\^? ?\((?:x|xname)\)(?= ?=)", "y"),
    # "x(speed)" and "predictor (speed)" only say what the variable is.
    (r"(?<![\w.)])(?<![\d)] )([xy]|predictor|response) ?\( ?([^\W\d][\w ]{2,60})\)", r"\1 \2"),
    (r"\b(?:hat|predicted|pred) ?\(([\w ]+)\)", r"\1"),
    (r"(?<=[a-z)])(?: ?\^|-hat| ?\(hat\))(?= ?=)|(?<![\w)])(?<![\w)] )\^ ?(?=[a-z])", ""),
    (r" ?\+ ?(?:e|ε|eps|epsilon|error|residual|u)(?:_?i)?(?=$|[,.;])", ""),
    (r"\((?=[^()\d]*=)([^()]*)\)$", r", where \1"),
    (r"(?<![^ \n])\((r2? ?=[^()]*)\)", r", \1"),
    (r"\b(slope|intercept) (?=-?\.?\d)", r"\1 = "),
    (r"[,;] ?[-\d.]+ ?< ?(?:x|xname) ?< ?[-\d.]+$", ""),
    (r"\b(equation|line|model|formula|answer) - (?=[a-z][\w ]{0,40}=)", r"\1 = "),
    (r"\bplus\b", "+"),
    (r"\bminus\b", "-"),
)

# An x between two operands is a multiplication sign.
_TIMES = re.compile(
    r"(?<=[\d)]) ?x ?(?=\(|\.?\d\S|\d\d)|(?<=[\w)]) x (?=[\d.(])|(?<=[\d)]) ?x (?=([^\W\d]\w*))"
)


class Variables:
    """The names in one equation. Each gets a letter for the grammar."""

    def __init__(self, lexicon: Lexicon, *, skip_units: bool) -> None:
        self._lexicon = lexicon
        self._skip_units = skip_units
        self._letters: dict[tuple[str, ...], str] = {}

    def lettered(self, side: str) -> str:
        side = _TIMES.sub(self._times_sign, side)
        # A unit in brackets explains the name before it: "speed (mph)".
        side = re.sub(r"(?<=[a-z)]) ?\(([^\d()]+|unitname\d)\)", self._without_units, side)
        if self._skip_units:
            side = re.sub(r"(?<=[\d)])(?: ?/? ?(?!e[-+]?\d)[^\W\d]\w*+)++", self._without_leading_units, side)
        if self._lexicon.measures_percent:
            side = side.replace("%", "")
        return re.sub(r"\)(?=\.?\d)", ")*", _NAME.sub(self._letter, side))

    def role(self, letter: str) -> str | None:
        """Which variable the name stands for, "x" or "y", if it says."""
        words = self._words(letter)
        x_words, y_words = self._lexicon.x_words, self._lexicon.y_words
        is_x = bool({"x", "xi", "x1", X_NAME} & set(words)) or _resembles(words, x_words - y_words)
        is_y = bool({"y", "yi", "yhat", Y_NAME} & set(words)) or _resembles(words, y_words - x_words)
        return None if is_x == is_y else "x" if is_x else "y"

    def is_another_column(self, letter: str) -> bool:
        return self.role(letter) is None and "".join(self._words(letter)) in self._lexicon.other_columns

    def is_unit(self, letter: str) -> bool:
        return all(len(word) > 1 and self._lexicon.is_unit(word) for word in self._words(letter))

    def are_units_of_x_and_y(self, first: str, second: str) -> bool:
        return (*self._words(first), *self._words(second)) == self._lexicon.units

    def _words(self, letter: str) -> tuple[str, ...]:
        return next(words for words, its_letter in self._letters.items() if its_letter == letter)

    def _times_sign(self, match: re.Match[str]) -> str:
        is_variable_with_unit = match[1] and self._skip_units and self._lexicon.is_unit(match[1])
        return match[0] if is_variable_with_unit else " * "

    def _without_units(self, match: re.Match[str]) -> str:
        words = WORD.findall(match[1])
        follows_name = re.search(r"[a-z]\)?$", match.string[: match.start()])
        return "" if follows_name and all(map(self._lexicon.is_unit, words)) else match[0]

    def _without_leading_units(self, match: re.Match[str]) -> str:
        for word in WORD.finditer(match[0]):
            if not self._lexicon.is_unit(word[0]):
                return match[0] if "/" in match[0][: word.start()][-2:] else f" {match[0][word.start() :]}"
        return ""

    def _letter(self, match: re.Match[str]) -> str:
        typed = re.findall(r"[^\W_][^\W_]*", match[0].replace("'s", ""))
        words = tuple(word for word in typed if word not in _DECORATIONS) or tuple(typed)
        for word in words:
            is_transformed = re.fullmatch(
                r"(?:log|ln|exp|sin|cos)(?:[xy]|[xy]name)|[xy][2-9]|x[xy]|xsq[a-z]*|yx|[xy]bar", word
            )
            if is_transformed or self._lexicon.is_operation(word) or word in ("square", "root", "cube"):
                raise unclear(word)
        # In "1.2k x" and "2 over x" the first word is no part of the name.
        if len(words) > 1 and words[0] in ("k", "pi", "π", "over", "per"):
            raise unclear(words[0])
        if ({"x", "y"} <= set(words)) or words.count("x") > 1 or len(self._letters) > 8:
            raise Unreadable(messages.NOT_A_LINE)
        return f" {self._letters.setdefault(words, chr(ord('A') + len(self._letters)))} "


def _resembles(words: tuple[str, ...], name_words: frozenset[str]) -> bool:
    """True for a part of the name, a shortening ("temp") or a run-together form ("bodywt")."""
    return any(
        word == known
        or (min(len(word), len(known)) > 2 and (word.startswith(known) or known.startswith(word)))
        for word in words
        for known in name_words - FILLERS - {"per"}
    )
