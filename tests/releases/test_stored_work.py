"""What users stored with a release still opens. That release wrote each archive, for made-up people."""

import io
import json
import shutil
from pathlib import Path
from urllib.request import urlopen

import pytest
from exports import plain, save, scores, table
from support import serving

# The answer with an attachment was then sent to review, and is now read.
NOW = {"0001": 2.25, "0002": 2, "0003": "", "0004": 2.7, "0005": 2, "0006": 1}


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem, autouse=True)
def stored(request, run):
    shutil.unpack_archive(request.param)


def typed(folder):
    students = json.loads(Path(folder, "results.json").read_text(encoding="utf-8"))["students"]
    return {each["student"]: [answer["typed"] for answer in each["answers"]] for each in students}


@pytest.mark.parametrize("named", ["results", "week2.yaml"])
def test_a_class_opens_whole_and_each_changed_mark_is_listed(run, named):
    before = typed("results")
    done = run("grade", named)
    assert (typed("results"), scores()) == (before, NOW)
    assert table("results/changes.csv")[1:] == [["0005", "slope", "in review", "1"]]
    assert table("results/changed-totals.csv")[1:] == [["0005", "1", "2", "3", "3"]]
    for kept in ("with no solutions", "Only late work (1)", "Handed in nothing (1): '0007'"):
        assert kept in done.out
    assert "has changed" not in done.err and "--undo" not in done.out
    assert ["Student 2", "902", "0002"] in [row[:3] for row in table("results/gradebook-canvas.csv")]
    assert "Give the number." in Path("results/feedback/0001.html").read_text(encoding="utf-8")


def test_its_copy_of_the_homework_serves_when_the_files_have_gone(run):
    for name in ("week2.yaml", "cars.csv", "canvas.csv", "emailed.csv", "class.csv"):
        Path(name).unlink()
    for _ in range(2):
        assert "copy was used" in run("grade", "results").err
        assert scores() == NOW


def test_its_correction_outlasts_the_export_and_a_latecomer_can_be_undone(run):
    assert "correction still counts" in run("grade", "week2.yaml", "canvas.csv").err
    run("grade", "results", save(plain({"0007": ["-0.414", "", ""]}, ["slope", "r_squared", "ci"])))
    assert scores() == NOW | {"0007": 1}
    run("grade", "results", "--undo")
    assert scores() == NOW


def test_an_earlier_class_is_graded_where_it_is_or_brought_back(run):
    before = scores("results/earlier/week1-1")
    assert before == {"ann": 1.5, "bo": 0.5}
    assert run("grade", "results/earlier/week1-1").err == ""
    run("grade", "week1.yaml")
    assert scores() == before
    run("grade", "week2.yaml")
    assert scores() == NOW


def test_a_class_that_it_was_killed_while_moving_is_found(run):
    Path("results/.grader-unfinished-1/old").mkdir(parents=True)
    for name in (".grader-class.json", ".grader-spec", "feedback"):
        shutil.move(f"results/{name}", "results/.grader-unfinished-1/old")
    run("grade", "results")
    assert scores() == NOW


def test_a_hosted_set_keeps_its_answers_and_links(run):
    before, links = typed("set-results"), table("set/links.csv")
    for again in (["set-results"], ["set", "--out", "set-results"], ["set", "--out", "anew"]):
        assert run("grade", *again).code == 0
    assert typed("set-results") == typed("anew") == before
    assert scores("anew") == {"ann01": 2, "bob02": 1}
    with serving("set") as site:
        assert "2 of 2" in urlopen(site + links[1][-1].split("/", 3)[3]).read().decode()


def test_a_late_student_leaves_the_numbers_that_were_issued(run):
    before = table("set/key.csv")
    save([["student"], ["ann01"], ["bob02"], ["cy03"]], "pair.csv")
    assert run("generate", "week3.yaml", "--roster", "pair.csv", "--out", "set").code == 0
    assert table("set/key.csv")[:-1] == before


def test_copies_of_the_templates(run, monkeypatch):
    mine = ("--templates", "templates")
    assert run("grade", "week1.yaml", "week1.csv", "--out", "new", *mine).err.count("failed") == 0
    assert "about two or three" in Path("new/feedback/bo.html").read_text(encoding="utf-8")
    assert run("generate", "mpg", "--count", 1, "--pdf", "--out", "other", *mine).code == 0
    monkeypatch.setattr("sys.stdin", io.StringIO("-0.41\n"))
    assert "Correct" in run("check", "mpg", *mine).out
    with serving(*mine) as site:
        assert "Read as −0.41" in urlopen(f"{site}problem/mpg?a1=-0.41&help10=4").read().decode()
        assert [urlopen(site + address).status for address in ("", "own")] == [200, 200]
