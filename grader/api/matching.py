"""Which column holds which question: as set by hand, or by id, by prompt, or by position."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from grader.api.slots import VARIANT, Slot, slots_of
from grader.api.specs import Spec
from grader.errors import Fault, InputError, quoted, suggestion
from grader.sheets.headers import no_column, repeated_column
from grader.sheets.responses import Column, Sheet
from grader.sheets.tables import column_key

How = Literal["hand", "id", "prompt", "position"]
Likeness = Callable[[Slot, Column], float]

_FILLER = frozenset(re.findall(r"\w+", "a an the of for is are what find give compute calculate in to and s"))
_TAG = re.compile(r"\[([\w.-]+)\]")
_NUMBERING = re.compile(r"(?:q|question|answer|response|part|item)?_?(?:\d+[a-z]?|[a-z])[.)]?")


class Pair(NamedTuple):
    columns: tuple[int, ...]  # several are joined, as for an interval typed in two blanks
    how: How


@dataclass(frozen=True)
class ColumnMatch:
    """For each `problem.question` that has been found, its place among the sheet's columns."""

    pairs: dict[str, Pair]

    def spare(self, sheet: Sheet) -> list[int]:
        used = {at for pair in self.pairs.values() for at in pair.columns}
        return [at for at, column in enumerate(sheet.columns) if column.heading and at not in used]


def label_of(column: Column) -> str:
    return " ".join((column.text or column.heading).split())


def match_columns(
    spec: Spec, sheet: Sheet, by_hand: Mapping[str, str] | None = None, earlier: ColumnMatch | None = None
) -> ColumnMatch:
    """As much as can be matched. `by_hand` gives a question id a column's number or heading, or "3+4"."""
    slots = [slot for slot in slots_of(spec) if slot.takes_column]
    pairs = dict(_by_hand(slots, sheet, by_hand or {}))
    pinned = {at for pair in pairs.values() for at in pair.columns}
    for slot in slots:
        if earlier and (pair := earlier.pairs.get(slot.name)) and pinned.isdisjoint(pair.columns):
            pairs.setdefault(slot.name, pair)

    def match_by(how: How, *likenesses: Likeness) -> None:
        for likeness in likenesses:
            free = [slot for slot in slots if slot.name not in pairs]
            found = _likest(free, sheet, ColumnMatch(pairs).spare(sheet), likeness)
            pairs.update({name: Pair((at,), how) for name, at in found})

    match_by("id", _is_headed, _is_tagged, _holds_tag)
    pairs |= _whole_tables(slots, sheet, pairs)
    match_by("prompt", _holds_prompt, _shares_words, _shortens_prompt, _is_cell_label)
    pairs |= _by_position(slots, sheet, pairs)
    return ColumnMatch({slot.name: pairs[slot.name] for slot in slots if slot.name in pairs})


def _by_hand(slots: Sequence[Slot], sheet: Sheet, by_hand: Mapping[str, str]) -> Iterator[tuple[str, Pair]]:
    named = {column_key(name): slot for slot in slots for name in (slot.name, *slot.headings)}
    headed = {column_key(name): at for at, column in enumerate(sheet.columns) for name in column if name}
    numbered = {str(at + 1): at for at, column in enumerate(sheet.columns) if column.heading}
    for name, wanted in by_hand.items():
        if (slot := named.get(column_key(name))) is None:
            remedy = suggestion(name, [slot.headings[0] for slot in slots])
            raise InputError(Fault("--column", "", f"there is no question {quoted(name)}", remedy))
        known = headed | numbered
        parts = [wanted] if column_key(wanted) in known else wanted.split("+")
        if not all(column_key(part) in known for part in parts):
            remedy = f"Its columns are:{listing(sheet)}"
            raise InputError(Fault(sheet.file, "", f"there is no column {quoted(wanted)}", remedy))
        yield slot.name, Pair(tuple(known[column_key(part)] for part in parts), "hand")


