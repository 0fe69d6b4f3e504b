"""Choices, sentences and tables, as each LMS exports them."""

import re
from pathlib import Path

import pytest
from exports import CLASS, canvas, homework, plain, save, scores, table

import grader

OPTIONS = ["equal spread, at every x", "a large r", "p < 0.05", "independence"]
TICKED = [OPTIONS[0], OPTIONS[3]]
CONDITIONS = {
    "id": "conditions",
    "ask": "choice",
    "prompt": "Which are conditions for inference?",
    "options": OPTIONS,
    "answer": ["A", "D"],
}
# On y = 410/7 - 29x/70.
FITTED = ["37.86", "33.71", "29.57", "25.43", "21.29", "17.14"]
RESIDUALS = ["-2.86", "4.29", "0.43", "-1.43", "-1.29", "0.86"]


def one(answers, prompts):
    return canvas([CLASS[0]._replace(answers=answers)], prompts)


def ticked_in_brightspace():
    yield ["Username", "Attempt #", "Q #", "Q Type", "Q Text", "Answer", "Answer Match"]
    for option in OPTIONS:
        yield ["s001", 1, 1, "M-S", "Which?", option, "Checked" if option in TICKED else "UnChecked"]


TICKS = {
    "canvas": lambda: one(["equal spread\\, at every x,independence"], ["Which?"]),
    "moodle": lambda: [["Last name", "Username", "Response 1"], ["A", "s001", "; ".join(TICKED)]],
    "google": lambda: [
        ["Timestamp", "Username", "Which?"],
        ["9/14/2026 9:00", "s001@x.edu", ", ".join(TICKED)],
    ],
    "blackboard": lambda: [
        ["Username", "Question ID", "Question", "Answer"],
        ["s001", "1", "Which?", ",".join(f"<p>{each}</p>" for each in TICKED)],
    ],
    "brightspace": ticked_in_brightspace,
    "letters": lambda: one(["A, D"], ["Which?"]),
}


@pytest.mark.parametrize("export", TICKS)
def test_ticked_options(grade, export):
    homework(questions=[CONDITIONS])
    grade(TICKS[export]())
    assert scores() == {"s001": 1}


def test_options_of_another_question_stop_the_run(grade):
    homework(questions=["direction", "strength"])
    done = grade(plain({"a": ["strong", "negative"]}, ["Q1", "Q2"]))
    assert "was matched to 'direction' by position, but its answers fit 'strength'" in done.err
    grade(plain({"a": ["negative", "strong"]}, ["Q1", "Q2"]))
    assert scores() == {"a": 2}


def test_tables_asked_with_a_blank_for_each_cell_in_another_order(grade):
    tables = [{"id": each, "ask": f"{each}_table", "points": 6} for each in ("fitted", "residual")]
    homework(questions=["slope", *tables, {"ask": "r", "optional": True}])
    blanks = " ".join(f"At {x}: [b{x}]" for x in range(50, 101, 10))
    prompts = [f"Find the residual of each point. {blanks}", "What is the slope?", f"Fitted values. {blanks}"]
    grade(one([",".join(RESIDUALS), "-0.414", ",".join(FITTED)], prompts))
    assert scores() == {"s001": 13}


def test_cells_are_known_by_their_labels(grade):
    homework(questions=[{"ask": "fitted_table", "points": 6}])
    grade(one(FITTED[::-1], [f"Fitted value, row {row}" for row in range(6, 0, -1)]))
    assert scores() == {"s001": 6}


def test_emailed_feedback_is_numbered_as_the_page_is(grade, run):
    homework(title="First", questions=[{"ask": "fitted_table"}, "slope"])
    Path("both.yaml").write_text("{id: both, problems: [problem.yaml, explained-variation]}")
    ids = grader.load("both.yaml").columns
    run("grade", "both.yaml", save(plain({"a@x.edu": ["7"] * len(ids)}, ids)))
    text = table("results/feedback-mail-merge.csv")[1][6]
    assert re.findall(r"^(First|\d+)\b", text, re.MULTILINE)[:9] == ["First", *"11111121"]
