"""Marks and explains homework on simple linear regression."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.api import Results, grade, solve
    from grader.errors import InputError
    from grader.spec.loading import load

__all__ = ["InputError", "Results", "grade", "load", "solve"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `grader --help` does not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    module = {"InputError": "errors", "load": "spec.loading"}.get(name, "api")
    return getattr(import_module(f"grader.{module}"), name)
