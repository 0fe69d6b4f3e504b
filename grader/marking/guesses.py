"""Follow-through is credit for work on these data, so it is not given unseen for work on made-up numbers."""

from dataclasses import replace
from functools import cached_property

from grader.marking.distances import slip_reach
from grader.marking.judged import JudgedAnswers
from grader.marking.judging import exact_values
from grader.marking.records import Finding, Mark, Reason, Source, reason_for
from grader.precision import significant_digits
from grader.stats.graph import Kind

# These can be right with no work on the data: by counting, from a table, or by calling p tiny.
_NO_EVIDENCE = (Kind.COUNT, Kind.CUTOFF, Kind.P_VALUE)


class Guesses:
    """For a sheet whose numbers have all been judged."""

    def __init__(self, answers: JudgedAnswers):
        self._answers = answers

    def lie_behind(self, finding: Finding) -> bool:
        """One far-out step on a sheet with real work is a blunder. Several, or one alone, may be made up."""
        if not finding.reason.earns_marks or not self._far_out:
            return False
        roots = self._answers.with_roots(finding.sources)
        if self.shows_work:
            return bool(roots & self._far_out) and len(roots & self._far_out | self._built_on) > 1
        # Beside a made-up number, and with no work at all, a near miss or a round "mistake" is luck.
        is_luck = bool(self._built_on) and any(map(self._may_be_made_up, roots))
        return is_luck or bool(roots & self._far_out)

    def _may_be_made_up(self, source: Source) -> bool:
        claim, finding = self._answers[source]
        is_round = all(significant_digits(target.value) <= 2 for target in claim.targets)
        return finding.reason.is_unexplained or (finding.reason is Reason.MISTAKE and is_round)

    @cached_property
    def _far_out(self) -> frozenset[Source]:
        return frozenset(filter(self._is_far_out, self._answers))

    @cached_property
    def _built_on(self) -> frozenset[Source]:
        """A far-out answer that nothing rests on is only a wrong answer."""
        answers = self._answers
        followers = (answers.roots[each] for each in answers if answers[each].finding.reason.earns_marks)
        return self._far_out & frozenset().union(*followers)

    def _is_far_out(self, source: Source) -> bool:
        (claim, finding), solution = self._answers[source], self._answers.solution
        if not finding.reason.is_unexplained:
            return False
        size = solution[claim.node] if claim.centre else 0  # an end near zero is as uncertain as the other
        return any(
            abs(target.value - key) > slip_reach(claim.node, max(key, size, key=abs), solution)
            for target, key in zip(claim.targets, next(exact_values(claim, solution)), strict=True)
        )

    @cached_property
    def shows_work(self) -> bool:
        return any(map(self._is_work, self._answers))

    def _is_work(self, source: Source) -> bool:
        """Right, or a known mistake made with the right numbers."""
        answers, (claim, finding) = self._answers, self._answers[source]
        if claim.node.quantity.kind in _NO_EVIDENCE or claim.node in answers.solution.plan.stated:
            return False
        if claim.targets[0].value in answers.fillers:
            return False
        if finding.blames:
            return not self._may_be_made_up(source) and not answers.any_off(finding.blames[0].working.sources)
        return finding.reason.is_right and not answers.is_off(source)

    def applied_to(self, mark: Mark) -> Mark:
        if not any(map(self.lie_behind, mark.findings)):
            return mark
        findings = tuple(
            each._replace(reason=Reason.FROM_GUESS) if self.lie_behind(each) else each
            for each in mark.findings
        )
        return withheld(mark, replace(mark, reason=reason_for(findings), findings=findings))


def withheld(granted: Mark, refused: Mark) -> Mark:
    """Follow-through from a guess, as the author has set it."""
    rule = granted.question.marking.follow_guesses
    if rule == "always":
        return granted
    if rule == "never" or refused.score is None or refused.score == granted.score:
        return refused
    return replace(refused, reason=Reason.UNSUPPORTED, proposal=refused.reason, if_granted=granted)
