"""Trouble that an instructor must put right. A student's trouble is a verdict, never an exception."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

_MOST_SHOWN = 50


@dataclass(frozen=True)
class Fault:
    file: Path | str
    place: str  # "line 4", "row 12", or nothing for the whole file
    problem: str
    remedy: str

    def __str__(self) -> str:
        where = f"{self.file}, {self.place}" if self.place else str(self.file)
        return f"{where}: {self.problem}. {self.remedy}"


class InputError(Exception):
    """Everything that is wrong with the input, at once."""

    def __init__(self, *faults: Fault):
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        lines = [str(fault) for fault in self.faults[:_MOST_SHOWN]]
        if len(self.faults) > _MOST_SHOWN:
            lines.append(f"... and {len(self.faults) - _MOST_SHOWN:,} more.")
        return "\n".join(lines)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word[:100].casefold(), list(choices), n=1)), None)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A remedy for a misspelt word."""
    choices = list(choices)
    match = nearest(word, choices)
    return f"Did you mean '{match}'?" if match else f"Choose from: {', '.join(choices)}."


def quoted(text: str) -> str:
    """A user's text, short and safe to print on a terminal."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def some(names: list[str], most: int = 20) -> str:
    return ", ".join(map(repr, names[:most])) + (f" and {len(names) - most:,} more" if names[most:] else "")
