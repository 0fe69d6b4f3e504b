"""Marking a sentence by its rubric, with its numbers judged as any other numbers are."""

from dataclasses import dataclass, field, replace

from grader.answers import Number
from grader.marking.own_work import ENDS, OwnWork
from grader.marking.records import Finding, Mark, Reason, Step
from grader.sentences.context import Fit
from grader.sentences.rubrics import RUBRICS
from grader.spec.records import Problem, Question

# These would be half marks or a question for a person as a number, and a person sees them in a sentence.
_NEAR = (Reason.DIGITS, Reason.UNSURE, Reason.FAR_ROUNDING)


@dataclass
class SheetNumbers:
    """What the rules for sentences ask of the rest of the sheet."""

    work: OwnWork
    question: Question
    with_errors: bool
    findings: dict[tuple[str, Number, float], Finding] = field(default_factory=dict)

    def own(self, name: str) -> tuple[float, ...]:
        values = self.work.values(name, self.question)
        wrong = [each for each in values if each.is_off] if self.with_errors else []
        return tuple(dict.fromkeys(each.value for each in wrong or (one for one in values if not one.is_off)))

    def fit(self, name: str, number: Number, multiple: float) -> Fit:
        if (key := (name, number, multiple)) not in self.findings:
            self.findings[key] = self.work.judged(name, self.question, number, multiple, self.with_errors)
        reason = self.findings[key].reason
        return Fit.RIGHT if reason.is_right else Fit.NEAR if reason in _NEAR else Fit.WRONG

    def drawn_on(self) -> Step:
        """Their own numbers that the sentence is about, or else that it quotes."""
        needs = RUBRICS[self.question.ask].needs
        names = (*needs, *ENDS) if self.question.ask == "interpret_slope_ci" else needs
        steps = [
            each.working for name in names for each in self.work.values(name, self.question) if each.is_off
        ]
        steps = steps or [
            each.working for each in self.findings.values() if each.reason.is_right and each.working
        ]
        return Step(None, 0, inputs=tuple(steps))


def mark_sentence(problem: Problem, question: Question, typed: str, own: OwnWork) -> Mark:
    mark = own.guesses.applied_to(_assessed(problem, question, typed, own))
    is_deduction = mark.reason.loses_marks and mark.score_for(mark.reason) < mark.score_for(Reason.RUBRIC)
    if is_deduction and question.marking.sentences != "auto" and mark.reason is not Reason.FROM_GUESS:
        return replace(mark, reason=Reason.PROPOSED, proposal=mark.reason)
    return mark


def _assessed(problem: Problem, question: Question, typed: str, own: OwnWork) -> Mark:
    from grader.sentences.assessing import assess  # its patterns take a while to compile

    sound = SheetNumbers(own, question, with_errors=False)
    mistaken = SheetNumbers(own, question, with_errors=True) if own.has_errors else None
    found = assess(question.ask, typed, problem.context(question), sound, mistaken, question.waive)
    follows = found.uses_own
    if not found.is_sure:
        reason = Reason.UNSURE
    elif found.faults or not found.found:
        reason = Reason.MISTAKE if found.faults else Reason.UNEXPLAINED
    else:
        reason = (
            Reason.PARTS_MISSING if found.missing else Reason.EARLIER_ANSWER if follows else Reason.RUBRIC
        )
    findings = (Finding(reason, mistaken.drawn_on()),) if mistaken and follows else ()
    return Mark(question, typed, reason, findings=findings, assessment=found)
