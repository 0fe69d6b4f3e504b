"""A graded class, and the folder that it is written to."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.api import returns
from grader.api.adjusting import ADJUSTMENTS
from grader.api.classwork import Classwork
from grader.api.feedback import write_feedback
from grader.api.settings import with_options
from grader.api.slots import assignment_of
from grader.api.specs import PathName, Progress, Spec, silently
from grader.api.storing import MANIFEST, save, shelf_for
from grader.render.report import report_page
from grader.render.results import FORMAT, Rollcall, Student
from grader.render.templates import blaming, environment
from grader.sheets.folder import file_names, replacing
from grader.sheets.writing import write_csv
from grader.spec.records import Assignment

# Files that a person keeps in the folder, and that belong to one homework.
_INSTRUCTORS_OWN = (ADJUSTMENTS, "decisions.csv")


@dataclass(frozen=True)
class Results:
    spec: Spec
    students: tuple[Student, ...]  # in the sheet's order
    # What the instructor should know about the sheet, such as columns that were left out.
    notes: tuple[str, ...]
    rollcall: Rollcall | None  # for a generated set, or a class with a roster
    work: Classwork  # what they were worked out from
    repeaters: tuple[str, ...] = ()  # those with several attempts
    by_row: tuple[str, ...] = ()  # of those, the ones whose attempts have no number or time

    @property
    def templates(self) -> Path | None:
        return self.work.options.templates

    @property
    def held_back(self) -> list[str]:
        """Those who are in no gradebook file until their answers have been decided."""
        return [student.id for student in self.students if student.in_review and not student.excused]

    @property
    def assignment(self) -> Assignment:
        return assignment_of(self.spec)

    def _head(self) -> dict[str, Any]:
        return {"format": FORMAT, **(self.rollcall.to_dict() if self.rollcall else {})}

    def to_dict(self) -> dict[str, Any]:
        return {**self._head(), "students": [student.to_dict() for student in self.students]}

    def json_lines(self) -> Iterator[str]:
        """`to_dict` as JSON, a student to a line, without holding it all in memory."""
        yield json.dumps(self._head()).removesuffix("}") + ', "students": ['
        for position, student in enumerate(self.students):
            yield ("," if position else "") + "\n" + json.dumps(student.to_dict())
        yield "\n]}\n"

    def write(
        self,
        out: PathName,
        *,
        feedback: bool | None = None,
        solutions: bool | None = None,
        progress: Progress = silently,
    ) -> list[str]:
        """Write the grades, the report and the feedback: all of them, or none. Returns notes."""
        wanted = {"feedback": feedback, "solutions": solutions}
        work = with_options(self.work, **{name: each for name, each in wanted.items() if each is not None})
        folder, notes = Path(out), list[str]()
        if shelf := shelf_for(folder, work.spec):
            notes.append(f"{folder} held the results of another homework, which were moved to {shelf}.")
        with replacing(folder, MANIFEST, notes, shelf, _INSTRUCTORS_OWN) as staged, blaming(self.templates):
            pages, texts = self._write_feedback(work, staged, progress) if work.options.feedback else ({}, {})
            write_csv(staged / "grades.csv", self._grade_rows(pages))
            with (staged / "results.json").open("w", encoding="utf-8") as file:
                file.writelines(self.json_lines())
            jinja = environment(self.templates)
            report = report_page(self.assignment, self.students, self.rollcall, pages, jinja)
            (staged / "report.html").write_text(report, encoding="utf-8")
            if returns.gradebook_files(work):
                notes += returns.write_gradebooks(staged, work, self.students, texts)
            if returns.has_workbook(work):
                returns.write_grades_workbook(staged, self.assignment.columns, self.students)
            save(work, staged, folder)
        return notes

    def _write_feedback(
        self, work: Classwork, staged: Path, progress: Progress
    ) -> tuple[dict[str, str], dict[str, str]]:
        """Returns each student's page, and their feedback as text."""
        names = file_names(student.id for student in self.students)
        pages = {student: f"feedback/{name}.html" for student, name in names.items()}
        (staged / "feedback").mkdir()
        paths = {student: staged / page for student, page in pages.items()}
        write_feedback(self.spec, self.students, paths, self.templates, work.options.solutions, progress)
        if not (returns.has_addresses(self.students) or returns.gradebook_files(work)):
            return pages, {}
        texts = returns.feedback_texts(work, self.spec, self.students)
        returns.write_mail_merge(staged, self.students, texts, pages)
        return pages, texts

    def _grade_rows(self, pages: dict[str, str]) -> Iterator[list[Any]]:
        is_adjusted = any(each.minutes_late or each.penalty or each.excused for each in self.students)
        more = ["status", "penalty"] if is_adjusted else []
        yield ["student", "score", "max_score", "in_review", *self.assignment.columns, "feedback", *more]
        for each in self.students:
            yield [*each.grade_row(), pages.get(each.id), *[each.status, each.penalty or None][: len(more)]]
