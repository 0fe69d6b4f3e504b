"""How near honest work comes to each of many claims, without weighing it against other accounts."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from grader.marking.candidates import QUICK
from grader.marking.evidence import Claims, honest_outcomes
from grader.marking.replay import Replay
from grader.marking.searching import Query


class Nearness(NamedTuple):
    chance: float
    gap: float  # to the nearest honest outcome, as a share of the answer


def screened(queries: Sequence[Query]) -> list[Nearness]:
    """Each student's work is replayed once, however many of their claims are about it."""
    kinds: dict[Hashable, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, query in enumerate(queries):
        kinds[query.kind()][id(query.student)].append(at)
    found: dict[int, Nearness] = {}
    with np.errstate(all="ignore"):
        for runs in (list(by_student.values()) for by_student in kinds.values()):
            replay, outcomes = Replay([queries[run[0]].student for run in runs], QUICK), None
            for turn in range(max(map(len, runs))):
                chosen = [run[turn % len(run)] for run in runs]
                claims = Claims([queries[at].claim for at in chosen], replay)
                outcomes = outcomes.against(claims) if outcomes else [*honest_outcomes(claims)][-1]
                nearness = map(Nearness, outcomes.evidence().chance.tolist(), outcomes.gap().tolist())
                found.update(zip(chosen, nearness, strict=True))
    return [found[at] for at in range(len(queries))]
