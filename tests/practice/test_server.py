import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from threading import Barrier
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import yaml


def get(address, **options):
    try:
        response = build_opener(ProxyHandler({})).open(Request(address, **options), timeout=60)
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, unescape(response.read().decode())


def test_a_hundred_clients_at_once(site):
    together = Barrier(100)

    def client(number):
        together.wait()
        checks = [f"problem/mpg?a1=-0.41&a2={50 + number / 7:.2f}", f"problem/mpg?numbers={number}&a1=1", ""]
        return [get(site + path) for path in checks]

    with ThreadPoolExecutor(100) as pool:
        visits = list(pool.map(client, range(100)))
    assert {status for visit in visits for status, _ in visit} == {200}
    assert all(f"Read as {50 + number / 7:.2f}." in visit[0][1] for number, visit in enumerate(visits))


@pytest.mark.parametrize(
    ("path", "options", "status"),
    [
        ("problem/gone", {}, 404),
        ("problem/mpg.yaml", {}, 404),
        ("problem/..%2Fpyproject.toml", {}, 404),
        ("problem/mpg?numbers=x", {}, 404),
        ("problem/mpg?help1=9", {}, 400),
        ("problem/mpg?a1=" + "1" * 100_000, {}, 414),
        ("problem/mpg", {"data": b"a1=1"}, 405),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_a_clear_refusal(site, path, options, status):
    code, page = get(site + path, **options)
    assert (code, "That did not work" in page) == (status, True)


def test_another_host_name_is_refused(site):
    assert get(site, headers={"Host": "other.test"})[0] == 400


def own(site, **fields):
    return get(site + "own/work?" + urlencode({"ask": "slope", **fields}))


@pytest.mark.parametrize(
    "pasted",
    [
        "1.5 10\n2 30\n4 35",
        "1.5,10\r\n2,30\r\n\r\n4,35",
        "Speed (mph)  Gas mileage\n1.5, 10\n2, 30\n4, 35",
        "y\tx\n10\t1,5\n30\t2\n35\t4",
        "1,5 10\n2 30\n4 35",
        "| x | y |\n|---|---|\n| 1.5 | 10 |\n| 2 | 30 |\n| 4 | 35 |",
        "Hours studied: 1.5, 2, 4\nScore: 10, 30, 35",
        "Score (y)\tHours (x)\n10\t1.5\n30\t2\n35\t4",
        "n\tScore\tHours\n1\t10\t1.5\n2\t30\t2\n3\t35\t4",
        "Score, y 10 30 35\nHours, x 1.5 2 4",
        "(1.5, 10), (2, 30),\n(4,35)",
        "x: 1.5,2,4\ny: 10,30,35",
        "1.5,10\n2, 30\n4 ,35",
        "y 10 30 35\nx 1.5 2 4",
    ],
)
def test_data_as_people_paste_them(site, pasted):
    assert yaml.safe_load(own(site, data=pasted, x="Hours", y="Score", download=1)[1])["data"] == {
        "x": [1.5, 2, 4],
        "y": [10, 30, 35],
    }


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "there are no numbers yet"),
        ({"data": "1 2\n2 oops\n3 4"}, "Row 2 of the data: 'oops' is not a number"),
        ({"data": "1 2 3\n4 5 6 7"}, "one row has 3 values and the other 4"),
        ({"data": "1 2\n1 3"}, "x is constant"),
        ({"data": "1 2\n2 3\n" * 251}, "limit of 500 points"),
        ({"data": "examples/answers.csv"}, "there are no rows with two numbers"),
        ({"r": "0.8", "sd_x": "4"}, "Add sd_y to the statistics"),
        ({"r": "8", "slope": "1"}, "it must be from -1 to 1"),
    ],
)
def test_a_faulty_own_problem_comes_back_with_the_reason(site, fields, expected):
    status, page = own(site, **fields)
    assert (status, expected in " ".join(page.split())) == (400, True)


def downloaded(site, address="own/work", **fields):
    query = urlencode({"ask": "slope", "download": 1, **fields})
    return yaml.safe_load(get(f"{site}{address}?{query}")[1])


