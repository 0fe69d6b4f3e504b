"""From answer sheets to results."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from grader.api.marking import Paper, mark_class
from grader.api.results import Results
from grader.api.specs import PathName, Progress, Spec, silently
from grader.errors import Fault, InputError
from grader.marking.records import Verdict
from grader.render.results import Rollcall, Stray, Student
from grader.sheets.answer_sheet import VARIANT_HEADINGS, read_answer_sheets
from grader.variants.problem_set import ProblemSet


def grade(
    spec: Spec,
    answers: PathName | Iterable[PathName],
    *,
    templates: PathName | None = None,
    progress: Progress = silently,
) -> Results:
    """Mark one answer sheet, or several as one class. Raises InputError if a sheet is at fault."""
    paths = [Path(answers)] if isinstance(answers, str | PathLike) else [Path(each) for each in answers]
    overrides = None if templates is None else Path(templates)
    if isinstance(spec, ProblemSet):
        return _grade_set(spec, paths, overrides, progress)
    sheet = read_answer_sheets(paths, spec.headings())
    papers = [Paper(each.student, None, each.typed) for each in sheet.submissions.values()]
    marked = mark_class(spec, papers, overrides, progress)
    students = tuple(Student(paper.student, each) for paper, each in zip(papers, marked.answers, strict=True))
    return Results(spec, students, tuple(sheet.notes), overrides)


def _grade_set(issued: ProblemSet, paths: list[Path], templates: Path | None, progress: Progress) -> Results:
    numbered = issued.record.numbered
    headings = issued.assignment.headings()
    sheet = read_answer_sheets(paths, [*headings, VARIANT_HEADINGS] if numbered else headings)

    papers, strays = [], []
    for each in sheet.submissions.values():
        name = each.typed[-1] if numbered else each.student
        if (holder := issued.find(name)) is None:
            strays.append(Stray(each.student, str(each.file), each.row, issued.not_found(name)))
        else:
            papers.append(Paper(each.student, holder, each.typed))
    if not papers:
        raise InputError(
            *(
                Fault(each.file, f"row {each.row}", each.problem, "Correct it in the sheet.")
                for each in strays
            )
        )

    marked = mark_class(issued, papers, templates, progress)
    students = tuple(
        Student(paper.student, each, paper.holder, paper.holder if numbered else None)
        for paper, each in zip(papers, marked.answers, strict=True)
    )
    handed_in = {
        each.id for each in students if any(answer.verdict is not Verdict.BLANK for answer in each.answers)
    }
    expected = [each.id for each in students] if numbered else issued.record.students
    missing = tuple(name for name in expected if name not in handed_in)
    rollcall = Rollcall(tuple(strays), missing, marked.resemblances, issued.holder, issued.assignment.columns)
    return Results(issued, students, (*issued.notes(), *sheet.notes), templates, rollcall)
