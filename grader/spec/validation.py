"""Checking part of a file against the schema, in an author's words."""

from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from grader.errors import quoted, suggestion
from grader.spec.document import Document, Location
from grader.spec.schema import DataSection, MarkingSection, Section, VariableSection, VarySection

S = TypeVar("S", bound=Section)

_NESTED: dict[str | int, type[Section]] = {
    "marking": MarkingSection,
    "data": DataSection,
    "vary": VarySection,
    "x": VariableSection,
    "y": VariableSection,
}
_SHAPES = {
    "string_type": ("text", "Put quotation marks round text that starts with { or [, or holds a colon."),
    "list_type": ("a list", "Write it like [1, 2, 3], or one item a line after a dash."),
    "too_short": ("a list with something in it", "Add an item."),
    "dict_type": ("keys with values", "Write it like {key: value}."),
    "model_type": ("keys with values", "Write it like {key: value}."),
}


def validate(
    document: Document, section: type[S], content: Any, location: Location = ()
) -> tuple[S | None, set[str]]:
    """The section without its faulty keys, so that the rest can still be checked, and those keys."""
    try:
        return section.model_validate(content), set()
    except ValidationError as error:
        details = error.errors(include_url=False)
    for detail in details:
        document.complain((*location, *detail["loc"]), *_explain(section, detail))
    faulty = {str(detail["loc"][0]) for detail in details if detail["loc"]}
    if not isinstance(content, dict):
        return None, faulty
    try:
        return section.model_validate({key: content[key] for key in content.keys() - faulty}), faulty
    except ValidationError:
        return None, faulty


def _explain(section: type[Section], detail: ErrorDetails) -> tuple[str, str]:
    keys = [part for part in detail["loc"] if isinstance(part, str)]
    key = quoted(keys[-1]) if keys else "this"
    match detail["type"]:
        case "refusal":
            return detail["ctx"]["problem"], detail["ctx"]["remedy"]
        case "extra_forbidden":
            owner = _NESTED[keys[-2]] if len(keys) > 1 else section
            if " " in keys[-1] and detail["input"] == "":
                return (
                    f"{key} is not a known key",
                    "Inside { }, put quotation marks round text that holds a comma.",
                )
            if "marking" in owner.model_fields and keys[-1] in MarkingSection.model_fields:
                return f"{key} belongs under 'marking'", f"Write marking: {{{keys[-1]}: ...}}."
            return f"{key} is not a known key", suggestion(keys[-1], owner.model_fields)
        case "missing":
            return f"{key} is missing", "Add it."
        case shape if shape in _SHAPES:
            return f"{key} should be {_SHAPES[shape][0]}", _SHAPES[shape][1]
    return f"{key} cannot be {quoted(str(detail['input']))}", f"{detail['msg']}."
