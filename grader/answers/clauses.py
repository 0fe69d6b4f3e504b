"""Cut an answer into clauses, and set aside those that only give its circumstances."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from grader.answers import messages
from grader.answers.notation import MAX_DEPTH
from grader.answers.readings import Unreadable
from grader.answers.words import FILLERS, WORD, X_NAME, Y_NAME, Lexicon, unclear

MAX_CLAUSES = 40

# The digits of a label, such as b1 or r2, are not a number.
_NUMBER = re.compile(r"(?<!\w)\d")
_CONDITIONS = r"\b(?:at|when|for|with|if|given|because|since|which|meaning|using|where|assuming|on(?= \d))\b"
_CONDITION = re.compile(_CONDITIONS)
_BOUNDARY = re.compile(
    r"(?P<THEN>->)|(?P<OR>\bor\b)|(?P<LINE>\n|\.(?= |$))|(?P<COMMA>,(?!\d)|;|&|\b(?:and|but)\b)"
    rf"|(?P<ASIDE>{_CONDITIONS}|[<>])"
)
# "t = -6.21 df = 4": a number, then nothing but words up to the next equals sign.
_RUN_ON = re.compile(r"(?<![\w^.])\.?\d[\d.]*+%?((?: [^\W\d][\w/]*+){1,8}) ?=")
_SETTINGS = frozenset({"n", "alpha", "α", "level", "size"})
_GIVENS = _SETTINGS | {"x", "x0", "y", "df", X_NAME, Y_NAME}


class Joint(Enum):
    """How a clause is attached to the one before it."""

    LINE = auto()
    COMMA = auto()
    ASIDE = auto()
    THEN = auto()
    OR = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    joint: Joint
    # The parts between equals signs: ("b", "-725/1750", "-0.414").
    steps: tuple[str, ...]

    @property
    def text(self) -> str:
        return " = ".join(self.steps)

    @property
    def label(self) -> tuple[str, ...]:
        """The words that say what the value is."""
        words = WORD.findall(self.steps[0].replace("_", ""))
        return tuple(word for word in words if word not in FILLERS or words == ["a"])

    @property
    def has_condition(self) -> bool:
        return bool(_CONDITION.search(self.steps[0]))

    @property
    def is_condition(self) -> bool:
        """True for "when x = 75" and "for 75 mph", but not for "the prediction for 75 mph = 27.5"."""
        condition = _CONDITION.search(self.steps[0])
        if condition is None or len(self.steps) > 2:
            return False
        if len(self.steps) == 1:
            return not has_number(self.steps[0][: condition.start()])
        return self.label[-1] in _GIVENS and not has_number(self.steps[0]) and not self._is_worked_out

    @property
    def _is_worked_out(self) -> bool:
        # "The interval for speed = (1, 2)" and "the slope for speed = -0.41" name a result.
        return self.label[-2:] == ("for", X_NAME) and bool({"slope", "coefficient", "ci"} & set(self.label))


def has_number(text: str) -> bool:
    return bool(_NUMBER.search(text))


def hide_brackets(text: str) -> str:
    """The text at the same length, with whatever is inside a pair of brackets blanked out."""
    if "(" not in text:
        return text
    opened: list[int] = []
    hidden = list(text)
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            opened.append(bracket.end())
            if len(opened) > MAX_DEPTH:
                raise Unreadable(messages.TOO_DEEP)
        elif opened:
            start = opened.pop()
            hidden[start : bracket.start()] = "#" * (bracket.start() - start)
    return "".join(hidden)


def split_clauses(text: str, lexicon: Lexicon) -> list[Clause]:
    """The clauses that could hold the answer, in order."""
    clauses = list(every_clause(_with_run_ons_parted(text, lexicon)))
    for clause in clauses:
        if not has_number(clause.text):
            _check_remark(clause, lexicon)
    clauses = [
        clause
        for clause in clauses
        if has_number(clause.text) and clause.joint is not Joint.ASIDE and not clause.is_condition
    ]
    if not clauses:
        raise Unreadable(messages.NO_NUMBER)
    highest = max(map(_prominence, clauses))
    return [clause for clause in clauses if _prominence(clause) == highest or clause.joint is Joint.OR]


def _with_run_ons_parted(text: str, lexicon: Lexicon) -> str:
    def parted(match: re.Match[str]) -> str:
        words = match[1].split()
        opening = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        is_label = "=" not in opening and _CONDITION.search(opening)
        if is_label or _BOUNDARY.search(match[1]) or words[0] == "of" or _is_product(opening, words):
            return match[0]
        for index, word in enumerate(words):
            if word in ("s", "f") or not lexicon.is_unit(word.split("/")[0]):
                value = match[0][: match.start(1) - match.start()]
                return f"{' '.join([value, *words[:index]])}, {' '.join(words[index:])} ="
        return match[0]

    if text.count("=") > 3 * MAX_CLAUSES:
        raise Unreadable(messages.TOO_LONG)
    return _RUN_ON.sub(parted, text)


def _is_product(opening: str, words: list[str]) -> bool:
    """True for the end of "58.57 - 0.414 x = y", where the word is a variable and starts nothing new."""
    return len(words) == 1 and words[0] in ("x", "y", X_NAME, Y_NAME) and not _CONDITION.search(opening)


def every_clause(text: str) -> Iterator[Clause]:
    hidden = hide_brackets(text)
    joint, start = Joint.LINE, 0
    for count, boundary in enumerate(_BOUNDARY.finditer(hidden)):
        if count > MAX_CLAUSES:
            raise Unreadable(messages.TOO_LONG)
        kind = Joint[str(boundary.lastgroup)]
        clause = _clause(joint, text[start : boundary.start()], hidden[start : boundary.start()])
        if kind is Joint.ASIDE and not _ends_in_value(clause, boundary[0], hidden[boundary.end() :]):
            continue
        if clause.steps:
            yield clause
            joint = kind
        else:
            joint = max(joint, kind, key=lambda each: each.value)
        start = boundary.start() if kind is Joint.ASIDE else boundary.end()
    last = _clause(joint, text[start:], hidden[start:])
    if last.steps:
        yield last
    elif joint is Joint.OR:
        raise Unreadable(messages.SEVERAL_ANSWERS)


def _clause(joint: Joint, text: str, hidden: str) -> Clause:
    steps, start = [], 0
    for part in hidden.split("="):
        steps.append(text[start : start + len(part)].strip())
        start += len(part) + 1
    return Clause(joint, tuple(step for step in steps if step))


def _ends_in_value(clause: Clause, next_word: str, rest: str) -> bool:
    """True if the clause is complete, so that a condition or a comparison after it is an aside."""
    if not clause.steps or not has_number(clause.steps[-1]) or clause.is_condition:
        return False
    if next_word in "<>":
        # "p = 0.003 < 0.05" compares the answer, whereas "p = 0.01 < p < 0.02" is the answer.
        is_bracket = re.match(r"[^<>=,\n]*[<>]", rest) or re.search(r"[<>]", clause.steps[-1])
        return len(clause.steps) > 1 and not is_bracket and bool(re.match(r" ?(?:[-.\d]|alpha|α|t|f)", rest))
    return True


def _check_remark(clause: Clause, lexicon: Lexicon) -> None:
    if clause.joint is Joint.OR:
        raise Unreadable(messages.SEVERAL_ANSWERS)
    if len(clause.steps) == 1:
        for word in WORD.findall(clause.text):
            if lexicon.is_operation(word) or (word == "k" and not lexicon.is_unit(word)):
                raise unclear(word)
        if re.fullmatch(r"[-±%<>. ]*[-±%<>][. ]*", clause.text):
            raise Unreadable(messages.NOT_UNDERSTOOD)


def _prominence(clause: Clause) -> int:
    """Degrees of freedom are the answer only where nothing else is, and the sample size even less so."""
    if clause.label and _SETTINGS.issuperset(clause.label):
        return 0
    return 1 if clause.label == ("df",) else 2
