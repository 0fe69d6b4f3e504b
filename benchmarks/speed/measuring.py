"""Timing whole commands and requests."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil

GRADER = [sys.executable, "-m", "grader"]
# An installed package has its bytecode, so a checkout may keep its own.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([str(each) for each in command], check=True, capture_output=True, env=_ENVIRONMENT)
    return time.perf_counter() - start


def seconds_and_megabytes(*command: object) -> tuple[float, float]:
    """The memory is the peak of all its processes together, sampled five times a second."""
    start, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen([str(each) for each in command], env=_ENVIRONMENT, **quiet) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                usages = [each.memory_full_info() for each in (process, *process.children(recursive=True))]
                # Linux can count once the pages that processes share.
                peak = max(peak, sum(getattr(usage, "pss", usage.rss) for usage in usages))
                process.wait(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e6


@contextmanager
def serving(spec: Path) -> Iterator[HTTPConnection]:
    command = [*GRADER, "serve", str(spec), "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=_ENVIRONMENT) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                yield connection
        finally:
            server.terminate()


def request_seconds(connection: HTTPConnection, address: str) -> float:
    start = time.perf_counter()
    connection.request("GET", address)
    response = connection.getresponse()
    response.read()
    assert response.status == 200, address
    return time.perf_counter() - start
