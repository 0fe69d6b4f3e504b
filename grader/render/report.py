"""The instructor's overview of a graded class."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median
from typing import Any

from jinja2 import Environment

from grader.marking.records import Verdict
from grader.render import insights
from grader.render.keys import model_answer
from grader.render.prompts import prompt_of
from grader.render.results import Rollcall, Student, Unused
from grader.spec.records import Assignment
from grader.variants.copying import Resemblance

_MOST_LISTED = 500


def overview(assignment: Assignment, students: Sequence[Student]) -> dict[str, Any]:
    headings = assignment.columns
    scores = [student.score for student in _counted(students)]
    waiting = [
        (student, heading, answer)
        for student in students
        for heading, answer in zip(headings, student.answers, strict=True)
        if answer.verdict is Verdict.REVIEW
    ]
    return {
        "assignment": assignment,
        "count": len(students),
        "mean": round(fmean(scores), 1),
        "median": median(scores),
        "max_score": students[0].max_score,
        "verdicts": Counter(str(answer.verdict) for student in students for answer in student.answers),
        "in_review": waiting[:_MOST_LISTED],
        "review_count": len(waiting),
        "unsupported": sum(answer.if_granted is not None for *_, answer in waiting),
    }


def _counted(students: Sequence[Student]) -> Sequence[Student]:
    return [each for each in students if not each.excused] or students


def _findings(
    assignment: Assignment, students: Sequence[Student], jinja: Environment, rollcall: Rollcall | None
) -> dict[str, Any]:
    prompts = [
        prompt_of(problem, each, jinja, any(one.holder for one in students))
        for problem, each in assignment.asked
    ]
    totals = [sum(insights.likely_score(answer) or 0 for answer in each.answers) for each in students]
    columns = zip(
        assignment.columns, prompts, zip(*(each.answers for each in students), strict=True), strict=True
    )
    bars = insights.histogram([each.score for each in students], students[0].max_score)
    lessons = [(each, False) for each in insights.named_mistakes(students)]
    lessons += [(each, True) for each in insights.omissions(students)]
    unexplained = insights.unexplained(students)
    groups = rollcall.same_numbers if rollcall else ()
    group_of = {student: at for at, group in enumerate(groups) for student in group.students}
    pairs = [
        pair
        for pair in insights.alike_pairs(unexplained)
        if group_of.get(pair.students[0].id, -1) != group_of.get(pair.students[1].id)  # or listed already
    ]
    return {
        "questions": [insights.item(*column, totals) for column in columns],
        "bars": bars,
        "ticks": insights.ticks(max(bar.students for bar in bars)),
        "lessons": sorted(lessons, key=lambda lesson: -len(lesson[0].students)),
        "unexplained": unexplained,
        "pairs": pairs,
    }


def _key_of_source(resemblance: Resemblance, position: int) -> str:
    return model_answer(*resemblance.source_numbers.asked[position])


def report_page(
    assignment: Assignment,
    students: Sequence[Student],
    rollcall: Rollcall | None,
    pages: Mapping[str, str],
    jinja: Environment,
    unused: Sequence[Unused] = (),
    name_of: Callable[[str], str] = str,
) -> str:
    return jinja.get_template("report.html").render(
        overview(assignment, students),
        **_findings(assignment, _counted(students), jinja, rollcall),
        students=students[:_MOST_LISTED],
        by_id={student.id: student for student in students},
        rollcall=rollcall,
        key_of_source=_key_of_source,
        pages=pages,
        unused=unused,
        name_of=name_of,
    )
