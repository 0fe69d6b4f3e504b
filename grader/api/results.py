"""A graded class, and the folder that it is written to."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.api import returns
from grader.api.adjusting import adjust
from grader.api.changes import (
    CHANGED_TOTALS,
    CHANGES,
    REWEIGHTED,
    Change,
    ChangedTotal,
    Reweighted,
    changes_since,
    still_standing,
    write_changes,
)
from grader.api.classwork import Classwork
from grader.api.deciding import Docket, Undercut
from grader.api.feedback import write_feedback
from grader.api.hosted import follow_results
from grader.api.scoring import Marked, keep_best
from grader.api.slots import assignment_of
from grader.api.specs import PathName, Progress, Spec, silently
from grader.api.storing import MANIFEST, Record, save
from grader.failures import LOG, as_log
from grader.render.report import report_page
from grader.render.results import FORMAT, Rollcall, Student, Unused
from grader.render.templates import blaming, environment
from grader.sheets.decisions import Decisions
from grader.sheets.folder import NO_SHELVING, Shelving, file_names, replacing
from grader.sheets.writing import write_csv
from grader.spec.records import Assignment


@dataclass(frozen=True)
class Results:
    spec: Spec
    students: tuple[Student, ...]  # in the sheet's order
    # What the instructor should know about the sheet, such as columns that were left out.
    notes: tuple[str, ...]
    rollcall: Rollcall | None  # for a generated set, or a class with a roster
    work: Classwork  # what they were worked out from
    undecided: tuple[Student, ...]  # each attempt that may count, as marked before any person's decision
    docket: Docket
    repeaters: tuple[str, ...] = ()  # those with several attempts
    by_row: tuple[str, ...] = ()  # of those, the ones whose attempts have no number or time
    changes: tuple[Change, ...] = ()  # from the marks that the folder held
    totals: tuple[ChangedTotal, ...] = ()  # likewise
    reweighted: tuple[Reweighted, ...] = ()  # until a person confirms them
    failures: tuple[str, ...] = ()  # faults of the program itself, each with its traceback
    counted: dict[int, list[str]] = field(default_factory=dict)  # whose answers come from each sheet

    def compared_with(self, folder: Path) -> "Results":
        found = changes_since(folder, self.assignment.columns, self.students, self.docket)
        return replace(self, **found._asdict())

    @cached_property
    def to_check(self) -> dict[int, list[Reweighted]]:
        """For each question's position, the scores that were decided out of other points."""
        return still_standing(self.reweighted, self.docket, self.students)

    @cached_property
    def undercuts(self) -> tuple[Undercut, ...]:
        return tuple(dict.fromkeys(self.docket.undercuts(self.undecided)))

    def name_of(self, student: str) -> str:
        """Their name and id, or the id alone."""
        person = self.work.identities.directory.people.get(student)
        name = person.full_name if person else ""
        return f"{name} ({student})" if name and name != student else student

    @cached_property
    def unused_decisions(self) -> tuple[Unused, ...]:
        return tuple(self.docket.unused(self.undecided))

    def with_decisions(self, decisions: Decisions) -> "Results":
        """These in place of the ones that it has, with no marking."""
        return self.with_docket(Docket(self.work, self.spec, decisions))

    def with_docket(self, docket: Docket, only: Collection[str] | None = None) -> "Results":
        """`only` names all whose decisions differ."""
        attempts = tuple(docket.decided(each) for each in self.undecided if only is None or each.id in only)
        fresh = {each.id: each for each in adjust(self.work, keep_best(Marked(self.spec, attempts)).students)}
        return replace(
            self, docket=docket, students=tuple(fresh.get(each.id, each) for each in self.students)
        )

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
        unused = [each.to_dict() for each in self.unused_decisions]
        rollcall = self.rollcall.to_dict() if self.rollcall else {}
        reweighted = [each._asdict() for rows in self.to_check.values() for each in rows]
        lists = {"unused_decisions": unused, REWEIGHTED: reweighted}
        return {"format": FORMAT, **rollcall, **{name: rows for name, rows in lists.items() if rows}}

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
        from grader.api.saving import write_results  # which may have to grade them again

        wanted = {"feedback": feedback, "solutions": solutions}
        return write_results(
            self, Path(out), {name: on for name, on in wanted.items() if on is not None}, progress
        )

    def write_files(
        self,
        folder: Path,
        record: Record,
        progress: Progress = silently,
        moves: Shelving = NO_SHELVING,
        unchanged: Collection[str] = (),
    ) -> list[str]:
        """`unchanged` names students whose pages are in the folder already."""
        work, pages, notes = self.work, self.pages, list[str]()
        staying = {page for name, page in pages.items() if name in unchanged and (folder / page).is_file()}
        if not (self.changes or self.totals or moves.shelf):
            staying |= {CHANGES, CHANGED_TOTALS}  # the last that there were
        with (
            replacing(folder, MANIFEST, notes, moves, staying) as staged,
            blaming(self.templates),
        ):
            texts = self._write_feedback(staged, pages, staying, progress) if pages else {}
            self.write_grades(staged / "grades.csv")
            if self.changes:
                write_changes(staged / CHANGES, self.changes)
            if self.totals:
                write_changes(staged / CHANGED_TOTALS, self.totals)
            if self.failures:
                (staged / LOG).write_text(as_log(self.failures), "utf-8")
            with (staged / "results.json").open("w", encoding="utf-8") as file:
                file.writelines(self.json_lines())
            self.write_report(staged / "report.html")
            notes += returns.write_gradebooks(staged, work, self.students, texts)
            if returns.has_workbook(work):
                returns.write_grades_workbook(staged, self.assignment.columns, self.students)
            save(record, staged)
        return [*notes, *follow_results(folder, work.spec)]

    @cached_property
    def pages(self) -> dict[str, str]:
        """Each student's feedback page, from the results folder."""
        names = file_names(student.id for student in self.students) if self.work.options.feedback else {}
        return {student: f"feedback/{name}.html" for student, name in names.items()}

    def write_report(self, path: Path) -> None:
        about = self.assignment, self.students, self.rollcall, self.pages
        page = report_page(*about, environment(self.templates), self.unused_decisions, self.name_of)
        path.write_text(page, "utf-8")

    def write_grades(self, path: Path) -> None:
        write_csv(path, self._grade_rows(self.pages))

    def _write_feedback(
        self, staged: Path, pages: dict[str, str], staying: set[str], progress: Progress
    ) -> dict[str, str]:
        """Returns each student's feedback as text."""
        work, wanting = self.work, [each for each in self.students if pages[each.id] not in staying]
        (staged / "feedback").mkdir()
        paths = {student: staged / page for student, page in pages.items()}
        write_feedback(self.spec, wanting, paths, self.templates, work.options.solutions, progress)
        if not (returns.has_addresses(self.students) or returns.gradebook_files(work)):
            return {}
        texts = returns.feedback_texts(work, self.spec, self.students)
        returns.write_mail_merge(staged, self.students, texts, pages)
        return texts

    def _grade_rows(self, pages: dict[str, str]) -> Iterator[list[Any]]:
        is_adjusted = any(each.minutes_late or each.penalty or each.excused for each in self.students)
        more = ["status", "penalty"] if is_adjusted else []
        yield ["student", "score", "max_score", "in_review", *self.assignment.columns, "feedback", *more]
        for each in self.students:
            yield [*each.grade_row(), pages.get(each.id), *[each.status, each.penalty or None][: len(more)]]
