"""Putting results in a folder that may hold a class already, without losing that class."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.api.adding import require_same_homework, with_batch
from grader.api.adjusting import ADJUSTMENTS, with_adjustments
from grader.api.classwork import Classwork
from grader.api.grading import grade_class
from grader.api.merging import merge
from grader.api.opening import open_class
from grader.api.results import Results
from grader.api.settings import with_options
from grader.api.slots import assignment_of
from grader.api.specs import Progress
from grader.api.storing import Record, is_results_folder, next_record, next_shelf, read_record
from grader.errors import Fault, InputError, some
from grader.sheets.decisions import DECISIONS, Decisions, read_decisions, write_decisions
from grader.sheets.folder import Shelving, writing

# Files that a person keeps in the folder, and that belong to one homework.
_INSTRUCTORS_OWN = (ADJUSTMENTS, DECISIONS)


def write_results(results: Results, folder: Path, pages: dict[str, bool], progress: Progress) -> list[str]:
    """Returns notes."""
    with writing(folder):
        notes, is_foreign = list[str](), folder.resolve() not in results.work.revisions
        if is_foreign:
            results = _in_place_of(results, open_class(results.work.spec, folder), progress)
        work = with_options(results.work, **pages)
        last = _unchanged_record(work, folder)
        is_its_own = (work.home and work.home.resolve() == folder.resolve()) or (
            last and last.revision == work.run
        )
        shelf = next_shelf(folder, last) if is_results_folder(folder) and not is_its_own else None
        back = folder / work.home.parent.name / work.home.name if work.home and not is_its_own else None
        if shelf:
            notes.append(f"{folder} held another class, which was moved to {shelf} with any decisions.")
        if back:
            _unchanged_record(work, back)
            notes.append(f"this homework was taken up again from {back}, with its class and decisions.")
        # The folder's decisions count, even if the class was graded with no word of that folder.
        home = back or folder
        ours = results.docket.decisions
        theirs = Decisions() if shelf and not back else read_decisions(home)
        is_home = ours.file and ours.file.parent.resolve() == home.resolve()
        there = set(theirs.rows)
        brought = () if is_home else tuple(each for each in ours.rows if each not in there)
        decisions = replace(theirs if theirs.rows or is_home else ours, rows=(*theirs.rows, *brought))
        if is_news := decisions.rows != ours.rows:
            results = results.with_decisions(decisions)
            notes.append(f"the files follow {folder / DECISIONS}, which these results had not been given.")
        if work.home and (is_foreign or is_news):
            results = results.compared_with(home)
            if names := [each.student for each in results.totals]:
                notes.append(
                    f"these results took the place of others, which changed the totals of {some(names)}."
                )
        record = next_record(work, folder, last, shelf)
        moves = Shelving(shelf, back, _INSTRUCTORS_OWN)
        notes += replace(results, work=work).write_files(folder, record, progress, moves)
        if brought:
            write_decisions(folder / DECISIONS, decisions)
        return notes


def _unchanged_record(work: Classwork, folder: Path) -> Record | None:
    record = None
    with suppress(InputError):  # a run that starts again does not need it
        record = read_record(folder)
    if (record.revision if record else "") not in (work.revisions[folder.resolve()], work.run):
        problem = "its class was changed after these results were worked out, so nothing was written"
        raise InputError(Fault(folder, "", problem, "Grade into it again."))
    return record


def _in_place_of(results: Results, there: Classwork, progress: Progress) -> Results:
    """The folder's sheets are taken out, and can be put back. What its pages hide stays hidden."""
    ours = replace(results.work, home=None, revisions=there.revisions)
    if ours.kept:  # its path to the original is from another folder
        ours = replace(ours, kept=ours.kept.model_copy(update={"places": ours.kept.places[-1:]}))
    if there.home is None or assignment_of(there.spec).id != results.assignment.id:
        return replace(results, work=ours, changes=(), totals=())
    both = with_batch(there, ours.sheets)
    require_same_homework(both, merge(both))
    numbers = {
        old.number: next(new.number for new in both.sheets if new.is_copy_of(old)) for old in ours.sheets
    }
    batches = tuple(tuple(numbers[each] for each in batch if each in numbers) for batch in ours.batches)
    work = replace(ours, home=there.home, batches=batches).counting(
        (*both.sheets, *both.removed), {*numbers.values()}
    )
    theirs, options = there.options, ours.options
    hidden = {name: getattr(theirs, name) and getattr(options, name) for name in ("feedback", "solutions")}
    work = with_options(work, **hidden, templates=options.templates or theirs.templates)
    if not work.adjustments.file:
        work = with_adjustments(replace(work, adjustments=there.adjustments), None, there.home)
    if (work.adjustments, work.options.templates) == (ours.adjustments, options.templates):
        return replace(results, work=work)
    return grade_class(work, progress, results.docket.decisions)
