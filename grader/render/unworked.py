"""Why a choice, a sentence or an essay got its mark. The wording is in templates/kinds.txt."""

from functools import lru_cache
from typing import NamedTuple

from jinja2 import Environment

from grader.choices.catalogue import CHOICES
from grader.marking.records import Mark
from grader.render.answers import UNSUPPORTED_NOTE, Answer
from grader.render.keys import model_answer
from grader.render.prompts import words_for
from grader.render.templates import macros
from grader.sentences.rubrics import RUBRICS
from grader.spec.records import Problem, Question


class _Account(NamedTuple):
    """What the macros in kinds.txt are given."""

    reason: str
    key: str
    because: str
    hint: str
    is_second_best: bool
    missing: tuple[str, ...]
    faults: tuple[str, ...]
    note: str


def hint_for(question: Question) -> str:
    declared = CHOICES.get(question.ask) or RUBRICS.get(question.ask)
    return declared.hint if declared else ""


@lru_cache(maxsize=1000)
def reason_for_key(problem: Problem, question: Question, jinja: Environment) -> str:
    """Empty unless the question is one of our choices, and its numbers say why."""
    try:
        choice, solution = CHOICES[question.ask], problem.solution
        because = choice.because(question.case(solution), question.right_options(solution)[0])
    except KeyError:
        return ""
    return because.format_map(words_for(problem, question, jinja))


@lru_cache(maxsize=1000)
def _parts(problem: Problem, question: Question, jinja: Environment) -> dict[str, str]:
    words = words_for(problem, question, jinja)
    return {code: part.format_map(words) for code, part in RUBRICS[question.ask].parts.items()}


def explain_unworked(problem: Problem, mark: Mark, jinja: Environment) -> Answer:
    question, words, seen = mark.question, macros(jinja, "kinds.txt"), mark.assessment
    parts = _parts(problem, question, jinja) if seen else {}
    found, missing = (
        (tuple(map(parts.__getitem__, each)) for each in (seen.found, seen.missing)) if seen else ((), ())
    )
    key, faults = model_answer(problem, question), seen.faults if seen else ()
    chosen = question.menu.written(mark.chosen) if question.menu else ""
    account = _Account(
        mark.reason.value,
        key,
        reason_for_key(problem, question, jinja),
        hint_for(question),
        bool(chosen) and key not in chosen,
        missing,
        tuple(says for _, says in faults),
        mark.note,
    )
    word = getattr(words, question.form.value)
    message, hint = (" ".join(word(each).split()) for each in (account, account._replace(key="", because="")))
    note = " ".join(words.for_instructor(question.form.value, account).split()) if mark.score is None else ""
    return Answer(
        problem.id,
        question.id,
        mark.typed,
        mark.verdict,
        mark.reason.value,
        mark.score,
        question.points,
        message,
        hint,
        key,
        read_as="" if chosen == mark.typed.strip() else chosen,
        mistakes=faults[:1] if mark.score is not None else (),
        suspected=faults[:1] if mark.score is None else (),
        found=found,
        missing=missing,
        proposed=mark.proposed_score,
        note=UNSUPPORTED_NOTE if mark.if_granted else note,
        if_granted=mark.if_granted.score if mark.if_granted else None,
    )
