"""The bird worksheet in the self-check, with every form of question."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import WCAG_AA


def test_tables_choices_and_sentences(browser, site):
    page = browser.new_page(base_url=site, viewport={"width": 380, "height": 800})
    page.goto("/problem/bird-wings")

    def check(number):
        page.get_by_role("button", name=f"Check question {number}", exact=True).click()
        return page.locator(f"#result{number}")

    page.get_by_label("Fitted value, row 1").fill("24.78")
    page.get_by_label("Fitted value, row 2").fill("26")
    expect(check(2)).to_contain_text("row 1: ✓ Correct")
    expect(page.locator("#result2")).to_contain_text("row 2: ✗ Not right")

    page.locator("#q15").get_by_label("A. reject H₀").check()
    expect(check(15)).to_contain_text("Correct")
    page.get_by_label("Answer to question 16").fill("Reject H0, so heavier birds have longer wings.")
    expect(check(16)).to_contain_text("Advice")
    expect(page.locator("#result16")).to_contain_text("Not found: the reason for it")
    assert "convincing evidence" not in page.content()

    expect(page.locator("#q14 figure")).to_have_count(0)
    for label in ("Give me a hint", "Show the formula", "Put the numbers in", "Show the answer"):
        page.get_by_role("button", name=f"{label} for question 14").click()
    expect(page.locator("#q14 figure")).to_contain_text("The t curve with 6 df")

    page.reload()
    expect(page.locator("#q15").get_by_label("A. reject H₀")).to_be_checked()
    expect(page.get_by_label("Fitted value, row 2")).to_have_value("26")
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert Axe().run(page, options=WCAG_AA).response["violations"] == []
    page.close()


def test_all_that_apply(browser, site):
    page = browser.new_page(base_url=site)
    page.goto("/problem/assumptions")
    for option, verdict in (("A. linearity", "Partly right"), ("B. equal variance", "Correct")):
        page.get_by_label(option).check()
        page.get_by_role("button", name="Check question 2").click()
        expect(page.locator("#result2")).to_contain_text(verdict)
    page.close()


def test_a_bookmark_keeps_its_meaning_when_optional_questions_are_added(browser, site):
    page = browser.new_page(base_url=site)
    page.goto("/problem/bird-wings?a2=54.89")
    expect(page.locator("section", has_text="Find SSR")).to_contain_text("Correct")
    page.close()
