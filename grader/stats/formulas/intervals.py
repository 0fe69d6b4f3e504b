"""The critical value, and the intervals that are built on it."""

from grader.stats.arithmetic import T_TABLES
from grader.stats.expressions import Expression, Name, nearest_row, sqrt, t_cutoff, table_row, this, z_cutoff
from grader.stats.formulas.fit import intercept, leverage, predict, slope
from grader.stats.formulas.inference import ONE_SIDED, TWO_SIDED, se_intercept, se_slope
from grader.stats.formulas.sums import df, level, n
from grader.stats.formulas.variation import TWO_POINTS, mse, s
from grader.stats.graph import (
    INTERVALS,
    NOT_NEGATIVE,
    Condition,
    Interval,
    Kind,
    Mistake,
    Route,
    declare,
    step,
)

alpha = 1 - level


def _with_tables(area: Expression) -> list[Expression]:
    return [t_cutoff(area, df), *(t_cutoff(area, table_row(df, table)) for table in range(len(T_TABLES)))]


def _cutoff_routes(area: Expression, when: Condition) -> list[Route]:
    true_value, *printed = _with_tables(area)
    printed += [t_cutoff(area, nearest_row(df, table)) for table in range(len(T_TABLES))]
    return [Route(true_value, when=when), *(Route(each, 0.3, when, approximate=True) for each in printed)]


def _cutoff_mistakes(area: Expression, when: Condition) -> list[Mistake]:
    return [
        Mistake(
            "z_for_t",
            [z_cutoff(area)],
            "You took the critical value from the normal distribution, where regression uses t",
            "The standard error was estimated from the data. Which distribution allows for that?",
            carries=1,
            when=when,
        ),
        Mistake(
            "wrong_df",
            [t_cutoff(area, n - 1), t_cutoff(area, n)],
            "You took the critical value for too many degrees of freedom, where a fitted line leaves n − 2",
            "How many degrees of freedom are left after fitting a slope and an intercept?",
            carries=1,
            when=when,
        ),
    ]


t_critical = declare(
    "t_critical",
    "t*",
    "the critical value t* for {a_level} {confidence_interval}",
    [*_cutoff_routes(alpha / 2, TWO_SIDED), *_cutoff_routes(alpha, ONE_SIDED)],
    kind=Kind.CUTOFF,
    bounds=NOT_NEGATIVE,
    undefined_when=TWO_POINTS,
    mistakes=[
        *_cutoff_mistakes(alpha / 2, TWO_SIDED),
        *_cutoff_mistakes(alpha, ONE_SIDED),
        Mistake(
            "wrong_tails",
            _with_tables(alpha),
            "You put all of α in one tail, and a two-sided interval puts half in each",
            "How much area belongs in each tail?",
            frequency=0.7,
            carries=1,
            when=TWO_SIDED,
        ),
        Mistake(
            "wrong_tails",
            _with_tables(alpha / 2),
            "You halved α, and a one-sided bound puts all of it in one tail",
            "How many tails does a one-sided bound have?",
            carries=1,
            when=ONE_SIDED,
        ),
    ],
)

se_mean = declare(
    "se_mean",
    "SE_mean",
    routes=[
        s * step("mean_factor", sqrt(leverage), bounds=NOT_NEGATIVE),
        Route(sqrt(mse * leverage), share=0.5),
    ],
    bounds=NOT_NEGATIVE,
)

se_prediction = declare(
    "se_prediction",
    "SE_pred",
    routes=[
        s * step("prediction_factor", sqrt(1 + leverage), bounds=NOT_NEGATIVE),
        Route(sqrt(mse * (1 + leverage)), share=0.5),
        Route(sqrt(s**2 + se_mean**2), share=0.2),
    ],
    bounds=NOT_NEGATIVE,
)


def _interval(name: str, asks: str, centre: Name, standard_error: Name, *mistakes: Mistake) -> None:
    margin = declare(
        f"{name}_margin",
        "margin",
        routes=[t_critical * standard_error],
        jotted=0.35,
        bounds=NOT_NEGATIVE,
        undefined_when=TWO_POINTS,
        mistakes=[
            *mistakes,
            Mistake(
                "critical_value_omitted",
                [standard_error],
                "You went one standard error each way, without multiplying by t*",
                "Where does the confidence level enter your interval?",
            ),
            Mistake(
                "s_for_se",
                [t_critical * s],
                "You multiplied t* by s, where the margin needs the standard error",
                "Which number measures the uncertainty of this estimate?",
                frequency=0.5,
            ),
            Mistake(
                "root_n_again",
                [this / sqrt(n)],
                "You divided by √n, which the standard error already allows for",
                "Does a standard error need adjusting for the sample size?",
                frequency=0.5,
            ),
        ],
    )
    INTERVALS[name] = Interval(name, asks, centre.name, margin.name)


_ONE_OR_MEAN = "Is the question about the mean of many cases, or about one new case?"

_interval("slope_ci", "{a_level} {confidence_interval} for the true slope", slope, se_slope)
_interval("intercept_ci", "{a_level} {confidence_interval} for the true intercept", intercept, se_intercept)
_interval(
    "mean_ci",
    "{a_level} {confidence_interval} for the mean {y}{in_y_unit} when {x} is {at_x}",
    predict,
    se_mean,
    Mistake(
        "wrong_interval",
        [t_critical * se_prediction],
        "This is the prediction interval for one new case, and the question asks about the mean",
        _ONE_OR_MEAN,
    ),
)
_interval(
    "prediction_interval",
    "{a_level} {prediction_interval} for the {y}{in_y_unit} of one new case where {x} is {at_x}",
    predict,
    se_prediction,
    Mistake(
        "wrong_interval",
        [t_critical * se_mean],
        "This is the interval for the mean, and the question asks about one new case",
        _ONE_OR_MEAN,
    ),
)
