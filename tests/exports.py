"""One small class's answers, written as each LMS exports them."""

import csv
import html
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import openpyxl
from support import MPG, write_problem

HOMEWORK = {"id": "hw", "title": "Week 3", "data": MPG, "questions": ["slope", "r_squared", "slope_ci"]}
PROMPTS = ["How steep is the line?", "How much does it explain?", "Where may the true slope lie?"]
RIGHT, WRONG = ["-0.414", "0.906", "(-0.60, -0.23)"], ["7", "0.12", "(3, 4)"]


class Work(NamedTuple):
    number: int
    attempt: int
    time: datetime
    answers: list
    turn: int = 0  # how far the LMS shuffled the questions

    @property
    def id(self):
        return f"s00{self.number}"

    @property
    def email(self):
        return f"{self.id}@example.edu"


CLASS = [
    Work(1, 1, datetime(2026, 9, 14, 9, 5), RIGHT),
    Work(2, 1, datetime(2026, 9, 14, 10, 5), ["-2.187", "90.6%", ""]),
    Work(3, 1, datetime(2026, 9, 14, 11, 5), WRONG),
    Work(3, 2, datetime(2026, 9, 14, 13, 5), RIGHT),
]
SCORES = {"s001": 3, "s002": 1, "s003": 3}


def homework(folder=".", **changes):
    return write_problem(folder, HOMEWORK | changes)


def canvas(works=CLASS, prompts=PROMPTS):
    questions = [cell for number, text in enumerate(prompts, 71) for cell in (f"{number}: {text}", "1.0")]
    yield ["name", "id", "sis_id", "section", "submitted", "attempt", *questions, "n correct", "score"]
    for each in reversed(works):
        cells = [cell for answer in each.answers for cell in (answer, "0.0")]
        who = [f"Student {each.number}", 900 + each.number, each.id, "A"]
        yield [*who, f"{each.time} UTC", each.attempt, *cells, 0, 0]


def canvas_blanks(works=CLASS):
    joined = [
        each._replace(answers=[",".join(a.replace(",", "\\,") for a in each.answers)]) for each in works
    ]
    return canvas(joined, [" ".join(f"{text} [b{number}]" for number, text in enumerate(PROMPTS))])


def new_quizzes(works=CLASS):
    items = [cell for text in PROMPTS for cell in ("ItemID", "ItemType", text, "EarnedPoints", "Status")]
    yield ["Name", "ID", "SISID", "Submitted", "Attempt", *items, "OverallScore"]
    for each in works:
        cells = [cell for a in each.answers for cell in (8, "essay", a and f"<p>{a}&nbsp;</p>", 0, "Graded")]
        yield ["A student", 900 + each.number, each.id, f"{each.time} UTC", each.attempt, *cells, 0]


def moodle(works=CLASS):
    responses = [f"Response {number}" for number, _ in enumerate(works[0].answers, 1)]
    yield ["Last name", "First name", "ID number", "Email address", "Status", "Completed", *responses]
    for each in reversed(works):
        cells = ["'" + answer if answer.startswith("-") else answer or "-" for answer in each.answers]
        yield [
            each.number,
            "Student",
            each.id,
            each.email,
            "Finished",
            f"{each.time:%d %B %Y  %I:%M %p}",
            *cells,
        ]


def cloze(works=CLASS):
    def parts(answers):
        return "; ".join(f"part {number}: {answer}" for number, answer in enumerate(answers, 1)).strip()

    return moodle([each._replace(answers=[parts(each.answers)]) for each in works])


def google(works=CLASS, time="%Y/%m/%d %I:%M:%S %p GMT-4"):
    titles = [text + end for text in PROMPTS for end in ("", " [Score]", " [Feedback]")]
    yield ["Timestamp", "Username", "Total score", *titles]
    for each in reversed(works):
        cells = [cell for answer in each.answers for cell in (answer, "0.00 / 1", "")]
        yield [f"{each.time:{time}}", each.email, "0.00 / 3", *cells]


def microsoft(works=CLASS):
    titles = [start + text for text in PROMPTS for start in ("", "Points - ", "Feedback - ")]
    yield ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback", *titles]
    for number, each in enumerate(reversed(works), 1):
        cells = [cell for answer in each.answers for cell in (answer, 0, "")]
        yield [number, each.time, each.time, each.email, "A student", 0, "", *cells]


def shuffled(work):
    pairs = list(zip(PROMPTS, work.answers, strict=True))
    return enumerate(pairs[work.turn :] + pairs[: work.turn], 1)


def blackboard(works=CLASS):
    headings = [
        f"{word} {n}" for n in (1, 2, 3) for word in ("Question ID", "Question", "Answer", "Auto Score")
    ]
    yield ["Username", "Last Name", "First Name", *headings]
    for each in works:
        cells = [
            (f"Question ID {n}", text, answer or "<Unanswered>", 0) for n, (text, answer) in shuffled(each)
        ]
        yield [each.id, each.number, "Student", *(cell for group in cells for cell in group)]


def blackboard_long(works=CLASS):
    yield ["Username", "Last Name", "First Name", "Question ID", "Question", "Answer"]
    for each in works:
        for number, (text, answer) in shuffled(each):
            yield [each.id, each.number, "Student", f"Question ID {number}", text, answer or "<Unanswered>"]


def brightspace(works=CLASS):
    question = ["Q #", "Q Type", "Q Text", "Answer", "Answer Match"]
    yield ["Org Defined ID", "Username", "Attempt #", "Attempt End", *question]
    for each in reversed(works):
        for number, (text, answer) in shuffled(each):
            cells = ["WR", text, answer, ""] if number == 3 else ["FIB", text, "Answer for blank # 1", answer]
            yield [700 + each.number, each.id, each.attempt, f"{each.time:%m/%d/%Y %I:%M %p}", number, *cells]


def plain(answers, ids=("slope", "r_squared", "slope_ci")):
    return [["student", *ids], *([student, *typed] for student, typed in answers.items())]


def save(rows, name="export.csv", encoding="utf-8", delimiter=","):
    path = Path(name)
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    elif path.suffix == ".html":
        cells = ("".join(f"<td>{html.escape(str(cell))}</td>" for cell in row) for row in rows)
        body = "".join(f"<tr>{each}</tr>" for each in cells)
        path.write_text(f"<!DOCTYPE html><html><body><table>{body}</table></body></html>", encoding)
    else:
        with path.open("w", newline="", encoding=encoding) as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def table(path):
    with Path(path).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def scores(folder="results"):
    return {
        row[0].partition("@")[0]: row[1] and float(row[1]) for row in table(Path(folder, "grades.csv"))[1:]
    }
