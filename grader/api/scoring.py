"""From the attempts that count to marked students."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.api.classwork import Classwork, Entry
from grader.api.cut_answers import possible_cuts
from grader.api.marking import Paper, mark_class
from grader.api.slots import VARIANT, Slot, is_numbered, slots_of
from grader.api.specs import Progress, Spec, silently
from grader.errors import Fault, InputError, quoted
from grader.marking.records import Reason, Verdict
from grader.render.answers import Answer
from grader.render.results import Stray, Student
from grader.render.templates import environment, macros
from grader.sheets.responses import Doubt
from grader.variants.copying import Resemblance
from grader.variants.problem_set import ProblemSet


@dataclass(frozen=True)
class Marked:
    spec: Spec  # as it was asked
    students: tuple[Student, ...]  # under the rule "best", one for each attempt until `keep_best`
    strays: tuple[Stray, ...] = ()
    resemblances: tuple[Resemblance, ...] = ()
    notes: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()


def mark(work: Classwork, spec: Spec, entries: Sequence[Entry], progress: Progress = silently) -> Marked:
    slots = [slot for slot in slots_of(spec) if slot.question]
    placed, strays = _placed(spec, entries)
    typed = {slot.name for slot in slots if slot.takes_column}
    doubts = [_doubts(entry, slots, typed) for entry, _ in placed]
    papers = [
        Paper(
            entry.student,
            holder,
            ["" if at in unsure else entry.typed(slot.name) for at, slot in enumerate(slots)],
        )
        for (entry, holder), unsure in zip(placed, doubts, strict=True)
    ]
    marked = mark_class(spec, papers, work.options.templates, progress)
    students, notes, people = [], [], work.identities.directory.people
    for (entry, holder), unsure, answers in zip(placed, doubts, marked.answers, strict=True):
        for at, doubt in (possible_cuts(entry, slots, answers) | unsure).items():
            answer = _to_review(work, answers[at], entry, slots[at], doubt)
            answers = (*answers[:at], answer, *answers[at + 1 :])
            notes.append(answer.note)
        variant, person = holder if is_numbered(spec) else None, people[entry.student]
        students.append(
            Student(entry.student, answers, holder, variant, person=person, minutes_late=entry.minutes_late)
        )
    return Marked(
        spec,
        tuple(students),
        tuple(strays),
        marked.resemblances,
        tuple(dict.fromkeys(notes)),
        marked.failures,
    )


def _placed(spec: Spec, entries: Sequence[Entry]) -> tuple[list[tuple[Entry, str | None]], list[Stray]]:
    """Whose numbers each attempt is for."""
    if not isinstance(spec, ProblemSet):
        return [(entry, None) for entry in entries], []
    placed: list[tuple[Entry, str | None]] = []
    strays = []
    for entry in entries:
        name = entry.typed(VARIANT) if is_numbered(spec) else entry.student
        if (holder := spec.find(name)) is None:
            strays.append(
                Stray(entry.student, entry.matched.sheet.file, entry.attempt.row, spec.not_found(name))
            )
        else:
            placed.append((entry, holder))
    if not placed:
        remedy = "Correct it in the sheet."
        raise InputError(*(Fault(each.file, f"row {each.row}", each.problem, remedy) for each in strays))
    return placed, strays


def _doubts(entry: Entry, slots: Sequence[Slot], typed: set[str]) -> dict[int, Doubt]:
    """`typed` names the questions that take a column."""
    if not (entry.attempt.doubts or entry.borrowed) and typed <= entry.matched.match.pairs.keys():
        return {}
    found = {}
    for at, slot in enumerate(slots):
        source = entry.source(slot.name)
        if slot.takes_column and not entry.is_asked(slot.name):
            found[at] = Doubt(-1, f"question {quoted(slot.headings[0])}", "not_given")
        elif (doubt := source.matched.doubt(source.attempt, slot.name)) and not (
            slot.question and entry.typed(slot.name) in slot.question.accept
        ):
            found[at] = doubt
    return found


def _to_review(work: Classwork, blank: Answer, entry: Entry, slot: Slot, doubt: Doubt) -> Answer:
    wording = macros(environment(work.options.templates), "remarks.txt")
    typed, said = entry.typed(slot.name), str(wording.doubt(doubt.cause))
    file = entry.source(slot.name).matched.sheet.file
    note = f"{file}, {doubt.place}: {wording.doubt_for_instructor(doubt.cause)}"
    undecided = replace(blank, verdict=Verdict.REVIEW, reason=Reason.UNREADABLE.value, score=None)
    undecided = replace(undecided, mistakes=(), suspected=(), missing=(), proposed=None, if_granted=None)
    return replace(undecided, typed=typed, message=said, hint=said, note=note)


def keep_best(marked: Marked) -> Marked:
    """An attempt counts for the most that it may yet earn, so that none in review is dropped too soon."""
    best: dict[str, Student] = {}
    for student in marked.students:
        if student.id not in best or _prospects(student) >= _prospects(best[student.id]):
            best[student.id] = student
    if len(best) == len(marked.students):
        return marked
    suspects = [best[name] for name in dict.fromkeys(each.student for each in marked.resemblances)]
    papers = [Paper(each.id, each.holder, [answer.typed for answer in each.answers]) for each in suspects]
    resemblances = mark_class(marked.spec, papers, None, silently).resemblances if papers else ()
    return replace(marked, students=tuple(best.values()), resemblances=resemblances)


def _prospects(student: Student) -> tuple[float, float]:
    return round(student.score + sum(answer.max_score for answer in student.in_review), 10), student.score
