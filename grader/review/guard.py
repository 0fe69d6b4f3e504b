"""Letting in only the page that the command opened.

The secret is the first part of every address. It is in no cookie, since a browser sends those to every port
of the machine, and in no process's arguments, since other users can list those.
"""

import json
import secrets
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_REFUSAL = "This address does not open the page. Use the one that 'grader review' printed in the terminal."


class Guard:
    def __init__(self, app: ASGIApp):
        self._app, self.secret, self.visited = app, secrets.token_urlsafe(24), Event()

    def _admits(self, scope: Scope) -> bool:
        headers, (host, port) = Headers(scope=scope), scope["server"]
        own = {f"{name}:{port}".removesuffix(":80") for name in (host, "localhost")}
        home = f"http://{headers.get('host')}"
        given = scope["path"].removeprefix("/").partition("/")[0]
        return (
            secrets.compare_digest(given.encode(), self.secret.encode())
            and headers.get("host") in own
            and headers.get("origin", home if scope["method"] in ("GET", "HEAD") else "") == home
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Cache-Control"] = "no-store"
                headers["Cross-Origin-Resource-Policy"] = "same-origin"
            await send(message)

        if self._admits(scope):
            self.visited.set()
            await self._app({**scope, "root_path": f"/{self.secret}"}, receive, privately)
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, privately)


@contextmanager
def signpost(address: str) -> Iterator[str]:
    """The address of a file that leads on to this one, and that only this user can read."""
    # A browser in a sandbox sees neither the system's temporary folder nor hidden ones.
    with TemporaryDirectory(prefix="grader-review-", dir=Path.home(), ignore_cleanup_errors=True) as folder:
        page = Path(folder, "open.html")
        script = f"<script>location.replace({json.dumps(address)})</script>"
        page.write_text(f'<!doctype html><title>grader</title>{script}<a href="{escape(address)}">Open</a>')
        yield page.as_uri()


def open_privately(address: str, visited: Event) -> None:
    def open_and_wait() -> None:
        # If this fails, the address is in the terminal.
        with suppress(OSError), signpost(address) as page:
            Thread(target=webbrowser.open, args=[page], daemon=True).start()
            visited.wait()

    Thread(target=open_and_wait).start()
