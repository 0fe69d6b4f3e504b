"""The diagnostic plots draw the right numbers, and never an answer before its time."""

import numpy as np
import pytest
from scipy import stats
from support import KNEE, MPG, load, textbook

from grader.render.templates import environment
from grader.render.views import ProblemView

k = textbook(MPG)
RESIDUALS = k.y - k.a - k.b * k.x


def items(*questions, data=MPG, **problem):
    return ProblemView(
        load({"data": data, "questions": list(questions), **problem}).problems[0], environment()
    ).items


def values(figure, places):
    x, y = np.array(places).T
    return figure.frame.x.value_at(x), figure.frame.y.value_at(y)


def area(x, y):
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_the_three_plots_of_residuals():
    plot, histogram, qq = items({"ask": "s", "show": ["residuals", "histogram", "qq"]})[0].shows
    assert values(plot, plot.points)[1] == pytest.approx(RESIDUALS, abs=0.01)
    normal, ordered = values(qq, qq.points)
    assert ordered == pytest.approx(sorted(RESIDUALS), abs=0.01)
    assert normal == pytest.approx(stats.probplot(RESIDUALS, fit=False)[0], abs=0.06)
    bars = [values(histogram, bar.corners) for bar in histogram.shapes]
    counts = [((x.min() <= RESIDUALS) & (x.max() > RESIDUALS)).sum() for x, _ in bars]
    assert [round(y.max()) for _, y in bars] == counts
    assert sum(counts) == 6


def test_residuals_that_are_asked_for_cannot_be_read_off_a_questions_plot():
    table, pattern = items("residual_table", {"ask": "residual_pattern", "answer": "patternless"})
    (shown,), (revealed,) = pattern.shows, table.reveals
    assert table.shows == []
    assert values(shown, shown.points)[1] == pytest.approx(RESIDUALS / k.s, abs=0.01)
    assert values(revealed, revealed.points)[1] == pytest.approx(RESIDUALS, abs=0.01)


@pytest.mark.parametrize(("alternative", "tails"), [("two-sided", 2), ("greater", 1)])
def test_the_shaded_area_is_p(alternative, tails):
    knee = textbook(KNEE)
    (curve,) = items("p_slope", data=KNEE, null_value=1.5, alternative=alternative)[0].reveals
    shaded = sum(area(*values(curve, each.corners)) for each in curve.shapes if each.kind == "tail")
    in_view = stats.t.sf((knee.b - 1.5) / knee.se, 4) - stats.t.sf(curve.frame.x.high, 4)
    assert shaded == pytest.approx(tails * in_view, rel=0.02)


def test_the_line_without_the_point():
    (plot,) = items({"ask": "influential", "at": 50})[0].reveals
    x, y = values(plot, next(each.corners for each in plot.shapes if each.kind == "own"))
    assert np.diff(y) / np.diff(x) == pytest.approx(stats.linregress(k.x[1:], k.y[1:]).slope, rel=0.01)


def test_software_output_is_two_sided_and_hides_what_it_is_told_to():
    view = items("t_slope", show="output", hide=["t_slope", "data"], alternative="less")[0].view
    assert view.shows[0].rows[1] == ["x", "−0.4143", f"{k.se:.5f}", "?", f"{k.p:.4f}"]
    assert view.rows == []


def test_plots_of_a_perfect_fit_and_of_many_points_stay_small():
    many = np.random.default_rng(0).normal(size=(2, 5000)).round(3).tolist()
    for x, y in (([1, 2, 3], [2, 4, 6]), many):
        shown = items({"ask": "slope", "show": ["residuals", "histogram", "qq"]}, data={"x": x, "y": y})[
            0
        ].shows
        assert [len(each.points) + len(each.shapes) <= 1501 for each in shown] == [True] * 3
