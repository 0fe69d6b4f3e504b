"""Whether a problem's numbers give each question an answer, and what to do if they do not."""

from collections.abc import Iterable
from dataclasses import replace

from grader.choices.case import Basis
from grader.choices.catalogue import CHOICES
from grader.spec.asks import Form
from grader.spec.exhibits import EXHIBITS
from grader.spec.records import Question
from grader.stats.graph import QUANTITIES, Setting
from grader.stats.plan import Node, Plan
from grader.stats.solver import Solution

# A problem, and its remedy.
Trouble = tuple[str, str]

_NO_MATTER_OF_TASTE = ("direction", "decision")


def why_unanswerable(question: Question, solution: Solution, given: frozenset[str]) -> Trouble | None:
    ask = question.cell.table.ask if question.cell else question.ask
    if ask in CHOICES and not question.right_options(solution):
        needs_points = CHOICES[ask].basis is not Basis.NUMBERS and solution.data is None
        remedy = "Use 'data', or state its 'answer'." if needs_points else "State its 'answer'."
        return f"the numbers do not decide '{ask}'", remedy
    if ask in _NO_MATTER_OF_TASTE and question.answer:
        decided = replace(question, answer=()).right_options(solution)
        if decided and not set(decided) & set(question.answer):
            return f"the numbers say '{decided[0]}', not '{question.answer[0]}'", "Remove the 'answer'."
    for node in reversed(question.nodes(solution)):
        if node not in solution.plan.rank:
            return f"'{ask}' cannot be found from what is given", _what_to_add(node, solution, given)
        if solution.value(node) is None:
            reason = node.quantity.undefined_when or "its formula would divide by zero"
            return f"'{ask}' has no value when {reason}", "Change the numbers, or drop the question."
        if solution.plan.direction_known:
            continue
        is_either_sign = question.form is Form.WORKED and ask in QUANTITIES and solution.has_both_signs(node)
        if solution.mirror.value(node) != solution.value(node) and not is_either_sign:
            return f"'{ask}' depends on whether y rises or falls", "Add r or the slope to 'given'."
    return None


def can_show(exhibit: str, solution: Solution, setting: Setting) -> bool:
    needs = EXHIBITS[exhibit].needs
    if needs is None:
        return solution.data is not None and len(solution.data) > 2
    return solution.value(solution.node(needs, setting)) is not None and solution.plan.direction_known


def why_not_shown(
    exhibit: str, questions: Iterable[Question], solution: Solution, setting: Setting
) -> Trouble | None:
    needs, gives_away = EXHIBITS[exhibit]
    if not can_show(exhibit, solution, setting):
        return f"'{exhibit}' needs {needs or 'three points or more'}", "Add to the numbers, or remove it."
    for question in questions:
        if question.ask in gives_away:
            remedy = "Put it under a question's 'reveal', to show it with the solution."
            return f"'{exhibit}' would give away the answer to '{question.id}'", remedy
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
