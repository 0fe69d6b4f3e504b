"""`grader solve`."""

import json
from argparse import Namespace

from grader.cli.arguments import SPEC, Commands, command


def add_to(commands: Commands) -> None:
    parser = command(commands, "solve", "print the questions, the key and the worked solution", _run)
    parser.add_argument("spec", metavar="SPEC", help=SPEC)
    parser.add_argument("--student", metavar="ID", help="whose numbers, in a generated folder")
    parser.add_argument("--json", action="store_true", help="print only the key, as JSON")


def _run(options: Namespace) -> None:
    from grader.api import specs
    from grader.render.templates import environment
    from grader.render.views import ProblemView

    assignment = specs.assignment_for(specs.load(options.spec), options.student)
    if options.json:
        print(json.dumps(specs.solve(assignment), indent=2))
        return
    jinja = environment()
    views = [ProblemView(problem, jinja) for problem in assignment.problems]
    print(jinja.get_template("solution.txt").render(assignment=assignment, views=views), end="")
