import pytest

from grader.answers import Line, Number, Unreadable, Vocabulary, read_line

CARS = Vocabulary(("speed",), ("gas mileage", "fuel economy"), ("mph", "mpg"))


@pytest.mark.parametrize(
    "typed",
    [
        *["y = 52.5 - 0.25x", "y=-.25x+52.5", "52.5 - 0.25x", "Y = 52.5 + -0.25*X", "y = 52.5 + (-0.25)x"],
        *[
            "ŷ = 52,5 − 0,25x",
            "y^ = 52.5 - 0.25x",
            "^y = 52.5 - 0.25x",
            "y-hat = 52.5 - 0.25 x",
            "y' = 52.5 - .25x",
        ],
        *[
            r"$\hat{y}_i = 52.5 - 0.25 \cdot x_i$",
            r"\widehat{\text{mileage}} = 52.5 - 0.25 \times \text{speed}",
        ],
        *[
            "f(x) = 52.5 - 0.25x",
            "E(y|x) = 52.5 - 0.25x",
            "y ≈ 52.5 - 0.25x",
            "52.5 - 0.25x = y",
            "𝑦 = 52.5 − 0.25𝑥",
        ],
        *[
            "y = 52.5 - 0.25 x speed",
            "y = 52.5 - speed x 0.25",
            "y = 52.5 - 0.25(speed)",
            "y = 52.5 - 0.25 (x)",
        ],
        *["predicted fuel economy = 52.5 - 0.25 × speed", "mileage (mpg) = 52.5 - 0.25 * speed (mph)"],
        *[
            "mpg = 52.5 - 0.25 mph",
            "y = 52.5 mpg - 0.25 mpg/mph * x",
            "y = 52.5 - 0.25x mpg",
            "g = 52.5 - 0.25s",
        ],
        *["y = 52.5 - 0.25x + ε", "y = 52.5 - 2.5e-1x", "y = 52.5 - 2.5 x 10^-1 x", "y + 0.25x = 52.5"],
        *["y = mx + b -> y = -0.25x + 52.5", "y = a + bx = 52.5 - 0.25x", "y = b0 + b1*x\ny = 52.5 - 0.25x"],
        *["The regression line is y = 52.5 - 0.25x.", "Line: y = 52.5 - 0.25x, where x is speed"],
        *["y = -0.25x + 52.5\nR² = 0.81", "y = -0.25x + 52.5 R² = 0.81", "y = 52.5 - 0.25x (r = -0.9)"],
        *["y - 35 = -0.25(x - 70), so y = 52.5 - 0.25x", "y - 35 = -0.25(x - 70)\ny = 52.5 - 0.25x"],
        *["slope = -0.25, intercept = 52.5", "y-intercept: 52.5\nslope: -0.25", "b0 = 52.5 b1 = -0.25"],
        *["m = -0.25, b = 52.5", "y = a + bx, a = 52.5, b = -0.25", "y=ax+b\na=-0.25\nb=52.5\nr=-0.9"],
        *["(Intercept)   speed\n  52.5   -0.25", "b = -0.25, a = 52.5, y = 52.5 - 0.25x"],
        *[
            "y = 52.5 - 0.25x or y = -0.25x + 52.5",
            "y = 52.5 - 0.25x, so y = 35 at x = 70",
            "52.5 - 0.25t",
            "slope -0.25 intercept 52.5",
            "y = 52.5 - 0.25x ≈ 53 - 0.3x",
            "y = 52.5 - 0.25x, 50 < x < 100",
        ],
    ],
)
def test_spellings_of_one_line(typed):
    assert read_line(typed, CARS) == (Line(Number(52.5, 1), Number(-0.25, 2)),)


