"""The rules for sentences, joined to the marker of numbers as they are on a real sheet."""

from grader.answers import Number, Range
from grader.marking.claims import parts_of
from grader.marking.own_work import OwnWork
from grader.marking.searching import together
from grader.marking.sentences import SheetNumbers
from grader.marking.sheet import Sheet
from grader.sentences import assessing
from grader.spec.records import Marking, Question


def assess(ask, text, context, waived=frozenset(), own=None):
    """`own` maps asks to what the student typed for them: a number, or an interval's two ends."""

    def question(name):
        return Question(name, name, context.setting, 1, None, (), Marking(), context.alpha)

    def reading(value):
        if isinstance(value, tuple):
            return Range(*map(reading, value))
        return None if value is None else Number(value, 12)

    answers = (own or {}).items()
    parts = [
        part
        for name, value in answers
        for part in parts_of(question(name), (reading(value),), context.solution)
    ]
    sheet = Sheet(context.solution, parts, {})
    together([sheet.judge()])
    work = OwnWork(sheet, {})
    sound, mistaken = (SheetNumbers(work, question(ask), with_errors) for with_errors in (False, True))
    return assessing.assess(ask, text, context, sound, mistaken if work.has_errors else None, waived)
