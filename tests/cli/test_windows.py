"""What Windows leaves to the program."""

import ctypes
import sys
from pathlib import Path
from types import SimpleNamespace

from exports import RIGHT, homework, plain, save, scores
from reviewing import fill_in

from grader.cli.closing import finishing_on_close


def test_wildcards_are_expanded(run):
    Path("in [1]").mkdir()
    for name in "ab":
        save(plain({name: [f"see {name}", *RIGHT[1:]]}), f"in [1]/{name}.csv")
    run("grade", homework(), "in [1]/*.csv")
    run("review", "results", "--export", "marked")
    fill_in("marked/hw-slope.xlsx", lambda row: 0.5)
    Path("marked/~$hw-slope.xlsx").write_text("Excel has it open")
    run("review", "results", "--take-in", "marked/*.xlsx")
    assert scores() == {"a": 2.5, "b": 2.5}
    assert "*.xls: the file cannot be read" in run("grade", "results", "*.xls").err


def test_closing_the_console_waits_for_the_files(monkeypatch):
    handlers, finished = [], []
    kernel = SimpleNamespace(
        SetConsoleCtrlHandler=lambda handler, add: (handlers.append if add else handlers.remove)(handler)
    )
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(sys, "platform", "win32")
    ctrl_c, close = 0, 2
    with finishing_on_close(lambda: finished.append(True)):
        assert (handlers[0](ctrl_c), finished) == (0, [])
        assert (handlers[0](close), finished) == (0, [True])
    assert not handlers
