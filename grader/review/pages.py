"""What each of the instructor's pages shows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from grader.api.assistants import read_workbooks
from grader.api.grouping import Alike, alike, by_proposal, digest, unsupported
from grader.api.homework import source_of
from grader.api.storing import SPEC_COPY
from grader.api.summary import sheet_list
from grader.failures import LOG
from grader.render.results import Student
from grader.review.desk import Desk, Refusal
from grader.review.downloads import downloads
from grader.review.intake import nearby
from grader.review.office import Form, Office
from grader.sheets.decisions import gist
from grader.sheets.lms import GRADEBOOKS
from grader.spec.loading import bundled_problems
from grader.variants.problem_set import ProblemSet

Item = TypeVar("Item")
Facts = dict[str, Any]

_CARDS_A_PAGE, _WORDINGS_A_CARD, _WORDINGS_A_PAGE, _STUDENTS_A_PAGE = 20, 300, 600, 100


def start(office: Office, query: Form) -> Facts:
    return {"nearby": nearby(), "bundled": list(bundled_problems()), "gradebooks": GRADEBOOKS}


def match(office: Office, query: Form) -> Facts:
    draft = office.open_draft()
    return {"draft": draft, "columns": draft.columns()}


def homework(office: Office, query: Form) -> Facts:
    if office.unclear is None:
        raise Refusal("No question about a homework is waiting.")
    error, action, form = office.unclear
    return {"error": error, "has_answers": action == "grade" or bool(form["answers"])}


def _waiting(desk: Desk) -> list[int]:
    return [len(desk.waiting(position)) for position in range(len(desk.slots))]


def _file_to_edit(desk: Desk) -> Path:
    """A homework that came with grader is corrected in the folder's copy."""
    work = desk.results.work
    if isinstance(work.spec, ProblemSet):
        return source_of(work.spec) / work.spec.record.spec
    if work.kept or source_of(work.spec) in map(Path.resolve, bundled_problems().values()):
        return desk.folder.resolve() / SPEC_COPY / next(iter(desk.scribe.record.now.kept.files))
    return source_of(work.spec)


def overview(office: Office, query: Form) -> Facts:
    desk = office.open_desk()
    notes = [office.tray.tidy(each) for each in (*desk.results.notes, *desk.scribe.notes)]
    files, waiting = downloads(desk), list(zip(desk.slots, _waiting(desk), strict=True))
    facts: Facts = {"waiting": waiting, "downloads": files, "notes": notes, "gradebooks": GRADEBOOKS}
    facts |= {
        "sheets": sheet_list(desk.results),
        "record": desk.scribe.record,
        "editable": _file_to_edit(desk),
    }
    return facts | {"unsupported": unsupported(desk.results.students), "log": LOG}


def _from(query: Form, count: int, usual: int) -> int:
    number = query["from"]
    return int(number) if number.isdecimal() and len(number) < 10 and int(number) < count else usual


def _page_of(items: Sequence[Item], query: Form, size: Callable[[int], int], usual: int = 0) -> Facts:
    first = _from(query, len(items), usual)
    last = min(first + size(first), len(items))
    return {"shown": items[first:last], "first": first, "last": last, "total": len(items)}


def _name_in_order(student: Student) -> str:
    person = student.person
    return ((person and (f"{person.last} {person.first}".strip() or person.name)) or student.id).casefold()


def _matching(students: Sequence[Student], wanted: str) -> Sequence[Student]:
    def about(student: Student) -> str:
        person = student.person
        return f"{student.id} {person.full_name} {person.email} {person.login}" if person else student.id

    words = wanted.casefold().replace(",", " ").split()
    found = (
        [each for each in students if all(word in about(each).casefold() for word in words)]
        if words
        else students
    )
    return sorted(found, key=lambda each: (each.id.casefold() != wanted.casefold(), _name_in_order(each)))


def _cards(groups: list[list[Alike]]) -> Iterator[list[Alike]]:
    for group in groups:
        wordings = iter(group)
        while card := list(islice(wordings, _WORDINGS_A_CARD)):
            yield card


def _fitting(cards: list[list[Alike]], first: int) -> int:
    wordings = count = 0
    for card in cards[first : first + _CARDS_A_PAGE]:
        if (wordings := wordings + len(card)) > _WORDINGS_A_PAGE:
            break
        count += 1
    return count


def _is_on_paper(desk: Desk, position: int) -> bool:
    return not desk.slots[position].takes_column


def question(office: Office, query: Form) -> Facts:
    desk = office.open_desk()
    position, students = desk.position(query["name"]), desk.results.students
    waiting, keys = desk.waiting(position), {each.answers[position].key for each in students}
    later = [*range(position + 1, len(desk.slots)), *range(position)]
    facts = {
        "slot": desk.slots[position],
        "position": position,
        "waiting": len(waiting),
        "shared_key": keys.pop() if len(keys) == 1 else None,
        "appeals": [each for _, each in desk.results.docket.appeals.get(position, ())],
        "next": next((desk.slots[at] for at in later if desk.waiting(at)), None),
        "on_paper": _is_on_paper(desk, position),
    }
    if facts["on_paper"]:
        listed = _matching(students, query["find"])
        first_open = next((at for at, each in enumerate(listed) if each.answers[position].score is None), 0)
        usual = 0 if query["find"] else first_open - first_open % _STUDENTS_A_PAGE
        rows = _page_of(listed, query, lambda _: _STUDENTS_A_PAGE, usual)
        return facts | rows | {"shown": [alike([each], position, singly=True) for each in rows["shown"]]}
    if query["show"] == "all":
        wanted = gist(query["find"])
        found = alike((each for each in students if wanted in gist(each.answers[position].typed)), position)
        cards = [
            [each] for each in sorted(found, key=lambda each: each.answer.score == each.answer.max_score)
        ]
    else:
        groups = by_proposal(alike(waiting, position))
        cards = list(_cards(groups))
    return facts | _page_of(cards, query, partial(_fitting, cards))


def students(office: Office, query: Form) -> Facts:
    found = _matching(office.open_desk().results.students, query["find"])
    return _page_of(found, query, lambda _: _STUDENTS_A_PAGE)


def student(office: Office, query: Form) -> Facts:
    desk = office.open_desk()
    who, results = desk.student(next(iter(query.all("id")), "")), desk.results
    cards = [alike([who], position, singly=True) for position in range(len(desk.slots))]
    return {"student": who, "cards": cards, "page": results.pages.get(who.id)}


def assistants(office: Office, query: Form) -> Facts:
    return {"waiting": sum(_waiting(office.open_desk()))}


def returned(office: Office, query: Form) -> Facts:
    if not office.workbooks:
        raise Refusal("No workbooks are waiting to be taken in.")
    return {"returned": read_workbooks(office.open_desk().results, office.workbooks)}


PAGES: dict[str, Callable[[Office, Form], Facts]] = {
    "class": overview,
    **{
        each.__name__: each
        for each in (start, match, homework, question, students, student, assistants, returned)
    },
}


def common(office: Office, query: Form) -> Facts:
    desk = office.desk
    return {
        "office": office,
        "desk": desk,
        "results": desk and desk.results,
        "query": query,
        "digest": digest,
    }
