"""From a file or a bundled problem's id to an assignment."""

from importlib.resources import files
from itertools import groupby
from pathlib import Path

from grader.errors import Fault, InputError, nearest, quoted
from grader.sheets.tables import column_key
from grader.spec.answerable import why_not_shown, why_unanswerable
from grader.spec.asks import AUTHORS_OWN
from grader.spec.document import Document, Location
from grader.spec.prose import check_placeholders, embed_images
from grader.spec.questions import read_questions, with_marking, with_parameters
from grader.spec.records import Assignment, Marking, Problem, Question, Variable, solve_for
from grader.spec.schema import AssignmentFile, ProblemFile, VariableSection
from grader.spec.source import check_given, checked_data, data_from_file, has_commas_in_numbers
from grader.spec.validation import validate
from grader.stats.data import Data
from grader.stats.graph import USUAL_SETTING, Setting
from grader.stats.plan import parameters_of
from grader.stats.solver import Solution

_NO_SUCH_SPEC = "there is no such file or bundled problem"


def bundled_problems() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(str(files("grader.problems"))).glob("*.yaml"))}


def load(spec: str | Path, is_issued: bool = False) -> Assignment:
    """Read a problem file, an assignment file or a bundled problem. Raises InputError with every fault.

    The numbers of a set that `is_issued` are on record, so a doubt about the spec's own does not stop it.
    """
    path = _locate(str(spec), Path())
    if path is None:
        problem = "this folder is not one that 'generate' wrote" if Path(spec).is_dir() else _NO_SUCH_SPEC
        raise InputError(Fault(spec, "", problem, _remedy_for(str(spec))))
    document = Document(path)
    if _is_assignment(document):
        return _assignment(document, is_issued)
    only = _problem(document, Marking(), is_issued)
    return Assignment(only.id, only.title, (only,))


def problem_from_text(name: Path, text: str) -> Problem:
    return _problem(Document(name, text), Marking())


def _locate(name: str, folder: Path) -> Path | None:
    try:
        return folder / name if (folder / name).is_file() else bundled_problems().get(name.casefold())
    except (OSError, ValueError):  # a name that no file could have
        return None


def _remedy_for(name: str) -> str:
    match = nearest(name, bundled_problems())
    return f"Did you mean '{match}'?" if match else "Give a YAML file, or an id from 'grader list'."


def _is_assignment(document: Document) -> bool:
    keys = document.content.keys()
    return "questions" not in keys and any(nearest(key, ["problems"]) for key in keys)


def _assignment(document: Document, is_issued: bool) -> Assignment:
    header, _ = validate(document, AssignmentFile, document.content)
    problems: dict[str, Problem] = {}
    for position, name in enumerate(header.problems if header else []):
        location: Location = ("problems", position)
        path = _locate(name, document.path.parent)
        if path is None:
            document.complain(location, f"{_NO_SUCH_SPEC} as {quoted(name)}", _remedy_for(name))
            continue
        try:
            inner = Document(path)
            if _is_assignment(inner):
                document.complain(location, f"{quoted(name)} is an assignment", "List its problems instead.")
                continue
            problem = _problem(inner, with_marking(Marking(), header.marking if header else None), is_issued)
        except InputError as error:
            document.include(error)
            continue
        if problems.setdefault(column_key(problem.id), problem) is not problem:
            document.complain(location, f"the problem id '{problem.id}' is repeated", "Give each its own id.")
    document.raise_faults()
    assert header is not None
    name = header.id or document.path.stem
    return Assignment(name, header.title or name, tuple(problems.values()), document)


def _variable(section: VariableSection, axis: str) -> Variable:
    return Variable(section.name or axis, section.unit, tuple(section.also))


