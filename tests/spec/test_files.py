import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import textbook

import grader
from grader.spec.loading import bundled_problems

DATA = "data: {x: [1, 2, 3, 4], y: [2, 3, 7, 8]}\n"


def load(tmp_path, text, name="p.yaml"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return grader.load(tmp_path / name)


def faults(tmp_path, text):
    with pytest.raises(grader.InputError) as caught:
        load(tmp_path, text)
    return [str(fault).removeprefix(str(tmp_path / "p.yaml")).lstrip(",: ") for fault in caught.value.faults]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            DATA + "questions:\n  - slop",
            "line 3: 'slop' is not a question that can be asked. Did you mean 'slope'?",
        ),
        (DATA + "questions: [r]\ntitel: a", "line 3: 'titel' is not a known key. Did you mean 'title'?"),
        (
            DATA + "questions: [{ask: r, pionts: 2}]",
            "line 2: 'pionts' is not a known key. Did you mean 'points'?",
        ),
        (
            DATA + "marking: {parshal: 1}\nquestions: [r]",
            "line 2: 'parshal' is not a known key. Did you mean 'partial'?",
        ),
        (DATA + "questions: [r]\nquestions: [s]", "line 3: the key 'questions' is repeated from line 2"),
        (DATA + "questions:\n- r\n- {id: R, ask: s}", "line 4: the question id 'R' is repeated"),
        (DATA + "questions: [{id: student, ask: s}]", "line 2: the id 'student' is kept"),
        (DATA + "questions: []", "line 2: there is no list of questions"),
        (DATA + "questions: [predict]", "line 2: 'predict' needs a value of x"),
        (DATA + "questions: [{ask: r, at: 2}]", "line 2: 'r' takes no 'at'"),
        (DATA + "questions: [{ask: residual, at: 9}]", "line 2: there is no point at x = 9"),
        (DATA + "level: 95\nquestions: [r]", "line 2: 95 is out of range. Give a level such as 0.95"),
        (DATA + "story: It is {slop}.\nquestions: [r]", "line 2: {slop} is not a number of this problem"),
        (DATA + "story: '![a](gone.png)'\nquestions: [r]", "line 2: there is no image file 'gone.png'"),
        (DATA + "given: {r: 0.5}\nquestions: [r]", "line 2: the problem has both"),
        (DATA + "title: a: b\nquestions: [r]", "line 2: this is not valid YAML"),
        ("data:\n  x: [1, 2, 3]\n  y: [1, 2]\nquestions: [r]", "line 3: x has 3 values and y has 2"),
        ("data:\n  x: [1,\n    two]\n  y: [1, 2]\nquestions: [r]", "line 3: 'two' is not a number"),
        ("data: {x: [1, .nan], y: [1, 2]}\nquestions: [r]", "line 1: '.nan' is not a number"),
        ("data: {x: [1, 1e999], y: [1, 2]}\nquestions: [r]", "line 1: '1e999' is past the limit"),
        ("data: {x: [5, 5], y: [1, 2]}\nquestions: [r]", "line 1: x is constant"),
        ("data: gone.csv\nquestions: [r]", "line 1: there is no data file 'gone.csv'"),
        (
            "data: {x: [1, 2], y: [1, 3]}\nquestions: [t_slope]",
            "line 2: 't_slope' has no value when there are only two",
        ),
        (
            "data: {x: [1, 2], y: [1, 3]}\nquestions: [slope_ci]",
            "line 2: 'slope_ci' has no value when there are only two",
        ),
        ("data: {x: [1, 2, 3], y: [2, 4, 6]}\nquestions: [p_slope]", "exactly on a line"),
        (
            "data: {x: [1, 2, 3], y: [4, 4, 4]}\nquestions: [r]",
            "line 2: 'r' has no value when every y is the same",
        ),
        (
            "given: {r: 0.8, sd_x: 4}\nquestions: [slope]",
            "line 2: 'slope' cannot be found from what is given. Add sd_y",
        ),
        (
            "given: {r_squared: 0.6, sd_x: 4, sd_y: 2, mean_x: 1, mean_y: 2}\nquestions: [line]",
            "rises or falls",
        ),
        ("given: {r: 1.2}\nquestions: [r_squared]", "line 1: r is 1.2, but it must be from -1 to 1"),
        ("given: {sd_x: -4}\nquestions: [sd_x]", "sd_x is -4, but it must be at least 0"),
        ("given: {n: 2, r: 0.5}\nquestions: [t_r]", "two points always lie on a line"),
        ("given: {n: 6.5}\nquestions: [df]", "must be a whole number"),
        ("given: {r: 0.8, r_squared: 0.30}\nquestions: [r]", "the other statistics make it 0.64"),
        ("given: {r: 0.8, slope: -2}\nquestions: [r]", "they share one sign"),
        ("given: {sxx: 4, syy: 9, sxy: 7}\nquestions: [slope]", "make r 1.167, which is impossible"),
        ("given: {sdx: 4}\nquestions: [sd_x]", "Did you mean 'sd_x'?"),
        ("questions: [r]", "line 1: the problem has no numbers"),
        ("", "this is not one problem or assignment"),
        ("problems: [mgp]", "line 1: there is no such file or bundled problem as 'mgp'. Did you mean 'mpg'?"),
        ("problems: [mpg, mpg]", "the problem id 'mpg' is repeated"),
        ("problems: [p.yaml]", "is an assignment"),
    ],
)
def test_a_fault_has_its_line_and_a_remedy(tmp_path, text, expected):
    (fault,) = faults(tmp_path, text)
    assert expected in fault


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ("1,5, 2,5, 3,5", "2,1, 4,3, 6,2"),
        ("1,5, 2, 3,5", "2,1, 4,3, 6"),
        ("1,5, 2,5, 3,5", "2, 4, 7"),
        ("18,500, 16,200, 9,950", "1,200, 1,500, 1,900"),
        ("1,000,2,000,3,500", "1,200,1,500,1,900"),
    ],
)
def test_commas_inside_the_numbers_of_a_list(tmp_path, x, y):
    (fault,) = faults(tmp_path, f"data:\n  x: [{x}]\n  y: [{y}]\nquestions: [r]")
    assert fault.startswith("line 2: it is not clear whether")


