"""The generated set as it now stands on the disk, since it may be added to or edited while it is served."""

import logging
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock

from jinja2 import Environment

from grader.errors import InputError
from grader.hosting.collecting import name_of
from grader.render.handouts import Handout
from grader.spec.asks import Form
from grader.variants.problem_set import RECORD, ProblemSet, load_set


class Paper:
    """One student's questions, with their numbers."""

    def __init__(self, issued: ProblemSet, student: str, jinja: Environment):
        name, numbered = issued.record.roster.get(student, {}).get("name", ""), issued.record.numbered
        self.handout = Handout(issued.for_student(student), student, name, numbered, jinja)
        # All but the work that is handed in on paper.
        self.asked = {
            name_of(view.problem, each.question): each
            for view in self.handout.views
            for each in view.questions
            if each.question.form is not Form.PAPER
        }

    @cached_property
    def keys(self) -> dict[str, str]:
        """Of the questions that can be checked: a choice would be found by trying each option.

        They are never given to a template.
        """
        return {name: each.key for name, each in self.asked.items() if each.question.form.is_numeric}


class LiveSet:
    def __init__(self, issued: ProblemSet, jinja: Environment):
        self._issued, self._lock = issued, Lock()
        self._changed = self._times()
        self._paper = lru_cache(maxsize=2000)(lambda issued, student: Paper(issued, student, jinja))

    def paper(self, student: str) -> Paper:
        """Raises InputError if the spec was edited to ask what this student's numbers cannot answer."""
        with self._lock:
            if (times := self._times()) != self._changed:
                self._changed = times
                self._reload()
            return self._paper(self._issued, student)

    def _times(self) -> dict[Path, int]:
        times, record = {}, self._issued.record
        for path in (self._issued.folder / name for name in (RECORD, record.spec, *record.spec_files)):
            with suppress(OSError):  # `generate` is moving it
                times[path] = path.stat().st_mtime_ns
        return times

    def _reload(self) -> None:
        try:
            issued = load_set(self._issued.folder)
            issued.for_student(next(iter(issued.record.students), ""))
        except InputError as error:
            logging.getLogger(__name__).warning("%s\nStudents still see the homework as it was.", error)
        else:
            self._issued = issued
