"""Adding sheets to a class, taking them out, and saying what that did."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.api.classwork import Classwork, Entry, MatchedSheet
from grader.api.merging import Merged, merge
from grader.api.misfits import misfits
from grader.api.opening import UnclearHomework
from grader.errors import Fault, InputError, quoted, some
from grader.sheets.people import Person, are_two_people, names_conflict


def add_sheets(work: Classwork, sheets: Sequence[MatchedSheet]) -> Classwork:
    """Raises InputError if they seem to be for other questions, other people or another homework."""
    work = with_batch(work, sheets)
    new = [
        each
        for each in zip(work.sheets, work.identities.ids, strict=True)
        if each[0].number in work.batches[-1]
    ]
    if faults := [fault for matched, ids in new for fault in misfits(work.spec, matched, ids)]:
        raise InputError(*faults)
    merged = merge(work)
    require_same_homework(work, merged)
    if faults := list(_other_people(merged)):
        raise InputError(*faults)
    arrived = {name for _, ids in new for name in ids.values()}
    work, gone = _without_earlier_copies(work, merged, arrived)
    accounted = arrived | gone
    return work.noting(*_notes(merged, [name for name in merged.rows if name not in accounted]))


def _without_earlier_copies(work: Classwork, merged: Merged, arrived: set[str]) -> tuple[Classwork, set[str]]:
    """A file that comes again with most of its students is how an id is corrected. Returns who has gone."""
    files = {each.name for each in work.sheets if each.number in work.batches[-1]}
    copies = [
        each
        for each, ids in zip(work.sheets, work.identities.ids, strict=True)
        if each.name in files and each.number not in work.batches[-1]
        if 2 * len(arrived & {*ids.values()}) >= len(ids) + (len(arrived) != len(ids))
    ]
    counted = merged.counted()
    gone = {name for each in copies for name in counted.get(each.number, ())}
    # They stay while they hold an answer of anyone who is still there, or show that a row is out of date.
    if not gone or gone & arrived or merged.outdated:
        return work, set()
    note = (
        f"{copies[-1].name} no longer has {some(sorted(gone))}, so its earlier copy was taken out."
        f" Put back {copies[-1].label} if they belong in the class."
    )
    return take_out(work, [each.number for each in copies]).noting(note), gone


def with_batch(work: Classwork, sheets: Sequence[MatchedSheet]) -> Classwork:
    """A sheet that comes again unchanged keeps its number, and is stored once."""
    held, batch = {each.number: each for each in (*work.sheets, *work.removed)}, dict[int, None]()
    for new in sheets:
        twins = (each.number for each in held.values() if each.is_copy_of(new))
        number = next(twins, max(held, default=0) + 1)
        held[number], batch[number] = replace(new, number=number), None
    # Between its first and its last coming, a sheet says nothing new.
    earlier = [
        each for at, each in enumerate(work.batches) if each != (*batch,) or work.batches.index(each) == at
    ]
    batches = (*earlier, (*batch,)) if earlier[-1:] != [(*batch,)] else tuple(earlier)
    return replace(work, batches=batches).counting(held.values(), {*work.numbers, *batch})


def require_same_homework(work: Classwork, merged: Merged) -> None:
    """New answers that come with a changed homework are just how next week's would look."""
    if not work.is_confirmed and work.edits and (merged.revised or 2 * len(merged.joined) > len(merged.rows)):
        raise UnclearHomework.about(work)


def _other_people(merged: Merged) -> Iterator[Fault]:
    """Sheets that number their students from 1 give the same id to different people."""
    for old, new in merged.returning:
        one, other = old.attempt.person, new.attempt.person
        if one.full_name == other.full_name or any(
            getattr(one, name) == getattr(other, name) != "" for name in ("address", "canvas_id")
        ):
            continue
        # Where answers are at stake, a shared surname is not enough.
        first, second = (Person(new.student, each.full_name) for each in (one, other))
        is_unlike = new.student in merged.revised and are_two_people(first, second, is_typed=False)
        if is_unlike or names_conflict(one, other):
            earlier = f"{one.in_words()} in {old.matched.label}"
            problem = f"the id {quoted(other.id)} is {other.in_words()} here, but {earlier}"
            yield new.fault(problem, "Give each student their own id, or spell the name as it is there.")


def _notes(merged: Merged, stayed: list[str]) -> Iterator[str]:
    def named(entry: Entry) -> str:
        own = entry.attempt.person.id
        return entry.student if own == entry.student else f"{entry.student} (as {own})"

    for entries, note in (
        (merged.replaced, "{} replaced earlier answers of {}. Take that sheet out to have them back."),
        (merged.blank, "{} has blanks where {} had answered, and those answers stay."),
        (
            merged.outdated,
            "{} is unchanged for {}, so the later correction still counts until it is taken out.",
        ),
    ):
        for label in dict.fromkeys(each.matched.label for each in entries):
            names = [named(each) for each in entries if each.matched.label == label]
            yield note.format(label, some(names, 100))
    if stayed:
        yield f"{len(stayed):,} graded earlier stayed in the class ({some(stayed, 5)})."


def take_out(work: Classwork, names: Iterable[str | int]) -> Classwork:
    numbers = _numbers(work, work.sheets, names, "counts in this class")
    return work.counting((*work.sheets, *work.removed), work.numbers - numbers)


def put_back(work: Classwork, names: Iterable[str | int]) -> Classwork:
    """Each in its old place among the others."""
    numbers = _numbers(work, work.removed, names, "was taken out of this class")
    unplaced = sorted(numbers.difference(*work.batches))
    work = replace(work, batches=(*work.batches, *((number,) for number in unplaced)))
    return work.counting((*work.sheets, *work.removed), work.numbers | numbers)


def _numbers(
    work: Classwork, sheets: Collection[MatchedSheet], names: Iterable[str | int], which: str
) -> set[int]:
    """Each name is a sheet's number, or the name of its file."""
    numbers = set()
    for name in map(str, names):
        found = [each for each in sheets if Path(name).name in (str(each.number), each.name)]
        if len(found) != 1:
            problem = f"{'more than one' if found else 'no'} sheet {quoted(name)} {which}"
            choices = ", ".join(each.label for each in found or sheets)
            remedy = f"Give the number of one of these: {choices}." if choices else "Check the folder's name."
            raise InputError(Fault(work.home or "", "", problem, remedy))
        numbers.add(found[0].number)
    return numbers
