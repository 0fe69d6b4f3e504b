"""Which words can be passed over, and which could change what an answer means."""

import re
from functools import lru_cache

from grader.answers import messages
from grader.answers.notation import plain_text
from grader.answers.readings import Unreadable, Vocabulary

WORD = re.compile(r"[^\W\d_][\w']*")

# These stand in for the problem's own names, which may hold digits, symbols or words such as "to".
X_NAME = "xname"
Y_NAME = "yname"
_UNIT_NAME = "unitname"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FILLERS = word_set("""
    a an the i i'm we my our it its this that there think guess believe got get found calculated computed
    answer ans final result value of in by be to as just only maybe probably rounded rounding either
    lies falls ranges on average and approximate confident sure would will
""")
LABELS = word_set("""
    slope gradient intercept constant coefficient correlation determination regression line estimate
    estimated predicted prediction expected fitted fit residual error standard deviation mean sum squares
    total adjusted adj multiple critical crit test statistic leverage variation variance variability
    explained unexplained proportion confidence interval ci pi bound limit end endpoint lower upper low high
    left right min max minimum maximum lwr upr lb ub ll ul lcl ucl true population sample level significant
    r r2 b b0 b1 m t f p s e y yhat xbar ybar sx sy sd se sxx sxy syy sse ssr sst mse msr df beta beta0 beta1
    β β0 β1 μ mu ρ rho strong weak moderate positive linear increase increases change changes additional extra
    than more higher above underestimate
""")
# After these, a number typed without a sign may well be meant as negative.
_DOWNWARD = re.compile(
    r"(?:decreas|declin|reduc|overestimat|overpredict|downward|invers|negativ)[a-z]*"
    r"|drops?|dropped|falls?|fell|loses?|loss|lost|less|fewer|lower|lowers|below|under|down|minus|neg"
)
_NEGATIONS = word_set("not no never neither nor isn't isnt don't dont can't cannot wrong incorrect except")
_SCALES = word_set("hundred thousand million billion trillion grand lakh crore dozen bn mil mill mn thou")
_OPERATIONS = word_set("""
    half halves halved third thirds quarter quarters twice double doubled triple squared cubed times plus
    tens reciprocal opposite log logs ln log10 log2 exp sin cos tan sqrt abs nan inf undefined
""")

# Each row is one kind of quantity, and each entry the spellings of one unit.
_CONVERTIBLE_UNITS = (
    "mm millimeter millimetre, cm centimeter centimetre, m meter metre, km kilometer kilometre, inch inche,"
    " ft foot feet, yd yard, mi mile",
    "mg milligram, g gram, kg kilo kilogram, lb pound, oz ounce, ton tonne",
    "ms millisecond, sec second, min minute, h hr hour, day, wk week, month, yr year",
    "ml milliliter millilitre, l liter litre, gal gallon",
    "cent, dollar usd",
    "mph, kph kmh",
    "celsius, fahrenheit, kelvin",
)
_UNIT_SIZES = {
    spelling: (kind, size)
    for kind, row in enumerate(_CONVERTIBLE_UNITS)
    for size, spellings in enumerate(row.split(","))
    for spelling in spellings.split()
}
_OTHER_UNITS = word_set("""
    unit point pt percentage mpg bpm mmhg psi ppm cal kcal kw kwh hp hz cc sq square cubic degree deg eur
    euro gbp yen people person children men women gpa per each every in s c f
""")


def _singular(word: str) -> str:
    word = word.rstrip("23")
    return word.removesuffix("s") if len(word) > 2 and word != "ms" else word


def _words_in(phrases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_singular(word) for text in phrases for word in WORD.findall(text.replace("_", " ")))


def _plain(phrases: tuple[str, ...]) -> tuple[str, ...]:
    try:
        return tuple(plain_text(phrase) for phrase in phrases)
    except Unreadable:
        # An odd name is the author's business, and must not make every answer unreadable.
        return tuple(phrase.lower() for phrase in phrases)


def _pattern_for(phrase: str) -> re.Pattern[str]:
    """Matches "body weight" also as body_weight, body.weight or bodyweight."""
    start = r"(?<![\w.])" if phrase[0].isdigit() else "(?<![a-z])"
    return re.compile(start + "[ _.]?".join(map(re.escape, phrase.split())) + r"(?![a-z\d])")


