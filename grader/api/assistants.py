"""Handing the open answers to assistants, and taking their scores back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from grader.api.grouping import alike, by_proposal, digest
from grader.api.results import Results
from grader.api.revising import Revision, checked_score, deciding
from grader.api.slots import Slot, slots_of
from grader.errors import Fault, InputError
from grader.render.answers import Answer
from grader.render.results import Student
from grader.render.templates import environment, macros
from grader.sheets.decisions import gist
from grader.sheets.folder import file_names
from grader.sheets.marking_books import Task, read_marking_book, write_marking_book
from grader.variants.problem_set import ProblemSet

Split = Literal["question", "evenly"]
_FORMAT = "v1-"


def _ref(results: Results, slot: Slot, student: str, answer: Answer) -> str:
    """Made from what the assistant saw, so it outlasts sorting and regrading, but not a changed answer."""
    seed = results.spec.record.seed if isinstance(results.spec, ProblemSet) else ""
    work = gist(answer.typed) or student
    seen = answer.key, float(answer.max_score), answer.proposed
    return _FORMAT + digest(results.assignment.id, seed, slot.name, work, *seen)


def _tasks(results: Results, slot: Slot, position: int) -> list[Task]:
    wording = macros(environment(results.templates), "review-marks.txt")
    waiting = [each for each in results.students if each.answers[position].score is None and not each.excused]
    typed = alike((each for each in waiting if each.answers[position].typed), position)
    on_paper = alike((each for each in waiting if not each.answers[position].typed), position, singly=True)
    tasks: dict[str, Task] = {}
    for each in [*(each for group in by_proposal(typed) for each in group), *on_paper]:
        answer, student = each.answer, each.students[0]
        ref = _ref(results, slot, student.id, answer)
        count = len(each.students) + (tasks[ref].students if ref in tasks else 0)
        shown = answer.typed or str(wording.work_of(student))
        about = slot.headings[0], slot.prompt, answer.key, shown, count, wording.rubric(answer).strip()
        tasks[ref] = Task(*about, answer.proposed, answer.max_score, None, "", "", ref)
    return list(tasks.values())


def _shares(questions: list[list[Task]], count: int, split: Split) -> list[list[Task]]:
    if split == "evenly":
        tasks = [task for each in questions for task in each]
        return [tasks[len(tasks) * at // count : len(tasks) * (at + 1) // count] for at in range(count)]
    shares: list[list[Task]] = [[] for _ in range(count)]
    for tasks in sorted(questions, key=len, reverse=True):
        min(shares, key=len).extend(tasks)
    return shares


def export_workbooks(
    results: Results, folder: Path, assistants: Sequence[str] = (), split: Split = "question"
) -> dict[Path, int]:
    """One for each assistant who gets any work or, with none named, for each question. Counts their rows."""
    slots = [slot for slot in slots_of(results.spec) if slot.question]
    questions = [tasks for at, slot in enumerate(slots) if (tasks := _tasks(results, slot, at))]
    names = list(dict.fromkeys(assistants))
    if not questions:
        raise InputError(
            Fault(results.assignment.title, "", "no answer is waiting", "There is nothing to mark.")
        )
    if split == "evenly" and not names:
        raise InputError(Fault("assistants", "", "none is named", "To split evenly, give their names."))
    if names:
        shares = zip(names, _shares(questions, len(names), split), strict=True)
        books = {name: [task._replace(marker=name) for task in tasks] for name, tasks in shares if tasks}
    else:
        books = {tasks[0].question: tasks for tasks in questions}
    stems = file_names("-".join(f"{results.assignment.id} {name}".split()) for name in books)
    paths = dict(zip((folder / f"{stem}.xlsx" for stem in stems.values()), books.values(), strict=True))
    if taken := [path for path in paths if path.exists()]:
        remedy = "It may hold an assistant's work, so move it or choose another folder."
        raise InputError(*(Fault(path, "", "this file exists", remedy) for path in taken))
    wording = macros(environment(results.templates), "review-marks.txt")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, tasks in paths.items():
            write_marking_book(path, str(wording.instructions(results.assignment.title)), tasks)
    except OSError as error:
        problem = f"the workbooks could not be written ({error.strerror})"
        raise InputError(Fault(folder, "", problem, "Choose another folder.")) from None
    return {path: len(tasks) for path, tasks in paths.items()}


class Offer(NamedTuple):
    score: float
    comment: str
    marker: str
    place: str


class Case(NamedTuple):
    """Students with one answer and one mark, and what the assistants would give them."""

    position: int
    students: list[Student]
    offers: list[Offer]

    @property
    def answer(self) -> Answer:
        return self.students[0].answers[self.position]

    @property
    def ref(self) -> str:
        marks = self.answer.score, self.answer.comment, [each[:2] for each in self.offers]
        return digest(self.position, [each.id for each in self.students], self.answer.typed, *marks)

    def settled(self, results: Results, offer: Offer) -> Revision:
        comment = offer.comment or None
        return deciding(results, self.position, self.students, offer.score, comment, offer.marker)


@dataclass
class Returned:
    """What some workbooks say, against the decisions that stand. Nothing has been changed."""

    new: list[Case] = field(default_factory=list)
    conflicts: list[Case] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    agreed: int = 0  # answers that have that mark already
    unmarked: int = 0  # rows

    def revision(self, results: Results, chosen: Iterable[tuple[Case, Offer]] = ()) -> Revision:
        """The new scores, and those that a person chose among the conflicts."""
        taken = [*((case, case.offers[0]) for case in self.new), *chosen]
        return Revision.of_all(case.settled(results, offer) for case, offer in taken)


def _sent_to_review(results: Results) -> Iterator[tuple[str, int, Student]]:
    slots = [slot for slot in slots_of(results.spec) if slot.question]
    current = {each.id: each for each in results.students}
    for attempt in results.undecided:
        student = current[attempt.id]
        for at, (marked, now) in enumerate(zip(attempt.answers, student.answers, strict=True)):
            if None in (marked.score, now.score) and marked.typed == now.typed:
                yield _ref(results, slots[at], student.id, now if now.score is None else marked), at, student


def read_workbooks(results: Results, paths: Iterable[Path]) -> Returned:
    known: dict[str, tuple[int, dict[str, Student]]] = {}
    for ref, position, student in _sent_to_review(results):
        known.setdefault(ref, (position, {}))[1][student.id] = student
    returned, offers = Returned(), dict[str, dict[tuple[float, str], Offer]]()
    for row in (row for path in paths for row in read_marking_book(path)):
        try:
            if not (row.score or row.comment):
                returned.unmarked += 1
                continue
            if row.ref not in known:
                raise ValueError("its answer has changed, no longer needs a person, or is another homework's")
            score = checked_score(row.score, results.students[0].answers[known[row.ref][0]].max_score)
            if score is None:
                raise ValueError("it has a comment but no score")
        except ValueError as error:
            returned.refused.append(f"{row.place}: {error}.")
        else:
            offer = Offer(score, row.comment, row.marker, row.place)
            offers.setdefault(row.ref, {}).setdefault((score, row.comment), offer)
    for ref, given in offers.items():
        position, students = known[ref]
        for each in alike(students.values(), position):
            now = each.answer.score
            differing = [
                o for o in given.values() if o.score != now or o.comment not in ("", each.answer.comment)
            ]
            if not differing:
                returned.agreed += len(each.students)
            else:
                rewords = each.answer.comment and differing[0].comment not in ("", each.answer.comment)
                is_new = now is None and len(differing) == 1 and not rewords
                cases = returned.new if is_new else returned.conflicts
                cases.append(Case(position, each.students, differing))
    return returned
