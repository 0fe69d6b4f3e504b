"""The routes of the instructor's page."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from grader.errors import InputError
from grader.render.templates import BUILT_IN, environment
from grader.review.actions import ACTIONS, act
from grader.review.desk import Refusal
from grader.review.downloads import FROM_THE_FOLDER, file_for
from grader.review.office import Form, Office
from grader.review.pages import PAGES, common
from grader.sheets.files import MEGABYTE, too_large
from grader.sheets.tables import SHEET_LIMIT

_LONGEST_FORM = 20 * MEGABYTE


def create_app(office: Office) -> Starlette:
    jinja = environment()

    def guarded(work: Callable[[], Response], refuse: Callable[[str], Response]) -> Response:
        """One request at a time, and whatever goes wrong is said on the page."""
        with office.lock:
            try:
                return work()
            except (InputError, Refusal) as error:
                return refuse(office.tray.tidy(str(error)))
            except OSError as error:
                return refuse(office.tray.tidy(f"{error.filename or 'A file'}: {error.strerror}."))
            except Exception:
                logging.getLogger(__name__).exception("grader failed")
                return refuse("grader failed; the terminal has the details. Saved decisions are safe.")
            finally:
                office.steps.now = ""

    def refusal_page(request: Request, message: str) -> Response:
        template = jinja.get_template("review-refusal.html")
        return HTMLResponse(template.render(message=message, root=request.scope["root_path"]), 409)

    def refusal(message: str) -> Response:
        return JSONResponse({"error": message}, 409)

    def home(request: Request) -> Response:
        return RedirectResponse("homework" if office.unclear else "class" if office.desk else "start")

    def page(request: Request) -> Response:
        name, query = request.path_params["name"], Form(request.scope["query_string"])

        def shown() -> Response:
            if name not in PAGES:
                raise Refusal("There is no such page.")
            facts = PAGES[name](office, query)
            return HTMLResponse(
                jinja.get_template(f"review-{name}.html").render(common(office, query) | facts)
            )

        return guarded(shown, partial(refusal_page, request))

    async def action(request: Request) -> Response:
        name, body = request.path_params["name"], bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > _LONGEST_FORM:
                return refusal("That is too much to save at once.")
        if name not in ACTIONS:
            return refusal("There is no such action.")
        form = Form(bytes(body))
        return await run_in_threadpool(
            guarded, lambda: JSONResponse(act(office, name, form)._asdict()), refusal
        )

    async def upload(request: Request) -> Response:
        path = office.tray.place_for(request.query_params.get("name", ""))
        try:
            with path.open("wb") as file:
                async for chunk in request.stream():
                    if file.tell() + len(chunk) > SHEET_LIMIT:
                        return refusal(str(too_large(Path(path.name), SHEET_LIMIT)))
                    file.write(chunk)
        except OSError as error:
            return refusal(f"{path.name} could not be taken in ({error.strerror}).")
        return JSONResponse({"ticket": office.tray.ticket_for(path)})

    def download(request: Request) -> Response:
        name = request.path_params["name"]
        if name in FROM_THE_FOLDER:
            office.finish_writing()  # before taking the lock, so that deciding can go on
        return guarded(lambda: _sent(file_for(office, name)), partial(refusal_page, request))

    async def status(request: Request) -> Response:
        scribe = office.desk and office.desk.scribe
        if scribe:
            scribe.try_again()
        files = {"behind": scribe.is_behind, "trouble": scribe.trouble} if scribe else {}
        return JSONResponse({"step": office.steps.now, **files})

    return Starlette(
        routes=[
            Route("/", home),
            Route("/review.js", lambda _: FileResponse(BUILT_IN / "review.js", media_type="text/javascript")),
            Route("/status", status),
            Route("/upload", upload, methods=["POST"]),
            Route("/do/{name}", action, methods=["POST"]),
            Route("/files/{name:path}", download),
            Route("/{name}", page),
        ]
    )


def _sent(path: Path) -> Response:
    if path.suffix != ".html":
        return FileResponse(path, filename=path.name)
    # Even an instructor's own template gets no script, since a script here could read the secret.
    return FileResponse(path, headers={"Content-Security-Policy": "script-src 'none'"})
