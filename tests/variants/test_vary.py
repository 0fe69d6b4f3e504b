import json

import numpy as np
import pytest
from scipy import stats
from support import KNEE, MPG, textbook, write_problem

import grader


@pytest.fixture
def draw(tmp_path):
    def draw(count=12, **problem):
        spec = {**({} if "given" in problem else {"data": MPG}), "questions": ["slope", "r"], **problem}
        grader.generate(grader.load(write_problem(tmp_path, spec)), tmp_path / "set", count=count, seed=3)
        issued = json.loads((tmp_path / "set/variants.json").read_text())["students"]
        return [each["problem"].get("data") or each["problem"]["given"] for each in issued.values()]

    return draw


def test_chosen_x_values_stay_and_precision_is_kept(draw):
    for data in draw(data={"x": [1, 2, 3, 4, 5], "y": [1500, 2300, 2400, 3900, 4100]}):
        assert data["x"] == ["1", "2", "3", "4", "5"]
        assert all(y.endswith("00") for y in data["y"])


def test_measured_x_values_vary_and_at_keeps_its_side(draw):
    questions = [
        {"ask": "predict", "at": 57.5},
        {"id": "out", "ask": "predict", "at": 43},
        {"ask": "residual", "at": 47.4},
    ]
    variants = draw(data=KNEE, questions=questions)
    assert len({tuple(each["x"]) for each in variants}) == len(variants)
    for data in variants:
        assert 43 < min(map(float, data["x"])) < 57.5 <= max(map(float, data["x"]))
        assert data["x"].count("47.4") == 1
        assert all(value[-2] == "." for value in data["x"] + data["y"])


def test_scores_stay_within_100(draw):
    assert (
        max(float(y) for data in draw(data={**MPG, "y": [61, 72, 70, 88, 93, 99]}) for y in data["y"]) <= 100
    )


def test_the_authors_ranges_hold(draw):
    for data in draw(vary={"n": 15, "x": [20, 45], "y": [0, 200], "slope": [1, 2], "r": [0.6, 0.8]}):
        k = textbook(data)
        assert (k.n, k.x.min() >= 20, k.x.max() <= 45, 1 <= k.b <= 2, 0.6 <= k.r <= 0.8) == (
            15,
            True,
            True,
            True,
            True,
        )


def test_vary_false_keeps_the_data(draw, tmp_path):
    assert draw(count=2, vary=False) == [{axis: list(map(str, values)) for axis, values in MPG.items()}] * 2
    assert "simulated" not in (tmp_path / "set/handouts/1.html").read_text(encoding="utf-8")


def bend(k):
    quadratic = np.polyfit(k.x, k.y, 2)
    return np.sign(quadratic[0]) * (1 - ((k.y - np.polyval(quadratic, k.x)) ** 2).sum() / k.sse)


def residuals(k):
    return k.y - k.a - k.b * k.x


def slope_change_without_last(k):
    assert 1 / k.n + (k.x[-1] - k.x.mean()) ** 2 / k.sxx > 6 / k.n
    return abs(stats.linregress(k.x[:-1], k.y[:-1]).slope / k.b - 1)


SHOWS = {
    "linear": lambda k: abs(bend(k)) < 0.5,
    "quadratic": lambda k: bend(k) > 0.7,
    "root": lambda k: bend(k) < -0.5,
    "log": lambda k: bend(k) < -0.5,
    "funnel": lambda k: residuals(k)[16:].std() > 2.5 * residuals(k)[:8].std(),
    "clusters": lambda k: np.sort(np.diff(k.x))[-2] > 4 * np.diff(k.x).mean(),
    "outlier": lambda k: np.abs(residuals(k)).max() > 3.3 * k.s,
    "leverage": lambda k: slope_change_without_last(k) < 0.05,
    "influential": lambda k: slope_change_without_last(k) > 0.5,
}


@pytest.mark.parametrize("pattern", SHOWS)
def test_each_pattern_shows(draw, pattern):
    data = {"x": [0.5, 2.5, 4.5, 6.5, 8.5, 10.5], "y": [151.2, 160.4, 175.1, 177.0, 192.3, 199.8]}
    assert all(SHOWS[pattern](textbook(each)) for each in draw(data=data, vary={"pattern": pattern, "n": 24}))


def test_given_statistics_agree_with_each_other(draw):
    given = {"n": 30, "r": 0.812, "r_squared": 0.659, "sd_x": 4.25, "sd_y": 10.35, "slope": 1.977}
    for each in draw(given=given):
        g = {name: float(value) for name, value in each.items()}
        assert g["n"] == 30
        assert (g["r_squared"], g["slope"]) == pytest.approx(
            (g["r"] ** 2, g["r"] * g["sd_y"] / g["sd_x"]), rel=0.005
        )


