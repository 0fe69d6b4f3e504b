"""A mark is the same on every platform."""

import os
import platform
import subprocess
import sys

import numpy as np
import pytest

from grader.marking.candidates import likeliest, listed
from grader.marking.runs import heaviest_first, in_order

# numpy's own integer has 32 bits in a browser, and on Windows before numpy 2.
widths = pytest.mark.parametrize("width", [np.int32, np.int64])


@widths
@pytest.mark.parametrize("students", [2, 500])
def test_classmates_with_the_same_value_each_keep_it(width, students):
    student = np.arange(students, dtype=width).repeat(2)
    kept = likeliest(listed(student, np.full(len(student), 1.5), str, 0.25), 10, (-np.inf, np.inf))
    assert kept.student.tolist() == list(range(students))
    assert kept.weight.tolist() == [0.5] * students


@widths
def test_many_keys_are_put_in_order(width):
    keys = [(row * 7919) % 1000 * 1_000_000 - 500_000_000 for row in range(3000)]
    assert in_order(np.array(keys, dtype=width)).tolist() == sorted(range(len(keys)), key=keys.__getitem__)


@widths
def test_weights_stay_with_their_student_when_students_times_rows_pass_32_bits(width):
    students = 40_000
    student, weight = np.arange(students, dtype=width).repeat(2), np.tile([0.25, 0.75], students)
    # Each student's two rows change places.
    assert np.array_equal(heaviest_first(student, weight), np.arange(2 * students) ^ 1)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="it names an x86 processor")
def test_an_old_processor_finds_the_same_unusual_points():
    # Two points stand apart, each with a leverage of just 4/n, so the last bit decides.
    script = """
import numpy as np
from grader.stats.diagnostics import Diagnostics, as_leverage_point
for n in (8, 12, 20, 40):
    for far in range(2, 50):
        fit = Diagnostics(np.array([0.1] * (n - 2) + [far / 10] * 2), np.arange(n) / 10)
        print(as_leverage_point(fit.leverages[-1], n), fit.as_influential(n - 1))
"""
    here, old = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | processor).splitlines()
        for processor in ({}, {"OPENBLAS_CORETYPE": "Prescott"})
    )
    assert here == old
