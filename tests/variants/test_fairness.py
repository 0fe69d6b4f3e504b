"""The textbook problems, worked from its printed handouts by a solver that shares no code with ours."""

import os
import re
from html import unescape

import numpy as np
import pytest
from scipy import stats
from support import textbook, write_sheet

import grader

VARIANTS = int(os.environ.get("GRADER_VARIANTS", 25))
TEXTBOOK = """age-weight bird-wings car-price chicago-temperatures explained-variation height-weight
knee-height mpg summary-statistics"""


def plain(html):
    return unescape(re.sub(r"<[^>]+>", "", html)).replace("−", "-")


def from_data(page):
    x, y = zip(
        *(map(float, map(plain, row)) for row in re.findall(r"<tr><td>(.+?)</td><td>(.+?)</td>", page)),
        strict=True,
    )
    k = textbook({"x": x, "y": y})
    return {
        "x": k.x, "y": k.y, "slope": k.b, "intercept": k.a, "r": k.r, "r_squared": k.r**2,
        "mean_x": k.x.mean(), "mean_y": k.y.mean(), "sxx": k.sxx, "sxy": k.sxy, "syy": k.syy, "sd_x": k.sx,
        "sd_y": k.sy, "s": k.s, "sse": k.sse, "ssr": k.syy - k.sse, "se_slope": k.se,
        "df": k.n - 2, "t_slope": k.t, "f": k.t**2,
        "p_slope": stats.t.sf(k.t, k.n - 2), "lower_bound": k.b - stats.t.ppf(0.95, k.n - 2) * k.se,
    }  # fmt: skip


def from_given(page):
    pairs = (plain(each).split("=") for each in re.findall(r'<div class="equation">(.+?)</div>', page))
    g = {name: float(value) for name, value in pairs}
    if "R2" in g:
        return {"r": f"±{g['R2'] ** 0.5:.6g}", "unexplained": 1 - g["R2"]}
    slope = g.get("b1") or g["r"] * g["sy"] / g["sx"]
    intercept = g["b0"] if "b0" in g else g["ȳ"] - slope * g["x̄"]
    return {"slope": slope, "intercept": intercept, "r_squared": g.get("r", 0) ** 2}


def work(page):
    answers = from_data(page) if "<table>" in page else from_given(page)
    if "slope" in answers:
        a, b = answers["intercept"], answers["slope"]
        answers |= {f"at{x}": a + b * x for x in (5, 11, 60, 75, 170, 180)}
        answers |= {"line": f"y = {a:.6g} + {b:.6g}x", "december": a + 12 * b, "for32": (32 - a) / b}
    return answers


def scores(folder, ids, sheets):
    def typed(value):
        return value if isinstance(value, str) else f"{value:.6g}"

    rows = [[name, name, *(typed(sheet.get(each, "")) for each in ids)] for name, sheet in sheets.items()]
    results = grader.grade(
        grader.load(folder), write_sheet(folder.parent, [["student", "variant", *ids], *rows])
    )
    return [
        [each["score"] for each in student["answers"] if each["typed"]]
        for student in results.to_dict()["students"]
    ]


@pytest.mark.parametrize("name", TEXTBOOK.split())
def test_variants_of_a_bundled_problem(tmp_path, name):
    spec, folder = grader.load(name), tmp_path / "set"
    grader.generate(spec, folder, count=VARIANTS, seed=os.environ.get("GRADER_SEED", "1"))
    worked = {
        path.stem: work(path.read_text(encoding="utf-8")) for path in sorted((folder / "handouts").iterdir())
    }
    ids = [each.id for each in spec.problems[0].questions if not each.is_optional]
    assert scores(folder, ids, worked) == [[1] * len(ids)] * VARIANTS

    original = spec.problems[0].solution.data
    if original is None:
        return
    k = textbook({"x": original.x.floats, "y": original.y.floats})
    assert len({(*each["x"], *each["y"]) for each in worked.values()}) == VARIANTS
    for each in worked.values():
        assert len(each["y"]) == k.n
        assert each["slope"] * k.b > 0
        assert abs(np.arctanh(each["r"]) - np.arctanh(k.r)) < 0.4
        assert (
            max(0.1, k.y.min() - 0.45 * np.ptp(k.y))
            <= each["y"].min()
            < each["y"].max()
            <= k.y.max() + 0.45 * np.ptp(k.y)
        )
        assert not 0.04 < 2 * min(each["p_slope"], 1 - each["p_slope"]) < 0.06

    # From here on, only the slope is asked.
    copy = folder / f"{name}.yaml"
    copy.write_text(
        copy.read_text(encoding="utf-8").partition("questions:")[0] + "questions: [slope]", encoding="utf-8"
    )
    assert [1] not in scores(folder, ["slope"], {each: {"slope": f"{k.b:.4g}"} for each in worked})
    slopes = [f"{each['slope']:.4g}" for each in worked.values()]
    copied = [
        score
        for shift in range(1, min(VARIANTS, 21))
        for score in scores(
            folder, ["slope"], {each: {"slope": slopes[at - shift]} for at, each in enumerate(worked)}
        )
    ]
    print(f"{name}: a classmate's slope passed {copied.count([1])} times in {len(copied)}")
    allowed = 0.01 * len(copied)
    assert copied.count([1]) <= allowed + 2 * allowed**0.5  # a small class strays from the rate by chance
