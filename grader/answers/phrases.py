"""English -> symbols, for the phrases whose meaning is certain."""

from grader.answers import messages
from grader.answers.rewrites import Rewrites, refuse

_NUMBER_AHEAD = r"(?= ?[-+±]? ?\.?\d)"
_HEDGE_WORDS = "about|approx|approximately|around|roughly|nearly|almost|circa|ca|close to|exactly"
_HEDGE = rf"(?:\b(?:{_HEDGE_WORDS})\b(?:\.(?!\d))?|~)"
_COUNT = r"(?:\d\d?|one|two|three|four|five|six)"
_ROUNDED = r"(?:\b(?:rounded|correct) )?"
_PLACES = r"(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|places|digits|sig[a-z]*\.? ?(?:fig[a-z]*|digits?))\b\.?"
_OR_EQUAL = r"(?: or equal to)?"
# What follows "less than" in a bound, unlike in "4.3 less than predicted".
_COMPARED = r"(?= ?(?:[-+.\d]|about|approx|alpha|α|[pbβ]1?\b))"
_LEVEL = r"(?<![\w.,])\d\d(?:\.\d)? ?%"
_SMALL_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_dates = Rewrites(
    (r"(?<![\w.,])\d{1,4}([-/])\d\d?\1\d{1,4}(?![\d.,]| ?=)", refuse(messages.DATE)),
    (r"(?<![\w.,])(?:(?:19|20)\d\d[-/]0\d|0\d[-/]\d+|\d\d?[-/]0\d)(?![\d.,])", refuse(messages.DATE)),
    (r"(?<![\w.^])\d+:\d", refuse(messages.DATE)),
    (r"(?:^|[(=] ?)-?(?:\d*[.,]\d+ ?|\d+ ): ?-?\.?\d", refuse(messages.SEVERAL_ANSWERS)),
)

# Calculators and the SI put a space after every third decimal.
_grouped_decimals = Rewrites(
    (
        r"(?<=\.\d{3})(?:(?: \d{3})++(?: \d\d?)?| \d\d$)(?![\d/]|[.,]\d| df| degrees)",
        lambda groups: groups[0].replace(" ", ""),
    ),
    (r"(?<=\b0,\d{3})(?: \d{3})++(?: \d\d?)?(?![\d/]|[.,]\d)", lambda groups: groups[0].replace(" ", "")),
)

_labels = Rewrites(
    # The point in "b1.41" or "Rs.500" could belong to the word or to the number.
    (r"(?<![\w.])(?!x\.|sqrt)[^\W\d]\w*+\.\d(?![^=\n]{0,20}=)", refuse(messages.UNCLEAR_SEPARATORS)),
    (r"\A(?:\(?[a-h]\)|[a-h]\.|\d\d?[a-h]?\)) (?=\S)(?![=*/+])(?!- )", ""),
    (r"\br ?(?:\^ ?(?:2|\(2\))|-? ?squared?\b|-? ?sq\b)", "r2"),
    (r"\b([ptfzrxy])[- ](?:val(?:ue)?|stat(?:istic)?|score|ratio|hat)\b", r"\1"),
    (r"\by[- ]int(?:ercept)?\b", "intercept"),
    (r"\b([xy])[- ]bar\b", r"\1bar"),
    (r"\b([tz])(?:\^?\*|\^\(\*\))(?= ?[=≈:]| is\b| -?\d[\d.]*$)", r"\1_crit"),
    (r"\bpr?\((?=[^()]*[<>])[^()]*\)", "p"),
    (r"\bdegrees of freedom\b|\bd\.f\b\.?|\bdof\b", "df"),
    (r"\b([cp])\.i\b\.?", r"\1i"),
    (rf"{_LEVEL}(?= ?(?:ci|pi|conf[a-z]*|prediction|interval|sure|certain|lower|upper)\b)", ""),
    (rf"\b(ci|pi|interval) ?(?:{_LEVEL}|\({_LEVEL}\))(?= ?[=:(])", r"\1"),
    (rf"\b(lower|upper) {_LEVEL}(?= ?[=:])", r"\1"),
    (r"\b(?:one|two|1|2)[- ](?:sided|tailed|tail)\b", ""),
)

_harmless_notes = Rewrites(
    (rf"{_ROUNDED}(?:\bto )?(?<![\w.,-]){_COUNT} ?{_PLACES}", ""),
    (rf"{_ROUNDED}\bto (?:the )?nearest (?:whole number|[a-z]+|0\.0*1)\b", ""),
    (r"\bnot (?=(?:statistically )?significant|reject|sure\b)|\b(?:don't|cannot|can't) (?=reject)", ""),
    (r"\b(?:does not|doesn't) (?:contain|include) (?:0|zero)\b(?![.,]\d)", ""),
    (r"\bor so\b|(?<=\d)-?ish\b|\bi\.e\b\.?|\( ?\)|(?<!\.)\.{3,9}(?![ .]*[-\d])|[?!](?=[?!]{0,5}$)", ""),
    (r"\b(per|each|every) (?:additional |extra )?(?:1|one)(?![\w.,])[ -]?%?", r"\1 unit "),
    # A rate for some other step than one is not the slope.
    (r"\b(?:per|each|every) (?:additional |extra )?\.?\d+", refuse(messages.UNCLEAR_WORD)),
    (r" {2,}", " "),
)

