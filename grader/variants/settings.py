"""What can be seen to be wrong with a problem's `vary` and story before anything is drawn."""

import re
from collections.abc import Iterator
from decimal import Decimal

from grader.errors import Fault
from grader.spec.asks import NUMBER_ASKS
from grader.spec.document import Location
from grader.spec.prose import without_placeholders
from grader.spec.records import Problem
from grader.spec.schema import VarySection
from grader.stats.data import places_of
from grader.stats.patterns import PATTERNS

_NUMBER = re.compile(r"(?<![\w.^/])(\d{1,3}(?:,\d{3})+|\d+)?(\.\d+)?(?<=\d)(\s?%)?")
_COUNTS = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty"""
_HEADLINE = ("slope", "intercept", "r", "r_squared", "mean_x", "mean_y", "sd_x", "sd_y")


def setting_faults(problem: Problem, vary: VarySection) -> Iterator[Fault]:
    def fault(key: str, trouble: str, remedy: str) -> Fault:
        return problem.document.fault(("vary", key), trouble, remedy)

    data = problem.solution.data
    if data is None:
        for key in ("x", "y", "pattern"):
            if getattr(vary, key):
                yield fault(
                    key, f"'vary: {key}' needs data, and this problem has given statistics", "Remove it."
                )
    elif (vary.n or len(data)) < (fewest := PATTERNS[vary.pattern or "linear"].fewest_points):
        yield fault(
            "pattern", f"the pattern '{vary.pattern}' needs {fewest} points", f"Set 'n' to {fewest} or more."
        )
    last_rows = {
        each.cell.table.id: each.cell.row + 1 for each in problem.questions if each.cell and each.is_table_row
    }
    for table, rows in last_rows.items():
        if data and vary.n and (rows > vary.n or rows == len(data) != vary.n):
            remedy = f"Give the table 'rows: {min(vary.n, len(data) - 1)}' or fewer, or remove 'n'."
            yield fault(
                "n", f"'{table}' has {rows} rows, and each student would have {vary.n} points", remedy
            )
    for key, span in (("x", vary.x), ("y", vary.y)):
        if span and span[0] == span[1]:
            yield fault(key, f"'vary: {key}' leaves no room", "Give two different ends.")
    if vary.slope and vary.r and (vary.slope[1] <= 0 <= vary.r[0] or vary.r[1] <= 0 <= vary.slope[0]):
        yield fault("r", "'vary: r' and 'vary: slope' have opposite signs", "Give them the same sign.")


def spelled_out(problem: Problem, vary: VarySection, keeps_x: bool) -> Iterator[Fault]:
    """Numbers in the author's text that would be wrong on a student's handout."""
    texts: list[tuple[Location, str]] = [(("title",), problem.title), (("story",), problem.story)]
    texts += dict.fromkeys(
        (("questions", each.position, "prompt"), each.own_prompt) for each in problem.questions
    )
    texts += [
        (("questions", each.position, "options"), " ; ".join(option.text for option in each.menu.options))
        for each in problem.questions
        if each.menu and each.ask == "choice"
    ]
    yield from _stated_numbers(problem, keeps_x)
    count = problem.solution.value(problem.solution.node("n"))
    new_count = bool(count and vary.n and vary.n != count)
    for location, text in texts:
        prose = re.sub(r"\]\([^)]*\)|^\s*\d+[.)] ", " ", without_placeholders(text), flags=re.MULTILINE)
        found = {match[0]: _meaning(problem, match, keeps_x, new_count) for match in _NUMBER.finditer(prose)}
        word = dict(enumerate(_COUNTS.split(), 2)).get(int(count or 0))
        if new_count and word and re.search(rf"\b{word}\b", prose, re.IGNORECASE):
            found[word] = "n"
        found |= dict.fromkeys(_quoted_points(problem, set(found), keeps_x), "data")
        for written, name in found.items():
            if name:
                use = (
                    "Remove it"
                    if name == "data" or "options" in location
                    else f"Write {{{name}}} in its place"
                )
                trouble = f"the text says {written}, which will differ from student to student"
                yield problem.document.fault(location, trouble, f"{use}, or set 'vary: false'.")


def _stated_numbers(problem: Problem, keeps_x: bool) -> Iterator[Fault]:
    """The answer to an author's own `number` is the same for everyone, so it must not come from the data."""
    for question in (each for each in problem.questions if each.ask == "number"):
        quotes = without_placeholders(question.own_prompt) != question.own_prompt
        written = _NUMBER.search(question.answer[0])
        if quotes or (written and _meaning(problem, written, keeps_x, new_count=False)):
            trouble = f"the answer {question.answer[0]} rests on numbers that differ from student to student"
            remedy = "Use a built-in question, move it to a problem of its own, or set 'vary: false'."
            yield problem.document.fault(("questions", question.position, "answer"), trouble, remedy)


def _quoted_points(problem: Problem, written: set[str], keeps_x: bool) -> set[str]:
    """One short number may match the data by chance, but not both of a point, or both ends of a range."""
    data = problem.solution.data
    if data is None:
        return set()
    x, y = data.x.values, data.y.values
    pairs = {*zip(x, y, strict=True), (min(y), max(y)), *([] if keeps_x else [(min(x), max(x))])}
    asked = {(each.setting.at, each.setting.observed) for each in problem.questions if not each.cell}
    quoted = ((str(first), str(second)) for first, second in pairs - asked if first != second)
    return {second for first, second in quoted if {first, second} <= written}


def _meaning(problem: Problem, match: re.Match[str], keeps_x: bool, new_count: bool) -> str | None:
    """The placeholder for a number that varies, or "data" for one of the points."""
    solution, data = problem.solution, problem.solution.data
    written = Decimal((match[1] or "0").replace(",", "") + (match[2] or ""))
    meanings = [written, written.scaleb(-2)] if match[3] else [written]
    if written == solution.value(solution.node("n")):
        return "n" if new_count else None
    for question in problem.questions:
        if question.observes_data and abs(question.setting.observed or 0) == written:
            return "observed"
    named = [each for each in problem.questions if not each.is_table_row]
    stated = [value for each in named for value in (*each.setting[:4], Decimal(str(each.alpha)))]
    if any(value is not None and abs(value) in meanings for value in stated):
        return None
    for name, value in problem.given.items():
        if name != "df" and abs(value) in meanings:
            return name
    # A short whole number, such as an age or a year's twelve months, matches a statistic too easily.
    if not match[2] and len(written.as_tuple().digits) < (2 if match[3] else 3):
        return None
    asked = [
        each.ask
        for each in problem.questions
        if each.ask in NUMBER_ASKS
        and not each.is_table_row
        and each.ask not in ("df", "df_total", "df_regression", "t_critical")
    ]
    for name in dict.fromkeys([*_HEADLINE, *asked]):
        exact = solution.value(solution.node(name))
        is_fixed = keeps_x and name in ("mean_x", "sd_x", "sxx", "sum_x", "sum_xx")
        if (
            exact
            and not is_fixed
            and any(
                abs(abs(float(exact)) - float(each)) <= 0.5001 * 10.0 ** -places_of(each) for each in meanings
            )
        ):
            return name
    values = (*data.y.values, *(() if keeps_x else data.x.values)) if data else ()
    return "data" if written in map(abs, values) else None
