"""What can be seen to be wrong with a problem's `vary` and story before anything is drawn."""

import re
from collections.abc import Iterator
from decimal import Decimal

from grader.errors import Fault
from grader.spec.document import Location
from grader.spec.prose import without_placeholders
from grader.spec.records import Problem
from grader.spec.schema import NUMBER_ASKS, VarySection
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
    for key, span in (("x", vary.x), ("y", vary.y)):
        if span and span[0] == span[1]:
            yield fault(key, f"'vary: {key}' leaves no room", "Give two different ends.")
    if vary.slope and vary.r and (vary.slope[1] <= 0 <= vary.r[0] or vary.r[1] <= 0 <= vary.slope[0]):
        yield fault("r", "'vary: r' and 'vary: slope' have opposite signs", "Give them the same sign.")


def spelled_out(problem: Problem, vary: VarySection, keeps_x: bool) -> Iterator[Fault]:
    """Numbers in the author's text that would be wrong on a student's handout."""
    texts: list[tuple[Location, str]] = [(("title",), problem.title), (("story",), problem.story)]
    texts += [(("questions", at, "prompt"), each.prompt or "") for at, each in enumerate(problem.questions)]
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
                use = "Remove it" if name == "data" else f"Write {{{name}}} in its place"
                trouble = f"the text says {written}, which will differ from student to student"
                yield problem.document.fault(location, trouble, f"{use}, or set 'vary: false'.")


def _quoted_points(problem: Problem, written: set[str], keeps_x: bool) -> set[str]:
    """One short number may match the data by chance, but not both of a point, or both ends of a range."""
    data = problem.solution.data
    if data is None:
        return set()
    x, y = data.x.values, data.y.values
    pairs = {*zip(x, y, strict=True), (min(y), max(y)), *([] if keeps_x else [(min(x), max(x))])}
    asked = {(each.setting.at, each.setting.observed) for each in problem.questions}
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
    stated = [value for each in problem.questions for value in (*each.setting[:4], Decimal(str(each.alpha)))]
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
        if each.ask in NUMBER_ASKS and each.ask not in ("df", "t_critical")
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
