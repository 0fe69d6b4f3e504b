"""The files that the page gives out. None is ever behind a decision."""

from collections.abc import Callable
from pathlib import Path
from shutil import copyfile, make_archive

from grader.api import returns
from grader.api.changes import CHANGED_TOTALS, CHANGES, write_changes
from grader.api.feedback import write_feedback
from grader.api.specs import silently
from grader.render.templates import blaming
from grader.review.desk import Desk, Refusal
from grader.review.office import Office
from grader.sheets.decisions import DECISIONS
from grader.sheets.lms import GRADEBOOKS

_ALL_FEEDBACK = "feedback.zip"
# These take long to make for a large class, so they come from the folder once that has caught up.
FROM_THE_FOLDER = (returns.GRADES_WORKBOOK, returns.MAIL_MERGE, _ALL_FEEDBACK)


def downloads(desk: Desk) -> dict[str, str]:
    """Each file's name and, for a gradebook file, its system."""
    results = desk.results
    work, gradebooks = results.work, returns.gradebook_files(results.work)
    others = {
        "grades.csv": True,
        returns.GRADES_WORKBOOK: returns.has_workbook(work),
        returns.MAIL_MERGE: work.options.feedback and (gradebooks or returns.has_addresses(results.students)),
        _ALL_FEEDBACK: work.options.feedback,
        CHANGES: results.changes or (desk.folder / CHANGES).is_file(),
        CHANGED_TOTALS: results.totals or (desk.folder / CHANGED_TOTALS).is_file(),
        DECISIONS: results.docket.decisions.rows,
    }
    named = {file: GRADEBOOKS[name].name for name, file in gradebooks.items()}
    return named | {name: "" for name, exists in others.items() if exists}


def file_for(office: Office, name: str) -> Path:
    """A copy of its own, which the next decision cannot replace while it is being sent."""
    if book := next((path for path in office.exported if name == f"workbooks/{path.name}"), None):
        return book
    desk = office.open_desk()
    results, work = desk.results, desk.results.work
    owners = [each for each in results.students if results.pages.get(each.id) == name]
    if not (owners or name == "report.html" or name in downloads(desk)):
        raise Refusal("There is no such file.")
    path = office.tray.corner() / Path(name).name
    makers: dict[str, Callable[[Path], object]] = {
        "report.html": results.write_report,
        "grades.csv": results.write_grades,
    }
    if name in FROM_THE_FOLDER:
        desk.scribe.catch_up()
        if desk.scribe.is_behind:
            raise Refusal(desk.scribe.trouble)
    with blaming(results.templates):
        if name in makers:
            makers[name](path)
        elif name == CHANGES and results.changes:
            write_changes(path, results.changes)
        elif name == CHANGED_TOTALS and results.totals:
            write_changes(path, results.totals)
        elif owners:
            paths = {owners[0].id: path}
            write_feedback(results.spec, owners, paths, results.templates, work.options.solutions, silently)
        elif name in returns.gradebook_files(work).values():
            texts = returns.feedback_texts(work, results.spec, results.students) if results.pages else {}
            list(returns.write_gradebooks(path.parent, work, results.students, texts))
        elif name == _ALL_FEEDBACK:
            make_archive(str(path.with_suffix("")), "zip", desk.folder, "feedback")
        else:
            copyfile(desk.folder / name, path)
    return path
