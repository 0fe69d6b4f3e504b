"""Which class a run continues, and on which version of its homework."""

import os.path
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.api.classwork import PAGE_OPTIONS, Classwork, Options
from grader.api.homework import Copy, Homework, source_of, under_id
from grader.api.slots import assignment_of
from grader.api.specs import Spec, load
from grader.api.storing import SPEC_COPY, Record, State, read_record, root_of, shelves
from grader.errors import Fault, InputError


class UnclearHomework(InputError):
    """It may have been edited, or be another one. Only the instructor knows."""

    folder: Path | None
    edits: tuple[str, ...]

    @staticmethod
    def about(work: Classwork) -> "UnclearHomework":
        problem = (
            f"this may be an edit of the homework in {work.home}, or a new homework"
            f" ({'; '.join(work.edits)}), so nothing was changed"
        )
        remedy = (
            "Add --same-homework to mark that class on it, or --new-homework to keep that class as it was."
        )
        error = UnclearHomework(Fault(source_of(work.spec), "", problem, remedy))
        error.folder, error.edits = work.home, work.edits
        return error


def open_class(
    spec: Spec | None, folder: Path | None, is_same: bool | None = None, has_answers: bool = False
) -> Classwork:
    """The class that the folder or its earlier/ holds for this homework, or else an empty one.

    With no `spec`, the folder's own. `is_same` is the instructor's word on a homework that has changed.
    """
    if spec is None and not (has_answers and is_same is False):
        return _own_class(*_results_in(folder), is_same)
    spec = spec or _own_class(*_results_in(folder), is_same=True).spec
    record = read_record(folder) if folder else None
    found = _class_for(spec, folder, record, bool(is_same)) if folder else None
    if is_same and record and not found:
        problem = (
            f"it holds {record.now.homework.id!r}, and a homework with another id or seed is another one"
        )
        raise InputError(Fault(folder or "", "", problem, "Restore the id, or leave out --same-homework."))
    work = found and _continued(spec, *found, is_same)
    return _expecting(work or Classwork(spec), folder, record)


def _continued(
    given: Spec, folder: Path, record: Record, spec: Spec, is_same: bool | None
) -> Classwork | None:
    """None if it is another homework after all. `spec` is the one that was given, under the class's id."""
    state, work = record.now, _opened(folder, record, spec)
    if (name := assignment_of(spec).id) != assignment_of(given).id:
        work = work.noting(
            f"{source_of(spec).name} was taken for the homework {name!r}, renamed; it keeps that id."
        )
    copy = _files_in_force(folder, state)
    if copy and not work.edits and not is_same and copy != Copy.of(spec).files:
        work = replace(work, edits=("it differs from the folder's copy, which is in use",))
    if is_same or not work.edits:
        return replace(work, is_confirmed=True)
    is_in_place = not copy and source_of(spec) in _places(folder, state)
    is_alike = state.homework.resembles(Homework.of(spec))
    if is_same is False or not (is_in_place or is_alike):
        return None
    if not (is_in_place and is_alike):
        raise UnclearHomework.about(work)
    return work


def start_again(spec: Spec | None, folder: Path | None) -> Classwork:
    """An empty class, whose pages hide whatever this homework's did."""
    work, record = Classwork(spec or open_class(None, folder, is_same=True).spec), None
    with suppress(InputError):  # this is the way past a damaged record
        record = read_record(folder) if folder else None
    if record and record.now.homework.has_id_of(Homework.of(work.spec)):
        hidden = {name: getattr(record.now.options, name) for name in PAGE_OPTIONS}
        work = replace(work, options=Options(**hidden))
    return _expecting(work, folder, record)


def before_last_change(folder: Path | None) -> Classwork:
    folder, record = _results_in(folder)
    shelf = next((each for each in shelves(folder) if each.name == record.displaced), None)
    if shelf:
        work = _expecting(_own_class(*_results_in(shelf), is_same=False), folder, record)
    elif record.before:
        work = _own_class(folder, record.model_copy(update={"now": record.before}), False, is_on_disk=False)
    else:
        remedy = "Decisions are taken back in 'grader review'."
        raise InputError(Fault(folder, "", "this class has had no change to undo", remedy))
    return work.noting(f"this was undone: {record.last_change}. Undo again to have it back.")


def holds(folder: Path, spec: Spec) -> bool:
    """Whether the folder's class may be for this homework."""
    try:
        return open_class(spec, folder).home == folder
    except InputError as error:
        return isinstance(error, UnclearHomework)


