"""The correlation, the least-squares line, and what is read off the line."""

from grader.stats.expressions import column, sign, sqrt, this, total, x, y
from grader.stats.formulas.sums import (
    LOST_SIGN,
    at,
    covariance,
    df,
    mean_x,
    mean_y,
    n,
    null_value,
    observed,
    rise,
    root_sxx,
    run,
    sd_x,
    sd_y,
    sum_x,
    sum_xx,
    sum_xy,
    sum_y,
    sxx,
    sxy,
    syy,
    variance_x,
    variance_y,
)
from grader.stats.graph import NOT_NEGATIVE, RARE, Kind, Mistake, Route, declare, later, step

NULL_IS_ZERO = {"null_value": (0,)}

# 1 if y rises with x, and -1 if it falls. A square root cannot tell.
direction = declare(
    "direction",
    "sign",
    routes=[
        sign(sxy),
        sign(later("slope")),
        sign(later("r")),
        sign(later("t_r")),
        Route(sign(later("t_slope")), when=NULL_IS_ZERO),
    ],
    kind=Kind.COUNT,
)

root_syy = step("root_syy", sqrt(syy), bounds=NOT_NEGATIVE)
root_of_product = step("root_of_product", sqrt(sxx * syy), bounds=NOT_NEGATIVE)
product_of_sds = step("product_of_sds", sd_x * sd_y, bounds=NOT_NEGATIVE)
ratio_of_sds = step("ratio_of_sds", sd_y / sd_x, bounds=NOT_NEGATIVE)

N_MIXED = Mistake(
    "n_mixed",
    [this * (n - 1) / n, this * n / (n - 1)],
    "One step divides by n and another by n − 1",
    "Do the covariance and the standard deviations divide by the same number?",
    RARE,
)

r = declare(
    "r",
    "r",
    "the correlation r between {x} and {y}",
    [
        sxy / root_of_product,
        sxy / ((n - 1) * product_of_sds),
        Route(covariance / product_of_sds, share=0.2),
        Route(sxy / (root_sxx * root_syy), share=0.2),
        Route(total(column(column((x - mean_x) / sd_x) * column((y - mean_y) / sd_y))) / (n - 1), share=0.2),
        Route(later("slope") * sd_x / sd_y, share=0.4),
        Route(direction * sqrt(later("r_squared")), share=0.3),
        Route(later("t_r") / sqrt(later("t_r") ** 2 + df), share=0.02),
    ],
    bounds=(-1, 1),
    trivial=(-1, 0, 1),
    directed=True,
    undefined_when="every y is the same",
    mistakes=[
        LOST_SIGN,
        Mistake(
            "r_squared_for_r",
            [this**2, direction * this**2, later("r_squared")],
            "This is R², the square of r",
            "Is this the correlation, or its square?",
        ),
        Mistake(
            "covariance_for_r",
            [covariance],
            "This is the covariance, which must still be divided by both standard deviations",
            "A correlation has no units and lies between −1 and 1. What is left to divide by?",
        ),
        N_MIXED,
    ],
)

slope = declare(
    "slope",
    "b_1",
    "the slope{in_slope_unit} of the least-squares line for predicting {y} from {x}",
    [
        Route(sxy / sxx, share=2),
        Route(r * ratio_of_sds, share=2),
        Route(covariance / variance_x, share=0.15),
        Route(sxy / ((n - 1) * sd_x**2), share=0.05),
        Route((mean_y - later("intercept")) / mean_x, share=0.02),
        Route(null_value + later("t_slope") * later("se_slope"), share=0.02),
    ],
    directed=True,
    mistakes=[
        Mistake(
            "swapped_variables",
            [sxy / syy, r * sd_x / sd_y],
            "You have x and y the wrong way round",
            "Which variable is being predicted, and which one's spread belongs underneath?",
        ),
        LOST_SIGN,
        Mistake(
            "swapped_coefficients",
            [later("intercept")],
            "This is the intercept, and the slope is the number that multiplies x",
            "Which of the line's two numbers multiplies x?",
        ),
        Mistake(
            "r_for_slope",
            [r],
            "This is the correlation r, which the slope scales by sy/sx",
            "A slope is in units of y per unit of x. Does your number have units?",
        ),
        Mistake(
            "slope_inverted", [1 / this], "The fraction is upside down", "Which sum belongs on top?", 0.5
        ),
        Mistake(
            "r_squared_for_r",
            [r**2 * sd_y / sd_x, direction * r**2 * sd_y / sd_x],
            "You used R² where the slope needs r",
            "Does the formula for the slope use the correlation, or its square?",
            RARE,
        ),
        Mistake(
            "variances_for_sds",
            [r * variance_y / variance_x],
            "You used the variances where the slope needs the standard deviations",
            "Which measure of spread does the formula for the slope use?",
            RARE,
        ),
        Mistake(
            "r_omitted",
            [sd_y / sd_x, direction * sd_y / sd_x],
            "This is the ratio of the standard deviations, which must still be multiplied by r",
            "Where does the strength of the relationship enter your slope?",
            RARE,
        ),
        Mistake(
            "uncentred_sums",
            [sum_xy / sum_xx],
            "You used the raw sums, with the means not taken away",
            "Are your sums of squares and products taken about the means?",
            RARE,
        ),
        Mistake(
            "two_points",
            [rise / run],
            "This is the slope from the first point to the last, and least squares uses every point",
            "Did every point have a say in your slope?",
            RARE,
        ),
        N_MIXED,
    ],
)

