"""Judging the parts of one sheet together, so that a mistake is charged once."""

from math import inf, log
from typing import Any

from grader.failures import report_failure
from grader.marking.claims import Claim, Part, is_exact
from grader.marking.distances import is_beyond, rounding_reach
from grader.marking.guesses import Guesses
from grader.marking.judged import Judged, JudgedAnswers
from grader.marking.judging import judge
from grader.marking.records import Finding, Reason, Source
from grader.marking.replay import drawn_on
from grader.marking.searching import Search
from grader.stats.solver import Solution

# A second reading that is more than about 20 times off was not meant.
_FAR = 3


class Sheet:
    def __init__(self, solution: Solution, parts: list[Part], memory: dict[Any, Any]):
        self._solution, rank = solution, solution.plan.rank
        # A textbook's order, never the sheet's: a number comes before the line that repeats it.
        self._parts = sorted(
            parts, key=lambda part: (rank[part.source.node], part.question.ask == "line", part.question.id)
        )
        self.answers = JudgedAnswers(solution, parts, memory)
        self.guesses = Guesses(self.answers)

    def judge(self) -> Search[dict[Source, Judged]]:
        for part in self._parts:
            self.answers.record(part.source, (yield from self._from_answers_so_far(part)))
        for position, part in enumerate(self._parts):
            yield from self._try_later_answers(part, self._parts[position + 1 :])
        settled = {}
        for part in self._parts:
            settled[part.source] = yield from self._settle(part)
        return settled

    def judge_quoted(self, part: Part, with_errors: bool) -> Search[Finding]:
        """A number from a sentence, once the others have been judged."""
        if with_errors:
            return (yield from self._from_answers_so_far(part)).finding
        return (yield from self._judge(part, self.answers.sound(self.answers))).finding

    def _from_answers_so_far(self, part: Part) -> Search[Judged]:
        judged = yield from self._judge(part, list(self.answers))
        if judged.finding.reason.is_right:
            return judged
        return (yield from self._through_hidden_errors(part)) or judged

    def _through_hidden_errors(self, part: Part) -> Search[Judged | None]:
        """A prediction of 148 can be right at its digits, though it stands for 148.08 from a wrong line."""
        answers = self.answers
        # Only a small error can hide, and it moves what follows no further than rounding would.
        if not answers.has_errors or is_beyond(rounding_reach, part.claims[0], self._solution):
            return None
        small = {
            source.node
            for source, (claim, _) in answers.items()
            if answers.is_off(source) and not is_beyond(rounding_reach, claim, self._solution)
        }
        plan, answered = self._solution.plan, frozenset(each.node for each in answers)
        inputs = drawn_on(plan, part.source.node, answered) if small else ()
        hiding = {
            source.node: claim.targets[0]
            for source, (claim, finding) in answers.items()
            if source.node in inputs
            and finding.reason is Reason.EXACT
            and small & drawn_on(plan, source.node, answered)
        }
        if not hiding:
            return None
        judged = yield from self._judge(part, [each for each in answers if each.node not in hiding])
        reason, working, *_ = judged.finding
        if not (reason.is_right and working and answers.any_off(working.sources)):
            return None
        passed = [(hiding[step.node], step.value) for step in working.walk() if step.node in hiding]
        return judged if passed and all(typed.passes(value) for typed, value in passed) else None

    def _try_later_answers(self, part: Part, later: list[Part]) -> Search[None]:
        """The student may have worked out of order."""
        first = self.answers[part.source].finding.reason
        if not first.is_unexplained and first not in (Reason.UNSURE, Reason.MISTAKE):
            return
        if part.claims[0].carries and self.answers.own[part.source] is None:
            return  # nothing follows from it, so it may well be the root of the later answers
        usable = self._usable_for(part)
        if self._opens_a_route(part, usable, later):
            second = yield from self._judge(part, usable)
            # A known mistake is a simpler account than rounding done out of order.
            is_better = first is not Reason.MISTAKE or self.answers.any_off(second.finding.sources)
            if second.finding.reason.is_right and is_better:
                self.answers.record(part.source, second)

    def _opens_a_route(self, part: Part, usable: list[Source], later: list[Part]) -> bool:
        node, answered = part.source.node, frozenset(source.node for source in usable)
        inputs = {node, *drawn_on(self._solution.plan, node, answered)}
        return any(each.source.node in inputs and each.source in usable for each in later)

    def _settle(self, part: Part) -> Search[Judged]:
        claim, finding = self.answers[part.source]
        if finding.reason is Reason.ROUNDING and self.answers.is_off(part.source):
            return (yield from self._without_errors(part, finding)) or Judged(
                claim, finding._replace(reason=Reason.EARLIER_ANSWER)
            )
        if finding.reason is Reason.EXACT and part.question.marking.tolerance is not None:
            return Judged(claim, Finding(Reason.TOLERANCE))
        return Judged(claim, finding)

    def _without_errors(self, part: Part, finding: Finding) -> Search[Judged | None]:
        """Where follow-through may earn less, it matters whether the answer is also right in itself."""
        marking = part.question.marking
        if marking.follow_through >= marking.correct and not self.guesses.lie_behind(finding):
            return None
        judged = yield from self._judge(part, self.answers.sound(self._usable_for(part)))
        return judged if judged.finding.reason.is_right else None

    def _usable_for(self, part: Part) -> list[Source]:
        """Answers that rest on this one cannot excuse it."""
        roots = self.answers.roots
        return [
            source for source in self.answers if source != part.source and part.source not in roots[source]
        ]

    def _judge(self, part: Part, known: list[Source]) -> Search[Judged]:
        try:
            for claim in part.claims:
                if claim.at_best is None and is_exact(claim, self._solution):
                    return Judged(claim, Finding(Reason.EXACT))
            if part.is_listed:
                return Judged(min(part.claims, key=self._remoteness), Finding(Reason.ACCEPTED))
            nodes, is_second_look = (part.claims[0].node, part.claims[0].centre), part.source in self.answers
            student = self.answers.student(nodes, self._unless_already_right(part, known), is_second_look)
            if part.is_quoted:
                student = student._replace(habit=self.answers.habit_with(part.claims[0]))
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
            report_failure(f"marking an answer to {part.question.id}")
            return Judged(part.claims[0], Finding(Reason.ERROR))

    def _unless_already_right(self, part: Part, known: list[Source]) -> list[Source]:
        """A student who got the slope right cannot follow an error to another slope in their line."""
        repeated = [each for each in known if each.node is part.source.node]
        return self.answers.sound(known) if self.answers.sound(repeated) else known

    def _under_plain_rule(self, part: Part, finding: Finding) -> Finding:
        """A tolerance or fixed decimals replaces honest rounding, and leaves follow-through alone."""
        if not part.question.marking.has_plain_rule:
            return finding
        excused = finding.reason is Reason.ROUNDING and self.answers.any_off(finding.sources)
        is_rounding = finding.reason in (Reason.ROUNDING, Reason.UNSURE, Reason.FAR_ROUNDING)
        return Finding(Reason.UNEXPLAINED) if is_rounding and not excused else finding

    def _remoteness(self, claim: Claim) -> float:
        """Of two wrong readings, the one of about the right size is what was meant."""
        typed, exact = abs(claim.targets[0].value), abs(self._solution[claim.centre or claim.node])
        if claim.centre is None and not claim.node.quantity.allows(claim.targets[0].value):
            return inf
        return abs(log(typed / exact)) if typed and exact else 0
