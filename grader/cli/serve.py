"""`grader serve`."""

from argparse import Namespace
from pathlib import Path

from grader.cli import homework
from grader.cli.arguments import SPEC, Commands, add_templates, command
from grader.cli.output import announce
from grader.errors import Fault, InputError


def add_to(commands: Commands) -> None:
    parser = command(commands, "serve", "check your own work in the browser, or host a generated set", _run)
    parser.add_argument("spec", nargs="?", metavar="SPEC", help=f"{SPEC} (default: all the bundled problems)")
    parser.add_argument("--port", type=int, metavar="P", help="default: 8000, or the one that a set last had")
    parser.add_argument(
        "--host", help="default: 127.0.0.1, which only this machine can reach; or the set's last"
    )
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")
    add_templates(parser)
    homework.add_settings(parser)


def _run(options: Namespace) -> None:
    from grader.variants.problem_set import RECORD

    if options.spec and Path(options.spec, RECORD).is_file():
        homework.host(options)
    else:
        _self_check(options)


def _self_check(options: Namespace) -> None:
    from grader.practice.exercise import to_practise
    from grader.render.templates import environment
    from grader.web.app import create_app
    from grader.web.server import HOST, PORT, allowed_hosts, serve

    for name in (each for each in homework.SETTINGS if getattr(options, each) is not None):
        remedy = "Run 'grader generate', and serve the folder that it writes."
        raise InputError(Fault(f"--{name}", "", "this is for a generated set, not the self-check", remedy))
    host, port = options.host or HOST, PORT if options.port is None else options.port
    app = create_app(to_practise(options.spec), environment(options.templates), allowed_hosts(host))
    serve(app, host, port, lambda address: announce(address, not options.no_open))
