import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from support import KNEE, MPG, NEED_AT, key, load, textbook

from grader.spec.asks import WORKED_ASKS
from grader.stats.arithmetic import ARRAYS

points = st.lists(st.tuples(st.integers(-500, 500), st.integers(-9000, 9000)), min_size=3, max_size=25)


def from_statsmodels(x, y, offset, at, level, null):
    """Fitted without the offset, which floats cannot carry; the intercept is the prediction at -offset."""
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    origin, here = fit.get_prediction([[1, -offset]]), fit.get_prediction([[1, at]])
    slope_test, r = fit.t_test(([0, 1], null)), stats.pearsonr(x, y)
    intercept, se_intercept, predicted = origin.predicted_mean[0], origin.se_mean[0], here.predicted_mean[0]
    return {
        "sum_x": (x + offset).sum(), "sum_y": y.sum(), "sum_xx": ((x + offset) ** 2).sum(), "sum_yy": y @ y,
        "sum_xy": x @ y + offset * (np.round(y * 100).sum() / 100),
        "mean_x": x.mean() + offset, "mean_y": y.mean(), "sd_x": x.std(ddof=1), "sd_y": y.std(ddof=1),
        "sxx": x.var() * len(x), "syy": fit.centered_tss, "sxy": np.cov(x, y)[0, 1] * (len(x) - 1),
        "slope": fit.params[1], "intercept": intercept, "r": r.statistic, "r_squared": fit.rsquared,
        "unexplained": 1 - fit.rsquared, "adj_r_squared": fit.rsquared_adj, "sse": fit.ssr, "ssr": fit.ess,
        "sst": fit.centered_tss, "mse": fit.mse_resid, "msr": fit.mse_model, "s": np.sqrt(fit.scale),
        "se_slope": fit.bse[1], "se_intercept": se_intercept, "df": fit.df_resid,
        "t_critical": stats.t.ppf((1 + level) / 2, fit.df_resid), "t_slope": slope_test.tvalue.item(),
        "t_intercept": (intercept - null) / se_intercept, "t_r": fit.tvalues[1], "f": fit.fvalue,
        "p_slope": slope_test.pvalue.item(), "p_r": r.pvalue, "p_f": fit.f_pvalue, "predict": predicted,
        "residual": 7 - predicted, "leverage": here.var_pred_mean[0] / fit.scale,
        "df_total": fit.nobs - 1, "df_regression": fit.df_model,
        "p_intercept": 2 * stats.t.sf(abs(intercept - null) / se_intercept, fit.df_resid),
        "inverse_predict": (at + offset - intercept) / fit.params[1],
        "slope_ci": list(fit.conf_int(1 - level)[1]),
        "intercept_ci": list(origin.conf_int(alpha=1 - level)[0]),
        "mean_ci": list(here.conf_int(alpha=1 - level)[0]),
        "prediction_interval": list(here.conf_int(obs=True, alpha=1 - level)[0]),
        "line": {"intercept": intercept, "slope": fit.params[1]},
    }  # fmt: skip


@given(points, st.sampled_from([0, 10**9]), st.sampled_from([0.9, 0.95, 0.99]), st.sampled_from([0, 2]))
def test_every_question_agrees_with_statsmodels(pairs, offset, level, null):
    x, y = np.array(pairs, dtype=float).T / [[1], [100]]
    assume(np.ptp(x) > 0 and np.ptp(y) > 0 and 1e-3 < abs(np.corrcoef(x, y)[0, 1]) < 1 - 1e-6)
    questions = [
        {
            "ask": ask,
            **({"at": offset + 12} if ask in NEED_AT else {}),
            **({"observed": 7} if ask == "residual" else {}),
        }
        for ask in WORKED_ASKS
    ]
    data = {"x": [int(each) + offset for each in x], "y": y.tolist()}
    answers = key({"data": data, "level": level, "null_value": null, "questions": questions})
    expected = from_statsmodels(x, y, offset, 12, level, null)
    assert answers.keys() == expected.keys()
    for ask, value in expected.items():
        assert answers[ask] == pytest.approx(value, rel=1e-7, abs=1e-8), ask


