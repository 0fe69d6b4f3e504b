"""Error rates as a Markdown table, and the answers behind them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markers import Mark, Marks, problem_yaml
from submissions import Answer, Label, Submission
from textbook import ROUTES

from problems import Problem

Marked = tuple[Answer, Mark]


@dataclass(frozen=True)
class Measure:
    title: str
    among: Label | None  # None: every answer
    is_fault: Callable[[Answer, Mark], bool]

    def covers(self, answer: Answer) -> bool:
        return self.among in (None, answer.label)


MEASURES = (
    Measure("Right refused", Label.RIGHT, lambda _, mark: not mark.accepted),
    Measure("Slips accepted", Label.SLIP, lambda _, mark: mark.accepted),
    Measure("Follow-through refused", Label.FOLLOW_THROUGH, lambda _, mark: not mark.accepted),
    Measure("Misconceptions accepted", Label.MISCONCEPTION, lambda _, mark: mark.accepted),
    Measure("Mistake not named", Label.MISCONCEPTION, lambda answer, mark: mark.diagnosis != answer.code),
    Measure("Slips given a diagnosis", Label.SLIP, lambda _, mark: mark.diagnosis is not None),
    Measure("Sent to review", None, lambda _, mark: mark.verdict == "review"),
)


def table(marked_by_rule: Mapping[str, Sequence[Marked]]) -> str:
    answers = [answer for answer, _ in next(iter(marked_by_rule.values()))]
    rows = [
        ["Rule", *(measure.title for measure in MEASURES)],
        ["---", *("---:" for _ in MEASURES)],
        *(
            [rule, *(_rate(measure, marked) for measure in MEASURES)]
            for rule, marked in marked_by_rule.items()
        ),
        ["Out of", *(f"{sum(map(measure.covers, answers)):,}" for measure in MEASURES)],
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def disagreement(title: str, problem: Problem, submission: Submission, marks: Marks) -> str | None:
    """The whole of a sheet on which some answer was marked against its label."""
    marked = [(answer, marks[submission.name, answer.question]) for answer in submission.answers]
    if not any(_faults(answer, mark) for answer, mark in marked):
        return None
    student, mistake = submission.student, submission.mistake
    routes = [f"{step}: {student.routes[step]}" for step in submission.steps_worked if len(ROUTES[step]) > 1]
    return "\n".join(
        [
            f"### {title}, student {submission.name}\n\n```",
            problem_yaml(problem, [answer.question for answer in submission.answers]),
            f"habit:   {student.habit}; t from {'a printed table' if student.uses_t_table else 'software'}",
            f"routes:  {'; '.join(routes)}",
            f"mistake: {f'{mistake.question}: {mistake.description}' if mistake else 'none'}\n",
            *(_answer_lines(answer, mark) for answer, mark in marked),
            "```\n",
        ]
    )


def _rate(measure: Measure, marked: Sequence[Marked]) -> str:
    faults = [measure.is_fault(answer, mark) for answer, mark in marked if measure.covers(answer)]
    return f"{sum(faults) / len(faults):.2%}" if faults else "–"


def _faults(answer: Answer, mark: Mark) -> list[str]:
    return [each.title for each in MEASURES if each.covers(answer) and each.is_fault(answer, mark)]


def _answer_lines(answer: Answer, mark: Mark) -> str:
    exact = ", ".join(f"{value:.7g}" for value in answer.exact)
    line = (
        f"{answer.question:<20}{answer.typed:<26} exact {exact:<24} "
        f"{answer.code or answer.label} -> {mark.verdict} {mark.diagnosis or ''}"
    ).rstrip()
    faults = _faults(answer, mark)
    return f"{line}\n  ^ {', '.join(faults)}: {mark.message}" if faults else line
