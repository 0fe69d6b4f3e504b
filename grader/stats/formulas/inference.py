"""Standard errors, test statistics and p-values."""

from grader.stats.expressions import (
    Expression,
    Name,
    f_tail,
    sqrt,
    t_tail,
    this,
    z_tail,
)
from grader.stats.formulas.fit import NULL_IS_ZERO, intercept, r, slope
from grader.stats.formulas.sums import df, mean_x, n, null_value, root_sxx, sd_x, sum_xx, sxx
from grader.stats.formulas.variation import TWO_POINTS, mse, msr, r_squared, s, sse, ssr
from grader.stats.graph import (
    NOT_NEGATIVE,
    PROPORTION,
    RARE,
    Alternative,
    Kind,
    Mistake,
    Route,
    declare,
    later,
    step,
)

TWO_SIDED = {"alternative": (Alternative.TWO_SIDED,)}
LESS = {"alternative": (Alternative.LESS,)}
GREATER = {"alternative": (Alternative.GREATER,)}
ONE_SIDED = {"alternative": (Alternative.LESS, Alternative.GREATER)}

NO_SCATTER = "there are only two points, or the points lie exactly on a line"


def _other_row(formula: Expression, row: str) -> Mistake:
    return Mistake(
        "wrong_row",
        [formula],
        f"This belongs to the {row}",
        "Software prints a row for the intercept and a row for the slope. Which one is asked for?",
    )


def _s_for_se(name: str) -> Mistake:
    return Mistake(
        "s_for_se",
        [s],
        f"This is s, which must still be scaled to give the standard error of the {name}",
        "Where does the spread of x enter your answer?",
    )


se_slope = declare(
    "se_slope",
    "SE_b1",
    "the standard error of the slope",
    [
        Route(s / root_sxx, share=2),
        Route(sqrt(mse / sxx), share=0.5),
        Route(s / (sd_x * sqrt(n - 1)), share=0.3),
        Route((slope - null_value) / later("t_slope"), share=3),
    ],
    bounds=NOT_NEGATIVE,
    undefined_when=TWO_POINTS,
    mistakes=[
        _s_for_se("slope"),
        Mistake(
            "se_of_a_mean",
            [s / sqrt(n)],
            "You divided s by √n, as for a mean, and a slope needs √Sxx",
            "Where does the spread of x enter your answer?",
        ),
        Mistake(
            "root_omitted",
            [s / sxx, this**2],
            "A square root is missing",
            "Check which parts of the formula are under a square root.",
        ),
        Mistake(
            "sd_x_for_root_sxx",
            [s / sd_x],
            "You divided by sx, where the formula needs √Sxx",
            "More points should make the slope more certain. Does your formula show that?",
        ),
        _other_row(later("se_intercept"), "intercept"),
    ],
)

se_intercept = declare(
    "se_intercept",
    "SE_b0",
    "the standard error of the intercept",
    [
        s * step("intercept_factor", sqrt(1 / n + mean_x**2 / sxx), bounds=NOT_NEGATIVE),
        Route(sqrt(mse * (1 / n + mean_x**2 / sxx)), share=0.5),
        Route(se_slope * sqrt(sum_xx / n), share=0.2),
        Route(s * sqrt(sum_xx / (n * sxx)), share=0.2),
    ],
    bounds=NOT_NEGATIVE,
    undefined_when=TWO_POINTS,
    mistakes=[_s_for_se("intercept"), _other_row(se_slope, "slope")],
)

T_SIGN = Mistake(
    "sign",
    [-this],
    "The size is right, but the sign is not",
    "Is the estimate above or below the value in the null hypothesis?",
)
F_FOR_T = Mistake("f_for_t", [this**2], "This is F, the square of t", "Is this the t statistic, or F?")


def _t_mistakes(estimate: Name, standard_error: Name) -> list[Mistake]:
    return [
        T_SIGN,
        Mistake(
            "s_for_se",
            [(estimate - null_value) / s],
            "You divided by s, where t divides by the standard error",
            "Which number measures the uncertainty of the estimate itself?",
        ),
        Mistake(
            "null_value_ignored",
            [estimate / standard_error],
            "You tested against 0, and the null hypothesis names another value",
            "What value does the null hypothesis claim?",
        ),
        Mistake(
            "root_n_again",
            [(estimate - null_value) / (standard_error / sqrt(n)), this / sqrt(n)],
            "You brought in √n, which the standard error already allows for",
            "Does a standard error need adjusting for the sample size?",
        ),
    ]


se_r = step("se_r", sqrt((1 - r**2) / df), bounds=NOT_NEGATIVE)
t_from_r = r * sqrt(df) / sqrt(1 - r**2)
t_per_r = step("t_per_r", sqrt(df / (1 - r_squared)), bounds=NOT_NEGATIVE, jotted=0.7)
root_df = step("root_df", sqrt(df), bounds=NOT_NEGATIVE, jotted=0.7)
root_unexplained = step("root_unexplained", sqrt(1 - r_squared), bounds=NOT_NEGATIVE, jotted=0.7)

