"""Routes, and the guards that every request passes."""

from collections.abc import Sequence

from jinja2 import Environment
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from grader.spec.records import Problem
from grader.web.pages import Pages

LONGEST_ADDRESS = 60_000


def create_app(problems: Sequence[Problem], jinja: Environment, hosts: Sequence[str] = ("*",)) -> Starlette:
    pages = Pages(problems, jinja)

    async def refusal(request: Request, error: Exception) -> Response:
        status = error.status_code if isinstance(error, HTTPException) else 500
        return pages.render("refusal.html", status, code=status)

    def limit_size(app: ASGIApp) -> ASGIApp:
        async def limited(scope: Scope, receive: Receive, send: Send) -> None:
            is_too_long = len(scope.get("query_string", b"")) + len(scope.get("path", "")) > LONGEST_ADDRESS
            await (pages.render("refusal.html", 414, code=414) if is_too_long else app)(scope, receive, send)

        return limited

    routes = [
        Route("/", pages.home),
        Route("/practice.js", pages.script),
        Route("/problem/{problem}", pages.practice),
        Route("/own", pages.own_form),
        Route("/own/choose", pages.own_choice),
        Route("/own/work", pages.own_work),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts), Middleware(limit_size)],
        exception_handlers={HTTPException: refusal, Exception: refusal},
    )
