"""Times whole commands against baseline.py, the script that an instructor would write."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory, mkdtemp
from urllib.parse import urlencode

import baseline
import classes
import numpy as np
from measuring import GRADER, request_seconds, seconds, seconds_and_megabytes, serving

BASELINE = [sys.executable, baseline.__file__]
_CLASS_FOR_LONG_DATA = 200

# Our work and its seconds, what it is held against and its seconds, and the most that their ratio should be.
Row = tuple[str, float, str, float, float]


def typical(*command: object) -> float:
    return median(seconds(*command) for _ in range(3))


def grading(folder: Path) -> list[object]:
    """Into a new folder, so that nothing is left from an earlier run."""
    return [*GRADER, "grade", folder / "set", folder / "ours.csv", "--out", mkdtemp(dir=folder)]


def their_grading(folder: Path) -> list[object]:
    return [*BASELINE, "grade", folder / "theirs.csv", mkdtemp(dir=folder)]


def issue(folder: Path, count: int, seed: int) -> None:
    spec = classes.write_mileage_problem(folder / "mpg.yaml")
    roster = classes.write_rows(
        folder / "roster.csv", [["student"], *([f"s{each}"] for each in range(count))]
    )
    seconds(*GRADER, "generate", spec, "--roster", roster, "--out", folder / "set", "--seed", seed)
    classes.write_both_sheets(folder, seed)


def a_class(folder: Path, seed: int) -> Iterator[Row]:
    issue(folder, 1000, seed)
    ours, plots = (
        median(seconds(*grading(folder)) for _ in range(3)),
        seconds(*their_grading(folder), "--plot"),
    )
    yield "Grade 1,000 students, with pages and plots", ours, "baseline with plots", plots, 1 / 15
    handouts = [*GRADER, "generate", "mpg", "--count", 200, "--seed", seed, "--out"]
    ours = median(seconds(*handouts, mkdtemp(dir=folder)) for _ in range(3))
    theirs = median(seconds(*their_grading(folder)) for _ in range(3))
    yield "Generate 200 handouts for `mpg`", ours, "baseline, 1,000 students, no plots", theirs, 1.5


def a_large_class(folder: Path, seed: int) -> Iterator[Row]:
    issue(folder, 10_000, seed)
    ours, theirs = seconds(*grading(folder), "--no-feedback"), seconds(*their_grading(folder))
    yield "Grade 10,000 students, no pages", ours, "baseline without plots", theirs, 3


def starting(folder: Path, seed: int) -> Iterator[Row]:
    scipy = typical(sys.executable, "-c", "import scipy.stats")
    yield "`grader solve mpg`", typical(*GRADER, "solve", "mpg"), "`import scipy.stats`", scipy, 1
    yield "`grader --help`", typical(*GRADER, "--help"), "`import scipy.stats`", scipy, 0.3


def the_browser(folder: Path, seed: int) -> Iterator[Row]:
    """Thirty students each fill in the nine answers, and check after every one."""
    random, checks, static = np.random.default_rng(seed), [], []
    with serving(classes.write_mileage_problem(folder / "mpg.yaml")) as server:
        request_seconds(server, "/problem/mpg")
        for _ in range(30):
            answers = {}
            for number, text in enumerate(
                classes.typed(classes.by_hand((baseline.X, baseline.Y), random)), 1
            ):
                answers[f"a{number}"] = text
                checks.append(request_seconds(server, f"/problem/mpg?{urlencode(answers)}"))
                static.append(request_seconds(server, "/"))
    for name, average in (("median", median), ("mean", fmean)):
        yield f"One check in the browser, {name}", average(checks), "the home page", average(static), 5


def more_students(folder: Path, seed: int) -> Iterator[tuple[str, list[object]]]:
    for count in (10_000, 100_000):
        (own := folder / str(count)).mkdir()
        classes.write_large_set(own, count, seed)
        classes.write_both_sheets(own, seed)
        yield f"{count:,} students with their own data, no pages", [*grading(own), "--no-feedback"]


def more_points(folder: Path, seed: int) -> Iterator[tuple[str, list[object]]]:
    for points in (1000, 10_000, 100_000):
        (own := folder / str(points)).mkdir()
        spec = classes.write_long_problem(own, points, _CLASS_FOR_LONG_DATA, seed)
        command = [*GRADER, "grade", spec, own / "ours.csv", "--out", own / "results"]
        yield f"{points:,} data points, {_CLASS_FOR_LONG_DATA} students, with pages", command


RATIOS = {each.__name__: each for each in (a_class, a_large_class, starting, the_browser)}
SCALING = {each.__name__: each for each in (more_students, more_points)}


def print_ratios(name: str, folder: Path, seed: int) -> None:
    for work, ours, peer, theirs, target in RATIOS[name](folder, seed):
        print(
            f"| {work} | {ours:.3g} | {peer} | {theirs:.3g} | {ours / theirs:.2g} | {target:.2g} |",
            flush=True,
        )


def print_scaling(name: str, folder: Path, seed: int) -> None:
    for work, command in SCALING[name](folder, seed):
        taken, megabytes = seconds_and_megabytes(*command)
        page = max(each.stat().st_size for each in Path(command[command.index("--out") + 1]).rglob("*.html"))
        print(f"| {work} | {taken:.1f} | {megabytes:.0f} | {page / 1000:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*RATIOS, *SCALING], default=[*RATIOS, *SCALING])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    ratios = (
        "| Work | Seconds | Against | Seconds | Our time ÷ theirs | Target |\n|---|---:|---|---:|---:|---:|"
    )
    scaling = "\n| Grading | Seconds | Peak memory, MB | Largest page, kB |\n|---|---:|---:|---:|"
    for heading, parts, print_rows in ((ratios, RATIOS, print_ratios), (scaling, SCALING, print_scaling)):
        if names := [name for name in parts if name in options.only]:
            print(heading)
        for name in names:
            with TemporaryDirectory() as folder:
                print_rows(name, Path(folder), options.seed)


if __name__ == "__main__":
    main()
