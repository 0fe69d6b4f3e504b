"""Means, sums of squares and standard deviations."""

from grader.stats.expressions import Expression, Name, column, nearest_whole, sqrt, this, total, x, y
from grader.stats.graph import NOT_NEGATIVE, RARE, Kind, Mistake, Route, declare, later, step

# What the question states.
at = declare("at", "x_0", kind=Kind.COUNT)
observed = declare("observed", "y", kind=Kind.COUNT)
level = declare("level", "C", kind=Kind.COUNT)
null_value = declare("null_value", "β_null", kind=Kind.COUNT)

# What the data state.
n = declare("n", "n", routes=[later("df") + 2], kind=Kind.COUNT, bounds=(2, float("inf")))
rise = declare("rise", "Δy", kind=Kind.COUNT)  # from the first point to the last
run = declare("run", "Δx", kind=Kind.COUNT)
sum_x = declare("sum_x", "Σx", "Σx, the total of {x}")
sum_y = declare("sum_y", "Σy", "Σy, the total of {y}")
sum_xx = declare("sum_xx", "Σx²", "Σx², the total of the squares of {x}", bounds=NOT_NEGATIVE)
sum_yy = declare("sum_yy", "Σy²", "Σy², the total of the squares of {y}", bounds=NOT_NEGATIVE)
sum_xy = declare("sum_xy", "Σxy", "Σxy, the total of the products of {x} and {y}")

df = declare(
    "df",
    "df",
    "the residual degrees of freedom",
    [n - 2, Route(nearest_whole(later("sse") / later("mse")), share=0.1)],
    kind=Kind.COUNT,
    bounds=NOT_NEGATIVE,
    mistakes=[
        Mistake(
            "wrong_df",
            [n - 1, n],
            "Fitting a line uses up two degrees of freedom, and you took away fewer",
            "How many numbers were estimated from the data to get the line?",
        )
    ],
)

df_total = declare(
    "df_total",
    "df_total",
    "the total degrees of freedom",
    [n - 1, Route(df + 1, share=0.3)],
    kind=Kind.COUNT,
    bounds=NOT_NEGATIVE,
)
df_regression = declare(
    "df_regression",
    "df_regression",
    "the regression degrees of freedom",
    [df_total - df],
    kind=Kind.COUNT,
    bounds=NOT_NEGATIVE,
)

mean_x = declare("mean_x", "x̄", "the mean {x}{in_x_unit}", [sum_x / n], kind=Kind.LIKE_X)
mean_y = declare("mean_y", "ȳ", "the mean {y}{in_y_unit}", [sum_y / n], kind=Kind.LIKE_Y)


def _sum_of_squares(axis: str, values: Name, mean: Name, plain_sum: Name, sum_of_squares: Name) -> Name:
    return declare(
        f"s{axis}{axis}",
        f"S_{axis}{axis}",
        f"S{axis}{axis}, the sum of the squared deviations of {{{axis}}} from its mean",
        [
            Route(total(column((values - mean) ** 2)), share=2),
            Route(sum_of_squares - plain_sum**2 / n, share=2),
            Route(sum_of_squares - n * mean**2, share=0.05),
            Route(total(column(column(values - mean) ** 2)), share=0.1),
            Route((n - 1) * later(f"sd_{axis}") ** 2, share=0.3),
        ],
        bounds=NOT_NEGATIVE,
        mistakes=[
            Mistake(
                "uncentred_sums",
                [sum_of_squares],
                "This is the sum of the squared values, with the mean not taken away",
                "What is subtracted from each value before it is squared?",
            )
        ],
    )


sxx = _sum_of_squares("x", x, mean_x, sum_x, sum_xx)
syy = _sum_of_squares("y", y, mean_y, sum_y, sum_yy)

LOST_SIGN = Mistake(
    "sign",
    [-this],
    "The size is right, but the sign is not",
    "Check the sign: does y rise or fall as x rises?",
)

sxy = declare(
    "sxy",
    "S_xy",
    "Sxy, the sum of the products of the deviations of {x} and {y} from their means",
    [
        Route(total(column((x - mean_x) * (y - mean_y))), share=2),
        Route(sum_xy - sum_x * sum_y / n, share=2),
        Route(sum_xy - n * mean_x * mean_y, share=0.05),
        Route(total(column(column(x - mean_x) * column(y - mean_y))), share=0.1),
    ],
    directed=True,
    mistakes=[
        LOST_SIGN,
        Mistake(
            "uncentred_sums",
            [sum_xy],
            "This is the sum of the products, with the means not taken away",
            "What is subtracted from x and from y before they are multiplied?",
        ),
    ],
)


def _standard_deviation(axis: str, squares: Expression) -> tuple[Name, Name]:
    variance = step(f"variance_{axis}", squares / (n - 1), bounds=NOT_NEGATIVE)
    return variance, declare(
        f"sd_{axis}",
        f"s_{axis}",
        f"the sample standard deviation of {{{axis}}}{{in_{axis}_unit}}",
        [sqrt(variance)],
        bounds=NOT_NEGATIVE,
        mistakes=[
            Mistake(
                "wrong_df",
                [sqrt(squares / n)],
                "You divided by n, where a sample standard deviation divides by n − 1",
                "What does a sample standard deviation divide by?",
            ),
            Mistake(
                "root_omitted",
                [this**2],
                "This is the variance, and the standard deviation is its square root",
                "Is your answer in the units of the data, or in those units squared?",
            ),
            Mistake(
                "swapped_variables",
                [later("sd_y" if axis == "x" else "sd_x")],
                "This is the standard deviation of the other variable",
                "Check which variable the question is about.",
                RARE,
            ),
        ],
    )


variance_x, sd_x = _standard_deviation("x", sxx)
variance_y, sd_y = _standard_deviation("y", syy)
covariance = step("covariance", sxy / (n - 1), directed=True)
root_sxx = step("root_sxx", sqrt(sxx), bounds=NOT_NEGATIVE)
