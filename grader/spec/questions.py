"""A problem's questions, each with its settings filled in and checked against what can be answered."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from grader.sheets.answer_sheet import STUDENT_HEADINGS, VARIANT_HEADINGS
from grader.sheets.tables import column_key
from grader.spec.document import Document, Location
from grader.spec.records import Marking, Question
from grader.spec.schema import MOST_QUESTIONS, MarkingSection, Parameters, ProblemFile, QuestionSection
from grader.spec.validation import validate
from grader.stats.data import Data
from grader.stats.graph import INTERVALS, QUANTITIES, USUAL_SETTING, Alternative, Setting
from grader.stats.plan import Node, Plan, parameters_of
from grader.stats.solver import Solution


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
) -> dict[Location, Question]:
    items = document.content.get("questions")
    if not isinstance(items, list) or not items:
        document.complain(
            ("questions",), "there is no list of questions", "Add one, such as questions: [slope, r]."
        )
        return {}
    if len(items) > MOST_QUESTIONS:
        problem = f"there are {len(items):,} questions, over the limit of {MOST_QUESTIONS}"
        document.complain(("questions",), problem, "Split the problem.")
        return {}
    questions: dict[Location, Question] = {}
    taken: set[str] = set()
    for position, item in enumerate(items):
        location: Location = ("questions", position)
        section, faulty = validate(
            document, QuestionSection, {"ask": item} if isinstance(item, str) else item, location
        )
        if section is None:
            continue
        name = section.id or section.ask
        if column_key(name) in (*STUDENT_HEADINGS, *VARIANT_HEADINGS):
            document.complain(location, f"the id '{name}' is kept for a column of its own", "Choose another.")
        elif column_key(name) in taken:
            document.complain(
                location, f"the question id '{name}' is repeated", "Give each question its own id."
            )
        taken.add(column_key(name))
        setting = None if faulty else _setting(document, location, section, header, data)
        if setting:
            own_marking = with_marking(marking, section.marking)
            questions[location] = Question(
                name,
                section.ask,
                setting,
                float(section.points),
                section.prompt,
                tuple(section.accept),
                own_marking,
                float(section.alpha or header.alpha or 0.05),
                observes_data=section.ask == "residual" and section.observed is None,
            )
    return questions


def _setting(
    document: Document,
    location: Location,
    section: QuestionSection,
    header: ProblemFile,
    data: Data | None,
) -> Setting | None:
    setting = with_parameters(with_parameters(USUAL_SETTING, header), section)
    # A critical value serves tests as well as intervals, so the problem's α sets it too.
    alpha = section.alpha or (header.alpha if section.ask == "t_critical" and not header.level else None)
    if alpha and not section.level:
        setting = setting._replace(level=1 - Fraction(alpha))
    needs = parameters_needed(section.ask)
    for name in ("at", "observed"):
        if name not in needs and getattr(section, name) is not None:
            document.complain((*location, name), f"'{section.ask}' takes no '{name}'", "Remove it.")
    if "at" in needs and setting.at is None:
        what = "y" if section.ask == "inverse_predict" else "x"
        document.complain(
            location, f"'{section.ask}' needs a value of {what}", f"Write {{ask: {section.ask}, at: 75}}."
        )
        return None
    if "observed" in needs and setting.observed is None:
        seen = observed_at(data, setting.at)
        if len(seen) == 1:
            return setting._replace(observed=seen.pop())
        if data or header.given:  # otherwise the numbers themselves are at fault
            problem = f"there {'are several points' if seen else 'is no point'} at x = {section.at}"
            document.complain(location, problem, "Add the observed y, as in observed: 27.5.")
        return None
    return setting


def parameters_needed(ask: str) -> frozenset[str]:
    return parameters_of(INTERVALS[ask].centre if ask in INTERVALS else ask)


def observed_at(data: Data | None, at: Fraction | None) -> set[Fraction]:
    points = zip(data.x.values, data.y.values, strict=True) if data else ()
    return {Fraction(y) for x, y in points if x == at}


def why_unanswerable(question: Question, solution: Solution, given: frozenset[str]) -> tuple[str, str] | None:
    """The problem and its remedy."""
    ask = question.ask
    for node in reversed(question.nodes(solution)):
        if node not in solution.plan.rank:
            return f"'{ask}' cannot be found from what is given", _what_to_add(node, solution, given)
        if solution.value(node) is None:
            reason = node.quantity.undefined_when or "its formula would divide by zero"
            return f"'{ask}' has no value when {reason}", "Change the numbers, or drop the question."
        is_either_sign = ask in QUANTITIES and solution.has_both_signs(node)
        if solution.mirror.value(node) != solution.value(node) and not is_either_sign:
            return f"'{ask}' depends on whether y rises or falls", "Add r or the slope to 'given'."
    return None


def _what_to_add(node: Node, solution: Solution, given: frozenset[str]) -> str:
    def would_do(name: str) -> bool:
        plan = Plan(given | {name}, False, solution.base, [node.setting])
        return plan.node(node.name, node.setting) in plan.rank

    usual = ("n", "mean_x", "mean_y", "sd_x", "sd_y", "r", "slope", "intercept", "s")
    enough = [name for name in usual if name != node.name and would_do(name)]
    if enough:
        return f"Add {' or '.join(enough)} to 'given'."
    return "Add more statistics to 'given', or use 'data'."
