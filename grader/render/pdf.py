"""Handouts as PDF, through Typst. Everything that a user wrote reaches it as data, never as markup."""

import json
from base64 import b64decode
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from jinja2 import Environment

from grader.errors import Fault, InputError
from grader.render.handouts import Handout
from grader.render.templates import macros
from grader.render.views import ProblemView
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
        self._words = macros(jinja, "prompts.txt")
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
            "plot": plot
            and {
                key: getattr(plot, key)
                for key in ("width", "height", "x", "y", "x_ticks", "y_ticks", "points")
            },
            "questions": [
                {
                    "id": f"{problem.id}.{each.question.id}" if assignment.qualified else each.question.id,
                    "prompt": self._prose(each.prompt, problem)
                    if each.question.prompt
                    else _leaf(each.prompt),
                    "note": f"{each.precision} {self._words.worth(each.question.points)}",
                }
                for each in view.questions
            ],
        }

    def _prose(self, text: str, problem: Problem) -> dict[str, Any]:
        from markdown_it.tree import SyntaxTreeNode

        def plain(node: "SyntaxTreeNode") -> dict[str, Any]:
            if node.type == "image":
                return _leaf(f"image{self._images[problem.images[str(node.attrs['src'])]]}", "image")
            if node.children or node.is_root or node.is_nested:
                return {"kind": node.type, "text": "", "children": [plain(child) for child in node.children]}
            return _leaf(node.content, node.type)

        return plain(SyntaxTreeNode(markdown().parse(text)))


def _leaf(text: str, kind: str = "text") -> dict[str, Any]:
    return {"kind": kind, "text": text, "children": []}


def _decoded(address: str) -> bytes:
    return b64decode(address.partition(",")[2])
