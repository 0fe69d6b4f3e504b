"""A heap of keywords, known by its lack of the words that join others into a sentence."""

from itertools import groupby

from grader.sentences import glossary
from grader.sentences.findings import Findings, Flaw
from grader.sentences.passage import Passage

KEYWORDS = Flaw("keywords", "This is a list of words. Put them into a sentence that says something.")

_JOINING = {*glossary.GRAMMAR, "GLUE"} - {"COMMA", "STOP", "NOT", "PER"}
# Pairs that hold together with no joining word: "3 cm", "per year", "p < 0.05", or the start of a sentence.
_PHRASES = (
    "NUM [UP DOWN]? [XU YU U] | PER [NUM EXTRA XU U] | NAME [UP DOWN EXPLAIN] NUM"
    " | P [ABOVE BELOW] [NUM ALPHA] | STOP (?= _ _)"
)


def check_heap(passage: Passage, findings: Findings) -> None:
    words = [token for token in passage.words if token.role not in ("COMMA", "STOP", "PERCENT")]
    if len(words) < 4:
        return
    joins = sum(is_join for is_join, _ in groupby(words, lambda token: token.role in _JOINING))
    phrases = len(passage.places(_PHRASES))
    # Commas divide a student's notes as well as a list, so they can only send an answer to review.
    commas = 0 if passage.has("(?: COMMA _{1,2}){4}") else len(passage.places("_ COMMA (?= _ _)"))
    is_english = len(passage.places("UNKNOWN")) <= len(words) / 3
    findings.flaw(KEYWORDS, is_english and len(words) >= 7 and joins + phrases + commas < len(words) / 11)
    # A phrase can come about by chance, so it does not make up for having hardly any joining words.
    findings.doubt("may be a list of words", joins < len(words) / 12 or joins + phrases < len(words) / 8)