t_slope = declare(
    "t_slope",
    "t",
    "the t statistic for testing whether the true slope is {null_value}",
    [
        Route(slope / se_slope, share=3, when=NULL_IS_ZERO),
        Route((slope - null_value) / se_slope, share=0.01),
        Route(t_from_r, when=NULL_IS_ZERO),
        Route(later("t_r"), share=0.3, when=NULL_IS_ZERO),
        Route(later("direction") * sqrt(later("f")), share=0.05, when=NULL_IS_ZERO),
    ],
    undefined_when=NO_SCATTER,
    mistakes=[*_t_mistakes(slope, se_slope), F_FOR_T, _other_row(later("t_intercept"), "intercept")],
)

t_intercept = declare(
    "t_intercept",
    "t",
    "the t statistic for testing whether the true intercept is {null_value}",
    [(intercept - null_value) / se_intercept],
    undefined_when=NO_SCATTER,
    mistakes=[*_t_mistakes(intercept, se_intercept), _other_row(t_slope, "slope")],
)

t_r = declare(
    "t_r",
    "t",
    "the t statistic for testing whether the true correlation is 0",
    [
        t_from_r,
        Route(r / se_r, share=0.3),
        Route(r * t_per_r, share=0.5),
        Route(r * root_df / root_unexplained, share=0.5),
        Route(t_slope, share=0.3, when=NULL_IS_ZERO),
    ],
    directed=True,
    undefined_when=NO_SCATTER,
    mistakes=[
        T_SIGN,
        F_FOR_T,
        Mistake(
            "wrong_df",
            [r * sqrt(n - 1) / sqrt(1 - r**2), r * sqrt(n) / sqrt(1 - r**2)],
            "You used too many degrees of freedom, where this test has n − 2",
            "How many degrees of freedom does a test of the correlation have?",
        ),
    ],
)

f = declare(
    "f",
    "F",
    "the F statistic",
    [
        Route(msr / mse, share=2),
        Route(ssr / (sse / df), share=0.3),
        Route(t_slope**2, share=0.5, when=NULL_IS_ZERO),
        Route(t_r**2, share=0.1),
        Route(r_squared * df / (1 - r_squared), share=0.2),
    ],
    bounds=NOT_NEGATIVE,
    undefined_when=NO_SCATTER,
    mistakes=[
        Mistake("t_for_f", [sqrt(this), -sqrt(this)], "This is t, and F is its square", "Is this F, or t?"),
        Mistake(
            "sums_for_mean_squares",
            [ssr / sse],
            "You divided the sums of squares, where F divides the mean squares",
            "Where do the degrees of freedom enter your answer?",
        ),
        Mistake(
            "f_inverted", [1 / this], "The fraction is upside down", "Which mean square goes on top?", RARE
        ),
    ],
)

_P_VALUE = {"kind": Kind.P_VALUE, "bounds": PROPORTION, "trivial": (), "undefined_when": NO_SCATTER}


def _p_value(name: str, asks: str, t: Name) -> Name:
    tails_hint = "Look at the alternative hypothesis. Which tail or tails does it point to?"
    mistakes = [
        Mistake(
            "wrong_tails", [this / 2], "This is one tail, and the test has two", tails_hint, when=TWO_SIDED
        ),
        Mistake(
            "wrong_tails",
            [2 * this, 1 - this, 1 - this / 2],
            "This is not the area in the two tails beyond ±t",
            tails_hint,
            frequency=0.3,
            when=TWO_SIDED,
        ),
        Mistake(
            "wrong_tails",
            [2 * t_tail(abs(t), df), this / 2],
            "The test has one tail, so its area is neither doubled nor halved",
            tails_hint,
            when=ONE_SIDED,
        ),
        Mistake(
            "wrong_tails", [1 - this], "This is the area on the other side of t", tails_hint, when=ONE_SIDED
        ),
    ]
    routes = []
    for when, tails, beyond in ((TWO_SIDED, 2, abs(t)), (GREATER, 1, t), (LESS, 1, -t)):

        def area(one_tail: Expression, tails: int = tails) -> Expression:
            return one_tail if tails == 1 else tails * one_tail

        routes.append(Route(area(t_tail(beyond, df)), when=when))
        mistakes += [
            Mistake(
                "z_for_t",
                [area(z_tail(beyond))],
                "You used the normal distribution, where this test uses t",
                "The standard error was estimated from the data. Which distribution allows for that?",
                when=when,
            ),
            Mistake(
                "wrong_df",
                [area(t_tail(beyond, n - 1)), area(t_tail(beyond, n))],
                "You used too many degrees of freedom, where this test has n − 2",
                "How many degrees of freedom are left after fitting a slope and an intercept?",
                when=when,
            ),
        ]
    return declare(name, "p", asks, routes, mistakes=mistakes, **_P_VALUE)


p_slope = _p_value(
    "p_slope", "the p-value for the evidence that the true slope is {side} {null_value}", t_slope
)
p_intercept = _p_value(
    "p_intercept", "the p-value for the evidence that the true intercept is {side} {null_value}", t_intercept
)
p_r = _p_value("p_r", "the p-value for the evidence that the true correlation is {side} 0", t_r)

p_f = declare(
    "p_f",
    "p",
    "the p-value of the F test",
    [f_tail(f, df)],
    **_P_VALUE,
    mistakes=[
        Mistake(
            "wrong_tails",
            [this / 2, 2 * this, 1 - this],
            "The F test uses the whole of the upper tail, and nothing else",
            "Which values of F count as evidence against the null hypothesis?",
        )
    ],
)
