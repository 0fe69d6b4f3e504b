"""Moodle's downloads: the whole HTML one, and those that pass through PHP's strip_tags."""

import json
import re
from pathlib import Path

import pytest
from exports import RIGHT, SCORES, homework, moodle, save, scores, table

import grader
from grader.review.intake import Draft

ASKS = ["slope", "slope_ci", "p_slope"]
CLOZE = "[hw v1] Six cars. [slope] Slope? _____ mpg. [slope_ci] Interval? _____ [p_slope] p? _____"
SENTENCE = "For each extra 1 unit of x, predicted y falls by 0.41."


def download(name, *students):
    """Each student is a list of the questions that they saw, with what they answered."""

    def written(cell):
        cell = cell.strip() or "-"
        return cell if name.endswith("html") else re.sub(r"<(?!\s)[^>]*>?", "", cell.replace("\n", "   "))

    header = [f"{word} {n + 1}" for n in range(len(students[0])) for word in ("Question", "Response")]
    rows = [
        ["A", f"s{n}", "5 March 2026  8:17 AM", *(written(cell) for pair in pairs for cell in pair)]
        for n, pairs in enumerate(students, 1)
    ]
    return save([["Last name", "Username", "Completed", *header], *rows], name)


def cloze(*answers, text=CLOZE):
    return [(text, "; ".join(f"part {number}: {each}" for number, each in enumerate(answers, 1)))]


def marked(done, field="verdict"):
    assert done.code == 0, done.err
    return [[answer[field] for answer in each["answers"]] for each in json.loads(done.out)["students"]]


def test_html_has_the_answers_as_they_were_typed(grade):
    homework(questions=ASKS)
    typed = ["<b>&amp;</b>", "-0.60<b1<-0.23", "<0.01"]
    done = grade(download("a.html", cloze(*typed)), "--json")
    assert marked(done, "typed") == [typed]
    assert "HTML" not in done.err


def test_the_instructors_page_takes_html(run):
    sheet = download("a.html", cloze("-0.41", "", "<0.01"))
    draft = Draft.of(grader.load(homework(questions=ASKS)), Path("results"), sheet, "", {})
    assert [each["sample"] for each in draft.columns()] == [["-0.41"], [], ["<0.01"]]


def test_html_that_was_saved_again_or_written_loosely(grade):
    Path("a.htm").write_text(
        "<html><style>td {}</style><table><tr><td colspan=3>Week 3</table>"
        "<TABLE><tbody><tr><th>student<th colspan=2>slope<th>r_squared<th>slope_ci"
        "<tr><td>a<td><b>-0.414</b>&nbsp;<td><td>0.906<td><p>(-0.60,<br>-0.23)</p></TABLE>"
    )
    grade(Path("a.htm"))
    assert scores() == {"a": 3}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("<html><table><tr><td>student<td>slope<tr><td>a<td>-0.4", "row 2: the file ends"),
        ("<!DOCTYPE html><p>Log in</p>", "no table"),
        ('[[{"lastname":"A"}]]', "JSON"),
    ],
)
def test_a_download_that_went_wrong_is_refused(grade, text, problem):
    Path("a.html").write_text(text)
    assert problem in grade(Path("a.html")).err


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize(
    ("typed", "verdicts"),
    [
        (["-0.41", RIGHT[2], "<0.01"], "correct correct review"),
        (["-0.41", RIGHT[2], "0.001<p<0.01"], "correct correct review"),
        (["-0.41", "-0.60<b1<-0.23", "0.003"], "correct review review"),
        (["-0.41", "-0.60<b1<-0.23", "0.01>p"], "correct review review"),
        (["-0.41<0", "b1>-0.6", "0.003"], "review review correct"),
        (["7", RIGHT[2], "p < 0.01"], "incorrect correct correct"),
        (["", "", ""], "blank blank blank"),
    ],
)
def test_only_the_blanks_that_were_cut_go_to_review(grade, name, typed, verdicts):
    homework(questions=ASKS)
    done = grade(download(name, cloze(*typed)), "--json")
    assert marked(done) == [verdicts.split()]
    assert ("may have cut" in done.err) == ("review" in verdicts)
    assert "HTML table" in done.err


@pytest.mark.parametrize(
    ("ask", "typed", "verdict"),
    [
        ("p_slope", "<0.01", "review"),
        ("p_slope", "p<0.01", "review"),
        ("p_slope", ".002<p<.005", "review"),
        ("p_slope", "0.0034<0.05", "correct"),
        ("p_slope", "0.73", "incorrect"),
        ("p_slope", "", "blank"),
        ("slope", "7", "incorrect"),
        ("line", "y = 2 + 3 x", "incorrect"),
        ("direction", "positive", "incorrect"),
        ("interpret_slope", f"It goes down, -0.41<0. {SENTENCE}", "review"),
        ("interpret_slope", "As p<0.05 it falls, and |t| > 2.776 so it goes up.", "review"),
        ("interpret_slope", SENTENCE.removesuffix("."), "correct"),
    ],
)
def test_an_answer_that_may_have_been_cut_is_never_a_zero(grade, ask, typed, verdict):
    homework(questions=[ask])
    assert marked(grade(download("a.csv", [(f"[{ask}] Well?", typed)]), "--json")) == [[verdict]]


