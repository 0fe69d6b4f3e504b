"""`init`, `list`, `templates` and `schema`: things of ours to start from."""

import json
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from grader.cli.arguments import Commands, command
from grader.cli.output import as_argument
from grader.errors import Fault, InputError


def add_to(commands: Commands) -> None:
    init = command(commands, "init", "write a starter problem and sample answers", _init)
    init.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: here")
    command(commands, "list", "list the bundled problems", _list)
    templates = command(
        commands, "templates", "write copies of the templates, to edit for --templates", _templates
    )
    templates.add_argument("folder", type=Path, metavar="DIR")
    command(commands, "schema", "print the JSON Schema of problem and assignment files, for editors", _schema)


def _copy_out(sources: Sequence[Path], folder: Path) -> None:
    taken = [folder / source.name for source in sources if (folder / source.name).exists()]
    if taken:
        raise InputError(
            *(Fault(path, "", "this file already exists", "Choose another folder.") for path in taken)
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sources:
            (folder / source.name).write_bytes(source.read_bytes())
    except OSError as error:
        problem = f"the files could not be written ({error.strerror})"
        raise InputError(Fault(folder, "", problem, "Choose another folder.")) from None


def _init(options: Namespace) -> None:
    from grader.render.templates import BUILT_IN

    names = ["problem.yaml", "answers.csv"]
    _copy_out([BUILT_IN / "starter" / name for name in names], options.folder)
    problem, answers, out = (as_argument(options.folder / name) for name in [*names, "results"])
    print(f"Wrote {problem} and {answers}. Next:\n")
    print(f"  grader solve {problem}\n  grader grade {problem} {answers} --out {out}")


def _list(options: Namespace) -> None:
    from grader.spec.loading import bundled_problems, load

    for name, path in bundled_problems().items():
        problem = load(path).problems[0]
        count = len(problem.questions)
        print(f"{name:22}{problem.title} ({count} question{'s' * (count != 1)})")


def _templates(options: Namespace) -> None:
    from grader.render.templates import built_in_templates

    _copy_out(built_in_templates(), options.folder)
    print(f"Wrote the templates to {options.folder}. Keep those that you change, and delete the rest.")


def _schema(options: Namespace) -> None:
    from grader.spec.schema import json_schema

    print(json.dumps(json_schema(), indent=2))
