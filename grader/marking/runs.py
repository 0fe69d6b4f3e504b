"""Arrays that hold a run of rows for each of many students.

Each function gives a student just what they would get alone, to the last bit, so classmates never matter.
"""

import numpy as np
from numpy.typing import NDArray

from grader.stats.arithmetic import Floats

# They have 32 bits in a browser, and on Windows before numpy 2. So they count rows, and nothing larger.
Indices = NDArray[np.intp]
# Whatever is packed or multiplied together needs these, which have 64 bits everywhere.
Keys = NDArray[np.int64]

# Keys carry their position in their low bits, which makes the quick sort a stable one.
_POSITION_BITS = 23
# Up to this many rows, one slow call beats several quick ones.
_SHORT = 400


def where(mask: NDArray[np.bool_]) -> Indices:
    return mask.nonzero()[0]


def keyed(student: Indices, keys: Keys, span: int) -> Keys:
    """One key that sorts by student and then by key. No two keys are as much as `span` apart."""
    return student.astype(np.int64, copy=False) * span + keys


def in_order(keys: Keys) -> Indices:
    """The positions of the keys from least to greatest, and equal keys as they come. Keys have 41 bits."""
    if not _SHORT < len(keys) < 1 << _POSITION_BITS:
        return keys.argsort(kind="stable")
    packed = (keys.astype(np.int64, copy=False) << _POSITION_BITS) + np.arange(len(keys))
    packed.sort()
    return (packed & ((1 << _POSITION_BITS) - 1)).astype(np.intp, copy=False)


def by_student(student: Indices) -> Indices:
    """As `in_order`. Numpy sorts narrow integers by counting them, which is twice as quick."""
    narrow = student.astype(np.min_scalar_type(student.max())) if len(student) > _SHORT else student
    return narrow.argsort(kind="stable")


def edges_of(keys: Indices | Keys) -> Indices:
    """Where each run of equal keys starts, and where the last one ends."""
    is_edge = np.empty(len(keys) + 1, dtype=bool)
    is_edge[0] = is_edge[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=is_edge[1:-1])
    return where(is_edge)


def places(student: Indices) -> Indices:
    """How far down its own run each row is."""
    counts = np.bincount(student)
    place: Indices = np.arange(len(student)) - (counts.cumsum() - counts)[student]
    return place


def heaviest_first(student: Indices, weight: Floats) -> Indices:
    """The order that puts each run's weights from greatest to least, and equal ones as they come."""
    if len(weight) <= _SHORT:
        return np.lexsort((-weight, student))
    order = weight.argsort()
    ascending, rank = weight[order], np.zeros(len(weight), dtype=np.int64)
    rank[order[1:]] = (ascending[1:] != ascending[:-1]).cumsum()
    return in_order(keyed(student, -rank, len(weight)))


def heaviest(weight: Floats, edges: Indices) -> Indices:
    """The position of the first of the greatest weights in each run."""
    runs = len(edges) - 1
    run, greatest = np.arange(runs).repeat(edges[1:] - edges[:-1]), np.zeros(runs)
    np.maximum.at(greatest, run, weight)
    leaders = where(weight == greatest[run])
    return leaders if len(leaders) == runs else leaders[edges_of(run[leaders])[:-1]]


def past_the_last_above(student: Indices, chance: Floats, run: Indices, least: Floats) -> Indices:
    """For each `run`, a position from which it has no chance as great as its `least`."""
    # Chances are at most 1, so steps of 2 between the runs make one rising sequence of them all.
    rising = np.minimum.accumulate((2.0 * student - chance)[::-1])[::-1]
    return rising.searchsorted(2.0 * run - least, "right")


def totals(student: Indices, weight: Floats, students: int) -> Floats:
    """The sum of each student's run. A zero goes before each, so that an empty one has a sum too."""
    padded, everyone = np.zeros(len(weight) + students), np.arange(students)
    padded[np.arange(1, len(weight) + 1) + student] = weight
    sums: Floats = np.add.reduceat(padded, student.searchsorted(everyone) + everyone)
    return sums
