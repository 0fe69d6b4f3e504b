"""`grader check`."""

from argparse import Namespace

from grader.cli.arguments import Commands, add_templates, command


def add_to(commands: Commands) -> None:
    parser = command(commands, "check", "check your own work in the terminal", _run)
    parser.add_argument(
        "spec", metavar="SPEC", help="a problem or assignment file, or an id from 'grader list'"
    )
    add_templates(parser)


def _run(options: Namespace) -> None:
    from grader.cli.session import Session
    from grader.practice.exercise import to_practise
    from grader.render.templates import blaming, environment

    with blaming(options.templates):
        Session(environment(options.templates)).run(to_practise(options.spec))
