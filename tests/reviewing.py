"""Driving the instructor's page as a person would."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import openpyxl
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import WCAG_AA


@contextmanager
def reviewing(*arguments):
    """The address of a real `grader review`, which is stopped as a closed terminal would stop it."""
    command = [sys.executable, "-m", "grader", "review", *arguments, "--marker", "Instructor"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[1]
        finally:
            server.terminate()
    assert server.returncode == 0 or sys.platform == "win32"  # where to terminate is to kill


def settle(page):
    expect(page.locator("body")).to_have_attribute("data-pending", "0", timeout=30_000)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def click(page, name, goes_to=None):
    page.get_by_role("button", name=name, exact=True).click()
    if goes_to:
        page.wait_for_url(f"**/{goes_to}", timeout=90_000)
    else:
        settle(page)


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def download(page, name):
    with page.expect_download(timeout=300_000) as started:
        page.get_by_role("link", name=name).click()
    path = Path("downloads", started.value.suggested_filename)
    started.value.save_as(path)
    return path


def assert_accessible(page):
    for scheme, rules in (
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
        ("light", WCAG_AA),
    ):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options=rules | {"resultTypes": ["violations"]})
        assert found.violations_count == 0, (page.title(), scheme, found.generate_report())
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, page.title()
    page.set_viewport_size(size)


def fill_in(path, score_for):
    """Mark a workbook. `score_for` is given each row by its headings. Returns the rows."""
    book = openpyxl.load_workbook(path)
    headings, *cells = book.active.iter_rows(min_row=2)
    rows = [{name.value: cell for name, cell in zip(headings, row, strict=True)} for row in cells]
    values = [{name: cell.value for name, cell in row.items()} for row in rows]
    for row, seen in zip(rows, values, strict=True):
        row["Score"].value = score_for(seen)
    book.save(path)
    return values
