"""Which of each student's attempts counts, and whose work is late."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone

from grader.api.adjusting import adjustments_by_student
from grader.api.classwork import Classwork, Entry, MatchedSheet
from grader.api.merging import Rows
from grader.errors import Fault, InputError, quoted, some
from grader.sheets.answer_sheet import check_class_size
from grader.sheets.times import minutes_between, read_time


@dataclass(frozen=True)
class Choice:
    entries: tuple[Entry, ...]  # a student's are together, earliest first
    repeaters: tuple[str, ...] = ()  # those with several attempts
    by_row: tuple[str, ...] = ()  # of those, the ones whose attempts have no number or time
    notes: tuple[str, ...] = ()


def with_offsets(work: Classwork) -> Classwork:
    """Fixes what each due time means, so that grading on a computer in another zone makes no one late."""
    due = work.options.due
    texts = dict.fromkeys(filter(None, [due, *(each.due for each in work.adjustments.rows)]))
    if texts.keys() <= work.offsets.keys():
        return work
    offsets = dict(work.offsets)
    for text in (each for each in texts if each not in offsets):
        time = read_time(text)
        # The course's clock is the one in the due time, or else the one that was used before.
        clocks = [(read_time(each), minutes) for each, minutes in offsets.items()]
        if due and (stated := read_time(due)).tzinfo and not time.tzinfo:
            clocks = [(stated, _offset(stated))]
        # While this computer is on that clock, it also knows when the clocks change.
        elsewhere = [minutes for when, minutes in clocks if _local_offset(when) != minutes]
        offsets[text] = elsewhere[0] if elsewhere else _local_offset(time)
    return replace(work, offsets=offsets)


def _offset(time: datetime) -> int:
    return (time.utcoffset() or timedelta()) // timedelta(minutes=1)


def _local_offset(time: datetime) -> int:
    # The system cannot convert every year, and a mistyped one is no reason to fail.
    return _offset((time if 1970 < time.year < 3000 else datetime.now()).astimezone())


def choose_attempts(work: Classwork, by_student: Rows) -> Choice:
    for count, (entry, *_) in enumerate(by_student.values(), 1):
        check_class_size(count, entry.matched.sheet.file, entry.attempt.row)
    if work.options.dates:
        return _Chooser(work, work.options.dates == "dmy").choose(by_student)
    month_first = _Chooser(work, day_first=False)
    choice = month_first.choose(by_student)
    if month_first.doubtful:
        other = _Chooser(work, day_first=True).choose(by_student)
        if [_outcome(each) for each in choice.entries] != [_outcome(each) for each in other.entries]:
            entry = month_first.doubtful
            problem = f"it is not clear whether {quoted(entry.attempt.time)} has the day or the month first"
            raise InputError(entry.fault(problem, "Give --dates mdy or --dates dmy."))
    return choice


def _outcome(entry: Entry) -> tuple[int, int]:
    return id(entry.attempt), entry.minutes_late


class _Chooser:
    """Times are read only where they decide something."""

    def __init__(self, work: Classwork, day_first: bool):
        self._work, self._day_first = work, day_first
        self._orders: dict[int, list[bool]] = {}
        self._notes: list[str] = []
        self._faults: list[Fault] = []
        self._by_row: list[str] = []
        self.doubtful: Entry | None = None  # one whose date could be either of two days

    def choose(self, by_student: dict[str, list[Entry]]) -> Choice:
        options, chosen, repeaters, undated = self._work.options, [], [], []
        extended = {name: each.due for name, each in adjustments_by_student(self._work).items() if each.due}
        deadlines = {text: read_time(text) for text in {options.due, *extended.values()} if text}
        passed_over: dict[str, list[str]] = {"blank": [], "late": []}
        for student, entries in by_student.items():
            if len(entries) > 1 and len(entries := self._in_order(entries)) > 1:
                repeaters.append(student)
                answered = [entry for entry in entries if not entry.is_blank]
                passed_over["blank"] += [student] * (0 < len(answered) < len(entries))
                entries = answered or entries
            if due := extended.get(student, options.due):
                undated += [student] * (not entries[-1].attempt.time)
                entries = [self._timed(entry, deadlines[due], self._clock(due)) for entry in entries]
                on_time = [entry for entry in entries if not entry.minutes_late]
                passed_over["late"] += [student] * (0 < len(on_time) < len(entries))
                entries = on_time or entries
            chosen += {"last": entries[-1:], "first": entries[:1], "best": entries}[options.attempt]
        if self._faults:
            raise InputError(*self._faults)
        if undated:
            self._notes.append(f"work with no time was taken to be on time: {some(undated, 5)}.")
        if names := passed_over["blank"]:
            self._notes.append(f"wholly blank attempts were passed over: {some(names)}.")
        if names := passed_over["late"]:
            self._notes.append(f"late attempts were ignored, since one was on time: {some(names, 100)}.")
        return Choice(tuple(chosen), tuple(repeaters), tuple(self._by_row), tuple(self._notes))

    def _clock(self, due: str) -> timezone | None:
        return timezone(timedelta(minutes=self._work.offsets[due])) if due else None

    def _timed(self, entry: Entry, due: datetime, clock: timezone | None) -> Entry:
        if not entry.attempt.time:
            return entry
        return entry._replace(minutes_late=max(0, minutes_between(due, self._time(entry), clock)))

    def _in_order(self, entries: list[Entry]) -> list[Entry]:
        numbers = {entry.attempt.number for entry in entries}
        is_numbered = None not in numbers and len(numbers) == len(entries)
        is_dated = all(entry.attempt.time for entry in entries)
        # Another sheet may be of another quiz, which counts its attempts from 1 again.
        if is_numbered and (not is_dated or all(each.matched is entries[0].matched for each in entries)):
            return sorted(entries, key=lambda entry: entry.attempt.number or 0)
        if is_dated:
            start, clock = self._time(entries[0]), self._clock(self._work.options.due)

            def when(entry: Entry) -> tuple[int, int, int]:
                time = self._time(entry)
                return minutes_between(start, time, clock), time.second, entry.attempt.number or 0

            return sorted(entries, key=when)
        if any(entry.matched.sheet.source for entry in entries):
            self._by_row.append(entries[0].student)
            return entries
        self._refuse_differences(entries)
        return entries[:1]

    def _refuse_differences(self, entries: Sequence[Entry]) -> None:
        """In a sheet that a person typed, a second row is more likely a mistyped id than an attempt."""
        first, *others = entries
        for entry in others:
            file, place = entry.matched.sheet.file, f"row {entry.attempt.row}"
            earlier = f"row {first.attempt.row}"
            earlier += "" if first.matched is entry.matched else f" of {first.matched.sheet.file}"
            if first.answers == entry.answers:
                self._notes.append(f"{file}, {place} repeats {earlier}, and was counted once.")
            else:
                problem = f"student {quoted(entry.student)} has different answers here and in {earlier}"
                remedy = "Delete the row that should not count, or number them in a column 'attempt'."
                self._faults.append(entry.fault(problem, remedy))

    def _time(self, entry: Entry) -> datetime:
        orders, text = self._orders_of(entry.matched), entry.attempt.time
        try:
            time = read_time(text, orders[0])
        except ValueError:
            remedy = "Export it in English, or write it as 2026-09-14 23:59."
            raise InputError(entry.fault(f"{quoted(text)} cannot be read as a time", remedy)) from None
        if len(orders) > 1 and not self.doubtful and time != read_time(text, orders[1]):
            self.doubtful = entry
        if time.tzinfo is UTC and self._work.options.due and not self._notes:
            self._note_zone()
        return time

    def _note_zone(self) -> None:
        due = read_time(self._work.options.due)
        if due.tzinfo is None:
            local = due.replace(tzinfo=self._clock(self._work.options.due)).isoformat(" ", "minutes")
            self._notes.append(
                f"times are in UTC, and the due time stands for {local}; add a zone to change that."
            )

    def _orders_of(self, matched: MatchedSheet) -> list[bool]:
        """Whether the day comes first. One date such as 25/3/2026 settles it for the whole sheet."""
        if id(matched) not in self._orders:
            days = {each.time.partition(" ")[0] for each in matched.sheet.attempts if "/" in each.time[:3]}
            days |= {each.time.partition(" ")[0] for each in matched.sheet.attempts if "-" in each.time[:3]}
            orders = [order for order in (self._day_first, not self._day_first) if _all_read(days, order)]
            self._orders[id(matched)] = orders if days and orders else [self._day_first]
        return self._orders[id(matched)]


def _all_read(days: set[str], day_first: bool) -> bool:
    try:
        return all(read_time(day, day_first) for day in days)
    except ValueError:
        return False
