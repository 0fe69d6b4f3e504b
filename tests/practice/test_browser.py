from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import WCAG_AA, textbook

import grader

EXAMPLES = Path(__file__).parents[2] / "examples"
PASTED = "Hours studied\tScore\n1\t52\n2\t61\n4\t64\n5\t75\n7\t79\n"


@pytest.fixture(params=["with JavaScript", "without"])
def page(browser, site, request):
    context = browser.new_context(java_script_enabled=request.param != "without", base_url=site)
    page = context.new_page()
    page.goto("/")
    page.get_by_role("link", name="Speed and gas mileage").click()
    page.wait_for_url("**/mpg")
    yield page
    context.close()


def answer(page, number, typed):
    page.get_by_label(f"Answer to question {number}", exact=True).fill(typed)
    page.get_by_role("button", name=f"Check question {number}", exact=True).click()
    return page.locator(f"#q{number}")


def ask(page, number, label):
    page.get_by_role("button", name=f"{label} for question {number}", exact=True).click()
    return page.locator(f"#q{number}")


def test_a_right_answer_survives_reloading_and_going_back(page):
    expect(answer(page, 1, "-0,41")).to_contain_text("Correct. Read as −0.41.")
    page.reload()
    page.get_by_role("link", name="All problems").click()
    page.go_back()
    expect(page.get_by_label("Answer to question 1", exact=True)).to_have_value("-0,41")
    expect(page.locator("#total")).to_have_text("Score: 1 of 14")


def test_a_mistake_follow_through_and_help_in_stages(page):
    expect(answer(page, 1, "-2.187")).to_contain_text("Not right")
    expect(answer(page, 2, "191.5")).to_contain_text("Follows through")
    expect(page.locator("#picture figure > svg > .own")).to_have_count(1)
    stages = [
        ("Give me a hint", "Which variable is being predicted"),
        ("Show the formula", "Sxy"),
        ("Put the numbers in", "1750"),
        ("Show the answer", "0.4143"),
    ]
    for position, (label, shown) in enumerate(stages):
        assert shown not in page.locator("#q1").text_content()
        assert not any(later in page.content() for _, later in stages[max(position, 2) :])
        expect(ask(page, 1, label)).to_contain_text(shown)
    expect(page.locator("#q1")).to_contain_text("You have x and y the wrong way round")
    assert "58.57" not in page.content()


def test_the_fitted_line_waits_to_be_asked_for(page):
    expect(page.locator(".fitted")).to_have_count(0)
    page.get_by_role("button", name="Show the solution on the plot").click()
    expect(page.locator("figure > svg > .fitted")).to_have_count(1)


def test_new_numbers_have_their_own_address(page):
    original = page.locator("td").all_inner_texts()
    page.get_by_role("link", name="New numbers").click()
    expect(page.get_by_text("These numbers are simulated")).to_be_visible()
    page.wait_for_load_state()
    cells = page.locator("td").all_inner_texts()
    assert cells != original
    page.goto(page.url)
    slope = textbook({"x": cells[::2], "y": cells[1::2]}).b
    expect(answer(page, 1, f"{slope:.4f}")).to_contain_text("Correct")
    assert page.locator("td").all_inner_texts() == cells


