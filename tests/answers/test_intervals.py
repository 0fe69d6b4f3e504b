import pytest

from grader.answers import Number, PlusMinus, Range, Unreadable, Vocabulary, read_interval

CARS = Vocabulary(("speed",), ("gas mileage",), ("mph", "mpg"))


def between(low, high, decimals):
    return Range(Number(low, decimals), Number(high, decimals))


@pytest.mark.parametrize("vocabulary", [Vocabulary(), CARS], ids=["no vocabulary", "cars"])
@pytest.mark.parametrize(
    "typed",
    [
        *[
            "(-0.75, -0.25)",
            "[-0.75,-0.25]",
            "(-.25, -.75)",
            "(-0,75; -0,25)",
            "(-0,75, -0,25)",
            "]-0.75; -0.25[",
        ],
        *["-0.75, -0.25", "-0.75 to -0.25", "from -0.75 to -0.25", "-0.75 and -0.25", "-0.75\n-0.25"],
        *["between -0.75 and -0.25", "between about -0.75 and about -0.25", "-0.75 -0.25", "[1] -0.75 -0.25"],
        *["-0.75 - -0.25", "−0.75–−0.25", "-0.75 ~ -0.25", "(-0.75 to -0.25)", "(-0.75, -0.25) mpg/mph"],
        *[
            "-0.75 < β₁ < -0.25",
            "-0.25 ≥ b ≥ -0.75",
            r"-0.75 \le \beta_1 \le -0.25",
            "b > -0.75 and b < -0.25",
        ],
        *[
            "95% CI = (-0.75, -0.25)",
            "95% CI [-0.75, -0.25]",
            "CI (95%): -0.75 to -0.25",
            "β ∈ (-0.75, -0.25)",
        ],
        *["The 95% confidence interval for the slope is (-0.75, -0.25).", r"$\left(-0.75,\ -0.25\right)$"],
        *["We are 95% confident that the slope is between -0.75 and -0.25", "(-0.75, -0.25) (95% CI)"],
        *[
            "lower = -0.75, upper = -0.25",
            "Upper bound: -0.25\nLower bound: -0.75",
            "lower -0.75 upper -0.25",
        ],
        *["(lower = -0.75, upper = -0.25)", "LL = -0.75 UL = -0.25", "-0.75 (lower), -0.25 (upper)"],
        *["lower = -0.5 - 0.25 = -0.75\nupper = -0.5 + 0.25 = -0.25", "-0.75 mpg to -0.25 mpg"],
        *[
            "-0.5 ± 0.25 = (-0.75, -0.25)",
            "-0.5 ± 0.25 or (-0.75, -0.25)",
            "-0.5 +/- 2(0.125) -> (-0.75, -0.25)",
        ],
        *["(-0.75, -0.25) or -0.5 ± 0.25", "t* = 2.78, SE = 0.09\n(-0.75, -0.25)", "(-0.75, -0.25), df = 4"],
        *[
            "(-0.75, -0.25) ≈ (-0.8, -0.3)",
            "-0.5 (-0.75, -0.25)",
            "(-0.75, -0.25) at x = 75",
            "Lower 95%: -0.75 Upper 95%: -0.25",
            "(-0.75, -0.25), so slope < 0",
            "(-0.75, -0.25), which does not contain 0",
            "-0.5 ± 0.25 (-0.75, -0.25)",
            "-0.5 ± 0.25, so -0.75, -0.25",
        ],
        *["        2.5 %  97.5 %\nslope -0.75  -0.25", "   fit   lwr   upr\n1 -0.5 -0.75 -0.25"],
    ],
)
def test_spellings_of_one_interval(typed, vocabulary):
    assert read_interval(typed, vocabulary) == (between(-0.75, -0.25, 2),)


@pytest.mark.parametrize(
    "typed",
    ["1.5 - 3.5", "1.5-3.5", "1.5–3.5", "1.5 3.5", "(1.5,3.5)", "$1.5 to $3.5", "1,5 - 3,5", "(1,5,3,5)"],
)
def test_positive_ends(typed):
    assert read_interval(typed) == (between(1.5, 3.5, 1),)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("(1,250, 2,500)", [between(1250, 2500, 0), between(1.25, 2.5, 3)]),
        ("(1.250, 2.500)", [between(1.25, 2.5, 3), between(1250, 2500, 0)]),
        ("(0.250, 2.500)", [between(0.25, 2.5, 3)]),
        ("(100,200)", [between(100, 200, 0)]),
        ("(2,7)", [between(2, 7, 0)]),
        ("0,085", [Number(0.085, 3)]),
        ("(2 - 0.5, 2 + 0.5)", [between(1.5, 2.5, None)]),
    ],
)
def test_separators_and_arithmetic(typed, expected):
    assert read_interval(typed) == tuple(expected)


@pytest.mark.parametrize(
    ("typed", "margin"),
    [
        *[(typed, Number(0.25, 2)) for typed in ["4.5 ± 0.25", "4.5+/-0.25", "4.5 +- .25", r"4.5 \pm 0.25"]],
        ("4.5 mpg plus or minus 0.25 mpg", Number(0.25, 2)),
        ("4.5 (± 0.25)", Number(0.25, 2)),
        ("4.5 ± 2(0.125) = 4.5 ± 0.25", Number(0.25, 2)),
        ("4.5 +/- 2(0.125)", Number(0.25, None)),
        ("4.5 ± 2 × 0.125", Number(0.25, None)),
    ],
)
def test_estimate_and_margin(typed, margin):
    assert read_interval(typed) == (PlusMinus(Number(4.5, 1), margin),)


@pytest.mark.parametrize(
    "typed",
    [
        *["β > 0.085", "0.085 < β", "(0.085, ∞)", "[0.085, +inf)", r"(0.085, \infty)", "at least 0.085"],
        *["0.085 or more", "0.085 to infinity", "lower bound = 0.085", "0.085 < β < ∞", "0.085 Inf"],
    ],
)
def test_lower_bounds(typed):
    assert read_interval(typed) == (Range(Number(0.085, 3), None),)


@pytest.mark.parametrize("typed", ["β ≤ 0.085", "(-∞, 0.085]", "at most 0.085", "upper limit: 0.085"])
def test_upper_bounds(typed):
    assert read_interval(typed) == (Range(None, Number(0.085, 3)),)


@pytest.mark.parametrize(
    "typed",
    [
        *["(1, 2) or (3, 4)", "(1, 2), (3, 4)", "1, 2, 3", "(1, 2, 3)", "1 or 2", "4.5 ± 0.25 or (1, 2)"],
        *["estimate = 4.5, margin = 0.25", "slope 4.5, SE 0.25", "±0.25", "(-∞, ∞)", "(1.5, )", "(1.5)"],
        *["not (1, 2)", "a decrease of 0.25 to 0.75", "1.5 -3.5", "4.5 - 0.25", "1 < b > 2", "(1,5,7)"],
        *["10 to 20 thousand", "2027-01-02", "4.5 ± 10%", "b < 1 or b > 2", "outside (1, 2)"],
        *[
            "lower = 1, lower = 2",
            "1.5 lower",
            "(1.5: 3.5)",
            "1.5/3.5",
            "(-6)-(-2)",
            "4.5 with margin 0.25",
            "4.5 ± 2(0.125) = 0.25",
        ],
    ],
)
def test_no_safe_reading(typed):
    with pytest.raises(Unreadable):
        read_interval(typed, CARS)
