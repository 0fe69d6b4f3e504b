"""Arguments that several commands take."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"

SPEC = "a problem or assignment file, an id from 'grader list', or a generated folder"


def command(commands: Commands, name: str, summary: str, run: Callable[[Namespace], None]) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
    parser.set_defaults(run=run)
    return parser


def add_templates(parser: ArgumentParser) -> None:
    parser.add_argument("--templates", type=Path, metavar="DIR", help="templates to use in place of ours")