def test_pasted_data_can_be_checked_pictured_and_downloaded(page, tmp_path):
    k = textbook({"x": [1, 2, 4, 5, 7], "y": [52, 61, 64, 75, 79]})
    page.get_by_role("link", name="My own problem").click()
    page.get_by_label("Paste two columns").fill(PASTED)
    for label in ("SSE", "interval for the mean at an x", "prediction interval at an x"):
        page.get_by_label(label, exact=True).and_(page.get_by_role("checkbox")).check()
    page.get_by_role("button", name="Check my work").click()
    expect(page.get_by_role("alert")).to_contain_text("needs a value of x")
    page.get_by_label("At x =").fill("3")
    page.get_by_role("button", name="Check my work").click()
    expect(answer(page, 3, f"{k.r:.3f}")).to_contain_text("Correct")

    page.get_by_role("button", name="Show the solution on the plot").click()
    expect(page.locator("polygon")).to_have_count(2)
    assert page.locator("figure > svg > .residuals").get_attribute("d").count("V") == 5
    page.get_by_role("button", name="Change the problem").click()
    page.get_by_label("slope", exact=True).and_(page.get_by_role("checkbox")).uncheck()
    page.get_by_role("button", name="Check my work").click()
    expect(page.locator("#q2")).to_contain_text(f"Correct. Read as {k.r:.3f}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "mine.yaml")
    assert grader.solve(grader.load(tmp_path / "mine.yaml"))["problems"][0]["answers"][
        "sse"
    ] == pytest.approx(k.sse)


def paste(page, text):
    page.get_by_role("link", name="My own problem").click()
    page.get_by_label("Paste two columns").fill(text)


def test_what_was_read_is_shown_and_can_be_swapped_on_the_form_and_at_work(page):
    k = textbook({"x": [1, 2, 4, 5, 7], "y": [52, 61, 64, 75, 79]})
    paste(page, PASTED)
    page.get_by_role("button", name="Show how this is read").click()
    expect(page.locator("#read")).to_contain_text("5 points. x is Hours studied, and y is Score.")
    page.get_by_role("button", name="Swap x and y").click()
    expect(page.locator("#read")).to_contain_text("x is Score")
    expect(page.locator("#read td").first).to_have_text("52")
    page.get_by_label("Title").press("Enter")
    expect(answer(page, 1, f"{k.b:.3f}")).to_contain_text("Not right")
    page.get_by_role("button", name="Swap x and y").click()
    expect(page.locator("#read")).to_contain_text("x is Hours studied")
    expect(page.locator("#q1")).to_contain_text("Correct")


def test_a_paste_with_two_readings_is_asked_about(page):
    paste(page, "Age Price\n1 18,500\n2 16,000\n4 11,000")
    page.get_by_role("button", name="Check my work").click()
    expect(page.get_by_role("alert")).to_contain_text("decimals or thousands")
    page.locator(".reading", has_text="18500").get_by_role("button", name="Use this reading").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Check my work").click()
    expect(answer(page, 1, "-2500")).to_contain_text("Correct")


def test_by_keyboard_the_focus_stays_and_the_verdict_is_announced(browser, site):
    page = browser.new_page()
    page.goto(site + "problem/mpg")
    page.get_by_label("Answer to question 2").press_sequentially("58.6\n")
    expect(page.get_by_role("status")).to_contain_text("Correct")
    expect(page.get_by_label("Answer to question 2")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Show the formula for question 2")).to_be_focused()

    page.get_by_label("Answer to question 2").fill("99")
    expect(page.locator("#q2")).not_to_contain_text("Correct")
    page.get_by_label("Answer to question 4").fill("27")
    page.wait_for_url("**/*a4=27*")
    page.reload()
    expect(page.get_by_label("Answer to question 4")).to_have_value("27")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_meets_wcag_aa_and_fits_a_phone(browser, site, run, scheme):
    run("grade", EXAMPLES / "homework.yaml", EXAMPLES / "answers.csv")
    run("generate", "mpg", "--count", 1, "--out", "set")
    files = ["results/feedback/s003.html", "results/report.html", "set/handouts/1.html"]
    paths = [
        "",
        "own",
        "own/work?ask=r",
        "own?data=Day+Ads+Sales%0A1+2+9%0A2+5+8%0A4+6+3",
        "own?data=Survey:%0AAds+Sales%0A1+2%0A2+5%0A4+6",
        "gone",
        "problem/mpg?a1=-0.4&a2=57.5&a3=%3F&a4=27.5&a5=1&help1=4&help3=3&picture=1",
        "problem/bird-wings?help9=4",
        "problem/summary-statistics",
        "own/work?data=1+2%0A2+5%0A4+6&ask=mean_ci&ask=sse&at=2&picture=1",
    ]
    page = browser.new_page(viewport={"width": 340, "height": 700}, color_scheme=scheme, bypass_csp=True)
    for address in [*(site + path for path in paths), *(Path(file).resolve().as_uri() for file in files)]:
        page.goto(address)
        found = Axe().run(page, options=WCAG_AA)
        assert found.violations_count == 0, (address, found.generate_report())
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, address
