"""Finishing a job when the terminal is closed."""

import ctypes
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CLOSE_EVENT = 2  # those after it are logging off and shutting down


@contextmanager
def finishing_on_close(finish: Callable[[], None]) -> Iterator[None]:
    """Where closing sends a signal, it acts as Ctrl-C does. Windows only waits for a handler of its own."""
    for name in {"SIGTERM", "SIGHUP", "SIGBREAK"} & set(dir(signal)):
        signal.signal(getattr(signal, name), signal.default_int_handler)
    if sys.platform == "win32":

        def handle(event: int) -> bool:
            if event >= _CLOSE_EVENT:
                finish()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
