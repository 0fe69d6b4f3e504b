"""`grader grade`."""

import sys
from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import nullcontext
from pathlib import Path

from grader.cli.arguments import SPEC, Commands, add_templates, command, expanded
from grader.cli.output import print_notes, progress, waiting_for

_KEPT = ("attempt", "due", "dates", "gradebooks", "item", "out_of", "feedback", "solutions", "templates")
_ONCE = ("fresh", "same_homework", "remove", "restore", "undo", "roster", "adjustments")


def add_to(commands: Commands) -> None:
    parser = command(commands, "grade", "mark a class, and write its grades and feedback pages", _run)
    parser.add_argument("spec", metavar="SPEC", help=f"{SPEC}; or a results folder, to grade it again")
    parser.add_argument(
        "answers", nargs="*", type=Path, metavar="ANSWERS", help="an LMS's exports, or plain answer sheets"
    )
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="where to write (default: results)")
    add("--json", action="store_true", help="print the results; write files only with --out")
    add("--feedback", action=BooleanOptionalAction, help="write feedback (default: yes)")
    add("--solutions", action=BooleanOptionalAction, help="show answers in it, not only hints (default: yes)")
    add_templates(parser, are_kept=True)

    group = parser.add_argument_group("changing a class that is graded already")
    add = group.add_argument
    add("--remove", action="append", default=[], metavar="SHEET", help="take out a sheet, by number or name")
    add("--restore", action="append", default=[], metavar="SHEET", help="put back a sheet that was taken out")
    add = group.add_mutually_exclusive_group().add_argument
    add("--undo", action="store_true", help="take back the last change; again, to have it back")
    add("--fresh", action="store_true", help="start again; what DIR holds moves to DIR/earlier")
    for name, is_same, summary in (
        ("--same-homework", True, "the homework was edited, so mark the class on it"),
        ("--new-homework", False, "it is another one, so keep the class as it was"),
    ):
        add(name, action="store_const", dest="same_homework", const=is_same, help=summary)

    add = parser.add_argument_group("columns, attempts and late work").add_argument
    add("--column", action="append", type=_pair, metavar="ID=N", help="the column that answers a question")
    add("--attempt", choices=["last", "first", "best"], help="the one that counts (default: last)")
    add("--due", metavar="TIME", help='as in "2026-09-14 23:59"; later attempts count only if all are late')
    add("--dates", choices=["mdy", "dmy"], help="how to read 3/4/2026, if it matters")
    add("--adjustments", type=Path, metavar="FILE", help="a sheet of student, due, penalty and excused")

    add = parser.add_argument_group("gradebooks").add_argument
    add("--roster", type=Path, metavar="FILE", help="a gradebook export or class list, for ids and addresses")
    add(
        "--gradebook",
        action="append",
        dest="gradebooks",
        type=str.casefold,
        choices=["canvas", "moodle", "blackboard", "brightspace", "xlsx"],
        help="a file to write, besides that of the LMS that the answers came from",
    )
    add("--item", metavar="NAME", help="the gradebook's name for this homework (default: its title)")
    add("--out-of", type=float, metavar="POINTS", help="scale uploads to this (default: as the roster says)")


def _pair(text: str) -> tuple[str, str]:
    question, equals, column = text.partition("=")
    if not equals:
        raise ArgumentTypeError("give a question's id and a column's number or heading, as in slope=2")
    return question.strip(), column.strip()


def _run(options: Namespace) -> None:
    from grader.api import specs
    from grader.api.grading import grade
    from grader.api.storing import is_results_folder
    from grader.api.summary import summary
    from grader.sheets.transaction import recover
    from grader.variants.problem_set import RECORD

    recover(named := Path(options.spec))
    reopens = is_results_folder(named) and not (named / RECORD).exists()
    out = options.out or (None if options.json else named if reopens else Path("results"))
    with waiting_for(out) if out else nullcontext():
        results = grade(
            None if reopens else specs.load(options.spec),
            expanded(options.answers),
            into=named if reopens else out,
            columns=dict(options.column or ()),
            progress=progress,
            **{name: value for name in (*_KEPT, *_ONCE) if (value := getattr(options, name)) is not None},
        )
        print_notes(results.notes)
        if out:
            print_notes(results.write(out, progress=progress))
    if options.json:
        sys.stdout.writelines(results.json_lines())
    print(summary(results, out), end="", file=sys.stderr if options.json else sys.stdout)
