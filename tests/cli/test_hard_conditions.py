"""The command in a process of its own, on a machine that is not helping."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import MPG, write_problem, write_sheet

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full, signals and resource limits")
GRADE = [sys.executable, "-m", "grader", "grade", "problem.yaml", "answers.csv"]


@pytest.fixture(autouse=True)
def homework(run):
    write_problem(".", {"data": MPG, "questions": ["slope"]})
    write_sheet(".", [["student", "slope"], ["Zoë", "−0.41"]])


def contents():
    return {path: path.read_bytes() for path in Path("results").rglob("*") if path.is_file()}


def test_a_locale_that_is_not_utf8():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(GRADE, env=os.environ | ascii_only, check=True, capture_output=True)
    (page,) = Path("results/feedback").iterdir()
    assert "Feedback for Zoë" in page.read_text(encoding="utf-8")


def test_no_room_for_the_output():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*GRADE, "--json"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "The output: No space left on device.\n")


def test_no_room_for_the_files_leaves_the_last_results(run):
    import resource

    run(*GRADE[3:])
    before = contents()
    done = subprocess.run(
        GRADE,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert (done.returncode, contents()) == (2, before)
    assert "nothing was changed" in done.stderr


def test_ctrl_c_while_pages_are_written_leaves_the_last_results(run):
    run(*GRADE[3:])
    before = contents()
    write_sheet(".", [["student", "slope"], *([f"s{number}", "-0.41"] for number in range(20_000))])
    with subprocess.Popen(GRADE, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while process.poll() is None and not any(Path("results").glob(".grader-unfinished-*/new/feedback/*")):
            os.sched_yield()
        os.killpg(process.pid, signal.SIGINT)
        said = process.stderr.read()
    assert (process.returncode, contents()) == (130, before)
    assert "Traceback" not in said
