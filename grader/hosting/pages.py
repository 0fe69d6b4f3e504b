"""What the server sends."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from grader.hosting.deadlines import in_words
from grader.hosting.desk import Visit
from grader.hosting.forms import FilledForm
from grader.hosting.work import LONGEST_ANSWER, Refusal
from grader.render.handouts import data_rows
from grader.sheets.writing import write_csv

_PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex, nofollow"}
_STATUS: dict[Refusal, int] = {"closed": 403, "conflict": 409, "too_long": 422, "failed": 503}


class Pages:
    def __init__(self, jinja: Environment):
        self._jinja = jinja

    def script(self) -> Response:
        script = self._jinja.get_template("homework.js").render()
        return Response(script, headers=_PRIVATE, media_type="text/javascript")

    def notice(self, status: int, headers: Mapping[str, str] | None = None) -> Response:
        page = self._jinja.get_template("homework-notice.html").render(code=status)
        return HTMLResponse(page, status, {**_PRIVATE, **(headers or {})})

    def work(self, visit: Visit, is_update: bool = False) -> Response:
        """An update is for the page's script, which has the story, data and plots already."""
        paper, work, outcome = visit.paper, visit.work, visit.outcome
        if visit.feedback and not outcome.refused and not is_update:
            return HTMLResponse(visit.feedback, headers=_PRIVATE)
        due = work.settings.due_for(work.extension)
        page = self._jinja.get_template("homework.html").render(
            handout=paper.handout,
            form=FilledForm(paper, work, outcome),
            is_open=work.is_open,
            due=due and in_words(due),
            is_extended=due == work.extension,
            is_released=bool(work.settings.released),
            has_feedback=visit.feedback is not None,
            checks=work.settings.checks if paper.keys else 0,
            longest_answer=LONGEST_ANSWER,
            is_update=is_update,
        )
        return HTMLResponse(
            page, max(map(_STATUS.__getitem__, outcome.refused.values()), default=200), _PRIVATE
        )

    def data(self, visit: Visit, problem_id: str) -> Response:
        """Only the data that the page prints."""
        printed = {view.problem.id: view.problem for view in visit.paper.handout.views if view.rows}
        if (problem := printed.get(problem_id)) is None:
            raise HTTPException(404)
        with TemporaryDirectory() as folder:
            write_csv(path := Path(folder, "data.csv"), data_rows(problem))
            content = path.read_bytes()
        headers = {**_PRIVATE, "Content-Disposition": 'attachment; filename="data.csv"'}
        return Response(content, headers=headers, media_type="text/csv")
