"""Lists of substitutions, which most steps of reading are made of."""

import re
from collections.abc import Callable

from grader.answers.readings import Unreadable

Replacement = str | Callable[[re.Match[str]], str]


class Rewrites:
    """Substitutions that are made in order. Patterns are compiled on first use, to start quickly."""

    def __init__(self, *rules: tuple[str, Replacement]) -> None:
        self._rules = rules
        self._compiled: list[tuple[re.Pattern[str], Replacement]] = []

    def __call__(self, text: str) -> str:
        if not self._compiled:
            self._compiled = [(re.compile(pattern, re.MULTILINE), new) for pattern, new in self._rules]
        for pattern, new in self._compiled:
            if pattern.search(text):
                text = pattern.sub(new, text)
        return text


def refuse(message: str) -> Replacement:
    """A replacement for a pattern that has no safe reading."""

    def raise_unreadable(match: re.Match[str]) -> str:
        raise Unreadable(message.format(word=match[0].strip()[:30]))

    return raise_unreadable
