"""Typed text -> numbers, intervals and lines.

An answer passes through these steps, and any of them may find it Unreadable:

    notation    Unicode, LaTeX, Markdown and R output -> plain text
    phrases     English -> symbols
    clauses     the answer is told from labels, working and asides
    separators  each way of reading the commas and points in its numbers
    grammar     symbols -> a tree, which `arithmetic` works out
"""

from grader.answers.notation import is_blank
from grader.answers.reader import read_interval, read_line, read_number
from grader.answers.readings import BothSigns, Line, Number, PlusMinus, Range, Reading, Unreadable, Vocabulary

__all__ = [
    "BothSigns",
    "Line",
    "Number",
    "PlusMinus",
    "Range",
    "Reading",
    "Unreadable",
    "Vocabulary",
    "is_blank",
    "read_interval",
    "read_line",
    "read_number",
]
