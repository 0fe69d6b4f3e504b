"""The homework's server. It has no practice pages, and no address names a file."""

import logging
import re
from datetime import UTC, datetime

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from jinja2 import Environment
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from grader.errors import InputError
from grader.hosting.database import Database
from grader.hosting.desk import Desk, UnknownLink, Visit
from grader.hosting.forms import read_form
from grader.hosting.limits import Allowance, read_body
from grader.hosting.live_set import LiveSet
from grader.hosting.pages import Pages
from grader.variants.problem_set import ProblemSet

_TOKEN = re.compile("[0-9a-f]{32}")


def create_app(issued: ProblemSet, database: Database, jinja: Environment) -> Starlette:
    site = _Site(Desk(LiveSet(issued, jinja), database, jinja), Pages(jinja))
    troubles = (HTTPException, InputError, ClientDisconnect, Exception)
    return Starlette(
        routes=[Route("/{path:path}", site.respond, methods=["GET", "POST"])],
        exception_handlers=dict.fromkeys(troubles, site.refuse),
    )


class _Site:
    def __init__(self, desk: Desk, pages: Pages):
        self._desk, self._pages, self._allowance = desk, pages, Allowance()
        # Checks wait in a queue of their own, so saves pass them. Python runs one thread at a time anyway.
        self._saving, self._marking = CapacityLimiter(2), CapacityLimiter(1)

    async def respond(self, request: Request) -> Response:
        """Only the last part of an address counts, so a proxy may serve us under any prefix."""
        last = request.path_params["path"].rstrip("/").rpartition("/")[2]
        if last == "homework.js":
            return self._pages.script()
        if not last:
            return self._pages.notice(200)
        try:
            if not _TOKEN.fullmatch(last):
                raise UnknownLink
            self._allowance.spend(last)
            return await (self._post if request.method == "POST" else self._get)(request, last)
        except UnknownLink:
            self._allowance.spend_as_unknown(last)
            raise HTTPException(404) from None

    async def _get(self, request: Request, token: str) -> Response:
        now, query = datetime.now(UTC), request.query_params

        def page() -> Response:
            visit = self._desk.open(token, now)
            return self._pages.data(visit, query["data"]) if "data" in query else self._pages.work(visit)

        return await run_sync(page, limiter=self._saving)

    async def _post(self, request: Request, token: str) -> Response:
        body = await read_body(request)
        now, is_update = datetime.now(UTC), "update" in request.query_params

        def save() -> tuple[Visit, list[str]]:
            visit = self._desk.open(token, now)
            sent = read_form(body, visit.paper, visit.work)
            return self._desk.save(visit, sent), sent.to_check

        visit, to_check = await run_sync(save, limiter=self._saving)
        if to_check:
            visit = await run_sync(self._desk.check, visit, to_check, limiter=self._marking)
        return self._pages.work(visit, is_update)

    async def refuse(self, request: Request, error: Exception) -> Response:
        """The cause may name a file or a student, so only the instructor's terminal gets it."""
        if isinstance(error, InputError):
            logging.getLogger(__name__).error("%s", error)
        if isinstance(error, HTTPException):
            return self._pages.notice(error.status_code, error.headers)
        return self._pages.notice(503)
