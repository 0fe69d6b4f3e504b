"""The instructor's overview of a graded class."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, median
from typing import Any

from jinja2 import Environment

from grader.marking.records import Verdict
from grader.render.numbers import show_key
from grader.render.results import Answer, Student
from grader.spec.records import Assignment

_MOST_LISTED = 500


def overview(assignment: Assignment, students: Sequence[Student]) -> dict[str, Any]:
    headings = [names[0] for names in assignment.headings()]
    scores = [student.score for student in students]
    waiting = [
        (student, heading, answer)
        for student in students
        for heading, answer in zip(headings, student.answers, strict=True)
        if answer.mark.verdict is Verdict.REVIEW
    ]
    return {
        "assignment": assignment,
        "count": len(students),
        "mean": round(fmean(scores), 1),
        "median": median(scores),
        "max_score": students[0].max_score,
        "verdicts": Counter(answer.mark.verdict.value for student in students for answer in student.answers),
        "in_review": waiting[:_MOST_LISTED],
        "review_count": len(waiting),
    }


def _question(heading: str, answers: Sequence[Answer]) -> dict[str, Any]:
    mistakes = Counter(answer.mark.blames[0].mistake.says for answer in answers if answer.mark.diagnosis)
    verdicts = Counter(answer.mark.verdict.value for answer in answers)
    return {"heading": heading, "verdicts": verdicts, "mistakes": mistakes.most_common(3)}


def report_page(
    assignment: Assignment, students: Sequence[Student], pages: Mapping[str, str], jinja: Environment
) -> str:
    columns = zip(*(student.answers for student in students), strict=True)
    questions = [
        _question(names[0], column) for names, column in zip(assignment.headings(), columns, strict=True)
    ]
    keys = [
        show_key(question, problem.solution)
        for problem in assignment.problems
        for question in problem.questions
    ]
    return jinja.get_template("report.html").render(
        overview(assignment, students),
        keys={each["heading"]: key for each, key in zip(questions, keys, strict=True)},
        questions=questions,
        students=students[:_MOST_LISTED],
        pages=pages,
    )
