"""Disarms the sites' client libraries inside a solution: they send nothing, and read our text."""

from __future__ import annotations

import json
import os
import sys
from importlib.machinery import ModuleSpec
from typing import TYPE_CHECKING, Any, NoReturn

from aocrun.common.protocol import CLIENTS, Request
from aocrun.worker.process.import_hooks import after_import
from aocrun.worker.process.temporary import temporary_file

if TYPE_CHECKING:
    from pathlib import Path


class Guard:
    """An import hook, so that a solution which imports neither library pays nothing."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.text_taken = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return after_import(name, self.disarm) if name in CLIENTS else None

    def disarm(self, module: Any) -> None:
        """A user's own file of the same name is left alone."""
        if module.__name__ == "aocd" and "models" in vars(module):
            self.disarm_aocd(module)
        elif module.__name__ == "ecd" and "_impl" in vars(module):
            self.disarm_ecd(module)

    def take_text(self, *puzzle: int) -> str:
        """`puzzle` is the event and the number that the solution asks for, if it says."""
        if puzzle and self.request.for_clients.day not in (None, list(puzzle)):
            name = "/".join(map(str, puzzle))
            raise RuntimeError(f"aoc did not give this process the input of {name}")
        self.text_taken = True
        return self.request.text

    def disarm_ecd(self, ecd: Any) -> None:
        def get_inputs(*, quest: int, event: int, seed: object = None) -> dict[str, str]:
            own = {str(part): text for part, text in self.request.for_clients.part_texts}
            return dict.fromkeys("123", self.take_text(event, quest)) | own

        ecd.submit, ecd.get_inputs = send_nothing, get_inputs
        ecd._impl.get_token = ecd._impl.get_http = refuse_request
        ecd._impl.get_quest_and_event = lambda: (self.request.for_clients.day or [0, 0])[::-1]

    def disarm_aocd(self, aocd: Any) -> None:
        models = aocd.models
        aocd.submit = aocd._impartial_submit = aocd.post.submit = send_nothing
        models.Puzzle._submit = send_nothing
        if hasattr(aocd.utils, "http"):
            aocd.utils.http.get = aocd.utils.http.post = refuse_request

        def unsolved(*_: object, **__: object) -> NoReturn:
            raise aocd.exceptions.PuzzleUnsolvedError

        def nobody(*_: object, **__: object) -> Any:
            return models.User("none")

        models.Puzzle._get_answer = unsolved
        models.User.id = "nobody"
        models.default_user = aocd.get.default_user = models.User.from_id = nobody
        self.stock(models.Puzzle)
        if self.request.for_clients.day is not None:
            year, day = self.request.for_clients.day
            aocd.get.current_day, aocd.get.most_recent_year = lambda: day, lambda: year
            aocd.get_day_and_year = lambda: (day, year)
        else:
            aocd.get_day_and_year = lambda: (None, None)
            aocd.data = self.take_text()
        sys.modules["aocd"] = aocd  # old versions put a stand-in there

    def stock(self, puzzles: Any) -> None:
        """Give aocd's class `Puzzle` what it would have downloaded."""
        read_title = getattr(puzzles.title, "func", None) or puzzles.title.fget

        def title(puzzle: Any) -> Any:
            return read_title(puzzle) if self.page_paths(puzzle) else f"Day {puzzle.day}"

        puzzles.input_data = property(self.input_of)
        puzzles.input_data_path = property(self.input_path, lambda *_: None)
        puzzles.title = property(title)
        puzzles._get_prose = lambda puzzle, **_: self.page_of(puzzle)

    def input_of(self, puzzle: Any) -> str:
        return self.take_text(puzzle.year, puzzle.day)

    def input_path(self, puzzle: Any) -> Path:
        from pathlib import Path

        if "copy" not in vars(puzzle):
            puzzle.copy = temporary_file((self.input_of(puzzle) + "\n").encode("utf-8", "replace"))
        return Path(puzzle.copy)

    def page_paths(self, puzzle: Any) -> list[Path]:
        """Our saved page, and then the library's own, the fullest first."""
        from pathlib import Path

        year, day = puzzle.year, f"{puzzle.day:02}"
        ours = Path(self.request.root, ".aoc/pages").glob(f"aoc{year}_day{day}.json")
        theirs = Path("~/.config/aocd").expanduser().glob(f"*/{year}_{day}_prose.?.html")
        return [*ours, *sorted(theirs, key=lambda path: path.name, reverse=True)]

    def page_of(self, puzzle: Any) -> str:
        for path in self.page_paths(puzzle):
            with open(path, encoding="utf-8") as file:
                html: str = json.load(file)["html"] if file.name.endswith("json") else file.read()
            return html
        raise RuntimeError(
            "a solution cannot download the puzzle's page. "
            f"`aoc read {puzzle.year} {puzzle.day}` saves it."
        )


def install(request: Request) -> None:
    sys.meta_path.insert(0, Guard(request))
    if request.params:
        os.environ["AOCD_EXTRA"] = json.dumps(request.params)


def text_was_taken() -> bool:
    return any(isinstance(finder, Guard) and finder.text_taken for finder in sys.meta_path)


def send_nothing(*_: object, **__: object) -> None:
    print("aoc: the solution's own submit sent nothing. Use `aoc submit`.", file=sys.stderr)


def refuse_request(*_: object, **__: object) -> NoReturn:
    raise RuntimeError("A solution has no token, and cannot reach the puzzle's site.")
