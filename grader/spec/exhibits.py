"""The plots and the software table that a problem can show, and what each would give away."""

from typing import NamedTuple

from grader.stats.graph import USUAL_SETTING


class Exhibit(NamedTuple):
    # The quantity that must have a value, or None if it is drawn from the points.
    needs: str | None
    gives_away: tuple[str, ...] = ()


# Anything that can be read off a drawn line.
READ_OFF_THE_LINE = ("slope", "intercept", "line", "predict", "inverse_predict", "residual")

EXHIBITS = {
    # In a problem that asks for residuals they are drawn in units of s, so that none can be read off.
    "residuals": Exhibit(None),
    "histogram": Exhibit(None),
    "qq": Exhibit(None),
    "influence": Exhibit(None, (*READ_OFF_THE_LINE, "direction", "influential")),
    "t_curve": Exhibit("p_slope", ("t_slope", "t_r", "p_slope", "p_r", "df", "hypotheses", "decision")),
    # It is there to be read from, and `hide` blanks what must be worked out.
    "output": Exhibit("slope"),
}

# Software tests against 0, on both sides, whatever the problem does.
OUTPUT_SETTING = USUAL_SETTING
OUTPUT_ROWS = (
    ("intercept", "se_intercept", "t_intercept", "p_intercept"),
    ("slope", "se_slope", "t_slope", "p_slope"),
)
OUTPUT_FOOT = ("s", "df", "r_squared")
HIDEABLE = ("data", "scatter", *OUTPUT_ROWS[0], *OUTPUT_ROWS[1], *OUTPUT_FOOT)

# What goes with a question, and with its solution, unless the author says otherwise.
SHOWN_WITH = {"residual_pattern": ("residuals",)}
REVEALED_WITH = {
    "residual_table": ("residuals",),
    "form": ("residuals",),
    "outlier": ("residuals",),
    "influential": ("influence",),
    **dict.fromkeys(("p_slope", "p_intercept", "p_r", "decision"), ("t_curve",)),
}
