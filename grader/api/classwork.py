"""Everything that a class handed in, and how it is to be graded. Marks are always worked out from this."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from types import MappingProxyType
from typing import Literal, NamedTuple
from uuid import uuid4

from grader.api.homework import Copy
from grader.api.matching import ColumnMatch
from grader.api.slots import VARIANT
from grader.api.specs import Spec
from grader.errors import Fault
from grader.hosting.database import DATABASE
from grader.sheets.adjustments import Adjustment
from grader.sheets.directory import Directory
from grader.sheets.people import Person
from grader.sheets.responses import Attempt, Doubt, Sheet
from grader.sheets.roster import ClassList
from grader.variants.problem_set import ProblemSet

Rule = Literal["last", "first", "best"]
DateOrder = Literal["mdy", "dmy"]
PAGE_OPTIONS = ("feedback", "solutions", "templates")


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
    number: int = 0  # in its class
    corrected: tuple[
        Attempt, ...
    ] = ()  # rows that an earlier release took out, as another sheet corrected them

    @cached_property
    def name(self) -> str:
        return Path(self.sheet.file).name

    @property
    def is_hosted(self) -> bool:
        """It holds what students saved at their links."""
        return self.name == DATABASE

    @property
    def label(self) -> str:
        return f"sheet {self.number} ({self.name})"

    @cached_property
    def answered(self) -> int:
        """How many students have an answer in it."""
        return len(
            {each.person.id for each in (*self.sheet.attempts, *self.corrected) if self.has_answers(each)}
        )

    def is_copy_of(self, other: "MatchedSheet") -> bool:
        one, two = ((each.name, each.sheet.columns, each.sheet.attempts) for each in (self, other))
        return one == two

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


class Entry(NamedTuple):
    """A student's attempt, with any answers that it takes from another of their rows."""

    student: str
    matched: MatchedSheet
    attempt: Attempt
    minutes_late: int = 0
    borrowed: Mapping[str, "Entry"] = MappingProxyType({})

    def source(self, name: str) -> "Entry":
        return self.borrowed.get(name, self)

    def typed(self, name: str) -> str:
        source = self.borrowed.get(name, self)
        return source.matched.typed(source.attempt, name)

    def is_asked(self, name: str) -> bool:
        return name in self.source(name).matched.match.pairs

    @property
    def answers(self) -> dict[str, str]:
        """Those that are not blank, with the version that they are for."""
        names = (*self.matched.match.pairs, *self.borrowed)
        found = {name: typed for name in names if (typed := self.typed(name))}
        return found if found.keys() - {VARIANT} else {}

    @property
    def is_blank(self) -> bool:
        return not (self.borrowed or self.matched.has_answers(self.attempt))

    def blanks_in(self, earlier: "Entry") -> list[str]:
        """What only the earlier row answers. An answer to another version's numbers is of no use."""
        if self.answers and self.typed(VARIANT) not in ("", earlier.typed(VARIANT)):
            return []
        return [name for name in earlier.answers if not self.typed(name)]

    def overwrites(self, earlier: "Entry") -> bool:
        return any(self.typed(name) not in ("", typed) for name, typed in earlier.answers.items())

    def taking(self, other: "Entry", names: Iterable[str]) -> "Entry":
        return self._replace(borrowed={**self.borrowed, **{name: other.source(name) for name in names}})

    def fault(self, problem: str, remedy: str) -> Fault:
        return Fault(self.matched.sheet.file, f"row {self.attempt.row}", problem, remedy)


@dataclass(frozen=True)
class Adjustments:
    file: str = ""
    rows: tuple[Adjustment, ...] = ()


class Identities(NamedTuple):
    directory: Directory
    ids: list[dict[str, str]]  # for each sheet, the id that each of its students goes by
    expected: list[str]  # those on the roster

    def id_of(self, person: Person) -> str:
        return (self.directory.find(person) or person).id


@dataclass(frozen=True)
class Classwork:
    spec: Spec
    sheets: tuple[MatchedSheet, ...] = ()  # each whole, as it came
    options: Options = Options()
    roster: ClassList | None = None
    adjustments: Adjustments = Adjustments()
    removed: tuple[MatchedSheet, ...] = ()  # those that were taken out, and can be put back
    batches: tuple[tuple[int, ...], ...] = ()  # the numbers of the sheets that came together, oldest first
    known: tuple[Person, ...] = ()  # from rows that an earlier release dropped, for the sake of their LMS ids
    kept: Copy | None = None  # the folder's copy of the homework, if `spec` is that and not the original
    # For each due time, the local clock's minutes ahead of UTC, as they were when it was first used.
    offsets: dict[str, int] = field(default_factory=dict)
    # The rest are about this run, and are not stored.
    notes: tuple[str, ...] = ()
    home: Path | None = None  # the folder that it was opened from
    edits: tuple[str, ...] = ()  # how the homework differs from what was asked there
    is_confirmed: bool = False  # that it is the same homework all the same
    revisions: dict[Path, str] = field(default_factory=dict)  # of the folders that were read
    run: str = field(default_factory=lambda: uuid4().hex)

    @property
    def numbers(self) -> set[int]:
        return {each.number for each in self.sheets}

    def counting(self, sheets: Iterable[MatchedSheet], numbers: Collection[int]) -> "Classwork":
        """With these sheets, of which those with other numbers are taken out."""
        ordered = sorted(sheets, key=lambda each: each.number)
        removed = tuple(each for each in ordered if each.number not in numbers)
        return replace(
            self, sheets=tuple(each for each in ordered if each.number in numbers), removed=removed
        )

    def noting(self, *notes: str) -> "Classwork":
        return replace(self, notes=(*self.notes, *notes)) if notes else self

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
