"""Answers in whole sentences, among other numbers, and as software prints them. All are model-written."""

import pytest
from support import MPG, load, mark_class, mark_one, question

CARS = {"data": MPG, "x": {"name": "speed", "unit": "mph"}, "y": {"name": "gas mileage", "unit": "mpg"}}

RIGHT = {
    "slope": [
        "-0.414 285 714",
        "np.float64(-0.41428)",
        "array([-0.414])",
        "array([[-0.41428572]], dtype=float32)",
        "Out[7]: np.float32(-0.41428572)",
        "spd_avg \n-0.4142857",
        "speed   -0.414286\ndtype: float64",
        "(Intercept)       speed \n 58.5714286  -0.4142857",
        "speed  -0.41429  0.06669  -6.212  0.00342 **",
        "LinregressResult(slope=np.float64(-0.41428), intercept=np.float64(58.5714), rvalue=-0.9519)",
        "-0.414 Attachments: work.pdf (12.3 KB)",
        "-0.414Attachments: page 1.jpg (2\xa0MB), page 2.jpg (310 bytes)",
        "The slope comes out to be -0.414 according to my calculator.",
        "Looking at the summary, the intercept is 58.57 and the slope is -0.414.",
        "The slope is -0.414. For each extra mph, mileage drops by 0.414 mpg on average.",
        "b1 = -0.4143, which tells us that faster cars use more gas",
        "The coefficient for speed is -0.414, and it is significant (p = 0.003).",
        "-0.414 is the slope and 58.57 is the intercept",
        "Slope: -0.414\nIntercept: 58.57\nR-squared: 0.906",
        "Using the formula r*(sy/sx) we obtain a slope of -0.414",
        "The slope is -0.414, so the intercept is 58.57",
        "For a 1 mph increase in speed, the mileage changes by -0.414 mpg.",
        "From the 6 cars in Table 2, I estimated the slope as -0.41",
        r"$\hat{\beta}_0 = 58.57$ and $\hat{\beta}_1 = -0.414$",
        "Excel returned -0.4143",
        "m = -0.414, b = 58.57",
        "1. The slope is -0.414",
        "The parameter estimate for spd is -0.414 and the standard error is 0.0667.",
        "The slope is -0.414, so the predicted mileage at 85 mph is 23.4",
    ],
    "intercept": [
        "(0, 58.57)",
        "(0,58.57)",
        "(0; 58,57)",
        "The y-intercept is the point (0, 58.57).",
        "The intercept is 58.57, which is not meaningful since a parked car has no mileage.",
        "When speed is 0, the predicted gas mileage is 58.57 mpg.",
        "slope = -0.414, intercept = 58.57",
        "(Intercept) \n   58.57143",
        "The intercept and slope are 58.57 and -0.414, respectively.",
        "The slope is -0.414 and the intercept is 58.57. Lower speeds are cheaper.",
        "The line crosses the y-axis at 58.57",
        "A car going 0 mph would be expected to get 58.57 mpg, though that makes no sense.",
    ],
    "r": [
        "r = -0.952, r² = 0.906",
        "r² = 0.906, r = -0.952",
        "The correlation between speed and gas mileage is -0.952, which is strong and close to -1.",
        "cor \n-0.9518691",
        "There is a strong negative linear relationship (r = -0.95).",
        "Pearson's correlation came out as -0.952 (n = 6).",
    ],
    "r_squared": [
        "r = -0.952, r² = 0.906",
        "r² = 0.906, so r = -0.952",
        "r = -0.952 R2 = 0.906",
        "Multiple R-squared:  0.9061,\tAdjusted R-squared:  0.8826",
        "R^2 is 0.906, meaning 90.6% of the variability in mileage is accounted for by speed.",
        "About 90.6% of the variation in gas mileage can be explained by the linear model.",
        "Speed explains 90.6% of the variance, and the remaining 9.4% of the variance is not explained.",
        "Squaring the correlation of -0.952 gives an R-squared of 0.906.",
        "The coefficient of determination for this simple regression was found to be 0.9061",
        "R2 = (-0.952)^2 = 0.906. This is a pretty good fit, not much is left over.",
        "summary(fit)$r.squared\n## [1] 0.906055",
        "R² is 0.906, so 91% of the variation is explained and the rest (9%) is due to other things.",
        "The R^2 of 90.6% means 9.4% is unexplained",
        "The model's R² (0.906) is high",
        "The $R^2$ of the model is 0.9061, or 90.61%. That is quite high.",
    ],
    "predict@85": [
        "1 \n23.35714",
        "       fit      lwr      upr\n1 23.35714 14.78686 31.92743",
        "A car driven at 85 mph should get roughly 23.36 mpg.",
        "Plugging 85 into the equation gives 58.57 - 0.414(85) = 23.38 mpg",
        "We predict 23.4 mpg for a car travelling at a speed of 85.",
        "With y = 58.571 - 0.4143x and x = 85, the model predicts a mileage of 23.36.",
        "23.36 mpg. I trust this because 85 is inside the range of the data (50 to 100).",
        "The estimated gas mileage of a car that goes 85 mph is **23.357** mpg.",
        "predict(fit, data.frame(speed = 85))\n       1 \n23.35714",
        "23.36 (interpolation, as the minimum is 50 and the max is 100)",
        "The predicted mileage is 23.36 with a 95% confidence interval of (19.7, 27.0).",
        "The mileage is 23.36. The speeds in the data run from 50 to 100, so this is fine.",
        "The actual mileage was 22.5 but the model says 23.36",
        "I would expect its mileage to be around 23.4, since 85 is not an extrapolation",
    ],
    "residual@80": [
        "The predicted value is 25.43 and the actual is 24, so the residual is -1.43.",
        "The residual is -1.43 mpg, so the car got 1.43 mpg less than the line predicted.",
        "-1.43. The model overestimates this car's mileage by 1.43 mpg.",
        "e = 24 - 25.43 = -1.43, a negative residual means we overpredicted",
        "residual = -1.43 or an absolute error of 1.43",
        "Residual: -1.43 (observed 24, predicted 25.43)",
    ],
    "se_slope": [
        "The standard error of the slope is 0.0667 and that of the intercept is 5.13",
        "SE of intercept = 5.13, SE of slope = 0.0667",
        "The slope is -0.414 with a standard error of 0.0667",
    ],
    "s": ["Residual standard error: 2.79 on 4 degrees of freedom", "Predictions typically miss by 2.79 mpg."],
    "t_slope": [
        "t = -6.21, t* = 2.776",
        "t = -6.21, df = 4, p-value = 0.0034",
        "The test statistic is -6.212, which is less than the critical value of -2.776.",
        "The value of the test statistic is t = -6.212 and we reject the null at α = 0.05",
    ],
    "p_slope": [
        "t = -6.21, p = 0.0034",
        "The p-value of the test is 0.0034, which is smaller than 0.05, so we reject the null hypothesis.",
        "F-statistic: 38.59 on 1 and 4 DF,  p-value: 0.003417",
        "Since the p-value (0.0034) is below our 5% significance level, speed matters.",
        "p = 0.0034. We reject H0: β1 = 0.",
    ],
    "sse": ["SST = 331.5, SSE = 31.14, SSR = 300.36"],
    "slope_ci": [
        "array([-0.599, -0.229])",
        "(np.float64(-0.5994), np.float64(-0.2291))",
        "                 2.5 %     97.5 %\n(Intercept) 44.3292 72.8136\nspeed       -0.5994 -0.2291",
        "[-0.599, -0.229] mpg (inclusive)",
        "The 95% interval runs from -0.599 to -0.229, and zero is not inside it.",
        "(-0.599, -0.229). We are 95% sure that each additional mph costs between 0.229 and 0.599 mpg.",
        "Using t* = 2.776 and SE = 0.0667, my interval works out to -0.414 ± 0.185",
        "With 95% confidence, the slope is at least -0.599 and at most -0.229 here.",
        "The CI goes from a low of -0.599 to a high of -0.229",
        "Here the lower bound comes to -0.599 while the upper bound comes to -0.229.",
        "A 95% confidence interval for $\\beta_1$ is given by (-0.599, -0.229). Notice it doesn't cover 0.",
    ],
    "mean_ci@85": [
        "We are 95% confident that cars driven at 85 mph average between 19.69 mpg and 27.02 mpg.",
        "The confidence interval is (19.69, 27.02) and the prediction interval is (14.79, 31.93).",
    ],
    "prediction_interval@85": [
        "The confidence interval is (19.69, 27.02) and the prediction interval is (14.79, 31.93).",
        "A single car at a speed of 85 should get somewhere between 14.79 and 31.93 mpg",
        "       fit      lwr      upr\n1 23.35714 14.78686 31.92743",
    ],
    "line": [
        "y(mileage) = 58.57 - 0.414 * x(speed)",
        "predicted y = 58.57 - 0.414 * predictor (speed)",
        "Regression formula: gas mileage=58.5714286-0.4142857*speed",
        "mileage = 58.57 - 0.414*speed. So each extra mph costs 0.414 mpg, which is not much.",
        "The fitted line is y = 58.57 - 0.414x and it explains 90.6% of the variation.",
        "mpg = β0 + β1 × spd = 58.57 - 0.414 × spd",
        "Equation - mileage = 58.57 - 0.414*speed",
        "The output shows an intercept of 58.57 and a slope of -0.414.",
        "From the 6 cars we get the model mileage = 58.57 - 0.414 * speed",
        "y = 58.57 - 0.414x Attachments: plot.png (48.0 KB)",
        "With b0 = 58.57 and b1 = -0.414, the equation becomes y = 58.57 - 0.414x.",
    ],
}