def test_pasted_names_are_used_unless_others_are_typed(site):
    data = "Hours studied (h)\tExam score\n1\t52\n2\t56\n4\t64"
    problem = downloaded(site, data=data, y="mark")
    assert (problem["x"], problem["y"]) == ({"name": "Hours studied", "unit": "h"}, {"name": "mark"})
    assert downloaded(site, data="2019 2020\n1 5\n2 7\n4 8")["x"] == {"name": "2019 value"}
    right, turned = (
        own(
            site,
            data=data,
            ask="interpret_slope",
            a1=f"For each extra {x}, the predicted {y} increases by 4.",
        )[1]
        for x, y in (("hour studied", "exam score"), ("point of exam score", "hours studied"))
    )
    assert ("Score: <strong>1 of 1" in right, "Score: <strong>1 of 1" in turned) == (True, False)


@pytest.mark.parametrize(
    ("header", "names"),
    [("Age\tPrice\n", ["price", "age"]), ("", ["age", "price"]), ("A\tB\n", ["age", "price"])],
)
def test_a_swap_moves_typed_names_only_with_their_headings(site, header, names):
    problem = downloaded(
        site, "own/choose", data=header + "1\t9\n2\t7\n4\t2", x="age", y="price", swap="work"
    )
    assert (problem["data"]["x"], [problem[axis]["name"] for axis in "xy"]) == ([9, 7, 2], names)


def test_a_choice_is_not_applied_to_data_that_were_edited_since(site):
    data = "1 2,500\n2 3,250\n4 5,000"
    key = re.search(r'name="use" value="(\w+)"', own(site, data=data)[1])[1]
    assert get(f"{site}own/choose?" + urlencode({"data": data, "use": key}))[0] == 200
    status, page = get(f"{site}own/choose?" + urlencode({"data": data + "\n5 7,000", "use": key}))
    assert (status, page.count('name="use"')) == (400, 2)


def test_one_doubtful_reading_is_offered_to_confirm(site):
    status, page = own(site, data="1 2\n2 4\n3 5\n6 11")
    assert (status, page.count('name="use"'), "Is this what you meant?" in page) == (400, 1, True)


def test_a_long_paste_is_shown_in_short_with_what_was_not_used_as_text(site):
    data = "\n".join([*["<i>Title</i>"] * 8, *(f"{x}\t{x * x}" for x in range(1, 21))])
    with build_opener(ProxyHandler({})).open(f"{site}own?" + urlencode({"data": data})) as response:
        page = " ".join(response.read().decode().split())
    assert "<i>" not in page
    assert all(each in page for each in ("x starts with <strong>1<", "and 2 more", "15 more", "<td>400</td>"))


def test_statistics_as_people_type_them(site):
    given = downloaded(site, r="–0,8", sd_x="4", sd_y="$1,200", r_squared="64%")["given"]
    assert given == {"r": -0.8, "sd_x": 4, "sd_y": 1200, "r_squared": "64%"}
    assert own(site, r="0.8", sd_x="4", sd_y="1,200")[0] == 400


def test_summary_statistics(site):
    assert "Score: <strong>1 of 1" in own(site, r="0.8", sd_x="4", sd_y="10", a1="2", title="a: {b")[1]


def test_a_taken_port(site, run):
    done = run("serve", "--port", urlsplit(site).port)
    assert (done.code, "the port is taken" in done.err) == (2, True)


@pytest.mark.parametrize("name", ["mpg", "bird-wings", "explained-variation", "knee-height"])
def test_the_formula_stage_holds_no_number_of_the_problem(site, name):
    page = get(f"{site}problem/{name}?" + urlencode({f"help{number}": 2 for number in range(1, 12)}))[1]
    helps = re.findall(r'<div class="help">.*?<button', page, re.DOTALL)
    assert helps
    assert {number for each in helps for number in re.findall(r"<mn>(.*?)</mn>", each)} <= {
        "0",
        "1",
        "2",
        "±1",
    }


def test_new_numbers_are_not_offered_where_none_can_be_drawn(site):
    assert "New numbers" not in own(site, data="1 2\n2 4\n3 6")[1]
