import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def site():
    """The address of a real `grader serve`."""
    command = [sys.executable, "-m", "grader", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[1]
        finally:
            server.terminate()
