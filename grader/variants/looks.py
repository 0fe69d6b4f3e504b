"""Drawn data must look the way that the problem's questions say its own data look."""

from collections.abc import Iterator

from grader.spec.asks import AUTHORS_OWN
from grader.spec.records import Problem
from grader.spec.schema import VarySection
from grader.stats.patterns import CURVES
from grader.variants.flaws import Flaw

# The pattern to draw when a question has this answer. The first that applies is taken.
_PATTERN_FOR = {
    **{("form", curve): curve for curve in CURVES},
    ("influential", "yes"): "influential",
    ("high_leverage", "yes"): "leverage",
    ("residual_pattern", "curved"): "quadratic",
    **{("residual_pattern", name): name for name in ("funnel", "clusters", "outlier")},
    ("outlier", "yes"): "outlier",
}
_RESIDUALS_OF = {"linear": "patternless", "leverage": "patternless", **dict.fromkeys(CURVES, "curved")}
_YES_OR_NO = ("outlier", "high_leverage", "influential")


def with_implied_pattern(problem: Problem, vary: VarySection) -> VarySection:
    if vary.pattern or problem.solution.data is None:
        return vary
    answers = {(each.ask, each.right_options(problem.solution)[0]) for each in problem.questions if each.menu}
    implied = next((pattern for answer, pattern in _PATTERN_FOR.items() if answer in answers), None)
    return vary.model_copy(update={"pattern": implied})


def unlike_the_pattern(original: Problem, variant: Problem, pattern: str) -> Iterator[Flaw]:
    if variant.solution.data is None:
        return
    for old, new in zip(original.questions, variant.questions, strict=True):
        if old.ask in ("form", "residual_pattern"):
            if not _is_plain(old.ask, new.right_options(variant.solution), pattern):
                yield Flaw(f"the pattern '{pattern}' is not plain to see", ("pattern", "r", "n"))
        elif old.ask in _YES_OR_NO:
            answers = new.right_options(variant.solution)
            is_kept = not (original.vary and original.vary.pattern)
            if is_kept and answers[0] != old.right_options(original.solution)[0]:
                # The author's own questions may take the old answer for granted.
                is_minor = not any(each.ask in AUTHORS_OWN for each in original.questions)
                yield Flaw(f"the answer to '{old.id}' changes", ("pattern", "n", "r"), is_minor)
            elif len(answers) > 1:
                yield Flaw(f"'{old.id}' could be answered either way", (), is_minor=True)


def _is_plain(ask: str, seen: tuple[str, ...], pattern: str) -> bool:
    if ask == "residual_pattern":
        if pattern == "clusters":  # with few points they are bound to bend, and then both pass
            return seen[0] == pattern
        return pattern == "influential" or seen == (_RESIDUALS_OF.get(pattern, pattern),)
    if pattern in ("root", "log"):  # nobody can tell these two apart by eye, so both pass
        return pattern in seen and set(seen) <= {"root", "log"}
    return (
        seen == (pattern,)
        if pattern in ("linear", "quadratic")
        else "linear" in seen or pattern == "clusters"
    )
