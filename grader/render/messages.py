"""Why an answer got its mark, in words. The wording is in templates/messages.txt and beside each formula."""

from typing import Any, NamedTuple

from jinja2 import Environment

from grader.failures import report_failure
from grader.marking.records import Mark, Reason, Step, Verdict
from grader.render.accounts import Used, last_of_each, mistaken_working, numbers_used
from grader.render.answers import UNSUPPORTED_NOTE, Answer
from grader.render.keys import model_answer
from grader.render.notation import symbol_of
from grader.render.numbers import show, show_reading, show_whole
from grader.render.solutions import with_numbers
from grader.render.templates import is_in_an_override, macros
from grader.render.unworked import explain_unworked
from grader.spec.records import Problem, Question
from grader.stats.entry_errors import EntryError
from grader.stats.expressions import Name
from grader.stats.graph import INTERVALS, QUANTITIES, Alternative

_WHY_WAITING = {
    Reason.UNSURE: "It could be rounding or a small slip.",
    Reason.FAR_ROUNDING: "Rounding could give it, but it is far from the key and the steps are not shown.",
    Reason.ERROR: "The marking failed.",
}
_FAILED = "This answer could not be marked automatically, so your instructor will look at it."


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
    repeated: "_Repeated | None"
    unrounded: str  # what an answer with too few digits was rounded from, unless that is the key
    premise: str  # "data" or "hypotheses", if it was marked on the problem as the student took it
    charged: int  # and then the number of the question at which that is charged
    entry: "_Entry | None"


class _Repeated(NamedTuple):
    number: int  # of the question, on the page
    cell: str
    is_line: bool


class _Entry(NamedTuple):
    kind: str
    variable: str
    x: str
    y: str
    printed: str
    entered: str


def _workings(mark: Mark) -> list[Step]:
    """Those that the verdict rests on."""
    if mark.reason is Reason.MISTAKE:
        return [blame.working for blame in mark.blames[:1] if blame.mistake.routes]
    reason = Reason.FROM_GUESS if mark.reason is Reason.UNSUPPORTED else mark.reason
    return [finding.working for finding in mark.findings if finding.reason is reason and finding.working]


def _number_of(problem: Problem, question: str) -> int:
    position = next(each.position for each in problem.questions if each.id == question)
    return len({each.position for each in problem.questions if each.position <= position})


def _repeated(problem: Problem, workings: list[Step]) -> _Repeated | None:
    """The other question, if the answer only says again what was given there."""
    names = {working.source and working.source.question for working in workings}
    other = next((each for each in problem.questions if {each.id} == names), None)
    if other is None:
        return None
    return _Repeated(
        _number_of(problem, other.id), other.cell.label if other.cell else "", other.ask == "line"
    )


def _entry(problem: Problem, error: EntryError) -> _Entry:
    x, y = map(show_whole, error.point)
    variable, printed = (problem.x, x) if error.kind == "x" else (problem.y, y)
    entered = "" if error.entered is None else show_whole(error.entered)
    return _Entry(error.kind, variable.name, x, y, printed, entered)


def explain(problem: Problem, mark: Mark, jinja: Environment) -> Answer:
    words = macros(jinja, "messages.txt" if mark.question.form.is_numeric else "kinds.txt")
    try:
        if mark.question.form.is_numeric:
            return _explain_number(problem, mark, words)
        return explain_unworked(problem, mark, jinja)
    except Exception as error:
        if is_in_an_override(error):
            raise
        report_failure(f"wording the mark for {mark.question.id}")
    about, points = (problem.id, mark.question.id, mark.typed), mark.question.points
    note = _WHY_WAITING[Reason.ERROR]
    return Answer(*about, Verdict.REVIEW, Reason.ERROR.value, None, points, _FAILED, _FAILED, note=note)


def _account_of(problem: Problem, mark: Mark) -> _Account:
    solution = mark.premise.solution if mark.premise else problem.solution
    workings, question = _workings(mark), mark.question
    is_line = question.ask == "line" and mark.findings
    is_one_number = len(workings) == 1 and not is_line and question.ask not in INTERVALS
    return _Account(
        show_reading(mark.reading) if mark.reading else "",
        _Key(problem, question),
        last_of_each(each for working in workings for each in numbers_used(working, solution)),
        bool(workings) and all(working.source for working in workings),
        [
            {
                "code": each.mistake.code,
                "says": each.mistake.says,
                "hint": each.mistake.hint,
                "working": mistaken_working(each, solution),
            }
            for each in mark.blames
        ],
        [_Half(name, each.reason) for name, each in zip(("intercept", "slope"), mark.findings, strict=True)]
        if is_line
        else [],
        mark.note,
        question.setting.alternative is not Alternative.TWO_SIDED,
        _repeated(problem, workings),
        show(workings[0].value) if mark.reason is Reason.DIGITS and is_one_number else "",
        mark.premise.mistaken if mark.premise else "",
        _number_of(problem, mark.premise.charged) if mark.premise else 0,
        mark.entry_error and _entry(problem, mark.entry_error),
    )


def _explain_number(problem: Problem, mark: Mark, words: Any) -> Answer:
    account, word = _account_of(problem, mark), getattr(words, mark.reason.value)
    message, hint = (" ".join(word(each).split()) for each in (account, account._replace(key=None)))
    note = mark.note or _WHY_WAITING.get(mark.reason, "")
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
        account.read_as,
        tuple((each.mistake.code, each.mistake.says) for each in mark.blames),
        proposed=mark.proposed_score,
        note=UNSUPPORTED_NOTE if mark.if_granted else note,
        if_granted=mark.if_granted.score if mark.if_granted else None,
    )
