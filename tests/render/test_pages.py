"""The pages, in a real browser."""

from pathlib import Path

import pytest
from support import MPG, write_problem, write_sheet

ATTACK = "<script>document.title='run'</script><img src=x>"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


@pytest.fixture
def grade(run):
    Path("dot.svg").write_text(DOT)
    problem = {
        "title": ATTACK,
        "story": "At **{n}** speeds. ![a dot](dot.svg) " + ATTACK,
        "x": {"name": ATTACK, "unit": "mph"},
        "data": MPG,
        "questions": ["slope", "intercept", "r", "r_squared", {"ask": "prediction_interval", "at": 70}],
    }
    rows = [
        ["student", "slope", "intercept", "r", "r_squared", "prediction_interval"],
        ["s1", "-0,52", "66.5", ATTACK, "0.952", ""],
    ]
    return lambda *options: run("grade", write_problem(".", problem), write_sheet(".", rows), *options)


@pytest.fixture
def visit(browser):
    page = browser.new_page()
    page.requests = []
    page.on("request", lambda request: page.requests.append(request.url))

    def visit(path="results/feedback/s1.html"):
        page.goto(Path(path).resolve().as_uri())
        return page

    yield visit
    page.close()


def test_feedback_shows_score_answers_reasons_mathematics_and_both_lines(grade, visit):
    grade()
    page = visit()
    assert page.locator(".score").inner_text() == "Score so far: 1 of 5"
    first = page.locator("article").first.inner_text()
    assert all(part in first for part in ("Incorrect", "-0,52", "−0.52", "Answer: −0.4143"))
    fraction = page.locator("article mfrac").first
    top, bottom = (each.bounding_box() for each in fraction.locator("> *").all())
    assert top["y"] + top["height"] <= bottom["y"]
    plot = page.locator("figure > svg")
    assert plot.locator(".points").get_attribute("d").count("M") == 6
    assert (
        plot.locator(".own").bounding_box()["height"] > plot.locator(".fitted").bounding_box()["height"] > 100
    )


@pytest.mark.parametrize("path", ["results/feedback/s1.html", "results/report.html"])
def test_pages_are_self_contained_fit_a_phone_and_keep_text_as_text(grade, visit, path):
    grade()
    page = visit(path)
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert [url for url in page.requests if not url.startswith("data:")] == [page.url]
    assert page.locator("script, img[src=x]").count() == 0
    assert page.locator("h1").inner_text() == ATTACK


def test_the_story_has_its_numbers_and_image(grade, visit):
    grade()
    page = visit()
    assert page.locator("section strong").first.inner_text() == "6"
    assert page.get_by_alt_text("a dot").evaluate("image => image.naturalWidth") == 9


def test_without_solutions_a_page_gives_hints_and_no_key(grade, visit):
    grade("--no-solutions")
    page = visit()
    assert "Is this the correlation, or the share of variation explained?" in page.inner_text("main")
    assert page.locator("math, path.fitted").count() == 0
    assert not any(number in page.content() for number in ("0.414", "58.57", "0.9519", "0.906"))


def test_templates_can_be_overridden_from_a_folder(grade, run):
    run("templates", "mine")
    Path("mine/feedback.html").write_text(
        '{% extends "default/feedback.html" %}{% block footer %}Room 4{% endblock %}'
    )
    messages = Path("mine/messages.txt")
    messages.write_text(
        messages.read_text(encoding="utf-8").replace("No answer was given", "Left blank"), encoding="utf-8"
    )
    assert grade("--templates", "mine").code == 0
    page = Path("results/feedback/s1.html").read_text(encoding="utf-8")
    assert "Room 4" in page
    assert "Left blank" in page


@pytest.mark.parametrize("mistake", ["{{ studnet }}", "{% if %}"])
def test_a_faulty_template_is_reported_with_its_line(grade, mistake):
    Path("mine").mkdir()
    Path("mine/feedback.html").write_text("Hello\n" + mistake)
    done = grade("--templates", "mine")
    assert done.code == 2
    assert "feedback.html, line 2" in done.err
    assert not Path("results").exists()
