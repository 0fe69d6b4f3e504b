"""Unicode, LaTeX, Markdown and software's output -> plain lower-case text."""

import re
import unicodedata

from grader.answers import messages
from grader.answers.readings import Unreadable
from grader.answers.rewrites import Rewrites, refuse
from grader.answers.software import without_printing

__all__ = ["MAX_DEPTH", "MAX_LENGTH", "Rewrites", "is_blank", "plain_text", "without_attachments"]

MAX_LENGTH = 5000
MAX_DEPTH = 20

_DASHES = "-‐‑‒–—―−﹣－˗⁃➖ー"
_LOOK_ALIKES = {
    "-": _DASHES,
    "*": "×∗⋆✕✖⨯",
    "·": "⋅∙•",
    "/": "÷⁄∕",
    "≈": "≅≃≒≐",
    "~": "∼〜˜",
    "<": "≤⩽≦",
    ">": "≥⩾≧",
    "'": "‘’′´",
    '"': "“”„",
    "^": "ˆ",
    ".": "。٫",
    ",": "、،",
    "±": "∓",
    "\n": "\u2028\u2029\x85",
    " -> ": "→⇒⟹⟶⇨➔∴",
    " not ": "≠≉≮≯",
    " sqrt ": "√",
    " inf ": "∞",
    " cents ": "¢",
    " degrees ": "°º℃℉",
}
_SYMBOLS = {ord(typed): plain for plain, all_typed in _LOOK_ALIKES.items() for typed in all_typed}

_before_decomposing = Rewrites(
    (r"[⁰¹²³⁴-⁹⁺⁻]+", r"^(\g<0>)"),
    (r"[₀-₉]+", r"_\g<0>"),
    (r"[¼-¾⅐-⅞]", r" \g<0> "),
    # Copying from a PDF can turn a minus sign into a soft hyphen.
    (r"\xad(?=[\d.])", refuse(messages.UNCLEAR_SIGN)),
    (r"[\u0335-\u0338]", refuse(messages.CROSSED_OUT)),
)

_spacing = Rewrites(
    (r"[^\S\n\r]+", " "),
    (r" ?[\n\r]\s*", "\n"),
)

_LATEX_COMMANDS = {
    "*": "times cdot ast",
    "/": "div",
    "±": "pm mp",
    "≈": "approx simeq cong doteq",
    "~": "sim",
    "<": "le leq leqslant lt",
    ">": "ge geq geqslant gt",
    " not ": "ne neq",
    " inf ": "infty",
    " -> ": "to rightarrow longrightarrow implies therefore",
    " in ": "in",
    " degrees ": "circ degree",
    " ": "quad qquad",
    "": "left right big bigl bigr displaystyle dots ldots",
}
_LATEX = {command: plain for plain, commands in _LATEX_COMMANDS.items() for command in commands.split()}
_STYLE = r"(?:text[a-z]{0,6}|math[a-z]{2,3}|mbox|operatorname|boxed|boldsymbol|bf|underline|(?:wide)?hat)"

_latex_symbols = Rewrites(
    (r"\\(?:begin|end)\{[a-z*]+\}|\\[()\[\]!]|&(?= ?[=\\])", ""),
    (r"\\\\", "\n"),
    (r"\\[,;: ]", " "),
    (r"\\([%$_])", r"\1"),
    (r"\{,\}", ","),
    (r"\\([a-z]+)", lambda match: _LATEX.get(match[1], match[0])),
    (r"\^\{? degrees \}?", " degrees "),
    (r"\\[dt]?frac ?(\d)(\d)", r"(\1/\2)"),
    (r"(?<![\w.])(\d+) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1 \2/\3"),
    (r"\\hat ", ""),
)

