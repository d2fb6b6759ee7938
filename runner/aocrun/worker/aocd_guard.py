"""Disarms advent-of-code-data if a solution imports it: it sends nothing, and reads our text."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, NoReturn


class Guard:
    """An import hook, so that a solution which never imports the library pays nothing."""

    def __init__(self, text: str | None, day: list[int] | None) -> None:
        self.text, self.day = text, day
        self.text_taken = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "aocd" else None
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_disarm(module: Any) -> None:
            execute(module)
            if hasattr(module, "models"):  # else it is the user's own file of that name
                self.disarm(module)

        spec.loader.exec_module = execute_and_disarm  # type: ignore[method-assign]
        return spec

    def disarm(self, aocd: Any) -> None:
        models = aocd.models
        aocd.submit = aocd._impartial_submit = aocd.post.submit = send_nothing
        models.Puzzle._submit = send_nothing
        if hasattr(aocd.utils, "http"):
            aocd.utils.http.get = aocd.utils.http.post = refuse_request

        def unsolved(*_: object, **__: object) -> NoReturn:
            raise aocd.exceptions.PuzzleUnsolvedError

        models.Puzzle._get_answer = unsolved
        models.Puzzle.input_data = property(lambda puzzle: self.input_of(puzzle.year, puzzle.day))
        models.User.id = "nobody"
        models.default_user = aocd.get.default_user = lambda: models.User("none")
        if self.day is not None:
            year, day = self.day
            aocd.get_day_and_year = lambda: (day, year)
            aocd.get.current_day, aocd.get.most_recent_year = lambda: day, lambda: year
        elif self.text is not None:
            aocd.data, self.text_taken = self.text, True
        sys.modules["aocd"] = aocd  # old versions put a stand-in there

    def input_of(self, year: int, day: int) -> str:
        if self.text is None or self.day not in (None, [year, day]):
            raise RuntimeError(f"aoc did not give this process the input of {year} day {day}")
        self.text_taken = True
        return self.text


def install(text: str | None, day: list[int] | None) -> None:
    sys.meta_path.insert(0, Guard(text, day))


def text_was_taken() -> bool:
    return any(isinstance(finder, Guard) and finder.text_taken for finder in sys.meta_path)


def send_nothing(*_: object, **__: object) -> None:
    print("aoc: the solution's own submit sent nothing. Use `aoc submit`.", file=sys.stderr)


def refuse_request(*_: object, **__: object) -> NoReturn:
    raise RuntimeError("advent-of-code-data cannot reach the site from inside a solution")
