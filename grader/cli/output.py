"""What commands tell the person at the terminal."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from math import ceil
from pathlib import Path
from typing import Any


def progress(items: Sequence[Any], step: str) -> Iterable[Any]:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would make it unsafe to fork workers
    # A log file wants far fewer updates than a terminal.
    every = ceil(len(items) / (100 if sys.stderr.isatty() else 10))
    # Students are done a batch at a time, so a rate or a forecast would mislead.
    shape = "{l_bar}{bar}| {n_fmt}/{total_fmt} students [{elapsed}]"
    return tqdm(items, desc=step, bar_format=shape, delay=1, mininterval=0, miniters=every, leave=False)


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)


def waiting_for(folder: Path) -> AbstractContextManager[None]:
    """Keeps other runs out of the folder, from before it is read until it is written."""
    from grader.sheets.transaction import locked

    return locked(folder, on_wait=lambda: print_notes([f"waiting for another run to finish with {folder}."]))


def as_argument(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


def announce(address: str, opens_browser: bool) -> None:
    import webbrowser
    from threading import Thread

    print(f"Open {address} in a browser. Press Ctrl-C to stop.", flush=True)
    if opens_browser and sys.stdout.isatty():
        # Some browsers return only when they are closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
