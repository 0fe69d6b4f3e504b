"""Marks simulated students with the engine and with fixed tolerances, and prints how often each errs."""

import argparse
from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random

from markers import mark_by_engine, mark_by_tolerance
from measures import MarkedSheet
from questions import SHEETS
from report import SheetsByRule, disagreement, ordinary_table, unusual_table
from submissions import Kind, Submission, simulate_class
from unusual import simulate_unusual

from problems import Problem, draw_problem

TOLERANCES = (0.001, 0.005, 0.01, 0.05)
TITLES = {title.split()[0].lower(): title for title in SHEETS}
KINDS = {kind.value: {kind} for kind in Kind} | {"unusual": set(Kind) - {Kind.ORDINARY}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="default: %(default)s")
    parser.add_argument("--datasets", type=int, default=100, metavar="N", help="default: %(default)s")
    parser.add_argument("--questions", choices=TITLES, help="one question set; default: all three")
    parser.add_argument(
        "--kinds",
        nargs="+",
        choices=KINDS,
        default=list(KINDS),
        help="the simulated students, where unusual means all but ordinary; default: all",
    )
    parser.add_argument("--show", action="store_true", help="list what the engine marked against its label")
    options = parser.parse_args()
    if options.datasets < 1:
        parser.error("--datasets must be at least 1")
    kinds = [kind for kind in Kind if any(kind in KINDS[name] for name in options.kinds)]
    print(f"# Simulated students on {options.datasets} data sets, seed {options.seed}\n")
    results = {
        title: benchmark_sheet(title, kinds, seed=options.seed, datasets=options.datasets, show=options.show)
        for title in ([TITLES[options.questions]] if options.questions else SHEETS)
    }
    print(f"## Guesses, invented numbers, blunders and mistyped data\n\n{unusual_table(results)}")


def benchmark_sheet(
    title: str, kinds: Collection[Kind], *, seed: int, datasets: int, show: bool
) -> SheetsByRule:
    if show or Kind.ORDINARY in kinds:
        print(f"## {title}\n")
    sheet = SHEETS[title]
    sheets_by_rule: dict[str, list[MarkedSheet]] = defaultdict(list)
    for number in range(1, datasets + 1):
        # Each data set has its own seed, so a short run is the start of a long one.
        problem = draw_problem(Random(f"{seed} {number}"))
        class_seed = f"{seed} {number} {title}"
        submissions = [each for kind in kinds for each in _simulate(kind, problem, sheet, class_seed)]
        marks = mark_by_engine(problem, sheet, submissions)
        for submission in submissions:
            marked = [(answer, marks[submission.name, answer.question]) for answer in submission.answers]
            sheets_by_rule["grader"].append((submission, marked))
            for tolerance in TOLERANCES:
                by_tolerance = [(each, mark_by_tolerance(each, tolerance)) for each in submission.answers]
                sheets_by_rule[f"{tolerance * 100:g}% tolerance"].append((submission, by_tolerance))
            if show and (listing := disagreement(f"Data set {number}", problem, sheet, submission, marked)):
                print(listing)
    if Kind.ORDINARY in kinds:
        print(ordinary_table(sheets_by_rule), end="\n\n", flush=True)
    return sheets_by_rule


def _simulate(kind: Kind, problem: Problem, sheet: Sequence[str], seed: str) -> list[Submission]:
    """Each kind has its own random stream, so its students are the same whichever others are run."""
    if kind == Kind.ORDINARY:
        return simulate_class(problem, sheet, Random(seed))
    return simulate_unusual(kind, problem, sheet, Random(f"{seed} {kind}"))


if __name__ == "__main__":
    main()
