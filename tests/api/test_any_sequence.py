"""Random weeks in a results folder, against a model small enough to check by eye."""

import json
import shutil
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from exports import homework, plain, save
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from killing import killed

import grader

PLAIN = {"tolerance": "1%", "follow_through": 0, "partial": 0}
QUESTIONS = ["slope", "r_squared"]
RIGHT, WRONG = ["-0.414", "0.906"], ["7.1", "0.123"]
ROWS = st.tuples(*(st.sampled_from([RIGHT[at], WRONG[at], ""]) for at in range(2)))
SHEETS = st.dictionaries(st.sampled_from("abcde"), ROWS, min_size=1, max_size=4)
POINTS = st.sampled_from([(1, 1), (2, 1), (3, 0), (1, 4)])  # a question worth 0 is removed


@dataclass
class Class:
    sheets: list = field(default_factory=list)  # each a student's cells, in the order that they came
    out: set = field(default_factory=set)  # the numbers of those that were taken out
    points: tuple = (1, 1)
    decisions: dict = field(default_factory=dict)  # a student's slope as typed, and its score

    def numbers(self):
        return [number for number in range(1, len(self.sheets) + 1) if number not in self.out]

    def answers(self):
        found = {}
        for number in self.numbers():
            for student, cells in self.sheets[number - 1].items():
                found[student] = [
                    new or old for new, old in zip(cells, found.get(student, cells), strict=True)
                ]
        return {student: cells[: 1 + bool(self.points[1])] for student, cells in found.items()}

    def totals(self):
        def marks(student, cells):
            first, *rest = (cell.startswith(RIGHT[at]) * self.points[at] for at, cell in enumerate(cells))
            return self.decisions.get((student, cells[0]), first) + sum(rest)

        return {student: marks(student, cells) for student, cells in self.answers().items()}


def students_in(folder):
    return json.loads(Path(folder, "results.json").read_text(encoding="utf-8"))["students"]


class Weeks(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(mkdtemp(dir="."))
        self.folder, self.classes, self.name, self.before = self.root / "results", {}, None, None
        self.made = 0

    def teardown(self):
        shutil.rmtree(self.root)

    @property
    def now(self):
        return self.classes[self.name]

    def spec(self, name, points):
        (self.root / name).mkdir(exist_ok=True)
        asked = [{"ask": ask, "points": each} for ask, each in zip(QUESTIONS, points, strict=True) if each]
        return grader.load(homework(self.root / name, id=name, questions=asked, marking=PLAIN))

    def sheet(self, rows):
        """Each answer has last digits of its own, so the model needs no rule for a row that comes again."""
        self.made += 1
        rows = {
            student: [cell and f"{cell}{self.made:02}" for cell in cells] for student, cells in rows.items()
        }
        return rows, save(plain(rows, QUESTIONS), self.root / f"{self.made}.csv")

    def grade(self, spec=None, sheets=(), **options):
        earlier = students_in(self.folder) if self.folder.exists() else []
        results = grader.grade(spec, sheets, into=self.folder, feedback=False, **options)
        results.write(self.folder)
        if earlier and earlier[0]["answers"][0]["problem"] == results.assignment.id:
            now = {each.id: (each.score, each.max_score) for each in results.students}
            changed = {
                each["student"]
                for each in earlier
                if now.get(each["student"]) != (each["score"], each["max_score"])
            }
            assert {each.student for each in results.totals} == changed
        return results

    def about_to_change(self, name=None):
        name = name or self.name
        self.before = (self.name, deepcopy(self.now) if name == self.name else None) if self.name else None
        self.name = name
        self.classes.setdefault(name, Class())

    @initialize(rows=SHEETS)
    def begin(self, rows):
        self.add_a_sheet(rows, "one")

    @rule(rows=SHEETS, name=st.sampled_from([None, None, "one", "two"]))
    def add_a_sheet(self, rows, name):
        """A latecomer's, a correction, a wrong section's, or another homework's."""
        self.about_to_change(name)
        earlier, (rows, path) = self.now.answers(), self.sheet(rows)
        self.now.sheets.append(rows)
        notes = " ".join(self.grade(name and self.spec(name, self.now.points), [path]).notes)
        for student, cells in earlier.items():
            if any(old and old != new for old, new in zip(cells, self.now.answers()[student], strict=True)):
                assert f"'{student}'" in notes.partition("replaced")[2].partition("Take that")[0]

    @precondition(lambda self: len(self.now.sheets) > 1)
    @rule(data=st.data())
    def take_out_or_put_back(self, data):
        number = data.draw(st.integers(1, len(self.now.sheets)))
        if self.now.numbers() != [number]:
            self.about_to_change()
            self.grade(**{"restore" if number in self.now.out else "remove": number})
            self.now.out ^= {number}

    @rule(points=POINTS)
    def edit(self, points):
        if points != self.now.points:
            self.about_to_change()
            self.now.points = points
            self.grade(self.spec(self.name, points), same_homework=True)

    @rule(data=st.data(), score=st.sampled_from([0, 0.5]))
    def decide(self, data, score):
        student, cells = data.draw(st.sampled_from(sorted(self.now.answers().items())))
        if cells[0]:
            self.now.decisions[student, cells[0]] = score
            rows = [[who, "slope", typed, points] for (who, typed), points in self.now.decisions.items()]
            save([["student", "question", "typed", "score"], *rows], self.folder / "decisions.csv")
            self.grade()

    @precondition(lambda self: self.before)
    @rule()
    def undo(self):
        name, earlier = self.before
        self.about_to_change(name)
        if earlier:
            later = set(range(len(earlier.sheets) + 1, len(self.now.sheets) + 1))
            self.now.out, self.now.points = earlier.out | later, earlier.points
        self.grade(undo=True)
        self.spec(name, self.now.points)

    @rule(rows=SHEETS, name=st.sampled_from(["one", "two"]), renames=st.integers(0, 8))
    def kill(self, rows, name, renames):
        spec = self.spec(name, self.classes.get(name, Class()).points)
        assert killed(lambda: self.grade(spec, [self.sheet(rows)[1]]), self.folder, renames)
        grader.regrade(self.folder).write(self.folder)

    @invariant()
    def every_class_is_whole(self):
        found = {}
        for folder in (self.folder, *self.folder.glob("earlier/*")):
            students = students_in(folder)
            name = students[0]["answers"][0]["problem"]
            found[name] = folder
            typed = {each["student"]: [answer["typed"] for answer in each["answers"]] for each in students}
            assert typed == self.classes[name].answers()
            assert {each["student"]: each["score"] for each in students} == self.classes[name].totals()
        assert (found.keys(), found[self.name]) == (self.classes.keys(), self.folder)


def test_nothing_is_lost_and_every_changed_total_is_listed(run):
    quick = settings(
        phases=[Phase.generate],
        max_examples=25,
        stateful_step_count=14,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Weeks, settings=quick)
