"""What the page shows of pasted data, and the buttons that choose another reading."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode
from zlib import crc32

from starlette.datastructures import QueryParams

from grader.errors import InputError
from grader.practice.own_problem import pasted_points, variables, with_points
from grader.sheets.data import Ambiguous, Points
from grader.spec.records import Variable


@dataclass(frozen=True)
class Reading:
    points: Points
    variables: Mapping[str, Variable]
    # A button names its reading by content, so it chooses nothing if the data have since been edited.
    key: str


def readings_of(query: QueryParams) -> tuple[list[Reading], InputError | None]:
    """With no error, the one that is in use. With an error, those to choose from."""
    if not query.get("data", "").strip():
        return [], None
    try:
        found, trouble = [pasted_points(query)], None
    except InputError as error:
        found, trouble = list(error.readings) if isinstance(error, Ambiguous) else [], error
    return [
        Reading(each, variables(with_points(query, each), each), f"{crc32(each.as_text().encode()):x}")
        for each in found
    ], trouble


def after_choice(query: QueryParams) -> str:
    """The query once a reading has been chosen, or x and y swapped."""
    readings, trouble = readings_of(query)
    if "swap" in query:
        chosen = [each.points.swapped() for each in readings if not trouble]
    else:
        chosen = [each.points for each in readings if each.key == query.get("use")]
    changed = with_points(query, chosen[0]) if chosen else {}
    kept = [(name, value) for name, value in query.multi_items() if name not in ("swap", "use", *changed)]
    return urlencode([(name, value) for name, value in (*changed.items(), *kept) if value])