_signs = Rewrites(
    (r"\+ ?/ ?-|- ?/ ?\+|\b(?:plus|positive) ?(?:or|/|-)? ?(?:minus|negative)\b|\+ or -", "±"),
    (r"\((?:±|\+-)\)", "±"),
    (r"\b(?:negative|minus) (?=\.?\d|inf|sqrt)", "-"),
    (r"\b(?:positive|plus) (?=\.?\d|inf)", "+"),
    (r"\binfinity\b", "inf"),
    (r"\b(?:the )?square root(?: of)?\b", "sqrt"),
    (r"\b(?:times|multiplied by)(?= [\w(.-])", "*"),
    (r"(?<=[\d)] )over(?= [\d(.-])|\bdivided by\b", "/"),
    (r"(?<=\d) ?e ?([-+]) ?(?=\d+(?![\w.]))", r"e\1"),
    # A superscript that was lost in copying: 3.4 x 10-3.
    (r"[x*] ?10-\d+$", refuse(messages.NOT_UNDERSTOOD)),
)

_relations = Rewrites(
    (r"-{1,3}>|={1,2}>|\b(?:so|therefore|thus|hence|then)\b,?", " -> "),
    (r"<=|=<|<<|\bat most\b|\bno (?:more|greater|larger|higher) than\b", "<"),
    (r">=|>>|\bat least\b|\bno (?:less|smaller|lower) than\b", ">"),
    (rf"\b(?:less|smaller|lower) th[ae]n{_OR_EQUAL}{_COMPARED}|\b(?:below|under){_NUMBER_AHEAD}", "<"),
    (rf"\b(?:greater|more|larger|bigger|higher) than{_OR_EQUAL}{_COMPARED}", ">"),
    (rf"\b(?:above|over){_NUMBER_AHEAD}", ">"),
    (r"(?<![\w.,-])(-?[\d.,]+%?) (?:or|and) (?:more|greater|higher|above|up)\b", r"> \1"),
    (r"(?<![\w.,-])(-?[\d.,]+%?) (?:or|and) (?:less|smaller|lower|below)\b", r"< \1"),
    (rf"\b(?:which |that )?(?:rounds|rounded|round)(?: up| down| off)? to\b{_NUMBER_AHEAD}", "="),
    (rf"(?<=[\d%)]) ?\((?:{_HEDGE}|[=≈]) ?(-?[\d.,]+%?)\)", r" = \1"),
    (rf"(?<=[\d%)]) ?{_HEDGE}{_NUMBER_AHEAD}", " = "),
    (r"~=|=~|(?<=\by) ?~", "="),
    (_HEDGE, ""),
    (r"(?<=[(,;<>]) ?≈", " "),
    (r" {2,}", " "),
    (rf",? ?\b(?:which|that) (?:is|gives|equals)\b{_NUMBER_AHEAD}", " ="),
    (r"\b(?:is equal to|equal to|equals?|is|are|was|(?:would|will|should) be|gives|it's)\b|[:≈∈]", "="),
    (r"=(?:[ \n]?=)+", "="),
    (r"(?:^|=) ?- ?=", refuse(messages.UNCLEAR_SIGN)),
    (r"\bbetween ((?:(?! and )[^=\n]){1,80}) (?:and|&) (?= ?[-+]? ?(?:\.?\d|inf))", r"\1 to "),
    (rf"\b(?:between|from){_NUMBER_AHEAD}", ""),
    (r"(?<=\d )(?:up to|through)\b", "to"),
    (rf"(?:\A|(?<==)) ?({'|'.join(_SMALL_NUMBERS)})\.?\Z", lambda match: str(_SMALL_NUMBERS.index(match[1]))),
    # A line that ends or starts in mid-sum continues its neighbour.
    (r"(?<=[-+*/^=<>±(,]) ?\n ?| ?\n ?(?=[=±)]|to\b)", " "),
    (r" {2,}", " "),
)

_percent = Rewrites((r"\b(?:percent|per cent|pct)\b|(?<=\d)percent\b", "%"))


def in_symbols(text: str) -> str:
    """Plain text with relations and signs as symbols, and without notes on rounding and the like."""
    text = _labels(_percent(_grouped_decimals(_dates(text))))
    return _relations(_signs(_harmless_notes(text))).strip()
