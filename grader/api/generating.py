"""Issuing a problem set, and adding to one, without ever changing what was issued."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from grader.api.set_files import BLANK_SHEET, SetWriter
from grader.api.settings import lasting_templates
from grader.api.specs import PathName, Progress, Spec, silently
from grader.errors import Fault, InputError, quoted, some
from grader.hosting.collecting import still_open
from grader.hosting.database import LINKS, Database, is_hosted
from grader.hosting.links import publish_links
from grader.render.pdf import require_typst
from grader.render.templates import blaming, environment
from grader.sheets.answer_sheet import MOST_STUDENTS
from grader.sheets.directory import Directory
from grader.sheets.folder import replacing, write_all, writing
from grader.sheets.people import Person
from grader.sheets.roster import ClassList, Roster, read_roster
from grader.spec import loading
from grader.spec.exporting import export
from grader.spec.records import Assignment
from grader.variants.dealing import Dealer
from grader.variants.numbers import numbers_of
from grader.variants.problem_set import RECORD, ProblemSet, Record, read_record

_MANIFEST = ".grader-set.json"


@dataclass(frozen=True)
class Generated:
    issued: ProblemSet
    added: tuple[str, ...]  # the students, or versions, that are new in this run
    notes: tuple[str, ...]


def generate(
    spec: Spec,
    out: PathName,
    *,
    roster: PathName | None = None,
    count: int | None = None,
    seed: str | int | None = None,
    pdf: bool = False,
    templates: PathName | None = None,
    progress: Progress = silently,
) -> Generated:
    """Give each student on the roster, or each of `count` versions, its own numbers. Raises InputError.

    A set keeps its `templates` until it is given others, or "" for the built-in ones.
    """
    with writing(Path(out)):
        return _generate(spec, Path(out), roster, count, seed, pdf, templates, progress)


def _generate(
    spec: Spec,
    folder: Path,
    roster: PathName | None,
    count: int | None,
    seed: str | int | None,
    pdf: bool,
    templates: PathName | None,
    progress: Progress,
) -> Generated:
    notes: list[str] = []
    earlier = _earlier_record(folder)
    overrides = lasting_templates(earlier.templates if earlier and templates is None else templates)
    jinja = environment(overrides)
    listed = _class_list(folder, roster, count)
    names = _names(listed, earlier)
    notes += listed.notes
    record = _continued(folder, earlier, None if seed is None else str(seed), numbered=roster is None)
    record.pdf |= pdf
    record.templates = str(overrides or "")
    if record.pdf:
        require_typst(folder)
    record.roster |= {name: details for name, details in names.items() if details}
    if listed.gradebook:
        record.gradebook, record.gradebook_headings = listed.gradebook, list(listed.headings)
        record.gradebook_points = listed.points

    assignment, spec_files = _spec_in_force(spec, folder, record, notes)
    added = tuple(name for name in names if name not in record.students)
    if roster is not None:
        _refuse_changed_ids(Path(roster), ProblemSet(folder, assignment, record), added, names)
    if absent := len(record.students) + len(added) - len(names):
        notes.append(f"{absent} in the set but not in this run kept their numbers.")
    was_untouched = earlier is None or SetWriter.is_blank(folder / BLANK_SHEET)
    _deal(folder, assignment, record, added, progress)

    issued = ProblemSet(folder, assignment, record)
    hosted = Database(issued) if is_hosted(issued) else None
    with replacing(folder, _MANIFEST, notes) as staged, blaming(overrides):
        write_all(staged, spec_files)
        (staged / RECORD).write_text(record.text(), encoding="utf-8")
        SetWriter(issued, staged, jinja).write(progress)
        if not was_untouched:
            (staged / BLANK_SHEET).write_bytes((folder / BLANK_SHEET).read_bytes())
            notes.append(f"{folder / BLANK_SHEET} has been filled in, so it was left as it is.")
    if hosted:
        notes += publish_links(hosted, issued)
        notes += [f"the new students' links are in {folder / LINKS}."] if added else []
        with hosted.reading() as connection:
            can_answer = set(still_open(connection))
        if shut_out := [name for name in added if name not in can_answer]:
            notes.append(
                f"the homework has closed, so {some(shut_out, 5)} cannot answer until you run:"
                f" grader homework {folder} --extend ID TIME"
            )
    return Generated(issued, added, (*notes, *issued.notes(), *issued.repeats()))


def _names(listed: ClassList, earlier: Record | None) -> Roster:
    known = Directory()
    # A gradebook may know those who already have their numbers by another of their ids.
    if listed.gradebook and earlier:
        known.meet(earlier.people())
    ids = known.meet(listed.people)
    return {ids[person.id]: person.details() for person in listed.people}


def _class_list(folder: Path, roster: PathName | None, count: int | None) -> ClassList:
    if roster is not None and count is None:
        return read_roster(Path(roster))
    if roster is None and count is not None and 1 <= count <= MOST_STUDENTS:
        return ClassList(tuple(Person(str(number)) for number in range(1, count + 1)))
    remedy = f"Give either a roster, or a count from 1 to {MOST_STUDENTS:,}."
    raise InputError(Fault(folder, "", "it is not clear who the set is for", remedy))


def _earlier_record(folder: Path) -> Record | None:
    if (folder / RECORD).exists():
        return read_record(folder)
    if (folder / _MANIFEST).exists():  # its handouts are now the only record of what was issued
        remedy = "Restore it from a backup, or choose another folder for a new set."
        raise InputError(Fault(folder / RECORD, "", "this set's record is missing", remedy))
    return None


def _continued(folder: Path, earlier: Record | None, seed: str | None, numbered: bool) -> Record:
    if earlier is None:
        return Record(seed=secrets.token_hex(16) if seed is None else seed, numbered=numbered, students={})
    if seed not in (None, earlier.seed):
        remedy = "Leave out --seed to add to it, or choose another folder for a new set."
        raise InputError(Fault(folder, "", "this set was issued with another seed", remedy))
    if numbered != earlier.numbered:
        used = "--count" if earlier.numbered else "--roster"
        raise InputError(Fault(folder, "", f"this set was made with {used}", "Use that, or another folder."))
    return earlier


def _refuse_changed_ids(roster: Path, issued: ProblemSet, added: tuple[str, ...], names: Roster) -> None:
    """1234 for 001234 would get a second set of numbers, and be marked on the one they never saw."""
    twins = {name: twin for name in added if (twin := issued.respelt(name)) and twin not in names}
    remedy = "Restore the id; or, if they are two students, list both."
    faults = [
        Fault(roster, "", f"{quoted(name)} is new, but looks like {quoted(twin)}", remedy)
        for name, twin in twins.items()
    ]
    if faults:
        raise InputError(*faults)


def _digest(files: Mapping[str, bytes]) -> str:
    return sha256(
        repr(sorted((name, sha256(content).hexdigest()) for name, content in files.items())).encode()
    ).hexdigest()


def _spec_in_force(
    spec: Spec, folder: Path, record: Record, notes: list[str]
) -> tuple[Assignment, dict[str, bytes]]:
    """The spec to work from, and its files. An edit to the original or to the folder's copy is never lost."""
    assignment = spec.assignment if isinstance(spec, ProblemSet) else spec
    offered = export(assignment)
    copy = {name: (folder / name).read_bytes() for name in record.spec_files if _is_inside(folder, name)}
    source = (assignment.document or assignment.problems[0].document).path
    is_the_copy = record.spec in copy and source.samefile(folder / record.spec)
    if record.spec in copy and source in loading.bundled_problems().values():
        # A later release may ask more in a bundled problem. A set keeps what it was issued with.
        _require_same_work(folder, assignment, record)
        if _digest(copy) != record.spec_digest:
            notes.append(f"{folder / record.spec} has been edited, and was used in place of {source}.")
        is_the_copy = True
    if not is_the_copy and (
        record.spec not in copy or _digest(copy) in (record.spec_digest, _digest(offered))
    ):
        _require_same_work(folder, assignment, record)
        record.spec, record.spec_files, record.spec_digest = (
            next(iter(offered)),
            list(offered),
            _digest(offered),
        )
        return assignment, offered
    if not is_the_copy and _digest(offered) != record.spec_digest:
        problem = f"this file and its copy, {folder / record.spec}, have both been edited"
        raise InputError(
            Fault(source, "", problem, f"Make your changes in the copy, and generate from {folder}.")
        )
    if not is_the_copy:
        notes.append(f"{folder / record.spec} has been edited, and was used in place of {source}.")
    return loading.load(folder / record.spec), copy


