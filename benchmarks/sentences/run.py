"""Marks labelled sentences with `sentences: auto`, and prints how often the mark agrees with the label.

The dev files are model-written and model-labelled. The rules were tuned on them, so they guard against
regressions and overstate how well unseen sentences are marked.
"""

import argparse
import csv
import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import yaml

import grader


class Marked(NamedTuple):
    text: str
    # Each is "right", "partial" or "wrong", and the mark may be "review".
    label: str
    mark: str


def marked_sentences(path: Path) -> list[Marked]:
    cases = json.loads(path.read_text(encoding="utf-8"))["cases"]
    with TemporaryDirectory() as folder:
        return [marked for case in cases for marked in _mark_case(case, Path(folder))]


def _mark_case(case: dict[str, Any], folder: Path) -> Iterator[Marked]:
    problem, answers = folder / "problem.yaml", folder / "answers.csv"
    problem.write_text(yaml.safe_dump(case["problem"], allow_unicode=True), encoding="utf-8")
    ids = [question["id"] for question in case["problem"]["questions"]]
    sheets = {f"s{number:03}": sheet for number, sheet in enumerate(case["sheets"])}
    rows = [[name, *(sheet.get(each, {}).get("typed", "") for each in ids)] for name, sheet in sheets.items()]
    with answers.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["student", *ids], *rows])
    for student in grader.grade(grader.load(problem), answers).to_dict()["students"]:
        for answer in student["answers"]:
            labelled = sheets[student["student"]].get(answer["question"], {})
            if "label" in labelled:
                yield Marked(labelled["typed"], labelled["label"], _mark(answer))


def _mark(answer: dict[str, Any]) -> str:
    if answer["verdict"] == "review":
        return "review"
    return "right" if answer["score"] == answer["max_score"] else "partial" if answer["score"] else "wrong"


def figures(sentences: list[Marked]) -> dict[str, tuple[int, int]]:
    """Each figure as a count, and what it is out of."""
    decided = [each for each in sentences if each.mark != "review"]
    wrong, right = ([each.mark for each in sentences if each.label == label] for label in ("wrong", "right"))
    return {
        "decided": (len(decided), len(sentences)),
        "agree with the label": (sum(each.mark == each.label for each in decided), len(decided)),
        "wrong given full marks": (wrong.count("right"), len(wrong)),
        "right given zero": (right.count("wrong"), len(right)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(Path(__file__).parent.glob("*.json")))
    parser.add_argument("--show", action="store_true", help="list what was marked against its label")
    options = parser.parse_args()
    for path in options.files:
        sentences = marked_sentences(path)
        print(path.name)
        for name, (count, total) in figures(sentences).items():
            print(f"  {name:24}{count:5} of {total:<5}{count / max(total, 1):7.1%}")
        for each in sentences:
            if options.show and each.mark not in (each.label, "review"):
                print(f"  {each.label}, marked {each.mark}: {each.text}")


if __name__ == "__main__":
    main()