# Each pass removes the innermost braces.
_latex_groups = Rewrites(
    (r"(?<=\d)\\text[a-z]{0,6} ?\{(?=[a-z])", r" \\text{"),
    (rf"\\{_STYLE} ?\{{([^{{}}]*)\}}", r"\1"),
    (r"\\(?:bar|overline) ?\{([^{}]*)\}", r"\1bar"),
    (r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\sqrt ?\{([^{}]*)\}", r" sqrt(\1)"),
    (r"_\{([^{}]*)\}", lambda match: "_" + re.sub(r"\W", "", match[1])),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
)

_ENTITIES = {"nbsp": " ", "lt": "<", "gt": ">", "minus": "-", "plusmn": "±"}

_markup = Rewrites(
    (r"~~", refuse(messages.CROSSED_OUT)),
    (r"<sup>([^<]*)</sup>", r"^(\1)"),
    (r"^<p>|</p>|</?div>|<br ?/?>", "\n"),
    (r"</?(?:strong|em|span|sub)>", ""),
    (r"&(nbsp|lt|gt|minus|plusmn);", lambda match: _ENTITIES[match[1]]),
    (r"(?<![\w)*])(\*\*?)(?=[^\s*])([^*\n]{1,200}?)(?<=\S)\1(?![\w(*])", r"\2"),
    (r"^\*\*(?=\S)(.*\S)\*\*$", r"\1"),
    (r"(?<!\w)__?([^_\n]{1,200})__?(?!\w)", r"\1"),
    (r"^[*·] |(?<!\*)\*{1,3}$|(?<!\d)[`\"]|[`\"](?!\d)|(?<!\w)'|'(?!\w)", ""),
    (r"\*\*", "^"),
    (r"\\(?=[a-z])", " "),
    # Accountants write a loss in brackets.
    (r"^(?:\([$€£][\d,.]+\)|[$€£] ?\([\d,.]+\)|\(\d*\.?\d+\))$", refuse(messages.UNCLEAR_SIGN)),
    (r"([$€£] ?[\d,.]+) ?m\b", r"\1 million"),
    (r"/ ?[$€£¥₹](?![\d.])", " per unit"),
    (r"(?<=\d)[$€£¥₹]+(?=\d)", " ? "),
    (r"\bus\$|[$€£¥₹]|\b(?:usd|eur|gbp) ?(?=-?\d)", ""),
    (r"(?<![\d.])0·(?=\d)", "0."),
    # A raised dot between whole numbers is a decimal point in Britain and a product elsewhere.
    (r"(?<![\w.])\d+·\d+(?![\d.])", refuse(messages.UNCLEAR_SEPARATORS)),
    (r"·", "*"),
    (r"^\]([^\[\]\n]*)[\[\]]$|^\[([^\[\]\n]*)\[$", r"(\1\2)"),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
)


_ATTACHMENTS = re.compile(r"(?:Attachments|Anhänge|Annexes|Fichiers joints|Adjuntos)\s?: ")
_FILE_SIZE = re.compile(r"\([\d.,]+\s?(?:[KMG][Bo]|[Bb]ytes|octets)\)\s*$")


def is_blank(text: str) -> bool:
    """True for nothing visible, or for the lone dash that an LMS exports when there is no answer."""
    visible = (character for character in text if not (character.isspace() or _is_invisible(character)))
    first = next(visible, None)
    return first is None or (first in _DASHES and next(visible, None) is None)


def without_attachments(text: str) -> str:
    """What was typed, without the list of files that Moodle runs on after it. A list alone is kept."""
    files = _ATTACHMENTS.search(text)
    if files and _FILE_SIZE.search(text[-30:]) and not is_blank(text[: files.start()]):
        return text[: files.start()].rstrip()
    return text


def plain_text(text: str) -> str:
    """The same answer in ordinary characters, with round brackets and single spaces."""
    _check_length(text)
    text = without_attachments(text)
    if not text.isascii():
        text = _plain_characters(text)
    text = re.sub(r"(?<=\d)M\b", " million", text)
    text = without_printing(_spacing(text.lower()).strip())
    if "\\" in text or "{" in text:
        text = _without_latex(text)
    return _spacing(_markup(text)).strip()


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Unreadable(messages.TOO_LONG)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cf", "Cc", "Mn") or character in "\u2800\u3164"


def _plain_characters(text: str) -> str:
    text = unicodedata.normalize("NFKD", _before_decomposing(text).translate(_SYMBOLS))
    _check_length(text)
    return text.translate({ord(character): _plain_character(character) for character in set(text)})


def _plain_character(character: str) -> str:
    if character in "\u0304\u0305":
        return "bar"
    if character == "\u0338":
        return " not "
    if character.isdecimal():
        return str(int(character))
    if _is_invisible(character) and not character.isspace():
        return ""
    return _SYMBOLS.get(ord(character), character)


def _without_latex(text: str) -> str:
    text = _latex_symbols(text)
    for _ in range(MAX_DEPTH + 1):
        text, before = _latex_groups(text), text
        if text == before:
            return text
    raise Unreadable(messages.TOO_DEEP)
