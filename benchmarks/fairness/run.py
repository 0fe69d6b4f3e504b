"""Marks simulated students with the engine and with fixed tolerances, and prints how often each errs."""

import argparse
from collections import defaultdict
from random import Random

from markers import mark_by_engine, mark_by_tolerance
from questions import SHEETS
from report import Marked, disagreement, table
from submissions import simulate_class

from problems import draw_problem

TOLERANCES = (0.001, 0.005, 0.01, 0.05)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="default: %(default)s")
    parser.add_argument("--datasets", type=int, default=100, metavar="N", help="default: %(default)s")
    parser.add_argument("--show", action="store_true", help="list what the engine marked against its label")
    options = parser.parse_args()
    if options.datasets < 1:
        parser.error("--datasets must be at least 1")
    print(f"# Simulated students on {options.datasets} data sets, seed {options.seed}\n")
    for title in SHEETS:
        benchmark_sheet(title, seed=options.seed, datasets=options.datasets, show=options.show)


def benchmark_sheet(title: str, *, seed: int, datasets: int, show: bool) -> None:
    print(f"## {title}\n")
    sheet = SHEETS[title]
    marked_by_rule: dict[str, list[Marked]] = defaultdict(list)
    for number in range(1, datasets + 1):
        # Each data set has its own seed, so a short run is the start of a long one.
        problem = draw_problem(Random(f"{seed} {number}"))
        submissions = simulate_class(problem, sheet, Random(f"{seed} {number} {title}"))
        marks = mark_by_engine(problem, sheet, submissions)
        for submission in submissions:
            for answer in submission.answers:
                marked_by_rule["grader"].append((answer, marks[submission.name, answer.question]))
                for tolerance in TOLERANCES:
                    rule = f"{tolerance * 100:g}% tolerance"
                    marked_by_rule[rule].append((answer, mark_by_tolerance(answer, tolerance)))
            if show and (listing := disagreement(f"Data set {number}", problem, submission, marks)):
                print(listing)
    print(table(marked_by_rule), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
