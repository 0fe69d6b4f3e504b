"""One value gets one verdict, wherever it is written and however the sheet is marked."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from simulated_sheets import QUESTIONS, sheets
from support import KNEE, MPG, load, mark, mark_class, textbook, verdicts

from grader.marking.marker import Marker
from grader.marking.searching import together

NAMES = {"x": {"name": "speed", "unit": "mph"}, "y": {"name": "mileage", "unit": "mpg"}}
ASKS = [
    *("line", "slope", "intercept", "s", "r_squared"),
    *(f"interpret_{name}" for name in ("slope", "intercept", "s", "r_squared")),
    {"id": "residual", "ask": "residual", "at": 60},
    {"id": "interpret_residual", "ask": "interpret_residual", "at": 60},
    {"id": "e", "ask": "residual_table"},
]
PROBLEM = load({**NAMES, "data": MPG, "marking": {"sentences": "auto"}, "questions": ASKS})
SENTENCES = {
    "slope": "For each extra mph of speed, the predicted mileage changes by {} mpg.",
    "intercept": "When speed is 0 mph, the predicted mileage is {} mpg.",
    "s": "Mileage is typically about {} mpg from what the line predicts.",
    "r_squared": "About {}% of the variation in mileage is explained by speed.",
    "residual": "At 60 mph, the actual mileage was {} mpg higher than the line predicts.",
}
LINES = {"": None, "y = 58.25 - 0.41x": (58.25, -0.41), "y = 62.15 - 0.462x": (62.15, -0.462)}


@settings(max_examples=150)
@given(
    st.sampled_from(list(SENTENCES)),
    st.sampled_from(list(LINES)),
    st.sampled_from([None, *filter(None, LINES.values())]),
    st.sampled_from([1, 1, 1, 0.998, 1.004, 0.99, 1.02, 1.07, 0.8]),
    st.integers(2, 4),
)
def test_a_number_its_cell_and_its_sentence_agree(ask, line, worked_from, slip, digits):
    k = textbook(MPG)
    a, b = worked_from or (k.a, k.b)
    sse = ((k.y - a - b * k.x) ** 2).sum()
    values = {"slope": b, "intercept": a, "s": (sse / 4) ** 0.5, "r_squared": 100 - 100 * sse / k.syy}
    text = f"{(values | {'residual': 38 - a - 60 * b})[ask] * slip:#.{digits}g}".rstrip(".")
    places = {ask: text + "%" * (ask == "r_squared"), f"interpret_{ask}": SENTENCES[ask].format(text)}
    places |= {"e_2": text} if ask == "residual" else {}
    marked = mark_class(PROBLEM, [{"line": line, name: typed} for name, typed in places.items()])
    number, *others = (sheet[name] for sheet, name in zip(marked, places, strict=True))
    # A sentence is not asked for two digits. A slope beside its own line may be the one that is charged.
    assume(number["reason"] != "digits" and not (line and ask in ("slope", "intercept")))
    assert [each["score"] == each["max_score"] for each in others] == [number["score"] == 1] * len(others)


def test_an_intercept_from_a_rounded_slope_is_right_in_a_sentence_too():
    given = {"r": 0.83, "sd_x": 4.1, "sd_y": 7.3, "mean_x": 160, "mean_y": 239}  # 239 − 1.48 × 160 = 2.2
    for sheet in ({"intercept": "2.2"}, {"interpret_intercept": SENTENCES["intercept"].format(2.2)}):
        assert set(verdicts(sheet, given=given, **NAMES).values()) == {"correct"}


REJECTS = "As p is less than 0.05, we reject the null. There is evidence that mileage is related to speed."
KEEPS = (
    "As p is above 0.05, we do not reject the null. There is no evidence that mileage is related to speed."
)


@pytest.mark.parametrize(
    ("t", "passing"), [(2.226, (True, True)), (2.1, (False, True)), (2.4, (True, False))]
)
def test_a_decision_and_a_conclusion_agree(t, passing):
    problem = {"given": {"slope": t, "se_slope": 1, "n": 12}, **NAMES}  # p is 0.0502 for the first
    for decision, conclusion, passes in zip(
        ("reject", "fail to reject"), (REJECTS, KEEPS), passing, strict=True
    ):
        marked = mark({"decision": decision, "conclusion": conclusion}, **problem)
        assert [each["score"] == 1 for each in marked.values()] == [passes, passes]


def test_a_residual_table_reaches_s_across_a_sum_that_was_not_asked():
    residuals = [-2.86, 4.29, 1.43, -1.43, -1.29, 0.86]  # the third should be 0.43
    sheet = {f"e_{row}": each for row, each in enumerate(residuals, 1)}
    sheet["s"] = f"{(sum(each**2 for each in residuals) / 4) ** 0.5:.3f}"
    assert mark_class(PROBLEM, [sheet])[0]["s"]["verdict"] == "follow_through"


KNEES = load({"data": KNEE, "questions": QUESTIONS}).problems[0]


@settings(max_examples=12)
@given(st.lists(sheets(KNEE), min_size=2, max_size=8))
def test_a_batch_gives_what_each_student_would_get_alone(batch):
    texts = [[sheet.get(each.id, "") for each in KNEES.questions] for sheet in batch]
    marker = Marker(KNEES)

    def seen(marks):  # a problem as the student took it is solved anew each time
        return [(each.reason, each.findings, each.proposal, each.entry_error) for each in marks]

    alone = [seen(Marker(KNEES).mark(each)) for each in texts]
    assert list(map(seen, together(map(marker.marking, texts)))) == alone
    assert [seen(marker.mark(each)) for each in texts] == alone
