from dataclasses import dataclass

from grader.sentences.context import Context
from grader.sentences.rubrics import RUBRICS


@dataclass(frozen=True)
class Assessment:
    found: tuple[str, ...]
    missing: tuple[str, ...]
    faults: tuple[tuple[str, str], ...]
    is_sure: bool
    uses_own: bool


def assess(ask: str, text: str, context: Context, waived: frozenset[str] = frozenset()) -> Assessment:
    """Until the rules are in, every sentence goes to a person."""
    return Assessment((), tuple(part for part in RUBRICS[ask].parts if part not in waived), (), False, False)
