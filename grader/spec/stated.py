"""What an author states for a question that is not worked out: its options, answer and waived parts."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from string import ascii_uppercase

from grader.answers import Number, Unreadable, Vocabulary, read_number
from grader.choices.case import Basis
from grader.choices.catalogue import CHOICES
from grader.choices.options import MOST_OPTIONS, Menu, Option, tidy
from grader.choices.testing import PARAMETERS
from grader.errors import quoted, suggestion
from grader.sentences.rubrics import RUBRICS
from grader.spec.asks import AUTHORS_OWN, Form
from grader.spec.records import Question
from grader.spec.schema import QuestionSection


class Misstated(Exception):
    def __init__(self, key: str, problem: str, remedy: str):
        super().__init__(problem)
        self.key, self.problem, self.remedy = key, problem, remedy


def with_statements(question: Question, section: QuestionSection) -> Question:
    """Raises Misstated."""
    ask, stated = section.ask, section.answer
    answers = (stated,) if isinstance(stated, str) else tuple(stated or ())
    if ask in AUTHORS_OWN and not section.prompt:
        raise Misstated("prompt", f"'{ask}' needs a 'prompt'", "Write the question there.")
    if not answers and (ask in ("number", "choice") or (ask in CHOICES and CHOICES[ask].basis is Basis.PLOT)):
        remedy = "Add one."
        if ask in CHOICES:
            remedy = (
                f"Add one, or a list if several can be defended, from: {', '.join(CHOICES[ask].options)}."
            )
        raise Misstated("answer", f"'{ask}' needs an 'answer'", remedy)
    if question.form is Form.CHOICE:
        menu = _own_menu(section.options) if ask == "choice" else _menu(question)
        codes = tuple(dict.fromkeys(code for each in answers for code in _codes(menu, each)))
        picks_all = ask == "choice" and isinstance(stated, list)
        return replace(question, menu=menu, answer=codes, picks_all=picks_all)
    if len(answers) > 1:
        raise Misstated("answer", f"'{ask}' has one answer", "List any others under 'accept'.")
    if question.form is Form.NUMBER:
        stated_number(answers[0])
    return replace(question, answer=answers, waive=_waived(ask, section.waive))


@lru_cache(maxsize=1000)
def stated_number(answer: str) -> Number:
    try:
        readings = read_number(answer, Vocabulary((), (), ()))
    except Unreadable:
        readings = ()
    # As everywhere in a problem file, a point is a decimal point, which is the first reading.
    if not readings or not isinstance(readings[0], Number) or (len(readings) > 1 and "," in answer):
        remedy = "Write it like -1234.5, 2/3 or 36%, with no commas."
        raise Misstated("answer", f"{quoted(answer)} is not plainly one number", remedy)
    return readings[0]


def _menu(question: Question) -> Menu:
    null_value = float(question.null_value)
    words = {"symbol": PARAMETERS[question.about][1], "null_value": f"{null_value:.14g}".replace("-", "−")}
    return CHOICES[question.ask].menu(words)


def _own_menu(texts: list[str]) -> Menu:
    if not 2 <= len(texts) <= MOST_OPTIONS:
        remedy = "List them, as in options: [yes, no]."
        raise Misstated("options", f"'choice' needs from 2 to {MOST_OPTIONS} 'options'", remedy)
    for text, times in Counter(map(tidy, texts)).items():
        if times > 1 or not text:
            problem = f"the option {quoted(text)} is repeated" if text else "an option is empty"
            raise Misstated("options", problem, "Make them differ by more than capitals.")
    return Menu(tuple(map(Option, ascii_uppercase, (" ".join(text.split()) for text in texts))))


def _codes(menu: Menu, answer: str) -> list[str]:
    """An option's own text comes first, in case it is a letter itself."""
    named = menu.with_text(answer) or menu.labels.keys() & {answer} or menu.read(answer)
    if not named or not named <= menu.labels.keys() or (len(named) > 1 and not menu.phrases):
        remedy = f"Give its letter or its words, or a list of them: {'; '.join(menu.labels.values())}."
        raise Misstated("answer", f"{quoted(answer)} is not one of the options", remedy)
    return [code for code in menu.labels if code in named]


def _waived(ask: str, codes: list[str]) -> frozenset[str]:
    if ask not in RUBRICS:
        return frozenset()
    parts = RUBRICS[ask].parts
    for code in codes:
        if code.casefold() not in parts:
            raise Misstated("waive", f"{quoted(code)} is not a part of '{ask}'", suggestion(code, parts))
    waived = frozenset(map(str.casefold, codes))
    if waived == parts.keys():
        raise Misstated("waive", "every part is waived", "Keep at least one, or use 'ask: essay'.")
    return waived
