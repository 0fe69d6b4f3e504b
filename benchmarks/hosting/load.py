"""A simulated class saves and checks at once on loopback, and the server is killed midway.

    python benchmarks/hosting/load.py [STUDENTS [ROUNDS]]

Each student fills in the real form without a pause, from a thread of their own. Every answer that a page
showed as saved must then be in the database, and the last of them must be what `grader grade` marks.
"""

import csv
import html
import json
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from urllib.parse import urlencode, urlsplit

GRADER = [sys.executable, "-m", "grader"]
QUESTIONS = ["slope", "intercept", "r", "r_squared", "s"]
PROBLEM = {
    "id": "cars",
    "data": {"x": [50, 60, 70, 80, 90, 100], "y": [35, 38, 30, 24, 20, 18]},
    "questions": QUESTIONS,
}
CHECKS = 3


class Student:
    def __init__(self, name, link, key):
        self.name, self.link, self.key, self.random = name, urlsplit(link), key, random.Random(name)
        self.confirmed = []  # (question, typed), in order
        self.verdicts = set()  # the same, for each check that was shown
        self.seconds = {"open": [], "save": [], "check": []}
        self.cut_off = 0

    def request(self, action, fields=None):
        """The page's fields, and the page. While the server is down it tries again, as the page does."""
        started = time.monotonic()
        for _ in range(120):
            try:
                with closing(HTTPConnection(self.link.netloc, timeout=120)) as connection:
                    sent = time.monotonic()
                    connection.request(
                        "POST" if fields else "GET", self.link.path, fields and urlencode(fields)
                    )
                    response = connection.getresponse()
                    page = response.read().decode()
                break
            except (OSError, HTTPException):
                self.cut_off += 1
                time.sleep(0.5)
        else:
            raise TimeoutError(f"no answer for {time.monotonic() - started:.0f} s")
        assert response.status == 200, response.status
        self.seconds[action].append(time.monotonic() - sent)
        found = re.findall(r'<input [^>]*?name="([^"]+)" value="([^"]*)"', page)
        return {name: html.unescape(value) for name, value in found}, page

    def work(self, rounds, on_confirmed):
        fields, _ = self.request("open")
        for turn in range(rounds):
            # The slope comes up so often that its checks run out.
            question = "slope" if turn % 4 == 1 else self.random.choice(QUESTIONS)
            name, is_check = f"cars.{question}", turn % 2 == 1
            typed = (
                f"{self.key[question] * self.random.choice([1, 1, -1, 1.3]):.{self.random.randint(2, 6)}f}"
            )
            sent = {**fields, name: typed, **({"check": name} if is_check else {})}
            fields, page = self.request("check" if is_check else "save", sent)
            state = re.search(rf'data-field="{name}">(.*?)</div>', page, re.DOTALL)[1]
            assert fields[name] == typed and "Saved." in state
            self.confirmed.append((name, typed))
            if 'class="verdict"' in state:
                self.verdicts.add((name, typed))
            on_confirmed()


def start(folder, *options):
    server = subprocess.Popen([*GRADER, "serve", folder, *options], stdout=subprocess.PIPE, text=True)
    assert server.stdout.readline().startswith("Serving")
    return server


def stop(server):
    with server:
        server.kill()


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def missing(folder, confirmed):
    """Read with no help from grader."""
    with closing(sqlite3.connect(folder / "homework.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return confirmed - set(database.execute("SELECT student, question, typed FROM answers"))


def confirmed_by(students):
    return {(each.name, *answer) for each in students for answer in list(each.confirmed)}


def grade(folder):
    graded = json.loads(subprocess.run([*GRADER, "grade", folder, "--json"], capture_output=True).stdout)
    return {
        (student["student"], f"cars.{each['question']}"): each["typed"]
        for student in graded["students"]
        for each in student["answers"]
    }


def simulate(root, count, rounds):
    folder, spec = root / "set", root / "cars.yaml"
    spec.write_text(json.dumps(PROBLEM))
    generate = [*GRADER, "generate", spec, "--count", str(count), "--out", folder, "--seed", "load"]
    subprocess.run(generate, check=True, capture_output=True)
    keys = {row["student"]: {ask: float(row[ask]) for ask in QUESTIONS} for row in rows(folder / "key.csv")}
    server, halfway = start(folder, "--port", "0"), Event()
    try:
        students = [
            Student(row["student"], row["link"], keys[row["student"]]) for row in rows(folder / "links.csv")
        ]
        saves, began = [], time.monotonic()

        def on_confirmed():
            saves.append(None)
            if 2 * len(saves) >= count * rounds:
                halfway.set()

        with ThreadPoolExecutor(count) as pool:
            working = [pool.submit(each.work, rounds, on_confirmed) for each in students]
            assert halfway.wait(300)
            stop(server)
            before_kill, at_kill = len(saves), confirmed_by(students)
            lost = missing(folder, at_kill)
            server = start(folder)
            assert grade(folder)  # while the class works
            for each in working:
                each.result()
        seconds, graded = time.monotonic() - began, grade(folder)
    finally:
        stop(server)
    last = {(each.name, name): typed for each in students for name, typed in each.confirmed}
    checks = [
        sum(name == f"cars.{ask}" for name, _ in each.verdicts) for each in students for ask in QUESTIONS
    ]
    return {
        "students": count,
        "saves confirmed": len(saves),
        "of them before the kill": before_kill,
        "students cut off by it": sum(each.cut_off > 0 for each in students),
        "checks shown": sum(checks),
        "most checks of one question": max(checks),
        "confirmed answers lost": len(lost | missing(folder, confirmed_by(students))),
        "graded on another answer than the last": sum(
            graded[place] != typed for place, typed in last.items()
        ),
        "seconds in all": round(seconds, 1),
        **{f"seconds to {action}": spread(students, action) for action in ("open", "save", "check")},
    }


def spread(students, action):
    cuts = statistics.quantiles([seconds for each in students for seconds in each.seconds[action]], n=20)
    return f"median {cuts[9]:.2f}, 95% within {cuts[18]:.2f}"


if __name__ == "__main__":
    given = [int(each) for each in sys.argv[1:]]
    with TemporaryDirectory() as root:
        figures = simulate(Path(root), *given, *[300, 16][len(given) :])
    for name, figure in figures.items():
        print(f"{name:40}{figure}")
    is_faulty = figures["confirmed answers lost"] or figures["graded on another answer than the last"]
    sys.exit(int(bool(is_faulty or figures["most checks of one question"] > CHECKS)))
