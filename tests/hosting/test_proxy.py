"""The manual's nginx configuration works, and logs no link."""

import re
import shutil
import socket
import subprocess
from pathlib import Path
from time import sleep

import pytest
from playwright.sync_api import expect

MANUAL = Path(__file__).parents[2] / "docs/hosting.md"
# Debian's own nginx.conf has both logs, too.
AROUND = """daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
http { access_log access.log; TEMPORARY SITE }"""


@pytest.fixture
def proxy(course, tmp_path):
    if not all(map(shutil.which, ["nginx", "openssl"])):
        pytest.skip("it needs nginx and openssl on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    course.generate()
    server = course.start("--port", "0", "--address", f"https://localhost:{port}/hw3/")
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/ssl/stats/", "")
    site = site.replace("stats.example.edu", "localhost").replace("http://127.0.0.1:8000/", course.address)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    Path("nginx.conf").write_text(AROUND.replace("TEMPORARY", temporary).replace("SITE", site))
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost"
    subprocess.run(certify.split(), check=True, capture_output=True)
    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as nginx:
        try:
            while not Path("nginx.pid").exists():
                assert nginx.poll() is None
                sleep(0.05)
            yield server
        finally:
            nginx.terminate()


def test_a_student_works_through_the_proxy_while_the_server_is_restarted(course, proxy, browser):
    link, key = course.links["ann01"], course.key()
    with browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        page.goto(link)
        page.get_by_label("Answer to question 1").fill(key["slope"])
        page.get_by_role("button", name="Check question 1").click()
        expect(page.locator("#q1-1")).to_contain_text("Correct")
        proxy.kill()
        proxy.wait()
        page.get_by_label("Answer to question 3").fill(key["r"])
        expect(page.locator("#status")).to_contain_text("the server did not answer")
        course.start()
        expect(page.locator("#status")).to_have_text("2 of 4 answers saved.", timeout=30_000)
        course.succeed("grade", "hw3")
        course.set("--release", "results")
        page.reload()
        expect(page.locator(".score")).to_have_text("Score: 2 of 4")
    assert link.startswith("https://") and course.links["ann01"] == link
    assert link[-32:] not in Path("access.log").read_text() + Path("error.log").read_text()
