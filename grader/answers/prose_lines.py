"""Pick a line out of whole sentences: its equation, or else its two coefficients."""

import re
from contextlib import suppress
from functools import reduce

from grader.answers import messages
from grader.answers.agreement import one_answer
from grader.answers.arithmetic import ZERO
from grader.answers.clauses import Clause, Joint, every_clause, has_number
from grader.answers.lines import equation_in
from grader.answers.prose import ProseReader
from grader.answers.qualifiers import check_not_withdrawn
from grader.answers.readings import Asked, Line, Number, Unreadable
from grader.answers.separators import Convention
from grader.answers.words import WORD, Lexicon, unclear


def line_in_prose(text: str, lexicon: Lexicon, convention: Convention) -> Line:
    """Remarks round an equation are passed over, unless they offer another or change its variables."""
    check_not_withdrawn(text)
    lines = []
    for clause in every_clause(text):
        line = _whole_line(clause, lexicon, convention)
        if line:
            lexicon.check_meaning(clause.text)
            lines.append(line)
        elif _may_alter_line(clause):
            raise Unreadable(messages.NOT_A_LINE)
    if not lines:
        return Line(*(_coefficient(name, text, lexicon, convention) for name in ("intercept", "slope")))
    for word in WORD.findall(text):
        if word in ("log", "ln", "sqrt", "exp") and lexicon.is_operation(word):
            raise unclear(word)
    return reduce(one_answer, lines)


def _whole_line(clause: Clause, lexicon: Lexicon, convention: Convention) -> Line | None:
    """Only an equation with both of its terms is sure to be one, among other words."""
    if re.search(r"[\w)] ?[-+] ?[\w(.-]", clause.steps[-1]) and has_number(clause.text):
        with suppress(Unreadable):
            line = equation_in(clause, lexicon, convention)
            return None if line.intercept is ZERO or line.slope is ZERO else line
    return None


def _may_alter_line(clause: Clause) -> bool:
    """True for an alternative, a term that has strayed from its equation, and an equation that is no line."""
    is_equation = re.search(r"\d ?[-+] ?[\d.]+ ?[*(]? ?[a-z]|\d ?\*? ?x(?:name)?\b", clause.steps[-1])
    is_alternative = clause.joint is Joint.OR and has_number(clause.text)
    return bool(is_equation) or is_alternative or clause.text.startswith(("+", "-", "*", "/", "^"))


def _coefficient(name: str, text: str, lexicon: Lexicon, convention: Convention) -> Number:
    reader = ProseReader(text, Asked(name, (0,)), lexicon, convention)
    number = reader.number()
    if not (reader.named and isinstance(number, Number)):
        raise Unreadable(messages.UNCLEAR_COEFFICIENTS)
    return number
