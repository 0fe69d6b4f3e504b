"""A spec and the files that it names, as one self-contained, editable copy."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote, unquote

import yaml

from grader.sheets.files import read_bytes
from grader.sheets.folder import file_names
from grader.sheets.tables import SHEET_LIMIT
from grader.spec.records import Assignment, Problem


class _PlainDumper(yaml.SafeDumper):
    # Every scalar is read as text, so none needs quoting to keep its type.
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


def dump(content: Mapping[str, Any]) -> str:
    return yaml.dump(
        content, Dumper=_PlainDumper, allow_unicode=True, sort_keys=False, default_flow_style=None
    )


def export(assignment: Assignment) -> dict[str, bytes]:
    """Contents by relative path. The first is the spec itself."""
    main = f"{file_names([assignment.id])[assignment.id]}.yaml"
    if assignment.document is None:
        return _problem_files(assignment.problems[0], Path(main))
    stems = file_names(problem.id for problem in assignment.problems)
    paths = [Path("problems", f"{stem}.yaml") for stem in stems.values()]
    listing = {
        **assignment.document.content,
        "id": assignment.id,
        "problems": [path.as_posix() for path in paths],
    }
    files = {main: dump(listing).encode()}
    for problem, path in zip(assignment.problems, paths, strict=True):
        files |= _problem_files(problem, path)
    return files


def _problem_files(problem: Problem, path: Path) -> dict[str, bytes]:
    document = problem.document
    data_file = document.content.get("data") if isinstance(document.content.get("data"), str) else None
    images = [source for source in problem.images if not source.startswith("data:")]
    if not data_file and not images and (path.stem == problem.id or "id" in document.content):
        return {path.as_posix(): document.text.encode()}  # with the author's comments

    sources = [*([data_file] if data_file else []), *map(unquote, images)]
    copies = {
        source: f"{path.stem}-files/{number}-{Path(source).name}" for number, source in enumerate(sources, 1)
    }

    def relinked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: relinked(each) for key, each in value.items()}
        if isinstance(value, list):
            return [relinked(each) for each in value]
        for source in images:
            for written in {source, unquote(source)}:
                for before in ("](", "](<", "]: "):
                    value = value.replace(before + written, before + quote(copies[unquote(source)]))
        return value

    content = {
        "id": problem.id,
        **relinked(document.content),
        **({"data": copies[data_file]} if data_file else {}),
    }
    files = {
        (path.parent / copy).as_posix(): read_bytes(document.path.parent / source, SHEET_LIMIT)
        for source, copy in copies.items()
    }
    return {path.as_posix(): dump(content).encode(), **files}
