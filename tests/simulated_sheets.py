"""Simulated sheets for property tests: rounded, slipped, made up, mistaken or from mistyped data."""

from hypothesis import strategies as st
from support import textbook

QUESTIONS = [
    *("r", "slope", "intercept", "line", "r_squared", "sse", "s", "se_slope", "t_slope", "slope_ci"),
    *({"id": "predict", "ask": "predict", "at": 50}, {"id": "e", "ask": "residual_table"}),
    *("direction", "decision"),
]


@st.composite
def sheets(draw, data):
    if draw(st.integers(0, 4)) == 0:
        data = {**data, "y": [data["y"][0] + 20, *data["y"][1:]]}
    k, digits, sheet = textbook(data), draw(st.integers(2, 5)), {}
    faults = st.sampled_from([1] * 14 + [-1, 1.01, 0.93, 1.2, 0.4])

    def written(ask, value):
        value = float(f"{value * draw(faults):.{draw(st.sampled_from([digits] * 9 + [1]))}g}")
        sheet[ask] = f"{value:g}"
        return value

    r = max(-0.99, min(0.99, written("r", k.r)))
    b = written("slope", draw(st.sampled_from([k.b, r * k.sy / k.sx, r * k.sx / k.sy])))
    a = written("intercept", k.y.mean() - b * k.x.mean() * draw(st.sampled_from([1, 1, 1, -1])))
    sheet["line"] = f"y = {a:g} + {b:g}x"
    written("predict", a + 50 * b)
    written("r_squared", r * r)
    residuals = [written(f"e_{row}", each) for row, each in enumerate(k.y - a - b * k.x, 1)]
    sse = abs(written("sse", sum(each**2 for each in residuals)))
    s = written("s", (sse / (k.n - draw(st.sampled_from([2, 2, 1])))) ** 0.5)
    se = written("se_slope", s / k.sxx**0.5)
    written("t_slope", b / se)
    sheet["slope_ci"] = f"({b - k.t_star * se:.{digits}g}, {b + k.t_star * se:.{digits}g})"
    sheet |= {"direction": draw(st.sampled_from("AB")), "decision": draw(st.sampled_from("AB"))}
    return {ask: text for ask, text in sheet.items() if draw(st.integers(0, 3))}
