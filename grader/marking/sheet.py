"""Judging the parts of one sheet together, so that a mistake is charged once."""

import logging
from math import inf, log
from typing import Any, NamedTuple

from grader.marking.carrying import OwnAnswer
from grader.marking.claims import Claim, Part, numbers_in
from grader.marking.habits import habit_of
from grader.marking.judging import is_exact, judge
from grader.marking.own_columns import from_own_column
from grader.marking.records import Finding, Reason, Source, Step
from grader.marking.replay import Student, bearing_on, drawn_on
from grader.marking.searching import Search
from grader.spec.records import Problem
from grader.stats.plan import Node

# A second reading that is more than about 20 times off was not meant.
_FAR = 3


class Judged(NamedTuple):
    claim: Claim
    finding: Finding


class Sheet:
    def __init__(self, problem: Problem, parts: list[Part], memory: dict[Any, Any]):
        self._solution, self._memory = problem.solution, memory
        rank = self._solution.plan.rank
        # A textbook's order, never the sheet's: a number comes before the line that repeats it.
        self._parts = sorted(
            parts, key=lambda part: (rank[part.source.node], part.question.ask == "line", part.question.id)
        )
        claims = [part.claims[0] for part in parts]
        endings = [
            claim.targets[0].truncates(self._solution[claim.node]) for claim in claims if claim.carries
        ]
        truncates = endings.count(True) > 2 * endings.count(False)
        self._habit = habit_of(
            (number for claim in claims for number in numbers_in(claim.reading)), truncates
        )
        self._fillers = self._find_fillers(claims)
        self._judged: dict[Source, Judged] = {}
        self._losing: set[Source] = set()
        # For each judged answer: those that it was worked from, however far back, and how later steps see it.
        self._roots: dict[Source, frozenset[Source]] = {}
        self._own: dict[Source, OwnAnswer | None] = {}

    def _find_fillers(self, claims: list[Claim]) -> set[float]:
        """A number given for three different quantities was not worked out, so nothing follows from it."""
        stands_for: dict[float, set[float]] = {}
        for claim in claims:
            stands_for.setdefault(claim.targets[0].value, set()).add(abs(self._solution[claim.node]))
        return {typed for typed, exact in stands_for.items() if len(exact) >= 3}

    def judge(self) -> Search[dict[Source, Judged]]:
        for part in self._parts:
            self._record(part.source, (yield from self._judge(part, list(self._judged))))
        self._try_own_columns()
        for position, part in enumerate(self._parts):
            yield from self._try_later_answers(part, self._parts[position + 1 :])
        settled = {}
        for part in self._parts:
            settled[part.source] = yield from self._settle(part)
        return settled

    def _try_own_columns(self) -> None:
        data, cells = self._solution.data, []
        for part in self._parts:
            claim = self._judged[part.source].claim
            if part.question.is_table_row and claim.carries:
                value, is_off = claim.targets[0].value, self._is_off(part.source)
                cells.append((part, Step(claim.node, value, source=part.source, typed=value, is_off=is_off)))
        for part in self._parts if cells else ():
            claim, finding = self._judged[part.source]
            is_sound = finding.reason.is_right and not self._is_off(part.source)
            is_open = claim.node.name in ("sse", "ssr") and claim.carries and not is_sound
            if data and is_open and (found := from_own_column(claim, cells, data.diagnostics)):
                self._record(part.source, Judged(claim, self._under_plain_rule(part, found)))

    def _try_later_answers(self, part: Part, later: list[Part]) -> Search[None]:
        """The student may have worked out of order."""
        first = self._judged[part.source].finding.reason
        if first not in (Reason.UNEXPLAINED, Reason.UNSURE, Reason.MISTAKE):
            return
        if part.claims[0].carries and self._own[part.source] is None:
            return  # nothing follows from it, so it may well be the root of the later answers
        usable = self._usable_for(part)
        if self._opens_a_route(part, usable, later):
            second = yield from self._judge(part, usable)
            # A known mistake is a simpler account than rounding done out of order.
            is_better = first is not Reason.MISTAKE or self._follows_an_error(second.finding.sources)
            if second.finding.reason.is_right and is_better:
                self._record(part.source, second)

    def _opens_a_route(self, part: Part, usable: list[Source], later: list[Part]) -> bool:
        node, answered = part.source.node, frozenset(source.node for source in usable)
        inputs = {node, *drawn_on(self._solution.plan, node, answered)}
        return any(each.source in usable and each.source.node in inputs for each in later)

    def _record(self, source: Source, judged: Judged) -> None:
        """If it is judged again, the answers that rest on it are brought up to date, the nearest first."""
        self._judged[source] = judged
        (self._losing.add if judged.finding.reason.loses_marks else self._losing.discard)(source)
        resting_on_it = [each for each, roots in self._roots.items() if source in roots]
        for each in (source, *sorted(resting_on_it, key=lambda each: len(self._roots[each]))):
            sources = self._judged[each].finding.sources
            self._roots[each] = sources.union(*(self._roots[root] for root in sources))
            self._own[each] = self._own_answer(each)

    def _follows_an_error(self, sources: frozenset[Source]) -> bool:
        return any(map(self._is_off, sources))

    def _is_off(self, source: Source) -> bool:
        return not self._losing.isdisjoint((source, *self._roots[source]))

    def _sound(self, sources: list[Source]) -> list[Source]:
        return [each for each in sources if not self._is_off(each)]

    def _settle(self, part: Part) -> Search[Judged]:
        claim, finding = self._judged[part.source]
        if finding.reason is Reason.ROUNDING and self._is_off(part.source):
            return (yield from self._without_errors(part)) or Judged(
                claim, finding._replace(reason=Reason.EARLIER_ANSWER)
            )
        if finding.reason is Reason.EXACT and part.question.marking.tolerance is not None:
            return Judged(claim, Finding(Reason.TOLERANCE))
        return Judged(claim, finding)

    def _without_errors(self, part: Part) -> Search[Judged | None]:
        """Where follow-through earns less, it matters whether the answer is also right in itself."""
        marking = part.question.marking
        if marking.follow_through >= marking.correct:
            return None
        judged = yield from self._judge(part, self._sound(self._usable_for(part)))
        return judged if judged.finding.reason.is_right else None

    def _usable_for(self, part: Part) -> list[Source]:
        """Answers that rest on this one cannot excuse it."""
        return [
            source
            for source in self._judged
            if source != part.source and part.source not in self._roots[source]
        ]

    def _judge(self, part: Part, known: list[Source]) -> Search[Judged]:
        try:
            for claim in part.claims:
                if claim.at_best is None and is_exact(claim, self._solution):
                    return Judged(claim, Finding(Reason.EXACT))
            if part.is_listed:
                return Judged(min(part.claims, key=self._remoteness), Finding(Reason.ACCEPTED))
            student = self._student(part, self._unless_already_right(part, known))
            outcomes: list[Judged] = []
            for claim in part.claims:
                if outcomes and not claim.at_best and self._remoteness(claim) > _FAR:
                    continue
                finding = yield from judge(claim, student)
                outcomes.append(Judged(claim, self._under_plain_rule(part, finding)))
                if outcomes[-1].finding.reason.is_right:
                    break
            return min(
                outcomes,
                key=lambda each: (
                    each.finding.reason.rank,
                    self._remoteness(each.claim) - _FAR * (each is outcomes[0]),
                ),
            )
        except Exception:  # Our own failure must cost the student nothing, and must not stop the batch.
            logging.getLogger(__name__).debug("could not mark %r", part, exc_info=True)
            return Judged(part.claims[0], Finding(Reason.ERROR))

    def _unless_already_right(self, part: Part, known: list[Source]) -> list[Source]:
        """A student who got the slope right cannot follow an error to another slope in their line."""
        repeated = [each for each in known if each.node is part.source.node]
        return self._sound(known) if self._sound(repeated) else known

    def _under_plain_rule(self, part: Part, finding: Finding) -> Finding:
        """A tolerance or fixed decimals replaces honest rounding, and leaves follow-through alone."""
        marking = part.question.marking
        if marking.tolerance is None and marking.decimals is None:
            return finding
        excused = finding.reason is Reason.ROUNDING and self._follows_an_error(finding.sources)
        return (
            Finding(Reason.UNEXPLAINED)
            if finding.reason in (Reason.ROUNDING, Reason.UNSURE) and not excused
            else finding
        )

    def _remoteness(self, claim: Claim) -> float:
        """Of two wrong readings, the one of about the right size is what was meant."""
        typed, exact = abs(claim.targets[0].value), abs(self._solution[claim.centre or claim.node])
        if claim.centre is None and not claim.node.quantity.allows(claim.targets[0].value):
            return inf
        return abs(log(typed / exact)) if typed and exact else 0

    def _student(self, part: Part, known: list[Source]) -> Student:
        answers: dict[Node, list[OwnAnswer]] = {}
        for answer in filter(None, map(self._own.get, known)):
            answers.setdefault(answer.source.node, []).append(answer)
        # With the rest left out, sheets that differ only elsewhere are searched together.
        claim, answered = part.claims[0], frozenset(answers)
        nodes = filter(None, (claim.node, claim.centre))
        wanted = {each for node in nodes for each in bearing_on(self._solution.plan, node, answered)}
        bearing = {node: own for node, own in answers.items() if node in wanted}
        return Student(self._solution, self._habit, bearing, self._memory, part.source in self._judged)

    def _own_answer(self, source: Source) -> OwnAnswer | None:
        claim, finding = self._judged[source]
        target, quantity = claim.targets[0], source.node.quantity
        is_off = self._is_off(source)
        is_trivial = target.value in (*quantity.trivial, *self._fillers)
        if not claim.carries or not quantity.allows(target.value):
            return None
        if is_trivial and (is_off or not finding.reason.is_right):
            return None
        as_typed = target.coarse and not finding.reason.is_right
        return OwnAnswer(
            source, target.value, 0 if as_typed else target.unit, self._worked_out(claim, finding), is_off
        )

    def _worked_out(self, claim: Claim, finding: Finding) -> float | None:
        if finding.reason is Reason.EXACT:
            return next(filter(claim.targets[0].passes, self._solution.right_values(claim.node)))
        working = finding.blames[0].working if finding.blames else finding.working
        return working.value if working else None
