"""Rules for a slope, r or residual of exactly 0, which has no size or direction to describe."""

from collections.abc import Callable

from grader.sentences.errors import check_case
from grader.sentences.facts import Facts
from grader.sentences.findings import Findings, check_context, check_hedge
from grader.sentences.passage import Passage
from grader.sentences.rates import read_rate


def _slope(passage: Passage, facts: Facts, findings: Findings) -> None:
    rate = read_rate(passage, set())
    is_by_nothing = rate.amounts and not any(each.number.value for each in rate.amounts)
    is_steady = passage.affirms("STEADY") or passage.denies("CHANGE")
    findings.part("change", is_by_nothing or is_steady)
    # With no change, the size of the step does not matter.
    findings.part("step", rate.step or passage.has("X"))
    findings.doubt("y moves", not is_by_nothing and any(move.side == "Y" for move in rate.moves))
    findings.doubt(
        "x may be what stays the same", passage.has("(?: ^ | BREAK | PREDICT) X _{0,3} [STEADY NOT]")
    )
    check_hedge(passage, findings)
    check_context(passage, findings)


def _r(passage: Passage, facts: Facts, findings: Findings) -> None:
    is_absent = passage.denies("RELATED") or passage.affirms("UNRELATED")
    findings.part("strength", is_absent)
    findings.part("direction", is_absent)
    findings.part("form", passage.has("LINEAR"))
    findings.doubt(
        "describes an association", passage.has("[STRONG MODERATE POSITIVE NEGATIVE CURVED UP DOWN]")
    )
    check_context(passage, findings)


def _residual(passage: Passage, facts: Facts, findings: Findings) -> None:
    is_on_line = passage.affirms(
        "ON LINE | [ACTUAL Y] [IS RELATED]{1,2} EXACTLY? WHEN? THAT? [LINE PREDICT]"
        " | PREDICT _{0,2} IS EXACTLY? ACTUAL"
    )
    findings.part("size", is_on_line)
    findings.part("side", is_on_line)
    findings.doubt("describes a gap", passage.has("[UP DOWN ABOVE BELOW OFF OVERPREDICT UNDERPREDICT]"))
    check_case(passage, facts, findings)


RULES: dict[str, Callable[[Passage, Facts, Findings], None]] = {
    "interpret_slope": _slope,
    "interpret_r": _r,
    "interpret_residual": _residual,
}
