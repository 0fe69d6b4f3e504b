"""Only the page that the command opened gets in."""

import os
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from exports import RIGHT, homework, plain, save
from reviewing import reviewing

from grader.review.guard import signpost


@pytest.fixture
def address(run):
    run("grade", homework(), save(plain({"ann": RIGHT})))
    with reviewing("results") as address:
        yield address


def test_a_request_needs_the_secret_and_the_pages_own_host_and_origin(address):
    site, secret = urlsplit(address).netloc, urlsplit(address).path

    def status(path, method="GET", **headers):
        connection = HTTPConnection(site)
        connection.request(method, path, "marker=Mallory" if method == "POST" else None, headers)
        reply = connection.getresponse()
        assert reply.getheader("Set-Cookie") is None
        assert reply.getheader("Referrer-Policy") == "no-referrer"
        assert reply.status != 403 or secret[1:-1] not in reply.read().decode() + str(reply.headers)
        connection.close()
        return reply.status

    assert (
        status(f"{secret}files/grades.csv")
        == status(f"{secret}do/sign", "POST", Origin=f"http://{site}")
        == 200
    )
    for path in ("/", "/class", "/files/grades.csv", f"{secret[:-2]}/class", "/%C3%A9/class"):
        assert status(path) == 403
    assert status(f"{secret}class", Host="example.test") == 403
    for origin in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}):
        assert (
            status(f"{secret}do/sign", "POST", **origin) == status(f"{secret}upload", "POST", **origin) == 403
        )
    for name in ("../export.csv", "feedback/../../export.csv", ".grader-class.json"):
        assert status(f"{secret}files/{name}") == 409


def test_the_browser_is_given_a_private_file_and_not_the_secret(address, page, monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    with signpost(address) as given:
        file = Path(url2pathname(urlsplit(given).path))
        assert urlsplit(address).path[1:-1] not in given
        assert os.name == "nt" or file.parent.stat().st_mode & 0o077 == 0
        page.goto(given)
        page.wait_for_url(f"{address}class")
    assert not file.parent.exists()
