"""The `grader` command: its arguments and exit codes. The work is in `commands`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grader.errors import InputError

_SPEC = "a problem or assignment file, an id from 'grader list', or a generated folder"
_PRACTICE = "a problem or assignment file, or an id from 'grader list'"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="grader",
        description="Mark and explain homework on simple linear regression.",
        epilog="New here? Run 'grader init my-class' and follow what it prints.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")

    init = command("init", "write a starter problem and sample answers")
    init.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: here")

    command("list", "list the bundled problems")

    solve = command("solve", "print the questions, the key and the worked solution")
    solve.add_argument("spec", metavar="SPEC", help=_SPEC)
    solve.add_argument("--student", metavar="ID", help="whose numbers, in a generated folder")
    solve.add_argument("--json", action="store_true", help="print only the key, as JSON")

    grade = command("grade", "mark a class, and write its grades and feedback pages")
    grade.add_argument("spec", metavar="SPEC", help=_SPEC)
    grade.add_argument(
        "answers", nargs="+", type=Path, metavar="ANSWERS", help="answer sheets: CSV, TSV or xlsx"
    )
    grade.add_argument("--out", type=Path, metavar="DIR", help="where to write (default: results)")
    grade.add_argument("--json", action="store_true", help="print the results; write files only with --out")
    grade.add_argument("--no-feedback", action="store_true", help="write no feedback pages")
    grade.add_argument("--no-solutions", action="store_true", help="give hints on the pages, and no answers")

    generate = command("generate", "give each student their own numbers, with handouts and a key")
    generate.add_argument("spec", metavar="SPEC", help=_SPEC)
    who = generate.add_mutually_exclusive_group(required=True)
    who.add_argument("--roster", type=Path, metavar="FILE", help="a sheet with a 'student' column")
    who.add_argument("--count", type=int, metavar="N", help="numbered versions, in place of a roster")
    generate.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new folder, or a set to add to"
    )
    generate.add_argument("--seed", metavar="S", help="the same seed gives the same set (default: random)")
    generate.add_argument("--pdf", action="store_true", help="also write PDFs")

    check = command("check", "check your own work in the terminal")
    check.add_argument("spec", metavar="SPEC", help=_PRACTICE)

    serve = command("serve", "check your own work in the browser")
    serve.add_argument("spec", nargs="?", metavar="SPEC", help=f"{_PRACTICE} (default: all the bundled ones)")
    serve.add_argument("--port", type=int, default=8000, metavar="P", help="default: %(default)s")
    serve.add_argument(
        "--host", default="127.0.0.1", help="default: %(default)s, which only this machine can reach"
    )
    serve.add_argument("--no-open", action="store_true", help="do not open a browser")

    for each in (grade, generate, check, serve):
        each.add_argument("--templates", type=Path, metavar="DIR", help="templates to use in place of ours")

    templates = command("templates", "write copies of the templates, to edit for --templates")
    templates.add_argument("folder", type=Path, metavar="DIR")

    command("schema", "print the JSON Schema of problem and assignment files, for editors")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a redirected minus sign or ŷ in a code page that has neither.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.command is None and not options.version:
        parser.print_help()
        return 0
    try:
        from grader.cli import commands

        getattr(commands, f"run_{options.command or 'version'}")(options)
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Stopped. No earlier file was changed.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
