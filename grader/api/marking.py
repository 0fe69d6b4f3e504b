"""Marking a class, once it is known whose answers are whose."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

from grader.api.specs import Progress, Spec, assignment_for, only_for
from grader.api.workers import Job, collector_paused, in_batches
from grader.failures import collecting_failures
from grader.marking.marker import Marker
from grader.marking.records import Mark
from grader.marking.searching import together
from grader.render.answers import Answer, fields_of
from grader.render.messages import explain
from grader.render.templates import blaming, environment
from grader.spec.records import Problem
from grader.variants.copying import Classmates, Key, Resemblance, key_of
from grader.variants.problem_set import ProblemSet

_BYTES_A_BATCH, _BYTES_AN_ANSWER, _BYTES_A_POINT = 75_000_000, 3000, 300

_kept_once: Callable[..., Any] = dict.setdefault


class Paper(NamedTuple):
    student: str
    holder: str | None  # whose numbers it is for, in a generated set
    typed: Sequence[str]  # one for each question


class MarkedClass(NamedTuple):
    answers: list[tuple[Answer, ...]]  # for each paper, in order
    resemblances: tuple[Resemblance, ...] = ()
    failures: tuple[str, ...] = ()  # of the program itself, each with its traceback


# A holder and what was typed, which are all that the marks depend on.
_Work = tuple[str | None, tuple[str, ...]]


class _Examined(NamedTuple):
    answers: list[tuple[Any, ...]]  # as bare fields, which pass between processes far faster
    key: Key | None  # in a generated set
    failures: list[str]  # the first of a batch has them all


def mark_class(
    spec: Spec, papers: Sequence[Paper], templates: Path | None, progress: Progress
) -> MarkedClass:
    environment(templates)  # a folder at fault is reported before any work is done
    handed_in = [(paper.holder, tuple(paper.typed)) for paper in papers]
    holders = spec.record.students if isinstance(spec, ProblemSet) else {}
    # Copied answers may fit the numbers of someone who handed nothing in, so their key is needed too.
    absent: list[_Work] = [(holder, ()) for holder in holders.keys() - {paper.holder for paper in papers}]
    # Those who share a version are marked together, so that it is solved once.
    work = sorted(dict.fromkeys([*handed_in, *absent]), key=lambda each: each[0] or "")

    def job_for(batch: Sequence[_Work]) -> Job[_Examined]:
        return partial(_examine, only_for(spec, (holder for holder, _ in batch)), batch, templates)

    marked: dict[_Work, tuple[Answer, ...]] = {}
    keys: dict[str | None, Any] = {}
    failures: list[str] = []
    # A class repeats itself, so one copy is kept of each value of each field.
    seen: list[dict[Any, Any]] = [{} for _ in Answer.__match_args__]
    results = in_batches(work, job_for, _largest_batch(spec), progress, "Marking")
    with collector_paused():
        for sheet, (fields, key, failed) in zip(work, results, strict=True):
            marked[sheet] = tuple([Answer(*map(_kept_once, seen, each, each)) for each in fields])
            keys[sheet[0]] = key
            failures += failed
    seen.clear()
    answers = [marked[each] for each in handed_in]
    if not isinstance(spec, ProblemSet):
        return MarkedClass(answers, (), tuple(failures))
    classmates = Classmates(spec, [keys[holder] for holder in holders])
    resemblances = (
        classmates.resemblance(paper.student, paper.holder or "", each)
        for paper, each in zip(papers, answers, strict=True)
    )
    return MarkedClass(answers, tuple(filter(None, resemblances)), tuple(failures))


def _largest_batch(spec: Spec) -> int:
    """The more students share each array operation the better, as far as memory allows."""
    has_own_data = isinstance(spec, ProblemSet)
    problems = (spec.assignment if isinstance(spec, ProblemSet) else spec).problems
    size = sum(
        _BYTES_AN_ANSWER * len(each.questions) + _BYTES_A_POINT * has_own_data * len(each.solution.data or ())
        for each in problems
    )
    return max(1, _BYTES_A_BATCH // size)


@collector_paused()
def _examine(spec: Spec, batch: Sequence[_Work], templates: Path | None) -> list[_Examined]:
    """Mark and explain. Students with the same numbers share what they can."""
    jinja, assignment_of, marker_for = (
        environment(templates),
        cache(partial(assignment_for, spec)),
        cache(Marker),
    )

    @cache
    def explained(problem: Problem, mark: Mark) -> tuple[Any, ...]:
        return tuple(fields_of(explain(problem, mark, jinja)))

    # Each problem is a search of its own, so that nobody is ahead of the class by a whole problem.
    sheets = []
    for at, (holder, typed) in enumerate(batch):
        texts = iter(typed)
        for problem in assignment_of(holder).problems if typed else ():
            sheets.append((at, problem, tuple(islice(texts, len(problem.questions)))))
    answers: list[list[tuple[Any, ...]]] = [[] for _ in batch]
    with collecting_failures() as failures:
        marked = together(marker_for(problem).marking(typed) for _, problem, typed in sheets)
        with blaming(templates):
            for (at, problem, _), marks in zip(sheets, marked, strict=True):
                answers[at] += [explained(problem, mark) for mark in marks]
    keys = (key_of(assignment_of(holder)) if holder else None for holder, _ in batch)
    return list(map(_Examined, answers, keys, chain([failures], repeat([]))))
