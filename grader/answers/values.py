"""One clause -> the number, inequality or interval that it ends in."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from grader.answers import messages
from grader.answers.agreement import at_last_nonzero_digit, is_rounding_of
from grader.answers.arithmetic import constant, negated
from grader.answers.clauses import Clause, has_number, hide_brackets
from grader.answers.grammar import Node, branches, parse
from grader.answers.readings import BothSigns, Number, PlusMinus, Range, Unreadable
from grader.answers.rewrites import Rewrites, refuse
from grader.answers.separators import Convention, respell
from grader.answers.words import FILLERS, LABELS, WORD, Lexicon, unclear

Value: TypeAlias = Number | BothSigns | Range | PlusMinus

UNSIGNED = r"(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?%?"
# Words, with what joins them in a unit: mpg/mph, kg*m, cm^2, year-old, (in dollars).
_WORDS = r"(?!(?:to|sqrt|inf)\b|sqrt\d)[^\W\d_][\w']*+(?:\^(?:-?\d(?![\d.])|\(-?\d\)))?"
_PHRASE = re.compile(
    rf"(?<![^\W\d])(?!(?<=[\d.])e[-+]?\d)(?:/ ?)?{_WORDS}(?:(?: ?[/*] ?|[-. ]){_WORDS})*+\.?(?: ?/ ?%)?"
)

# Short labels are left out, since "2 b" and "2 pi" may be products.
_OPENS_PROSE = FILLERS - {"a", "i"} | {label for label in LABELS if len(label) > 3} | {"df", "ci"}

_before_words = Rewrites(
    (r"(?<=[\d)]) ?x ?(?=[-(]?\.?\d|sqrt)(?!-\d)|(?<=[\d)]) x (?=-)", "*"),
    (r"\(([^\d()]*+)\)", lambda words: " " + words[1].replace(",", "")),
    (r"(?<=[a-z]) squared\b", ""),
    (r"\bto (?=[a-z])(?!inf|sqrt)", ""),
    (r" {2,}", " "),
)
_after_words = Rewrites(
    (r" {2,}", " "),
    (r"\+-", "±"),
    (r"(?<=[\d%]) ?\(±([^()]*)\)$", r" ±\1"),
    (r"(?<=\d) inf$", ", inf"),
    (r"^-inf (?=[-.\d])", "-inf, "),
    (r"\)(?=\.?\d)", ")*"),
    (r"^[-+] ?[-+]", refuse(messages.UNCLEAR_SIGN)),
)


@dataclass(frozen=True, slots=True)
class ValueReader:
    """Reads the clauses of one answer under one convention."""

    lexicon: Lexicon
    convention: Convention
    expects_interval: bool

    def read(self, clause: Clause) -> Value:
        """The last value in the clause, or the one before it if the last is only its rounding."""
        *working, last = self.steps(clause)
        value = self.value(self.symbols(last))
        if isinstance(value, PlusMinus) or clause.has_condition:
            return value
        with suppress(Unreadable):
            for step in reversed(working[-3:]):
                earlier = self.value(self.symbols(step))
                if not is_rounding_of(at_last_nonzero_digit(value), earlier):
                    break
                value = earlier
        return value

    def steps(self, clause: Clause) -> list[str]:
        """The clause's steps as far as its last number, for a label may follow: "-0.41 is the slope"."""
        steps = list(clause.steps)
        while not has_number(steps[-1]):
            self._check_harmless(WORD.findall(steps.pop()))
        if any(re.search(r"[<>]", hide_brackets(step)) for step in steps[:-1]):
            raise Unreadable(messages.SEVERAL_ANSWERS)
        # In "t = -6.21 p(t) = 0.003" a finished answer runs into the next one's label.
        for step in steps[1:-1]:
            run_on = re.match(r"-?[\d.,]++%? (?!(?:x|sqrt|to|p)\b(?!\(\w\)))([^\W\d]\w*)", step)
            if run_on and not (clause.has_condition or self.lexicon.is_unit(run_on[1])):
                raise Unreadable(messages.SEVERAL_ANSWERS)
        return steps

    def symbols(self, step: str) -> str:
        """The step in the grammar's own symbols."""
        if len(step) > 500:
            raise Unreadable(messages.TOO_LONG)
        text = _PHRASE.sub(self._in_place_of_words, _before_words(step))
        text = _after_words(text.strip())
        text = respell(text, self.convention, in_pair=self.expects_interval)
        # Two numbers side by side, as R prints them. The second is not being subtracted.
        if side_by_side := re.fullmatch(rf"\(?([-+]?{UNSIGNED}) ([-+]?{UNSIGNED})\)?", text):
            first, second = side_by_side.groups()
            if second.startswith("-") and not first.startswith("-"):
                raise Unreadable(messages.UNCLEAR_SIGN)
            return f"{first}, {second}"
        return text

    def value(self, symbols: str) -> Value:
        complaint = messages.NOT_AN_INTERVAL if self.expects_interval else messages.NOT_A_NUMBER
        tree = parse(symbols, complaint)
        match tree.data, branches(tree):
            case "pair", [first, second]:
                return _between(first, second)
            case "plus_minus", [centre, margin]:
                estimate = PlusMinus(constant(centre), _unsigned(margin))
                # In "4.5 ± 10%" the margin may be a share of the estimate.
                if estimate.centre.percent != estimate.margin.percent and not self.lexicon.measures_percent:
                    raise Unreadable(complaint)
                return estimate
            case "both_signs", [operand]:
                return BothSigns(_unsigned(operand))
            case "ascending" | "descending", _:
                return _inequality(tree)
        return constant(tree)

    def _in_place_of_words(self, phrase: re.Match[str]) -> str:
        """Nothing for a label or a unit, and a NAME for the subject of an inequality."""
        before, after = phrase.string[: phrase.start()].rstrip(), phrase.string[phrase.end() :]
        words = WORD.findall(phrase[0])
        if re.search(r"[\d.%)]$", before):
            self._check_unit(words)
            if re.match(r" ?[\d.(]", after) and not self.expects_interval:
                raise Unreadable(messages.SEVERAL_ANSWERS)
            return " , " if re.match(r" ?[\d.(]", after) else " "
        self._check_harmless(words)
        if phrase[0].startswith("/") or "^" in phrase[0]:
            raise Unreadable(messages.NOT_UNDERSTOOD)
        if before.endswith(("<", ">")) or after.lstrip().startswith(("<", ">")):
            return " V "
        if before and not before.endswith(("(", ",", ";")):
            raise unclear(words[0])
        # In "slope - 0.41" and "n-2" the dash may be no minus sign.
        if after.startswith(("-", " - ", "+", " + ")):
            raise Unreadable(messages.UNCLEAR_SIGN)
        if re.match(r"\([^,;]*$", after) or (words == ["x"] or "of" in words[:1]):
            raise unclear(words[0])
        return " "

    def _check_unit(self, words: list[str]) -> None:
        first = words[0]
        is_prose = first in _OPENS_PROSE
        if not (self.lexicon.can_follow_number(first) or is_prose or self.lexicon.points_downward(first)):
            raise unclear(first)
        for previous, word in zip(["", *words], words, strict=False):
            self.lexicon.check_unit(word)
            is_known = self.lexicon.can_follow_number(word) or self.lexicon.is_harmless(word)
            if not is_known and (previous not in ("per", "each") or self.lexicon.is_operation(word)):
                raise unclear(word)

    def _check_harmless(self, words: list[str]) -> None:
        for word in words:
            if not (self.lexicon.is_harmless(word) or word in ("for", "n")):
                raise unclear(word)


