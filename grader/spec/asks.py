"""Everything that can be asked, and the form that its answer takes."""

from enum import StrEnum, auto

from grader.choices.catalogue import CHOICES
from grader.sentences.rubrics import RUBRICS
from grader.spec.tables import TABLES
from grader.stats.graph import INTERVALS, QUANTITIES
from grader.stats.plan import parameters_of


class Form(StrEnum):
    WORKED = auto()  # a number, interval or line from the graph, alone or as a cell of a table
    NUMBER = auto()  # the author's own
    CHOICE = auto()
    SENTENCE = auto()
    ESSAY = auto()
    PAPER = auto()

    @property
    def is_numeric(self) -> bool:
        return self in (Form.WORKED, Form.NUMBER)


NUMBER_ASKS = [name for name, quantity in QUANTITIES.items() if quantity.asks]
WORKED_ASKS = [*NUMBER_ASKS, *INTERVALS, "line"]
AUTHORS_OWN = {form.value: form for form in (Form.NUMBER, Form.CHOICE, Form.ESSAY, Form.PAPER)}
FORMS = {
    **dict.fromkeys([*WORKED_ASKS, *TABLES], Form.WORKED),
    **dict.fromkeys(CHOICES, Form.CHOICE),
    **dict.fromkeys(RUBRICS, Form.SENTENCE),
    **AUTHORS_OWN,
}
ASKS = list(FORMS)


def quantities_of(ask: str) -> tuple[str, ...]:
    """What an answer is made of, or what a sentence is about."""
    if ask in INTERVALS:
        return INTERVALS[ask].centre, INTERVALS[ask].margin
    if ask in RUBRICS:
        return RUBRICS[ask].needs
    return ("intercept", "slope") if ask == "line" else (ask,) if ask in NUMBER_ASKS else ()


def parameters_needed(ask: str, names_a_point: bool = False) -> frozenset[str]:
    """A question about unusual points may name one, or leave `at` out to ask about them all."""
    if ask in CHOICES and CHOICES[ask].prompt_at and names_a_point:
        return frozenset(["at", "observed"] if "{observed}" in CHOICES[ask].prompt_at else ["at"])
    return frozenset().union(*map(parameters_of, quantities_of(ask)))
