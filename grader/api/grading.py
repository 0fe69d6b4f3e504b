"""From answer sheets to results, in stages that can also be called one by one:

open_class -> read_answers -> match_columns -> add_sheets -> grade_class -> Results.write
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from grader.api.adding import add_sheets, put_back, take_out
from grader.api.adjusting import adjust, unused_adjustments, with_adjustments
from grader.api.attempts import choose_attempts, with_offsets
from grader.api.classwork import Classwork, MatchedSheet
from grader.api.deciding import Docket
from grader.api.hosted import noting_saved_answers, with_saved_answers
from grader.api.matching import label_of, match_columns, unmatched
from grader.api.merging import Merged, merge
from grader.api.opening import before_last_change, open_class, start_again
from grader.api.results import Results
from grader.api.scoring import Marked, keep_best, mark
from grader.api.settings import with_options, with_roster
from grader.api.slots import Slot, assignment_of, is_numbered, narrowed, slots_of
from grader.api.specs import PathName, Progress, Spec, silently
from grader.api.storing import is_results_folder
from grader.errors import Fault, InputError, quoted, some
from grader.marking.records import Verdict
from grader.render.results import Rollcall
from grader.render.same_numbers import same_numbers
from grader.sheets.answer_sheet import read_sheet
from grader.sheets.decisions import Decisions, read_decisions
from grader.sheets.responses import Sheet
from grader.variants.problem_set import ProblemSet

Answers = PathName | Sheet


def grade(
    spec: Spec | None,
    answers: Answers | Iterable[Answers] = (),
    *,
    into: PathName | None = None,
    fresh: bool = False,
    same_homework: bool | None = None,
    remove: Iterable[str | int] = (),
    restore: Iterable[str | int] = (),
    undo: bool = False,
    columns: Mapping[str, str] | None = None,
    roster: PathName | None = None,
    adjustments: PathName | None = None,
    progress: Progress = silently,
    **options: Any,
) -> Results:
    """Mark one answer sheet, or several as one class. Raises InputError if a sheet is at fault.

    With no sheet, a hosted set gives the answers that its students saved.
    With `into`, they join the class in that results folder or in its earlier/; if `fresh`, it starts anew.
    `same_homework` says whether a homework that has changed is still that class's.
    `remove` and `restore` name sheets of that class, and `undo` takes back its last change.
    `options` are the fields of `Options`.
    """
    given, folder, by_hand = _listed(answers), None if into is None else Path(into), dict(columns or {})
    if undo:
        work = before_last_change(folder)
    elif fresh:
        work = start_again(spec, folder)
    else:
        work = open_class(spec, folder, same_homework, has_answers=bool(given))
    opened = work
    work = _rematched(put_back(take_out(work, _listed(remove)), _listed(restore)), {} if given else by_hand)
    if given:
        leaving = opened.numbers - work.numbers
        work = noting_saved_answers(add_sheets(work, _matched_sheets(work, given, by_hand)))
        if undo or leaving & work.numbers:
            problem = "one run cannot both add a sheet and take it back"
            raise InputError(Fault(folder or "", "", problem, "Name only the results folder, and no sheet."))
    elif spec and not (undo or remove):
        work = with_saved_answers(work)
    if not work.sheets:
        problem = "there are no answers to grade" + (f", here or in {folder}" if folder else "")
        remedy = (
            "Add the right sheet before you take out the last one." if remove else "Name an answer sheet."
        )
        raise InputError(Fault(assignment_of(work.spec).id, "", problem, remedy))
    work = with_options(work, **options)
    if roster is not None:
        work = with_roster(work, Path(roster))
    # A folder with no results yet may have been given decisions and adjustments in advance.
    own_folder = work.home or (folder if folder and not is_results_folder(folder) else None)
    work = with_adjustments(work, None if adjustments is None else Path(adjustments), own_folder)
    if own_folder is None:
        return grade_class(work, progress)
    results = grade_class(work, progress, read_decisions(own_folder))
    return results.compared_with(own_folder)


def regrade(folder: PathName, *, progress: Progress = silently, **options: Any) -> Results:
    """Mark the class in a results folder again, on its homework as that now stands. Nothing is written."""
    return grade(None, into=folder, progress=progress, **options)


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | int | PathLike | Sheet) else list(given)


def _rematched(work: Classwork, by_hand: Mapping[str, str]) -> Classwork:
    """The homework may have been edited since."""
    sheets = (
        replace(each, match=match_columns(work.spec, each.sheet, by_hand, each.match)) for each in work.sheets
    )
    return replace(work, sheets=tuple(sheets))


def read_answers(spec: Spec, path: PathName, student: str | None = None) -> Sheet:
    """`student` is the heading of the column of ids, if it is an unusual one."""
    return read_sheet(Path(path), [slot.headings for slot in slots_of(spec)], student)


def _matched_sheets(work: Classwork, given: list[Answers], by_hand: dict[str, str]) -> list[MatchedSheet]:
    student, sheets, faults = by_hand.pop("student", None), [], list[Fault]()
    for each in given:
        try:
            sheet = each if isinstance(each, Sheet) else read_answers(work.spec, each, student)
            # A newer download of the same quiz keeps the match that was set by hand.
            twins = (
                old.match for old in work.sheets[::-1] if sheet.source and old.sheet.columns == sheet.columns
            )
            match = match_columns(work.spec, sheet, by_hand, next(twins, None))
            if missing := unmatched(
                [one for one in slots_of(work.spec) if not one.is_optional], sheet, match
            ):
                raise InputError(*missing)
            sheets.append(MatchedSheet(sheet, match))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults)
    return sheets


def grade_class(
    work: Classwork, progress: Progress = silently, decisions: Decisions | None = None
) -> Results:
    work = with_offsets(work)
    merged = merge(work)
    counted = merged.counted()
    spec, notes = _as_asked(work, merged, counted)
    choice = choose_attempts(work, merged.rows)
    undecided = mark(work, spec, choice.entries, progress)
    # A person's decisions may change which attempt is best, and penalties come after.
    docket = Docket(work, spec, decisions or Decisions())
    marked = keep_best(replace(undecided, students=tuple(map(docket.decided, undecided.students))))
    students = adjust(work, marked.students)
    notes += [*choice.notes, *marked.notes, *unused_adjustments(work), *_strangers(work)]
    return Results(
        spec,
        students,
        tuple(notes),
        _rollcall(work, marked),
        work,
        undecided.students,
        docket,
        choice.repeaters,
        choice.by_row,
        failures=marked.failures,
        counted=counted,
    )


def _as_asked(work: Classwork, merged: Merged, counted: Collection[int]) -> tuple[Spec, list[str]]:
    """The homework that the sheets answer, and what the instructor should know about them."""
    sheets, slots = [each for each in work.sheets if each.number in counted], slots_of(work.spec)

    def is_asked(slot: Slot) -> bool:
        """One latecomer's sheet neither adds an optional question for the class, nor takes one away."""
        found = [slot.name in each.match.pairs for each in sheets]
        if all(found) or not any(found) or not slot.is_optional:
            return any(found)
        return 2 * sum(rows[-1].is_asked(slot.name) for rows in merged.rows.values()) >= len(merged.rows)

    missing = [slot for slot in slots if not is_asked(slot)]
    if faults := unmatched(
        [each for each in missing if not each.is_optional], sheets[-1].sheet, sheets[-1].match
    ):
        raise InputError(*faults)
    left_out = [slot for slot in missing if slot.is_optional]
    spec = narrowed(work.spec, [slot.name for slot in left_out]) if left_out else work.spec
    notes = [*(spec.notes() if isinstance(spec, ProblemSet) else ()), *work.notes]
    if work.edits:
        notes.append(f"the homework has changed since it was last graded: {'; '.join(work.edits)}.")
    if left_out:
        names = ", ".join(slot.headings[0] for slot in left_out)
        partly = " for most students" * any(
            slot.name in each.match.pairs for slot in left_out for each in sheets
        )
        notes.append(f"optional questions with no column{partly} were left out of the homework: {names}.")
    for each in sheets:
        notes += each.sheet.notes if each.number in work.batches[-1] else ()
        if spare := [quoted(label_of(each.sheet.columns[at])) for at in each.match.spare(each.sheet)]:
            notes.append(
                f"{each.sheet.file}: columns that match no question were left out: {', '.join(spare)}."
            )
    return spec, notes


