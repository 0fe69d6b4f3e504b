"""Each LMS's exports and gradebook. A file is known by its header's keys, never by its name."""

from collections.abc import Callable

from grader.sheets.headers import Table
from grader.sheets.lms import blackboard, brightspace, canvas, forms, moodle
from grader.sheets.responses import Sheet

_READERS = (
    (canvas.is_classic, canvas.read_classic),
    (canvas.is_new_quiz, canvas.read_new_quiz),
    (moodle.is_responses, moodle.read_responses),
    (blackboard.is_results, blackboard.read_results),
    (brightspace.is_attempts, brightspace.read_attempts),
    (forms.is_microsoft, forms.read_microsoft),
    (forms.is_google, forms.read_google),
)

# Moodle's has the least to know it by, so it comes last.
GRADEBOOKS = {
    each.GRADEBOOK.name.casefold(): each.GRADEBOOK for each in (canvas, blackboard, brightspace, moodle)
}


def reader_for(keys: list[str]) -> Callable[[Table], Sheet] | None:
    return next((read for recognises, read in _READERS if recognises(keys)), None)


def gradebook_for(keys: list[str]) -> str | None:
    return next((name for name, each in GRADEBOOKS.items() if each.recognises(keys)), None)
