"""The self-check in a terminal."""

import io
import secrets
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from jinja2 import Environment

from grader.marking.records import Verdict
from grader.practice.exercise import Exercise, Help, Step
from grader.render.templates import macros
from grader.spec.records import Problem


class _Leave(Exception):
    """The student has finished, or wants new numbers."""


class Session:
    def __init__(self, jinja: Environment):
        self._jinja, self._words = jinja, macros(jinja, "terminal.txt")
        sys.stdin = sys.stdin or io.StringIO()
        self._is_person = sys.stdin.isatty()
        if self._is_person:
            with suppress(ImportError):  # Windows edits lines without it
                import_module("readline")
        self._unread: list[str] = []
        self._wants_new = self._has_quit = False

    def run(self, problems: Sequence[Problem]) -> None:
        print(self._words.welcome())
        for problem in problems:
            original = Exercise(problem, self._jinja)
            self._work(original, original.can_vary)
            while self._wants_new:
                self._work(original.variant(secrets.token_hex(4)), can_vary=True)
            if self._has_quit:
                return

    def _work(self, exercise: Exercise, can_vary: bool) -> None:
        count = len(exercise.problem.questions)
        typed, helps = [""] * count, [Help.NONE] * count
        self._wants_new = False
        print(self._words.problem(exercise.view), end="")
        try:
            for position, prompt in enumerate(exercise.view.questions):
                print(self._words.question(prompt.item.number, prompt))
                self._ask(exercise, position, typed, helps, can_vary)
        except _Leave:
            pass
        if not self._wants_new:
            print(self._words.total(exercise.check(typed, helps)))

    def _ask(
        self, exercise: Exercise, position: int, typed: list[str], helps: list[Help], can_vary: bool
    ) -> None:
        while line := self._read():
            if line.casefold() == "new":
                self._wants_new = can_vary
                if can_vary:
                    raise _Leave
                print(self._words.no_new_numbers())
            elif line == "?":
                helps[position] = helps[position].next_for(exercise.problem.questions[position])
                print(self._words.help(exercise.check(typed, helps)[position]), end="")
            else:
                typed[position] = line
                step = exercise.check(typed, helps)[position]
                print(self._words.checked(step))
                if step.mark.reason.is_right or not self._stays(step):
                    return

    def _stays(self, step: Step) -> bool:
        """A person may try again. A pipe has a line for each question, unless it asks for help."""
        if self._is_person:
            print(self._words.try_again(step.mark.verdict is Verdict.REVIEW))
            return True
        self._unread.append(self._next_line())
        return self._unread[-1].strip() == "?"

    def _next_line(self) -> str:
        """The end of the input, and Ctrl-C, mean quit."""
        try:
            return self._unread.pop() if self._unread else input("> " if self._is_person else "")
        except (EOFError, KeyboardInterrupt):
            print(end="\n" * self._is_person)
            return "quit"

    def _read(self) -> str:
        line = self._next_line().strip()
        if line.casefold() == "quit":
            self._has_quit = True
            raise _Leave
        if not self._is_person:
            print(">", line)
        return line
