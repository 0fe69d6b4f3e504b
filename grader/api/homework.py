"""What a homework asks, by which an edit is told from another homework; and the copy that a class keeps."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel

from grader.api.slots import assignment_of, slots_of
from grader.api.specs import Spec, load
from grader.errors import InputError, some
from grader.sheets.folder import write_all
from grader.sheets.transaction import is_inside
from grader.spec.exporting import export
from grader.spec.records import Question
from grader.variants.numbers import numbers_of
from grader.variants.problem_set import ProblemSet


class Homework(BaseModel):
    """What students were asked. Points and marking rules are no part of it."""

    id: str
    title: str = ""
    seed: str | None  # of a generated set
    settings: dict[str, str] = {}  # for each question, its ask and then its parameters
    numbers: dict[str, list[str]]  # for each problem, its first few "x y" or "statistic value"

    @staticmethod
    def of(spec: Spec) -> "Homework":
        assignment, numbers = assignment_of(spec), {}
        for problem in assignment.problems:
            stated: Any = numbers_of(problem)
            pairs = (
                zip(*stated["data"].values(), strict=True) if "data" in stated else stated["given"].items()
            )
            numbers[problem.id] = [f"{one} {other}" for one, other in pairs][:200]
        return Homework(
            id=assignment.id,
            title=assignment.title,
            seed=spec.record.seed if isinstance(spec, ProblemSet) else None,
            settings={slot.name: _asked(slot.question) for slot in slots_of(spec) if slot.question},
            numbers=numbers,
        )

    def has_id_of(self, other: "Homework") -> bool:
        return (self.id, self.seed) == (other.id, other.seed)

    def resembles(self, other: "Homework") -> bool:
        """Most questions are the same, and most values of each column, in any order and as x or y."""
        if self.title != other.title and self.numbers != other.numbers:  # as "Week 2" with its own data
            return False
        asks = ({(name, text.split()[0]) for name, text in each.settings.items()} for each in (self, other))
        return _mostly(*asks) and all(
            any(_mostly(ours, theirs) for theirs in _columns(other.numbers[problem]))
            for problem in self.numbers.keys() & other.numbers.keys()
            for ours in _columns(self.numbers[problem])
        )

    def differences(self, now: "Homework") -> Iterator[str]:
        if now.title != self.title:
            yield "another title"
        if any(now.numbers.get(problem, numbers) != numbers for problem, numbers in self.numbers.items()):
            yield "other numbers"
        before, after = self.settings, now.settings
        for how, names in (
            ("added", [name for name in after if name not in before]),
            ("removed", [name for name in before if name not in after]),
            ("changed", [name for name in before if after.get(name, before[name]) != before[name]]),
        ):
            if names:
                yield f"{some([name.removeprefix(f'{self.id}.') for name in names], 5)} {how}"


def _asked(question: Question) -> str:
    parts = (question.ask, *question.setting, question.alpha, question.about, question.own_prompt)
    return " ".join(map(str, parts))


def _columns(pairs: list[str]) -> list[set[str]]:
    return [set(column) for column in zip(*map(str.split, pairs), strict=False)] or [set()]


def _mostly(one: Collection[object], other: Collection[object]) -> bool:
    return 2 * len({*one} & {*other}) > min(len(one), len(other)) or one == other


def _checked_name(name: str) -> str:
    if not is_inside(name):
        raise ValueError("it is outside the folder")
    return name


class Copy(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    """A homework's files as they were graded."""

    files: dict[Annotated[str, AfterValidator(_checked_name)], bytes] = {}  # the first is the spec
    places: list[str] = []  # where the original may be: in full, or from the results folder
    declined: str = ""  # the digest of an original that is not to be used until it changes again

    @staticmethod
    def of(spec: Spec) -> "Copy":
        files = {}
        with suppress(InputError):  # its data file has gone since it was loaded
            files = export(assignment_of(spec))
        return Copy(files=files, places=[str(source_of(spec))])

    @property
    def digest(self) -> str:
        return sha256(repr(self.files).encode()).hexdigest()

    def load(self, original: Spec | None) -> Spec:
        """A set's issued numbers are only in the original."""
        with TemporaryDirectory() as folder:
            write_all(Path(folder), self.files)
            copy = load(Path(folder, next(iter(self.files))))
        return replace(original, assignment=assignment_of(copy)) if isinstance(original, ProblemSet) else copy


def source_of(spec: Spec) -> Path:
    if isinstance(spec, ProblemSet):
        return spec.folder.resolve()
    return (spec.document or spec.problems[0].document).path.resolve()


def under_id(spec: Spec, name: str) -> Spec:
    """A file that states no id is called by its name. This is the spec as it was under an earlier name."""
    if isinstance(spec, ProblemSet) or "id" in (spec.document or spec.problems[0].document).content:
        return spec
    title = name if spec.title == spec.id else spec.title
    problems = spec.problems if spec.document else (replace(spec.problems[0], id=name, title=title),)
    return spec if name == spec.id else replace(spec, id=name, title=title, problems=problems)
