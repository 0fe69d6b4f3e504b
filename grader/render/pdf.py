"""Handouts as PDF, through Typst. Everything that a user wrote reaches it as data, never as markup."""

import json
from base64 import b64decode
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from jinja2 import Environment

from grader.errors import Fault, InputError
from grader.render.figures import Shape
from grader.render.handouts import Handout
from grader.render.output import Output
from grader.render.plot import Frame
from grader.render.templates import macros
from grader.render.views import Exhibit, Item, ProblemView
from grader.spec.prose import markdown
from grader.spec.records import Assignment, Problem

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


def require_typst(folder: Path) -> None:
    if find_spec("typst") is None:
        remedy = 'Install grader with its pdf extra, as in: pip install ".[pdf]".'
        raise InputError(Fault(folder, "", "PDFs need the typst package", remedy))


class Printer:
    def __init__(self, jinja: Environment, assignment: Assignment):
        import typst

        assert jinja.loader is not None
        self._words, self._figure_words = macros(jinja, "prompts.txt"), macros(jinja, "figures.txt")
        self._title, self._printed = assignment.title, list[dict[str, Any]]()
        self._images = {
            source: position
            for position, source in enumerate(
                dict.fromkeys(
                    address for problem in assignment.problems for address in problem.images.values()
                )
            )
        }
        self._folder = TemporaryDirectory()  # removed along with this printer
        main = Path(self._folder.name, "main.typ")
        main.write_text(jinja.loader.get_source(jinja, "handout.typ")[0], encoding="utf-8")
        for address, position in self._images.items():
            main.with_name(f"image{position}").write_bytes(_decoded(address))
        self._typst, self._compiler = typst, typst.Compiler(main)

    def one(self, handout: Handout) -> bytes:
        self._printed.append(
            {
                "title": handout.assignment.title,
                "holder": str(self._words.holder(handout)),
                "problems": [self._problem(view, handout.assignment) for view in handout.views],
            }
        )
        return self._compile(self._printed[-1:])

    def everyone(self) -> bytes:
        """Every handout so far, each starting on a new page."""
        return self._compile(self._printed)

    def _compile(self, handouts: list[dict[str, Any]]) -> bytes:
        try:
            pdf = self._compiler.compile(sys_inputs={"handouts": json.dumps(handouts)})
        except self._typst.TypstError as error:
            remedy = "Check the problem's images, and handout.typ if you changed it."
            raise InputError(Fault(self._title, "", f"the PDF could not be made ({error})", remedy)) from None
        assert isinstance(pdf, bytes)
        return pdf

    def _problem(self, view: ProblemView, assignment: Assignment) -> dict[str, Any]:
        problem, plot = view.problem, view.scatter
        return {
            "title": problem.title if assignment.qualified else "",
            "story": self._prose(view.story, problem),
            "simulated": str(self._words.simulated(problem)),
            "labels": [problem.x.label, problem.y.label],
            "rows": view.rows,
            "given": [f"{name.text} = {value.text}" for name, value in view.given],
            "plot": plot and _plot(plot, plot.points, [problem.x.label, problem.y.label]),
            "exhibits": [self._exhibit(each, problem) for each in view.shows],
            "questions": [self._item(each, f"{problem.id}." * assignment.qualified) for each in view.items],
        }

    def _item(self, item: Item, prefix: str) -> dict[str, Any]:
        problem, question, grid = item.view.problem, item.question, item.grid
        return {
            "id": prefix + item.id,
            "prompt": self._prose(item.prompt, problem) if question.own_prompt else _leaf(item.prompt),
            "note": f"{item.precision} {self._words.worth(item.points)}",
            "form": question.form.value,
            "options": item.parts[0].options,
            "exhibits": [self._exhibit(each, problem) for each in item.shows],
            "grid": grid
            and {
                "headings": grid.headings,
                "rows": [
                    (start, [each and each.question.id for each in cells]) for start, cells in grid.rows
                ],
            },
        }

    def _exhibit(self, exhibit: Exhibit, problem: Problem) -> dict[str, Any]:
        words = self._figure_words
        if isinstance(exhibit, Output):
            rows = [words.output_headings, *exhibit.rows]
            return {"rows": rows, "caption": str(words.output_foot(exhibit))}
        labels = [str(label(exhibit, problem)) for label in (words.x_label, words.y_label)]
        plot = _plot(exhibit.frame, exhibit.points, labels, exhibit.shapes)
        return {"plot": plot, "caption": str(words.caption(exhibit, problem))}

    def _prose(self, text: str, problem: Problem) -> dict[str, Any]:
        from markdown_it.tree import SyntaxTreeNode

        def plain(node: "SyntaxTreeNode") -> dict[str, Any]:
            if node.type == "image":
                return _leaf(f"image{self._images[problem.images[str(node.attrs['src'])]]}", "image")
            if node.children or node.is_root or node.is_nested:
                return {"kind": node.type, "text": "", "children": [plain(child) for child in node.children]}
            return _leaf(node.content, node.type)

        return plain(SyntaxTreeNode(markdown().parse(text)))


def _plot(
    frame: Frame, points: list[list[float]], labels: list[str], shapes: Sequence[Shape] = ()
) -> dict[str, Any]:
    geometry = {key: getattr(frame, key) for key in ("width", "height", "x", "y", "x_ticks", "y_ticks")}
    return geometry | {"points": points, "labels": labels, "shapes": shapes}


def _leaf(text: str, kind: str = "text") -> dict[str, Any]:
    return {"kind": kind, "text": text, "children": []}


def _decoded(address: str) -> bytes:
    return b64decode(address.partition(",")[2])
