"""A link shows one student's own work, and nothing else."""

import re
import stat
import sys
from pathlib import Path

import pytest


def words(page):
    """Without the styles and the plot's coordinates, whose digits could match anything."""
    return re.sub(r"<(style|svg)\b.*?</\1>", "", page, flags=re.DOTALL).replace("−", "-")


def test_each_student_has_a_long_random_link_in_a_sheet_for_mail_merge(served):
    header, *_ = Path("hw3/links.csv").read_text(encoding="utf-8-sig").splitlines()
    assert header == "student,link,name,email" and list(served.links) == ["ann01", "bob02", "00303"]
    served.succeed("generate", "problem.yaml", "--roster", "class.csv", "--out", "twin", "--seed", "hosted")
    served.succeed("homework", "twin", "--checks", "3")
    both = Path("hw3/links.csv").read_text() + Path("twin/links.csv").read_text()
    assert len(set(re.findall(r"/([0-9a-f]{32}),", both))) == 6


@pytest.mark.skipif(sys.platform == "win32", reason="it has other permissions")
def test_only_the_instructors_account_can_read_the_links(served):
    served.set("--backup", "copy.db")
    for path in ("hw3/links.csv", "hw3/homework.db", "copy.db"):
        assert stat.S_IMODE(Path(path).stat().st_mode) == 0o600


def test_a_student_sees_and_downloads_their_own_data(served):
    for student, link in served.links.items():
        points = list(zip(*served.data(student).values(), strict=True))
        assert re.findall(r"<tr><td>(.*?)</td><td>(.*?)</td>", served.open(student).text) == points
        assert served.fetch(f"{link}?data=cars").text.splitlines()[1:] == [",".join(each) for each in points]
    assert "Zoë &lt;b&gt;Cole" in served.open("00303").text


def test_no_response_holds_the_key_or_anything_of_a_classmate(served):
    served.open("bob02").save(slope="-0.123456")
    link, tab, pages = served.links["ann01"], served.open(), []
    for question in served.key():
        for typed in ("7.71", "no idea", f"{float(served.key()[question]):.0e}"):
            tab.check(question, typed)
            pages.append(tab.text)
    queries = ["student=bob02", "data=../key.csv", "data=cars&student=bob02", "help=answer&q=1", "update"]
    pages += [served.fetch(f"{link}?{query}").text for query in queries]
    pages += [tab.send({}, student="bob02", hint="4").text, served.fetch(f"{served.address}homework.js").text]
    served.set("--due", "now")
    served.succeed("grade", "hw3")
    pages += [served.open().text, tab.save(slope="1").text]
    theirs = ["bob02", "Baker", "baker@", "0.123456", served.links["bob02"][-32:], "hosted", "hw3"]
    keys = [
        value[:-1].lstrip("-") for student in ("ann01", "bob02") for value in served.key(student).values()
    ]
    assert [secret for secret in theirs + keys for page in pages if secret in words(page)] == []

    served.succeed("grade", "hw3")
    served.set("--release", "results")
    feedback = words(served.open().text)
    assert served.key()["r"] in feedback and not any(secret in feedback for secret in theirs)


def test_there_are_no_files_no_practice_and_no_pasted_data(served):
    link, unknown = served.links["ann01"], served.fetch(served.address + "0" * 32)
    files = [path.as_posix() for path in Path("hw3").rglob("*")]
    paths = [
        *files,
        *(name.removeprefix("hw3/") for name in files),
        "../class.csv",
        "%2e%2e/class.csv",
        "%00",
    ]
    paths += ["own", "cars", "mpg", "p/mpg", "practice.js", "ann01", link[-32:-1], f"{link[-32:]}/key.csv"]
    for path in paths:
        for body in (None, "data=1,2%0A2,4%0A3,5&ask=slope"):
            response = served.fetch(served.address + path, body)
            assert (response.status, response.text) == (404, unknown.text), path
    assert "Open the private link" in served.fetch(served.address).text


def test_a_replaced_link_stops_at_once_and_the_new_one_has_the_work(served):
    before, tab = served.links, served.open()
    tab.check("slope", "7.71")
    told = served.set("--new-link", "ann01").out
    after = served.links
    assert after["ann01"] in told and [each for each in after if after[each] != before[each]] == ["ann01"]
    assert tab.save(slope="1").status == served.open(before["ann01"]).status == 404
    assert served.open().holds("slope") == "7.71" and "2 checks left" in served.open().says("slope")
    assert "did you mean 'ann01'" in served.run("homework", "hw3", "--new-link", "ann1").err


def test_the_public_address_changes_only_the_start_of_each_link(served):
    token = served.links["ann01"][-32:]
    served.set("--address", "https://stats.example.edu/hw3")
    assert served.links["ann01"] == f"https://stats.example.edu/hw3/{token}"
    assert served.open(f"{served.address}hw3/{token}").save(slope="1").status == 200
    assert served.run("homework", "hw3", "--address", "stats.example.edu").code == 2


def test_links_stay_out_of_the_log_and_of_referrers_even_after_an_error(course):
    course.generate()
    server = course.start("--port", "0")
    link = course.links["ann01"]
    course.open().check("slope", "7.71")
    responses = [course.fetch(link), course.fetch(link + "0"), course.fetch(link, method="PUT")]
    responses += [course.fetch(f"{link}?data=cars"), course.fetch(link, b"\xff\x00=%zz&&=")]
    Path("hw3/homework.db").write_bytes(b"damaged" * 999)
    responses.append(course.fetch(link))
    assert [each.status for each in responses] == [200, 404, 405, 200, 200, 503]
    for each in responses:
        assert (each.headers["Referrer-Policy"], each.headers["Cache-Control"]) == ("no-referrer", "no-store")
        assert link[-32:] not in each.text and "hw3" not in each.text
    server.kill()
    log = server.stdout.read()
    assert "the database cannot be used" in log and not re.search("[0-9a-f]{32}|7.71|Traceback", log)


def test_a_request_or_answer_that_is_too_large_is_refused_and_changes_nothing(served):
    assert served.open().save(slope="1" * 20_000).status == 200
    tab = served.open().save(slope="2" * 20_001, r="-0.95")
    assert tab.status == 422 and "20,000 characters" in tab.says("slope")
    assert served.open().save(r="3" * 1_000_000).status == 413
    assert [served.open().holds(each) for each in ("slope", "r")] == ["1" * 20_000, "-0.95"]


def test_the_rate_limit_is_for_one_link_and_not_for_an_address(served, monkeypatch):
    monkeypatch.setattr("grader.hosting.limits.REQUESTS_A_MINUTE", 5)
    for link, usual in [(served.links["ann01"], 200), (served.address + "f" * 32, 404)]:
        assert [served.fetch(link).status for _ in range(7)] == [usual] * 5 + [429] * 2
    assert served.open("bob02").save(slope="1").status == 200
