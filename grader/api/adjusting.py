"""Penalties and excusals, and what each student is told of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.api.classwork import Adjustments, Classwork
from grader.errors import Fault, InputError, quoted
from grader.render.answers import plain
from grader.render.results import Student
from grader.render.templates import blaming, environment, macros
from grader.sheets.adjustments import Adjustment, read_adjustments
from grader.sheets.people import Person

# The instructor's own file: it is read if it is in the results folder, and never written.
ADJUSTMENTS = "adjustments.csv"


def with_adjustments(work: Classwork, given: Path | None, folder: Path | None) -> Classwork:
    """The sheet is read afresh at every regrade. If it has gone, what it last said still holds."""
    own = (folder / ADJUSTMENTS).resolve() if folder else None
    remembered = work.adjustments.file
    places = [Path(remembered)] if remembered not in ("", ADJUSTMENTS) else []
    found = [path for path in (*places, own) if path and path.is_file()]
    path = given.resolve() if given else next(iter(found), None)
    if path is None:
        notes = [f"{remembered} has gone, but its adjustments were kept."] if remembered else []
        return work.noting(*notes)
    rows = read_adjustments(given or path, work.options.dates)
    notes = [f"{each} was not used: adjustments come from {path}." for each in found if each != path]
    if not given and rows != work.adjustments.rows:
        notes.append(f"{path} is new or has changed, and was used as it now stands.")
    # The folder's own is remembered by name, so that it stays the folder's own if that is moved.
    adjustments = Adjustments(ADJUSTMENTS if path == own else str(path), rows)
    return replace(work, adjustments=adjustments, notes=(*work.notes, *notes))


def _matched(work: Classwork) -> Iterator[tuple[Adjustment, Person | None]]:
    for each in work.adjustments.rows:
        find = work.identities.directory.find
        yield each, find(Person(each.student)) or find(Person(each.student, canvas_id=each.student))


def adjustments_by_student(work: Classwork) -> dict[str, Adjustment]:
    found: dict[str, Adjustment] = {}
    for adjustment, person in _matched(work):
        if person and (first := found.setdefault(person.id, adjustment)) is not adjustment:
            problem = f"{quoted(adjustment.student)} is also in row {first.row}"
            raise InputError(Fault(work.adjustments.file, f"row {adjustment.row}", problem, "Use one row."))
    return found


def unused_adjustments(work: Classwork) -> list[str]:
    return [
        f"{work.adjustments.file}, row {each.row} is unused: {quoted(each.student)} is not in the class."
        for each, person in _matched(work)
        if person is None
    ]


def adjust(work: Classwork, students: Sequence[Student]) -> tuple[Student, ...]:
    adjustments, templates = adjustments_by_student(work), work.options.templates
    wording = macros(environment(templates), "remarks.txt")

    def adjusted(student: Student, adjustment: Adjustment) -> Student:
        excused = adjustment.excused
        penalty = 0 if excused else plain(adjustment.points + adjustment.share * student.max_score)
        remarks = [
            wording.excused() if excused else wording.late() if student.minutes_late else "",
            wording.penalty(penalty) if penalty else "",
            adjustment.comment,
        ]
        said = (*student.remarks, *filter(None, map(str, remarks)))
        return replace(student, penalty=penalty, excused=excused, remarks=said)

    with blaming(templates):
        return tuple(
            adjusted(each, adjustments.get(each.id) or Adjustment(each.id))
            if each.id in adjustments or each.minutes_late
            else each
            for each in students
        )
