"""Symbols -> a tree, by grammar.lark."""

import re
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from grader.answers import messages
from grader.answers.readings import Unreadable

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

Node: TypeAlias = "Tree[Token]"

# Far more than any final answer has. It bounds the time taken and the depth of the tree.
MAX_OPERATORS = 100


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", lexer="basic")


def parse(text: str, complaint: str) -> Node:
    """The tree for the text. If it has none, the student is told `complaint`."""
    from lark import UnexpectedInput

    if len(re.findall(r"[^\d. ]", text)) > MAX_OPERATORS:
        raise Unreadable(messages.TOO_LONG)
    try:
        return _parser().parse(text)
    except UnexpectedInput:
        raise Unreadable(complaint) from None


def branches(tree: Node) -> list[Node]:
    return [child for child in tree.children if child is not None and not isinstance(child, str)]
