"""`grader grade`."""

import sys
from argparse import Namespace
from pathlib import Path

from grader.cli.arguments import SPEC, Commands, add_templates, command
from grader.cli.output import print_notes, progress
from grader.errors import quoted


def add_to(commands: Commands) -> None:
    parser = command(commands, "grade", "mark a class, and write its grades and feedback pages", _run)
    parser.add_argument("spec", metavar="SPEC", help=SPEC)
    parser.add_argument(
        "answers", nargs="+", type=Path, metavar="ANSWERS", help="answer sheets: CSV, TSV or xlsx"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to write (default: results)")
    parser.add_argument("--json", action="store_true", help="print the results; write files only with --out")
    parser.add_argument("--no-feedback", action="store_true", help="write no feedback pages")
    parser.add_argument("--no-solutions", action="store_true", help="give hints on the pages, and no answers")
    add_templates(parser)


def _run(options: Namespace) -> None:
    from grader.api import specs
    from grader.api.grading import grade
    from grader.render.report import overview
    from grader.render.templates import environment

    results = grade(specs.load(options.spec), options.answers, templates=options.templates, progress=progress)
    print_notes(results.notes)
    out = options.out or (None if options.json else Path("results"))
    if out:
        wanted = {"feedback": not options.no_feedback, "solutions": not options.no_solutions}
        print_notes(results.write(out, progress=progress, **wanted))
    if options.json:
        sys.stdout.writelines(results.json_lines())
    summary = environment().get_template("summary.txt")
    facts = overview(results.assignment, results.students)
    text = summary.render(
        facts, out=out, feedback=not options.no_feedback, quoted=quoted, rollcall=results.rollcall
    )
    print(text, end="", file=sys.stderr if options.json else sys.stdout)
