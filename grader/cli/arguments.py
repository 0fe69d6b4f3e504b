"""Arguments that several commands take."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable, Iterable
from glob import glob
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"

SPEC = "a problem or assignment file, an id from 'grader list', or a generated folder"


def command(commands: Commands, name: str, summary: str, run: Callable[[Namespace], None]) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
    parser.set_defaults(run=run)
    return parser


def add_templates(parser: ArgumentParser, are_kept: bool = False) -> None:
    parser.add_argument("--templates", type=Path, metavar="DIR", help="templates to use in place of ours")
    if are_kept:
        parser.add_argument(
            "--no-templates", action="store_const", dest="templates", const="", help="go back to ours"
        )


def expanded(paths: Iterable[Path]) -> list[Path]:
    """Windows leaves wildcards to the program. Excel keeps a file ~$name beside each that is open."""

    def matches(path: Path) -> list[Path]:
        if not {"*", "?"} & set(str(path)) or path.exists():
            return [path]
        found = map(Path, sorted(glob(str(path).replace("[", "[[]"))))  # noqa: PTH207
        return [each for each in found if not each.name.startswith("~$")] or [path]

    return [each for path in paths for each in matches(path)]
