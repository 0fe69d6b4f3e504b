"""Why an answer got its mark, in words. The wording is in templates/messages.txt and beside each formula."""

from functools import lru_cache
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


class _Key(NamedTuple):
    answer: str  # "r = −0.9519"
    working: str  # "r = −725 / √(1750 × 331.5) = −0.9519"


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


@lru_cache(maxsize=1000)
def _key(problem: Problem, question: Question) -> _Key:
    solution = problem.solution
    answer = model_answer(problem, question)
    if question.ask not in QUANTITIES:
        return _Key(answer, answer)
    name, way = symbol_of(question.ask).text, solution.shown_way(question.nodes(solution)[0])
    is_brief = way is not None and not way.route.by_rows and not isinstance(way.route.formula, Name)
    steps = f"{with_numbers(way, solution, digits=4).text} = " if way and is_brief else ""
    return _Key(f"{name} = {answer}", f"{name} = {steps}{answer}")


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
        _key(problem, mark.question),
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