def _is_headed(slot: Slot, column: Column) -> float:
    keys = [column_key(heading) for heading in slot.headings]
    key = column_key(column.text or column.heading)
    return len(keys) - keys.index(key) if key in keys else 0


def _is_tagged(slot: Slot, column: Column) -> float:
    """As in "[slope] Find the slope", which is how a generated set's prompts.txt has it."""
    text = label_of(column)
    tags = [tag[1] for tag in _TAG.finditer(text) if tag.start() == 0 or tag.end() == len(text)]
    return bool({*map(column_key, tags)} & {*map(column_key, slot.headings)})


def _holds_tag(slot: Slot, column: Column) -> float:
    """The tag may follow a story, or the unit of the blank before."""
    return bool({*map(column_key, _TAG.findall(label_of(column)))} & {*map(column_key, slot.headings)})


@lru_cache(maxsize=1000)
def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.findall(r"\w+(?:\.\d+)?", re.sub(r"\br[ ^_-]?(?:squared?|2)\b", "r2", text))


def _holds_prompt(slot: Slot, column: Column) -> float:
    prompt, text = (f" {' '.join(_words(each))} " for each in (slot.prompt, label_of(column)))
    return len(prompt) + (prompt == text) if prompt.strip() and prompt in text else 0


def _shares_words(slot: Slot, column: Column) -> float:
    """A rewording may leave words out, or add some. One that swaps a word may ask something else."""
    ours, theirs = (set(_words(each)) - _FILLER for each in (slot.prompt, label_of(column)))
    share = len(ours & theirs) / max(len(ours | theirs), 1)
    return share if share >= 0.6 and (ours <= theirs or theirs <= ours) else 0


def _shortens_prompt(slot: Slot, column: Column) -> float:
    """As in "What is the slope?". A prompt's first word is what it asks for, so that must be kept."""
    ours = [word for word in _words(slot.prompt) if word not in _FILLER]
    return bool(ours) and {ours[0]} <= set(_words(label_of(column))) - _FILLER <= set(ours)


def _cell_words(slot: Slot) -> set[str]:
    return set(_words(slot.question.cell.label)) - _FILLER if slot.question and slot.question.cell else set()


def _is_cell_label(slot: Slot, column: Column) -> float:
    return bool(words := _cell_words(slot)) and words == set(_words(label_of(column))) - _FILLER


def _holds_cell_label(slot: Slot, column: Column) -> float:
    words = _cell_words(slot)
    return len(words) if words <= set(_words(label_of(column))) else 0


def _whole_tables(slots: Sequence[Slot], sheet: Sheet, pairs: Mapping[str, Pair]) -> dict[str, Pair]:
    """A table may be asked as one question, with a blank for each cell."""
    by_table: dict[tuple[str, str], list[Slot]] = {}
    for slot in slots:
        if slot.question and slot.question.cell:
            problem = slot.name.removesuffix(slot.question.id)
            by_table.setdefault((problem, slot.question.cell.table.id), []).append(slot)
    tables = [cells for cells in by_table.values() if not any(cell.name in pairs for cell in cells)]
    spare = set(ColumnMatch(dict(pairs)).spare(sheet))
    groups = {blanks[0]: blanks for blanks in sheet.blanks() if spare.issuperset(blanks)}
    found: dict[str, Pair] = {}
    for size in {len(cells) for cells in tables}:
        alike = {cells[0].name: cells for cells in tables if len(cells) == size}
        starts = [start for start, blanks in groups.items() if len(blanks) == size]
        firsts = [cells[0] for cells in alike.values()]
        for name, start in _likest(firsts, sheet, starts, _introduces_table):
            cells, blanks = alike[name], groups[start]
            labelled = dict(_likest(cells, sheet, blanks, _holds_cell_label))
            if len(labelled) == size:
                found |= {cell: Pair((at,), "prompt") for cell, at in labelled.items()}
            else:
                found |= {cell.name: Pair((at,), "position") for cell, at in zip(cells, blanks, strict=True)}
    return found


