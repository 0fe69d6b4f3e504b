"""Tables are marked cell by cell, and a mistake in one cell is charged once."""

import pytest
from scipy import stats
from support import MPG, key, load, mark_class, textbook

k = textbook(MPG)
TABLES = [{"id": "fit", "ask": "fitted_table", "points": 3}, {"id": "e", "ask": "residual_table"}]


def marked(questions, sheet):
    answers = mark_class(load({"data": MPG, "questions": questions}), [sheet])[0]
    return {name: answer for name, answer in answers.items() if name in sheet}


def off(answers):
    return {name: each["verdict"] for name, each in answers.items() if each["verdict"] != "correct"}


def by_hand(intercept, slope):
    fitted = [round(intercept + slope * x, 2) for x in MPG["x"]]
    return {f"fit_{row}": value for row, value in enumerate(fitted, 1)} | {
        f"e_{row}": round(y - value, 2)
        for row, (y, value) in enumerate(zip(MPG["y"], fitted, strict=True), 1)
    }


def test_the_key_has_a_value_for_each_cell():
    ssr = k.syy - k.sse
    fitted = k.a + k.b * k.x
    expected = {
        **{f"fit_{row}": value for row, value in enumerate(fitted, 1)},
        **{f"e_{row}": value for row, value in enumerate(k.y - fitted, 1)},
        "a_df_regression": 1, "a_ssr": ssr, "a_msr": ssr, "a_f": k.t**2, "a_p_f": stats.f.sf(k.t**2, 1, 4),
        "a_df": 4, "a_sse": k.sse, "a_mse": k.sse / 4, "a_df_total": 5, "a_sst": k.syy,
    }  # fmt: skip
    assert key({"data": MPG, "questions": [*TABLES, {"id": "a", "ask": "anova_table"}]}) == pytest.approx(
        expected
    )


def test_tables_from_the_teachers_rounded_line_are_right_and_share_their_points():
    answers = marked(["line", *TABLES], {"line": "y = 58.25 - 0.41x", **by_hand(58.25, -0.41)})
    assert off(answers) == {}
    assert answers["fit_1"]["score"] == 0.5
    assert sum(each["score"] for each in answers.values()) == pytest.approx(5)


def test_a_wrong_line_is_charged_once():
    answers = marked(["line", *TABLES], {"line": "y = 71.3 - 0.52x", **by_hand(71.3, -0.52)})
    assert answers.pop("line")["score"] == 0
    assert {each["verdict"] for each in answers.values()} == {"follow_through"}


def test_a_slip_in_one_row_reaches_only_that_rows_residual():
    sheet = by_hand(k.a, k.b) | {"fit_3": 31.57, "e_3": -1.57}
    assert off(marked(TABLES, sheet)) == {"fit_3": "incorrect", "e_3": "follow_through"}


def test_a_slip_in_one_residual_reaches_the_sums_of_squares():
    residuals = [-2.86, 4.29, 1.43, -1.43, -1.29, 0.86]  # the third should be 0.43
    sse = sum(each**2 for each in residuals)
    sheet = {f"e_{row}": each for row, each in enumerate(residuals, 1)}
    sheet |= {"sse": f"{sse:.2f}", "sst": 331.5, "ssr": f"{331.5 - sse:.2f}", "s": f"{(sse / 4) ** 0.5:.3f}"}
    answers = marked([*TABLES, "sst", "ssr", "sse", "s"], sheet)
    assert off(answers) == {"e_3": "incorrect", **dict.fromkeys(["sse", "ssr", "s"], "follow_through")}
    assert "your e = 1.43" in answers["sse"]["message"]


def test_a_residual_the_wrong_way_round_is_named():
    assert marked(TABLES, {"e_2": -4.29})["e_2"]["diagnosis"] == "residual_reversed"


def test_wrong_degrees_of_freedom_carry_through_the_analysis_of_variance():
    sheet = {"a_ssr": 300.36, "a_msr": 300.36, "a_sse": 31.14, "a_df": 5, "a_mse": 6.228, "a_f": 48.23}
    assert off(marked([{"id": "a", "ask": "anova_table"}], sheet)) == {
        "a_f": "follow_through",
        "a_df": "incorrect",
        "a_mse": "follow_through",
    }
