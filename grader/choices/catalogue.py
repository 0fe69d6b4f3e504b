"""Every choice question that the product can set by itself."""

from grader.choices.describing import DIRECTION, FORM, RESIDUAL_PATTERN, STRENGTH
from grader.choices.testing import DECISION, HYPOTHESES
from grader.choices.unusual import HIGH_LEVERAGE, INFLUENTIAL, INTERCEPT_MEANINGFUL, OUTLIER

CHOICES = {
    choice.ask: choice
    for choice in (
        DIRECTION,
        STRENGTH,
        FORM,
        RESIDUAL_PATTERN,
        OUTLIER,
        HIGH_LEVERAGE,
        INFLUENTIAL,
        INTERCEPT_MEANINGFUL,
        HYPOTHESES,
        DECISION,
    )
}
