"""The handouts, key and sheets of a generated set."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment

from grader.api.specs import Progress
from grader.errors import InputError
from grader.render.handouts import Handout, data_rows, quiz_text
from grader.render.pdf import Printer
from grader.sheets.answer_sheet import STUDENT_HEADINGS
from grader.sheets.folder import file_names
from grader.sheets.people import Person
from grader.sheets.tables import read_tables
from grader.sheets.writing import write_csv
from grader.variants.problem_set import ProblemSet

BLANK_SHEET = "answers.csv"


class SetWriter:
    def __init__(self, issued: ProblemSet, folder: Path, jinja: Environment):
        self._issued, self._folder, self._jinja = issued, folder, jinja
        self._record, self._columns = issued.record, issued.assignment.columns

    @staticmethod
    def is_blank(sheet: Path) -> bool:
        """Whether the answer sheet is still as it was written, with nothing in it but ids."""
        if not sheet.exists():
            return True
        try:
            header, *rows = next(read_tables(sheet))
        except (InputError, ValueError):
            return False
        return header.cells[0] == STUDENT_HEADINGS[0] and not any(any(row.cells[1:]) for row in rows)

    def write(self, progress: Progress) -> None:
        folder, numbered = self._folder, self._record.numbered
        who = ["student", "variant"] if numbered else ["student"]
        keys, merge = (
            [[*who, *self._columns]],
            [["variant" if numbered else "student", "name", "email", "handout", "data"]],
        )
        people = {person.id: person for person in self._record.people()}
        (folder / "handouts").mkdir()
        printer = Printer(self._jinja, self._issued.assignment) if self._record.pdf else None
        for name, stem in progress(list(file_names(self._record.students).items()), "Writing handouts"):
            person = people.get(name, Person(name))
            handout = Handout(self._issued.for_student(name), name, person.full_name, numbered, self._jinja)
            (folder / "handouts" / f"{stem}.html").write_text(handout.html(), encoding="utf-8")
            if printer:
                (folder / "handouts" / f"{stem}.pdf").write_bytes(printer.one(handout))
            self._write_data(stem, handout)
            keys.append([*[name] * len(who), *handout.keys()])
            page = f"handouts/{stem}.{'pdf' if printer else 'html'}"
            merge.append([name, person.full_name, person.address, page, handout.data_text()])
        if printer:
            (folder / "print.pdf").write_bytes(printer.everyone())
        write_csv(folder / "key.csv", keys)
        write_csv(folder / "mail-merge.csv", merge)
        write_csv(folder / BLANK_SHEET, [keys[0], *self._blank_rows()])
        (folder / "prompts.txt").write_text(
            quiz_text(self._issued.assignment, numbered, self._jinja), encoding="utf-8"
        )

    def _blank_rows(self) -> Iterator[list[str]]:
        for name in () if self._record.numbered else self._record.students:
            yield [name, *[""] * len(self._columns)]

    def _write_data(self, stem: str, handout: Handout) -> None:
        problems = handout.assignment.problems
        stems = file_names(problem.id for problem in problems)
        for problem in problems:
            path = (
                self._folder
                / "data"
                / (f"{stem}/{stems[problem.id]}.csv" if handout.assignment.qualified else f"{stem}.csv")
            )
            path.parent.mkdir(parents=True, exist_ok=True)
            write_csv(path, data_rows(problem))