@pytest.mark.parametrize(("end", "is_doubted"), [(".", False), ("", True)])
def test_a_sentence_that_loses_marks_is_doubted_only_if_it_is_unfinished(grade, end, is_doubted):
    homework(questions=["interpret_slope"])
    typed = f"For each extra 1 unit of x, y falls by 0.41{end}"
    done = grade(download("a.csv", [("[interpret_slope] Well?", typed)]), "--json")
    assert marked(done, "reason") == [["unreadable" if is_doubted else "proposed"]]
    assert ("may have cut" in done.err) == is_doubted


def test_no_break_spaces_do_not_hide_a_clozes_parts(grade):
    homework(questions=ASKS)
    ((text, typed),) = cloze("-0.41", RIGHT[2], "0.003")
    grade(download("a.html", [(text, typed.replace(" ", "\u00a0"))]))
    assert scores() == {"s1": 3}


def test_a_later_attempt_that_was_cut_to_nothing_still_counts(grade):
    homework(questions=["p_slope"])
    header = ["Last name", "Username", "Completed", "Response 1"]
    rows = [header, ["A", "a", "5 March 2026 8:00", "0.73"], ["A", "a", "5 March 2026 9:00", ""]]
    assert marked(grade(rows, "--json")) == [["review"]]


def test_the_html_download_replaces_a_cut_one(grade):
    homework(questions=ASKS)
    for name in ("a.csv", "a.html"):
        grade(download(name, cloze("-0.41", "-0.60<b1<-0.23", "<0.01")))
    assert scores() == {"s1": 3}


def test_a_label_that_a_student_typed_troubles_nobody_else(grade):
    homework(questions=ASKS)
    students = cloze("-0.41", RIGHT[2], "0.003"), cloze("1; part 3: 2", "", ""), cloze("", "", "1; part 4:")
    done = grade(download("a.html", *students), "--json")
    assert marked(done) == [["correct"] * 3, ["review"] * 3, ["review"] * 3]


@pytest.mark.parametrize("name", ["a.csv", "a.html"])
def test_shuffled_options_are_one_question(grade, name):
    homework(questions=["direction", "slope"])
    slope = ("[slope] Slope?", "-0.41")
    one = ("[direction] Which?\n: Positive\n; Negative", "Negative")
    other = ("[direction] Which?\n: Negative\n; Positive", "Negative")
    done = grade(download(name, [one, slope], [slope, other]))
    assert scores() == {"s1": 2, "s2": 2}
    assert "wordings" not in done.err


@pytest.mark.parametrize("name", ["a.csv", "a.html"])
@pytest.mark.parametrize("other", ["Cars: 41 37 36.", "Cars: 30 35 38.", "Vans, instead: 41 37 36."])
@pytest.mark.parametrize("by_hand", [[], [f"--column={ask}={at}" for at, ask in enumerate(ASKS, 1)]])
def test_several_data_sets_are_refused(grade, name, other, by_hand):
    homework(questions=ASKS)
    students = (cloze("1", "", "", text=f"{data} {CLOZE}") for data in ("Cars: 35 38 30.", other))
    done = grade(download(name, *students), *by_hand)
    assert done.code == 2
    assert "row 3: the quiz has several data sets" in done.err


def test_the_instructor_can_vouch_for_one_changed_number(grade, run):
    homework(questions=["slope"])
    sheet = download("a.html", *([(f"[slope] Give {n} decimals.", "-0.414")] for n in (2, 3)))
    assert grade(sheet).code == 2
    grade(sheet, "--column", "slope=1")
    assert run("grade", "results").code == 0
    assert scores() == {"s1": 1, "s2": 1}


def test_a_numbered_set_has_a_key_for_each_data_set(run):
    run("generate", homework(questions=["slope"]), "--count", "2", "--out", "set", "--seed", "1")
    text = "Data: {0}1 {0}2 {0}3. [variant] _____ [slope] _____"
    keys = table("set/key.csv")
    students = (cloze(n, keys[n][keys[0].index("slope")], text=text.format(n)) for n in (1, 2))
    run("grade", "set", download("a.html", *students))
    assert scores() == {"s1": 1, "s2": 1}


def test_a_blank_attempt_is_not_uploaded(grade):
    rows = list(moodle())
    rows[-1][-3:] = ["-"] * 3
    done = grade(rows)
    assert [row[0] for row in table("results/gradebook-moodle.csv")[1:]] == [
        "s003@example.edu",
        "s002@example.edu",
    ]
    assert "no row in a gradebook file (1): 's001'" in done.err
    assert scores() == SCORES | {"s001": 0}


def test_no_backslash_reaches_phps_csv_reader(grade):
    homework(questions=[{"ask": "slope", "accept": ['\\"a\\']}])
    grade(download("a.html", [("[slope]", '\\"a\\')]), "--item", "A, b\\")
    upload = Path("results/gradebook-moodle.csv").read_text(encoding="utf-8")
    assert "\\" not in upload
    assert '&#92;""a&#92;' in upload
