"""Variants are checked many at a time, and nobody can tell from what is issued."""

import numpy as np
import pytest

import grader
from grader.variants.checks import Checks


def test_a_class_is_dealt_what_it_would_get_one_student_at_a_time(tmp_path, monkeypatch):
    found, confusions = [], Checks.confusions

    def recorded(checks, variants):
        flaws = confusions(checks, variants)
        found.extend(filter(None, flaws))
        return flaws

    def issued(name):
        return grader.generate(
            grader.load("knee-height"), tmp_path / name, count=30, seed=1
        ).issued.record.students

    monkeypatch.setattr(Checks, "confusions", recorded)
    together = issued("together")
    assert found, "no deal had to be taken back"
    monkeypatch.setattr("grader.variants.dealing._LARGEST_GROUP", 1)
    assert issued("alone") == together


def test_tables_with_different_x_share_a_plan_and_keep_their_own_keys(tmp_path):
    issued = grader.generate(grader.load("bird-wings"), tmp_path / "set", count=2, seed=1).issued
    first, second = (issued.for_student(name).problems[0] for name in "12")
    assert first.solution.data.x != second.solution.data.x
    assert first.solution.plan is second.solution.plan
    for name, problem in zip("12", (first, second), strict=True):
        x, y = problem.solution.data.floats
        key = grader.solve(issued, name)["problems"][0]["answers"]
        fitted = [key[each.id] for each in problem.questions if each.is_table_row and each.ask == "predict"]
        assert fitted == pytest.approx(np.polyval(np.polyfit(x, y, 1), x))