def ordered(first: Number, second: Number) -> Range:
    """The range between two ends. In "10 to 20%" the sign belongs to both."""
    if first.percent != second.percent:
        if first.percent or abs(first.value) < 1:
            raise Unreadable(messages.NOT_AN_INTERVAL)
        first = Number(first.value, first.decimals, percent=True)
    return Range(first, second) if first.value <= second.value else Range(second, first)


def _unsigned(tree: Node) -> Number:
    number = constant(tree)
    return negated(number) if number.value < 0 else number


def _between(first: Node, second: Node) -> Range:
    match first.data == "infinity", second.data == "infinity":
        case False, False:
            return ordered(constant(first), constant(second))
        case True, False:
            infinity, bound = first, constant(second)
        case _:
            infinity, bound = second, constant(first)
    return Range(None, bound) if "-" in str(infinity.children[0]) else Range(bound, None)


def _inequality(tree: Node) -> Range:
    rising = tree.data == "ascending"
    match branches(tree):
        case [first, subject, second] if subject.data == "name":
            return _between(first, second)
        case [bound]:
            is_upper = rising
        case [subject, bound] if subject.data == "name":
            is_upper = rising
        case [bound, subject] if subject.data == "name":
            is_upper = not rising
        case _:
            raise Unreadable(messages.SEVERAL_ANSWERS)
    return Range(None, constant(bound)) if is_upper else Range(constant(bound), None)
