"""`grader generate`."""

from argparse import Namespace
from pathlib import Path

from grader.cli.arguments import SPEC, Commands, add_templates, command
from grader.cli.output import as_argument, print_notes, progress


def add_to(commands: Commands) -> None:
    parser = command(
        commands, "generate", "give each student their own numbers, with handouts and a key", _run
    )
    parser.add_argument("spec", metavar="SPEC", help=SPEC)
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--roster", type=Path, metavar="FILE", help="a sheet with a 'student' column")
    who.add_argument("--count", type=int, metavar="N", help="numbered versions, in place of a roster")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new folder, or a set to add to"
    )
    parser.add_argument("--seed", metavar="S", help="the same seed gives the same set (default: random)")
    parser.add_argument("--pdf", action="store_true", help="also write PDFs")
    add_templates(parser, are_kept=True)


def _run(options: Namespace) -> None:
    from grader.api import specs
    from grader.api.generating import generate
    from grader.render.templates import environment

    wanted = {key: getattr(options, key) for key in ("roster", "count", "seed", "pdf", "templates")}
    done = generate(specs.load(options.spec), options.out, progress=progress, **wanted)
    print_notes(done.notes)
    next_step = f"grader grade {as_argument(options.out)} {as_argument(options.out / 'answers.csv')}"
    summary = environment().get_template("generated.txt")
    print(summary.render(issued=done.issued, added=done.added, command=next_step), end="")
