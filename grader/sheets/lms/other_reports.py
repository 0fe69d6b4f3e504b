"""Files from an LMS that are easily taken for its students' answers."""

import re

from grader.errors import Fault
from grader.sheets.headers import Table

_MOODLE_GRADE = re.compile(r"[^/\d]+/\d+[.,]\d\d")
_MOODLE_MARK = re.compile(r"\w+\._\d\S*_?/_?\d[\d.,]*")
_NUMBERED = re.compile(r"\D+_\d+")


def other_report(table: Table) -> Fault | None:
    """What the file is, if that is known, and how to get the right one."""
    keys = table.keys
    is_moodle = any(map(_MOODLE_GRADE.fullmatch, keys))
    if is_moodle and any(map(_MOODLE_MARK.fullmatch, keys)):
        problem = "this is Moodle's Grades report, which holds marks but no answers"
        remedy = "In the quiz, open Results > Responses, and download that table as HTML."
    elif is_moodle and any(map(_NUMBERED.fullmatch, keys)):
        problem = "this seems to be a Moodle report with no responses, or in a language that is not known"
        remedy = 'Set Moodle to English, tick "response" in Results > Responses, and download it as HTML.'
    elif {"question_id", "question_title", "answered_student_count"} <= set(keys):
        problem = "this is Canvas's Item Analysis, which holds no student's answers"
        remedy = "Download the Student Analysis instead."
    elif {"q_#", "q_text"} <= set(keys) and "attempt_#" not in keys:
        problem = "this is Brightspace's Question Details, which holds no student's answers"
        remedy = "Export the Attempt Details from the quiz's grading page instead."
    else:
        return None
    return Fault(table.path, f"row {table.header.number}", problem, remedy)
