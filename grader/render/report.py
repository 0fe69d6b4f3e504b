"""The instructor's overview of a graded class."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, median
from typing import Any

from jinja2 import Environment

from grader.marking.records import Verdict
from grader.render.answers import Answer
from grader.render.keys import model_answer
from grader.render.results import Rollcall, Student, Unused
from grader.spec.records import Assignment
from grader.variants.copying import Resemblance

_MOST_LISTED = 500


def overview(assignment: Assignment, students: Sequence[Student]) -> dict[str, Any]:
    headings = assignment.columns
    scores = [student.score for student in students]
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
        "verdicts": Counter(answer.verdict.value for student in students for answer in student.answers),
        "in_review": waiting[:_MOST_LISTED],
        "review_count": len(waiting),
    }


def _question(heading: str, answers: Sequence[Answer]) -> dict[str, Any]:
    mistakes = Counter(answer.mistakes[0][1] for answer in answers if answer.diagnosis)
    verdicts = Counter(answer.verdict.value for answer in answers)
    return {"heading": heading, "verdicts": verdicts, "mistakes": mistakes.most_common(3)}


def _key_of_source(resemblance: Resemblance, position: int) -> str:
    asked = [(problem, each) for problem in resemblance.source_numbers.problems for each in problem.questions]
    return model_answer(*asked[position])


def report_page(
    assignment: Assignment,
    students: Sequence[Student],
    rollcall: Rollcall | None,
    pages: Mapping[str, str],
    jinja: Environment,
    unused: Sequence[Unused] = (),
) -> str:
    columns = zip(*(student.answers for student in students), strict=True)
    return jinja.get_template("report.html").render(
        overview(assignment, students),
        questions=[_question(*pair) for pair in zip(assignment.columns, columns, strict=True)],
        students=students[:_MOST_LISTED],
        by_id={student.id: student for student in students},
        rollcall=rollcall,
        key_of_source=_key_of_source,
        pages=pages,
        unused=unused,
    )
