"""One problem to practise on: marks as `grade` gives them, and help in stages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, lru_cache
from pathlib import Path

from jinja2 import Environment

from grader.errors import Fault, InputError
from grader.marking.marker import Marker
from grader.marking.records import Mark, Reason, Verdict
from grader.render.messages import explain
from grader.render.solutions import Equation, formulas, substituted
from grader.render.templates import macros
from grader.render.unworked import hint_for
from grader.render.views import ProblemView, QuestionView
from grader.spec.asks import Form
from grader.spec.loading import bundled_problems, load
from grader.spec.records import Problem, Question
from grader.variants.dealing import Dealer
from grader.variants.problem_set import RECORD


def to_practise(spec: str | None) -> list[Problem]:
    if spec and Path(spec, RECORD).is_file():
        problem = "checking a generated set would give away its key"
        raise InputError(Fault(spec, "", problem, "Practise on the problem that it was made from."))
    specs = [spec] if spec else bundled_problems().values()
    return [problem for each in specs for problem in load(each).problems]


class Help(IntEnum):
    NONE = 0
    HINT = 1
    FORMULA = 2
    NUMBERS = 3
    ANSWER = 4

    def next_for(self, question: Question) -> "Help":
        """Only a number that is worked out has a formula, and not every question has a hint."""
        if question.form is Form.WORKED:
            return Help(min(self + 1, Help.ANSWER))
        return Help.HINT if self is Help.NONE and hint_for(question) else Help.ANSWER


@dataclass(frozen=True, eq=False)
class Step:
    """One question as the student may now see it. Help that was not asked for is not in here."""

    prompt: QuestionView
    mark: Mark
    help: Help
    read_as: str
    verdict: str
    hint: str = ""
    formulas: tuple[Equation, ...] = ()
    numbers: tuple[Equation, ...] = ()
    answer: str = ""
    explanation: str = ""
    # The parts of a sentence's rubric.
    found: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()

    @property
    def is_known(self) -> bool:
        """The student has the right answer, or has been shown it."""
        return self.mark.verdict is Verdict.CORRECT or self.help is Help.ANSWER


class Exercise:
    def __init__(self, problem: Problem, jinja: Environment):
        self.problem, self.view, self._jinja = problem, ProblemView(problem, jinja, most_rows=1000), jinja
        self._marker = Marker(problem)
        self._step = lru_cache(maxsize=500)(self._step_for)  # each check brings the earlier answers again

    def check(self, typed: Sequence[str], helps: Sequence[Help]) -> list[Step]:
        return list(map(self._step, self.view.questions, self._marker.mark(typed), helps))

    def _step_for(self, prompt: QuestionView, mark: Mark, help: Help) -> Step:
        if mark.question.form is not Form.WORKED:
            return self._unworked_step(prompt, mark, help)
        words, solution = macros(self._jinja, "practice.txt"), self.problem.solution
        explanation = explain(self.problem, mark, self._jinja)
        steps = formulas(mark.question, solution) if help >= Help.HINT else ()
        is_explained = help is Help.ANSWER and mark.reading and mark.score is not None
        return Step(
            prompt,
            mark,
            help,
            explanation.read_as,
            " ".join(words.verdict(mark, explanation.hint).split()),
            " ".join(words.hint(mark, [step[0].text for step in steps[:-1]]).split())
            if help >= Help.HINT
            else "",
            steps if help >= Help.FORMULA else (),
            substituted(mark.question, solution) if help >= Help.NUMBERS else (),
            prompt.key if help is Help.ANSWER else "",
            explanation.message if is_explained else "",
        )

    def _unworked_step(self, prompt: QuestionView, mark: Mark, help: Help) -> Step:
        """Nobody is there to confirm a proposed deduction, so it is shown as advice."""
        advised = (
            replace(mark, reason=mark.proposal or mark.reason) if mark.reason is Reason.PROPOSED else mark
        )
        explanation, words = explain(self.problem, advised, self._jinja), macros(self._jinja, "practice.txt")
        shows_parts = advised.reason not in (Reason.UNSURE, Reason.MISTAKE)
        return Step(
            prompt,
            mark,
            help,
            explanation.read_as,
            " ".join(words.verdict(advised, explanation.hint).split()),
            hint_for(mark.question) if help >= Help.HINT else "",
            answer=prompt.key if help is Help.ANSWER else "",
            explanation=prompt.because if help is Help.ANSWER else "",
            found=explanation.found if shows_parts else (),
            missing=explanation.missing if shows_parts else (),
        )

    @cached_property
    def _dealer(self) -> Dealer | None:
        if self.problem.vary is None:
            return None
        try:
            dealer = Dealer(self.problem, "practice", [])
            dealer.draw("trial")
        except InputError:  # a story that spells out its numbers, say, or too few points to vary
            return None
        return dealer

    @property
    def can_vary(self) -> bool:
        return self._dealer is not None

    def variant(self, name: str) -> "Exercise":
        """The same name always gives the same numbers. Raises InputError if no fair ones can be drawn."""
        assert self._dealer is not None
        return Exercise(self._dealer.draw(name), self._jinja)
