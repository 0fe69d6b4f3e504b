"""A small class with a generated set, its server, and a stand-in for a browser without JavaScript."""

import csv
import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from html.parser import HTMLParser
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import pytest
import uvicorn
from support import MPG, textbook, write_problem, write_sheet

import grader
from grader.hosting.app import create_app
from grader.hosting.database import Database
from grader.render.templates import environment

PROBLEM = {
    "id": "cars",
    "title": "Speed and mileage",
    "x": {"name": "speed", "unit": "mph"},
    "y": {"name": "gas mileage", "unit": "mpg"},
    "data": MPG,
    "questions": ["slope", "intercept", "r", "r_squared"],
}
ROSTER = [
    ["student", "name", "email"],
    ["ann01", "Ann Archer", "archer@example.edu"],
    ["bob02", "Bob Baker", "baker@example.edu"],
    ["00303", "Zoë <b>Cole</b>", "cole@example.edu"],
]


def fetch(address, body=None, method=None):
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc, timeout=60)) as connection:
        method = method or ("GET" if body is None else "POST")
        connection.request(method, address.partition(parts.netloc)[2], body)
        response = connection.getresponse()
        return SimpleNamespace(
            status=response.status, headers=response.headers, text=response.read().decode()
        )


class Page(HTMLParser):
    """The values that its form would send, and what it says beside each answer."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.states, self.buttons = {}, {}, []
        self._state = self._textarea = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "input" and (has.get("type") not in ("radio", "checkbox") or "checked" in has):
            self.fields.setdefault(has["name"], []).append(has.get("value", ""))
        elif tag == "textarea":
            self._textarea = self.fields[has["name"]] = [""]
        elif tag == "button" and "name" in has:
            self.buttons.append((has["name"], has["value"]))
        elif "data-field" in has:
            self._state = self.states[has["data-field"]] = []

    def handle_data(self, data):
        if self._textarea:
            self._textarea[0] += data
        elif self._state is not None:
            self._state.append(data)

    def handle_endtag(self, tag):
        self._textarea = None
        if tag == "div":
            self._state = None


class Tab:
    """Questions go by their ids, in the problem `cars`."""

    def __init__(self, link):
        self.link = link
        self._show(fetch(link))

    def _show(self, response):
        self.status, self.text, self.page = response.status, response.text, Page(response.text)
        return self

    def send(self, answers, **pressed):
        fields = {**self.page.fields, **{f"cars.{name}": typed for name, typed in answers.items()}, **pressed}
        return self._show(fetch(self.link, urlencode(fields, doseq=True)))

    def save(self, **answers):
        return self.send(answers)

    def check(self, question, typed):
        return self.send({question: typed}, check=f"cars.{question}").says(question)

    def says(self, question):
        return " ".join("".join(self.page.states[f"cars.{question}"]).split())

    def holds(self, question):
        return ", ".join(self.page.fields.get(f"cars.{question}", [])).strip()


class Course:
    """What an instructor has: the set `hw3` in the current folder."""

    fetch = staticmethod(fetch)

    def __init__(self, run, stack):
        self.run, self._stack = run, stack

    def generate(self, *more_students, **changes):
        problem = write_problem(".", PROBLEM | changes)
        roster = write_sheet(".", [*ROSTER, *([each, "", ""] for each in more_students)], "class.csv")
        return self.succeed("generate", problem, "--roster", roster, "--out", "hw3", "--seed", "hosted")

    def succeed(self, *arguments):
        done = self.run(*arguments)
        assert done.code == 0, done.err
        return done

    def set(self, *arguments):
        return self.succeed("homework", "hw3", *arguments)

    def serve(self):
        """In this process, which starts far sooner than the command."""
        issued = grader.load("hw3")
        app = create_app(issued, Database(issued, create=True), environment())
        listener = self._stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        self.set("--address", self.address)
        server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None, access_log=False))
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        self._stack.callback(thread.join)
        self._stack.callback(setattr, server, "should_exit", True)
        return self

    def start(self, *options):
        """The real command, with all that it prints in one pipe."""
        command = [sys.executable, "-m", "grader", "serve", "hw3", *options]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self._stack.enter_context(server)
        self._stack.callback(server.kill)
        self.address = next(line for line in server.stdout if line.startswith("Serving")).split()[1]
        return server

    @property
    def links(self):
        with Path("hw3/links.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row["link"] for row in csv.DictReader(file)}

    def open(self, student="ann01"):
        return Tab(self.links.get(student, student))

    def data(self, student="ann01"):
        return json.loads(Path("hw3/variants.json").read_text())["students"][student]["cars"]["data"]

    def key(self, student="ann01"):
        """From scipy, as a student would type it."""
        fit = textbook(self.data(student))
        values = {"slope": fit.b, "intercept": fit.a, "r": fit.r, "r_squared": fit.r**2}
        return {question: f"{value:.4f}" for question, value in values.items()}

    def graded(self, *arguments):
        students = json.loads(self.succeed("grade", "hw3", "--json", *arguments).out)["students"]
        return {each["student"]: {one["question"]: one for one in each["answers"]} for each in students}


@pytest.fixture
def course(run):
    with ExitStack() as stack:
        yield Course(run, stack)


@pytest.fixture
def served(course):
    course.generate()
    return course.serve()


@pytest.fixture
def visit(browser, course):
    contexts = []

    def visit(student="ann01", **options):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 720}, **options))
        page = contexts[-1].new_page()
        page.goto(course.links[student])
        return page

    yield visit
    for context in contexts:
        context.close()
