"""Times whole commands against baseline.py, the script that an instructor would write."""

import argparse
import csv
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import baseline
import numpy as np
from scipy import stats

PROBLEM = """
id: mpg
data: {x: [50, 60, 70, 80, 90, 100], y: [35, 38, 30, 24, 20, 18]}
questions: [slope, intercept, r, r_squared, s, se_slope, t_slope, slope_ci, {ask: predict, at: 85}]
"""
ASKS = ["slope", "intercept", "r", "r_squared", "s", "se_slope", "t_slope", "slope_ci", "predict"]
GRADER = [sys.executable, "-m", "grader"]
BASELINE = [sys.executable, baseline.__file__]
T_STAR = 2.776


def seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([str(each) for each in command], check=True, capture_output=True)
    return time.perf_counter() - start


def by_hand(y: np.ndarray, random: np.random.Generator) -> dict[str, float]:
    """A simulated student, who rounds every step and gets one answer in five wrong."""
    places, x = int(random.integers(2, 5)), baseline.X
    fit = stats.linregress(x, y)
    work = {"slope": round(fit.slope, places), "r": round(fit.rvalue, places)}
    work["intercept"] = round(round(y.mean(), places) - work["slope"] * x.mean(), places)
    work["r_squared"] = round(work["r"] ** 2, places)
    work["s"] = round(np.sqrt(((y - work["intercept"] - work["slope"] * x) ** 2).sum() / 4), places)
    work["se_slope"] = round(work["s"] / np.sqrt(1750), places + 1)
    work["t_slope"] = round(work["slope"] / work["se_slope"], places)
    work["predict"] = round(work["intercept"] + work["slope"] * baseline.X_NEW, places)
    work["margin"] = T_STAR * work["se_slope"]
    slips = np.where(random.random(len(work)) < 0.2, random.uniform(0.5, 1.5, len(work)), 1)
    work = {name: value * slip for (name, value), slip in zip(work.items(), slips, strict=True)}
    work |= {"ci_low": work["slope"] - work["margin"], "ci_high": work["slope"] + work["margin"]}
    return {name: round(value, places + (name == "se_slope")) for name, value in work.items()}


def write_sheets(folder: Path, data: dict[str, np.ndarray]) -> None:
    """The same answers, in the layout that each program reads."""
    random = np.random.default_rng(1)
    renamed = {"r2": "r_squared", "se": "se_slope", "t": "t_slope", "prediction": "predict"}
    with (
        (folder / "ours.csv").open("w", newline="") as ours,
        (folder / "theirs.csv").open("w", newline="") as theirs,
    ):
        our_rows, their_rows = csv.writer(ours), csv.writer(theirs)
        our_rows.writerow(["student", *ASKS])
        their_rows.writerow(["student", "x", "y", *baseline.LABELS])
        for student, y in data.items():
            work = by_hand(y, random)
            our_rows.writerow(
                [student, *(work.get(ask, f"({work['ci_low']}, {work['ci_high']})") for ask in ASKS)]
            )
            points = (" ".join(map(str, values)) for values in (baseline.X, y))
            their_rows.writerow(
                [student, *points, *(work[renamed.get(each, each)] for each in baseline.LABELS)]
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    count = parser.parse_args().students
    with TemporaryDirectory() as name:
        folder = Path(name)
        spec, issued, roster = folder / "mpg.yaml", folder / "set", folder / "roster.csv"
        spec.write_text(PROBLEM)
        roster.write_text("student\n" + "\n".join(f"s{number}" for number in range(count)))
        seconds(*GRADER, "generate", spec, "--roster", roster, "--out", issued, "--seed", 1)
        students = json.loads((issued / "variants.json").read_text())["students"]
        write_sheets(
            folder, {name: np.array(each["mpg"]["data"]["y"], float) for name, each in students.items()}
        )

        ours = [*GRADER, "grade", issued, folder / "ours.csv", "--out", folder / "ours"]
        theirs = [*BASELINE, "grade", folder / "theirs.csv", folder / "theirs"]
        without_plots, scipy = seconds(*theirs), seconds(sys.executable, "-c", "import scipy.stats")
        handouts = [*GRADER, "generate", "mpg", "--count", 200, "--out", folder / "200"]
        rows = [
            (
                f"Grade {count:,} students, with pages and plots",
                ours,
                "baseline with plots",
                seconds(*theirs, "--plot"),
            ),
            (
                f"Grade {count:,} students, no pages",
                [*ours, "--no-feedback"],
                "baseline without plots",
                without_plots,
            ),
            ("Generate 200 handouts", handouts, "baseline without plots", without_plots),
            ("`grader solve mpg`", [*GRADER, "solve", "mpg"], "`import scipy.stats`", scipy),
            ("`grader --help`", [*GRADER, "--help"], "`import scipy.stats`", scipy),
        ]
        print("| Work | Seconds | Against | Seconds | Our time ÷ theirs |\n|---|---:|---|---:|---:|")
        for work, command, peer, peer_time in rows:
            taken = seconds(*command)
            print(
                f"| {work} | {taken:.2f} | {peer} | {peer_time:.2f} | {taken / peer_time:.2f} |", flush=True
            )


if __name__ == "__main__":
    main()
