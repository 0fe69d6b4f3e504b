"""What each command does. They call the same functions as the Python API."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import Thread
from typing import Any

from grader.errors import Fault, InputError, quoted
from grader.render.templates import BUILT_IN, blaming, built_in_templates, environment
from grader.spec.loading import bundled_problems, load
from grader.spec.records import Problem
from grader.spec.schema import json_schema


def run_version(options: Namespace) -> None:
    from importlib.metadata import version

    print("grader", version("slr-grader"))


def _copy_out(sources: Sequence[Path], folder: Path) -> None:
    taken = [folder / source.name for source in sources if (folder / source.name).exists()]
    if taken:
        raise InputError(
            *(Fault(path, "", "this file already exists", "Choose another folder.") for path in taken)
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sources:
            (folder / source.name).write_bytes(source.read_bytes())
    except OSError as error:
        problem = f"the files could not be written ({error.strerror})"
        raise InputError(Fault(folder, "", problem, "Choose another folder.")) from None


def _argument(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


def run_init(options: Namespace) -> None:
    names = ["problem.yaml", "answers.csv"]
    _copy_out([BUILT_IN / "starter" / name for name in names], options.folder)
    problem, answers, out = (_argument(options.folder / name) for name in [*names, "results"])
    print(f"Wrote {problem} and {answers}. Next:\n")
    print(f"  grader solve {problem}\n  grader grade {problem} {answers} --out {out}")


def run_templates(options: Namespace) -> None:
    _copy_out(built_in_templates(), options.folder)
    print(f"Wrote the templates to {options.folder}. Keep those that you change, and delete the rest.")


def run_schema(options: Namespace) -> None:
    print(json.dumps(json_schema(), indent=2))


def run_list(options: Namespace) -> None:
    for name, path in bundled_problems().items():
        problem = load(path).problems[0]
        count = len(problem.questions)
        print(f"{name:22}{problem.title} ({count} question{'s' * (count != 1)})")


def run_solve(options: Namespace) -> None:
    from grader.api import specs
    from grader.render.views import ProblemView

    assignment = specs.assignment_for(specs.load(options.spec), options.student)
    if options.json:
        print(json.dumps(specs.solve(assignment), indent=2))
        return
    jinja = environment()
    views = [ProblemView(problem, jinja) for problem in assignment.problems]
    print(jinja.get_template("solution.txt").render(assignment=assignment, views=views), end="")


def _progress(items: Sequence[Any], step: str) -> Iterable[Any]:
    from tqdm import tqdm

    # A log file wants far fewer updates than a terminal.
    interval = 0.2 if sys.stderr.isatty() else 5
    return tqdm(items, desc=step, unit=" students", delay=1, mininterval=interval, leave=False)


def _print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)


def run_generate(options: Namespace) -> None:
    from grader.api import specs
    from grader.api.generating import generate

    wanted = {key: getattr(options, key) for key in ("roster", "count", "seed", "pdf", "templates")}
    done = generate(specs.load(options.spec), options.out, progress=_progress, **wanted)
    _print_notes(done.notes)
    command = f"grader grade {_argument(options.out)} {_argument(options.out / 'answers.csv')}"
    print(
        environment()
        .get_template("generated.txt")
        .render(issued=done.issued, added=done.added, command=command),
        end="",
    )


def run_grade(options: Namespace) -> None:
    from grader.api import specs
    from grader.api.grading import grade
    from grader.render.report import overview

    results = grade(
        specs.load(options.spec), options.answers, templates=options.templates, progress=_progress
    )
    _print_notes(results.notes)
    out = options.out or (None if options.json else Path("results"))
    if out:
        wanted = {"feedback": not options.no_feedback, "solutions": not options.no_solutions}
        _print_notes(results.write(out, progress=_progress, **wanted))
    if options.json:
        sys.stdout.writelines(results.json_lines())
    summary = environment().get_template("summary.txt")
    facts = overview(results.assignment, results.students)
    text = summary.render(
        facts, out=out, feedback=not options.no_feedback, quoted=quoted, rollcall=results.rollcall
    )
    print(text, end="", file=sys.stderr if options.json else sys.stdout)


def _to_practise(spec: str | None) -> list[Problem]:
    from grader.variants.problem_set import RECORD

    if spec and Path(spec, RECORD).is_file():
        problem = "checking a generated set would give away its key"
        raise InputError(Fault(spec, "", problem, "Practise on the problem that it was made from."))
    return [
        problem
        for each in ([spec] if spec else bundled_problems().values())
        for problem in load(each).problems
    ]


def run_check(options: Namespace) -> None:
    from grader.cli.checking import Session

    with blaming(options.templates):
        Session(environment(options.templates)).run(_to_practise(options.spec))


def run_serve(options: Namespace) -> None:
    import webbrowser

    from grader.web.server import serve

    def ready(address: str) -> None:
        print(f"Open {address} in a browser. Press Ctrl-C to stop.", flush=True)
        if sys.stdout.isatty() and not options.no_open:
            # Some browsers return only when they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(_to_practise(options.spec), environment(options.templates), options.host, options.port, ready)
