"""The rules being compared: the engine, through its public API, and fixed relative tolerances."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from submissions import Answer, Submission

import grader
from problems import Problem, as_printed


@dataclass(frozen=True)
class Mark:
    verdict: str
    diagnosis: str | None = None
    message: str = ""

    @property
    def accepted(self) -> bool:
        return self.verdict in ("correct", "follow_through")


Marks = dict[tuple[str, str], Mark]  # by student and question


def mark_by_tolerance(answer: Answer, tolerance: float) -> Mark:
    return Mark("correct" if answer.is_within(tolerance) else "incorrect")


def mark_by_engine(problem: Problem, sheet: Sequence[str], submissions: Sequence[Submission]) -> Marks:
    with TemporaryDirectory() as folder:
        spec_path, answers_path = Path(folder, "problem.yaml"), Path(folder, "answers.csv")
        spec_path.write_text(problem_yaml(problem, sheet), encoding="utf-8")
        with answers_path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, ["student", *sheet])
            writer.writeheader()
            writer.writerows(
                {"student": each.name} | {answer.question: answer.typed for answer in each.answers}
                for each in submissions
            )
        results = grader.grade(grader.load(spec_path), answers_path).to_dict()
    return {
        (student["student"], mark["question"]): Mark(mark["verdict"], mark["diagnosis"], mark["message"])
        for student in results["students"]
        for mark in student["answers"]
    }


def problem_yaml(problem: Problem, sheet: Sequence[str]) -> str:
    asked_at = dict.fromkeys(("predict", "mean_ci", "prediction_interval"), problem.predict_at)
    asked_at["residual"] = problem.residual_point[0]
    spec = {
        "id": "simulated",
        "level": problem.level,
        "data": {"x": list(map(as_printed, problem.x)), "y": list(map(as_printed, problem.y))},
        "questions": [
            {"ask": ask, "at": as_printed(asked_at[ask])} if ask in asked_at else ask for ask in sheet
        ],
    }
    return yaml.safe_dump(spec, sort_keys=False, default_flow_style=None)
