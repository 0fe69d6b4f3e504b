"""Faults of the program itself. They must not stop a class, and must not go unseen."""

import logging
import os
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# With this environment variable set, as it is for the tests, a fault stops the run.
STRICT = "GRADER_STRICT"
LOG = "failures.log"

_collected: ContextVar[list[str] | None] = ContextVar("failures", default=None)


def report_failure(doing: str) -> None:
    """For an `except` block. If nobody is collecting, as in a server, the failure goes to the log."""
    if os.environ.get(STRICT):
        raise
    if (collected := _collected.get()) is None:
        logging.getLogger("grader").exception("grader failed while %s", doing)
    else:
        collected.append(f"While {doing}:\n{traceback.format_exc()}")


@contextmanager
def collecting_failures() -> Iterator[list[str]]:
    collected: list[str] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


def as_log(failures: Iterable[str]) -> str:
    return "\n".join(f"[{times:,}×] {failure}" for failure, times in Counter(failures).most_common())