def _is_inside(folder: Path, name: str) -> bool:
    return (folder / name).is_file() and (folder / name).resolve().is_relative_to(folder.resolve())


def _require_same_work(folder: Path, assignment: Assignment, record: Record) -> None:
    if record.originals and not any(problem.id in record.originals for problem in assignment.problems):
        problem = f"this folder holds a set for other problems ({', '.join(record.originals)})"
        raise InputError(Fault(folder, "", problem, "Choose another folder, or restore the problem's id."))


def _deal(
    folder: Path, assignment: Assignment, record: Record, added: tuple[str, ...], progress: Progress
) -> None:
    issued, dealers = ProblemSet(folder, assignment, record), {}
    faults: list[Fault] = []
    for problem in assignment.problems:
        holders = [name for name, numbers in record.students.items() if problem.id in numbers]
        variants = [issued.variant(problem, name) for name in holders]
        try:
            if added or len(holders) < len(record.students):
                dealers[problem.id] = Dealer(problem, record.seed, variants)
        except InputError as error:
            faults += error.faults
        record.originals.setdefault(problem.id, numbers_of(problem))
    if faults:
        raise InputError(*faults)
    record.students |= {name: {} for name in added}
    # A draw steers clear of those before it, so their order must not be the roster's.
    names = sorted(record.students, key=lambda name: (len(name), name))
    deals = {
        problem_id: dealer.deal([name for name in names if problem_id not in record.students[name]])
        for problem_id, dealer in dealers.items()
    }
    for name in progress(names, "Drawing"):
        for problem_id, deal in deals.items():
            if problem_id not in record.students[name]:
                record.students[name][problem_id] = next(deal)
