"""A problem's questions, each with its settings filled in."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from grader.choices.catalogue import CHOICES
from grader.sentences.rubrics import RUBRICS
from grader.sheets.answer_sheet import STUDENT_HEADINGS, VARIANT_HEADINGS
from grader.sheets.tables import column_key
from grader.spec.asks import AUTHORS_OWN, WORKED_ASKS, parameters_needed
from grader.spec.document import Document, Location
from grader.spec.exhibits import REVEALED_WITH, SHOWN_WITH
from grader.spec.records import Marking, Question
from grader.spec.schema import (
    MOST_ANSWERS,
    MOST_QUESTIONS,
    MarkingSection,
    Parameters,
    ProblemFile,
    QuestionSection,
)
from grader.spec.stated import Misstated, with_statements
from grader.spec.tables import MOST_ROWS, TABLES, Table, cells_of
from grader.spec.validation import validate
from grader.stats.data import Data
from grader.stats.graph import USUAL_SETTING, Alternative, Setting

# Keys that only some asks take.
_TAKEN_BY = {
    "options": ["choice"],
    "answer": [*CHOICES, *AUTHORS_OWN],
    "about": ["hypotheses", "decision"],
    "waive": list(RUBRICS),
    "rows": [ask for ask, layout in TABLES.items() if layout.rows is None],
    "accept": [*WORKED_ASKS, *CHOICES, *RUBRICS, *AUTHORS_OWN],
}


def with_marking(marking: Marking, section: MarkingSection | None) -> Marking:
    stated = section.model_dump(exclude_none=True) if section else {}
    changes: dict[str, Any] = {
        key: float(value) if isinstance(value, Decimal) else value for key, value in stated.items()
    }
    if changes.keys() & {"tolerance", "decimals"}:
        changes = {"tolerance": None, "decimals": None, **changes}
    return replace(marking, **changes)


def with_parameters(setting: Setting, section: Parameters) -> Setting:
    stated = {name: value for name in Setting._fields if (value := getattr(section, name, None)) is not None}
    converted: dict[str, Any] = {
        name: Alternative(value) if name == "alternative" else Fraction(value)
        for name, value in stated.items()
    }
    return setting._replace(**converted)


def read_questions(
    document: Document, header: ProblemFile, marking: Marking, data: Data | None
) -> list[Question]:
    items = document.content.get("questions")
    if not isinstance(items, list) or not items:
        document.complain(
            ("questions",), "there is no list of questions", "Add one, such as questions: [slope, r]."
        )
        return []
    if len(items) > MOST_QUESTIONS:
        problem = f"there are {len(items):,} questions, over the limit of {MOST_QUESTIONS}"
        document.complain(("questions",), problem, "Split the problem.")
        return []
    questions: list[Question] = []
    taken: set[str] = set()
    for position, item in enumerate(items):
        location: Location = ("questions", position)
        section, faulty = validate(
            document, QuestionSection, {"ask": item} if isinstance(item, str) else item, location
        )
        if section is None:
            continue
        names = [section.id or section.ask]
        for key in _spare_keys(section):
            document.complain((*location, key), f"'{section.ask}' takes no '{key}'", "Remove it.")
        try:
            new = [] if faulty else _questions(section, position, header, marking, data)
        except Misstated as error:
            document.complain((*location, error.key), error.problem, error.remedy)
            new = []
        questions += new
        if len(questions) > MOST_ANSWERS:
            problem = f"with its tables' cells, the problem is over the limit of {MOST_ANSWERS} answers"
            document.complain(location, problem, "Give the tables fewer 'rows', or split the problem.")
            return []
        _claim_ids(document, location, names + [each.id for each in new if each.cell], taken)
    return questions


def _claim_ids(document: Document, location: Location, names: list[str], taken: set[str]) -> None:
    for name in names:
        if column_key(name) in (*STUDENT_HEADINGS, *VARIANT_HEADINGS):
            document.complain(location, f"the id '{name}' is kept for a column of its own", "Choose another.")
        elif column_key(name) in taken:
            remedy = "Give each question its own id."
            document.complain(location, f"the question id '{name}' is repeated", remedy)
            return
        taken.add(column_key(name))


def _spare_keys(section: QuestionSection) -> Iterator[str]:
    needs = parameters_needed(section.ask, section.at is not None)
    yield from (key for key in ("at", "observed") if key not in needs and getattr(section, key) is not None)
    yield from (key for key, asks in _TAKEN_BY.items() if getattr(section, key) and section.ask not in asks)


def _questions(
    section: QuestionSection, position: int, header: ProblemFile, marking: Marking, data: Data | None
) -> list[Question]:
    """One, or the cells of a table. None if the problem's numbers are at fault. Raises Misstated."""
    ask, needs = section.ask, parameters_needed(section.ask, section.at is not None)
    observes_data = "observed" in needs and section.observed is None
    if data is None and not header.given and (observes_data or ask in _TAKEN_BY["rows"]):
        return []
    question = Question(
        section.id or ask,
        ask,
        _setting(section, needs, header, data),
        float(section.points),
        section.prompt,
        tuple(section.accept),
        with_marking(marking, section.marking),
        float(section.alpha or header.alpha or 0.05),
        observes_data,
        position,
        section.optional,
        about=section.about or "slope",
        shows=tuple(SHOWN_WITH.get(ask, ()) if section.show is None else section.show),
        reveals=tuple(REVEALED_WITH.get(ask, ()) if section.reveal is None else section.reveal),
    )
    return _cells(question, section.rows, data) if ask in TABLES else [with_statements(question, section)]


