"""Marking what is not worked out from the graph: choices, sentences, and the author's own questions."""

from dataclasses import replace
from typing import assert_never

from grader.answers import Number, Unreadable, is_blank
from grader.answers.notation import MAX_LENGTH
from grader.choices.catalogue import CHOICES
from grader.choices.options import tidy
from grader.choices.testing import names_something_else
from grader.marking.claims import accepted_readings, is_accepted, meanings, read
from grader.marking.own_work import OwnWork
from grader.marking.precision import target_of
from grader.marking.records import Mark, Reason
from grader.spec.asks import Form
from grader.spec.records import Marking, Problem, Question
from grader.spec.stated import stated_number
from grader.stats.graph import Kind

# An answer with more words than this may mention an option without choosing it.
_BRIEF = 8
_IN_SENTENCES = ("slope", "intercept", "r", "r_squared", "s", "residual", "predict", "t_slope", "p_slope")


def mark_unworked(problem: Problem, question: Question, typed: str, own: OwnWork) -> Mark:
    form = question.form
    # "None" and "-" are ways to leave a number out, but they can be options.
    if form is not Form.PAPER and is_blank(typed) and not (question.menu and question.menu.read(typed)):
        return Mark(question, typed, Reason.EMPTY)
    if tidy(typed) in map(tidy, question.accept):
        return Mark(question, typed, Reason.ACCEPTED)
    if form in (Form.CHOICE, Form.SENTENCE) and len(typed) > MAX_LENGTH:
        return Mark(question, typed, Reason.UNREADABLE, note="This answer is too long to read automatically.")
    match form:
        case Form.CHOICE:
            return _choice(problem, question, typed, own)
        case Form.SENTENCE:
            return _sentence(problem, question, typed, own)
        case Form.NUMBER:
            return _number(problem, question, typed)
        case Form.ESSAY | Form.PAPER | Form.WORKED:
            return Mark(question, typed, Reason.BY_HAND)
    assert_never(form)


def _choice(problem: Problem, question: Question, typed: str, own: OwnWork) -> Mark:
    assert question.menu is not None
    chosen, right = question.menu.read(typed), frozenset(question.right_options(problem.solution))
    accepted = [question.menu.read(text) for text in question.accept]
    if not chosen:
        return Mark(question, typed, Reason.UNREADABLE, note="It is not clear which option this is.")
    if question.picks_all:
        reason = Reason.EXACT if chosen == right else Reason.HALF if chosen < right else Reason.UNEXPLAINED
        return Mark(question, typed, Reason.ACCEPTED if chosen in accepted else reason, chosen=chosen)

    in_own_words = not question.menu.is_quoted(typed)
    is_written_out = question.ask == "hypotheses" and in_own_words
    if is_written_out and names_something_else(typed, question.about, question.null_value):
        reason = Reason.UNSURE
    elif chosen <= right:
        reason = Reason.EXACT
    elif chosen <= right.union(*accepted):
        reason = Reason.ACCEPTED
    else:
        reason = _by_own_numbers(problem, question, chosen, own) or Reason.UNEXPLAINED
    if reason is Reason.UNEXPLAINED and (
        chosen & right or (in_own_words and _only_mentions(question, typed))
    ):
        reason = Reason.UNSURE
    return Mark(question, typed, reason, chosen=chosen)


def _only_mentions(question: Question, typed: str) -> bool:
    return question.ask in CHOICES and len(typed.split()) > _BRIEF


def _by_own_numbers(
    problem: Problem, question: Question, chosen: frozenset[str], own: OwnWork
) -> Reason | None:
    choice, case = CHOICES.get(question.ask), question.case(problem.solution)
    for name in choice.follows if choice else ():
        for value, is_off in own.values(name, question.setting).items():
            # An answer that the author states is not undone by a number that is right.
            if choice and (is_off or not question.answer) and case.get(name) is not None:
                as_set, theirs = choice.decide(case), choice.decide(replace(case, own={name: value}))
                if theirs != as_set and chosen <= set(theirs):
                    return Reason.EARLIER_ANSWER if is_off else Reason.ROUNDING
    return None


