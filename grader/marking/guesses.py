"""Follow-through is credit for work on these data, so it is not given unseen for work on made-up numbers."""

from dataclasses import replace
from functools import cached_property

from grader.marking.claims import Claim
from grader.marking.distances import is_beyond, slip_reach
from grader.marking.judged import JudgedAnswers
from grader.marking.records import Finding, Mark, Reason, Source, reason_for
from grader.precision import significant_digits
from grader.stats.graph import Kind

# These can be right with no work on the data: by counting, from a table, or by calling p tiny.
_NO_EVIDENCE = (Kind.COUNT, Kind.CUTOFF, Kind.P_VALUE)
# A working that passes through one of these, and is this likely, was not made up.
_HARD_WORK, _PLAINLY = ("sxx", "syy", "sxy"), 0.01


def _has_one_digit(claim: Claim) -> bool:
    return all(significant_digits(target.value) <= 1 for target in claim.targets)


class Guesses:
    """For a sheet whose numbers have all been judged."""

    def __init__(self, answers: JudgedAnswers):
        self._answers = answers

    def lie_behind(self, finding: Finding) -> bool:
        """One far-out step on a sheet with real work is a blunder. Several, or one alone, may be made up."""
        if not finding.reason.earns_marks or not self._far_out:
            return False
        roots = self._answers.with_roots(finding.sources)
        behind = roots & self._far_out
        if len(behind | self._built_on) <= 1 and (self.shows_work or self._follows_with_the_data):
            return False
        # Beside a made-up number, and with no work at all, a near miss or a round "mistake" is luck.
        is_luck = self._built_on and not self.shows_work and any(map(self._may_be_made_up, roots))
        return bool(behind or is_luck)

    def _may_be_made_up(self, source: Source) -> bool:
        claim, finding = self._answers[source]
        is_round = all(significant_digits(target.value) <= 2 for target in claim.targets)
        return finding.reason.is_unexplained or (finding.reason is Reason.MISTAKE and is_round)

    @cached_property
    def _far_out(self) -> frozenset[Source]:
        far_out = frozenset(filter(self._is_far_out, self._answers))
        # An SSR of 800 and an SST of 1000 can be read off a plot, however near they come.
        by_eye = frozenset(filter(self._is_by_eye, self._answers))
        if by_eye and len(far_out | by_eye) > 1 and not self.shows_work:
            return far_out | frozenset(filter(self._answers.is_off, by_eye))
        return far_out

    def _is_by_eye(self, source: Source) -> bool:
        claim, finding = self._answers[source]
        is_root = finding.reason.is_unexplained or not (finding.sources or finding.blames)
        return is_root and _has_one_digit(claim) and self._needs_the_data(claim)

    def _needs_the_data(self, claim: Claim) -> bool:
        return (
            claim.node.quantity.kind not in _NO_EVIDENCE
            and claim.node not in self._answers.solution.plan.stated
        )

    @cached_property
    def _built_on(self) -> frozenset[Source]:
        """A far-out answer that nothing rests on is only a wrong answer."""
        answers = self._answers
        followers = (answers.roots[each] for each in answers if answers[each].finding.reason.earns_marks)
        return self._far_out & frozenset().union(*followers)

    def _is_far_out(self, source: Source) -> bool:
        claim, finding = self._answers[source]
        is_unexplained = finding.reason.is_unexplained or (
            finding.reason is Reason.UNSURE and not finding.working
        )
        return is_unexplained and is_beyond(slip_reach, claim, self._answers.solution)

    @cached_property
    def _follows_with_the_data(self) -> bool:
        """After a blunder in r, a slope that is r·sy/sx still took the work of finding sy and sx."""
        plain = (
            each for _, each in self._answers.values() if each.reason.is_right and each.chance >= _PLAINLY
        )
        steps = (step for each in plain if each.working for step in each.working.walk() if not step.source)
        has_data = self._answers.solution.data is not None
        return has_data and any(step.node and step.node.name in _HARD_WORK for step in steps)

    @cached_property
    def shows_work(self) -> bool:
        return any(map(self._is_work, self._answers))

    def _is_work(self, source: Source) -> bool:
        """Right, or a known mistake made with the right numbers."""
        answers, (claim, finding) = self._answers, self._answers[source]
        if (
            not self._needs_the_data(claim)
            or _has_one_digit(claim)
            or claim.targets[0].value in answers.fillers
        ):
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