def _results_in(folder: Path | None) -> tuple[Path, Record]:
    if folder is None or (record := read_record(folder)) is None:
        remedy = "Name the folder that 'grader grade' wrote."
        raise InputError(Fault(folder or "", "", "this is not a results folder", remedy))
    return folder, record


def _opened(folder: Path, record: Record, spec: Spec) -> Classwork:
    edits = tuple(record.now.homework.differences(Homework.of(spec)))
    return _expecting(replace(record.work(spec), home=folder, edits=edits), folder, record)


def _expecting(work: Classwork, folder: Path | None, record: Record | None) -> Classwork:
    seen = {folder.resolve(): record.revision if record else ""} if folder else {}
    return replace(work, revisions=work.revisions | seen)


def _class_for(
    spec: Spec, folder: Path, record: Record | None, is_same: bool
) -> tuple[Path, Record, Spec] | None:
    """One that was asked just the same, or else the latest with its id; and the spec under that id."""
    found = None
    for place, its in _records(folder, record):
        places, before = _places(place, its.now), its.now.homework
        renamed = under_id(spec, before.id)
        is_sure = is_same or Homework.of(renamed) == before
        is_moved = is_sure and not any(map(Path.exists, places))
        named = renamed if is_moved or source_of(spec) in places else spec
        if before.has_id_of(Homework.of(named)):
            if is_sure:
                return place, its, named
            found = found or (place, its, named)
    return found


def _records(folder: Path, record: Record | None) -> Iterator[tuple[Path, Record]]:
    if record:
        yield folder, record
    for shelf in shelves(folder):
        try:
            yield _results_in(shelf)
        except InputError:  # It stays where it is, and must not stop other homework.
            continue


def _places(folder: Path, state: State) -> list[Path]:
    starts = root_of(folder), folder.resolve()
    return [Path(os.path.normpath(start / place)) for place in state.kept.places for start in starts]


def _files_in_force(folder: Path, state: State) -> dict[str, bytes] | None:
    """The folder's copy of the homework, if it has been edited or was chosen over the original."""
    files = state.kept.files
    with suppress(OSError):
        files = {name: (folder / SPEC_COPY / name).read_bytes() for name in files}
    return files if state.kept.declined or files != state.kept.files else None


def _own_class(folder: Path, record: Record, is_same: bool | None, is_on_disk: bool = True) -> Classwork:
    """On the original, so that edits to it count; or on the folder's copy, if that is what is meant."""
    state, original = record.now, _original(folder, record.now, is_needed=is_same is not False)
    kept, files = state.kept, _files_in_force(folder, state) if is_on_disk else None
    is_copy_edited = files not in (None, kept.files)
    if original:
        work, offered = _opened(folder, record, original), Copy.of(original)
        if is_same or (offered.files == kept.files and not is_copy_edited) or not (kept.files or work.edits):
            return replace(work, is_confirmed=True)
        # What became of the file after its class was put aside is some later homework.
        is_later = root_of(folder) != folder.resolve() and work.edits
        if not (is_same is False or is_later or is_copy_edited or offered.digest == kept.declined):
            if (kept.declined and work.edits) or not state.homework.resembles(Homework.of(original)):
                raise UnclearHomework.about(work)
            return work
        kept = kept.model_copy(update={"declined": offered.digest})
    if not kept.files or (state.homework.seed is not None and not original):
        problem = f"the homework that it was graded on is no longer at {next(iter(kept.places[-1:]), 'hand')}"
        raise InputError(
            Fault(folder, "", problem, f"Put it back, or grade it into {folder} from where it is now.")
        )
    main = folder / SPEC_COPY / next(iter(kept.files))
    spec = load(main) if is_copy_edited else kept.load(original)
    work = replace(_opened(folder, record, spec), kept=kept.model_copy(update={"files": files or kept.files}))
    why = (
        f"{source_of(original).name} differs from it" if original else "its file has gone or holds other work"
    )
    return replace(work, is_confirmed=True).noting(f"the folder's copy was used for the homework; {why}.")


def _original(folder: Path, state: State, is_needed: bool) -> Spec | None:
    """The homework's own file, unless it has gone or has another id."""
    for path in filter(Path.exists, _places(folder, state)):
        with suppress(*() if is_needed else (InputError,)):
            if state.homework.has_id_of(Homework.of(spec := under_id(load(path), state.homework.id))):
                return spec
    return None