intercept = declare(
    "intercept",
    "b_0",
    "the intercept{in_y_unit} of the least-squares line for predicting {y} from {x}",
    [mean_y - slope * mean_x, Route((sum_y - slope * sum_x) / n, share=0.1)],
    trivial=(),
    mistakes=[
        Mistake(
            "intercept_added",
            [mean_y + slope * mean_x],
            "You added b1·x̄ to ȳ, where the intercept subtracts it",
            "The line passes through (x̄, ȳ). Check the sign when you solve for the intercept.",
            carries=0.3,
        ),
        Mistake(
            "swapped_coefficients",
            [slope],
            "This is the slope, and the intercept is the number that stands alone",
            "Which of the line's two numbers is the prediction at x = 0?",
        ),
        Mistake(
            "swapped_variables",
            [mean_x - slope * mean_y, mean_x - sxy / syy * mean_y],
            "You have x and y the wrong way round",
            "Which mean does the slope multiply?",
        ),
        Mistake(
            "sign", [-this], "The size is right, but the sign is not", "Check the order of your subtraction."
        ),
    ],
)

predict = declare(
    "predict",
    "ŷ",
    "the predicted {y}{in_y_unit} when {x} is {at_x}",
    [intercept + slope * at, Route(mean_y + slope * (at - mean_x), share=0.2)],
    kind=Kind.LIKE_Y,
    mistakes=[
        Mistake(
            "intercept_omitted",
            [slope * at],
            "You left out the intercept",
            "The line has two parts. Did you use both?",
        ),
        Mistake(
            "swapped_coefficients",
            [slope + intercept * at],
            "The slope and the intercept have changed places",
            "Which of the line's two numbers multiplies x?",
        ),
        Mistake(
            "swapped_variables",
            [(at - intercept) / slope],
            "You put the value in for y and solved for x",
            "Is the value in the question an x or a y?",
        ),
        Mistake(
            "sign",
            [intercept - slope * at, slope * at - intercept],
            "One of the line's two numbers has the wrong sign",
            "Check both signs when you put x into the line.",
            RARE,
        ),
    ],
)

residual = declare(
    "residual",
    "e",
    "the residual{in_y_unit} for the case where {x} is {at_x} and {y} is {observed}",
    [observed - predict],
    kind=Kind.RESIDUAL,
    mistakes=[
        Mistake(
            "residual_reversed",
            [predict - observed],
            "You took predicted minus observed, and a residual is observed minus predicted",
            "Should a point above the line have a positive or a negative residual?",
        ),
        Mistake(
            "prediction_for_residual",
            [predict],
            "This is the prediction, and the residual is how far the observed value is from it",
            "A residual compares two values of y. Which two?",
        ),
        Mistake(
            "mean_for_prediction",
            [observed - mean_y],
            "You measured from the mean of y, and a residual is measured from the line",
            "What is the observed value compared with?",
        ),
    ],
)

inverse_predict = declare(
    "inverse_predict",
    "x",
    "the {x}{in_x_unit} at which the predicted {y} is {at_y}",
    [
        Route((at - intercept) / slope, symbols={"at": "y_0"}),
        Route(mean_x + (at - mean_y) / slope, share=0.1, symbols={"at": "y_0"}),
    ],
    kind=Kind.LIKE_X,
    undefined_when="the line is flat",
    mistakes=[
        Mistake(
            "swapped_variables",
            [intercept + slope * at],
            "You put the value in for x, and it is a value of y",
            "Is the value in the question an x or a y?",
        ),
        Mistake(
            "intercept_omitted",
            [at / slope],
            "You left out the intercept",
            "The line has two parts. Did you undo both?",
        ),
        Mistake(
            "sign",
            [-this],
            "The size is right, but the sign is not",
            "Put your x back into the line. Does it give the y in the question?",
        ),
    ],
)

leverage = declare(
    "leverage",
    "h",
    "the leverage of a point where {x} is {at_x}",
    [1 / n + step("distance_from_centre", (at - mean_x) ** 2 / sxx, bounds=NOT_NEGATIVE)],
    jotted=0.3,
    bounds=NOT_NEGATIVE,
    mistakes=[
        Mistake(
            "term_omitted",
            [(at - mean_x) ** 2 / sxx],
            "You left out the 1/n",
            "Even a point at the mean of x has some leverage. Does yours?",
        )
    ],
)
