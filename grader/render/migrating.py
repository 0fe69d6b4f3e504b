"""Opening an instructor's templates that were written for an earlier release."""

import re
from collections.abc import Callable

from jinja2 import Environment, FileSystemLoader

# In 0.1 an answer had a `mark` and an `explanation`. It now holds their fields itself.
_RENAMED = (
    (re.compile(r"\banswer\.(?:mark|explanation)\b"), "answer"),
    (re.compile(r"\b(answer|mark)\.question\.points\b"), r"\1.max_score"),
    (re.compile(r"\b(answer|mark)\.question\.id\b"), r"\1.question"),
)
_GIVEN_ANSWERS = ("feedback.html", "report.html")


class OverridesLoader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        for old, new in _RENAMED if template in _GIVEN_ANSWERS else ():
            source = old.sub(new, source)
        return source, path, is_current
