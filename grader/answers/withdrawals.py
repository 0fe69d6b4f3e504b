"""Words that take an answer back, or say that there is none."""

import re

# It follows what it corrects, so "Actually, no" is a plain answer.
_CORRECTION = re.compile(
    r"\w\W{0,9}(?:[,.;:!?(\n-]|\b(?:no|but|or|well)\b) ?"
    r"(?:actually|wait|sorry|rather|edit|correction|update)\b(?! (?:[a-z]+ )?(?:times?|than)\b)"
    r"|\w\W{1,9}(?:oops|whoops|nvm|jk|just kidding|never ?mind|(?:scratch|ignore|forget) (?:that|this)"
    r"|i meant?|on second thoughts?|changed? my (?:mind|answer)|my (?:bad|mistake)|typo)\b"
)
_NO_ANSWER = re.compile(
    r"\bno (?:idea|clue|answer|response|comment|attempt|time|guess)\b"
    r"|\b(?:not sure|unsure|idk|dunno|out of time|skip(?:ped)?|not (?:answered|attempted))\b"
    r"|\b(?:do|did|could|can) ?no?t "
    r"(?:know|understand|remember|finish|answer|get to|have time|do (?:it|this))\b"
    r"|^n/a$|^(?:none|nothing) (?:given|yet|submitted|entered|to (?:say|add))\b"
)


def corrects_itself(text: str) -> bool:
    """True for lower-case text such as "no, wait, yes"."""
    return bool(_CORRECTION.search(text))


def declines_to_answer(text: str) -> bool:
    """True for lower-case text without apostrophes, such as "no time"."""
    return bool(_NO_ANSWER.search(text))
