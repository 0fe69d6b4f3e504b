import pytest

from grader.answers import BothSigns, Number, Range, Unreadable, Vocabulary, read_number

CARS = Vocabulary(("speed",), ("gas mileage", "fuel economy"), ("mph", "mpg"))


@pytest.mark.parametrize("vocabulary", [Vocabulary(), CARS], ids=["no vocabulary", "cars"])
@pytest.mark.parametrize(
    "typed",
    [
        *["-0.37", "-.37", "−0.37", "–0.37", "—0.37", "- 0.37", "-0,37", "－０．３７", "-٠٫٣٧", "-0·37"],
        *[
            "\xa0-0.37\u200b",
            "'-0.37",
            "=-0.37",
            '"-0.37"',
            "(-0.37)",
            "-(0.37)",
            "-0.37.",
            "-0.37?",
            "-0.37...",
        ],
        *["-3.7e-1", "-3.7E-01", "-3.7 x 10^-1", "-3.7×10⁻¹", "-3.7*10^(-1)", r"-3.7 \times 10^{-1}"],
        *[
            "**-0.37**",
            "*-0.37*",
            "`-0.37`",
            "**Slope:** -0.37",
            "$-0.37$",
            r"\(\boxed{-0.37}\)",
            "<p>-0.37</p>",
        ],
        *["[1] -0.37", "## [1] -0.37", "> coef(fit)[2]\n[1] -0.37", "speed \n-0.37 ", "```\n-0.37\n```"],
        *[
            "b1 = -0.37",
            "β₁ = −0.37",
            r"\hat{\beta}_1 \approx -0.37",
            "b_1: -0.37",
            "slope -0.37",
            "a) -0.37",
        ],
        *["the slope is -0.37", "I got -0.37", "-0.37 is the slope", "a slope of -0.37", "Answer:\n-0.37"],
        *["negative 0.37", "minus .37", "about -0.37", "~-0.37", "≈ -0.37", "approx. -0.37", "-0.37 or so"],
        *["-0.37 (2 d.p.)", "-0.37 to 2 sf", "-0.37 (rounded to two decimal places)", "-0.37 (rounded)"],
        *["-0.37mpg", "-0.37 mpg/mph", "-0.37 mpg per 1 mph", "-0.37 (mpg/mph)", "-0.37 cm^2"],
        *[r"-0.37\,\text{mpg}", "-0.37 mpg for every 1 mph", "-0.37 widgets", "-0.37 °C", "-0.37 kg·s⁻¹"],
        *["-$0.37", "$-0.37", "-0,37 €", "-0.37 $/year", "-0.37, a weak negative correlation"],
        *["t(4) = -0.37", "t = -0.37, df = 4", "t = -0.37 df = 4", "df = 4, t = -0.37", "t = -0.37 (df = 4)"],
        *["t* = -0.37", "t_{0.025,4} = -0.37", "t = -0.37 with 4 degrees of freedom", "t = -0.37 on 4 df"],
        *["ŷ(75) = -0.37", "when x = 75, y = -0.37", "y = -0.37 at x = 75", "at x = 75 y = -0.37"],
        *["the prediction for 75 mph is -0.37", "x = 75, y = -0.37", "the residual at x = 60 is -0.37"],
        *["-37/100 = -0.37", r"\frac{-37}{100} = -0.37", "b = r*(sy/sx = -0.37", "-74/200 which is -0.37"],
        *["Sxy = -74\nSxx = 200\nb = -0.37", "b = -74/200\n= -0.37", "R² = 0.137, so r = -0.37"],
        *["R2 = 0.137, r = -sqrt(0.137) = -0.37", "-0.37 ≈ -0.4", "-0.37, approx. -0.4", "-0.37 -> -0.4"],
        *["-0.37 (about -0.4)", "-0.4 or -0.37", "-0.37 rounds to -0.4", "-0.37 (SE = 0.05)"],
        *[
            "-0.37, which means that it drops 0.37 each time",
            "the slope for speed is -0.37",
            "-37/100 (about -0.37)",
            "-0.37 (weak, negative)",
            "USD -0.37",
            "-0.37 less than predicted",
        ],
    ],
)
def test_spellings_of_one_number(typed, vocabulary):
    assert read_number(typed, vocabulary) == (Number(-0.37, 2),)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("0.40", Number(0.4, 2)),
        ("1750", Number(1750, 0)),
        ("12.", Number(12, 0)),
        ("+3", Number(3, 0)),
        ("four", Number(4, 0)),
        ("1.2e3", Number(1200, -2)),
        ("3.4 x 10^-3", Number(0.0034, 4)),
        ("2.2e-300", Number(2.2e-300, 301)),
        ("n = 6, df = 4", Number(4, 0)),
        ("df = n - 2 = 4", Number(4, 0)),
        ("4 degrees of freedom", Number(4, 0)),
        ("F(1,4) = 38.6", Number(38.6, 1)),
        ("p = 0.004 < 0.05", Number(0.004, 3)),
        ("p = 0.004 < α = 0.05", Number(0.004, 3)),
        ("p = 0.004, so p < 0.05", Number(0.004, 3)),
        ("p = 0.004, so we reject H0 at the 0.05 level", Number(0.004, 3)),
        ("p-value = 0.31, not significant", Number(0.31, 2)),
        ("P(|T| > 6.2) = 0.004", Number(0.004, 3)),
        ("0.004 **", Number(0.004, 3)),
        ("x = 69 when y = 30", Number(69, 0)),
        ("Multiple R-squared:  0.8127", Number(0.8127, 4)),
        ("21437 ≈ 21400", Number(21437, 0)),
        ("0.004 < 0.05", Number(0.004, 3)),
        ("4.3 mpg higher than predicted", Number(4.3, 1)),
        ("0.8127 = 81%", Number(0.8127, 4)),
        ("81.3 percent", Number(81.3, 1, percent=True)),
        (r"$r^2 = 81.3\%$", Number(81.3, 1, percent=True)),
        ("0.813 or 81.3%", Number(81.3, 1, percent=True)),
        ("0.813 (81.3%)", Number(81.3, 1, percent=True)),
        ("81.3% of the variation is explained", Number(81.3, 1, percent=True)),
    ],
)
def test_precision_and_percent(typed, expected):
    assert read_number(typed) == (expected,)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("-3/8", -0.375),
        ("-12 3/4", -12.75),
        ("12¾", 12.75),
        (r"12\frac{3}{4}", 12.75),
        (r"-\dfrac{3}{\sqrt{16}}", -0.75),
        ("sqrt(0.49)", 0.7),
        ("-√0.49", -0.7),
        ("the square root of 0.49", 0.7),
        ("-0.5^2", -0.25),
        ("0.5**2", 0.25),
        ("0.5²", 0.25),
        ("2^3^2", 512),
        ("150 - 156.76", -6.76),
        ("10 + 0.5(30)", 25),
        ("(3)(4)", 12),
        ("3 x 4", 12),
        ("1/4*10^2", 25),
    ],
)
def test_arithmetic_has_no_last_digit(typed, value):
    assert read_number(typed) == (Number(value, None),)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("42,125", [(42125, 0), (42.125, 3)]),
        ("2.250", [(2.25, 3), (2250, 0)]),
        ("-$1,200", [(-1200, 0), (-1.2, 3)]),
        ("0,125", [(0.125, 3)]),
        ("0.125", [(0.125, 3)]),
        ("42,12", [(42.12, 2)]),
        ("5,5", [(5.5, 1)]),
        ("1234,567", [(1234.567, 3)]),
        ("1,234,567", [(1234567, 0)]),
        ("1.234.567", [(1234567, 0)]),
        ("1,234.5", [(1234.5, 1)]),
        ("1.234,5", [(1234.5, 1)]),
        ("1\u202f234,5", [(1234.5, 1)]),
        ("1'234", [(1234, 0)]),
        ("1.234e3", [(1234, 0)]),
    ],
)
def test_separators(typed, expected):
    assert read_number(typed) == tuple(Number(*each) for each in expected)


