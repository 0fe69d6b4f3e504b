"""Simulated classes, written in the layout that each program reads."""

import csv
import json
from collections.abc import Iterable
from pathlib import Path

import baseline
import numpy as np
import yaml
from scipy.special import stdtrit

ASKS = ["slope", "intercept", "r", "r_squared", "s", "se_slope", "t_slope", "slope_ci", "predict"]
Points = tuple[np.ndarray, np.ndarray]


def write_problem(path: Path, data: dict[str, list[float]] | str) -> Path:
    questions = [*ASKS[:-1], {"ask": "predict", "at": baseline.X_NEW}]
    path.write_text(yaml.safe_dump({"id": "mpg", "data": data, "questions": questions}))
    return path


def write_mileage_problem(path: Path) -> Path:
    return write_problem(path, {"x": baseline.X.astype(int).tolist(), "y": baseline.Y.astype(int).tolist()})


def by_hand(points: Points, random: np.random.Generator) -> dict[str, float]:
    """A simulated student, who rounds every step and gets one answer in five wrong."""
    (x, y), places = points, int(random.integers(2, 5))
    (sxx, sxy), (_, syy) = np.cov(x, y) * (len(x) - 1)
    work = {"slope": round(sxy / sxx, places), "r": round(sxy / np.sqrt(sxx * syy), places)}
    work["intercept"] = round(round(y.mean(), places) - work["slope"] * x.mean(), places)
    work["r_squared"] = round(work["r"] ** 2, places)
    work["s"] = round(
        np.sqrt(((y - work["intercept"] - work["slope"] * x) ** 2).sum() / (len(x) - 2)), places
    )
    se_slope = work["s"] / np.sqrt(sxx)
    # With many points it is so small that anyone would keep more decimals.
    se_places = max(places + 1, int(-np.log10(se_slope or 1)) + 2)
    work["se_slope"] = round(se_slope, se_places)
    work["t_slope"] = round(work["slope"] / (work["se_slope"] or 1), places)
    work["predict"] = round(work["intercept"] + work["slope"] * baseline.X_NEW, places)
    work["margin"] = round(stdtrit(len(x) - 2, 0.975), 3) * work["se_slope"]
    slips = np.where(random.random(len(work)) < 0.2, random.uniform(0.5, 1.5, len(work)), 1)
    work = {name: value * slip for (name, value), slip in zip(work.items(), slips, strict=True)}
    work |= {"ci_low": work["slope"] - work["margin"], "ci_high": work["slope"] + work["margin"]}
    return {name: round(value, se_places if name == "se_slope" else places) for name, value in work.items()}


def typed(work: dict[str, float]) -> list[str]:
    return [str(work.get(ask, f"({work['ci_low']}, {work['ci_high']})")) for ask in ASKS]


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> Path:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def write_answers(folder: Path, data: dict[str, Points], seed: int) -> dict[str, dict[str, float]]:
    """ours.csv, with each student working on their own entry of `data`."""
    random = np.random.default_rng(seed)
    work = {student: by_hand(points, random) for student, points in data.items()}
    write_rows(
        folder / "ours.csv", [["student", *ASKS], *([name, *typed(each)] for name, each in work.items())]
    )
    return work


def write_both_sheets(folder: Path, seed: int) -> None:
    """ours.csv and theirs.csv: the same answers, for the set in this folder."""
    issued = json.loads((folder / "set/variants.json").read_text())["students"]
    data = {
        name: tuple(np.array(each["mpg"]["data"][axis], float) for axis in "xy")
        for name, each in issued.items()
    }
    renamed = {"r2": "r_squared", "se": "se_slope", "t": "t_slope", "prediction": "predict"}
    rows = (
        [
            name,
            *(" ".join(map(str, column)) for column in data[name]),
            *(work[renamed.get(each, each)] for each in baseline.LABELS),
        ]
        for name, work in write_answers(folder, data, seed).items()
    )
    write_rows(folder / "theirs.csv", [["student", "x", "y", *baseline.LABELS], *rows])


def mileage_at(x: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return np.round(58.6 - random.uniform(0.3, 0.5) * x + random.normal(0, 2.8, len(x)), 1)


def write_large_set(folder: Path, count: int, seed: int) -> None:
    """Its data are drawn here, unchecked, since `grader generate` would take longer than all the rest."""
    random = np.random.default_rng(seed)
    x = [f"{value:g}" for value in baseline.X]
    students = {
        f"s{number}": {"mpg": {"data": {"x": x, "y": [f"{y:.1f}" for y in mileage_at(baseline.X, random)]}}}
        for number in range(count)
    }
    (folder / "set").mkdir()
    write_mileage_problem(folder / "set/spec.yaml")
    (folder / "set/variants.json").write_text(json.dumps({"format": 1, "students": students}))


def write_long_problem(folder: Path, points: int, students: int, seed: int) -> Path:
    """One long table for the whole class, and their answers."""
    random = np.random.default_rng(seed)
    x = np.round(random.uniform(50, 100, points), 1)
    y = mileage_at(x, random)
    write_rows(folder / "data.csv", [("x", "y"), *zip(x, y, strict=True)])
    write_answers(folder, {f"s{number}": (x, y) for number in range(students)}, seed)
    return write_problem(folder / "long.yaml", "data.csv")
