"""The model answer to a question of any form."""

from functools import lru_cache
from typing import assert_never

from grader.marking.claims import meanings
from grader.render.numbers import Key, key_of, show_key
from grader.spec.asks import Form
from grader.spec.records import Problem, Question
from grader.spec.stated import stated_number
from grader.stats.graph import Kind


def _best_options(problem: Problem, question: Question) -> tuple[str, ...]:
    right = question.right_options(problem.solution)
    return right if question.picks_all else right[:1]


@lru_cache(maxsize=1000)
def model_answer(problem: Problem, question: Question) -> str:
    """It earns full marks if typed back. Empty for an essay that has none."""
    form = question.form
    match form:
        case Form.WORKED:
            return show_key(question, problem.solution)
        case Form.CHOICE:
            assert question.menu is not None
            return question.menu.written(_best_options(problem, question))
        case Form.SENTENCE:
            from grader.sentences.models import model_sentence  # most problems never need it

            return model_sentence(question.ask, problem.context(question))
        case Form.NUMBER | Form.ESSAY | Form.PAPER:
            return "".join(question.answer).strip()
    assert_never(form)


def key_as_data(problem: Problem, question: Question) -> Key | str | list[str] | None:
    if question.form is Form.WORKED:
        return key_of(question, problem.solution)
    if question.form is Form.NUMBER:
        number = stated_number(question.answer[0])
        return meanings(number, Kind.SHARE if number.percent else Kind.PLAIN)[0].value
    if question.menu:
        best = _best_options(problem, question)
        texts = [each.text for each in question.menu.options if each.code in best]
        return texts if question.picks_all else texts[0]
    return model_answer(problem, question) or None
