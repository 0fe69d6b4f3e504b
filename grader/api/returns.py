"""What goes back: gradebook files, the workbook, and the sheet for a mail merge."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from grader.api.adjusting import adjustments_by_student
from grader.api.classwork import Classwork
from grader.api.settings import WORKBOOK
from grader.api.slots import assignment_of, slots_of
from grader.api.specs import Spec
from grader.errors import some
from grader.marking.records import Reason, Verdict
from grader.render.answers import plain
from grader.render.results import Student
from grader.render.templates import environment
from grader.sheets.lms import GRADEBOOKS
from grader.sheets.lms.uploads import Grade, Gradebook, Item
from grader.sheets.people import Person
from grader.sheets.writing import LONGEST_CELL, Cell, write_csv, write_workbook
from grader.variants.problem_set import ProblemSet

MAIL_MERGE = "feedback-mail-merge.csv"
GRADES_WORKBOOK = "grades.xlsx"


def gradebook_files(work: Classwork) -> dict[str, str]:
    """None is written for a gradebook in which the homework could be either of two columns."""
    return {
        name: f"gradebook-{name}.csv"
        for name in _wanted_gradebooks(work)
        if len(_item(work, GRADEBOOKS[name])[0].matches(GRADEBOOKS[name].suffix)) < 2
    }


def _wanted_gradebooks(work: Classwork) -> list[str]:
    """Those that were asked for, and those of the systems that the sheets and the roster came from."""
    issued = work.spec.record.gradebook if isinstance(work.spec, ProblemSet) else ""
    wanted = {*work.options.gradebooks, issued, work.roster.gradebook if work.roster else ""}
    wanted |= {each.sheet.source.casefold() for each in work.sheets}
    return [name for name in GRADEBOOKS if name in wanted]


def has_workbook(work: Classwork) -> bool:
    return WORKBOOK in work.options.gradebooks or any(each.sheet.source for each in work.sheets)


def has_addresses(students: Sequence[Student]) -> bool:
    return any(each.person and each.person.address for each in students)


def feedback_texts(work: Classwork, spec: Spec, students: Sequence[Student]) -> dict[str, str]:
    template = environment(work.options.templates).get_template("feedback.txt")
    prompts = [slot.prompt for slot in slots_of(spec) if slot.question]
    assignment = assignment_of(spec)
    numbers = [  # as on the page, where a table is one entry and each problem starts again
        number
        for problem in assignment.problems
        for number, (_, parts) in enumerate(groupby(problem.questions, lambda each: each.position), 1)
        for _ in parts
    ]
    facts = {
        "assignment": assignment,
        "prompts": prompts,
        "numbers": numbers,
        "solutions": work.options.solutions,
    }
    return {each.id: template.render(facts, student=each).strip()[:LONGEST_CELL] for each in students}


def write_mail_merge(
    folder: Path, students: Sequence[Student], texts: Mapping[str, str], pages: Mapping[str, str]
) -> None:
    def rows() -> Iterator[Sequence[Cell]]:
        yield ["student", "name", "email", "score", "max_score", "in_review", "feedback", "page"]
        for each in students:
            person = each.person or Person(each.id)
            totals = [None if each.excused else each.score, each.max_score, len(each.in_review)]
            yield [each.id, person.full_name, person.address, *totals, texts[each.id], pages[each.id]]

    write_csv(folder / MAIL_MERGE, rows())


def write_gradebooks(
    folder: Path, work: Classwork, students: Sequence[Student], texts: Mapping[str, str]
) -> Iterator[str]:
    """Yields notes."""
    if not (wanted := _wanted_gradebooks(work)):
        return
    people, files = work.identities.directory.people, gradebook_files(work)
    excused = [people[name] for name, each in adjustments_by_student(work).items() if each.excused]
    ready = [each for each in students if not each.in_review and not each.excused]
    if blank := [each.id for each in ready if _handed_in_nothing(each)]:
        yield f"wholly blank work gets no row in a gradebook file ({len(blank):,}): {some(blank)}."
    grades = [
        Grade(people[each.id], each.score, texts.get(each.id, ""))
        for each in ready
        if not _handed_in_nothing(each)
    ]
    points = students[0].max_score
    for name in wanted:
        gradebook = GRADEBOOKS[name]
        item, worth = _item(work, gradebook)
        matches = item.matches(gradebook.suffix)
        if (file := files.get(name)) is None:
            yield (
                f"no file was written for {gradebook.name}, which has several columns {item.title!r}."
                f" --item can name one of {some(matches)}."
            )
            continue
        # An LMS takes a score as points, so 4 of 4 must not go into its column as 4 of 10.
        out_of = work.options.out_of or worth.get(matches[0] if matches else "") or points
        scale = out_of / points if points else 1
        strangers = _strangers(work, name).intersection(each.person.id for each in grades)
        rows = [
            each._replace(score=plain(round((each.score or 0) * scale, 4)))
            for each in grades
            if each.person.id not in strangers
        ]
        rows += [Grade(person, None) for person in excused if gradebook.excuses]
        left_out, advice = gradebook.write(folder / file, item._replace(points=plain(out_of)), rows)
        if scale != 1:
            yield f"{file} has scores out of {out_of:g}, scaled from the homework's {points:g}."
        if not matches and (titles := item.titles(gradebook.suffix)):
            yield f"{gradebook.name} has no column {item.title!r}. --item can name one of {some(titles)}."
        if strangers:
            yield f"{file} leaves out those who could not be joined to the roster: {some(sorted(strangers))}."
        if left_out:
            names = some([person.id for person in left_out])
            yield f"{file} leaves out those with no {gradebook.needs}: {names}. --roster can supply it."
        if excused and not gradebook.excuses:
            yield f"excuse these in {gradebook.name} by hand: {some([person.id for person in excused])}."
        if advice:
            yield advice


def _handed_in_nothing(student: Student) -> bool:
    """A person's decision, as on work that was handed in on paper, shows that there was something."""
    return all(each.verdict is Verdict.BLANK and each.reason == Reason.EMPTY for each in student.answers)


