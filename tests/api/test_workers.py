"""A large class is shared between processes, and nobody can tell from the results."""

import json
import os
import signal
import subprocess
import sys
import time
from random import Random

import psutil
import pytest
from support import MPG, write_problem, write_sheet

import grader
from grader.api import workers

SCRIPT = """
import io, json, sys, threading, loky, grader
from grader.api import workers
workers._WORTH_A_PROCESS, loky.cpu_count = 2, lambda: 2
{setup}
print("started")
results = grader.grade(grader.load("set"), "answers.csv")
results.write("shared")
print(json.dumps(results.to_dict()))
"""
SETUPS = {
    "a second thread, so no fork": "threading.Thread(target=threading.Event().wait, daemon=True).start()",
    "standard error is no file": "sys.stderr = io.StringIO()",
}


@pytest.fixture
def issued(tmp_path):
    """Twelve students with their own data, whose answers are rounded, a little off, far off or blank."""
    roster = write_sheet(tmp_path, [["student"], *([f"s{number}"] for number in range(12))], "roster.csv")
    random, asked = Random(1), ["slope", "intercept", "sd_y", "r", "r_squared", "s", "t_slope"]
    spec = grader.load(write_problem(tmp_path, {"data": MPG, "questions": asked}))
    issued = grader.generate(spec, tmp_path / "set", roster=roster, seed=1).issued
    rows = [["student", *asked]]
    for student in issued.record.students:
        key = grader.solve(issued, student)["problems"][0]["answers"]
        typed = [f"{key[each] * random.choice([1, 1, 1.003, 0.98, -1, 1.4]):.3f}" for each in asked]
        rows.append([student, *(each if random.random() < 0.9 else "" for each in typed)])
    write_sheet(tmp_path, rows)
    return issued


@pytest.fixture
def two_processes(monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS", 2)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)


def pages(folder):
    return {path.name: path.read_bytes() for path in (folder / "feedback").iterdir()}


def test_a_student_gets_the_same_marks_alone_as_in_a_class(issued, tmp_path, monkeypatch):
    together = grader.grade(issued, tmp_path / "answers.csv").to_dict()
    reasons = {answer["reason"] for student in together["students"] for answer in student["answers"]}
    assert reasons >= {"exact", "mistake", "unexplained", "empty"}
    monkeypatch.setattr("grader.api.marking._BYTES_A_BATCH", 1)
    assert grader.grade(issued, tmp_path / "answers.csv").to_dict() == together


@pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)
def test_a_script_without_a_main_guard_runs_once_and_gets_the_same_results(issued, tmp_path, setup):
    alone = grader.grade(issued, tmp_path / "answers.csv")
    alone.write(tmp_path / "alone")
    (tmp_path / "script.py").write_text(SCRIPT.format(setup=setup))
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    started, results = done.stdout.splitlines()
    assert (started, json.loads(results)) == ("started", alone.to_dict())
    assert pages(tmp_path / "shared") == pages(tmp_path / "alone")


def test_a_workers_input_error_names_the_line_and_nothing_is_written(issued, tmp_path, two_processes):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/feedback.html").write_text("<p>\n{{ student.nickname }}")
    results = grader.grade(issued, tmp_path / "answers.csv", templates=tmp_path / "own")
    with pytest.raises(grader.InputError, match=r"feedback.html, line 2: the template failed"):
        results.write(tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signal for a group of processes")
def test_ctrl_c_stops_every_process_without_a_traceback():
    script = """
import os, time, loky
from grader.api import workers
loky.cpu_count = lambda: 2
def wait():
    os.write(1, b"working\\n")
    time.sleep(60)
def job_for(batch):
    return wait
try:
    workers.in_batches(range(9000), job_for, 1000, lambda items, step: items, "")
except KeyboardInterrupt:
    print("stopped")
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes) as process:
        assert [process.stdout.readline() for _ in range(2)] == ["working\n"] * 2
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when the workers have gone too.
        assert process.communicate(timeout=20) == ("stopped\n", "")


def test_workers_end_when_their_parent_is_killed(tmp_path):
    script = """
import os, pathlib, time, loky
from grader.api import workers
loky.cpu_count = lambda: 2
def wait():
    pathlib.Path(str(os.getpid())).touch()
    time.sleep(120)
workers.in_batches(range(9000), lambda batch: wait, 1000, lambda items, step: items, "")
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.DEVNULL) as parent:
        while len(started := list(tmp_path.iterdir())) < 2:
            assert parent.poll() is None
            time.sleep(0.05)
        children = [psutil.Process(int(path.name)) for path in started]
        parent.kill()
    for _ in range(600):
        if not (children := list(filter(is_working, children))):
            break
        time.sleep(0.05)
    for each in children:
        each.kill()
    assert not children


def is_working(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
