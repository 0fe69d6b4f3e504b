"""Tell a bracket that comments on an answer from one that multiplies it."""

import re

from grader.answers import messages
from grader.answers.clauses import MAX_CLAUSES, has_number, hide_brackets
from grader.answers.readings import Unreadable


def with_asides_opened(text: str) -> str:
    """Make a clause of a closing bracket that comments on the answer: "0.906 (90.6%)" is no product."""
    brackets = list(re.finditer(r"(?<![^ \n])\(#+\)(?=\.?$|[,;\n])", hide_brackets(text)))
    if len(brackets) > MAX_CLAUSES:
        raise Unreadable(messages.TOO_LONG)
    for bracket in reversed(brackets):
        before, after = text[: bracket.start()], text[bracket.end() :]
        inside = text[bracket.start() + 1 : bracket.end() - 1]
        step = re.split(r"[=\n]", before[-200:])[-1]
        if not has_number(step):
            opened = inside if "=" in inside else None
        elif re.match(r"(?:or|at|when|for|with|using|since|because)\b", inside):
            opened = inside
        elif re.search(r"^[^\d]+=|\bdf\b", inside):
            opened = f"with {inside}"
        elif has_number(inside) and not _is_factor(inside, step):
            opened = f", ({inside})" if "=" not in inside else f", {inside}"
        else:
            opened = None
        if opened is not None:
            text = before + opened + after
    return text


def _is_factor(inside: str, step: str) -> bool:
    """True if a bracket continues the arithmetic before it, as in "10 + 0.5 (30)"."""
    if inside.startswith("±") or re.search(r"[-+*/^±(] ?$|\b(?:x|to|sqrt) $", step):
        return True
    return bool(re.search(r"[\d)] ?[-+*±]", step)) and not re.search(r", |;| to ", inside)
