"""Checking the options of a run, which the class then keeps."""

from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from grader.api.classwork import Classwork, DateOrder, Rule
from grader.api.specs import PathName
from grader.errors import Fault, InputError, quoted, suggestion
from grader.sheets.adjustments import read_due
from grader.sheets.lms import GRADEBOOKS
from grader.sheets.roster import read_roster

WORKBOOK = "xlsx"
_MOST_POINTS = 1e9


def with_options(work: Classwork, **changes: Any) -> Classwork:
    """`changes` are fields of `Options`. A due time of "none" removes it."""
    options = replace(work.options, **changes)
    gradebooks = [options.gradebooks] if isinstance(options.gradebooks, str) else options.gradebooks
    for name, values, choices in (
        ("--attempt", [options.attempt], get_args(Rule)),
        ("--dates", [options.dates] if options.dates else [], get_args(DateOrder)),
        ("--gradebook", gradebooks, [*GRADEBOOKS, WORKBOOK]),
    ):
        for value in values:
            if value not in choices:
                raise InputError(Fault(name, "", f"{quoted(value)} is not known", suggestion(value, choices)))
    if not 0 <= options.out_of <= _MOST_POINTS:
        problem = f"{options.out_of:g} is not a number of points"
        raise InputError(Fault("--out-of", "", problem, "Give what the gradebook's column is worth."))
    due = "" if str(options.due).casefold() == "none" else str(options.due)
    try:
        due = due and read_due(due, options.dates)
    except ValueError as error:
        remedy = 'Write it as "2026-09-14 23:59", with a zone such as America/New_York if need be.'
        raise InputError(Fault("--due", "", str(error), remedy)) from None
    templates = lasting_templates(options.templates)
    options = replace(options, due=due, gradebooks=tuple(gradebooks), templates=templates)
    return work if options == work.options else replace(work, options=options)


def lasting_templates(folder: PathName | None) -> Path | None:
    """In full, since a later run may start somewhere else."""
    if not folder:
        return None
    if not Path(folder).is_dir():
        remedy = "Put it back, name another with --templates, or give --no-templates."
        raise InputError(Fault(Path(folder), "", "this is not a folder with templates in it", remedy))
    return Path(folder).absolute()


def with_roster(work: Classwork, path: Path) -> Classwork:
    roster = read_roster(path)
    return replace(work, roster=roster, notes=(*work.notes, *roster.notes))
