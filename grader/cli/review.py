"""`grader review`."""

import sys
from argparse import Namespace
from contextlib import suppress
from getpass import getuser
from pathlib import Path

from grader.cli.arguments import Commands, command, expanded
from grader.cli.closing import finishing_on_close
from grader.cli.output import print_notes, progress, waiting_for
from grader.errors import Fault, InputError, quoted


def add_to(commands: Commands) -> None:
    parser = command(commands, "review", "grade, and decide what needs a person, in the browser", _run)
    add = parser.add_argument
    add("folder", nargs="?", type=Path, metavar="DIR", help="a results folder (default: choose on the page)")
    add("--port", type=int, default=0, metavar="P", help="default: any that is free")
    add("--marker", metavar="NAME", help="who signs the decisions (default: your login)")
    add("--no-open", action="store_true", help="do not open a browser")

    add = parser.add_argument_group("assistants' workbooks, without the page").add_argument
    add("--export", type=Path, metavar="TO", help="write the open answers as workbooks in this folder")
    add("--assistants", nargs="+", default=[], metavar="NAME", help="one workbook each, not one a question")
    add("--split", choices=["question", "evenly"], default="question", help="default: %(default)s")
    add(
        "--take-in", nargs="+", type=Path, metavar="FILE", help="save their scores; conflicts are only listed"
    )


def _run(options: Namespace) -> None:
    if not (options.export or options.take_in):
        _serve(options)
    elif options.folder is None:
        raise InputError(Fault("grader review", "", "no results folder is named", "Give it first."))
    elif options.take_in:
        with waiting_for(options.folder):
            _take_in(options.folder, expanded(options.take_in))
    else:
        from grader.api.assistants import export_workbooks
        from grader.api.grading import regrade

        results = regrade(options.folder, progress=progress)
        for path, rows in export_workbooks(
            results, options.export, options.assistants, options.split
        ).items():
            print(f"{path}: {rows:,} to mark")


def _take_in(folder: Path, paths: list[Path]) -> None:
    from grader.api.assistants import read_workbooks
    from grader.api.grading import regrade
    from grader.api.revising import revise
    from grader.api.summary import summary

    results = regrade(folder, progress=progress)
    returned = read_workbooks(results, paths)
    results = revise(results, folder, revision := returned.revision(results))
    print_notes(results.write(folder, progress=progress))
    print(f"Scores saved: {len(revision.added):,}. Rows left without one: {returned.unmarked:,}.")
    for refusal in returned.refused:
        print(f"Not used: {refusal}")
    for case in returned.conflicts:
        offers = " and ".join(f"{each.place} gives {each.score:g}" for each in case.offers)
        stands = "it stays open" if case.answer.score is None else f"it keeps {case.answer.score:g}"
        about = quoted(case.answer.typed or results.name_of(case.students[0].id))
        print(f"Conflict on {about}: {offers}; {stands}.")
    if returned.conflicts:
        print("To choose among these, take the workbooks in on the page.")
    print(f"\n{summary(results, folder)}", end="")


def _serve(options: Namespace) -> None:
    from grader.review.app import create_app
    from grader.review.guard import Guard, open_privately
    from grader.review.office import Office
    from grader.web.server import serve

    office = Office(options.marker or getuser())
    guard = Guard(create_app(office))

    def ready(root: str) -> None:
        address = f"{root}{guard.secret}/"
        print(f"Open {address} in a browser, and keep it to yourself. Press Ctrl-C to stop.", flush=True)
        if not options.no_open and sys.stdout.isatty():
            open_privately(address, guard.visited)

    try:
        if options.folder:
            office.start_from(options.folder, progress)
        sys.setswitchinterval(0.001)  # so that a decision hardly waits for the thread that writes the files
        with finishing_on_close(office.finish_writing):
            serve(guard, "127.0.0.1", options.port, ready)
    finally:
        guard.visited.set()
        if office.desk and office.desk.scribe.is_behind:
            with suppress(OSError):  # the terminal may have gone
                print("Bringing the grades and feedback up to date...", file=sys.stderr)
        office.finish_writing()
        office.tray.close()
    if office.desk and office.desk.scribe.is_behind:
        problem = f"the decisions are saved, but the other files are behind. {office.desk.scribe.trouble}"
        raise InputError(Fault(office.desk.folder, "", problem.rstrip("."), "Then run 'grader grade' on it."))
