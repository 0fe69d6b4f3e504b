"""Writing a folder of results so that a failed run leaves the earlier ones whole."""

import json
import re
import shutil
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from grader.errors import Fault, InputError

_WORKSPACE = ".grader-unfinished-"
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Shelving(NamedTuple):
    """How a folder changes from one piece of work to another."""

    shelf: Path | None = None  # where the last run's files go
    back: Path | None = None  # the shelf whose files the new ones replace
    along: tuple[str, ...] = ()  # the instructor's files that belong with the work, and move both ways


NO_SHELVING = Shelving()


def file_names(students: Iterable[str]) -> dict[str, str]:
    """A name for each student that is safe, and distinct even where letter case is ignored."""
    # Where file names are not in UTF-8, most letters cannot be in one.
    unsafe = re.compile(r"[^\w.@-]+", 0 if sys.getfilesystemencoding() == "utf-8" else re.ASCII)
    stems = {student: unsafe.sub("_", student)[:48].strip(".-") for student in students}

    def folded(stem: str) -> str:
        return unicodedata.normalize("NFKC", stem).casefold()

    uses = Counter(map(folded, stems.values()))

    def name(student: str, stem: str) -> str:
        if stem == student and uses[folded(stem)] == 1 and not _RESERVED_ON_WINDOWS.fullmatch(folded(stem)):
            return stem
        # No plain name holds a tilde, so these cannot collide with one.
        return f"{stem.replace('.', '_')}~{sha256(student.encode()).hexdigest()[:12]}"

    return {student: name(student, stem) for student, stem in stems.items()}


@contextmanager
def replacing(
    folder: Path,
    manifest: str,
    notes: list[str],
    moves: Shelving = NO_SHELVING,
    staying: Iterable[str] = (),
) -> Iterator[Path]:
    """Yield an empty folder to write in. Its files take the place of the last run's only if all goes well.

    The file named `manifest` lists them. Anything else in the folder is the instructor's, and is left alone.
    So are their edits to a main file of ours: it is kept under another name, with a note.
    The files that are named in `staying` need not be written again.
    """
    is_new = not folder.exists()
    workspace = folder / f"{_WORKSPACE}{uuid4().hex[:8]}"
    try:
        try:
            (workspace / "new").mkdir(parents=True)
            yield workspace / "new"
            notes += _install(folder, workspace, manifest, moves, staying)
        except BaseException:
            shutil.rmtree(workspace / "new", ignore_errors=True)
            # Only empty folders go: if putting the old files back failed too, they are still in there.
            for empty in [
                *sorted(workspace.rglob("*"), reverse=True),
                workspace,
                *([moves.shelf, moves.shelf.parent] if moves.shelf else []),
                *([folder] if is_new else []),
            ]:
                with suppress(OSError):
                    empty.rmdir()
            raise
    except OSError as error:
        problem = f"the files could not be written ({error.strerror}), and nothing was changed"
        remedy = (
            "Close any of its files that are open, check the space and permissions, or choose another folder."
        )
        raise InputError(Fault(folder, "", problem, remedy)) from None
    for finished in folder.glob(f"{_WORKSPACE}*"):
        shutil.rmtree(finished, ignore_errors=True)
    if back := moves.back:
        for empty in [*sorted(back.rglob("*"), reverse=True), back, back.parent]:
            with suppress(OSError):
                empty.rmdir()


def _files_in(folder: Path, root: Path) -> set[str]:
    return {path.relative_to(root).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def _own_files(folder: Path, manifest: str) -> dict[str, str | None]:
    """Each with its digest, if it is one of the main files."""
    try:
        listed = dict(json.loads((folder / manifest).read_text(encoding="utf-8"))["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}
    # A list that someone edited must not reach outside the folder.
    return {
        name: digest
        for name, digest in listed.items()
        if not Path(name).anchor and ".." not in Path(name).parts
    }


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _is_edited(path: Path, digest: str | None, newer: str | None = None) -> bool:
    return bool(digest) and path.is_file() and _digest(path) not in (digest, newer)


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _install(
    folder: Path,
    workspace: Path,
    manifest: str,
    moves: Shelving,
    staying: Iterable[str],
) -> list[str]:
    staged, (shelf, back, along) = workspace / "new", moves
    written = _own_files(folder, manifest)
    new, stay = _files_in(staged, staged), written.keys() & staying
    old = written.keys() - stay
    foreign = sorted(
        name for name in new - old if (folder / name).exists() and not _is_ours(folder, name, old)
    )
    if foreign:
        problem, remedy = (
            "grader did not write this file, so it will not replace it",
            "Move it, or choose another folder.",
        )
        raise InputError(*(Fault(folder / name, "", problem, remedy) for name in foreign))
    digests = {name: written[name] for name in sorted(stay)}
    digests |= {name: None if "/" in name else _digest(staged / name) for name in sorted(new)}
    (staged / manifest).write_text(json.dumps({"format": 1, "files": digests}), encoding="utf-8")
    kept = {
        name: _free_name(folder / name)
        for name, digest in written.items()
        if name not in stay and _is_edited(folder / name, digest, digests.get(name))
    }

    # A subfolder that holds only our files moves in one step, which keeps the moment of change short.
    tops = {name.partition("/")[0] for name in new | old if "/" in name}
    whole = {top for top in tops if not (folder / top).is_file() and _files_in(folder / top, folder) <= old}
    names = sorted(whole | {name for name in new | old if name.partition("/")[0] not in whole})
    leaving = [*names, manifest, *(along if shelf else ())]
    out = [(folder / name, kept.get(name, (shelf or workspace / "old") / name)) for name in leaving]
    if back:
        # A file that was edited on the shelf stays there.
        spent = [
            name for name, digest in _own_files(back, manifest).items() if not _is_edited(back / name, digest)
        ]
        out += [(back / name, workspace / "back" / name) for name in [*spent, manifest]]
        out += [(back / name, folder / name) for name in along]
    _move_all([*out, *((staged / name, folder / name) for name in [manifest, *names])])
    return [
        f"{folder / name} had been edited, so that copy was kept as {path.name}."
        for name, path in kept.items()
    ]


def _is_ours(folder: Path, name: str, old: set[str]) -> bool:
    """Where letter case is ignored, our own S1.html stands in the place of s1.html."""
    twins = (folder / each for each in old if each.casefold() == name.casefold())
    return any(twin.exists() and twin.samefile(folder / name) for twin in twins)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    begun: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            if source.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                begun.append((source, target))
                source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.replace(source)
        raise
