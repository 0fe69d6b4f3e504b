"""Typed text -> numbers, intervals and lines.

An answer passes through these steps, and any of them may find it Unreadable:

    notation    Unicode, LaTeX, Markdown and software's output -> plain text
    scales      thousands and millions -> powers of ten
    phrases     English -> symbols
    clauses     the answer is told from labels, working and asides
    separators  each way of reading the commas and points in its numbers
    grammar     symbols -> a tree, which `arithmetic` works out

Those steps allow only words that are known to be harmless. Where they fail, `prose` looks for the answer in
whole sentences: `mentions` finds the numbers, and `labels` says what the student calls each.
"""

from grader.answers.notation import is_blank
from grader.answers.reader import numbers_beside_words, read_interval, read_line, read_number
from grader.answers.readings import (
    Asked,
    BothSigns,
    Line,
    Number,
    PlusMinus,
    Range,
    Reading,
    Unreadable,
    Vocabulary,
)

__all__ = [
    "Asked",
    "BothSigns",
    "Line",
    "Number",
    "PlusMinus",
    "Range",
    "Reading",
    "Unreadable",
    "Vocabulary",
    "is_blank",
    "numbers_beside_words",
    "read_interval",
    "read_line",
    "read_number",
]