def _cells(whole: Question, rows: int | None, data: Data | None) -> list[Question]:
    """The cells share the table's points."""
    table, points = Table(whole.id, whole.ask, whole.prompt), len(data or ())
    if table.layout.rows is None:
        if data is None:
            raise Misstated("ask", f"'{table.ask}' needs the points themselves", "Use 'data', not 'given'.")
        if not 0 < (rows or points) <= min(points, MOST_ROWS):
            problem = f"a table can have {min(points, MOST_ROWS)} rows here, not {rows or points:,}"
            raise Misstated("rows", problem, "Ask for the first few, as in rows: 3.")
    cells = list(cells_of(table, rows or points))
    return [
        replace(
            whole,
            id=cell.id,
            ask=cell.ask,
            setting=cell.setting(whole.setting, data),
            points=whole.points / len(cells),
            prompt=None,
            cell=cell,
        )
        for cell in cells
    ]


def _setting(
    section: QuestionSection, needs: frozenset[str], header: ProblemFile, data: Data | None
) -> Setting:
    setting = with_parameters(with_parameters(USUAL_SETTING, header), section)
    # A critical value serves tests as well as intervals, so the problem's α sets it too.
    alpha = section.alpha or (header.alpha if section.ask == "t_critical" and not header.level else None)
    if alpha and not section.level:
        setting = setting._replace(level=1 - Fraction(alpha))
    if "at" in needs and setting.at is None:
        what = "y" if section.ask == "inverse_predict" else "x"
        raise Misstated(
            "at", f"'{section.ask}' needs a value of {what}", f"Write {{ask: {section.ask}, at: 75}}."
        )
    if "observed" in needs and setting.observed is None:
        seen = observed_at(data, setting.at)
        if len(seen) != 1:
            problem = f"there {'are several points' if seen else 'is no point'} at x = {section.at}"
            raise Misstated("observed", problem, "Add the observed y, as in observed: 27.5.")
        return setting._replace(observed=seen.pop())
    return setting


def observed_at(data: Data | None, at: Fraction | None) -> set[Fraction]:
    points = zip(data.x.values, data.y.values, strict=True) if data else ()
    return {Fraction(y) for x, y in points if x == at}
