"""The report's figures, against ones worked out from what each student was given to type."""

import re
from pathlib import Path

import numpy as np
from exports import RIGHT, WRONG, homework, plain, save
from playwright.sync_api import expect

SWAPPED = "-2.187"
# Whether each student got each question right.
MARKS = np.array([[1, 1, 1]] * 5 + [[1, 1, 0]] * 2 + [[1, 0, 1], [0, 1, 0], [0, 0, 1]] + [[0, 0, 0]] * 2)


def test_figures_and_findings(page, run):
    wrong = [SWAPPED, "0.12", ""]
    answers = {f"s{n}": np.where(marks, RIGHT, wrong).tolist() for n, marks in enumerate(MARKS)}
    run("grade", homework(), save(plain(answers)))
    page.goto(Path("results/report.html").resolve().as_uri())
    for at, name in enumerate(["slope", "r_squared", "slope_ci"]):
        cells = page.locator("table.questions tr", has=page.get_by_text(name, exact=True)).locator("td")
        rest = MARKS.sum(axis=1) - MARKS[:, at]
        expect(cells.nth(0)).to_have_text(f"{MARKS[:, at].mean():.0%}")
        expect(cells.nth(1)).to_have_text(f"{np.corrcoef(MARKS[:, at], rest)[0, 1]:.2f}")
    bars = re.findall(
        r"From ([\d.]+) to under [\d.]+: (\d+)", page.get_by_role("img").get_attribute("aria-label")
    )
    assert bars == [("0", "2"), ("1", "2"), ("2", "3"), ("3", "5")]
    expect(page.locator(".findings li")).to_have_text(
        [re.compile(r"4 students.*wrong way round.*-2\.187", re.S)]
    )
    expect(page.get_by_label("Shared wrong answers").locator("td").first).to_have_text("4")
    expect(page.locator("main")).to_contain_text("None was seen")


def test_a_pair_with_the_same_odd_answers_is_pointed_out_but_not_a_crowd(page, run):
    answers = {"ann": WRONG, "bo": WRONG} | {f"s{n}": ["8", "0.31", "(5, 6)"] for n in range(6)}
    run("grade", homework(), save(plain(answers)))
    page.goto(Path("results/report.html").resolve().as_uri())
    expect(page.get_by_role("heading", name="Suspected copying")).to_have_text("Suspected copying (1)")
    expect(page.locator("main")).to_contain_text("ann and bo: slope 7")
