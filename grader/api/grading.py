"""From answer sheets to results."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path

from grader.api.results import Results
from grader.api.specs import PathName, Progress, Spec, silently
from grader.errors import Fault, InputError
from grader.marking.marker import Marker
from grader.marking.records import Mark, Verdict
from grader.render.messages import explain
from grader.render.results import Answer, Rollcall, Stray, Student
from grader.render.templates import blaming, environment
from grader.sheets.answer_sheet import VARIANT_HEADINGS, Submission, read_answer_sheets
from grader.spec.records import Assignment, Problem
from grader.variants.copying import Classmates
from grader.variants.problem_set import ProblemSet


class _Examiner:
    """Marks and explains one student's answers at a time. Students with the same numbers share its work."""

    def __init__(self, templates: Path | None):
        self.templates, self._jinja = templates, environment(templates)
        self._marker = lru_cache(maxsize=16)(Marker)
        self._answer = lru_cache(maxsize=20_000)(self._explain)

    def _explain(self, problem: Problem, mark: Mark) -> Answer:
        with blaming(self.templates):
            return Answer(problem, mark, explain(problem, mark, self._jinja))

    def examine(self, student: str, assignment: Assignment, typed: Sequence[str]) -> Student:
        texts, answers = iter(typed), []
        for problem in assignment.problems:
            marks = self._marker(problem).mark(tuple(islice(texts, len(problem.questions))))
            answers += [self._answer(problem, mark) for mark in marks]
        return Student(student, tuple(answers))


def grade(
    spec: Spec,
    answers: PathName | Iterable[PathName],
    *,
    templates: PathName | None = None,
    progress: Progress = silently,
) -> Results:
    """Mark one answer sheet, or several as one class. Raises InputError if a sheet is at fault."""
    paths = [Path(answers)] if isinstance(answers, str | PathLike) else [Path(each) for each in answers]
    examiner = _Examiner(None if templates is None else Path(templates))
    if isinstance(spec, ProblemSet):
        return _grade_set(spec, paths, examiner, progress)
    sheet = read_answer_sheets(paths, spec.headings())
    submissions = progress(list(sheet.submissions.values()), "Marking")
    students = tuple(examiner.examine(each.student, spec, each.typed) for each in submissions)
    return Results(spec, students, tuple(sheet.notes), examiner.templates)


def _grade_set(issued: ProblemSet, paths: list[Path], examiner: _Examiner, progress: Progress) -> Results:
    numbered = issued.record.numbered
    headings = issued.assignment.headings()
    sheet = read_answer_sheets(paths, [*headings, VARIANT_HEADINGS] if numbered else headings)
    assignments = {name: issued.for_student(name) for name in issued.record.students}

    holders: dict[str, str] = {}
    strays = []
    for each in sheet.submissions.values():
        name = each.typed[-1] if numbered else each.student
        if (holder := issued.find(name)) is None:
            strays.append(Stray(each.student, str(each.file), each.row, issued.not_found(name)))
        else:
            holders[each.student] = holder
    if not holders:
        raise InputError(
            *(
                Fault(each.file, f"row {each.row}", each.problem, "Correct it in the sheet.")
                for each in strays
            )
        )

    graded: dict[str, Student] = {}
    # Those who share a version are marked together, so that they share its workings.
    for student in progress(sorted(holders, key=holders.__getitem__), "Marking"):
        submission: Submission = sheet.submissions[student]
        graded[student] = examiner.examine(student, assignments[holders[student]], submission.typed)
    students = tuple(
        replace(graded[student], variant=holder if numbered else None) for student, holder in holders.items()
    )

    classmates = Classmates(assignments)
    resemblances = (
        classmates.resemblance(each.id, holders[each.id], [answer.mark for answer in each.answers])
        for each in students
    )
    handed_in = {
        each.id
        for each in students
        if any(answer.mark.verdict is not Verdict.BLANK for answer in each.answers)
    }
    missing = tuple(name for name in (holders if numbered else assignments) if name not in handed_in)
    rollcall = Rollcall(
        tuple(strays), missing, tuple(filter(None, resemblances)), issued.holder, issued.assignment.columns
    )
    return Results(issued.assignment, students, (*issued.notes(), *sheet.notes), examiner.templates, rollcall)
