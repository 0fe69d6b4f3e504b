import csv
from pathlib import Path

import pytest
from support import write_sheet

import grader


def results(tmp_path, students):
    rows = [["student", "at5"], *([student, "21000"] for student in students)]
    return grader.grade(grader.load("car-price"), write_sheet(tmp_path, rows))


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def test_ids_cannot_escape_collide_or_become_formulas(tmp_path):
    ids = [
        "001234",
        "../up",
        "a/b",
        "a_b",
        "a\\b",
        "Ann",
        "ann",
        "CON",
        "nul.txt",
        "..",
        "é",
        "e\u0301",
        "=1+1",
        "字" * 300,
    ]
    results(tmp_path, ids).write(tmp_path / "out")
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["student"] for row in rows] == [each.replace("=", "'=") for each in ids]
    pages = [tmp_path / "out" / row["feedback"] for row in rows]
    assert sorted(pages) == sorted((tmp_path / "out/feedback").iterdir())
    assert len({page.name.casefold() for page in pages}) == len(ids)
    assert pages[0].name == "001234.html"
    assert not {page.name.split(".")[0].casefold() for page in pages} & {"con", "nul", ""}


def test_a_rerun_replaces_only_its_own_files(tmp_path):
    out = tmp_path / "out"
    results(tmp_path, ["a", "b"]).write(out)
    (out / "notes.txt").write_text("mine")
    (out / "feedback/extra.html").write_text("mine")
    results(tmp_path, ["b", "c"]).write(out)
    assert sorted(path.name for path in (out / "feedback").iterdir()) == ["b.html", "c.html", "extra.html"]
    assert (out / "notes.txt").read_text() == (out / "feedback/extra.html").read_text() == "mine"


def test_someone_elses_grades_file_is_not_replaced(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/grades.csv").write_text("mine")
    with pytest.raises(grader.InputError, match="did not write this file"):
        results(tmp_path, ["a"]).write(tmp_path / "out")
    assert contents(tmp_path / "out") == {"grades.csv": b"mine"}


@pytest.mark.parametrize(
    ("failure", "raised"), [(PermissionError, grader.InputError), (KeyboardInterrupt, KeyboardInterrupt)]
)
@pytest.mark.parametrize(
    ("method", "failing_call"), [("write_text", 2), *(("replace", call) for call in range(1, 11))]
)
def test_a_failed_run_leaves_earlier_results_whole(
    tmp_path, monkeypatch, failure, raised, method, failing_call
):
    out = tmp_path / "out"
    results(tmp_path, ["a"]).write(out)
    before, second, calls, real = contents(out), results(tmp_path, ["b"]), [], getattr(Path, method)

    def failing(*arguments, **options):
        calls.append(arguments)
        if len(calls) == failing_call:
            raise failure
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(raised):
        second.write(out)
    assert contents(out) == before


def test_marks_added_by_hand_survive_a_rerun(tmp_path):
    results(tmp_path, ["a"]).write(tmp_path / "out")
    (tmp_path / "out/grades.csv").write_text("my marks")
    assert "grades-edited-1.csv" in results(tmp_path, ["a"]).write(tmp_path / "out")[0]
    assert results(tmp_path, ["a"]).write(tmp_path / "out") == []
    assert (tmp_path / "out/grades-edited-1.csv").read_text() == "my marks"