WRONG = {
    "slope": [
        "The slope is 58.57 and the intercept is -0.414.",
        "np.float64(0.41428)",
        "The slope comes out to be -0.52 according to my calculator.",
        "-0.414k",
    ],
    "intercept": ["(0, -0.414)", "slope = 58.57, intercept = -0.414"],
    "r_squared": ["r = 0.906, r² = 0.821", "R-squared: 0.8826, Adjusted R-squared: 0.9061"],
    "residual@80": ["The residual came out to 1.43 for this car."],
    "prediction_interval@85": ["The CI is (14.79, 31.93) and the prediction interval is (19.69, 27.02)."],
}

FOR_A_PERSON = {
    "slope": [
        "(0, -0.414)",
        "The slope could be -0.414 or it could be -0.52.",
        "The slope comes to -0.414. It might also be 0.414.",
        "The slope comes to -0.414, or else the intercept is -0.52",
        "My calculator shows a slope of -0.414 but my friend has -0.52.",
        "My calculator shows a slope of -0.414, but that is wrong.",
        "The slope came to -0.414. No wait, flip the sign.",
        "The slope is definitely not equal to -0.414",
        "The slope is anything other than -0.414",
        "The slope comes to half of -0.414",
        "The slope comes to -0.414 or thereabouts or its opposite",
        "Mileage goes down as speed rises, with a slope of 0.414",
        "The intercept came out as -0.414",
        "I tried 3 times and gave up",
        "Please look at section 3.2 of my notes",
        "y = 58.57 - 0.414x",
        "array([58.57, -0.414])",
        "Attachments: -0.414.pdf (12.3 KB)",
        "slope = -0.414, slope = -0.52, intercept = 58.57",
        "slope = -0.414, intercept = 58.57, -0.52",
    ],
    "intercept": ["(1, 58.57)", "(58.57, 0)", "(0, 58.57) or (0, 66.5)", "slope = -0.414 and 58.57"],
    "residual@80": ["Prediction is 25.43 which leaves -1.43"],
    "r_squared": ["r = 0.952 or r² = 0.906", "R² came to 0.906, and the answer is 0.952"],
    "predict@85": [
        "The model predicts 23.36 mpg, although 27.5 is possible too.",
        "The model predicts 23.36 mpg, maybe 24 mpg.",
        "The model predicts 23.36 mpg, and then the speed is 27.5, or 30",
        "The car should manage 23.36 kph",
        "23.36 mpg, negative",
        "The prediction for x = 60",
        "The car should manage more than 23.36 mpg",
    ],
    "slope_ci": [
        "My interval came to (-0.599, -0.229), though the book has (-0.55, -0.28).",
        "It comes to (-0.599, -0.229, 0.1)",
        "The slope must lie outside (-0.599, -0.229)",
        "Mileage goes down by somewhere between 0.229 and 0.599",
    ],
    "line": [
        "I found y = 58.57 - 0.414x. My partner found y = 66.5 - 0.52x.",
        "y = 58.57 - 0.414x. That is not right.",
        "It is not y = 58.57 - 0.414x",
    ],
}