def _strangers(work: Classwork, gradebook: str) -> set[str]:
    """Those whom the LMS might take for someone else, or refuse the whole file for."""
    directory, ids, expected = work.identities
    if not expected:
        return set()
    is_its_roster = work.roster and work.roster.gradebook == gradebook
    doubted = set(directory.people if is_its_roster else directory.doubted)
    # Someone in its own export is known to it, even if they enrolled after the roster was downloaded.
    own = (
        names.values()
        for each, names in zip(work.sheets, ids, strict=True)
        if each.sheet.source.casefold() == gradebook
    )
    return doubted.difference(expected, *own)


def _item(work: Classwork, gradebook: Gradebook) -> tuple[Item, dict[str, float]]:
    """With what each column is out of. A roster is newer than the one that a set was made from."""
    headings, points = (work.roster.headings, work.roster.points) if work.roster else ((), {})
    item = Item(work.options.item or assignment_of(work.spec).title, 0, headings)
    if isinstance(work.spec, ProblemSet) and not item.matches(gradebook.suffix):
        record = work.spec.record
        return item._replace(
            headings=[*headings, *record.gradebook_headings]
        ), record.gradebook_points | points
    return item, points


def write_grades_workbook(folder: Path, columns: Sequence[str], students: Sequence[Student]) -> None:
    def grades() -> Iterator[Sequence[Cell]]:
        yield ["student", "name", "email", "score", "max_score", "status", "penalty", *columns]
        for each in students:
            person = each.person or Person(each.id)
            score = None if each.in_review or each.excused else each.score
            totals = [score, each.max_score, each.status or None, each.penalty or None]
            about = [each.id, person.full_name or None, person.address or None]
            yield [*about, *totals, *(answer.score for answer in each.answers)]

    typed = ([each.id, *(answer.typed or None for answer in each.answers)] for each in students)
    write_workbook(folder / GRADES_WORKBOOK, {"Grades": grades(), "Answers": [["student", *columns], *typed]})
