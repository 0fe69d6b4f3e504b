"""Adding sheets to a class that has some already: a latecomer's, a newer download, or a corrected copy."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.api.classwork import Classwork, MatchedSheet
from grader.api.misfits import misfits
from grader.errors import InputError, some
from grader.sheets.people import Person
from grader.sheets.responses import Attempt
from grader.sheets.times import read_time
from grader.variants.problem_set import ProblemSet


def add_sheets(work: Classwork, sheets: Sequence[MatchedSheet]) -> Classwork:
    """Raises InputError if a new column's answers plainly fit another question."""
    both = replace(work, sheets=(*work.sheets, *sheets))
    old_ids, new_ids = both.identities.ids[: len(work.sheets)], both.identities.ids[len(work.sheets) :]
    arrivals = list(zip(sheets, new_ids, strict=True))
    if faults := [fault for matched, ids in arrivals for fault in misfits(work.spec, matched, ids)]:
        raise InputError(*faults)
    if not work.sheets:
        return both

    fresh: dict[str, list[Attempt]] = {}
    for matched, ids in arrivals:
        for attempt in matched.sheet.attempts:
            fresh.setdefault(ids[attempt.person.id], []).append(attempt)
    kept, notes = [], list(work.notes)
    known: dict[str, Person] = {person.id: person for person in work.known}
    for matched, ids in zip(work.sheets, old_ids, strict=True):
        again = [set(new.values()) for each, new in arrivals if each.origin and each.origin == matched.origin]
        if again and _is_corrected_copy(set(ids.values()), again[0]):
            attempts = []
        else:
            attempts = [
                attempt
                for attempt in matched.sheet.attempts
                if not any(_replaces(new, attempt) for new in fresh.get(ids[attempt.person.id], ()))
                and not (again and _is_stray(work, ids[attempt.person.id]))
            ]
        staying = {attempt.person.id for attempt in attempts}
        if gone := [name for own, name in ids.items() if own not in staying and name not in fresh]:
            notes.append(f"{matched.sheet.file} no longer has {some(gone)}, so they were left out.")
        if matched.sheet.source:
            people = both.identities.directory.people
            known |= {name: people[name] for own, name in ids.items() if own not in staying and name in fresh}
        if attempts:
            kept.append(replace(matched, sheet=replace(matched.sheet, attempts=tuple(attempts), notes=())))
    merged = replace(work, sheets=(*kept, *sheets), known=tuple(known.values()))
    return replace(merged, notes=(*notes, *_kept_note(merged, len(kept), fresh.keys())))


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