@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
@pytest.mark.parametrize("data", [MPG, KNEE])
def test_every_declared_route_gives_the_same_value(data, alternative):
    question = {"ask": "residual", "at": 52, "observed": 40}
    solution = load({"data": data, "alternative": alternative, "questions": [question]}).problems[0].solution
    rows = {"x": solution.data.x.floats, "y": solution.data.y.floats, "table_rounding": None}
    ways = [
        (node, way)
        for node in solution.plan.rank
        for way in solution.plan.forward[node] + solution.plan.backward[node]
    ]
    assert len(ways) > 100
    for node, way in ways:
        values = rows | {name: solution[each] for name, each in way.inputs.items()}
        assert way.route.formula.evaluate(values, ARRAYS) == pytest.approx(solution[node], rel=1e-9), (
            way.route
        )


@pytest.mark.parametrize("alternative", ["less", "greater"])
def test_one_sided_tests_and_bounds(alternative):
    k = textbook(MPG)
    answers = key({"data": MPG, "alternative": alternative, "questions": ["p_slope", "slope_ci"]})
    margin = stats.t.ppf(0.95, 4) * k.se
    assert answers["p_slope"] == pytest.approx(stats.linregress(k.x, k.y, alternative=alternative).pvalue)
    assert answers["slope_ci"] == pytest.approx(
        [None, k.b + margin] if alternative == "less" else [k.b - margin, None]
    )


def test_a_perfect_fit_is_exactly_perfect():
    answers = key(
        {"data": {"x": [0.1, 0.2, 0.3], "y": [0.7, 1.0, 1.3]}, "questions": ["sse", "s", "r", "slope"]}
    )
    assert answers == {"sse": 0, "s": 0, "r": 1, "slope": 3}


@pytest.mark.parametrize(
    ("statistics", "ask", "expected"),
    [
        ({"r": 0.8, "sd_x": 4, "sd_y": 10}, "slope", 2),
        ({"intercept": 10, "mean_x": 20, "mean_y": 50}, "slope", 2),
        ({"r_squared": 0.64, "slope": -3}, "r", -0.8),
        ({"r_squared": "64%"}, "unexplained", 0.36),
        ({"r_squared": 0.64}, "r", [-0.8, 0.8]),
        ({"r_squared": 0.64, "sd_x": 4, "sd_y": 10}, "slope", [-2, 2]),
        ({"slope": 2, "r": 0.8, "sd_x": 4}, "sd_y", 10),
        ({"slope": 2, "sd_x": 4, "sd_y": 10}, "r_squared", 0.64),
        ({"slope": 2, "intercept": 10, "mean_x": 20}, "mean_y", 50),
        ({"slope": 3, "t_slope": 6}, "se_slope", 0.5),
        ({"sse": 20, "sst": 80}, "r_squared", 0.75),
        ({"sse": 20, "ssr": 60, "n": 12}, "f", 30),
        ({"sse": 20, "mse": 2}, "df", 10),
        ({"f": 30, "n": 12}, "r_squared", 0.75),
        ({"s": 3, "n": 12}, "sse", 90),
        ({"s": 3, "se_slope": 0.5}, "sxx", 36),
        ({"r": 0.6, "n": 18}, "t_r", 3),
        ({"n": 3, "sum_x": 6, "sum_y": 12, "sum_xx": 14, "sum_xy": 29}, "slope", 2.5),
    ],
)
def test_given_statistics_yield_what_follows_from_them(statistics, ask, expected):
    assert key({"given": statistics, "questions": [ask]})[ask] == pytest.approx(expected, rel=1e-14)


def test_a_given_t_is_not_reused_for_another_null_value():
    problem = {"given": {"slope": 3, "t_slope": 6}, "questions": [{"ask": "t_slope", "null_value": 1}]}
    assert key(problem) == {"t_slope": 4}


def test_alpha_sets_the_level_of_a_critical_value_and_of_its_own_question():
    questions = ["t_critical", "slope_ci", {"id": "own", "ask": "slope_ci", "alpha": 0.1}]
    answers = key({"given": {"slope": 0, "se_slope": 1, "n": 20}, "alpha": 0.01, "questions": questions})
    assert [answers["t_critical"], answers["slope_ci"][1], answers["own"][1]] == pytest.approx(
        [2.878, 2.101, 1.734], abs=5e-4
    )
