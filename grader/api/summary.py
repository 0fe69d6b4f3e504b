"""What the instructor is told at the end of a run."""

from collections.abc import Iterator
from pathlib import Path

from grader.api.classwork import MatchedSheet
from grader.api.matching import label_of
from grader.api.results import Results
from grader.api.returns import GRADES_WORKBOOK, MAIL_MERGE, gradebook_files, has_addresses, has_workbook
from grader.api.slots import Slot, slots_of
from grader.api.storing import read_record
from grader.errors import quoted, some
from grader.failures import LOG
from grader.render.report import overview
from grader.render.templates import environment
from grader.sheets.lms import GRADEBOOKS


def summary(results: Results, out: Path | None) -> str:
    work, slots = results.work, slots_of(results.spec)
    matches = [
        (each.sheet, list(_match_rows(each, slots)))
        for each in work.sheets
        if each.number in results.counted
        and (each.sheet.source or any(pair.how != "id" for pair in each.match.pairs.values()))
    ]
    gradebooks = {GRADEBOOKS[name].name: file for name, file in gradebook_files(work).items()}
    unaddressed = [each.id for each in results.students if not (each.person and each.person.address)]
    record = read_record(out) if out else None
    return (
        environment()
        .get_template("summary.txt")
        .render(
            overview(results.assignment, results.students),
            results=results,
            rollcall=results.rollcall,
            options=work.options,
            matches=matches,
            out=out,
            gradebooks=gradebooks,
            workbook=has_workbook(work) and GRADES_WORKBOOK,
            mail_merge=(gradebooks or has_addresses(results.students)) and MAIL_MERGE,
            unaddressed=unaddressed,
            log=LOG,
            change=record and record.revision == work.run and record.last_change,
            sheets=sheet_list(results),
            quoted=quoted,
            some=some,
        )
    )


def sheet_list(results: Results) -> list[tuple[MatchedSheet, bool, list[str]]]:
    """Each sheet, whether it is in the class, and the students whose answers come from it."""
    work, numbers = results.work, results.work.numbers
    removed = (each for each in work.removed if not each.is_hosted)  # those are collected anew
    sheets = sorted((*work.sheets, *removed), key=lambda each: each.number)
    return [(each, each.number in numbers, results.counted.get(each.number, [])) for each in sheets]


def _match_rows(matched: MatchedSheet, slots: list[Slot]) -> Iterator[tuple[str, str, str, str]]:
    width = max(len(slot.headings[0]) for slot in slots)
    for slot in slots:
        if pair := matched.match.pairs.get(slot.name):
            numbers = "+".join(str(at + 1) for at in pair.columns)
            label = quoted(label_of(matched.sheet.columns[pair.columns[0]]))
            yield slot.headings[0].ljust(width), numbers, pair.how, label
