"""The manual's examples are true, and its generated pages are current."""

import json
import re
import runpy
import shutil
from pathlib import Path

import pytest
import yaml
from support import MPG, load, mark_one

from grader.answers import Unreadable, read_interval, read_line, read_number

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("text", [block for page in PAGES.values() for block in blocks("yaml", page)])
def test_every_problem_file_loads(text):
    content = yaml.safe_load(text)
    if isinstance(content, list):  # an excerpt from a list of questions
        content = {"data": MPG, "questions": content}
    elif not content.keys() & {"questions", "problems"}:
        content |= {"data": MPG, "questions": ["slope"]}
    assert load(content).problems[0].questions


def test_the_python_example_runs(run, capsys):
    shutil.copytree(ROOT / "examples", "examples")
    exec(blocks("python", PAGES["grading.md"])[0])
    assert capsys.readouterr().out.startswith("25\n{'intercept': 42.93")


def test_the_readme_quotes_real_feedback():
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \| ([\d.]+) \| (.+) \|$", PAGES["README.md"], re.MULTILINE)
    assert len(rows) == 4
    for ask, typed, score, message in rows:
        answer = mark_one(ask, typed)
        assert (answer["score"], answer["message"]) == (float(score), message)


def test_the_listed_spellings_are_read_or_refused_as_stated():
    readable, unreadable = PAGES["typing.md"].split("## What goes")
    for row in re.findall(r"^\|.*`.*", readable, re.MULTILINE):
        read = (
            read_line
            if "A line" in row
            else read_interval
            if re.search("interval|bound", row)
            else read_number
        )
        assert all(read(text) for text in re.findall("`(.+?)`", row))
    for text in re.findall("`(.+?)`", unreadable):
        with pytest.raises(Unreadable):
            read_number(text)


def test_generated_pages_are_current(run):
    assert runpy.run_path(str(ROOT / "docs/write_reference.py"))["reference"]() == PAGES["questions.md"]
    assert json.loads(run("schema").out) == json.loads((ROOT / "docs/schema.json").read_text())
