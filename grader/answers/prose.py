"""Pick the answer out of whole sentences, by knowing what was asked.

Every number in the text must be accounted for: as the answer, as another quantity, as working, or as one
of the question's own circumstances. Any other is a rival answer, and the text is then Unreadable.
"""

import re
from contextlib import suppress
from functools import reduce
from itertools import pairwise

from grader.answers import messages
from grader.answers.agreement import one_answer
from grader.answers.arithmetic import negated
from grader.answers.clauses import split_clauses
from grader.answers.intervals import IntervalReading, interval_in, same_interval
from grader.answers.labels import ENDS, INTERVALS, NAMED
from grader.answers.numbers import NumberReading, combined, number_in
from grader.answers.qualifiers import (
    check_neighbours,
    check_no_hidden_sign,
    check_not_withdrawn,
    gives_size_only,
)
from grader.answers.readings import Asked, Number, PlusMinus, Range, Reading, Unreadable
from grader.answers.separators import Convention
from grader.answers.statements import Statement, statements_in
from grader.answers.values import ValueReader, ordered
from grader.answers.words import WORD, Lexicon

_GOES_ON_TO_ANOTHER = re.compile(r"\W*(?:\w+\W+){0,2}or\b")


class ProseReader:
    """Reads the sentences of one answer under one convention."""

    def __init__(self, text: str, asked: Asked, lexicon: Lexicon, convention: Convention) -> None:
        self._text, self._asked, self._lexicon, self._convention = text, asked.name, lexicon, convention
        self._statements = list(statements_in(text, asked, lexicon))
        self.named = [each for each in self._statements if asked.name in each.label]

    def number(self) -> NumberReading:
        unnamed = [each for each in self._statements if self._is_unnamed(each)]
        answers = self.named or [
            each for each in unnamed if self._asked in each.hint or self._is_headline(each)
        ]
        others = [each for each in unnamed if each not in answers and self._may_be_rival(each, bool(answers))]
        if not answers:
            if not (others and self._stands_as_answer(others[0])):
                raise Unreadable(messages.NOT_A_NUMBER)
            answers, others = others[:1], others[1:]
        answer = reduce(combined, map(self._number, answers))
        for other in others:
            answer = _restated(answer, self._number(other), other)
        self._check_context(answer, answers, others)
        return answer

    def interval(self) -> IntervalReading:
        spans = [each for each in self._statements if each.mention.is_span]
        if not spans:
            return self._from_ends()
        # A lone interval is the answer, whatever it is called.
        first, *others = [each for each in spans if self._may_be_asked_interval(each)] or spans
        answer = self._interval(first)
        for other in others:
            again = self._interval(other)
            is_size = _is_signed(answer) and gives_size_only(other)
            answer = same_interval(answer, _below_zero(again) if is_size else again)
        self._check_context(answer, [first], others)
        return answer

    def calls_it_something_else(self, reading: Reading) -> bool:
        """True if the student gives this value as another quantity, and another value as the answer."""
        same = [each for each in self._statements if self._has_value(each, reading)]
        if not same or self._asked not in NAMED or not all(map(self._is_another_quantity, same)):
            return False
        # After "so", a wrong name is likelier than an answer with no name before it.
        unnamed = [] if "->" in self._text else [each for each in self._statements if not each.label]
        return any(each not in same for each in self.named) or any(
            each not in same and not each.hint and self._stands_as_answer(each) for each in unnamed
        )

    def _is_another_quantity(self, statement: Statement) -> bool:
        # The working for a residual is all about predictions.
        may_be_working = self._asked == "residual" and self.named
        names = statement.label or (frozenset() if may_be_working else statement.hint)
        return bool(names) and self._asked not in names

    def _has_value(self, statement: Statement, reading: Reading) -> bool:
        with suppress(Unreadable):
            return reading == (self._interval if statement.mention.is_span else self._number)(statement)
        return False

    def _is_unnamed(self, statement: Statement) -> bool:
        # We know no words for an author's own quantity, so any label may be its.
        return not statement.label or self._asked not in NAMED

    def _is_headline(self, statement: Statement) -> bool:
        """True for a value that opens the text, set apart from what follows."""
        mention = statement.mention
        words = re.split(r"\.(?= |$)| \((?=[a-z])", mention.gap_after)
        has_only_units = all(map(self._lexicon.can_follow_number, WORD.findall(words[0])))
        return not mention.gap_before and len(words) > 1 and has_only_units

    def _stands_as_answer(self, statement: Statement) -> bool:
        """With no label, a whole number in mid-sentence may be anything, and so may a bare one in a list."""
        mention = statement.mention
        if mention.text.isdigit() and not re.search(r"(?:^|=) ?$", mention.gap_before):
            return False
        return statement is self._statements[0] or bool(WORD.search(statement.before))

    def _may_be_rival(self, statement: Statement, has_answer: bool) -> bool:
        """False for a comparison, a range in passing, and what the words suggest is something else."""
        is_alone = len(self._statements) == 1
        if self._asked == "predict" and "observed" in statement.hint:
            return is_alone
        if statement.mention.is_bound or (statement.mention.is_span and not is_alone):
            return self._asked.startswith("p_") or statement.is_alternative
        return not (has_answer and statement.hint) or self._asked in statement.hint

    def _may_be_asked_interval(self, span: Statement) -> bool:
        is_range_of_x = "range" in span.before and re.search(r"\b(?:data|x|xname|observed)\b", span.before)
        return self._asked in span.label or not (span.label & INTERVALS or is_range_of_x)

    def _from_ends(self) -> Range:
        """The interval whose ends are stated one at a time."""
        ends = [each for each in self._statements if each.label & ENDS]
        ends = ends or [each for each in self._statements if each.mention.is_bound]
        match [self._number(each) for each in ends]:
            case [Number() as first, Number() as second] if ends[0].label != ends[1].label:
                answer = ordered(first, second)
            case [Range(Number() as first, None), Range(None, Number() as second)] if (
                first.value < second.value
            ):
                answer = ordered(first, second)
            case _:
                raise Unreadable(messages.NOT_AN_INTERVAL)
        if ends[1].is_alternative:
            raise Unreadable(messages.SEVERAL_ANSWERS)
        self._check_context(answer, ends, [])
        return answer

    def _check_context(self, answer: Reading, answers: list[Statement], repeats: list[Statement]) -> None:
        check_not_withdrawn(self._text)
        same = [*answers, *repeats]
        for earlier, later in pairwise(self._statements):
            if later.is_alternative and (earlier in same) != (later in same) and "size" not in later.label:
                raise Unreadable(messages.SEVERAL_ANSWERS)
        if self._statements[-1] in same and _GOES_ON_TO_ANOTHER.match(self._statements[-1].mention.gap_after):
            raise Unreadable(messages.SEVERAL_ANSWERS)
        for each in answers:
            check_neighbours(each, self._lexicon)
            if not _is_signed(answer):
                check_no_hidden_sign(each, self._text, self._asked, self._lexicon)

    def _number(self, statement: Statement) -> NumberReading:
        reader = ValueReader(self._lexicon, self._convention, expects_interval=False)
        return number_in(split_clauses(statement.mention.text, self._lexicon), reader)

    def _interval(self, statement: Statement) -> IntervalReading:
        reader = ValueReader(self._lexicon, self._convention, expects_interval=True)
        return interval_in(split_clauses(statement.mention.text, self._lexicon), reader)


