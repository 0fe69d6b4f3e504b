"""Runs that overlap, or are killed, lose nobody."""

import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from exports import RIGHT, WRONG, homework, plain, save, scores, table
from killing import killed

from grader.errors import InputError
from grader.sheets.transaction import locked, recover

# The command, which stops before the given rename and says so.
PAUSING = """
import itertools, pathlib, sys
from grader.cli import main
real, calls = pathlib.Path.replace, itertools.count()
def replace(*paths):
    if next(calls) == int(sys.argv[1]):
        print("paused", flush=True)
        sys.stdin.readline()
    return real(*paths)
pathlib.Path.replace = replace
sys.exit(main(sys.argv[2:]))
"""


def started(rename, *arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-c", PAUSING, str(rename), *map(str, arguments)], text=True, **pipes
    )


def contents(folder):
    paths = (path for path in Path(folder).rglob("*") if path.name != ".grader-lock")
    return {path: path.is_file() and path.read_bytes() for path in paths}


@pytest.mark.parametrize("earlier", [{}, {"a": 3}])
def test_a_second_run_waits_for_the_first(run, earlier):
    spec = homework()
    if earlier:
        run("grade", spec, save(plain({"a": RIGHT})))
    with started(3, "grade", spec, save(plain({"b": RIGHT}), "b.csv")) as first:
        assert first.stdout.readline() == "paused\n"
        with pytest.raises(InputError, match="another run"), locked(Path("results"), patience=0):
            pass
        with started(-1, "grade", spec, save(plain({"c": WRONG}), "c.csv")) as second:
            said = second.stderr.readline()
            first.communicate("\n")
            second.communicate()
    assert "waiting for another run" in said
    assert (first.returncode, second.returncode, scores()) == (0, 0, earlier | {"b": 3, "c": 0})


def test_a_killed_process_leaves_no_lock_and_the_whole_class(run):
    run("grade", homework(), save(plain({"a": RIGHT})))
    with started(5, "grade", "results", save(plain({"b": RIGHT}), "b.csv")) as process:
        assert process.stdout.readline() == "paused\n"
        process.kill()
    run("grade", "problem.yaml", save(plain({"c": WRONG}), "c.csv"))
    assert scores() == {"a": 3, "c": 0}


@pytest.mark.parametrize("name", ["hw", "next", "last"])
def test_a_kill_at_any_rename_leaves_the_old_folder(run, name):
    for each in ("last", "hw"):
        run("grade", homework(id=each), save(plain({each: WRONG})))
        save([["student", "question", "score"], [each, "slope", 1]], "results/decisions.csv")
    Path("results/grades.csv").write_text("edited")
    before, late = contents("results"), save(plain({"b": RIGHT}), "b.csv")
    for renames in count():
        if not killed(lambda: run("grade", homework(id=name), late), "results", renames):
            break
        killed(lambda: recover(Path("results")), "results", renames // 2)
        recover(Path("results"))
        assert contents("results") == before
    assert renames > 10
    assert scores() == {"b": 3} | ({} if name == "next" else {name: 1})


def test_a_set_survives_a_kill(run):
    generate = ["generate", homework(), "--out", "set", "--count"]
    run(*generate, 1)
    key = table("set/key.csv")
    for renames in (4, 9, 12):
        assert killed(lambda: run(*generate, 2), "set", renames)
        assert run("solve", "set", "--student", 1).code == 0
        assert table("set/key.csv") == key


def test_a_list_of_moves_cannot_reach_outside_its_folder(run):
    Path("results/.grader-unfinished-1").mkdir(parents=True)
    Path("results/.grader-unfinished-1/moves.json").write_text('[["taken", "../problem.yaml"]]')
    assert run("grade", homework(), save(plain({"a": RIGHT}))).code == 0
    assert Path("problem.yaml").exists()
