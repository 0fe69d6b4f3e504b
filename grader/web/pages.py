"""The pages. Everything that a student has typed is in the address, so the server keeps nothing."""

import re
import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import Environment
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from grader.errors import Fault, InputError
from grader.practice.exercise import Exercise, Help, Step
from grader.practice.own_problem import FIELDS, MOST_POINTS, STATISTICS, own_problem, problem_file
from grader.render.notation import symbol_of
from grader.render.templates import macros
from grader.render.views import Item
from grader.spec.asks import ASKS
from grader.spec.records import Problem
from grader.web.picture import picture, revealed
from grader.web.readings import after_choice, readings_of

_HELPS = {str(level.value): level for level in Help}


class Pages:
    """The handlers run one at a time on the event loop, so the markers' memories need no locks."""

    def __init__(self, problems: Sequence[Problem], jinja: Environment):
        self._jinja = jinja
        self._exercises = {problem.id: Exercise(problem, jinja) for problem in problems}
        self._variant = lru_cache(maxsize=128)(Exercise.variant)
        self._own = lru_cache(maxsize=32)(lambda text: Exercise(own_problem(text), jinja))

    def render(self, template: str, status: int = 200, **context: Any) -> Response:
        return HTMLResponse(self._jinja.get_template(template).render(context), status)

    async def home(self, request: Request) -> Response:
        return self.render("home.html", problems=[each.problem for each in self._exercises.values()])

    async def script(self, request: Request) -> Response:
        return Response(self._jinja.get_template("practice.js").render(), media_type="text/javascript")

    async def practice(self, request: Request) -> Response:
        original = self._exercises.get(request.path_params["problem"])
        if original is None:
            raise HTTPException(404)
        return self._work(request, original, [])

    async def own_form(self, request: Request, faults: Sequence[Fault] = ()) -> Response:
        query = request.query_params
        readings, trouble = readings_of(query)
        faults = faults or (trouble.faults if trouble else ())
        return self.render(
            "own.html",
            400 if faults else 200,
            faults=faults,
            reading=readings[0] if readings and not trouble else None,
            doubt=trouble.faults[0] if trouble else None,
            choices=readings if trouble else [],
            fields={name: query.get(name, "") for name in FIELDS},
            chosen=query.getlist("ask") if query else ["slope", "intercept", "r", "r_squared"],
            statistics={name: symbol_of(name).text for name in STATISTICS},
            asks=ASKS,
            answers=self._answers_so_far(query),
            most_points=MOST_POINTS,
        )

    def _answers_so_far(self, query: QueryParams) -> dict[str, str]:
        try:
            problem = self._own(_own_file(query)).problem
        except InputError:
            return {
                name.removeprefix("was-"): text for name, text in query.items() if name.startswith("was-")
            }
        return {each.id: text for each, text in zip(problem.questions, _typed(query, problem), strict=True)}

    async def own_choice(self, request: Request) -> Response:
        """Back to the form, or from the questions back to the questions."""
        query = request.query_params
        page, anchor = ("/own/work", "") if query.get("swap") == "work" else ("/own", "#read")
        return RedirectResponse(f"{page}?{after_choice(query)}{anchor}", 303)

    async def own_work(self, request: Request) -> Response:
        query = request.query_params
        try:
            text = _own_file(query)
            exercise = self._own(text)
        except InputError as error:
            return await self.own_form(request, error.faults)
        if "download" in query:
            attachment = {"Content-Disposition": 'attachment; filename="my-problem.yaml"'}
            return Response(text, media_type="application/yaml", headers=attachment)
        kept = [(name, value) for name, value in query.multi_items() if name in (*FIELDS, "ask") and value]
        return self._work(request, exercise, kept)

    def _work(self, request: Request, original: Exercise, own_fields: list[tuple[str, str]]) -> Response:
        query, exercise = request.query_params, original
        address = f"{quote(request.scope['path'])}?{urlencode(own_fields)}".removesuffix("?")
        numbers = query.get("numbers", "")
        if numbers and not (original.can_vary and re.fullmatch(r"new|\d{1,9}", numbers)):
            raise HTTPException(404)
        with_numbers = f"{address}{'&' if own_fields else '?'}numbers="
        if numbers == "new":
            return RedirectResponse(with_numbers + str(secrets.randbelow(10**6)), 303)
        try:
            exercise = self._variant(original, numbers) if numbers else original
        except InputError:
            raise HTTPException(422) from None

        view, fields = exercise.view, _field_numbers(exercise.problem)
        helps = [_help(query.getlist(f"help{fields[each.item.parts[0].index]}")) for each in view.questions]
        typed = _typed(query, exercise.problem)
        steps = exercise.check(typed, helps)
        questions = (
            _question(
                item,
                tuple((steps[each.index], typed[each.index]) for each in item.parts),
                frozenset(each.name for each in revealed(item, steps)),
            )
            for item in view.items
        )
        wants_picture = "picture" in query
        return self.render(
            "practice.html",
            view=view,
            steps=steps,
            fields=fields,
            questions=questions,
            picture=picture(exercise, steps, wants_picture),
            hidden=[
                *own_fields,
                *[("numbers", numbers)] * bool(numbers),
                *[("picture", "1")] * wants_picture,
            ],
            original=address if numbers else None,
            new_numbers=with_numbers + "new" if original.can_vary else None,
            own=urlencode(own_fields),
            reading=next(iter(readings_of(query)[0]), None) if own_fields and not numbers else None,
        )


@lru_cache(maxsize=256)  # a check leaves most questions as they were
def _question(item: Item, answers: tuple[tuple[Step, str], ...], shown: frozenset[str]) -> Any:
    steps, texts = zip(*answers, strict=True)
    fields, indices = _field_numbers(item.view.problem), [each.index for each in item.parts]
    return macros(item.view.jinja, "practice-question.html").question(
        item,
        steps,
        revealed=[each for each in item.reveals if each.name in shown] if shown else [],
        field=fields[indices[0]],
        names={at: f"a{fields[at]}" for at in indices},
        typed=dict(zip(indices, texts, strict=True)),
    )


def _own_file(query: QueryParams) -> str:
    return problem_file(query, [ask for ask in query.getlist("ask") if ask in ASKS])


@lru_cache(maxsize=128)
def _field_numbers(problem: Problem) -> list[int]:
    """Optional questions are numbered last, so that adding one does not spoil a bookmark."""
    ranked = sorted(problem.questions, key=lambda each: each.is_optional)
    return [ranked.index(each) + 1 for each in problem.questions]


def _typed(query: QueryParams, problem: Problem) -> list[str]:
    """An answer comes back under its question's id after the student has changed their own problem."""
    return [
        "; ".join(query.getlist(f"a{field}") or query.getlist(f"was-{each.id}")).strip()
        for field, each in zip(_field_numbers(problem), problem.questions, strict=True)
    ]


def _help(levels: Sequence[str]) -> Help:
    """The page sends the stage reached, and the button that was pressed sends the next."""
    try:
        return max((_HELPS[level] for level in levels), default=Help.NONE)
    except KeyError:
        raise HTTPException(400) from None
