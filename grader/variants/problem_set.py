"""A generated set: the spec as it now stands, and the numbers that were issued, which never change."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints, ValidationError

from grader.errors import Fault, InputError, nearest, quoted
from grader.sheets.files import read_bytes
from grader.sheets.people import Person
from grader.sheets.roster import Roster, people_in
from grader.spec.loading import load
from grader.spec.records import Assignment, Problem
from grader.variants.numbers import Numbers, Unanswerable, accepted_only_as_set, numbers_of, with_numbers

RECORD = "variants.json"
_RECORD_LIMIT = 4_000_000_000


class Record(BaseModel):
    """variants.json. Only `format` and `students` are needed to mark."""

    format: Literal[1] = 1
    seed: str = ""
    # The editable copy of the spec, the files that it came with, and their digest as they were written.
    spec: Annotated[str, StringConstraints(pattern=r"^[^/\\]+$")] = "spec.yaml"
    spec_files: list[str] = []
    spec_digest: str = ""
    numbered: bool = False  # versions 1, 2, 3 rather than students
    pdf: bool = False
    templates: str = ""  # the instructor's, for the handouts
    roster: Roster = {}
    # The LMS whose export the roster was, and that file's headings.
    gradebook: str = ""
    gradebook_headings: list[str] = []
    gradebook_points: dict[str, float] = {}
    originals: dict[str, Numbers] = {}
    students: dict[str, dict[str, Numbers]]

    def people(self) -> list[Person]:
        return [] if self.numbered else people_in({name: self.roster.get(name, {}) for name in self.students})

    def text(self) -> str:
        """A student to a line."""
        head = json.dumps(self.model_dump(exclude={"students"}), indent=1).removesuffix("\n}")
        lines = ",\n".join(
            f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in self.students.items()
        )
        return f'{head},\n "students": {{\n{lines}\n }}\n}}\n'


def _damaged(folder: Path, detail: str) -> InputError:
    problem = f"the record of the issued data is damaged, or from a newer grader ({detail})"
    return InputError(Fault(folder / RECORD, "", problem, "Restore it from a backup, or upgrade."))


def read_record(folder: Path) -> Record:
    try:
        return Record.model_validate_json(read_bytes(folder / RECORD, _RECORD_LIMIT))
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(folder, " ".join([*map(str, first["loc"][:3]), first["msg"]])) from None


@dataclass(frozen=True, eq=False)
class ProblemSet:
    folder: Path
    assignment: Assignment
    record: Record

    @property
    def holder(self) -> str:
        return "version" if self.record.numbered else "student"

    def find(self, name: str) -> str | None:
        """A student's id must match exactly. A version is a number, however it was written."""
        if self.record.numbered:
            name = (
                name.casefold()
                .removeprefix("version")
                .removeprefix("v")
                .strip()
                .lstrip("0")
                .removesuffix(".0")
            )
        return name if name in self.record.students else None

    @cached_property
    def _loosely(self) -> dict[str, str]:
        return {loose(name): name for name in self.record.students}

    def respelt(self, name: str) -> str | None:
        return self._loosely.get(loose(name))

    def not_found(self, name: str) -> str:
        if self.record.numbered:
            return f"there is no version {quoted(name)}; they run from 1 to {len(self.record.students)}"
        # Comparing with every id is too slow for a very large class.
        match = (
            loose(name)
            if loose(name) in self._loosely or len(self._loosely) > 5000
            else nearest(loose(name), self._loosely)
        )
        guess = f" (did you mean {quoted(self._loosely[match])}?)" if match in self._loosely else ""
        return f"{quoted(name)} is not in this set{guess}"

    def for_student(self, name: str) -> Assignment:
        """Raises InputError if the spec was edited to ask what the issued numbers cannot answer."""
        found = self.find(name)
        if found is None:
            raise InputError(Fault(self.folder, "", self.not_found(name), "Check the id."))
        return replace(
            self.assignment, problems=tuple(self.variant(each, found) for each in self.assignment.problems)
        )

    def variant(self, problem: Problem, name: str) -> Problem:
        numbers = self.record.students[name].get(problem.id)
        if numbers is None:
            trouble = f"{self.holder} {quoted(name)} was issued no numbers for a problem '{problem.id}'"
            remedy = "Restore its id; or, for a new problem, run 'grader generate' again."
            raise InputError(problem.document.fault(("id",), trouble, remedy))
        try:
            return with_numbers(problem, numbers)
        except Unanswerable as error:
            trouble = (
                f"the numbers issued to {self.holder} {quoted(name)} cannot serve this question: {error}"
            )
            fault = problem.document.fault(
                ("questions", error.position), trouble, "Change or remove the question."
            )
            raise InputError(fault) from None
        except (ArithmeticError, LookupError, TypeError, ValueError):
            raise _damaged(self.folder, f"the numbers of {quoted(name)}") from None

    def notes(self) -> Iterator[str]:
        for problem in self.assignment.problems:
            original = self.record.originals.get(problem.id)
            if original and original != numbers_of(problem):
                yield f"the numbers in {problem.document.path} were edited, which changes no issued data."
            for question in problem.questions if problem.vary else ():
                if listed := question.accept and accepted_only_as_set(problem, question):
                    yield f"'{question.id}' accepts {', '.join(listed)} only with the original numbers."
                if question.ask == "number":
                    yield f"'{question.id}' has the answer {question.answer[0]} whatever a student's numbers."

    def repeats(self) -> Iterator[str]:
        for problem in (each for each in self.assignment.problems if each.vary):
            distinct = len({repr(numbers[problem.id]) for numbers in self.record.students.values()})
            if distinct < len(self.record.students):
                yield f"'{problem.id}' has only {distinct} different sets of numbers, so some are shared."

    def y_ranges(self) -> Iterator[tuple[Problem, str, str]]:
        """The least and greatest y drawn for each problem, so that the instructor can judge them."""
        for problem in (each for each in self.assignment.problems if each.vary):
            columns = (
                numbers[problem.id].get("data", {}).get("y", ()) for numbers in self.record.students.values()
            )
            if values := [value for column in columns for value in column]:
                yield problem, min(values, key=float), max(values, key=float)


def loose(name: str) -> str:
    """Spreadsheets drop leading zeros and add .0; people change the case."""
    return name.casefold().replace(" ", "").lstrip("'0").removesuffix(".0")


def load_set(folder: Path) -> ProblemSet:
    record = read_record(folder)
    return ProblemSet(folder, load(folder / record.spec, is_issued=True), record)
