"""Adding sheets to a class that has some already: a latecomer's, a newer download, or a corrected copy."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.api.classwork import Classwork, MatchedSheet
from grader.api.misfits import misfits
from grader.errors import InputError, some
from grader.sheets.responses import Attempt
from grader.sheets.times import read_time
from grader.variants.problem_set import ProblemSet

Ids = dict[str, str]  # the id that each of a sheet's students goes by


def add_sheets(work: Classwork, sheets: Sequence[MatchedSheet]) -> Classwork:
    """Raises InputError if a new column's answers plainly fit another question."""
    both = replace(work, sheets=(*work.sheets, *sheets))
    old_ids, new_ids = both.identities.ids[: len(work.sheets)], both.identities.ids[len(work.sheets) :]
    arrivals = list(zip(sheets, new_ids, strict=True))
    if faults := [fault for matched, ids in arrivals for fault in misfits(work.spec, matched, ids)]:
        raise InputError(*faults)
    if not work.sheets:
        return both

    olds = list(zip(work.sheets, old_ids, strict=True))
    notes = list(work.notes)
    arrivals = [(_less_corrected(matched, ids, olds, notes), ids) for matched, ids in arrivals]
    fresh: dict[str, list[Attempt]] = {}
    for matched, ids in arrivals:
        for attempt in matched.sheet.attempts:
            fresh.setdefault(ids[attempt.person.id], []).append(attempt)
    kept, known, in_class = [], dict.fromkeys(work.known), set(fresh)
    for matched, ids in olds:
        again = [set(new.values()) for each, new in arrivals if each.origin and each.origin == matched.origin]
        is_whole = bool(again) and _is_corrected_copy(set(ids.values()), again[0])
        attempts, replaced = [], []
        for attempt in matched.sheet.attempts:
            name = ids[attempt.person.id]
            if any(_replaces(new, attempt) for new in fresh.get(name, ())):
                replaced.append(attempt)
            elif not is_whole and not (again and _is_stray(work, name)):
                attempts.append(attempt)
        staying = {attempt.person.id for attempt in attempts}
        if gone := [name for own, name in ids.items() if own not in staying and name not in fresh]:
            notes.append(f"{matched.sheet.file} no longer has {some(gone)}, so they were left out.")
        if matched.sheet.source:
            known |= {each.person: None for each in matched.sheet.attempts if each.person.id not in staying}
        in_class |= {ids[own] for own in staying}
        if attempts:
            is_copy = again or any(
                _is_corrected_copy({*ids.values()}, {*new.values()}) for _, new in arrivals
            )
            corrected = matched.corrected if is_copy else (*matched.corrected, *replaced)
            sheet = replace(matched.sheet, attempts=tuple(attempts), notes=())
            kept.append(replace(matched, sheet=sheet, corrected=corrected))
    find = both.identities.directory.find
    known = {each: None for each in known if (found := find(each)) and found.id in in_class}
    merged = replace(work, sheets=(*kept, *(matched for matched, _ in arrivals)), known=tuple(known))
    return replace(merged, notes=(*notes, *_kept_note(merged, len(kept), fresh.keys())))


def _less_corrected(
    new: MatchedSheet, ids: Ids, olds: list[tuple[MatchedSheet, Ids]], notes: list[str]
) -> MatchedSheet:
    """A sheet that comes again does not bring back an unchanged row that another has corrected."""

    def row(matched: MatchedSheet, attempt: Attempt) -> tuple[object, ...]:
        typed = (matched.typed(attempt, name) for name in new.match.pairs)
        return attempt.person.id, attempt.number, frozenset(_minutes(attempt.time)), *typed

    corrected, corrections = set[tuple[object, ...]](), dict[str, list[Attempt]]()
    for matched, old_ids in olds if any(each.corrected for each, _ in olds) else ():
        if _is_corrected_copy({*old_ids.values()}, {*ids.values()}):
            corrected |= {row(matched, each) for each in matched.corrected}
        for each in matched.sheet.attempts:
            corrections.setdefault(old_ids[each.person.id], []).append(each)
    held: dict[str, list[Attempt]] = {}
    for each in new.sheet.attempts:
        name = ids[each.person.id]
        if name in corrections and row(new, each) in corrected:
            held.setdefault(name, []).append(each)
        elif name in corrections:
            corrections[name] = [old for old in corrections[name] if not _replaces(each, old)]
    if not (held := {name: rows for name, rows in held.items() if corrections[name]}):
        return new
    notes.append(f"{new.sheet.file} is unchanged for {some([*held])}, so the later correction still counts.")
    attempts = tuple(each for each in new.sheet.attempts if each not in held.get(ids[each.person.id], ()))
    sheet = replace(new.sheet, attempts=attempts)
    return replace(new, sheet=sheet, corrected=tuple(each for rows in held.values() for each in rows))


def _kept_note(merged: Classwork, old_sheets: int, fresh: Collection[str]) -> list[str]:
    earlier = (name for ids in merged.identities.ids[:old_sheets] for name in ids.values())
    names = list(dict.fromkeys(name for name in earlier if name not in fresh))
    note = f"{len(names):,} graded earlier stayed in the class ({some(names, 5)}); --fresh starts again."
    return [note] if names else []


def _is_corrected_copy(before: set[str], now: set[str]) -> bool:
    """A latecomer's download may have the same file name as the class's, but not most of its students."""
    shared = 2 * len(before & now)
    return shared > len(before) or (shared == len(before) and len(now) == len(before))


def _is_stray(work: Classwork, student: str) -> bool:
    return isinstance(work.spec, ProblemSet) and not work.spec.record.numbered and not work.spec.find(student)


def _replaces(new: Attempt, old: Attempt) -> bool:
    """A row replaces a student's earlier one, unless a time or number shows that it is another attempt."""
    if new.time and old.time:
        return new.time == old.time or bool(_minutes(new.time) & _minutes(old.time))
    return new.number is None or old.number is None or new.number == old.number


def _minutes(text: str) -> set[object]:
    """A trip through Excel respells a time, and may drop its seconds."""
    readings: set[object] = set()
    for day_first in (False, True):
        with suppress(ValueError):
            readings.add(read_time(text, day_first).replace(second=0, tzinfo=None))
    return readings
