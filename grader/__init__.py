"""Marks and explains homework on simple linear regression."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.api.generating import generate
    from grader.api.grading import grade, regrade
    from grader.api.results import Results
    from grader.api.specs import load, solve
    from grader.errors import InputError

__all__ = ["InputError", "Results", "generate", "grade", "load", "regrade", "solve"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `grader --help` does not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    module = {
        "InputError": "errors",
        "Results": "api.results",
        "generate": "api.generating",
        "grade": "api.grading",
        "regrade": "api.grading",
    }
    return getattr(import_module(f"grader.{module.get(name, 'api.specs')}"), name)
