"""A mark is the same on every platform."""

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
