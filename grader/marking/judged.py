"""The numbers on one sheet that have been judged: what rests on what, and what later answers may draw on."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from grader.marking.carrying import OwnAnswer
from grader.marking.claims import Claim, Part, numbers_in
from grader.marking.distances import is_beyond, rounding_reach
from grader.marking.habits import Habit, habit_of
from grader.marking.own_columns import OwnColumn, columns_of
from grader.marking.records import Finding, Reason, Source, Step
from grader.marking.replay import Student, bearing_on
from grader.stats.plan import Node
from grader.stats.solver import Solution


class Judged(NamedTuple):
    claim: Claim
    finding: Finding


class JudgedAnswers(dict[Source, Judged]):
    """In the order in which they were first recorded, which is a textbook's."""

    def __init__(self, solution: Solution, parts: list[Part], memory: dict[Any, Any]):
        self.solution, self._memory = solution, memory
        self._claims = [part.claims[0] for part in parts]
        self._habit, self.fillers = self._habit_of(self._claims), self._find_fillers(self._claims)
        self._rows = {
            part.source: part.question.cell.row
            for part in parts
            if part.question.cell and part.question.is_table_row
        }
        self._wrong: set[Source] = set()
        # For each judged answer: those that it was worked from, however far back, and how later steps see it.
        self.roots: dict[Source, frozenset[Source]] = {}
        self.own: dict[Source, OwnAnswer | None] = {}

    def _habit_of(self, claims: list[Claim]) -> Habit:
        endings = [claim.targets[0].truncates(self.solution[claim.node]) for claim in claims if claim.carries]
        truncates = endings.count(True) > 2 * endings.count(False)
        return habit_of((number for claim in claims for number in numbers_in(claim.reading)), truncates)

    def habit_with(self, claim: Claim) -> Habit:
        """As if this too were one of the sheet's numbers."""
        return self._habit_of([*self._claims, claim])

    def _find_fillers(self, claims: list[Claim]) -> set[float]:
        """A number given for three different quantities, or for all, was not worked out."""
        stands_for: dict[float, set[float]] = {}
        for claim in claims:
            stands_for.setdefault(claim.targets[0].value, set()).add(abs(self.solution[claim.node]))
        fewest = 2 if len(stands_for) == 1 else 3
        return {typed for typed, exact in stands_for.items() if len(exact) >= fewest}

    def record(self, source: Source, judged: Judged) -> None:
        """If it is judged again, the answers that rest on it are brought up to date, the nearest first."""
        resting_on_it = (
            [each for each, roots in self.roots.items() if source in roots] if source in self else []
        )
        self[source] = judged
        claim, reason = judged.claim, judged.finding.reason
        # An answer in doubt that is far from the key must not make what follows from it correct.
        is_far = reason in (Reason.FAR_ROUNDING, Reason.UNSURE) and is_beyond(
            rounding_reach, claim, self.solution
        )
        (self._wrong.add if reason.loses_marks or is_far else self._wrong.discard)(source)
        for each in (source, *sorted(resting_on_it, key=lambda each: len(self.roots[each]))):
            self.roots[each] = self.with_roots(self[each].finding.sources)
            self.own[each] = self._own_answer(each)

    def with_roots(self, sources: frozenset[Source]) -> frozenset[Source]:
        return sources.union(*(self.roots[each] for each in sources))

    def is_off(self, source: Source) -> bool:
        """Whether it is wrong, or follows from a wrong answer."""
        return not self._wrong.isdisjoint((source, *self.roots[source]))

    @property
    def has_errors(self) -> bool:
        return bool(self._wrong)

    def any_off(self, sources: Iterable[Source]) -> bool:
        return any(map(self.is_off, sources))

    def sound(self, sources: Iterable[Source]) -> list[Source]:
        return [each for each in sources if not self.is_off(each)]

    def as_typed(self, source: Source, value: float) -> Step:
        return Step(source.node, value, source=source, typed=value, is_off=self.is_off(source))

    def student(
        self, nodes: Iterable[Node | None], known: Iterable[Source], is_second_look: bool = False
    ) -> Student:
        """As far as the `known` answers show how they may have worked out these nodes."""
        answers: dict[Node, list[OwnAnswer]] = {}
        for answer in filter(None, map(self.own.get, known)):
            answers.setdefault(answer.source.node, []).append(answer)
        # With the rest left out, sheets that differ only elsewhere are searched together.
        plan, answered, goals = self.solution.plan, frozenset(answers), [node for node in nodes if node]
        wanted = {each for node in goals for each in bearing_on(plan, node, answered)}
        bearing = {node: own for node, own in answers.items() if node in wanted}
        columns = self._columns(goals, answers) if self._rows else ()
        return Student(self.solution, self._habit, bearing, self._memory, is_second_look, columns)

    def _columns(self, goals: list[Node], answers: dict[Node, list[OwnAnswer]]) -> tuple[OwnColumn, ...]:
        rank = self.solution.plan.rank
        if max(rank[each] for each in goals) < rank[self.solution.node("ssr")]:
            return ()
        cells: dict[str, dict[int, Step]] = {}
        for source, value, *_ in (answer for own in answers.values() for answer in own):
            if source in self._rows:
                cells.setdefault(source.node.name, {})[self._rows[source]] = self.as_typed(source, value)
        return tuple(columns_of(cells, self.solution))

    def _own_answer(self, source: Source) -> OwnAnswer | None:
        claim, finding = self[source]
        target, quantity = claim.targets[0], source.node.quantity
        is_off = self.is_off(source)
        is_trivial = target.value in (*quantity.trivial, *self.fillers)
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
            return next(filter(claim.targets[0].passes, self.solution.right_values(claim.node)))
        working = finding.blames[0].working if finding.blames else finding.working
        return working.value if working else None
