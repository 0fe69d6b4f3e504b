"""Between a hosted set and its results folder: saved answers go one way, and feedback the other."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.api.adding import with_batch
from grader.api.classwork import Classwork, Entry, MatchedSheet
from grader.api.homework import Homework
from grader.api.matching import ColumnMatch, Pair
from grader.api.merging import merge
from grader.api.slots import VARIANT, slots_of
from grader.api.specs import Spec
from grader.api.storing import read_record
from grader.errors import Fault, InputError, some
from grader.hosting.collecting import Saved, saved_answers, still_open
from grader.hosting.database import DATABASE, LINKS, Database, is_hosted
from grader.hosting.releasing import Feedback, show
from grader.hosting.settings import read_settings
from grader.sheets.files import read_bytes
from grader.sheets.folder import file_names
from grader.sheets.people import Person
from grader.sheets.responses import Attempt, Column, Sheet
from grader.variants.problem_set import ProblemSet

_LIMIT = 4_000_000_000


def _from_sheets(entries: Iterable[Entry]) -> set[str]:
    """Those whose work the instructor took in another way, such as by email after the due time."""
    return {each.student for each in entries if not each.matched.is_hosted and not each.is_blank}


def with_saved_answers(work: Classwork) -> Classwork:
    """If the set is hosted, what its students have saved takes the place of what they had last time."""
    issued = work.spec
    if not isinstance(issued, ProblemSet) or not any((issued.folder / n).exists() for n in (DATABASE, LINKS)):
        return work
    with Database(issued).reading() as connection:
        saved, unfinished = saved_answers(connection), still_open(connection)
    started = list(saved)
    if not issued.record.numbered and not all(slot.takes_column for slot in slots_of(issued)):
        saved = {each: saved.get(each, {}) for each in issued.record.students}  # they may have work on paper
    if not saved and not work.sheets:
        remedy = f"Send out the links in {LINKS}, or name an answer sheet."
        raise InputError(Fault(issued.folder, "", "no student has saved an answer yet", remedy))
    if not saved:
        return work

    work = _collected(work, _as_sheet(issued, saved))
    notes, from_sheets = _notes(issued, saved, unfinished), _from_sheets(merge(work).entries())
    if both := [student for student in started if student in from_sheets]:
        notes.append(f"a sheet counts for {some(both, 5)}, and not what they saved, until it is taken out.")
    return work.noting(*notes)


def _collected(work: Classwork, saved: MatchedSheet) -> Classwork:
    """They come before every sheet. The database has their history, so only enough for an undo is kept."""
    last = {each.number for each in work.sheets if each.is_hosted}
    added = with_batch(work, [saved])
    (number,) = added.batches[-1]
    if number in last:
        return work
    sheets = [*added.sheets, *(each for each in added.removed if not each.is_hosted)]
    others = {each.number for each in sheets if not each.is_hosted}
    batches = ((number,), *(each for each in work.batches if not others.isdisjoint(each)))
    return replace(work, batches=batches).counting(sheets, added.numbers - last)


def noting_saved_answers(work: Classwork) -> Classwork:
    """A sheet is graded as it is given, which must not quietly leave out those who answered at their link."""
    if not isinstance(work.spec, ProblemSet) or not is_hosted(work.spec):
        return work
    try:
        with Database(work.spec).reading() as connection:
            saved = saved_answers(connection)
    except InputError as error:  # the sheet may be the instructor's way around it
        return work.noting(str(error))
    graded = merge(work).rows
    left_out = [student for student in saved if student not in graded]
    note = f"{some(left_out, 5)} answered at their link; grade the set with no sheet to add them."
    return work.noting(note) if left_out else work


def _notes(issued: ProblemSet, saved: Saved, unfinished: list[str]) -> list[str]:
    notes = [f"the homework is still open for {some(unfinished, 5)}."] if unfinished else []
    answered = {question for answers in saved.values() for question, typed in answers.items() if typed}
    if lost := sorted(answered - {slot.name for slot in slots_of(issued)}):
        notes.append(f"answers were saved to {some(lost)}, which the spec no longer has; was an id changed?")
    return notes


def _as_sheet(issued: ProblemSet, saved: Saved) -> MatchedSheet:
    """A numbered set has one link for each version, so there the version stands for the student."""
    names = [slot.name for slot in slots_of(issued) if slot.takes_column]
    attempts = tuple(
        Attempt(
            Person(student), tuple(student if name == VARIANT else answers.get(name, "") for name in names)
        )
        for student, answers in saved.items()
    )
    # The columns are right by construction, so nothing may second-guess them.
    match = ColumnMatch({name: Pair((at,), "id") for at, name in enumerate(names)})
    return MatchedSheet(Sheet(str(issued.folder / DATABASE), tuple(map(Column, names)), attempts), match)


def feedback_in(folder: Path, issued: ProblemSet) -> Feedback:
    """The pages of a results folder, as graded and decided. Raises InputError if they are not this set's."""
    record, command = read_record(folder), f"grader grade {issued.folder} --out {folder}"
    if record is None or not record.now.homework.has_id_of(Homework.of(issued)):
        problem = f"this folder holds no results of {issued.folder}"
        raise InputError(Fault(folder, "", problem, f"Name the right one, or run: {command}"))
    work = record.work(issued)
    if not work.options.feedback:
        raise InputError(Fault(folder, "", "these results have no feedback", f"Run: {command} --feedback"))
    try:
        students = json.loads(read_bytes(folder / "results.json", _LIMIT))["students"]
        in_review = [each["student"] for each in students if each["in_review"]]
        questions = [f"{each['problem']}.{each['question']}" for each in students[0]["answers"]]
        pages = {
            student: read_bytes(folder / "feedback" / f"{name}.html", _LIMIT).decode()
            for student, name in file_names(each["student"] for each in students).items()
        }
    except (ValueError, LookupError, TypeError):
        raise InputError(Fault(folder, "", "these results are damaged", f"Run: {command}")) from None
    entries = list(merge(work).entries())
    graded = {
        each.student: {name: each.typed(name) for name in questions}
        for each in entries
        if each.matched.is_hosted
    }
    from_sheets = _from_sheets(entries)
    if issued.record.numbered:  # a sheet's student '7' need not be whoever holds the link to version 7
        pages, from_sheets = {student: pages[student] for student in graded}, set()
    return Feedback(folder, pages, questions, graded, from_sheets, in_review)


def follow_results(folder: Path, spec: Spec) -> list[str]:
    """After a results folder is written: if it is released, the links show it as it now is. Returns notes."""
    if not isinstance(spec, ProblemSet) or not is_hosted(spec):
        return []
    try:
        database = Database(spec)
        with database.reading() as connection:
            settings = read_settings(connection)
        if not settings.released:
            return []
        if (released := (spec.folder / settings.results).resolve()) != folder.resolve():
            return [f"students' links still show the feedback in {released}; --release chooses another."]
        feedback = feedback_in(folder, spec)
        with database.writing() as connection:
            is_withdrawn = not read_settings(connection).released  # in the meantime
            return [] if is_withdrawn else show(connection, feedback)
    except InputError as error:
        return [f"students' links still show the earlier feedback. {error}"]