def _restated(answer: NumberReading, again: NumberReading, statement: Statement) -> NumberReading:
    """The answer, if the other number only says it again: "-8.8, so it is 8.8 cm shorter"."""
    if isinstance(answer, Number) and isinstance(again, Number):
        is_size = answer.value < 0 < again.value and gives_size_only(statement)
        one_answer(answer, negated(again) if is_size else again)
        return answer
    if isinstance(answer, Range) and isinstance(again, Range) and _is_looser(again, answer):
        return answer
    both = combined(answer, again)
    if type(both) is not type(answer):
        raise Unreadable(messages.SEVERAL_ANSWERS)
    return both


def _is_signed(reading: Reading) -> bool:
    """True if the student has typed a minus sign, so that none can be hidden in their words."""
    match reading:
        case Number(value):
            return value <= 0
        case Range(first, second) | PlusMinus(first, second):
            return any(end and end.value < 0 for end in (first, second))
    return True


def _below_zero(sizes: IntervalReading) -> IntervalReading:
    if isinstance(sizes, Range) and sizes.low and sizes.high and sizes.low.value > 0:
        return Range(negated(sizes.high), negated(sizes.low))
    return sizes


def _is_looser(bound: Range, answer: Range) -> bool:
    """True for the "less than 0.05" that follows "p < 0.001"."""
    if bound.low is None and bound.high and answer.high:
        return answer.high.value <= bound.high.value
    return bool(bound.high is None and bound.low and answer.low and bound.low.value <= answer.low.value)