def _strangers(work: Classwork) -> Iterator[str]:
    """Notes on those who could not be joined to someone whom the class was expected to have."""
    directory, ids, expected = work.identities
    yield from directory.notes()
    for name, claimants in directory.contested.items():
        yield (
            f"it is not clear who {quoted(name)} is, so none of {some([*claimants])} was taken for them."
            " A roster with their address would settle it."
        )
    if work.roster and not isinstance(work.spec, ProblemSet):  # a set lists them as not graded
        listed = set(expected)
        graded = dict.fromkeys(name for each in ids for name in each.values())
        if others := [name for name in graded if name not in listed]:
            yield f"graded, but not on the roster ({len(others):,}): {some(others)}."


def _rollcall(work: Classwork, marked: Marked) -> Rollcall | None:
    spec = marked.spec
    if not isinstance(spec, ProblemSet) and not work.roster:
        return None
    handed_in = {
        each.id
        for each in marked.students
        if any(answer.typed and answer.verdict is not Verdict.BLANK for answer in each.answers)
    }
    expected = work.identities.expected
    if is_numbered(spec) and not work.roster:
        expected = [each.id for each in marked.students]
    missing = tuple(name for name in expected if name not in handed_in)
    holder = spec.holder if isinstance(spec, ProblemSet) else "student"
    explained = {each.student for each in marked.resemblances}
    others = [each for each in marked.students if each.holder and each.id not in explained]
    columns = assignment_of(spec).columns
    return Rollcall(marked.strays, missing, marked.resemblances, holder, columns, same_numbers(others))