@pytest.mark.parametrize(
    ("x", "y"), [("1,2,3,4", "2,3,7,8"), ("1,2, 3, 4", "2, 3, 7, 8"), ("1,2,3,\n    4", "2,3,7,\n    8")]
)
def test_lists_need_no_spaces(tmp_path, x, y):
    assignment = load(tmp_path, f"data:\n  x: [{x}]\n  y: [{y}]\nquestions: [sum_x]")
    assert grader.solve(assignment)["problems"][0]["answers"] == {"sum_x": 10}


COPIERS = """
x: {name: machines serviced, unit: copiers}
y: {name: service time, unit: minutes}
data: d.csv
questions: [slope]
"""
CALLS = "\n20,2\n60,4\n46,3\n41,2\n12,1\n137,10\n"


def test_a_data_files_headings_may_be_the_units(tmp_path):
    (tmp_path / "d.csv").write_text("minutes,copiers" + CALLS)
    slope = grader.solve(load(tmp_path, COPIERS))["problems"][0]["answers"]["slope"]
    assert slope == pytest.approx(textbook({"x": [2, 4, 3, 2, 1, 10], "y": [20, 60, 46, 41, 12, 137]}).b)


def test_a_doubtful_heading_stops_the_run_but_not_a_set_that_was_issued(run):
    Path("p.yaml").write_text(COPIERS)
    Path("d.csv").write_text("x,y" + CALLS)
    assert run("generate", "p.yaml", "--count", 1, "--out", "set").code == 0
    key = grader.solve(grader.load("set"), "1")
    for path in Path().rglob("*d.csv"):
        path.write_text("minutes,count" + CALLS)
    done = run("solve", "p.yaml")
    assert (done.code, "d.csv, row 1: the heading 'minutes'" in done.err) == (2, True)
    assert grader.solve(grader.load("set"), "1") == key