@pytest.mark.parametrize(
    ("typed", "intercept", "slope"),
    [
        ("y - 35 = -0.25(x - 70)", (52.5, None), (-0.25, 2)),
        ("the equation is y - 35 = -0.25(x - 70)", (52.5, None), (-0.25, 2)),
        ("x = 210 - 4y", (52.5, None), (-0.25, None)),
        ("speed = 210 - 4 mileage", (52.5, None), (-0.25, None)),
        ("x + 4y = 210", (52.5, None), (-0.25, None)),
        ("y = 105/2 - x/4", (52.5, None), (-0.25, None)),
        (r"y = -\frac{1}{4}x + 52.5", (52.5, 1), (-0.25, None)),
        ("y = 0.25x", (0, 0), (0.25, 2)),
        ("y = 3 - x", (3, 0), (-1, 0)),
        ("y = 3 + 1.00x", (3, 0), (1, 2)),
        ("y = 27.5", (27.5, 1), (0, 0)),
        ("y = 27.5 mpg", (27.5, 1), (0, 0)),
        ("y = 27.5 + 0.00x", (27.5, 1), (0, 2)),
        ("y = 52,5 - 0.25x", (52.5, 1), (-0.25, 2)),
        ("y = 24,500 - 0.25x", (24500, 0), (-0.25, 2)),
    ],
)
def test_solving_for_y(typed, intercept, slope):
    assert read_line(typed, CARS) == (Line(Number(*intercept), Number(*slope)),)


def test_separators():
    assert read_line("y = 1,500 + 2x") == (
        Line(Number(1500, 0), Number(2, 0)),
        Line(Number(1.5, 3), Number(2, 0)),
    )


@pytest.mark.parametrize(
    ("typed", "x", "y"),
    [
        ("cost = 3 + 2*floor area", "", ""),
        ("heartwt = 3 + 2 bodywt", "body weight", "heart weight"),
        ("time to failure = 3 + 2(years in use)", "years in use", "time to failure"),
        ("son's height = 3 + 2 * father's height", "father's height", "son's height"),
        ("2020 sales = 3 + 2 * 2019 sales", "2019 sales", "2020 sales"),
        ("CO2 = 3 + 2 temp", "temperature", "CO2"),
        ("log price = 3 + 2 log size", "log size", "log price"),
        ("weight loss = 3 + 2 weeks", "weeks", "weight loss"),
    ],
)
def test_names(typed, x, y):
    assert read_line(typed, Vocabulary((x,), (y,))) == (Line(Number(3, 0), Number(2, 0)),)


@pytest.mark.parametrize(
    "typed",
    [
        *[
            "27.5",
            "x = 5",
            "y = mx + b",
            "y = 5 + bx",
            "y = a + 2x",
            "slope = -0.25",
            "r = 0.9",
            "52.5, -0.25",
        ],
        *["y = 1 + 2x^2", "y = 1 + 2x²", "y = 1 + 2x2", "y = 1 + 2/x", "y = 2^x", "y = 1 + 2 ln(x)"],
        *[
            "y = 1 + 2 log x",
            "line: log y = 1 + 2x",
            "y = 1 + 2x squared",
            "y = 1 + 2xy",
            "y = 1 + 2 sqrt(x)",
        ],
        *["y = 1 + 2x + 3z", "y = 1 + 2x + 3 speed", "y = 52.5 - 0.25(70)", "y = 52.5 - 0.25 x 70"],
        *[
            "y = 1 + 2x or y = 3 + 4x",
            "y = 1 + 2x\ny = 3 + 4x",
            "y = 52.5\n- 0.25x",
            "y = 1 ± 2x",
            "y > 1 + 2x",
        ],
        *["y ≠ 1 + 2x", "y = 21k + 3x", "a = 52.5, b = -0.25", "p = 15 + 2y", "y = 1 + 2x +", "0y = 1 + 2x"],
        *[
            "slope = 0.25 (negative), intercept = 52.5",
            "y = 52.5 0.25x",
            "y = 1 + 2x = 27.5",
            "(1e-3e-3)",
            "y = 5 + 1.2k x",
            "y = 5 + 2 over x",
            "mph = 210 - 4 mpg",
            "y = 2x + 5y",
        ],
    ],
)
def test_no_safe_reading(typed):
    with pytest.raises(Unreadable):
        read_line(typed, CARS)
