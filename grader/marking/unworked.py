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
from grader.marking.records import Finding, Mark, Reason
from grader.marking.sentences import mark_sentence
from grader.precision import target_of
from grader.spec.asks import Form
from grader.spec.records import Marking, Problem, Question
from grader.spec.stated import stated_number
from grader.stats.graph import Kind

# An answer with more words than this may mention an option without choosing it.
_BRIEF = 8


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
            return own.guesses.applied_to(_choice(problem, question, typed, own))
        case Form.SENTENCE:
            return mark_sentence(problem, question, typed, own)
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
    elif finding := _by_own_numbers(problem, question, chosen, own):
        return Mark(question, typed, finding.reason, findings=(finding,), chosen=chosen)
    else:
        reason = Reason.UNEXPLAINED
    if reason is Reason.UNEXPLAINED and (
        chosen & right or (in_own_words and _only_mentions(question, typed))
    ):
        reason = Reason.UNSURE
    return Mark(question, typed, reason, chosen=chosen)


def _only_mentions(question: Question, typed: str) -> bool:
    return question.ask in CHOICES and len(typed.split()) > _BRIEF


def _by_own_numbers(
    problem: Problem, question: Question, chosen: frozenset[str], own: OwnWork
) -> Finding | None:
    choice, case = CHOICES.get(question.ask), question.case(problem.solution)
    if choice is None:
        return None
    findings = []
    for name in (each for each in choice.follows if case.get(each) is not None):
        # An answer that the author states is not undone by a number that is right.
        for working, is_off in (
            each for each in own.values(name, question) if each.is_off or not question.answer
        ):
            theirs = choice.decide(replace(case, own={name: working.value}))
            if theirs != choice.decide(case) and chosen <= set(theirs):
                findings.append(Finding(Reason.EARLIER_ANSWER if is_off else Reason.ROUNDING, working))
    return min(findings, key=lambda each: (each.reason.rank, own.guesses.lie_behind(each)), default=None)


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
    if is_accepted(
        readings, tuple(accepted_readings(question, problem.vocabulary).values()), kind, question.marking
    ):
        return Mark(question, typed, Reason.ACCEPTED, readings[0])
    marks = (Mark(question, typed, _against(each, answer, kind, question.marking), each) for each in numbers)
    return min(marks, key=lambda mark: mark.reason.rank)


def _against(typed: Number, answer: Number, kind: Kind, marking: Marking) -> Reason:
    """There are no steps to replay, so an answer that rounded steps might explain is for a person."""
    key = meanings(answer, kind)[0]
    target = target_of(typed, kind, marking)
    if marking.has_plain_rule:
        right = Reason.EXACT if marking.tolerance is None else Reason.TOLERANCE
        is_short = target.coarse and target.coarse.holds(key.value)
        return right if target.passes(key.value) else Reason.DIGITS if is_short else Reason.UNEXPLAINED
    # A whole number may be a count or a year, for which near is not enough.
    if key.decimals is not None and key.decimals <= 0:
        if target_of(typed, Kind.COUNT, marking).passes(key.value):
            return Reason.EXACT
        is_near = target.passes(key.value) or abs(typed.value - key.value) < min(0.5, 0.01 * abs(key.value))
        return Reason.UNSURE if is_near else Reason.UNEXPLAINED
    if target.passes(key.value) or is_accepted((typed,), (key,), Kind.PLAIN, marking):
        return Reason.EXACT
    if target.coarse and target.coarse.holds(key.value):
        return Reason.DIGITS
    may_be_percent = 0 < key.value < 1 and target.passes(100 * key.value)
    is_near = abs(typed.value - key.value) <= 0.01 * abs(key.value)
    return Reason.UNSURE if is_near or may_be_percent else Reason.UNEXPLAINED
