"""The words round a number in a sentence that deny it, convert it or give it another sign."""

import re

from grader.answers import messages
from grader.answers.readings import Unreadable
from grader.answers.statements import Statement
from grader.answers.withdrawals import corrects_itself
from grader.answers.words import WORD, Lexicon, unclear, word_set

# A later sentence about one of these may carry its sign.
_DIRECTED = word_set("slope r residual slope_ci number")
_NEVER_NEGATIVE = word_set("""
    r_squared adj_r_squared unexplained s se_slope se_intercept sd_x sd_y sse ssr sst mse msr f leverage
    p_slope p_intercept p_r p_f
""")
_DOUBTED = re.compile(
    r"\b(?:wrong|incorrect|mistaken?|instead|(?:not|isn'?t|can'?t be) (?:right|correct|it))\b"
)
_SHIFTS = re.compile(r"\b(?:than|outside|beyond|exceeds?|complement|off by|(?:close|next) to) (?:\w+ )?$")
_RECASTS = re.compile(
    r"\.+\d| ?(?:(?:ten|hundred|thousand)ths?|pi|e|k|jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec"
    r"|and a (?:half|third|quarter))\b"
)
_SIGN_AFTER = re.compile(r"\W*(?:\w+\W+){0,2}(?:negative|minus)\b(?! (?!sign)[a-z])")
_DISTANCE = re.compile(
    r"\b(?:\w+er than|lower|shorter|smaller|fewer|less|by|below|under\w*|over\w+|off|away|short|down"
    r"|de(?:creas|clin)\w+|drops?|falls?|los\w+|costs?|reduc\w+)\b"
)


def check_not_withdrawn(text: str) -> None:
    if corrects_itself(text) or _DOUBTED.search(text):
        raise Unreadable(messages.SEVERAL_ANSWERS)


def check_neighbours(statement: Statement, lexicon: Lexicon) -> None:
    """Refuse a number that the words next to it would change."""
    mention = statement.mention
    if _SHIFTS.search(statement.before) or _RECASTS.match(mention.gap_after):
        raise Unreadable(messages.NOT_UNDERSTOOD)
    before = re.sub(r"(?:correlation|coefficient) squared|squared (?=corr|resid|error)", "", statement.before)
    lexicon.check_meaning(f"{before} {mention.after}")
    following = WORD.findall(mention.after)
    for word in (*WORD.findall(before)[-3:], *following[:3]):
        if lexicon.is_operation(word):
            raise unclear(word)
    if following and re.match(r" ?\(?[a-z]", mention.after):
        lexicon.check_unit(following[0])
        may_be_factor = not mention.is_span and (mention.is_arithmetic or not mention.after.startswith(" "))
        if may_be_factor and not lexicon.can_follow_number(following[0]):
            raise unclear(following[0])


def check_no_hidden_sign(statement: Statement, text: str, asked: str, lexicon: Lexicon) -> None:
    """Refuse a positive number whose words say that something goes down."""
    if _SIGN_AFTER.match(statement.mention.gap_after):
        raise Unreadable(messages.UNCLEAR_SIGN)
    if asked in _NEVER_NEGATIVE:
        return
    words = f"{statement.before} {statement.mention.after}"
    if asked in _DIRECTED:
        # Further off, "lower" is as often one half of "lower x, lower y".
        words += " " + re.sub(r"\b(?:lower|less|fewer|below|under)\b", "", text)
    if lexicon.points_downward(re.sub(r"\blower (?:bound|limit|end)", "", words)):
        raise Unreadable(messages.UNCLEAR_SIGN)


def gives_size_only(statement: Statement) -> bool:
    """True for "8.8 cm shorter" and "drops by 0.41", where the words hold the sign."""
    return not statement.is_alternative and bool(_DISTANCE.search(statement.before + statement.mention.after))
