"""A generated folder through its life: issued, edited, added to and graded."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader
from support import MPG, textbook, write_problem, write_sheet

IDS = ["001234", "s2", "s3", "s4"]


@pytest.fixture
def generate(run):
    write_problem(
        ".", {"id": "p", "data": MPG, "questions": ["slope", "intercept", "r", {"ask": "residual", "at": 60}]}
    )

    def generate(*options, ids=IDS, spec="problem.yaml", out="hw"):
        roster = write_sheet(
            ".", [["Student", "Name"], *([each, f"Name of {each}"] for each in ids)], "roster.csv"
        )
        return run("generate", spec, "--roster", roster, "--out", out, *options)

    return generate


def issued(folder="hw"):
    return json.loads(Path(folder, "variants.json").read_text())["students"]


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def worked(student):
    k = textbook(issued()[student]["p"]["data"])
    return [f"{value:.5g}" for value in (k.b, k.a, k.r, k.y[1] - k.a - 60 * k.b)]


def grade(run, sheet, *options):
    return run(
        "grade",
        "hw",
        write_sheet(".", [["student", "slope", "intercept", "r", "residual"], *sheet]),
        *options,
    )


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def test_the_folder(generate, run):
    assert generate("--seed", "a-secret").code == 0
    data = issued()["s2"]["p"]["data"]
    assert rows("hw/data/s2.csv")[1:] == [list(point) for point in zip(data["x"], data["y"], strict=True)]
    assert rows("hw/mail-merge.csv")[2][:2] == ["s2", "Name of s2"]
    assert ", ".join(data["y"]) in rows("hw/mail-merge.csv")[2][-1]
    assert rows("hw/answers.csv")[1] == ["001234", "", "", "", ""]
    assert (
        "[residual] Find the residual for the case where x is 60 and y is (see your handout)."
        in Path("hw/prompts.txt").read_text()
    )
    assert "mean 4 of 4" in run("grade", "hw", "hw/key.csv").out
    solved = json.loads(run("solve", "hw", "--student", "s2", "--json").out)
    assert solved["problems"][0]["answers"]["slope"] == pytest.approx(textbook(data).b)

    handout = Path("hw/handouts/s2.html").read_text(encoding="utf-8")
    assert "simulated" in handout
    assert not any(
        secret.lstrip("-") in handout for secret in ["a-secret", "Name of s3", *rows("hw/key.csv")[2][1:3]]
    )


def test_a_handout_in_the_browser(generate, browser):
    generate()
    page = browser.new_page(viewport={"width": 340, "height": 700})
    page.goto(Path("hw/handouts/s2.html").resolve().as_uri())
    assert page.locator("td:nth-child(2)").all_inner_texts() == issued()["s2"]["p"]["data"]["y"]
    assert (
        page.locator("li").count(),
        page.locator("path.points").count(),
        page.locator("path.fitted").count(),
    ) == (4, 1, 0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_pdfs_keep_text_as_text(generate):
    Path("dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'
    )
    shutil.copy(Path(__file__).parents[2] / "docs/feedback.png", "page.png")
    story = (
        'A **bold** #panic("x") $y$ ![dot](dot.svg) ![page](page.png)\n\n- one\n- two\n\n|a|b|\n|-|-|\n|c|d|'
    )
    write_problem(".", {"id": "p", "title": "#read(1)", "story": story, "data": MPG, "questions": ["r"]})
    assert generate("--pdf").code == 0
    text = "".join(page.extract_text() for page in PdfReader("hw/handouts/s2.pdf").pages)
    assert all(
        part in text
        for part in ['#panic("x") $y$', "#read(1)", "Name of s2", *issued()["s2"]["p"]["data"]["y"]]
    )
    generate(ids=["late"])
    assert len(PdfReader("hw/print.pdf").pages) == (len(IDS) + 1) * len(PdfReader("hw/handouts/s2.pdf").pages)


def test_the_seed_decides_the_set_and_the_rosters_order_does_not(generate):
    generate("--seed", 7)
    generate("--seed", 7, ids=IDS[::-1], out="same")
    generate(out="random")
    generate("--seed", json.loads(Path("random/variants.json").read_text())["seed"], out="again")
    assert issued() == issued("same") != issued("random") == issued("again")
    assert "another seed" in generate("--seed", 8).err


def test_issued_data_survive_edits_and_late_students(generate, run):
    generate()
    before = issued()
    edit("problem.yaml", "- 38", "- 48")
    edit("problem.yaml", "- r\n", "- r\n- s\n")
    done = generate(ids=["a-late", "s3"])
    assert (done.code, "changes no issued data" in done.err) == (0, True)
    assert issued() == {**before, "a-late": issued()["a-late"]}
    assert "s" in rows("hw/key.csv")[0]


def test_the_instructors_own_changes_in_the_folder_are_kept(generate, run):
    generate()
    edit("hw/p.yaml", "- slope", "- {ask: slope, points: 5}")
    edit("hw/answers.csv", "s2,", "s2," + worked("s2")[0])
    run("grade", "hw", "hw/answers.csv", "--out", "hw")
    for spec in ("problem.yaml", "hw"):
        assert generate(ids=["late"], spec=spec).code == 0
    assert Path("hw/grades.csv").exists()
    assert json.loads(run("grade", "hw", "hw/answers.csv", "--json").out)["students"][1]["score"] == 5
    edit("problem.yaml", "- r\n", "- s\n")
    assert "have both been edited" in generate().err


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("id: p", "id: q", "was issued no numbers for a problem 'q'"),
        ("60", "65", "cannot serve this question: there is not exactly one point at x = 65"),
    ],
)
def test_an_edit_that_the_issued_data_cannot_serve_is_refused(generate, run, old, new, reason):
    generate()
    edit("hw/p.yaml", old, new)
    done = grade(run, [["s2", *worked("s2")]])
    assert (done.code, reason in done.err) == (2, True)


def test_a_set_that_lost_its_record_is_not_drawn_over(generate):
    generate()
    Path("hw/variants.json").unlink()
    assert "this set's record is missing" in generate().err


def test_an_id_that_lost_its_zeros_gets_no_second_set_of_numbers(generate):
    generate()
    assert "'1234' is new, but looks like '001234'" in generate(ids=["1234"]).err


def test_a_late_student_follows_the_edited_copy(generate):
    generate()
    edit("hw/p.yaml", "id: p", "id: p\nvary: false")
    generate(ids=["late"])
    assert issued()["late"]["p"]["data"]["y"] == list(map(str, MPG["y"]))


def test_a_stored_set_needs_only_its_spec_and_numbers(run):
    Path("hw").mkdir()
    Path("hw/spec.yaml").write_text("id: p\ndata: {x: [1, 2], y: [1, 9]}\nquestions: [slope]")
    record = {"format": 1, "students": {"a": {"p": {"data": {"x": ["1", "3"], "y": ["1.0", "2.0"]}}}}}
    Path("hw/variants.json").write_text(json.dumps(record))
    assert "Answer: 0.5" in run("solve", "hw", "--student", "a").out
    for damaged in ("{", json.dumps({**record, "format": 2}), json.dumps(record).replace("2.0", "two")):
        Path("hw/variants.json").write_text(damaged)
        assert "damaged, or from a newer grader" in run("solve", "hw", "--student", "a").err


def test_an_assignment_with_a_data_file_is_copied_whole(generate, run):
    Path("src").mkdir()
    Path("cars.csv").write_text("x,y\n1,2.2\n2,3.9\n3,6.4\n4,7.7\n")
    Path("src/own.yaml").write_text("data: ../cars.csv\nquestions: [slope]")
    Path("src/week.yaml").write_text("problems: [car-price, own.yaml]")
    generate(spec="src/week.yaml")
    for source in ("cars.csv", "src/own.yaml", "src/week.yaml"):
        Path(source).unlink()
    asked = ["at5", "interpret_slope", "sensible_sign"]
    assert rows("hw/key.csv")[0] == ["student", *(f"car-price.{each}" for each in asked), "own.slope"]
    assert "mean 4 of 4" in run("grade", "hw", "hw/key.csv").out


def test_strays_absentees_and_copying(generate, run):
    generate("--seed", 1)
    slipped = [f"{float(worked('s2')[0]) * 1.07:.4g}", *worked("s2")[1:]]
    sheet = [["s 4", *worked("s4")], ["s2", *slipped], ["s3", *worked("s4")]]
    done = grade(run, sheet, "--json", "--out", "results")
    results = json.loads(done.out)
    assert [student["student"] for student in results["students"]] == ["s2", "s3"]
    assert "row 2: 's 4' is not in this set (did you mean 's4'?)" in done.err
    assert results["missing"] == ["001234", "s4"]
    assert [(each["student"], each["fits"]) for each in results["suspected_copying"]] == [("s3", ["s4"])]
    assert "Key for s4" in Path("results/report.html").read_text(encoding="utf-8")
    assert "s4" not in Path("results/feedback/s3.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("typed", "issued"), [("1234", "001234"), ("S4", "s4")])
def test_an_id_that_lost_its_zeros_or_its_case_keeps_its_data(generate, run, typed, issued):
    generate("--seed", 1)
    (student,) = json.loads(grade(run, [[typed, *worked(issued)]], "--json").out)["students"]
    assert (student["student"], student["score"]) == (issued, student["max_score"])


def test_numbered_versions(generate, run):
    run("generate", "problem.yaml", "--count", 3, "--out", "hw")
    header = rows("hw/answers.csv")[0]
    sheet = [
        ["a", "2", *worked("2")],
        ["b", "V02", *worked("2")],
        ["1", "3", *worked("3")],
        ["d", "4", *worked("1")],
    ]
    results = json.loads(run("grade", "hw", write_sheet(".", [header, *sheet]), "--json").out)
    assert [(each["variant"], each["score"]) for each in results["students"]] == [
        ("2", 4),
        ("2", 4),
        ("3", 4),
    ]
    assert "there is no version '4'" in results["not_graded"][0]["problem"]
    assert "there is no column 'variant'" in grade(run, [["1", *worked("1")]]).err
    assert "made with --count" in generate().err


@pytest.mark.parametrize(
    ("roster", "expected"),
    [("name\nAnn\n", "no column 'student'"), ("id,name\n1,A\n1,B\n", "row 3: the id '1' is also in row 2")],
)
def test_a_faulty_roster(run, roster, expected):
    Path("r.csv").write_text(roster)
    assert expected in run("generate", "mpg", "--roster", "r.csv", "--out", "hw").err
