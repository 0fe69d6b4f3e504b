"""What holds for every reader, whatever is typed."""

import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import astuple
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.answers import (
    Asked,
    Number,
    Unreadable,
    Vocabulary,
    is_blank,
    read_interval,
    read_line,
    read_number,
)

read_intercept = partial(read_number, asked=Asked("intercept"))
read_slope_interval = partial(read_interval, asked=Asked("slope_ci"))
every_reader = pytest.mark.parametrize(
    "read", [read_number, read_interval, read_line, read_intercept, read_slope_interval]
)

FRAGMENTS = [
    *"0159.,-+*/^()=<>±%xy \n",
    "e",
    "1e99",
    "sqrt",
    " or ",
    " to ",
    " so ",
    "mpg",
    "\\frac{",
    "}",
    "∞",
    " the intercept is ",
    " and a slope of ",
    "k",
]
texts = st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)
sizes = st.from_regex(r"(0|[1-9][0-9]{0,4})(\.[0-9]{1,5})?", fullmatch=True)
decimals = st.builds(str.__add__, st.sampled_from(["", "-"]), sizes)


def values_in(fields):
    for field in fields:
        if isinstance(field, tuple):
            yield from values_in(field)
        elif isinstance(field, float):
            yield field


@every_reader
@given(text=texts, name=st.text(max_size=8))
def test_any_text_is_read_or_refused(read, text, name):
    with suppress(Unreadable):
        readings = read(text, Vocabulary((name,), ("mileage",), (name,)))
        assert readings
        assert all(abs(value) < 1e100 for reading in readings for value in values_in(astuple(reading)))


@given(decimals)
def test_a_decimal_is_first_read_as_itself(typed):
    assert read_number(typed)[0] == Number(float(typed), len(typed.partition(".")[2]))


@given(decimals, st.sampled_from(["b = {}", "about {} mpg", "**{}**", "${}$", "1/3 + 2 = {}", "[1] {}"]))
def test_decoration_changes_nothing(typed, template):
    assert read_number(template.format(typed)) == read_number(typed)


@given(decimals, sizes)
def test_the_commonest_shapes_are_read_as_the_grammar_reads_them(first, second):
    assert read_interval(f"({first}, {second})") == read_interval(f"[{first}; {second}]")
    assert read_line(f"y = {first} - {second}x") == read_line(f"yhat = {first} - {second}*x")


@every_reader
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1" * 5001, "too long"),
        ("y = " + "1+" * 200 + "1", "too long"),
        ("(" * 21 + "1" + ")" * 21, "brackets"),
        ("y = 1e999999999", "too large"),
        ("y = 1e-999999999", "too small"),
        ("y = 9^9^9", "too large"),
        ("y = 1e99*10", "too large"),
        ("y = 1/(2 - 2)", "divides by zero"),
    ],
    ids=lambda each: each[:16],
)
def test_limits(read, typed, reason):
    with pytest.raises(Unreadable, match=reason):
        read(typed)


@every_reader
@pytest.mark.parametrize(
    "piece", ["1", ".42", "1,", " ", "a ", "(1)", "1 (2), ", "x=", "*", "_", "\\sqrt{", "ﷺ"]
)
def test_long_repeats_are_dealt_with_quickly(read, piece):
    read_line("y = 1 + 2*x")
    started = time.process_time()
    with suppress(Unreadable):
        read(piece * (4999 // len(piece)) + "1")
    assert time.process_time() - started < 0.2


def test_plain_answers_do_not_load_the_parser():
    script = (
        "import sys; from grader.answers import read_interval, read_line, read_number;"
        "read_number('-1.250'); read_interval('(1, 2)'); read_line('y = 1 + 2x');"
        "sys.exit('lark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("text", ["", " \t\n", "\xa0\u200b\ufeff", "-", " – ", "—"])
def test_blank(text):
    assert is_blank(text)


@pytest.mark.parametrize("text", ["0", "-1", "?", ".", "--", "n/a"])
def test_not_blank(text):
    assert not is_blank(text)
