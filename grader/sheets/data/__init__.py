"""The one reader of points, for data files and pasted text.

Text is split into rows (`lists`, `splitting`), the rows are arranged as headed columns (`layout`), two
columns are chosen (`choosing`), and their cells are read as numbers (`numbers`). A step that cannot tell
passes on every possibility with its doubt, and the reader then raises `Ambiguous` with all the readings.
"""

from grader.sheets.data.headings import Names, is_named
from grader.sheets.data.numbers import is_number, plain_number
from grader.sheets.data.reader import Ambiguous, Points, read_file, read_text

__all__ = ["Ambiguous", "Names", "Points", "is_named", "is_number", "plain_number", "read_file", "read_text"]
