"""The three answer sheets, and the steps of working that each question asks to see."""

from decimal import Decimal

INTERVALS = ("slope_ci", "intercept_ci", "mean_ci", "prediction_interval")

SHEETS = {
    "Nine questions": (
        "slope",
        "intercept",
        "predict",
        "r",
        "r_squared",
        "s",
        "se_slope",
        "t_slope",
        "slope_ci",
    ),
    "Five questions": ("slope", "r", "r_squared", "t_slope", "slope_ci"),
    "Wide sheet": (
        "mean_x",
        "sd_x",
        "sd_y",
        "sxx",
        "sxy",
        "line",
        "residual",
        "sse",
        "f",
        "p_slope",
        "t_critical",
        "intercept_ci",
        "mean_ci",
        "prediction_interval",
    ),
}

# None of these can be worked out from the others on its sheet.
INDEPENDENT_QUESTIONS = ("mean_x", "sxx", "sxy", "sd_y", "line", "slope", "intercept", "r", "s")


def steps_shown(question: str) -> tuple[str, ...]:
    if question == "line":
        return ("intercept", "slope")
    if question in INTERVALS:
        return (f"{question}.lower", f"{question}.upper")
    return (question,)


def type_answer(question: str, numbers: tuple[Decimal, ...]) -> str:
    if question == "line":
        intercept, slope = numbers
        return f"y = {intercept:f} {'-' if slope < 0 else '+'} {abs(slope):f}x"
    if question in INTERVALS:
        lower, upper = numbers
        return f"({lower:f}, {upper:f})"
    return f"{numbers[0]:f}"
