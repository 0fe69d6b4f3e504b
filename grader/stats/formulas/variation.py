"""How the variation in y divides between the line and the residuals."""

from grader.stats.expressions import column, sqrt, this, total, x, y
from grader.stats.formulas.fit import intercept, r, slope
from grader.stats.formulas.sums import (
    df,
    df_regression,
    mean_y,
    n,
    sd_x,
    sd_y,
    sum_xy,
    sum_y,
    sum_yy,
    sxx,
    sxy,
    syy,
)
from grader.stats.graph import NOT_NEGATIVE, PROPORTION, RARE, Kind, Mistake, Route, declare, later

fitted = intercept + slope * x

sst = declare(
    "sst",
    "SST",
    "SST, the total sum of squares",
    [syy, Route(later("ssr") + later("sse"), share=0.3)],
    bounds=NOT_NEGATIVE,
    jotted=0.05,
)

ssr = declare(
    "ssr",
    "SSR",
    "SSR, the regression sum of squares",
    [
        Route(slope * sxy, share=2),
        Route(slope**2 * sxx, share=0.3),
        Route(sxy**2 / sxx, share=0.5),
        Route(r**2 * sst, share=0.2),
        Route(total(column((column(fitted) - mean_y) ** 2)), share=0.3),
        sst - later("sse"),
        Route(later("r_squared") * sst, share=0.3),
    ],
    jotted=0.5,
    bounds=NOT_NEGATIVE,
    mistakes=[
        Mistake(
            "unexplained_for_explained",
            [sst - this],
            "This is the residual sum of squares, and SSR is the part that the line explains",
            "Does SSR measure what the line explains, or what it leaves over?",
        )
    ],
)

sse = declare(
    "sse",
    "SSE",
    "SSE, the residual sum of squares",
    [
        Route(syy - slope * sxy, share=1.2),
        Route(sst - ssr, share=0.15),
        Route(total(column((y - fitted) ** 2)), share=1.2),
        Route(total(column((y - column(fitted)) ** 2)), share=0.3),
        Route(total(column(y - fitted) ** 2), share=0.2),
        Route((1 - r**2) * sst, share=0.3),
        Route(sum_yy - intercept * sum_y - slope * sum_xy, share=0.1),
        Route((1 - later("r_squared")) * sst, share=0.3),
        Route(later("s") ** 2 * df, share=0.2),
        Route(later("mse") * df, share=0.2),
    ],
    bounds=NOT_NEGATIVE,
    mistakes=[
        Mistake(
            "explained_for_unexplained",
            [sst - this],
            "This is the regression sum of squares, and SSE is the part that the line leaves over",
            "Does SSE measure what the line explains, or what it leaves over?",
        )
    ],
)

_SHARE = {"kind": Kind.SHARE, "undefined_when": "every y is the same"}
PERCENT_SLIP = Mistake(
    "proportion_as_percent",
    [this / 100],
    "This is 100 times too small, as when a proportion is given a percent sign",
    "Is your number a proportion or a percentage?",
)

r_squared = declare(
    "r_squared",
    "R²",
    "R², the share of the variation in {y} that the line explains",
    [
        Route(r**2, share=3),
        ssr / sst,
        1 - sse / sst,
        Route(sxy**2 / (sxx * syy), share=0.2),
        Route((slope * sd_x / sd_y) ** 2, share=0.05),
        Route(1 - later("unexplained"), share=0.1),
        Route(later("f") / (later("f") + df), share=0.02),
    ],
    bounds=PROPORTION,
    trivial=(0, 1),
    **_SHARE,
    mistakes=[
        Mistake(
            "r_for_r_squared",
            [abs(r), r],
            "This is r, and R² is its square",
            "Is this the correlation, or the share of variation explained?",
        ),
        Mistake(
            "sign",
            [-this],
            "You kept a minus sign, and a square is never negative",
            "Can a share of the variation be negative?",
        ),
        Mistake(
            "unexplained_for_explained",
            [1 - this],
            "This is the share that the line does not explain",
            "Does R² measure what the line explains, or what it leaves over?",
        ),
        Mistake(
            "adjusted_for_r_squared",
            [1 - (1 - this) * (n - 1) / df],
            "This is the adjusted R²",
            "Software prints two kinds of R². Which one is asked for?",
            RARE,
        ),
        PERCENT_SLIP,
    ],
)

unexplained = declare(
    "unexplained",
    "1 − R²",
    "the share of the variation in {y} that the line does not explain",
    [1 - r_squared, Route(sse / sst, share=0.3)],
    bounds=PROPORTION,
    trivial=(0, 1),
    **_SHARE,
    mistakes=[
        Mistake(
            "explained_for_unexplained",
            [r_squared],
            "This is R², the share that the line does explain",
            "The question asks about what the line leaves over.",
        ),
        Mistake(
            "r_for_r_squared",
            [1 - abs(r)],
            "You took r from 1, where the share explained is r squared",
            "Which statistic is the share of variation explained?",
        ),
        PERCENT_SLIP,
    ],
)

adj_r_squared = declare(
    "adj_r_squared",
    "R²_adj",
    "the adjusted R²",
    [1 - (1 - r_squared) * (n - 1) / df, Route(1 - (sse / df) / (sst / (n - 1)), share=0.5)],
    bounds=(float("-inf"), 1),
    trivial=(0, 1),
    kind=Kind.SHARE,
    undefined_when="there are only two points, or every y is the same",
    mistakes=[
        Mistake(
            "r_squared_for_adjusted",
            [r_squared],
            "This is R² before it is adjusted",
            "Where do the degrees of freedom enter your answer?",
        ),
        PERCENT_SLIP,
    ],
)

msr = declare(
    "msr",
    "MSR",
    "MSR, the regression mean square",
    [ssr / 1, Route(ssr / df_regression, share=0.1)],
    bounds=NOT_NEGATIVE,
    jotted=0.05,
)

TWO_POINTS = "there are only two points"

mse = declare(
    "mse",
    "MSE",
    "MSE, the residual mean square",
    [sse / df, Route(later("s") ** 2, share=0.3)],
    jotted=0.8,
    bounds=NOT_NEGATIVE,
    undefined_when=TWO_POINTS,
    mistakes=[
        Mistake(
            "wrong_df",
            [sse / (n - 1), sse / n],
            "You divided SSE by too many degrees of freedom, where a fitted line leaves n − 2",
            "How many degrees of freedom are left after fitting a slope and an intercept?",
            carries=1,
        )
    ],
)

s = declare(
    "s",
    "s",
    "s, the standard deviation of the residuals{in_y_unit}",
    [sqrt(mse), Route(sd_y * sqrt((1 - r**2) * (n - 1) / df), share=0.05)],
    bounds=NOT_NEGATIVE,
    undefined_when=TWO_POINTS,
    mistakes=[
        Mistake(
            "root_omitted",
            [this**2],
            "This is the mean square, and s is its square root",
            "Is your answer in the units of y, or in those units squared?",
        ),
        Mistake(
            "sd_y_for_s",
            [sd_y],
            "This is the spread of y about its mean, and s is the spread about the line",
            "Did you measure from the line or from the mean?",
        ),
    ],
)
