"""Drawn data keep the look that their questions are about, by measures that share no code with ours."""

import json
import re

import numpy as np
import pytest
from scipy import stats
from support import MPG, textbook, write_problem

import grader
from grader.spec.loading import bundled_problems


def drawn(spec, folder, count=4):
    grader.generate(grader.load(spec), folder, count=count, seed=1)
    students = json.loads((folder / "variants.json").read_text())["students"]
    return {name: textbook(next(iter(each.values()))["data"]) for name, each in students.items()}


def residuals(k):
    return (k.y - k.a - k.b * k.x)[np.argsort(k.x)]


def bends(k):
    return np.polyfit(k.x, k.y, 3, full=True)[1][0] < 0.3 * k.sse


def widens(k):
    left, _, right = np.array_split(np.abs(residuals(k)), 3)
    return right.mean() > 2.5 * left.mean()


def has_a_stray_point(k):
    second, first = np.sort(np.abs(residuals(k)))[-2:]
    return first > 2 * second


def turns_without_its_last_point(k):
    rest = np.argsort(k.x)[:-1]
    return abs(stats.linregress(k.x[rest], k.y[rest]).slope / k.b - 1) > 0.2


@pytest.mark.parametrize(
    ("name", "looks_right", "question", "answer"),
    [
        ("braking-distance", bends, "form", "quadratic"),
        ("island-species", bends, "residual_pattern", "a curve"),
        ("holiday-spending", widens, "residual_pattern", "a funnel"),
        ("delivery-times", has_a_stray_point, "outlier", "yes"),
        ("salaries", turns_without_its_last_point, "influential", "yes"),
    ],
)
def test_the_pattern_is_kept_and_is_the_key(tmp_path, name, looks_right, question, answer):
    for student, k in drawn(name, tmp_path / "set").items():
        assert looks_right(k)
        assert (
            grader.solve(grader.load(tmp_path / "set"), student)["problems"][0]["answers"][question] == answer
        )


def test_a_named_pattern_overrules_the_answer_for_the_original_data(tmp_path):
    problem = {
        "data": MPG,
        "vary": {"n": 15, "pattern": "quadratic"},
        "questions": [{"ask": "form", "answer": "linear"}],
    }
    drawn(write_problem(tmp_path, problem), tmp_path / "set", count=1)
    assert grader.solve(grader.load(tmp_path / "set"), "1")["problems"][0]["answers"] == {"form": "quadratic"}


def test_each_students_table_is_for_their_own_points(tmp_path):
    for student, k in drawn("bird-wings", tmp_path / "set", count=2).items():
        answers = grader.solve(grader.load(tmp_path / "set"), student)["problems"][0]["answers"]
        assert [answers[f"residuals_{row}"] for row in range(1, 9)] == pytest.approx(k.y - k.a - k.b * k.x)


@pytest.mark.parametrize("name", bundled_problems())
def test_the_key_of_a_generated_set_earns_full_marks(tmp_path, name):
    grader.generate(grader.load(name), tmp_path / "set", count=2, seed=1)
    students = grader.grade(grader.load(tmp_path / "set"), tmp_path / "set/key.csv").to_dict()["students"]
    assert {answer["verdict"] for each in students for answer in each["answers"]} == {"correct"}


@pytest.mark.parametrize(
    ("problem", "said"),
    [
        ({"vary": {"n": 9}, "questions": ["fitted_table"]}, "each student would have 9 points"),
        (
            {"questions": [{"ask": "number", "prompt": "The slope?", "answer": -0.414}]},
            "rests on numbers that differ",
        ),
    ],
)
def test_what_cannot_vary_is_refused(tmp_path, problem, said):
    with pytest.raises(grader.InputError, match=said):
        drawn(write_problem(tmp_path, {"data": MPG} | problem), tmp_path / "set")


def test_hidden_data_are_in_nothing_that_is_given_out(tmp_path):
    k = drawn("study-time-output", tmp_path / "set", count=1)["1"]
    given_out = [
        *tmp_path.glob("set/data/**/*.csv"),
        *tmp_path.glob("set/handouts/*"),
        tmp_path / "set/mail-merge.csv",
    ]
    assert len(given_out) == 3
    for path in given_out:
        words = re.split(
            r"[^\w.]+", re.sub(r"<svg.*</svg>|<style.*</style>", "", path.read_text("utf-8"), flags=re.S)
        )
        assert len({f"{y:g}" for y in k.y} & set(words)) <= 1
