"""What a results folder remembers, so that it can be added to and graded again."""

import json
import os.path
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from grader.api.classwork import Adjustments, Classwork, MatchedSheet, Options
from grader.api.marking import Paper, mark_class
from grader.api.matching import ColumnMatch, Pair
from grader.api.slots import VARIANT, assignment_of, is_numbered, slots_of
from grader.api.specs import Spec, load, silently
from grader.errors import Fault, InputError
from grader.sheets.files import read_bytes
from grader.sheets.folder import file_names
from grader.sheets.people import Person
from grader.sheets.responses import Attempt, Column, Sheet
from grader.sheets.roster import ClassList
from grader.spec.exporting import export
from grader.variants.numbers import numbers_of
from grader.variants.problem_set import ProblemSet

MANIFEST = ".grader-files.json"
STORE = ".grader-class.json"
_SPEC_COPY = ".grader-spec"
_LIMIT = 4_000_000_000


class Homework(BaseModel):
    """Enough to tell a corrected homework from another one, which may have the same file name and id."""

    id: str
    seed: str | None  # of a generated set
    questions: list[str]
    numbers: dict[str, list[str]]  # the first few, for each problem

    @staticmethod
    def of(spec: Spec) -> "Homework":
        assignment, numbers = assignment_of(spec), {}
        for problem in assignment.problems:
            stated: Any = numbers_of(problem)
            pairs = (
                zip(*stated["data"].values(), strict=True) if "data" in stated else stated["given"].items()
            )
            numbers[problem.id] = [f"{one} {other}" for one, other in pairs][:200]
        seed = spec.record.seed if isinstance(spec, ProblemSet) else None
        questions = [slot.name for slot in slots_of(spec)]
        return Homework(id=assignment.id, seed=seed, questions=questions, numbers=numbers)

    def is_like(self, other: "Homework") -> bool:
        if (self.id, self.seed) != (other.id, other.seed) or not _mostly(self.questions, other.questions):
            return False
        shared = self.numbers.keys() & other.numbers.keys()
        return self.seed is not None or all(
            _mostly(self.numbers[each], other.numbers[each]) for each in shared
        )


def _mostly(one: list[str], other: list[str]) -> bool:
    return 2 * len({*one} & {*other}) > min(len({*one}), len({*other})) or one == other


class Store(BaseModel):
    format: Literal[1]
    homework: Homework
    # Where the spec may be found: from this folder, in full, and our copy of it.
    spec: list[str]
    options: Options
    roster: ClassList | None
    adjustments: Adjustments
    known: tuple[Person, ...]
    sheets: tuple[MatchedSheet, ...]


def save(work: Classwork, staged: Path, folder: Path) -> None:
    """`staged` is where the files of `folder` are being written."""
    assignment = assignment_of(work.spec)
    document = assignment.document or assignment.problems[0].document
    source = (work.spec.folder if isinstance(work.spec, ProblemSet) else document.path).resolve()
    places = [str(source)]
    with suppress(ValueError):  # another drive
        places.insert(0, Path(os.path.relpath(source, folder.resolve())).as_posix())
    with suppress(InputError):  # its data file has gone since it was loaded
        files = {} if isinstance(work.spec, ProblemSet) else export(assignment)
        for name, content in files.items():
            (staged / _SPEC_COPY / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / _SPEC_COPY / name).write_bytes(content)
        places += [f"{_SPEC_COPY}/{name}" for name in list(files)[:1]]
    kept = {name: getattr(work, name) for name in ("options", "roster", "adjustments", "known", "sheets")}
    store = Store.model_construct(format=1, homework=Homework.of(work.spec), spec=places, **kept)
    (staged / STORE).write_text(store.model_dump_json(exclude_defaults=True), encoding="utf-8")


def is_results_folder(path: Path) -> bool:
    return os.path.isfile(path / STORE) or os.path.isfile(path / MANIFEST)  # noqa: PTH113


def _damaged(path: Path) -> InputError:
    problem = "the record of this class is damaged, or from a newer grader"
    return InputError(
        Fault(path, "", problem, "Restore it, upgrade, or grade every sheet again with --fresh.")
    )


def _read_store(folder: Path) -> Store | None:
    if not os.path.isfile(folder / STORE):  # noqa: PTH113
        return None
    try:
        store = Store.model_validate_json(read_bytes(folder / STORE, _LIMIT))
    except ValidationError:
        raise _damaged(folder / STORE) from None
    for each in store.sheets:
        width, used = (
            len(each.sheet.columns),
            [at for pair in each.match.pairs.values() for at in pair.columns],
        )
        if any(len(one.cells) != width for one in each.sheet.attempts) or max(used, default=-1) >= width:
            raise _damaged(folder / STORE)
    return store