def test_a_file_needs_no_answer_about_where_its_headings_end(tmp_path):
    (tmp_path / "d.csv").write_text("Some Long First Second\n1 2\n2 4\n4 8\n")
    assert grader.solve(load(tmp_path, COPIERS))["problems"][0]["answers"] == {"slope": 2}


def test_all_faults_come_at_once_in_order(tmp_path):
    text = "titel: a\ndata: {x: [1, 2], y: [1, 3]}\nquestions:\n- slop\n- t_slope\n- r\n- r\n"
    assert [fault.split(":")[0] for fault in faults(tmp_path, text)] == [
        "line 1",
        "line 4",
        "line 5",
        "line 7",
    ]


ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * 5_000_001, "5 MB"),
        (ALIASES, "5 MB"),
        ("a: " + "[" * 50, "20 deep"),
        (f"data: {{x: [{'1,' * 100_001}], y: [1]}}\nquestions: [r]", "100,000 points"),
        (DATA + f"questions: [{'r,' * 201}]", "limit of 200"),
    ],
    ids=["size", "aliases", "depth", "points", "questions"],
)
def test_limits(tmp_path, text, limit):
    (fault,) = faults(tmp_path, text)
    assert limit in fault


def test_scalars_mean_what_they_say(tmp_path):
    text = "id: 001234\ntitle: no\ndata: {x: [1e-3, 0.002, 010], y: [1, 2, 3]}\n"
    text += "questions: [{id: 1.10, ask: sum_x}]"
    assignment = load(tmp_path, text)
    assert assignment.title == "no"
    assert grader.solve(assignment)["problems"] == [{"id": "001234", "answers": {"1.10": 10.003}}]


def test_a_problem_copied_from_a_web_page(tmp_path):
    lines = ["```yaml", "title:~10~mph", "data:", "~~x: [1,~2, 3]", "~~y: [2, 4, 6]", "questions:", "-~slope"]
    path = tmp_path / "copied.yaml"
    path.write_text("\r\n".join([*lines, "```"]).replace("~", "\u00a0"), encoding="utf-8", newline="")
    assignment = grader.load(path)
    assert assignment.title == "10\u00a0mph"
    assert grader.solve(assignment)["problems"][0]["answers"] == {"slope": 2}


def test_tags_run_nothing(tmp_path):
    assert load(tmp_path, DATA + "title: !!python/name:os.system hello\nquestions: [r]").title == "hello"


def test_an_assignment_passes_its_marking_down(tmp_path):
    load(tmp_path, DATA + "marking: {partial: 0.1}\nquestions: [r]", "own.yaml")
    problems = load(tmp_path, "marking: {partial: 0.3, blank: 0.2}\nproblems: [mpg, own.yaml]").problems
    markings = [problem.questions[0].marking for problem in problems]
    assert [(each.partial, each.blank) for each in markings] == [(0.3, 0.2), (0.1, 0.2)]


def test_the_json_schema_accepts_good_files_and_refuses_bad_ones(run):
    validator = jsonschema.Draft202012Validator(json.loads(run("schema").out))
    for path in bundled_problems().values():
        validator.validate(yaml.safe_load(path.read_text(encoding="utf-8")))
    validator.validate({"problems": ["mpg"], "marking": {"tolerance": "1%"}})
    validator.validate({"data": "cars.csv", "x": "speed", "questions": ["r"]})
    assert not validator.is_valid({"questions": ["slop"]})
    assert not validator.is_valid({"questions": ["r"], "titel": "a"})
