"""Starting the server."""

import socket
from collections.abc import Callable
from contextlib import suppress

from starlette.types import ASGIApp

from grader.errors import Fault, InputError

HOST, PORT = "127.0.0.1", 8000
_THIS_MACHINE = (HOST, "localhost")
_HEADERS = [
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("Referrer-Policy", "no-referrer"),
]
# A request this long is still read, so that it gets our own refusal.
_LONGEST_REQUEST = 2_000_000


def allowed_hosts(host: str) -> tuple[str, ...]:
    """On this machine alone, another site must not reach the pages under a name of its own."""
    return _THIS_MACHINE if host in _THIS_MACHINE else ("*",)


def address_of(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def serve(app: ASGIApp, host: str, port: int, ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `ready` is given the address once connections are accepted."""
    import uvicorn  # commands that only need an address should not wait for it

    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    except (OSError, OverflowError) as error:
        problem = f"the port is taken or cannot be used ({str(error).partition(' (while')[0]})"
        raise InputError(Fault(f"{host}:{port}", "", problem, "Choose another with --port.")) from None
    config = uvicorn.Config(
        app,
        http="h11",
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,  # addresses hold answers and private links
        headers=_HEADERS,
        h11_max_incomplete_event_size=_LONGEST_REQUEST,
    )
    with listener, suppress(KeyboardInterrupt):
        ready(address_of(host, listener.getsockname()[1]))
        uvicorn.Server(config).run([listener])
