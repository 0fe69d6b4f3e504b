"""Everything that a class handed in, and how it is to be graded. Marks are always worked out from this."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from grader.api.matching import ColumnMatch
from grader.api.slots import VARIANT
from grader.api.specs import Spec
from grader.sheets.adjustments import Adjustment
from grader.sheets.directory import Directory
from grader.sheets.people import Person
from grader.sheets.responses import Attempt, Doubt, Sheet
from grader.sheets.roster import ClassList
from grader.variants.problem_set import ProblemSet

Rule = Literal["last", "first", "best"]
DateOrder = Literal["mdy", "dmy"]


@dataclass(frozen=True)
class Options:
    attempt: Rule = "last"
    due: str = ""
    dates: DateOrder | None = None  # needed only if a sheet's dates can be read both ways
    gradebooks: tuple[str, ...] = ()
    item: str = ""  # the gradebook's name for the homework, if it is not the title
    out_of: float = 0  # what the gradebook's column is worth, if no roster says
    feedback: bool = True
    solutions: bool = True
    templates: Path | None = None


@dataclass(frozen=True)
class MatchedSheet:
    sheet: Sheet
    match: ColumnMatch
    origin: str = ""  # the file's full path, by which a corrected copy is known
    corrected: tuple[Attempt, ...] = ()  # its rows that another sheet has since corrected

    def typed(self, attempt: Attempt, name: str) -> str:
        pair = self.match.pairs.get(name)
        if pair and len(pair.columns) == 1:
            return attempt.cells[pair.columns[0]]
        return ", ".join(filter(None, (attempt.cells[at] for at in pair.columns))) if pair else ""

    def has_answers(self, attempt: Attempt) -> bool:
        return any(self.typed(attempt, name) for name in self.match.pairs if name != VARIANT)

    def doubt(self, attempt: Attempt, name: str) -> Doubt | None:
        columns = self.match.pairs[name].columns if name in self.match.pairs else ()
        doubts = [doubt for doubt in attempt.doubts if doubt.column in columns]
        # Of several wordings of a question, each student is given only one.
        return next(
            (each for each in doubts if each.cause != "not_given" or len(doubts) == len(columns)), None
        )


@dataclass(frozen=True)
class Adjustments:
    file: str = ""
    rows: tuple[Adjustment, ...] = ()


class Identities(NamedTuple):
    directory: Directory
    ids: list[dict[str, str]]  # for each sheet, the id that each of its students goes by
    expected: list[str]  # those on the roster


@dataclass(frozen=True)
class Classwork:
    spec: Spec
    sheets: tuple[MatchedSheet, ...] = ()
    options: Options = Options()
    roster: ClassList | None = None
    adjustments: Adjustments = Adjustments()
    known: tuple[Person, ...] = ()  # from rows that were since replaced, for the sake of their LMS ids
    # For each due time, the local clock's minutes ahead of UTC, as they were when it was first used.
    offsets: dict[str, int] = field(default_factory=dict)
    # The rest are about this run, and are not stored.
    notes: tuple[str, ...] = ()
    home: Path | None = None  # the folder that it was opened from
    is_anew: bool = False  # it does not continue the class in the folder, even for the same homework

    @cached_property
    def identities(self) -> Identities:
        handed_in = [[attempt.person for attempt in each.sheet.attempts] for each in self.sheets]
        directory = Directory(chain(self.known, *handed_in))
        issued = self.spec.record.people() if isinstance(self.spec, ProblemSet) else []
        listed = self.roster.people if self.roster else ()
        expected = [*directory.meet_roster(issued).values(), *directory.meet_roster(listed).values()]
        for person in self.known:
            directory.meet([person])
        ids = [
            directory.meet(people, each.sheet.file)
            for people, each in zip(handed_in, self.sheets, strict=True)
        ]
        # A roster's names and addresses are surer than those typed into a form.
        directory.meet_roster(person for person in issued if person.details())
        directory.meet_roster(listed)
        return Identities(directory, ids, list(dict.fromkeys(expected)))

    def attempts(self) -> Iterator[tuple[str, MatchedSheet, Attempt]]:
        """Each with its student's id, in the order that they were read."""
        for matched, ids in zip(self.sheets, self.identities.ids, strict=True):
            for attempt in matched.sheet.attempts:
                yield ids[attempt.person.id], matched, attempt
