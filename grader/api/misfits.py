"""Noticing a column whose answers are plainly those of another question, or whose heading or numbers are."""

import re
from collections import Counter
from collections.abc import Iterator

from grader.api.classwork import MatchedSheet
from grader.api.contradictions import other_level, other_topic
from grader.api.matching import label_of
from grader.api.slots import VARIANT, is_numbered, slots_of
from grader.api.specs import Spec, assignment_for
from grader.errors import Fault, quoted, some
from grader.render.keys import key_as_data
from grader.spec.records import Assignment
from grader.variants.problem_set import ProblemSet

_SAMPLE = 30
_LONGEST = 60  # More than this is a sentence, which may quote any number.
_LONGEST_OPTION = 300
_NUMBER = re.compile(r"(?<![\w^])(\d*[.,]?\d+)( ?%)?")
# One or two students may well swap two answers. Only a guessed match is doubted on their word.
_FEWEST_AGAINST_A_HEADING = 3
# Fewer numbers than this may differ because a prompt was reworded, which the instructor can vouch for.
_FEWEST_IN_A_DATA_SET = 3


def misfits(spec: Spec, matched: MatchedSheet, ids: dict[str, str]) -> Iterator[Fault]:
    """`ids` gives the id that each of the sheet's students goes by."""
    sheet, pairs = matched.sheet, matched.match.pairs
    if fault := _several_data_sets(spec, matched):
        yield fault
        return
    answered: Counter[str] = Counter()
    fits: Counter[tuple[str, str]] = Counter()  # the column of one question, and the key of another
    slots = slots_of(spec)
    menus = {slot.name: slot.question.menu for slot in slots if slot.question and slot.question.menu}
    for typed, keys in _sample(spec, matched, ids):
        for name, text in typed.items():
            answered[name] += bool(text)
            numbers = _NUMBER.findall(text) if len(text) <= _LONGEST else []
            fits.update((name, other) for other, key in keys.items() if key and _rounds_to(numbers, key))
            if 0 < len(text) <= _LONGEST_OPTION:
                fits.update(
                    (name, other)
                    for other, menu in menus.items()
                    if (menu.read(text) if other == name else menu.with_text(text))
                )
    headings = {slot.name: slot.headings[0] for slot in slots}
    for slot in (slot for slot in slots if slot.name in pairs):
        name, pair = slot.name, pairs[slot.name]
        number, label = pair.columns[0] + 1, label_of(sheet.columns[pair.columns[0]])
        match = f"column {number}, {quoted(label)}, was matched to '{headings[name]}' by {pair.how}"
        confirm = f"if the match is right, --column {headings[name]}={number}."
        other = max(headings, key=lambda other: fits[name, other])
        enough = max(answered[name] / 2, 1 if pair.how == "position" else _FEWEST_AGAINST_A_HEADING)
        # If the other question's own column fits it too, this is a mistake that the class shares.
        rivals = max(fits[name, name], fits[other, other])
        is_shared = other not in pairs and pair.how != "position"
        if pair.how != "hand" and not is_shared and fits[name, other] >= max(enough, 4 * rivals):
            problem = f"{match}, but its answers fit '{headings[other]}'"
            yield Fault(sheet.file, "", problem, f"Give --column {headings[other]}={number}; or, {confirm}")
        elif pair.how == "position":
            # "Using the slope, ..." names a quantity in passing. Right answers show when that is so.
            is_borne_out = fits[name, name] >= max(answered[name] / 3, 1)
            if named := other_level(slot, label) or (not is_borne_out and other_topic(slot, label)):
                problem = f"{match}, but it names {quoted(named)}, and the question is {slot.prompt[:200]!r}"
                yield Fault(
                    sheet.file, "", problem, f"Make the homework ask what the quiz did; or, {confirm}"
                )


def _several_data_sets(spec: Spec, matched: MatchedSheet) -> Fault | None:
    """One key cannot mark students who were shown other numbers. In a numbered set, each has their own."""
    names = {at: (name, pair) for name, pair in matched.match.pairs.items() for at in pair.columns}
    for column, rows, numbers in () if is_numbered(spec) else matched.sheet.variations:
        remedy = "Grade each version's rows apart, with a homework that has that version's numbers."
        if min(map(len, numbers)) < _FEWEST_IN_A_DATA_SET:
            if column not in names or names[column][1].how == "hand":
                continue
            remedy += f" If the answer is the same for all, give --column {names[column][0]}={column + 1}."
        ours, theirs = (some(list(each), 4) for each in numbers)
        problem = (
            f"the quiz has several data sets, and the homework has one key: in column {column + 1},"
            f" this student was shown {theirs} where row {rows[0]} has {ours}"
        )
        return Fault(matched.sheet.file, f"row {rows[1]}", problem, remedy)
    return None


def _sample(
    spec: Spec, matched: MatchedSheet, ids: dict[str, str]
) -> Iterator[tuple[dict[str, str], dict[str, list[float]]]]:
    attempts, keys = matched.sheet.attempts, {}
    for attempt in attempts[:: len(attempts) // _SAMPLE + 1]:
        typed, holder = {name: matched.typed(attempt, name) for name in matched.match.pairs}, None
        if isinstance(spec, ProblemSet):
            holder = spec.find(typed.pop(VARIANT, "") if is_numbered(spec) else ids[attempt.person.id])
            if holder is None:
                continue
        if holder not in keys:
            keys[holder] = dict(_keys(assignment_for(spec, holder)))
        yield typed, keys[holder]


def _keys(assignment: Assignment) -> Iterator[tuple[str, list[float]]]:
    for problem in assignment.problems:
        for question in problem.questions:
            key = key_as_data(problem, question) if question.form.is_numeric else None
            values = (
                key.values() if isinstance(key, dict) else key if isinstance(key, list | tuple) else [key]
            )
            sizes = {abs(each) for each in values if isinstance(each, int | float)}
            yield f"{problem.id}.{question.id}", sorted(sizes)


def _rounds_to(numbers: list[tuple[str, str]], key: list[float]) -> bool:
    """Signs are ignored, since a line or an interval may be written in many ways."""
    if len(numbers) != len(key):
        return False
    sizes = []
    for digits, percent in numbers:
        text, scale = digits.replace(",", "."), 100 if percent else 1
        sizes.append((float(text) / scale, 10 ** -len(text.partition(".")[2]) / scale))
    return all(
        abs(size - exact) <= min(max(last_place, 0.002 * exact), 0.05 * exact)
        for (size, last_place), exact in zip(sorted(sizes), key, strict=True)
    )
