"""What the page's buttons do. Each returns what to say, and where to go."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from shutil import copyfile
from typing import Any, NamedTuple

from grader.api.assistants import export_workbooks, read_workbooks
from grader.api.grouping import alike, digest, unsupported
from grader.api.homework import source_of
from grader.api.opening import UnclearHomework, holds
from grader.api.revising import Revision, accepting, appealing, checked_score, deciding, withdrawing
from grader.api.specs import Spec, load
from grader.api.storing import is_results_folder
from grader.errors import InputError, some
from grader.render.results import Student
from grader.review.desk import Desk, Refusal
from grader.review.intake import Draft, nearby
from grader.review.office import Form, Office, Unclear
from grader.sheets.decisions import EVERYONE
from grader.sheets.folder import file_names
from grader.variants.problem_set import ProblemSet

_LONGEST_COMMENT = 5000
_CHANGED = "This has changed since it was shown, so nothing was saved. Reload the page."


class Done(NamedTuple):
    say: str = ""
    go: str = ""  # nothing stays on the page


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _desk(office: Office, form: Form) -> Desk:
    desk = office.open_desk()
    if form["class"] != desk.name:
        raise Refusal("Another class has been opened since this page was shown. Reload it.")
    return desk


def _chosen(desk: Desk, position: int, form: Form) -> list[Student]:
    """Those whose answer and mark are still as the page showed them."""
    refs, name = set(form.all("ref")), form["student"]
    if not refs:
        raise Refusal("No answer is ticked.")
    among = [desk.student(name)] if name else desk.results.students
    found = [each for each in alike(among, position, singly=bool(name)) if each.ref in refs]
    if len(found) < len(refs):
        raise Refusal(_CHANGED)
    return [student for each in found for student in each.students]


def _comment(form: Form) -> str:
    if len(form["comment"]) > _LONGEST_COMMENT:
        raise Refusal(f"A comment can have at most {_LONGEST_COMMENT:,} characters.")
    return form["comment"]


def _score(text: str, most: float) -> float | None:
    try:
        return checked_score(text, most)
    except ValueError as error:
        raise Refusal(f"Not saved: {error}.") from None


def decide(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    results, position, comment = desk.results, desk.position(form["question"]), _comment(form)
    students, most = _chosen(desk, position, form), results.students[0].answers[position].max_score
    # The box shows the comment that stands, so only a change to it is news.
    news = None if comment == students[0].answers[position].comment.strip() else comment
    if form["do"] == "withdraw":
        desk.revise(withdrawing(results, position, students), form["tab"])
        return Done(f"Took back the decision on {_count(len(students), 'answer')}.")
    if form["do"] == "accept":
        desk.revise(accepting(results, position, students, news, office.marker), form["tab"])
        return Done(f"Accepted for everyone who typed it. {_raised(results.students, desk, position)}")
    score = _score(form["quick"] or form["score"], most)
    if score is None and news is None:
        raise Refusal("Give a score or a comment.")
    desk.revise(deciding(results, position, students, score, news, office.marker), form["tab"])
    what = "the comment" if score is None else f"{score:g} of {most:g}"
    whom = results.name_of(students[0].id) if len(students) == 1 else _count(len(students), "answer")
    return Done(f"Saved {what} for {whom}.")


def _raised(before: tuple[Student, ...], desk: Desk, position: int) -> str:
    pairs = zip(before, desk.results.students, strict=True)
    count = sum(then.answers[position].score != now.answers[position].score for then, now in pairs)
    return f"{_count(count, 'mark')} changed."


def give_to_all(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    results, position = desk.results, desk.position(form["question"])
    desk.revise(appealing(results, position, _comment(form), office.marker), form["tab"])
    return Done(
        f"The whole class has full marks for this question. {_raised(results.students, desk, position)}"
    )


def end_appeal(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    results, position = desk.results, desk.position(form["question"])
    appeals = results.docket.appeals.get(position, ())
    desk.revise(
        Revision(removed=tuple(each for _, each in appeals if each.typed.split() == form["typed"].split())),
        form["tab"],
    )
    return Done(f"Taken back. {_raised(results.students, desk, position)}")


def give_the_rest(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    position = desk.position(form["question"])
    students, most = desk.waiting(position), desk.results.students[0].answers[position].max_score
    if (score := _score(form["score"], most)) is None:
        raise Refusal("Give a score.")
    comment = _comment(form) or None
    desk.revise(deciding(desk.results, position, students, score, comment, office.marker), form["tab"])
    return Done(f"Saved {score:g} of {most:g} for {_count(len(students), 'student')}.")


def decide_unsupported(office: Office, form: Form) -> Done:
    desk, grants = _desk(office, form), form["do"] == "grant"
    results, group = desk.results, unsupported(desk.results.students)
    if form["ref"] != group.ref:
        raise Refusal(_CHANGED)
    scores = ((student, at, student.answers[at]) for student, at in group.answers)
    revisions = (
        deciding(
            results, at, [student], answer.if_granted if grants else answer.proposed, None, office.marker
        )
        for student, at, answer in scores
    )
    desk.revise(Revision.of_all(revisions), form["tab"])
    return Done(
        f"{'Gave' if grants else 'Refused'} follow-through for {_count(len(group.answers), 'answer')}."
    )


def undo(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    rows = desk.undo(form["tab"]).rows
    names = list(dict.fromkeys(each.student for each in rows))
    first = "everyone" if names[0] == EVERYONE else desk.results.name_of(names[0])
    others = f" and {_count(len(names) - 1, 'other')}" if names[1:] else ""
    questions = some(list(dict.fromkeys(each.question for each in rows)))
    return Done(f"Undid the last change to {questions} for {first}{others}.")


def confirm_scores(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    desk.confirm_scores(desk.position(form["question"]))
    return Done("Those scores stand as they are.")


def sign(office: Office, form: Form) -> Done:
    if not form["marker"]:
        raise Refusal("Give a name.")
    office.marker = form["marker"][:100]
    return Done(f"Decisions are now signed {office.marker}.")


def _graded(office: Office, form: Form, folder: Path, *arguments: Any, **options: Any) -> Done:
    office.finish_writing()
    office.open(desk := Desk(folder, office.steps, *arguments, **_as_answered(form) | options))
    results = desk.results
    counts = [
        _count(len(rows), what)
        for rows, what in ((results.changes, "mark"), (results.totals, "total"))
        if rows
    ]
    changed = f" {' and '.join(counts)} changed." if counts else ""
    return Done(f"Graded {_count(len(results.students), 'student')}.{changed}", "class")


def _as_answered(form: Form) -> dict[str, Any]:
    return {"same_homework": form["same"] == "yes"} if form["same"] else {}


def say_which_homework(office: Office, form: Form) -> Done:
    if office.unclear is None or form["ref"] != digest(str(office.unclear.error)):
        raise Refusal(_CHANGED)
    _, action, waiting = office.unclear
    waiting.lists["same"] = [form["same"]]
    return ACTIONS[action](office, waiting)


def regrade(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    spec = desk.results.spec
    # Naming a hosted set takes in what its students have saved since.
    collects = isinstance(spec, ProblemSet) and form["same"] != "no"
    done = _graded(office, form, desk.folder, load(source_of(spec)) if collects else None)
    return done if "changed" in done.say else done._replace(say=f"{done.say} No mark changed.")


def change_class(office: Office, form: Form) -> Done:
    """Takes a sheet out, puts one back, or undoes the last change."""
    desk = _desk(office, form)
    if form["revision"] != desk.scribe.record.revision:
        raise Refusal(_CHANGED)
    sheets = {name: form.all(name) for name in ("remove", "restore")}
    return _graded(office, form, desk.folder, undo=bool(form["undo"]), **sheets)


def reopen(office: Office, form: Form) -> Done:
    return _graded(office, form, Path(form["folder"]))


def _options(office: Office, form: Form, folder: Path) -> dict[str, Any]:
    """Only those that were filled in, so that the class keeps its others."""
    options: dict[str, Any] = {name: form[name] for name in ("attempt", "due", "dates", "item") if form[name]}
    if form["gradebook"]:
        options["gradebooks"] = (form["gradebook"],)
    if form["solutions"]:
        options["solutions"] = form["solutions"] == "yes"
    if form["roster"]:
        options["roster"] = office.tray[form["roster"]]
    if form["adjustments"]:  # it is read again at each regrade, so it must outlast this run
        given = office.tray[form["adjustments"]]
        (folder / "uploads").mkdir(parents=True, exist_ok=True)
        names = (given.with_stem(given.stem + f"-{at}" * (at > 1)).name for at in count(1))
        free = next(name for name in names if not (folder / "uploads" / name).exists())
        options["adjustments"] = copyfile(given, folder / "uploads" / free)
    return options


def _folder_for(spec: Spec) -> Path:
    """The one that has this homework's results, or else a new one."""
    holding = [each for each in nearby().classes if holds(Path(each), spec)]
    if holding[1:]:
        remedy = "Name one as the folder for the results, under the other options."
        raise Refusal(f"Several folders hold this homework: {some(holding)}. {remedy}")
    if holding:
        return Path(holding[0])
    name = spec.folder.resolve().name if isinstance(spec, ProblemSet) else spec.id
    folders = (Path(f"{file_names([name])[name]}-results{f'-{at}' * (at > 1)}") for at in count(1))
    return next(each for each in folders if not is_results_folder(each))


