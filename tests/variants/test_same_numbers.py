"""Students with different data who hand in the same made-up numbers."""

import json
from pathlib import Path

import pytest
from support import MPG, textbook, write_problem, write_sheet

ASKS = ["slope", "intercept", "r", "r_squared", "s"]
MADE_UP = ["-1.8", "162.5", "-0.31", "0.0961", "9.1"]
IDS = [f"s{each}" for each in range(9)]


@pytest.fixture
def grade(run):
    write_problem(".", {"id": "p", "data": MPG, "questions": ASKS})
    roster = write_sheet(".", [["student"], *([each] for each in IDS)], "roster.csv")
    run("generate", "problem.yaml", "--roster", roster, "--seed", 1, "--out", "hw")

    def grade(sheets):
        rows = [[name, *sheets.get(name, worked(name))] for name in IDS]
        done = run("grade", "hw", write_sheet(".", [["student", *ASKS], *rows]))
        return done.out, json.loads(Path("results/results.json").read_text(encoding="utf-8"))

    return grade


def worked(student):
    k = textbook(
        json.loads(Path("hw/variants.json").read_text(encoding="utf-8"))["students"][student]["p"]["data"]
    )
    return [f"{value:.4g}" for value in (k.b, k.a, k.r, k.r**2, k.s)]


def test_they_are_listed_once_however_many_they_are(grade):
    sheets = dict.fromkeys(IDS[:6], MADE_UP) | {"s6": ["b = -1.80", *MADE_UP[1:4], "7.7"]}
    out, results = grade(sheets)
    assert results["same_numbers"] == [{"students": IDS[:7], "questions": ASKS[:4]}]
    assert "fit nobody's data" in out
    report = Path("results/report.html").read_text(encoding="utf-8")
    assert ("7 students handed in the same numbers" in report, "Suspected copying (1)" in report) == (
        True,
        True,
    )
    assert "s1" not in Path("results/feedback/s0.html").read_text(encoding="utf-8")


def test_a_pair_is_not_listed_a_second_time_for_its_unusual_numbers(grade):
    _, results = grade({"s0": MADE_UP, "s1": MADE_UP})
    assert results["same_numbers"] == [{"students": ["s0", "s1"], "questions": ASKS}]
    assert "Suspected copying (1)" in Path("results/report.html").read_text(encoding="utf-8")


def test_copies_of_a_classmate_and_one_shared_guess_are_not_among_them(grade):
    guessed = {name: [*worked(name)[:4], "9.1"] for name in ("s3", "s4")}
    _, results = grade({"s0": worked("s8"), "s1": worked("s8"), **guessed})
    assert results["same_numbers"] == []
    assert [each["student"] for each in results["suspected_copying"]] == ["s0", "s1"]