class Lexicon:
    """Everyday words together with one problem's vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        x_names, y_names, units = map(_plain, (vocabulary.x_names, vocabulary.y_names, vocabulary.units))
        self.x_words = _words_in(x_names)
        self.y_words = _words_in(y_names)
        self.measures_percent = any("%" in unit or "percent" in unit for unit in units)
        self.units = units
        self._unit_words = _words_in(units)
        if any(re.search(r"(?<![\d,])1,?000(?![\d,])", unit) for unit in units):
            self._unit_words |= {"thousand"}
        if "thousand" in self._unit_words:
            self._unit_words |= {"k"}
        self._own_words = self.x_words | self.y_words | self._unit_words
        self._unit_sizes = {_UNIT_SIZES[word] for word in self._own_words if word in _UNIT_SIZES}
        self._unit_kinds = {_UNIT_SIZES[word][0] for word in self._unit_words if word in _UNIT_SIZES}

        stand_ins = {
            unit: f"{_UNIT_NAME}{index}"
            for index, unit in enumerate(units)
            if unit and not (unit.isalpha() or unit[:1].isdigit())
        }
        stand_ins |= dict.fromkeys(x_names, X_NAME) | dict.fromkeys(y_names, Y_NAME)
        self._stand_ins = [
            (_pattern_for(phrase), stand_ins[phrase])
            for phrase in sorted(stand_ins, key=len, reverse=True)
            if len(phrase) > 1 and WORD.search(phrase)
        ]

        # Once the story's column for x is known, its other columns are known to be something else.
        columns = {self.with_stand_ins(each) for each in re.findall(r"`(\w+)`", vocabulary.story.lower())}
        others = columns - {X_NAME, Y_NAME} if X_NAME in columns else set()
        self.other_columns = frozenset(each.replace("_", "") for each in others)

    def with_stand_ins(self, text: str) -> str:
        for pattern, stand_in in self._stand_ins:
            text = pattern.sub(stand_in, text)
        return text

    def with_short_names(self, text: str) -> str:
        """Stand-ins for a word that only one of the names has, as "volume" is short for "trunk volume"."""

        def stand_in(word: re.Match[str]) -> str:
            is_x, is_y = (_singular(word[0]) in words for words in (self.x_words, self.y_words))
            is_everyday = word[0] in FILLERS or word[0] in LABELS
            return word[0] if is_x == is_y or is_everyday else X_NAME if is_x else Y_NAME

        return WORD.sub(stand_in, text)

    def is_unit(self, word: str) -> bool:
        singular = _singular(word)
        return (
            singular in self._unit_words
            or singular in _UNIT_SIZES
            or singular in _OTHER_UNITS
            or word.startswith(_UNIT_NAME)
        )

    def can_follow_number(self, word: str) -> bool:
        """True for a unit, the response's name or things counted, but not for the predictor."""
        if self.is_unit(word) or word == Y_NAME or _singular(word) in self.y_words - {"y"}:
            return True
        is_plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "ths"))
        return is_plural and not self.is_operation(word)

    def is_harmless(self, word: str) -> bool:
        stem = word.split("_")[0]
        return (
            stem in FILLERS
            or stem in LABELS
            or stem in ("x", X_NAME, Y_NAME)
            or _singular(stem) in self._own_words
            or bool(_DOWNWARD.fullmatch(word))
        )

    def is_operation(self, word: str) -> bool:
        return word in _OPERATIONS and word not in self._own_words

    def check_unit(self, word: str) -> None:
        """Refuse metres where the problem has centimetres, and an "m" that may mean million."""
        size = _UNIT_SIZES.get(_singular(word))
        if size is None or size in self._unit_sizes:
            return
        if size[0] in self._unit_kinds or (word == "m" and self._unit_words):
            raise Unreadable(messages.OTHER_UNIT)

    def check_meaning(self, text: str) -> None:
        """Refuse the words that change an answer wherever they stand."""
        for word in dict.fromkeys(WORD.findall(text)):
            singular = _singular(word)
            if (word in _NEGATIONS or singular in _SCALES) and singular not in self._own_words:
                raise unclear(word)

    def points_downward(self, text: str) -> bool:
        text = re.sub(r"\bfalls (?=in\b|within\b|[\d.]+ to\b)", "", text)
        return any(_DOWNWARD.fullmatch(word) for word in set(WORD.findall(text)))


@lru_cache(maxsize=256)
def lexicon_for(vocabulary: Vocabulary) -> Lexicon:
    return Lexicon(vocabulary)


def unclear(word: str) -> Unreadable:
    if word.startswith((X_NAME, Y_NAME, _UNIT_NAME)):
        return Unreadable(messages.NOT_UNDERSTOOD)
    return Unreadable(messages.UNCLEAR_WORD.format(word=word[:30]))
