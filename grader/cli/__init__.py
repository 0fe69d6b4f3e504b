"""The `grader` command and its exit codes.

Each module here adds its commands' arguments and runs them, through the same functions as the Python API.
They import those only when run, so that `--help` does not wait for numpy.
"""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from grader.cli import check, generate, grade, homework, review, serve, solve, starters
from grader.errors import InputError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="grader",
        description="Mark and explain homework on simple linear regression.",
        epilog="New here? Run 'grader init my-class' and follow what it prints.",
    )
    parser.add_argument(
        "--version", action="store_const", dest="run", const=_print_version, help="print the version"
    )
    commands = parser.add_subparsers(metavar="COMMAND")
    for module in (starters, solve, grade, review, generate, check, serve, homework):
        module.add_to(commands)
    return parser


def _print_version(options: argparse.Namespace) -> None:
    from importlib.metadata import version

    print("grader", version("slr-grader"))


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a redirected minus sign or ŷ in a code page that has neither.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Imports and classes make many objects and little garbage, so looking for it less often saves a tenth.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.run is None:
        parser.print_help()
        return 0
    try:
        options.run(options)
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Stopped. No earlier file was changed.", file=sys.stderr)
        return 130
    except MemoryError:
        print("There is not enough memory for this. Close other programs, or split the job.", file=sys.stderr)
        return 1
    except OSError as error:
        # What is left in the buffer would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # as after `| head`
            print(f"{error.filename or 'The output'}: {error.strerror or error}.", file=sys.stderr)
            return 1
    return 0