def begin(office: Office, form: Form) -> Done:
    if not (named := form["path"].strip("\"'") or form["homework"]):
        raise Refusal("Choose the homework.")
    spec = load(Path(named).expanduser())
    folder = Path(form["folder"]).expanduser() if form["folder"] else _folder_for(spec)
    if is_results_folder(folder) and not holds(folder, spec):
        raise Refusal(f"{folder} holds the results of another homework. Choose that one, or another folder.")
    if not form["answers"] and not (isinstance(spec, ProblemSet) or is_results_folder(folder)):
        raise Refusal("Choose the file of answers.")
    options = _options(office, form, folder)
    if not form["answers"]:
        keeps_its_own = form["same"] == "no" and not isinstance(spec, ProblemSet)
        return _graded(office, form, folder, None if keeps_its_own else spec, **options)
    office.draft = Draft.of(
        spec, folder, office.tray[form["answers"]], form["student"], options | _as_answered(form)
    )
    return Done(go="match")


def add_answers(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    options = _options(office, form, desk.folder)
    if not form["answers"]:
        return _graded(office, form, desk.folder, **options)
    office.draft = Draft.of(
        None, desk.folder, office.tray[form["answers"]], form["student"], options | _as_answered(form)
    )
    return Done(go="match")


def grade(office: Office, form: Form) -> Done:
    draft = office.open_draft()
    if form["draft"] != draft.ref:
        raise Refusal(
            "Another file has been chosen since this page was shown, so nothing was graded. Reload it."
        )
    chosen = {slot.name: form.all(f"column:{slot.name}") for slot in draft.slots}
    columns = draft.by_hand(chosen, bool(form["certain"]))
    options = draft.options | ({"dates": form["dates"]} if form["dates"] else {})
    try:
        return _graded(office, form, draft.folder, draft.named, [draft.sheet], columns=columns, **options)
    except InputError as error:
        if doubts := [each.problem for each in error.faults if "--column" in each.remedy]:
            remedy = "Correct the match or, if it is right, tick 'I have checked every column'."
            raise Refusal(f"Not graded: {'; '.join(doubts)}. {remedy}") from None
        raise


def export(office: Office, form: Form) -> Done:
    names = [each.strip() for each in form["names"].replace("\n", ",").split(",") if each.strip()]
    results, folder = _desk(office, form).results, office.tray.corner()
    office.exported = export_workbooks(
        results, folder, names, "evenly" if form["split"] == "evenly" else "question"
    )
    return Done(f"Made {_count(len(office.exported), 'workbook')}, ready to download.")


def look_at_workbooks(office: Office, form: Form) -> Done:
    paths = [office.tray[ticket] for ticket in form.all("workbooks") if ticket]
    if not paths:
        raise Refusal("Choose the workbooks.")
    read_workbooks(_desk(office, form).results, paths)
    office.workbooks = paths
    return Done(go="returned")


def take_in(office: Office, form: Form) -> Done:
    desk = _desk(office, form)
    returned = read_workbooks(desk.results, office.workbooks)
    if any(not form[case.ref] for case in returned.conflicts):
        raise Refusal("Marks have changed since this page was shown, so nothing was saved. Reload it.")
    chosen = [
        (case, offer)
        for case in returned.conflicts
        for number, offer in enumerate(case.offers)
        if form[case.ref] == str(number)
    ]
    desk.revise(revision := returned.revision(desk.results, chosen), form["tab"])
    office.workbooks = []
    return Done(f"Saved the assistants' scores for {_count(len(revision.added), 'answer')}.", "class")


_ALL = (
    decide,
    give_to_all,
    end_appeal,
    give_the_rest,
    decide_unsupported,
    undo,
    confirm_scores,
    sign,
    regrade,
    change_class,
    say_which_homework,
    reopen,
    begin,
    add_answers,
    grade,
)
ACTIONS: dict[str, Callable[[Office, Form], Done]] = {
    each.__name__: each for each in (*_ALL, export, look_at_workbooks, take_in)
}


def act(office: Office, action: str, form: Form) -> Done:
    try:
        return ACTIONS[action](office, form)
    except UnclearHomework as error:
        office.unclear = Unclear(error, action, form)
        return Done(go="homework")