@pytest.mark.parametrize(
    ("given", "ask"),
    [
        (
            {"n": 20, "slope": 2.31, "se_slope": 0.52, "intercept": 10.4, "se_intercept": 3.1, "s": 4.2},
            "t_slope",
        ),
        ({"sxy": 150.7, "sum_xx": 710.5, "r": 0.723, "n": 20}, "r_squared"),
        ({"intercept": 12, "se_intercept": 4, "n": 14}, "t_intercept"),
        ({"n": 12}, "t_critical"),
    ],
)
def test_software_output_keeps_its_signs_and_sizes(draw, given, ask):
    for each in draw(given=given, questions=[ask]):
        assert all(0.2 < float(each[name]) / value < 5 for name, value in given.items())


def test_the_slope_stays_on_its_side_of_the_null_value(draw):
    variants = draw(given={"n": 20, "slope": 1.12, "se_slope": 0.03}, null_value=1, questions=["t_slope"])
    assert all(1 < (float(each["slope"]) - 1) / float(each["se_slope"]) < 16 for each in variants)


def test_a_point_that_a_question_spells_out_stays_in_the_data(draw):
    for data in draw(data=KNEE, questions=[{"ask": "residual", "at": 47.4, "observed": 153.3}]):
        assert ("47.4", "153.3") in zip(data["x"], data["y"], strict=True)


@pytest.mark.filterwarnings("ignore:divide by zero")  # scipy's t, which is not used here
def test_a_perfect_fit_stays_perfect(draw):
    assert all(textbook(data).sse < 1e-20 for data in draw(data={"x": [1, 2, 3, 5], "y": [13, 25, 37, 61]}))


def test_many_points_with_a_tiny_p_value(draw):
    assert len(draw(count=1, vary={"n": 300}, questions=["p_slope"])[0]["x"]) == 300


def test_a_large_class_is_never_refused(draw):
    variants = draw(count=400, given={"r_squared": 0.64}, questions=["r"])
    assert len(variants) == 400
    assert {len(each["r_squared"]) for each in variants} == {4, 5}


def test_p_keeps_clear_of_alpha_and_mistakes_stay_apart(draw):
    for data in draw(count=30, vary={"r": [-0.9, -0.6]}, questions=["p_slope", "r_squared"]):
        k = textbook(data)
        assert not 0.04 < k.p < 0.06
        assert abs(abs(k.r) - (1 - k.r**2)) > 1e-4


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (
            {"vary": {"slope": [-0.419, -0.406]}},
            "the original's slope would earn full marks. Change 'vary: slope'",
        ),
        (
            {"vary": {"r": [-0.82, -0.8]}, "questions": ["p_slope"]},
            "p is too near α = 0.05. Change 'vary: r'",
        ),
        (
            {"vary": {"x": [0, 10]}, "questions": [{"ask": "predict", "at": 75}]},
            "no longer inside the data. Change 'vary: x'",
        ),
        ({"vary": {"n": 2}, "questions": ["t_slope"]}, "only two points.*Change 'vary: n'"),
        (
            {"vary": {"y": [0, 5], "slope": [1, 2]}},
            "plausible values of y. Change 'vary: y' or 'vary: slope'",
        ),
        ({"vary": {"slope": [1, 2], "r": [-0.9, -0.5]}}, "opposite signs"),
        ({"vary": {"pattern": "funnel"}}, "needs 10 points"),
        ({"vary": {"pattern": "funel"}}, "Did you mean 'funnel'"),
        ({"vary": {"x": [1, 2]}, "given": {"r": 0.5, "slope": 2}}, "'vary: x' needs data"),
        ({"story": "The slope is about -0.41."}, r"says 0.41, .* Write \{slope\}"),
        ({"story": "At 60 mph it made 38."}, "says 38, .* Remove it"),
        ({"story": "It explains 91% of it."}, r"Write \{r_squared\}"),
        ({"story": "At six speeds.", "vary": {"n": 9}}, r"says six, .* Write \{n\}"),
        (
            {"story": "It starts at $15,000.", "given": {"intercept": 15000, "slope": 3, "r": 0.5}},
            r"Write \{intercept\}",
        ),
        ({"data": KNEE, "story": "The tallest is 192.1 cm."}, "says 192.1, .* Remove it"),
    ],
)
def test_what_cannot_be_fair_is_refused_before_anything_is_written(draw, tmp_path, problem, expected):
    with pytest.raises(grader.InputError, match=r"problem.yaml, line \d+: .*" + expected):
        draw(**problem)
    assert not (tmp_path / "set").exists()


def test_numbers_that_do_not_vary_may_be_spelled_out(draw):
    story = "In 2019, a 24-year-old drove at 6 speeds from 50 to 100 mph. Use 95% and the 5% level."
    assert draw(
        count=1, story=story, questions=[{"ask": "predict", "at": 27.5, "prompt": "And at 27.5 mph?"}]
    )
