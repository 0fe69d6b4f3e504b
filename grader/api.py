"""What programs call, and what the command calls too."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from grader.marking.marker import Marker
from grader.marking.records import Mark
from grader.render.feedback import FeedbackPages
from grader.render.messages import explain
from grader.render.numbers import key_of
from grader.render.report import report_page
from grader.render.results import FORMAT, Answer, Student
from grader.render.templates import blaming, environment
from grader.sheets.answer_sheet import read_answer_sheets
from grader.sheets.folder import file_names, replacing
from grader.sheets.writing import write_csv
from grader.spec.records import Assignment, Problem

PathName = str | PathLike[str]
# Wraps the items of a long step, given a word for the step. `tqdm` will do.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


def _silently(items: Sequence[Any], step: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Results:
    assignment: Assignment
    students: tuple[Student, ...]  # in the sheet's order
    # What the instructor should know about the sheet, such as columns that were left out.
    notes: tuple[str, ...] = ()
    templates: Path | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "students": [student.to_dict() for student in self.students]}

    def json_lines(self) -> Iterator[str]:
        """`to_dict` as JSON, a student to a line, without holding it all in memory."""
        yield f'{{"format": {FORMAT}, "students": ['
        for position, student in enumerate(self.students):
            yield ("," if position else "") + "\n" + json.dumps(student.to_dict())
        yield "\n]}\n"

    def write(
        self, out: PathName, *, feedback: bool = True, solutions: bool = True, progress: Progress = _silently
    ) -> None:
        """Write grades.csv, results.json, report.html and feedback/: all of them, or none."""
        jinja = environment(self.templates)
        names = file_names(student.id for student in self.students) if feedback else {}
        pages = {student: f"feedback/{name}.html" for student, name in names.items()}
        with replacing(Path(out)) as folder, blaming(self.templates):
            write_csv(folder / "grades.csv", self._grade_rows(pages))
            with (folder / "results.json").open("w", encoding="utf-8") as file:
                file.writelines(self.json_lines())
            report = report_page(self.assignment, self.students, pages, jinja)
            (folder / "report.html").write_text(report, encoding="utf-8")
            if feedback:
                (folder / "feedback").mkdir()
                render = FeedbackPages(self.assignment, jinja, solutions).render
                for student in progress(self.students, "Writing feedback"):
                    (folder / pages[student.id]).write_text(render(student), encoding="utf-8")

    def _grade_rows(self, pages: dict[str, str]) -> Iterator[list[Any]]:
        questions = [names[0] for names in self.assignment.headings()]
        yield ["student", "score", "max_score", "in_review", *questions, "feedback"]
        for student in self.students:
            yield [*student.grade_row(), pages.get(student.id)]


def grade(
    assignment: Assignment,
    answers: PathName | Iterable[PathName],
    *,
    templates: PathName | None = None,
    progress: Progress = _silently,
) -> Results:
    """Mark one answer sheet, or several as one class. Raises InputError if a sheet is at fault."""
    paths = [Path(answers)] if isinstance(answers, str | PathLike) else [Path(each) for each in answers]
    overrides = None if templates is None else Path(templates)
    jinja = environment(overrides)
    sheet = read_answer_sheets(paths, assignment.headings())
    markers = [Marker(problem) for problem in assignment.problems]

    @lru_cache(maxsize=20_000)
    def explained(problem: Problem, mark: Mark) -> Answer:
        with blaming(overrides):
            return Answer(problem, mark, explain(problem, mark, jinja))

    students = []
    for submission in progress(list(sheet.submissions.values()), "Marking"):
        typed = iter(submission.typed)
        marks = (
            (each.problem, each.mark(tuple(islice(typed, len(each.problem.questions))))) for each in markers
        )
        students.append(
            Student(
                submission.student, tuple(explained(problem, mark) for problem, own in marks for mark in own)
            )
        )
    return Results(assignment, tuple(students), tuple(sheet.notes), overrides)


def solve(assignment: Assignment) -> dict[str, Any]:
    """The key, as `grader solve --json` prints it."""
    problems = [
        {
            "id": problem.id,
            "answers": {question.id: key_of(question, problem.solution) for question in problem.questions},
        }
        for problem in assignment.problems
    ]
    return {"format": FORMAT, "problems": problems}
