"""A whole week's marking in the browser, for 300 simulated students on the bird worksheet."""

from pathlib import Path

import pytest
from birds import ODD, PROBABLE, RIGHT, UNCONFIDENT, Given, canvas_export, simulate
from exports import save, table
from playwright.sync_api import expect
from reviewing import assert_accessible, click, download, fill_in, follow, press, reviewing

from grader.spec.loading import bundled_problems

ON_PAPER = "  - {id: plot, ask: paper, points: 2, prompt: Draw the scatterplot with its line.}\n"
BY_A_PERSON = {PROBABLE: 0, ODD[0]: 0.25, ODD[1]: 0, "ran out of time": 0} | dict.fromkeys(UNCONFIDENT, 0.5)
DROP = """(box, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "Quiz Student Analysis Report.csv"));
  box.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def paper_score(student):
    return int(student[-3:]) % 5 / 2


def total(student, answers):
    def points(question, given):
        if question == "f_and_sides" or (question, given.typed) == ("se_slope", "0.0431"):
            return 1  # the appeals
        if (question, given.typed) == ("r_squared", "0.9"):
            return 0.25  # the regrade
        return BY_A_PERSON[given.typed] if given.points is None else given.points

    return paper_score(student) + sum(points(*each) for each in answers.items())


def who_typed(students, question, *texts):
    return [name for name, answers in students.items() if answers[question].typed in texts]


def open_question(page, name):
    follow(page, "Weight and wing length")
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def grade_the_export(page, students):
    page.get_by_role("combobox", name="Homework").select_option("birds.yaml")
    page.locator(".drop").first.evaluate(DROP, save(canvas_export(students)).read_text())
    page.get_by_text("other options").click()
    page.get_by_label("Due", exact=True).fill("2026-09-14 23:59 UTC")
    assert_accessible(page)
    click(page, "Continue", "match")
    expect(page.locator(".sample").first).to_contain_text(RIGHT["line"].typed)
    assert_accessible(page)
    click(page, "Grade", "class")
    assert_accessible(page)
    assert "s001" not in download(page, "Gradebook file for Canvas").read_text(encoding="utf-8")


def confirm_the_deductions(page, students):
    open_question(page, "interpret_slope_ci")
    count = len(who_typed(students, "interpret_slope_ci", *UNCONFIDENT))
    expect(page.locator(".card")).to_have_count(2)
    expect(page.locator(".card").first).to_contain_text(f"{count} students, in 8 wordings")
    expect(page.locator(".card").first).to_contain_text("Not found: the confidence level")
    assert_accessible(page)
    page.get_by_role("checkbox").first.uncheck()
    press(page, "c", *"95%?", "Enter")
    expect(page.locator(".card")).to_have_count(2)  # the wording that was left out is still there
    press(page, "Enter")
    page.locator(".card").focus()
    press(page, "Enter")
    expect(page.locator("main")).to_contain_text("No answer to this question is waiting")


def share_out_the_rest(page):
    follow(page, "Assistants")
    page.get_by_label("Assistants' names").fill("Ann, Bob")
    page.get_by_label("Share the answers").select_option("evenly")
    click(page, "Make the workbooks")
    assert_accessible(page)
    books = [download(page, name) for name in ("Ann.xlsx", "Bob.xlsx")]

    def score_for(row):
        if row["Question"] == "plot":
            return 20 if "s300" in row["Answer"] else paper_score(row["Answer"].rstrip(")"))
        return 1 if row["Answer"] == "ran out of time" else BY_A_PERSON[row["Answer"]]

    assert [len(fill_in(book, score_for)) for book in books] == [151, 152]

    # Meanwhile the instructor decides two of the same things.
    open_question(page, "t_slope")
    press(page, "0", "Enter")
    open_question(page, "plot")
    press(page, *"0.5", "Enter", "1", "Enter", "0", "Enter")
    expect(page.locator("#progress")).to_contain_text("297 waiting")
    assert_accessible(page)

    follow(page, "Assistants")
    page.locator("[name=workbooks]").set_input_files(books)
    click(page, "Look at them", "returned")
    expect(page.locator("main")).to_contain_text("row 154: the score 20 is not between 0 and 2")
    expect(page.get_by_role("group")).to_have_count(2)
    assert_accessible(page)
    page.get_by_label("Take 1.5 from Ann").check()
    click(page, "Save these scores", "class")
    expect(page.locator("main")).to_contain_text("1 answer to decide")


def settle_the_appeals(page, students):
    appellants = who_typed(students, "se_slope", "0.0431")
    page.get_by_label("Find a student").fill(f"student {appellants[0][1:]}")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert_accessible(page)
    follow(page, f"Student {appellants[0][1:]}")
    assert_accessible(page)
    page.get_by_role("link", name="se_slope").first.click()
    press(page, "a")
    expect(page.get_by_role("status")).to_contain_text(f"{len(appellants)} marks changed")
    open_question(page, "f_and_sides")
    page.get_by_text("Give this question to the whole class").click()
    click(page, "Give everyone full marks")
    assert_accessible(page)


def add_late_work(page, students):
    late = {
        "s301": RIGHT | {"se_slope": Given("0.0431", 0), "df": Given("7", 0), "f_and_sides": Given("", 0)}
    }
    follow(page, "Weight and wing length")
    page.get_by_text("Add late work").click()
    page.locator("[name=answers]").set_input_files(
        save(canvas_export(late, "2026-09-16 08:00:00 UTC"), "late.csv")
    )
    click(page, "Continue", "match")
    click(page, "Grade", "class")
    expect(page.locator("main")).to_contain_text("1 student with only late work")
    follow(page, "Start deciding")
    expect(page.get_by_role("form", name="s300").get_by_label("Score")).to_be_focused()
    press(page, "0", "Enter")
    follow(page, "Show the next")
    press(page, *"0,5", "Enter")
    students |= late


def test_a_week(page):
    students, worksheet = (
        simulate(300),
        bundled_problems()["bird-wings"].read_text(encoding="utf-8") + ON_PAPER,
    )
    Path("birds.yaml").write_text(worksheet, encoding="utf-8")
    with reviewing() as address:
        page.goto(address)
        grade_the_export(page, students)
        confirm_the_deductions(page, students)
        share_out_the_rest(page)
        settle_the_appeals(page, students)
        add_late_work(page, students)

        Path("birds.yaml").write_text(worksheet + "marking: {partial: 0.25}\n", encoding="utf-8")
        follow(page, "Weight and wing length")
        with page.expect_navigation(timeout=90_000):
            page.get_by_role("button", name="Grade again").click()
        changed = table(download(page, "Marks that changed"))[1:]
        assert changed == [
            [name, "r_squared", "0.5", "0.25"] for name in who_typed(students, "r_squared", "0.9")
        ]
        expect(page.locator("main")).to_contain_text("Nothing is left to decide")
        assert_accessible(page)

        header, *rows = table(download(page, "Gradebook file for Canvas"))
        uploaded = {row[header.index("SIS User ID")]: float(row[-1]) for row in rows if row[1]}
        assert uploaded == pytest.approx({name: total(name, answers) for name, answers in students.items()})
        assert {row[6] for row in table(download(page, "Decisions"))[1:]} == {"Instructor", "Ann", "Bob"}

        follow(page, "Report")
        assert_accessible(page)
    assert table("bird-wings-results/gradebook-canvas.csv") == [header, *rows]

    def feedback(*texts):
        pages = (
            Path(f"bird-wings-results/feedback/{name}.html")
            for name in who_typed(students, "interpret_slope_ci", *texts)
        )
        return [each.read_text(encoding="utf-8") for each in pages]

    assert all("It leaves out the confidence level" in each for each in feedback(*UNCONFIDENT))
    assert any("95%?" in each for each in feedback(*UNCONFIDENT))
    assert all("not a probability" in each and "95%?" not in each for each in feedback(PROBABLE))
