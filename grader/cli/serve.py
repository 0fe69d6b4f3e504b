"""`grader serve`."""

from argparse import Namespace

from grader.cli.arguments import Commands, add_templates, command
from grader.cli.output import announce


def add_to(commands: Commands) -> None:
    parser = command(commands, "serve", "check your own work in the browser", _run)
    parser.add_argument(
        "spec",
        nargs="?",
        metavar="SPEC",
        help="a problem or assignment file, or an id from 'grader list' (default: all the bundled ones)",
    )
    parser.add_argument("--port", type=int, default=8000, metavar="P", help="default: %(default)s")
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: %(default)s, which only this machine can reach"
    )
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")
    add_templates(parser)


def _run(options: Namespace) -> None:
    from grader.practice.exercise import to_practise
    from grader.render.templates import environment
    from grader.web.app import create_app
    from grader.web.server import allowed_hosts, serve

    app = create_app(to_practise(options.spec), environment(options.templates), allowed_hosts(options.host))
    serve(app, options.host, options.port, lambda address: announce(address, not options.no_open))
