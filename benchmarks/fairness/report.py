"""Error rates as Markdown tables, and the answers behind them."""

from collections.abc import Mapping, Sequence

from markers import Mark, problem_yaml
from measures import LISTED_MEASURES, ORDINARY_MEASURES, UNUSUAL_MEASURES, Marked, MarkedSheet, Measure
from submissions import Answer, Submission
from textbook import ROUTES
from working import Working

from problems import Problem

SheetsByRule = Mapping[str, Sequence[MarkedSheet]]


def ordinary_table(sheets_by_rule: SheetsByRule) -> str:
    return _table(["Rule"], ORDINARY_MEASURES, _rows(ORDINARY_MEASURES, sheets_by_rule))


def unusual_table(results_by_title: Mapping[str, SheetsByRule]) -> str:
    rows = [
        [title if number == 0 else "", *row]
        for title, sheets_by_rule in results_by_title.items()
        for number, row in enumerate(_rows(UNUSUAL_MEASURES, sheets_by_rule))
    ]
    return _table(["Questions", "Rule"], UNUSUAL_MEASURES, rows)


def disagreement(
    title: str, problem: Problem, sheet: Sequence[str], submission: Submission, marked: Marked
) -> str | None:
    """The whole of a sheet on which some answer was marked against its label."""
    judged = [(measure.title, measure.faults(submission, marked)) for measure in LISTED_MEASURES]
    faults = [[name for name, found in judged if found.get(answer.question)] for answer, _ in marked]
    if not any(faults):
        return None
    return "\n".join(
        [
            f"### {title}, student {submission.name}\n\n```",
            problem_yaml(problem, sheet),
            *(_working_lines(submission.working) if submission.working else []),
            f"mistake: {submission.mistake}\n",
            *(_answer_lines(*pair, names) for pair, names in zip(marked, faults, strict=True)),
            "```\n",
        ]
    )


def _table(headings: Sequence[str], measures: Sequence[Measure], rows: Sequence[Sequence[str]]) -> str:
    header = [*headings, *(measure.title for measure in measures)]
    alignment = ["---"] * len(headings) + ["---:"] * len(measures)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, alignment, *rows))


def _rows(measures: Sequence[Measure], sheets_by_rule: SheetsByRule) -> list[list[str]]:
    columns_by_rule = {
        rule: [_faults(measure, sheets) for measure in measures] for rule, sheets in sheets_by_rule.items()
    }
    return [
        *([rule, *map(_rate, columns)] for rule, columns in columns_by_rule.items()),
        ["Out of", *(f"{len(faults):,}" for faults in next(iter(columns_by_rule.values())))],
    ]


def _faults(measure: Measure, sheets: Sequence[MarkedSheet]) -> list[bool]:
    return [is_fault for sheet in sheets for is_fault in measure.faults(*sheet).values()]


def _rate(faults: Sequence[bool]) -> str:
    return f"{sum(faults) / len(faults):.2%}" if faults else "–"


def _working_lines(working: Working) -> list[str]:
    student = working.student
    routes = [f"{step}: {student.routes[step]}" for step in working.results if len(ROUTES[step]) > 1]
    return [
        f"habit:   {student.habit}; t from {'a printed table' if student.uses_t_table else 'software'}",
        f"routes:  {'; '.join(routes)}",
    ]


def _answer_lines(answer: Answer, mark: Mark, faults: Sequence[str]) -> str:
    exact = ", ".join(f"{value:.7g}" for value in answer.exact)
    line = (
        f"{answer.question:<20}{answer.typed:<26} exact {exact:<24} "
        f"{answer.code or answer.label} -> {mark.verdict} {mark.diagnosis or ''}"
    ).rstrip()
    return f"{line}\n  ^ {', '.join(faults)}: {mark.message}" if faults else line
