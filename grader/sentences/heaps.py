"""A heap of keywords, known by its lack of the words that join others into a sentence."""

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
    " | VERY [STRONG WEAK] | [STRONG MODERATE WEAK] [POSITIVE NEGATIVE] | [POSITIVE NEGATIVE] LINEAR"
    " | LINEAR RELATED | HAS [ABOUT NUM] | [UP DOWN] PREDICT | ANYUNIT NAME"
)
# Words to one joining word. Prose has about four.
_MOST_IN_PROSE, _MOST_IN_NOTES = 8, 11
# The share of neighbouring words that hold together. Between these a person decides.
_LOOSE, _FIRM = 0.3, 0.65


def check_heap(passage: Passage, findings: Findings) -> None:
    words = [token for token in passage.words if token.role not in ("COMMA", "STOP", "PERCENT")]
    joins = [token for token in words if token.role in _JOINING]
    # Signs such as "=" stay with their numbers in a heap, and "gives" or "can" may be among its keywords.
    plain_joins = sum(token.word[:1].isalpha() and token.role not in ("HAS", "CAN") for token in joins)
    if len(words) < 4 or plain_joins * _MOST_IN_PROSE >= len(words):
        return
    # Commas divide a student's notes as well as a list, but a list has one after every word or two.
    is_list = passage.has("(?: COMMA _{1,2}){3}") and all(token.word != ":" for token in passage.words)
    pauses = len(passage.places("_ STOP (?= _)" if is_list else "_ [STOP COMMA] (?= _)"))
    pairs = len(passage.places(f"(?= {_PAIRS})")) + sum("_" in token.word for token in words)
    # A name of several words counts once.
    gaps = len(passage.places("[^COMMA STOP PERCENT]")) + sum(token.role == "GLUE" for token in words) - 1
    held = (len(joins) + plain_joins + pauses + pairs) / max(gaps, 1)
    is_english = len(passage.places("UNKNOWN")) <= len(words) / 3
    is_bare = (len(joins) + pauses) * _MOST_IN_NOTES < len(words)
    findings.flaw(KEYWORDS, is_english and len(words) >= 7 and is_bare and held < _LOOSE)
    findings.doubt(
        "may be a list of words", held < _FIRM or (not plain_joins and not pauses and gaps > 7 and held < 1)
    )