def _sentence(problem: Problem, question: Question, typed: str, own: OwnWork) -> Mark:
    from grader.sentences.assessing import assess  # its patterns take a while to compile

    theirs = {name: own.values(name, question.setting) for name in _IN_SENTENCES} | own.ends(question.setting)

    def assessed(with_errors: bool) -> Mark:
        numbers = {
            name: tuple(value for value, is_off in values.items() if with_errors or not is_off)
            for name, values in theirs.items()
        }
        context = replace(
            problem.context(question), own={name: each for name, each in numbers.items() if each}
        )
        found = assess(question.ask, typed, context, question.waive)
        if found.faults or not found.found:
            reason = Reason.MISTAKE if found.faults else Reason.UNEXPLAINED
        else:
            right = Reason.EARLIER_ANSWER if with_errors and found.uses_own else Reason.RUBRIC
            reason = Reason.PARTS_MISSING if found.missing else right
        return Mark(question, typed, reason if found.is_sure else Reason.UNSURE, assessment=found)

    mark = assessed(with_errors=False)
    if not mark.reason.is_right and any(any(values.values()) for values in theirs.values()):
        mark = assessed(with_errors=True)
    is_deduction = mark.reason.loses_marks and mark.score_for(mark.reason) < mark.score_for(Reason.RUBRIC)
    if is_deduction and question.marking.sentences != "auto":
        return replace(mark, reason=Reason.PROPOSED, proposal=mark.reason)
    return mark


def _number(problem: Problem, question: Question, typed: str) -> Mark:
    answer = stated_number(question.answer[0])
    try:
        readings = read(question, typed, problem.vocabulary)
    except Unreadable as trouble:
        return Mark(question, typed, Reason.UNREADABLE, note=str(trouble))
    kind = Kind.SHARE if answer.percent else Kind.PLAIN
    numbers = [
        each for reading in readings if isinstance(reading, Number) for each in meanings(reading, kind)
    ]
    if not numbers:
        return Mark(question, typed, Reason.UNREADABLE, note="The question asks for one number.")
    if is_accepted(readings, tuple(accepted_readings(question, problem.vocabulary).values()), kind):
        return Mark(question, typed, Reason.ACCEPTED, readings[0])
    marks = (Mark(question, typed, _against(each, answer, kind, question.marking), each) for each in numbers)
    return min(marks, key=lambda mark: mark.reason.rank)


def _against(typed: Number, answer: Number, kind: Kind, marking: Marking) -> Reason:
    """There are no steps to replay, so an answer that rounded steps might explain is for a person."""
    key = meanings(answer, kind)[0]
    target = target_of(typed, kind, marking)
    if marking.tolerance is not None or marking.decimals is not None:
        right = Reason.EXACT if marking.tolerance is None else Reason.TOLERANCE
        is_short = target.coarse and target.coarse.holds(key.value)
        return right if target.passes(key.value) else Reason.DIGITS if is_short else Reason.UNEXPLAINED
    # A whole number may be a count or a year, for which near is not enough.
    if key.decimals is not None and key.decimals <= 0:
        if target_of(typed, Kind.COUNT, marking).passes(key.value):
            return Reason.EXACT
        is_near = target.passes(key.value) or abs(typed.value - key.value) < min(0.5, 0.01 * abs(key.value))
        return Reason.UNSURE if is_near else Reason.UNEXPLAINED
    if target.passes(key.value) or is_accepted((typed,), (key,), Kind.PLAIN):
        return Reason.EXACT
    if target.coarse and target.coarse.holds(key.value):
        return Reason.DIGITS
    may_be_percent = 0 < key.value < 1 and target.passes(100 * key.value)
    is_near = abs(typed.value - key.value) <= 0.01 * abs(key.value)
    return Reason.UNSURE if is_near or may_be_percent else Reason.UNEXPLAINED
