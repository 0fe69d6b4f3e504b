"""Messages that were written for the command, in the terms of the page."""

import re

_CONTROLS = {
    "Give --dates mdy or --dates dmy": "Choose the order under “Dates such as 3/4/2026”",
    "start again with --fresh": "take that sheet out, or start again in another folder",
    "with --fresh": "into another folder",
    "Add --same-homework to mark that class on it, or --new-homework to keep that class as it was": (
        "Open the class from “Another homework” to say which it is"
    ),
    "Put it back, name another with --templates, or give --no-templates": "Put it back",
    "--release chooses another": "the command “grader homework” chooses another",
    "--adjustments": "“Extensions, penalties and excusals”",
    "--attempt": "“Attempt that counts”",
    "--dates": "“Dates such as 3/4/2026”",
    "--due": "“Due”",
    "--gradebook": "“Gradebook file for”",
    "--item": "“Name in the gradebook”",
    "--roster": "“Class list”",
}
_ANY = re.compile(rf"(?<![\w'-])(?:{'|'.join(map(re.escape, _CONTROLS))})(?![\w'-])")
_BY_NUMBER = re.compile(r"Give each a number, as in --column \S+=1, from these:")


def in_page_terms(message: str) -> str:
    message = _BY_NUMBER.sub("Add the export again under “More answers”, and choose from these:", message)
    return _ANY.sub(lambda found: _CONTROLS[found[0]], message)
