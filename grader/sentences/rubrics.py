"""What each written question asks, and the parts that a full answer has."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Rubric:
    ask: str
    # The whole question, with the problem's words as placeholders.
    prompt: str
    # The code that an author types to waive a part, and the part as students read it. Never the answer.
    parts: Mapping[str, str]
    # Quantities that must have a value.
    needs: tuple[str, ...]
    hint: str


_HEDGE = "wording that shows it is an estimate, not a certainty"
_CONTEXT = "the context: {x} and {y}"

_DECLARED = (
    Rubric(
        "interpret_slope",
        "Interpret the slope of the line for predicting {y} from {x}, in context.",
        {
            "step": "the size of the step in {x}",
            "change": "the amount and direction of the change in {y}",
            "hedge": _HEDGE,
            "context": _CONTEXT,
        },
        ("slope",),
        "Picture two cases one unit apart in x. What does the line say about them?",
    ),
    Rubric(
        "interpret_intercept",
        "Interpret the intercept of the line for predicting {y} from {x}, in context.",
        {
            "zero": "the value of {x} that the intercept is about",
            "value": "the value of {y} there",
            "hedge": _HEDGE,
            "context": _CONTEXT,
        },
        ("intercept",),
        "For which x does the line give just the intercept?",
    ),
    Rubric(
        "interpret_r",
        "What does the correlation r say about {x} and {y}?",
        {
            "strength": "the strength of the association",
            "direction": "its direction",
            "form": "the form of association that r measures",
            "context": _CONTEXT,
        },
        ("r",),
        "What do the size and the sign of r tell you, and about what kind of pattern?",
    ),
    Rubric(
        "interpret_r_squared",
        "Interpret R² for the line that predicts {y} from {x}, in context.",
        {
            "percentage": "the percentage",
            "variation": "what it is a percentage of, in context",
            "explained": "what accounts for that share",
        },
        ("r_squared",),
        "R² is a share. A share of what?",
    ),
    Rubric(
        "interpret_slope_ci",
        "Interpret the {level} {confidence_interval} for the slope, in context.",
        {
            "level": "the confidence level",
            "ends": "both ends of the interval, or the bound and its side",
            "parameter": "the quantity that is being estimated",
            "context": _CONTEXT,
        },
        ("slope", "slope_ci_margin"),
        "How confident are you, about which unknown number, and where does it lie?",
    ),
    Rubric(
        "interpret_residual",
        "Interpret the residual for the case where {x} is {at_x} and {y} is {observed}.",
        {
            "size": "the size of the residual",
            "side": "which side of the prediction the observed {y} is on",
            "case": "the case that it is about",
        },
        ("residual",),
        "Compare what was observed with what the line predicts. Which is larger, and by how much?",
    ),
    Rubric(
        "interpret_s",
        "Interpret s, the standard deviation of the residuals, in context.",
        {
            "typical": "what kind of summary s is",
            "distance": "which distances it sums up",
            "value": "its value",
            "context": "the context: what is measured, or its unit",
        },
        ("s",),
        "What does one residual measure? What does s say about all of them together?",
    ),
    Rubric(
        "conclusion",
        "Test at α = {alpha} whether the true slope of {y} on {x} is {side} {null_value}."
        " State your conclusion in context.",
        {
            "decision": "the decision about the null hypothesis",
            "link": "the reason for it, from the p-value or the significance level",
            "evidence": "a claim that is worded as evidence",
            "context": _CONTEXT,
        },
        ("p_slope",),
        "Compare p with α and decide. Then say what the evidence shows, in the words of the problem.",
    ),
    Rubric(
        "extrapolation",
        "Is it sensible to use the line to predict {y} when {x} is {at_x}? Explain.",
        {"verdict": "whether the prediction can be trusted", "reason": "the reason"},
        ("predict",),
        "Which values of x was the line fitted to?",
    ),
)
RUBRICS: dict[str, Rubric] = {rubric.ask: rubric for rubric in _DECLARED}
