"""What users stored with a release still opens. Each archive was written by that release."""

import io
import json
import shutil
from pathlib import Path
from urllib.request import urlopen

import pytest
from support import serving


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem, autouse=True)
def stored(request, run):
    shutil.unpack_archive(request.param)


def scores(folder):
    students = json.loads(Path(folder, "results.json").read_text(encoding="utf-8"))["students"]
    return [[answer["score"] for answer in each["answers"]] for each in students]


def test_a_set_is_graded_as_before_into_its_old_results(run):
    before = scores("results")
    assert run("grade", "set", "answers.csv", "--out", "results").code == 0
    assert scores("results") == before


def test_a_late_student_gets_the_questions_that_the_set_was_issued_with(run):
    before = Path("set/key.csv").read_text(encoding="utf-8-sig").splitlines()
    Path("class.csv").write_text("student\n001\n002\n003\n")
    assert run("generate", "bird-wings", "--roster", "class.csv", "--out", "set").code == 0
    assert Path("set/key.csv").read_text(encoding="utf-8-sig").splitlines()[:3] == before


def test_the_starter_problem(run):
    assert run("grade", "own/problem.yaml", "own/answers.csv").code == 0


def test_copies_of_the_templates(run, monkeypatch):
    mine = ("--templates", "templates")
    assert run("grade", "set", "answers.csv", "--out", "new", *mine).err.count("failed") == 0
    assert "six or so" in Path("new/feedback/002.html").read_text(encoding="utf-8")
    assert "six or so" in Path("new/report.html").read_text(encoding="utf-8")
    assert run("generate", "mpg", "--count", 1, "--pdf", "--out", "other", *mine).code == 0
    monkeypatch.setattr("sys.stdin", io.StringIO("-0.41\n"))
    assert "Correct" in run("check", "mpg", *mine).out
    with serving(*mine) as site:
        assert "Read as −0.41" in urlopen(f"{site}problem/mpg?a1=-0.41&help10=4").read().decode()
        assert [urlopen(site + address).status for address in ("", "own")] == [200, 200]