def cases(texts):
    return [(ask, typed) for ask, each in texts.items() for typed in each]


@pytest.fixture(scope="module")
def marks():
    """Each answer is marked alone, so that none follows from another."""
    every = [*cases(RIGHT), *cases(WRONG), *cases(FOR_A_PERSON)]
    assignment = load({**CARS, "questions": [question(ask) for ask in RIGHT]})
    sheets = mark_class(assignment, [{question(ask)["id"]: typed} for ask, typed in every])
    return {case: sheet[question(case[0])["id"]] for case, sheet in zip(every, sheets, strict=True)}


@pytest.mark.parametrize(("ask", "typed"), cases(RIGHT))
def test_a_right_answer_is_found(marks, ask, typed):
    assert marks[ask, typed]["verdict"] == "correct"


@pytest.mark.parametrize(("ask", "typed"), cases(WRONG))
def test_a_right_number_under_another_name_earns_nothing(marks, ask, typed):
    assert marks[ask, typed]["verdict"] == "incorrect"


@pytest.mark.parametrize(("ask", "typed"), cases(FOR_A_PERSON))
def test_a_hedge_or_a_denial_is_not_marked(marks, ask, typed):
    assert marks[ask, typed]["verdict"] == "review"


@pytest.mark.parametrize(
    ("unit", "price", "right", "wrong"),
    [
        (
            "dollars",
            367_000,
            ["$367k", "367 K", "367 thousand dollars", "$0.367M", "0.367 million"],
            ["$367M"],
        ),
        ("dollars", 367, ["$367"], ["$367k", "367 thousand"]),
        ("thousands of dollars", 367, ["$367k", "367 thousand", "$0.367M", "$367000", "367"], ["$0.367k"]),
        ("$1000s", 1250, ["$1.25M", "$1,250k", "1.25k", "$1,250,000", "$1,250"], ["$1.25k", "1250 million"]),
        ("millions of dollars", 0.367, ["$367k", "$0.367M", "$367,000"], ["$367M"]),
        ("per million", 367, ["367 per million"], ["367 million"]),
    ],
)
def test_thousands_and_millions_are_counted_in_the_problems_unit(unit, price, right, wrong):
    problem = {"given": {"slope": 1, "intercept": price}, "y": {"name": "price", "unit": unit}}
    sheets = mark_class(
        load({**problem, "questions": ["intercept"]}), [{"intercept": typed} for typed in right + wrong]
    )
    assert [sheet["intercept"]["typed"] for sheet in sheets if sheet["intercept"]["score"] == 1] == right


@pytest.mark.parametrize(
    ("predictor", "verdict"), [("ad_spend", "correct"), ("ads", "correct"), ("staff", "review")]
)
def test_a_line_in_another_of_the_storys_columns_is_for_a_person(predictor, verdict):
    problem = {
        "given": {"slope": 2.5, "intercept": 40},
        "story": "The columns are `staff`, `ad_spend` and `sales`.",
        "x": {"name": "ad spend"},
        "y": {"name": "sales"},
    }
    assert mark_one("line", f"sales = 40 + 2.5 * {predictor}", **problem)["verdict"] == verdict
