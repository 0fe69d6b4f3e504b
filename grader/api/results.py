"""A graded class, and the folder that it is written to."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.api.feedback import write_feedback
from grader.api.specs import PathName, Progress, Spec, silently
from grader.render.report import report_page
from grader.render.results import FORMAT, Rollcall, Student
from grader.render.templates import blaming, environment
from grader.sheets.folder import file_names, replacing
from grader.sheets.writing import write_csv
from grader.spec.records import Assignment


@dataclass(frozen=True)
class Results:
    spec: Spec
    students: tuple[Student, ...]  # in the sheet's order
    # What the instructor should know about the sheet, such as columns that were left out.
    notes: tuple[str, ...] = ()
    templates: Path | None = None
    rollcall: Rollcall | None = None  # for a generated set

    @property
    def assignment(self) -> Assignment:
        return self.spec if isinstance(self.spec, Assignment) else self.spec.assignment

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
        self, out: PathName, *, feedback: bool = True, solutions: bool = True, progress: Progress = silently
    ) -> list[str]:
        """Write grades.csv, results.json, report.html and feedback/: all of them, or none. Returns notes."""
        notes: list[str] = []
        jinja = environment(self.templates)
        names = file_names(student.id for student in self.students) if feedback else {}
        pages = {student: f"feedback/{name}.html" for student, name in names.items()}
        with replacing(Path(out), ".grader-files.json", notes) as folder, blaming(self.templates):
            write_csv(folder / "grades.csv", self._grade_rows(pages))
            with (folder / "results.json").open("w", encoding="utf-8") as file:
                file.writelines(self.json_lines())
            report = report_page(self.assignment, self.students, self.rollcall, pages, jinja)
            (folder / "report.html").write_text(report, encoding="utf-8")
            if feedback:
                (folder / "feedback").mkdir()
                paths = {student: folder / page for student, page in pages.items()}
                write_feedback(self.spec, self.students, paths, self.templates, solutions, progress)
        return notes

    def _grade_rows(self, pages: dict[str, str]) -> Iterator[list[Any]]:
        yield ["student", "score", "max_score", "in_review", *self.assignment.columns, "feedback"]
        for student in self.students:
            yield [*student.grade_row(), pages.get(student.id)]