def _introduces_table(first: Slot, column: Column) -> float:
    """The text before the first blank has the table's id, or most of its prompt."""
    assert first.question and first.question.cell
    cell, theirs = first.question.cell, set(_words(label_of(column)))
    ours = [word for word in _words(first.prompt.removesuffix(f"{cell.label}.")) if word not in _FILLER]
    share = sum(word in theirs for word in ours) / max(len(ours), 1)
    # Tables of points differ in little but their first word.
    is_alike = share >= 0.6 and (ours[0] in theirs or not cell.is_for_a_point)
    return share * is_alike + (cell.table.id.casefold() in theirs)


def _likest(
    slots: Sequence[Slot], sheet: Sheet, columns: Sequence[int], likeness: Likeness
) -> Iterator[tuple[str, int]]:
    """Pairs that are each other's best. Questions with the same prompt take its columns in order."""
    scores = {(slot.name, at): likeness(slot, sheet.columns[at]) for slot in slots for at in columns}
    for slot in slots:
        if best := max((scores[slot.name, at] for at in columns), default=0):
            tied = [at for at in columns if scores[slot.name, at] == best]
            rivals = [each.name for each in slots if scores[each.name, tied[0]] >= best]
            if len(rivals) == len(tied) and all(scores[name, at] == best for name in rivals for at in tied):
                yield slot.name, tied[rivals.index(slot.name)]


def _by_position(slots: Sequence[Slot], sheet: Sheet, pairs: dict[str, Pair]) -> dict[str, Pair]:
    spare = ColumnMatch(pairs).spare(sheet)
    if not sheet.source:
        # In a plain sheet, a heading such as "slop" or "intercept" means what it says.
        spare = [at for at in spare if _is_numbering_or_sentence(sheet.columns[at].heading)]
    in_order = sorted(slots, key=lambda slot: slot.name != VARIANT)  # as prompts.txt asks them
    for asked in (in_order, [slot for slot in in_order if slot.name in pairs or not slot.is_optional]):
        free = [slot.name for slot in asked if slot.name not in pairs]
        if len(free) == len(spare):
            guessed = {name: Pair((at,), "position") for name, at in zip(free, spare, strict=True)}
            # Position says nothing if those that were found by their words are in another order.
            both = pairs | guessed
            places = [
                both[each.name].columns for each in asked if each.question and both[each.name].how != "hand"
            ]
            if len(free) == 1 or (places == sorted(places) and not sheet.is_shuffled):
                return guessed
    return {}


def _is_numbering_or_sentence(heading: str) -> bool:
    key = column_key(heading)
    return bool(_NUMBERING.fullmatch(key) and (len(key) > 1 or key.isdigit())) or len(heading.split()) > 2


def listing(sheet: Sheet) -> str:
    shown = [(at + 1, column) for at, column in enumerate(sheet.columns) if column.heading]
    return "".join(f"\n  {number}  {quoted(label_of(column))}" for number, column in shown[:200])


def unmatched(slots: Sequence[Slot], sheet: Sheet, match: ColumnMatch) -> list[Fault]:
    """A fault for each of these questions that has no column."""
    missing = [slot for slot in slots if slot.takes_column and slot.name not in match.pairs]
    if missing and sheet.source:
        names = ", ".join(slot.headings[0] for slot in missing)
        remedy = f"Give each a number, as in --column {missing[0].headings[0]}=1, from these:{listing(sheet)}"
        why = ", since the questions were shuffled" if sheet.is_shuffled else ""
        return [Fault(sheet.file, "", f"it is not clear which column answers {names}{why}", remedy)]
    faults, spare = [], [sheet.columns[at].heading for at in match.spare(sheet)]
    for slot in missing:
        places = [at + 1 for at, column in enumerate(sheet.columns) if _is_headed(slot, column)]
        where = sheet.file, sheet.header_row, slot.headings[0]
        faults.append(repeated_column(*where, places) if places[1:] else no_column(*where, spare))
    return faults
