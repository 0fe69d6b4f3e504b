"""What the gradebook writers share."""

import html
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.sheets.headers import Table
from grader.sheets.lms.collecting import Entries
from grader.sheets.people import Person
from grader.sheets.tables import column_key

_OUT_OF = re.compile(r"(?:\[Total Pts: ?|MaxPoints: ?)([\d.,]+)")


class Grade(NamedTuple):
    person: Person
    score: float | None  # None if they are excused
    feedback: str = ""


class Item(NamedTuple):
    """The gradebook's column for this homework."""

    title: str
    points: float
    headings: Sequence[str] = ()  # those of a gradebook download, if there is one

    def titles(self, suffix: str) -> list[str]:
        """Those of the download's columns of scores."""
        return [found[1] for each in self.headings if (found := re.fullmatch(rf"(.+?)\s*{suffix}", each))]

    def matches(self, suffix: str) -> list[str]:
        """The download's headings that could be its own. Each is a title and then the pattern `suffix`."""
        ending, title = re.compile(rf"\s*{suffix}$"), column_key(self.title)
        scored = [each for each in dict.fromkeys(self.headings) if ending.search(each)]
        # A title may itself end as a heading does: "Regression (2)" is headed "Regression (2) (501)".
        titled = [each for each in scored if column_key(ending.sub("", each)) == title]
        return titled or [each for each in scored if column_key(each) == title]

    def heading(self, suffix: str) -> str | None:
        """The download's own heading for it, or else a title that was given as a whole heading."""
        return next(iter(self.matches(suffix)), self.title if re.search(rf"{suffix}$", self.title) else None)


class Upload(NamedTuple):
    """What was written."""

    left_out: Sequence[Person] = ()  # for want of the id that this LMS needs
    advice: str = ""


class Gradebook(NamedTuple):
    name: str
    recognises: Callable[[list[str]], bool]
    roster: Callable[[Table], Entries]
    write: Callable[[Path, Item, Sequence[Grade]], Upload]
    needs: str  # the id, in words
    suffix: str  # a pattern for what follows the title in the heading of a column of scores
    excuses: bool = False


def points_of(table: Table) -> dict[str, float]:
    """What each column of a gradebook is out of, where its heading or a row of its own says so."""
    points = {}
    for at, heading in enumerate(table.header.cells):
        found = _OUT_OF.search(heading)
        stated = found[1] if found else table.points_row.cell(at) if table.points_row else ""
        if re.fullmatch(r"\d{1,9}(?:[.,]\d\d?)?|\d{1,9}\.\d+", stated):
            points[heading] = float(stated.replace(",", "."))
    return points


def as_html(feedback: str) -> str:
    """An LMS shows feedback as HTML, where "p < 0.05" must stay text. Moodle's CSV reader trips on \\"."""
    return html.escape(feedback, quote=False).replace("\\", "&#92;").replace("\n", "<br>")
