"""What the tests share: the mileage problem, a way to mark a sheet, and an independent key."""

import csv
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
import yaml
from scipy import stats

import grader

MPG = {"x": [50, 60, 70, 80, 90, 100], "y": [35, 38, 30, 24, 20, 18]}
KNEE = {"x": [57.7, 47.4, 43.5, 44.8, 55.2, 54.6], "y": [192.1, 153.3, 146.4, 162.7, 169.1, 177.8]}
CHICAGO = {"x": [1, 2, 3, 4, 5, 6, 7], "y": [21.0, 25.4, 37.2, 48.6, 58.9, 68.6, 73.2]}

WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
NEED_AT = {"predict", "inverse_predict", "leverage", "mean_ci", "prediction_interval", "residual"}


def write_problem(folder, problem):
    path = Path(folder, "problem.yaml")
    path.write_text(yaml.safe_dump(problem, allow_unicode=True), encoding="utf-8")
    return path


def write_sheet(folder, rows, name="answers.csv"):
    path = Path(folder, name)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def load(problem):
    with TemporaryDirectory() as folder:
        return grader.load(write_problem(folder, problem))


def key(problem):
    return grader.solve(load(problem))["problems"][0]["answers"]


def mark_class(assignment, sheets):
    """Each sheet maps question ids to typed text. Returns the same shape, holding marked answers."""
    ids = [question.id for question in assignment.problems[0].questions]
    rows = [[f"s{number}", *(sheet.get(each, "") for each in ids)] for number, sheet in enumerate(sheets)]
    with TemporaryDirectory() as folder:
        students = grader.grade(assignment, write_sheet(folder, [["student", *ids], *rows])).to_dict()[
            "students"
        ]
    marked = [{answer["question"]: answer for answer in student["answers"]} for student in students]
    assert not [answer for sheet in marked for answer in sheet.values() if answer["reason"] == "error"]
    return marked


def question(ask, **parameters):
    """The ask `predict@75` is the prediction at 75, and is its own id."""
    name, _, at = ask.partition("@")
    return {"id": ask.replace("@", "-at-"), "ask": name, **({"at": at} if at else {}), **parameters}


def mark(answers, data=MPG, each=None, **problem):
    """Mark one student's answers, keyed by ask. `each` holds parameters for every question."""
    source = {} if "given" in problem else {"data": data}
    questions = [question(ask, **(each or {})) for ask in answers]
    sheet = {entry["id"]: typed for entry, typed in zip(questions, answers.values(), strict=True)}
    marked = mark_class(load({**source, **problem, "questions": questions}), [sheet])[0]
    return dict(zip(answers, marked.values(), strict=True))


def mark_one(ask, typed, **problem):
    return mark({ask: typed}, **problem)[ask]


def verdicts(answers, **problem):
    return {ask: answer["verdict"] for ask, answer in mark(answers, **problem).items()}


@contextmanager
def serving(*arguments):
    """The address of a real `grader serve`."""
    command = [sys.executable, "-m", "grader", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[1]
        finally:
            server.terminate()


def textbook(data):
    """The usual statistics from scipy, with no help from the code under test."""
    x, y = np.array(data["x"], dtype=float), np.array(data["y"], dtype=float)
    fit, n = stats.linregress(x, y), len(x)
    sse = ((y - fit.intercept - fit.slope * x) ** 2).sum()
    sxx, syy = ((x - x.mean()) ** 2).sum(), ((y - y.mean()) ** 2).sum()
    return SimpleNamespace(
        x=x, y=y, n=n, b=fit.slope, a=fit.intercept, r=fit.rvalue, se=fit.stderr, se_a=fit.intercept_stderr,
        p=fit.pvalue, t=fit.slope / fit.stderr, sse=sse, s=np.sqrt(sse / (n - 2)), sxx=sxx, syy=syy,
        sxy=fit.slope * sxx, sx=x.std(ddof=1), sy=y.std(ddof=1), t_star=stats.t.ppf(0.975, n - 2),
    )  # fmt: skip
