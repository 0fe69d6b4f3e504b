"""A heap of keywords, known by its lack of the words that join others into a sentence."""

from itertools import groupby, pairwise

from grader.sentences import glossary
from grader.sentences.findings import Findings, Flaw
from grader.sentences.passage import Passage

KEYWORDS = Flaw("keywords", "This is a list of words. Put them into a sentence that says something.")

_JOINING = {*glossary.GRAMMAR, "GLUE"} - {"COMMA", "STOP", "NOT", "PER", "WE", "IT"}
# Neighbours that hold together with no joining word: "3 cm", "per year", "p < 0.05", "children gain".
_PAIRS = (
    "NUM [ANYUNIT MOVE NAME] | [ABOUT MOVE PER EXPLAIN ABOVE BELOW PLUSMINUS] NUM | P [ABOVE BELOW]"
    " | ANYUNIT [PER MOVE ABOVE BELOW OFF] | PER [EXTRA ANYUNIT NAME] | EXTRA [ANYUNIT NAME]"
    " | [NOUN NAME] [UP DOWN EXPLAIN] | [UP DOWN] [ABOUT NAME] | REJECT NULL"
    " | [PREDICT ACTUAL TRUE TYPICAL MEAN] [NAME OFF] | [ABOVE BELOW] PREDICT | NAME TYPICAL | PREDICT NUM"
)
# Words to one joining word. Prose has about four.
_MOST_IN_PROSE, _MOST_IN_NOTES = 8, 11


def check_heap(passage: Passage, findings: Findings) -> None:
    words = [token for token in passage.words if token.role not in ("COMMA", "STOP", "PERCENT")]
    joins = sum(is_join for is_join, _ in groupby(words, lambda token: token.role in _JOINING))
    if len(words) < 4 or joins * _MOST_IN_PROSE >= len(words):
        return
    # Commas divide a student's notes as well as a list, but a list has one after every word or two.
    is_list = passage.has("(?: COMMA _{1,2}){3}")
    pauses = len(passage.places("_ STOP (?= _)" if is_list else "_ [STOP COMMA] (?= _)"))
    # The words of one name, and phrases such as "on average", hold together too.
    pairs = len(passage.places(f"(?= {_PAIRS})")) + sum("_" in token.word for token in words)
    pairs += sum(one.role == other.role and one.role in ("X", "Y") for one, other in pairwise(words))
    held = (2 * joins + pauses + pairs) / (len(words) - 1)
    is_english = len(passage.places("UNKNOWN")) <= len(words) / 3
    is_bare = (joins + pauses) * _MOST_IN_NOTES < len(words)
    findings.flaw(KEYWORDS, is_english and len(words) >= 7 and is_bare and held < 0.3)
    findings.doubt("may be a list of words", held < 0.7 or (not joins + pauses and len(words) > 8))
