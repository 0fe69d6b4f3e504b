"""The class that is open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.api.grading import Answers, grade
from grader.api.grouping import digest
from grader.api.results import Results
from grader.api.revising import Revision, revise
from grader.api.slots import Slot, slots_of
from grader.api.specs import Progress, Spec, silently
from grader.api.storing import next_record, read_record
from grader.render.results import Student
from grader.review.scribe import Scribe, stamp_of
from grader.sheets.decisions import DECISIONS, read_decisions
from grader.sheets.transaction import locked

_PATIENCE = 10  # seconds to wait for another run


class Refusal(Exception):
    """Something that the person can put right on the page."""


class Steps:
    """A `Progress` that the page can ask about."""

    def __init__(self) -> None:
        self.now = ""

    def __call__(self, items: Sequence[Any], step: str) -> Iterator[Any]:
        for done, item in enumerate(items):
            self.now = f"{step}: {done:,} of {len(items):,}"
            yield item


class Desk:
    def __init__(
        self,
        folder: Path,
        progress: Progress,
        spec: Spec | None = None,
        answers: Sequence[Answers] = (),
        **options: Any,
    ):
        """Grades as `grader grade` does with the same arguments."""
        self.folder = folder
        self._undoings: list[tuple[str, Revision]] = []  # each with the tab that may use it
        self._grade(progress, spec, answers, **options)

    def _grade(
        self, progress: Progress, spec: Spec | None = None, answers: Sequence[Answers] = (), **options: Any
    ) -> None:
        folder, is_only_opened = self.folder, not (spec or answers or options)
        with locked(folder, _PATIENCE):
            decided = stamp_of(folder / DECISIONS)
            results = grade(spec, answers, into=folder, progress=progress, **options)
            notes = [] if is_only_opened else results.write(folder, progress=progress)
            record = next_record(results.work, folder, read_record(folder))
            self.scribe = Scribe(folder, record, None if is_only_opened else results, notes)
        if is_only_opened:
            self.scribe.follow(results)
        self.results, self._decided = results, decided
        self.slots: list[Slot] = [slot for slot in slots_of(results.spec) if slot.question]
        self.name = digest(self.folder.resolve(), results.assignment.id)
        self._places = {student.id: at for at, student in enumerate(results.students)}

    def refresh(self) -> None:
        """Take in what was done meanwhile at the terminal, or to decisions.csv."""
        if self.scribe.is_overtaken():
            self._undoings.clear()
            self._grade(silently)
        elif (stamp := stamp_of(self.folder / DECISIONS)) != self._decided:
            self._follow(self.results.with_decisions(read_decisions(self.folder)))
            self._decided = stamp
            self._undoings.clear()

    def revise(self, revision: Revision, tab: str) -> None:
        if revision.added or revision.removed:
            self._save(revision)
            self._undoings.append((tab, revision.undoing))

    @property
    def can_undo(self) -> bool:
        return bool(self._undoings)

    def undo(self, tab: str) -> Revision:
        """The tab's own last revision. Returns what undid it."""
        own = [at for at, (owner, _) in enumerate(self._undoings) if owner == tab]
        if not own:
            raise Refusal("This tab has nothing to undo.")
        undoing, *later = (each for _, each in self._undoings[own[-1] :])
        since, places_of = Revision.of_all(later), self.results.docket.places_of
        if places_of(undoing.rows) & places_of(since.rows):
            raise Refusal("Another tab has since decided the same answer, so nothing was undone.")
        self._save(undoing)
        del self._undoings[own[-1]]
        return undoing

    def confirm_scores(self, position: int) -> None:
        """They stand, though the question's points have changed."""
        confirmed = set(self.results.to_check.get(position, ()))
        left = tuple(each for each in self.results.reweighted if each not in confirmed)
        self._follow(replace(self.results, reweighted=left))

    def _save(self, revision: Revision) -> None:
        with locked(self.folder, _PATIENCE):
            if self.scribe.is_overtaken() or stamp_of(self.folder / DECISIONS) != self._decided:
                raise Refusal(
                    "The class has just been changed from elsewhere, so nothing was saved. Reload it."
                )
            self._follow(revise(self.results, self.folder, revision))
            self._decided = stamp_of(self.folder / DECISIONS)

    def _follow(self, results: Results) -> None:
        self.results = results
        self.scribe.follow(results)

    def student(self, name: str) -> Student:
        if name not in self._places:
            raise Refusal("There is no such student in this class.")
        return self.results.students[self._places[name]]

    def position(self, question: str) -> int:
        names = [slot.name for slot in self.slots]
        if question not in names:
            raise Refusal("There is no such question in this homework.")
        return names.index(question)

    def waiting(self, position: int) -> list[Student]:
        students = self.results.students
        return [each for each in students if each.answers[position].score is None and not each.excused]
