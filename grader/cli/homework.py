"""`grader homework`, and what `grader serve` does with a generated set."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.cli.arguments import Commands, command
from grader.cli.output import as_argument, print_notes
from grader.errors import Fault, InputError

if TYPE_CHECKING:
    from grader.hosting.database import Database
    from grader.variants.problem_set import ProblemSet

SETTINGS = ("address", "checks", "due")


def add_settings(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("settings of a hosted set, which are remembered").add_argument
    add("--address", metavar="URL", help="where students reach the server, such as https://example.edu/hw3/")
    add("--checks", type=int, metavar="N", help="for each numeric question (default: 3)")
    add("--due", metavar="TIME", help='as in "2026-09-14 23:59 America/New_York"; or now, or none')


def add_to(commands: Commands) -> None:
    parser = command(commands, "homework", "see or change a hosted set, also while it is served", _run)
    parser.add_argument("folder", type=Path, metavar="SET", help="a folder that 'grader generate' wrote")
    add_settings(parser)
    add = parser.add_argument_group("single students").add_argument
    add("--extend", nargs=2, action="append", default=[], metavar=("ID", "TIME"), help="a due time, or none")
    add("--adjustments", type=Path, metavar="FILE", help="extensions, from a sheet of student and due")
    add("--new-link", action="append", default=[], metavar="ID", help="replace a link; the answers stay")
    add("--history", metavar="ID", help="list what the student saved and checked, and when")
    add = parser.add_argument_group("afterwards").add_mutually_exclusive_group().add_argument
    add("--release", type=Path, metavar="DIR", help="close it, and show the feedback in this results folder")
    add("--withdraw", action="store_true", help="take the feedback back")
    parser.add_argument("--backup", type=Path, metavar="FILE", help="copy the database to a new file")


def _run(options: Namespace) -> None:
    from grader.api.hosted import feedback_in
    from grader.hosting.collecting import history
    from grader.hosting.database import Database
    from grader.hosting.links import links_of
    from grader.hosting.managing import Changes, apply, student_named

    issued = _load(options.folder)
    changes = Changes(
        **{name: getattr(options, name) for name in (*SETTINGS, "extend", "adjustments", "withdraw")},
        new_links=options.new_link,
        release=feedback_in(options.release, issued) if options.release else None,
    )
    student = options.history and student_named(issued, options.history, "--history")
    is_change = changes != Changes(extend=[], new_links=[])
    database = Database(issued, create=is_change)
    if options.backup:
        database.back_up(options.backup)
        print(f"Copied {database.path} to {options.backup}.")
    if is_change:
        print_notes(apply(issued, database, changes))
    for name in options.new_link:
        link = links_of(database)[student_named(issued, name, "--new-link")]
        print(f"The old link of {name} has stopped working. Send them: {link}")
    if student:
        with database.reading() as connection:
            events = list(history(connection, student))
        print(_render("homework-history.txt", student=student, events=events), end="")
    else:
        print(_summary(issued, database), end="")


def _load(folder: Path) -> "ProblemSet":
    from grader.sheets.transaction import recover
    from grader.variants.problem_set import RECORD, load_set

    recover(folder)
    if not (folder / RECORD).is_file():
        raise InputError(Fault(folder, "", "this is not a generated set", "Make one with 'grader generate'."))
    return load_set(folder)


def _render(template: str, **context: Any) -> str:
    from grader.render.templates import environment

    return environment().get_template(template).render(context)


def _summary(issued: "ProblemSet", database: "Database") -> str:
    from grader.hosting.managing import status

    return _render("homework-status.txt", issued=issued, now=status(database), set=as_argument(issued.folder))


def host(options: Namespace) -> None:
    from urllib.parse import urlsplit

    from grader.hosting.app import create_app
    from grader.hosting.database import Database
    from grader.hosting.managing import Changes, apply, status
    from grader.render.templates import environment
    from grader.web.server import serve

    issued, jinja = _load(Path(options.spec)), environment(options.templates)
    database = Database(issued, create=True)
    app, last = create_app(issued, database, jinja), status(database).settings
    name, port = options.host or last.host, last.port if options.port is None else options.port

    def ready(address: str) -> None:
        """Only a port that could be had is remembered, and put in the links."""
        chosen = {each: getattr(options, each) for each in SETTINGS}
        print_notes(apply(issued, database, Changes(name, urlsplit(address).port, **chosen)))
        print(f"Serving {address} until you press Ctrl-C.\n{_summary(issued, database)}", end="")
        sys.stdout.flush()

    serve(app, name, port, ready)
