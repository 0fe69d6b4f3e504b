"""Writing a folder of results so that a failed or killed run leaves the earlier ones whole."""

import json
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path
from threading import RLock
from typing import NamedTuple
from uuid import uuid4

from grader.errors import Fault, InputError
from grader.sheets.transaction import WORKSPACE, discard, is_inside, locked, move_all, reporting

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Shelving(NamedTuple):
    """How a folder changes from one piece of work to another."""

    shelf: Path | None = None  # where the last run's files go
    back: Path | None = None  # the shelf whose files the new ones replace
    along: tuple[str, ...] = ()  # the instructor's files that belong with the work, and move both ways


NO_SHELVING = Shelving()
_one_thread = RLock()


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


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """No other process or thread replaces its files meanwhile."""
    with locked(folder), _one_thread:
        yield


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
    workspace = folder / f"{WORKSPACE}{uuid4().hex[:8]}"
    with writing(folder), reporting(folder):
        try:
            (workspace / "new").mkdir(parents=True)
            yield workspace / "new"
            with locked(moves.back or folder):
                notes += _install(folder, workspace, manifest, moves, staying)
        finally:
            discard(workspace)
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
    return {name: digest for name, digest in listed.items() if is_inside(name)}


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
    out = [(folder / name, kept.get(name, (shelf or workspace / "replaced") / name)) for name in leaving]
    if back:
        # A file that was edited on the shelf stays there.
        spent = [
            name for name, digest in _own_files(back, manifest).items() if not _is_edited(back / name, digest)
        ]
        out += [(back / name, workspace / "back" / name) for name in [*spent, manifest]]
        out += [(back / name, folder / name) for name in along]
    move_all(workspace, [*out, *((staged / name, folder / name) for name in [manifest, *names])])
    return [
        f"{folder / name} had been edited, so that copy was kept as {path.name}."
        for name, path in kept.items()
    ]


def _is_ours(folder: Path, name: str, old: set[str]) -> bool:
    """Where letter case is ignored, our own S1.html stands in the place of s1.html."""
    twins = (folder / each for each in old if each.casefold() == name.casefold())
    return any(twin.exists() and twin.samefile(folder / name) for twin in twins)
