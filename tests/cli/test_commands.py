import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import write_sheet

import grader

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_new_user_follows_what_init_prints(run):
    printed = run("init", "class").out
    commands = [line.split()[1:] for line in printed.splitlines() if line.startswith("  grader")]
    solved, graded = (run(*command) for command in commands)
    assert "Answer: −2.136" in solved.out
    assert (graded.code, graded.err) == (0, "")
    assert "Graded 4 students" in graded.out
    assert {path.name for path in Path("class/results").glob("[!.]*")} == {
        "grades.csv",
        "results.json",
        "report.html",
        "feedback",
    }


def test_init_overwrites_nothing(run):
    Path("answers.csv").write_text("mine")
    assert run("init").code == 2
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_list(run):
    assert "mpg                   Speed and gas mileage" in run("list").out


def test_solve_as_json(run):
    (problem,) = json.loads(run("solve", "mpg", "--json").out)["problems"]
    assert problem["answers"]["line"] == {"intercept": 410 / 7, "slope": -29 / 70}


def test_solve_shows_prompts_and_working(run):
    printed = run("solve", "mpg").out
    assert "Find the predicted gas mileage (in mpg) when speed is 75 mph. Give at least two" in printed
    assert "b1 = Sxy / Sxx = −725 / 1750 = −0.41429" in printed


def test_json_the_file_and_the_python_api_agree(run):
    arguments = EXAMPLES / "homework.yaml", EXAMPLES / "answers.csv"
    printed = json.loads(run("grade", *arguments, "--json").out)
    assert list(Path().iterdir()) == []
    run("grade", *arguments, "--out", "out", "--no-feedback")
    assert not Path("out/feedback").exists()
    assert printed == json.loads(Path("out/results.json").read_text())
    assert printed == grader.grade(grader.load(arguments[0]), arguments[1]).to_dict()
    assert [student["score"] for student in printed["students"][:2]] == [25, 25]


def test_the_summary_says_what_is_waiting_and_where_the_files_are(run):
    done = run("grade", "car-price", write_sheet(".", [["student", "at5", "room"], ["a", "see photo", "A"]]))
    assert "1 answer needs your decision" in done.out
    assert str(Path("results/grades.csv")) in done.out
    assert "'room'" in done.err


@pytest.mark.parametrize(
    "arguments", [("solve", "mgp"), ("solve", "."), ("grade", "mpg", "gone.csv"), ("grade", "mpg", ".")]
)
def test_bad_input_exits_2_and_writes_nothing(run, arguments):
    done = run(*arguments)
    assert (done.code, done.out) == (2, "")
    assert done.err.startswith(arguments[-1])
    assert list(Path().iterdir()) == []


def test_redirected_output_keeps_its_minus_signs(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = subprocess.run([sys.executable, "-m", "grader", "solve", "mpg"], capture_output=True, check=True)
    assert "Answer: −0.4143" in done.stdout.decode("utf-8")
