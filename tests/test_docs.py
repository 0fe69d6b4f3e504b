"""The manual's examples are true, and its generated pages are current."""

import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import exports
import pytest
import yaml
from support import MPG, load, mark_one, write_sheet

import grader
from grader.answers import Unreadable, read_interval, read_line, read_number
from grader.cli import _parser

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


def commands(page):
    """Those in a block, and those in a recipe's steps."""
    lines = [line for block in blocks("sh", PAGES[page]) for line in block.splitlines()]
    lines += re.findall(r"^\d\. `(grader .+?)`", PAGES[page], re.MULTILINE)
    found = (re.search(r"(?:^|bin/)grader (.+?)(?: <.*)?$", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


@pytest.mark.parametrize("page", ["README.md", "grading.md", "generating.md"])
def test_the_commands_run(run, page):
    shutil.copytree(ROOT / "examples", "examples")
    write_sheet(".", [["student"], ["001234"]], "class.csv")
    numeric = [each.id for each in grader.load("mpg").problems[0].questions if not each.is_optional]
    write_sheet(".", [["student", *numeric], ["001234", *["1"] * len(numeric)]])
    assert {run(*arguments).code for arguments in commands(page)} == {0}


def test_each_recipe_for_an_lms_runs(run):
    Path(exports.homework()).rename("hw.yaml")
    layouts = [exports.canvas, exports.moodle, exports.blackboard, exports.brightspace, exports.google]
    for number, (arguments, layout) in enumerate(zip(commands("lms.md"), layouts, strict=True)):
        exports.save(layout(), arguments[2])
        if "--roster" in arguments:
            exports.save([["student"], ["s001"]], arguments[arguments.index("--roster") + 1])
        assert run(*arguments, "--out", number).code == 0
        assert exports.scores(str(number))


@pytest.mark.parametrize("page", ["checking.md", "hosting.md", "reviewing.md"])
def test_the_commands_that_wait_for_a_person_are_understood(page):
    assert [_parser().parse_args(arguments).run is not None for arguments in commands(page)].count(True) >= 3


def test_every_link_leads_somewhere():
    for name, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"`.*?`", "", text)):
            path = (ROOT if name == "README.md" else ROOT / "docs") / (target or name)
            assert path.exists(), (name, target)
            headings = re.findall(r"^#+ (.+)", PAGES.get(path.name, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert not anchor or anchor in anchors, (name, target, anchor)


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
