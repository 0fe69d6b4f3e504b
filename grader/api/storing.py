"""What a results folder remembers, so that it can be added to and graded again."""

import json
import os.path
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from grader.api.classwork import Adjustments, Classwork, MatchedSheet, Options
from grader.api.homework import Homework, mostly, source_of, under_id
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
from grader.variants.problem_set import ProblemSet

MANIFEST = ".grader-files.json"
STORE = ".grader-class.json"
_SPEC_COPY = ".grader-spec"
_EARLIER = "earlier"
_LIMIT = 4_000_000_000
_KEPT = ("options", "roster", "adjustments", "known", "sheets", "offsets")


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
    offsets: dict[str, Annotated[int, Field(gt=-1440, lt=1440)]] = {}


def save(work: Classwork, staged: Path, folder: Path) -> None:
    """`staged` is where the files of `folder` are being written."""
    assignment = assignment_of(work.spec)
    source = source_of(work.spec)
    places = [str(source)]
    with suppress(ValueError):  # another drive
        places.insert(0, Path(os.path.relpath(source, folder.resolve())).as_posix())
    with suppress(InputError):  # its data file has gone since it was loaded
        files = {} if isinstance(work.spec, ProblemSet) else export(assignment)
        for name, content in files.items():
            (staged / _SPEC_COPY / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / _SPEC_COPY / name).write_bytes(content)
        places += [f"{_SPEC_COPY}/{name}" for name in list(files)[:1]]
    kept = {name: getattr(work, name) for name in _KEPT}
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
        rows = (*each.sheet.attempts, *each.corrected)
        if any(len(one.cells) != width for one in rows) or max(used, default=-1) >= width:
            raise _damaged(folder / STORE)
    return store


def stored_class(folder: Path, spec: Spec | None = None) -> Classwork | None:
    """The class in the folder, if it is for this homework; with no `spec`, for its own."""
    store, notes = _read_store(folder), list[str]()
    if store is None:
        return _from_results(folder, spec) if spec else None
    found = _find_spec(folder, store, notes) if spec is None else _recognised(folder, store, spec)
    if found is None:
        return None
    if spec and (name := assignment_of(found).id) != assignment_of(spec).id:
        notes.append(
            f"{source_of(spec).name} was taken for the homework {name!r}, renamed; it keeps that id."
        )
    kept = {name: getattr(store, name) for name in _KEPT}
    return Classwork(found, **kept, notes=tuple(notes), home=folder)


def _places(folder: Path, store: Store) -> list[Path]:
    """A shelf's relative path is from the folder that it was moved out of, until it is graded again."""
    here = folder.resolve()
    starts = [here, here.parent.parent] if _is_shelf(here) else [here]
    return [
        Path(os.path.normpath(start / place))
        for place in store.spec
        for start in (starts[:1] if place.startswith(_SPEC_COPY) else starts)
    ]


def _recognised(folder: Path, store: Store, spec: Spec) -> Spec | None:
    """At the same path a homework may have been edited. At another, it must ask just the same."""
    places = _places(folder, store)
    is_in_place = source_of(spec) in places
    if is_in_place or not any(each.exists() for each in places if _SPEC_COPY not in each.parts):
        spec = under_id(spec, store.homework.id)
    now = Homework.of(spec)
    return spec if (store.homework.may_become(now) if is_in_place else store.homework == now) else None


def _find_spec(folder: Path, store: Store, notes: list[str]) -> Spec:
    """The original, so that edits to it count; but not if it has become next week's homework."""
    for path in _places(folder, store):
        if path.exists() and store.homework.may_become(
            now := Homework.of(spec := under_id(load(path), store.homework.id))
        ):
            asks_more = not isinstance(spec, ProblemSet) and {*now.questions} - {*store.homework.questions}
            if asks_more and _is_shelf(folder.resolve()):
                continue
            if _SPEC_COPY in path.parts:
                notes.append(
                    "the homework's file has gone or holds other work, so the folder's copy was used."
                )
            return spec
    problem = f"the homework that it was graded on is no longer at {store.spec[-1]}"
    raise InputError(Fault(folder, "", problem, f"Name it: grader grade SPEC --out {folder}"))


def classes_for(folder: Path, spec: Spec) -> Iterator[Classwork]:
    """This homework's class in the folder, and then any on its shelves, the latest first."""
    name = assignment_of(spec).id
    shelves = _shelves(folder)
    for place in (folder, *sorted(shelves, key=shelves.__getitem__, reverse=True)):
        try:
            if work := stored_class(place, spec):
                yield work
        except InputError:  # Another homework's damaged record is no matter.
            if place == folder or shelves[place][0] == file_names([name])[name]:
                raise


def _is_shelf(folder: Path) -> bool:
    return folder.parent.name == _EARLIER


def _shelves(folder: Path) -> dict[Path, tuple[str, int]]:
    named = {each: each.name.rpartition("-") for each in (folder / _EARLIER).glob("*-*")}
    return {each: (name, int(number)) for each, (name, _, number) in named.items() if number.isdecimal()}


def shelf_for(folder: Path, spec: Spec, is_anew: bool = False) -> Path | None:
    """Where the folder's results are to be moved, if they are for another homework or it starts anew."""
    try:
        store = _read_store(folder)
        if store is None and not _has_results(folder):
            return None
        if not is_anew and (_recognised(folder, store, spec) if store else _from_results(folder, spec)):
            return None
    except InputError:
        store = None
    return _next_shelf(folder, file_names([store.homework.id])[store.homework.id] if store else "results")


def _next_shelf(folder: Path, name: str) -> Path:
    used = [number for other, number in _shelves(folder).values() if other.casefold() == name.casefold()]
    return folder / _EARLIER / f"{name}-{max(used, default=0) + 1}"


def shelving(folder: Path, work: Classwork) -> tuple[Path | None, Path | None]:
    """To write this class here: the shelf for what the folder holds, and the one that the class comes off."""
    home = work.home
    if home and home.resolve().parent == (folder / _EARLIER).resolve() and stored_class(home, work.spec):
        return shelf_for(folder, work.spec, is_anew=True) or _next_shelf(folder, "results"), home
    return shelf_for(folder, work.spec, work.is_anew), None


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
    if mostly(names, asked) and _marks_agree(spec, matched, right):
        return Classwork(spec, (matched,), Options(feedback=(folder / "feedback").is_dir()), home=folder)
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