def stored_class(folder: Path, spec: Spec | None = None) -> Classwork | None:
    """The class in the folder, if it is for this homework; with no `spec`, for its own."""
    store, notes = _read_store(folder), list[str]()
    if store is None:
        return _from_results(folder, spec) if spec else None
    if spec is None:
        spec = _find_spec(folder, store, notes)
    elif not store.homework.is_like(Homework.of(spec)):
        return None
    return Classwork(
        spec, store.sheets, store.options, store.roster, store.adjustments, store.known, (*notes,)
    )


def _find_spec(folder: Path, store: Store, notes: list[str]) -> Spec:
    """The original, so that edits to it count; but not if it has become next week's homework."""
    for place in store.spec:
        path = Path(os.path.normpath(folder.resolve() / place))
        if path.exists() and store.homework.is_like(Homework.of(spec := load(path))):
            if place.startswith(_SPEC_COPY):
                notes.append(
                    "the homework's file has gone or holds other work, so the folder's copy was used."
                )
            return spec
    problem = f"the homework that it was graded on is no longer at {store.spec[-1]}"
    raise InputError(Fault(folder, "", problem, f"Name it: grader grade SPEC --out {folder}"))


def shelf_for(folder: Path, spec: Spec) -> Path | None:
    """Where the folder's results are to be moved, if they are for another homework."""
    try:
        store = _read_store(folder)
        if store is None and not _has_results(folder):
            return None
        if store.homework.is_like(Homework.of(spec)) if store else _from_results(folder, spec):
            return None
    except InputError:
        store = None
    name = file_names([store.homework.id])[store.homework.id] if store else "results"
    shelves = (folder / "earlier" / f"{name}-{number}" for number in count(1))
    return next(shelf for shelf in shelves if not shelf.exists())


def _has_results(folder: Path) -> bool:
    return is_results_folder(folder) and (folder / "results.json").is_file()


def _from_results(folder: Path, spec: Spec) -> Classwork | None:
    """A folder from version 0.1 has only results.json, which holds each answer as it was typed."""
    if not _has_results(folder):
        return None
    path = folder / "results.json"
    try:
        students = json.loads(read_bytes(path, _LIMIT))["students"]
        names = [f"{each['problem']}.{each['question']}" for each in students[0]["answers"]]
        rows = [
            (*(str(each["typed"]) for each in one["answers"]), one.get("variant", "")) for one in students
        ]
        right = [
            {at for at, each in enumerate(one["answers"]) if each["reason"] == "exact"} for one in students
        ]
        attempts = tuple(
            Attempt(Person(one["student"]), row) for one, row in zip(students, rows, strict=True)
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        raise _damaged(path) from None
    columns = tuple(map(Column, [*names, VARIANT if is_numbered(spec) else ""]))
    match = ColumnMatch({each.heading: Pair((at,), "id") for at, each in enumerate(columns) if each.heading})
    matched = MatchedSheet(Sheet(str(path), columns, attempts), match)
    asked = [slot.name for slot in slots_of(spec)]
    if _mostly(names, asked) and _marks_agree(spec, matched, right):
        return Classwork(spec, (matched,), Options(feedback=(folder / "feedback").is_dir()))
    return None


def _marks_agree(spec: Spec, matched: MatchedSheet, right: list[set[int]]) -> bool:
    """Its numbers were not stored, but on another homework's the right answers would be wrong."""
    names = [slot.name for slot in slots_of(spec) if slot.question]
    papers, earlier = [], []
    for attempt, exact in zip(matched.sheet.attempts[:20], right, strict=False):
        holder = spec.find(attempt.cells[-1] or attempt.person.id) if isinstance(spec, ProblemSet) else None
        if isinstance(spec, ProblemSet) and holder is None:
            return False
        papers.append(Paper(attempt.person.id, holder, [matched.typed(attempt, name) for name in names]))
        earlier.append({matched.sheet.columns[at].heading for at in exact})
    still_right = [
        answer.verdict == "correct"
        for answers, exact in zip(mark_class(spec, papers, None, silently).answers, earlier, strict=True)
        for name, answer in zip(names, answers, strict=True)
        if name in exact
    ]
    return 2 * sum(still_right) >= len(still_right)