@pytest.mark.parametrize(
    "typed",
    [
        *["±0.7", "+/-0.7", "+-0.7", "+/- .7", r"r = \pm 0.7", "0.7 or -0.7", "-0.7, +0.7", "0.7 (or -0.7)"],
        *["plus or minus 0.7", "positive or negative 0.7", "r = 0.7 or r = -0.7", "sqrt(.49) = ±0.7"],
    ],
)
def test_both_signs(typed):
    assert read_number(typed) == (BothSigns(Number(0.7, 1)),)


@pytest.mark.parametrize(
    ("typed", "low", "high"),
    [
        *[
            (typed, None, Number(0.001, 3))
            for typed in ["p < 0.001", "<.001", "less than .001", "p ≤ 0,001", "0.001 > p", "p-value: <0.001"]
        ],
        ("p = < 2.2e-16", None, Number(2.2e-16, 17)),
        ("p is greater than 0.25", Number(0.25, 2), None),
        ("no more than 0.01", None, Number(0.01, 2)),
        *[
            (typed, Number(0.01, 2), Number(0.02, 2))
            for typed in [
                *["0.01 < p < 0.02", "0.02 > p-value > 0.01", "between 0.01 and 0.02", "0.01-0.02"],
                *["p is between .02 and .01", "p > 0.01 but p < 0.02", "0.01 to 0.02", "(0.01, 0.02)"],
            ]
        ],
    ],
)
def test_bounds(typed, low, high):
    assert read_number(typed) == (Range(low, high),)


