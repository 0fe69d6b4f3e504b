"""Which rows count, of all the sheets that a class was given. The sheets themselves are never altered."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from grader.api.classwork import Classwork, Entry
from grader.sheets.times import read_time
from grader.variants.problem_set import ProblemSet

Rows = dict[str, list[Entry]]  # for each student


@dataclass
class Merged:
    rows: Rows = field(default_factory=dict)
    # The rest are about the sheets that came last, with at most one of their rows for each student.
    joined: list[Entry] = field(default_factory=list)
    returning: list[tuple[Entry, Entry]] = field(default_factory=list)  # each after the student's earlier row
    revised: set[str] = field(default_factory=set)  # who has answers that had not come before
    replaced: list[Entry] = field(default_factory=list)
    blank: list[Entry] = field(default_factory=list)  # where an earlier answer stays
    outdated: list[Entry] = field(default_factory=list)  # a correction stays

    def entries(self) -> Iterator[Entry]:
        return (entry for rows in self.rows.values() for entry in rows)

    def counted(self) -> dict[int, list[str]]:
        """For each sheet's number, the students whose answers come from it."""
        found: dict[int, dict[str, None]] = {}
        for entry in self.entries():
            for source in (entry, *entry.borrowed.values()):
                found.setdefault(source.matched.number, {})[entry.student] = None
        return {number: list(names) for number, names in found.items()}


def merge(work: Classwork) -> Merged:
    sheets = {each.number: (each, ids) for each, ids in zip(work.sheets, work.identities.ids, strict=True)}
    merged, seen = Merged(), Rows()
    for batch in work.batches:
        merged, arrivals = Merged(merged.rows), Rows()
        for matched, ids in (sheets[number] for number in batch if number in sheets):
            _drop_strays(work, merged.rows, matched.name)
            for attempt in matched.sheet.attempts:
                arrivals.setdefault(name := ids[attempt.person.id], []).append(Entry(name, matched, attempt))
            for attempt in matched.corrected:
                name = ids.get(attempt.person.id) or work.identities.id_of(attempt.person)
                seen.setdefault(name, []).append(Entry(name, matched, attempt))
        for name, new in arrivals.items():
            if old := merged.rows.get(name):
                merged.returning.append((old[-1], new[0]))
            else:
                merged.joined.append(new[0])
            merged.rows[name] = _after(old, new, seen[name], merged) if old else new
            seen[name] = [*seen.get(name, ()), *new]
    return merged


def _drop_strays(work: Classwork, rows: Rows, file: str) -> None:
    """A row whose id is not in the set was never graded, so it goes when its sheet comes again."""
    if isinstance(issued := work.spec, ProblemSet) and not issued.record.numbered:
        for name in [name for name in rows if not issued.find(name)]:
            if all(each.matched.name == file for each in rows[name]):
                del rows[name]


def _after(old: list[Entry], new: list[Entry], seen: list[Entry], merged: Merged) -> list[Entry]:
    """One student's rows, once the new ones have come."""

    def is_among(entry: Entry, others: Sequence[Entry]) -> bool:
        return any(_is_same_attempt(entry, each) and entry.answers == each.answers for each in others)

    def displaced_by(entry: Entry) -> list[Entry]:
        return [each for each in lost if _is_same_attempt(entry, each)]

    if len(old) == len(new) == 1 and is_among(new[0], old):  # as most rows of a newer export are
        return new
    lost = [each for each in old if each.answers and not is_among(each, new)]
    if any(each.answers and not is_among(each, [*old, *seen]) for each in new):
        merged.revised.add(new[0].student)
    clashing = [each for each in new if displaced_by(each) and not is_among(each, old)]
    if clashing and not any(each.answers for each in clashing):
        merged.blank.append(clashing[0])
        new, clashing = [each for each in new if each not in clashing], []
    elif clashing and all(is_among(each, seen) and _is_correction(lost, each) for each in clashing):
        merged.outdated.append(clashing[0])
        new, clashing = [each for each in new if each not in clashing], []
    rows = [each for each in old if not any(_is_same_attempt(each, other) for other in new)]
    for entry in new:
        earlier = displaced_by(entry) if entry in clashing else []
        if not any(entry.blanks_in(each) for each in earlier):
            rows.append(entry)
        elif earlier[1:] and not new[1:]:  # it corrects some answers of whichever attempt counts
            rows += [each.taking(entry, entry.answers) for each in earlier]
        else:
            rows.append(entry.taking(earlier[-1], entry.blanks_in(earlier[-1])))
    pairs = [(each, entry) for entry in clashing for each in displaced_by(entry)]
    merged.blank += [entry for each, entry in pairs if entry.blanks_in(each)][:1]
    merged.replaced += [entry for each, entry in pairs if entry.overwrites(each)][:1]
    return rows


def _is_correction(rows: list[Entry], outdated: Entry) -> bool:
    """They come from a sheet of a few students, and not from another copy of the whole class's."""
    sheets = [source.matched for each in rows for source in (each, *each.borrowed.values())]
    return any(2 * each.answered <= outdated.matched.answered > 1 for each in sheets)


def _is_same_attempt(one: Entry, other: Entry) -> bool:
    """It is, unless a time or number shows otherwise."""
    new, old = one.attempt, other.attempt
    if new.time and old.time:
        return new.time == old.time or bool(_minutes(new.time) & _minutes(old.time))
    return new.number is None or old.number is None or new.number == old.number


@lru_cache(maxsize=1000)
def _minutes(text: str) -> set[object]:
    """A trip through Excel respells a time, and may drop its seconds."""
    readings: set[object] = set()
    for day_first in (False, True):
        with suppress(ValueError):
            readings.add(read_time(text, day_first).replace(second=0, tzinfo=None))
    return readings