def _problem(document: Document, marking: Marking, is_issued: bool = False) -> Problem:
    content = document.content
    data_file = content.get("data") if isinstance(content.get("data"), str) else None
    # The questions are checked one by one, so that a fault in one does not hide the others'.
    header, faulty = validate(
        document, ProblemFile, {**content, "questions": [], **({"data": ""} if data_file else {})}
    )
    assert header is not None
    x, y = _variable(header.x, "x"), _variable(header.y, "y")
    base = with_parameters(USUAL_SETTING, header)

    points = data_from_file(document, data_file, x, y, is_issued) if data_file else header.data
    if header.data and not is_issued and has_commas_in_numbers(document):
        points = None
    data = checked_data(document, points) if points else None
    if content.get("data") and content.get("given"):
        document.complain(("given",), "the problem has both 'data' and 'given'", "Keep only one.")
    questions = read_questions(document, header, with_marking(marking, header.marking), data)

    solution = None
    if content.get("data") or content.get("given") or faulty:
        solution = _solve(document, header, data, base, questions)
    elif _needs_no_numbers(document, questions):
        solution = solve_for({}, base, questions, header.show)
    else:
        document.complain((), "the problem has no numbers", "Add 'data', or statistics under 'given'.")
    images = _checked_prose(document, header.story, base, questions, solution)
    if solution:
        _check_questions(document, header, questions, solution)
    document.raise_faults()
    assert solution is not None
    name = header.id or document.path.stem
    only_counts = data is None and (header.given or {}).keys() <= {"n", "df"}
    return Problem(
        name,
        header.title or name,
        header.story,
        x,
        y,
        header.given or {},
        tuple(questions),
        solution,
        images,
        None if only_counts else header.vary,
        document,
        shows=tuple(header.show),
        hides=frozenset(header.hide),
    )


def _needs_no_numbers(document: Document, questions: list[Question]) -> bool:
    """A question that needs the points is dropped without a word when there are none."""
    is_complete = bool(document.faults) or len(questions) == len(document.content["questions"])
    return is_complete and all(each.ask in (*AUTHORS_OWN, "hypotheses") or each.answer for each in questions)


def _checked_prose(
    document: Document, story: str, base: Setting, questions: list[Question], solution: Solution | None
) -> dict[str, str]:
    """Returns its images."""
    texts: dict[Location, tuple[str, Setting]] = {("story",): (story, base)}
    texts |= {("questions", each.position, "prompt"): (each.own_prompt, each.setting) for each in questions}
    images: dict[str, str] = {}
    for location, (text, setting) in texts.items():
        images |= embed_images(document, location, text)
        if solution:
            check_placeholders(document, location, text, solution, setting)
    return images


def _check_questions(
    document: Document, header: ProblemFile, questions: list[Question], solution: Solution
) -> None:
    shows: list[str] = header.show
    for exhibit in shows:
        if trouble := why_not_shown(exhibit, questions, solution, solution.base):
            document.complain(("show",), *trouble)
    for position, entry in groupby(questions, lambda each: each.position):
        cells, item = list(entry), document.content["questions"][position]
        first, given = cells[0], frozenset(header.given or ())
        troubles = [why_unanswerable(each, solution, given) for each in cells]
        # Our own choice of plots is simply left out where it cannot be drawn.
        for key, exhibits, spoilt in (("show", first.shows, cells), ("reveal", first.reveals, [])):
            if isinstance(item, dict) and key in item:
                troubles += [why_not_shown(each, spoilt, solution, first.setting) for each in exhibits]
        if trouble := next(filter(None, troubles), None):
            document.complain(("questions", position), *trouble)


def _solve(
    document: Document, header: ProblemFile, data: Data | None, base: Setting, questions: list[Question]
) -> Solution | None:
    settings = [question.setting for question in questions]
    if data or not header.given:
        return solve_for(data, base, questions, header.show) if data else None
    # A given prediction, residual or leverage is for the one case that the questions ask about.
    for name in header.given:
        for parameter in parameters_of(name) & {"at", "observed"}:
            values = {getattr(setting, parameter) for setting in settings} - {None}
            if len(values) != 1:
                problem = f"it is not clear which case '{name}' is for"
                document.complain(("given", name), problem, f"Give the questions one value of '{parameter}'.")
                return None
            base = base._replace(**{parameter: values.pop()})
    is_sound = check_given(document, header.given, base)
    return solve_for(header.given, base, questions, header.show) if is_sound else None
