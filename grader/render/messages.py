"""Why an answer got its mark, in words. The wording is in templates/messages.txt and beside each formula."""

from typing import NamedTuple

from jinja2 import Environment

from grader.marking.records import Finding, Mark, Reason
from grader.render.accounts import Used, mistaken_working, numbers_used
from grader.render.answers import Answer
from grader.render.keys import model_answer
from grader.render.notation import symbol_of
from grader.render.numbers import show_reading
from grader.render.solutions import with_numbers
from grader.render.templates import macros
from grader.render.unworked import explain_unworked
from grader.spec.records import Problem, Question
from grader.stats.expressions import Name
from grader.stats.graph import QUANTITIES, Alternative

_WHY_WAITING = {Reason.UNSURE: "It could be rounding or a small slip.", Reason.ERROR: "The marking failed."}


class _Key:
    """Most messages need little of it, so each part is written only when asked for."""

    def __init__(self, problem: Problem, question: Question):
        self._problem, self._question = problem, question

    @property
    def answer(self) -> str:
        """r = −0.9519"""
        return self._named(model_answer(self._problem, self._question))

    @property
    def working(self) -> str:
        """r = −725 / √(1750 × 331.5) = −0.9519"""
        question, solution = self._question, self._problem.solution
        way = solution.shown_way(question.nodes(solution)[0]) if question.ask in QUANTITIES else None
        if way is None or way.route.by_rows or isinstance(way.route.formula, Name):
            return self.answer
        steps = with_numbers(way, solution, digits=4).text
        return self._named(f"{steps} = {model_answer(self._problem, question)}")

    def _named(self, value: str) -> str:
        ask = self._question.ask
        return f"{symbol_of(ask).text} = {value}" if ask in QUANTITIES else value


class _Half(NamedTuple):
    name: str
    reason: Reason


class _Account(NamedTuple):
    """What the macros in messages.txt are given."""

    read_as: str
    key: _Key | None
    used: list[Used]
    repeats: bool  # it is the student's own answer to another question
    mistakes: list[dict[str, str]]
    halves: list[_Half]
    note: str
    wants_bound: bool


def _workings(mark: Mark) -> list[Finding]:
    """The findings that the verdict rests on."""
    if mark.reason is Reason.MISTAKE:
        return [Finding(mark.reason, blame.working) for blame in mark.blames[:1]]
    return [finding for finding in mark.findings if finding.reason is mark.reason]


def explain(problem: Problem, mark: Mark, jinja: Environment) -> Answer:
    if not mark.question.form.is_numeric:
        return explain_unworked(problem, mark, jinja)
    read_as = show_reading(mark.reading) if mark.reading else ""
    workings = [finding.working for finding in _workings(mark) if finding.working]
    used = list(
        dict.fromkeys(each for working in workings for each in numbers_used(working, problem.solution))
    )
    is_line = mark.question.ask == "line" and mark.findings
    account = _Account(
        read_as,
        _Key(problem, mark.question),
        used,
        bool(workings) and all(working.source for working in workings),
        [
            {"says": each.mistake.says, "hint": each.mistake.hint, "working": mistaken_working(each)}
            for each in mark.blames
        ],
        [_Half(name, each.reason) for name, each in zip(("intercept", "slope"), mark.findings, strict=True)]
        if is_line
        else [],
        mark.note,
        mark.question.setting.alternative is not Alternative.TWO_SIDED,
    )
    word = getattr(macros(jinja, "messages.txt"), mark.reason.value)
    message, hint = (" ".join(word(each).split()) for each in (account, account._replace(key=None)))
    return Answer(
        problem.id,
        mark.question.id,
        mark.typed,
        mark.verdict,
        mark.reason.value,
        mark.score,
        mark.question.points,
        message,
        hint,
        model_answer(problem, mark.question),
        mark.reading,
        read_as,
        tuple((each.mistake.code, each.mistake.says) for each in mark.blames),
        note=mark.note or _WHY_WAITING.get(mark.reason, ""),
    )