@pytest.mark.parametrize(
    "typed",
    [
        *["", "see my paper", "question 4", "page 3", "0.37 or something", "nan", "inf", "-∞", "#DIV/0!"],
        *[
            "0.85 or 0.81",
            "0.85, 0.81",
            "0.85 0.81",
            "0.85\n0.81",
            "0.85 (0.81)",
            "0.85 and 0.81",
            "1/2, 3/4",
        ],
        *["t = -5.2, p = 0.004", "r = 0.9 R2 = 0.81", "slope is 2 intercept is 5", "-0.6 -0.2", "3 ± 1"],
        *["not 0.37", "r ≠ 0.37", "0.37 is wrong", "~~0.37~~", "0̶.̶3̶7̶", "half of 0.74", "0.37 squared"],
        *[
            "decreases by 0.37",
            "0.37 (negative)",
            "0.37, negative",
            "5 below",
            "the drop is 0.37",
            "\xad0.37",
        ],
        *["0.37 with a minus sign", "slope - 0.37", "n-2", "--0.37", "($1,200)", "4.1 for every 10 mph"],
        *["1/2 million", "2.1m", "3 tenths", "5 and a half", "21 (in thousands)"],
        *["2027-01-02", "3/4/2027", "4-Mar", "Mar-04", "3.4.2027", "12:30", "03/04", "3.4 x 10-3"],
        *["0.37x", "y = 5 + 2x", "5 - 0.37 speed", "5 - 0.37 (speed)", "ln(2)", "2 pi", "2e", "1 - 81%"],
        *[
            "residual for x = 60",
            "1,23,4",
            "0..37",
            "3·4",
            "sqrt(-1)",
            "(-8)^0.5",
            "1/0",
            "0^-1",
            "5 7/2",
            "b1.41",
            "Rs.500",
            "-≈0.41",
            "27-28",
            "5, 5",
            '5"7',
            "5 tens",
            "t = -6.2 p(t) = 0.003",
            "4.3 less than predicted",
        ],
    ],
)
def test_no_safe_reading(typed):
    with pytest.raises(Unreadable):
        read_number(typed, CARS)


@pytest.mark.parametrize(
    ("typed", "unit"),
    [
        ("21 thousand", "thousands of dollars"),
        ("$21k", "$1000s"),
        ("21 per million", "per million"),
        ("21 per 100,000", "per 100,000"),
        ("21 L/100km", "L/100km"),
        ("21 centimetres", "cm"),
        ("21 K", "K"),
        ("21 quux", "quux"),
    ],
)
def test_the_problems_own_unit_is_passed_over(typed, unit):
    assert read_number(typed, Vocabulary(units=(unit,)))[0] == Number(21, 0)


@pytest.mark.parametrize(
    ("typed", "unit"), [("1.7 m", "cm"), ("41 cents", "dollars"), ("2 hours", "minutes")]
)
def test_another_unit_is_not_taken_for_the_problems(typed, unit):
    with pytest.raises(Unreadable, match="different unit"):
        read_number(typed, Vocabulary(units=(unit,)))


def test_a_word_in_a_variables_name_does_not_change_the_sign():
    vocabulary = Vocabulary(y_names=("weight loss",))
    assert read_number("weight loss = 2.5", vocabulary) == (Number(2.5, 1),)
