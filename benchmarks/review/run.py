"""How long the instructor waits on the page, with a large simulated class on the bird worksheet.

python benchmarks/review/run.py [STUDENTS]
"""

import os
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import grader
from grader.spec.loading import bundled_problems

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from birds import canvas_export, simulate
from exports import save
from reviewing import download, follow, reviewing

ESSAY = "  - {id: essay, ask: essay, prompt: What else would you measure?}\n"
# Playwright's own waits look only twice a second.
UNTIL_SHOWN = """async () => {
  while (document.body.dataset.pending !== "0") await new Promise(requestAnimationFrame);
}"""


@contextmanager
def timed(what):
    start = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - start:.2f} s", flush=True)


def decide(page, key):
    """From the key to the next answer on the screen."""
    start = time.perf_counter()
    page.keyboard.press(key)
    page.evaluate(UNTIL_SHOWN)
    return time.perf_counter() - start


def write_class(count):
    """Every student has an essay of their own, and an earlier decision."""
    Path("birds.yaml").write_text(bundled_problems()["bird-wings"].read_text("utf-8") + ESSAY, "utf-8")
    header, *rows = canvas_export(students := simulate(count))
    essays = ([*row[:-2], f"I would measure {row[1]} more birds.", 0, *row[-2:]] for row in rows)
    save([[*header[:-2], "999: [essay]", "1.0", *header[-2:]], *essays])
    grader.grade(grader.load("birds.yaml"), "export.csv").write("results")
    save([["student", "question", "score"], *([name, "f", 1] for name in students)], "results/decisions.csv")


def measure(page):
    start = time.perf_counter()
    with reviewing("results") as address:
        page.goto(address)
        print(f"Opening the class, which grades it again: {time.perf_counter() - start:.1f} s")
        follow(page, "interpret_slope_ci")
        print(f"Confirming {page.locator('.card h2 span').first.inner_text()}: {decide(page, 'Enter'):.2f} s")
        follow(page, "Next question: essay")
        waits = []
        for _ in range(20):
            waits.append(decide(page, "f"))
            time.sleep(0.5)
        print(f"One decision: median {median(waits):.2f} s, longest {max(waits):.2f} s")
        follow(page, "Weight and wing length")
        with timed("The gradebook, straight after those"):
            download(page, "Gradebook file")
        with timed("The report"):
            follow(page, "Report")
        print(f"The report's size: {Path('results/report.html').stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        with timed("Grading, with every file"):
            write_class(int(sys.argv[1]) if sys.argv[1:] else 10_000)
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_default_timeout(600_000)
            measure(page)
