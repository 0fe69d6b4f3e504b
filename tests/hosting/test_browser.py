"""From the link to the released feedback, in a real browser."""

from threading import Event

from playwright.sync_api import expect
from reviewing import assert_accessible, follow, press, reviewing

from grader.hosting import checking


def box(page, number):
    return page.get_by_label(f"Answer to question {number}")


def check(page, number, typed):
    box(page, number).fill(typed)
    page.get_by_role("button", name=f"Check question {number}").click()
    return page.locator(f"#q1-{number}")


def test_from_the_link_to_the_released_feedback(course, visit):
    course.generate()
    course.start("--port", "0", "--due", "2099-09-14 23:59 America/New_York")
    page, key, requests = visit(), course.key(), []
    page.on("request", lambda request: requests.append(request))
    expect(check(page, 1, key["slope"].lstrip("-"))).to_contain_text("Not right")
    expect(check(page, 1, key["slope"])).to_contain_text("Correct")
    expect(page.locator("#q1-1")).to_contain_text("1 check left")
    expect(check(page, 2, "no idea")).to_contain_text("did not use up a check")
    box(page, 3).fill(key["r"])  # with no button pressed
    expect(page.locator("#status")).to_have_text("3 of 4 answers saved.")
    expect(page.locator("#q1-3")).to_contain_text("Saved.")
    assert_accessible(page)
    page.reload()
    expect(box(page, 3)).to_have_value(key["r"])

    course.set("--due", "now")
    box(page, 4).fill(key["r_squared"])
    expect(page.locator("#q1-4")).to_contain_text("after the homework had closed")
    expect(box(page, 4)).to_be_disabled()
    assert_accessible(page)

    course.succeed("grade", "hw3")
    course.set("--release", "results")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator(".score")).to_have_text("Score so far: 2 of 4")
    with reviewing("results") as address:
        instructor = page.context.new_page()
        instructor.goto(address)
        follow(instructor, "Start deciding")
        press(instructor, "h")
    page.reload()
    expect(page.locator(".score")).to_have_text("Score: 2.5 of 4")
    assert_accessible(page)
    assert all(each.url.startswith(course.address) and not each.headers.get("referer") for each in requests)


def test_it_works_without_javascript_and_enter_spends_no_check(served, visit):
    page = visit(java_script_enabled=False)
    box(page, 2).fill("58")
    box(page, 2).press("Enter")
    expect(page.locator("#q1-2")).to_contain_text("Saved. 3 checks left.")
    expect(check(page, 1, served.key()["slope"])).to_contain_text("Correct")
    page.reload()
    expect(page.locator("#q1-1")).to_contain_text("2 checks left")
    expect(box(page, 2)).to_have_value("58")


def test_a_second_tab_catches_up_and_asks_before_it_overwrites(served, visit):
    first, second = visit(), visit()
    box(first, 1).fill("-0.41")
    box(first, 2).fill("58")
    expect(first.locator("#status")).to_have_text("2 of 4 answers saved.")
    box(second, 1).fill("-0.5")
    expect(second.locator("#q1-1")).to_contain_text("has been saved as -0.41")
    expect(box(second, 2)).to_have_value("58")
    assert_accessible(second)
    second.get_by_role("button", name="Save this one instead").click()
    expect(second.locator("#status")).to_have_text("2 of 4 answers saved.")
    box(first, 3).fill("-0.95")
    expect(box(first, 1)).to_have_value("-0.5")
    assert [served.open().holds(each) for each in ("slope", "intercept", "r")] == ["-0.5", "58", "-0.95"]


def test_a_reply_that_is_lost_confirms_nothing_and_loses_nothing(served, visit):
    page = visit()

    def lose_the_reply(route):
        route.fetch()
        route.fulfill(status=502, body="Bad Gateway")

    page.route("**/*?update", lose_the_reply, times=1)
    box(page, 1).fill("-0.4")
    expect(page.locator("#status")).to_contain_text("the server did not answer")
    expect(page.locator("#q1-1")).to_contain_text("Not saved yet")
    box(page, 1).fill("-0.41")
    expect(page.locator("#status")).to_have_text("1 of 4 answers saved.")
    assert served.open().holds("slope") == "-0.41"


def test_a_check_that_has_to_wait_holds_up_no_save(served, visit, monkeypatch):
    its_turn = Event()
    monkeypatch.setattr(
        "grader.hosting.desk.check", lambda *given: its_turn.wait(60) and checking.check(*given)
    )
    page = visit()
    expect(check(page, 1, served.key()["slope"])).to_contain_text("Checking")
    box(page, 2).fill("58")
    expect(page.locator("#status")).to_have_text("2 of 4 answers saved.")
    its_turn.set()
    expect(page.locator("#q1-1")).to_contain_text("Correct")


def test_a_page_whose_link_was_replaced_says_so(served, visit):
    page = visit()
    served.set("--new-link", "ann01")
    box(page, 1).fill("-0.41")
    expect(page.locator("#status")).to_contain_text("this link has stopped working")
