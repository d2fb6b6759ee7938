"""Disarms the sites' client libraries inside a solution: they send nothing, and read our text.

They are advent-of-code-data (`aocd`) and everybody-codes-data (`ecd`).
"""

from __future__ import annotations

import contextlib
import io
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

# It names a file to write in, by which a `command` shows its job that it has taken the input.
RECEIPT_VARIABLE = "_AOCRUN_RECEIPT"


def install(request: Request) -> None:
    """Have each client library disarmed as soon as this process imports it."""
    sys.meta_path.insert(0, Guard(request))
    if request.params:
        os.environ["AOCD_EXTRA"] = json.dumps(request.params)


def text_was_taken() -> bool:
    """Tell whether the solution has read its input through a client library."""
    return any(isinstance(finder, Guard) and finder.text_taken for finder in sys.meta_path)


class Guard:
    """Acts as an import hook, so that a solution which imports neither library pays nothing."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.day = request.for_clients.day  # the event and the number, if the puzzle has them
        self.text_taken = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return after_import(name, self.disarm) if name in CLIENTS else None

    def disarm(self, module: Any) -> None:
        """Disarm a library, but leave a user's own file of the same name alone."""
        if module.__name__ == "aocd" and "models" in vars(module):
            self.disarm_aocd(module)
        elif module.__name__ == "ecd" and "_impl" in vars(module):
            self.disarm_ecd(module)

    def take_text(self) -> str:
        """Return the job's input, and note that the solution has it."""
        self.text_taken = True
        if receipt := os.environ.get(RECEIPT_VARIABLE):
            with contextlib.suppress(OSError), io.FileIO(receipt, "a") as file:
                file.write(b".")
        return self.request.text

    def take_text_of(self, event: int, number: int) -> str:
        """Return the job's input, unless the solution asks for another puzzle's."""
        if self.day is not None and self.day != [event, number]:
            raise RuntimeError(f"aoc did not give this process the input of {event}/{number}")
        return self.take_text()

    def disarm_ecd(self, ecd: Any) -> None:
        def get_inputs(*, quest: int, event: int, seed: object = None) -> dict[str, str]:
            inputs = dict.fromkeys(("1", "2", "3"), self.take_text_of(event, quest))
            for part, text in self.request.for_clients.part_texts:
                inputs[str(part)] = text
            return inputs

        def get_quest_and_event() -> list[int]:
            event, quest = self.day or (0, 0)
            return [quest, event]

        ecd.submit = send_nothing
        ecd.get_inputs = get_inputs
        ecd._impl.get_token = refuse_request
        ecd._impl.get_http = refuse_request
        ecd._impl.get_quest_and_event = get_quest_and_event

    def disarm_aocd(self, aocd: Any) -> None:
        cut_off_aocd(aocd)
        self.stock_puzzles(aocd.models.Puzzle)
        if self.day is not None:
            year, day = self.day
            aocd.get.current_day = lambda: day
            aocd.get.most_recent_year = lambda: year
            aocd.get_day_and_year = lambda: (day, year)
        else:
            aocd.get_day_and_year = lambda: (None, None)
            aocd.data = self.take_text()
        sys.modules["aocd"] = aocd  # old versions put a stand-in there

    def stock_puzzles(self, puzzle_class: Any) -> None:
        """Give aocd's class `Puzzle` what it would have downloaded."""
        # It is a cached property or a plain one, by aocd's version.
        read_title = getattr(puzzle_class.title, "func", None) or puzzle_class.title.fget

        def title(puzzle: Any) -> Any:
            return read_title(puzzle) if self.page_paths(puzzle) else f"Day {puzzle.day}"

        def ignore_assignment(puzzle: Any, path: object) -> None:
            """Let `Puzzle.__init__` assign its own path, to no effect."""

        puzzle_class.input_data = property(self.input_of)
        puzzle_class.input_data_path = property(self.input_path, ignore_assignment)
        puzzle_class.title = property(title)
        puzzle_class._get_prose = lambda puzzle, **_: self.page_of(puzzle)

    def input_of(self, puzzle: Any) -> str:
        return self.take_text_of(puzzle.year, puzzle.day)

    def input_path(self, puzzle: Any) -> Path:
        """Return the path of a copy of the input, which is written at the first call."""
        from pathlib import Path

        if "copy" not in vars(puzzle):
            text = self.input_of(puzzle) + "\n"
            puzzle.copy = temporary_file(text.encode("utf-8", "replace"))
        return Path(puzzle.copy)

    def page_paths(self, puzzle: Any) -> list[Path]:
        """List our saved page, and then the library's own, the fullest first."""
        from pathlib import Path

        day = f"{puzzle.day:02}"
        ours = Path(self.request.root, ".aoc/pages").glob(f"aoc{puzzle.year}_day{day}.json")
        theirs = Path("~/.config/aocd").expanduser().glob(f"*/{puzzle.year}_{day}_prose.?.html")
        return [*ours, *sorted(theirs, key=lambda path: path.name, reverse=True)]

    def page_of(self, puzzle: Any) -> str:
        """Return the HTML of the best saved page."""
        paths = self.page_paths(puzzle)
        if not paths:
            raise RuntimeError(
                "a solution cannot download the puzzle's page. "
                f"`aoc read {puzzle.year} {puzzle.day}` saves it."
            )
        best = paths[0]
        with open(best, encoding="utf-8") as file:
            html: str = json.load(file)["html"] if best.suffix == ".json" else file.read()
        return html


def cut_off_aocd(aocd: Any) -> None:
    """Leave aocd no way to submit, to make a request, or to look up a user or an answer."""
    models = aocd.models

    def unsolved(*_: object, **__: object) -> NoReturn:
        raise aocd.exceptions.PuzzleUnsolvedError

    def nobody(*_: object, **__: object) -> Any:
        return models.User("none")

    aocd.submit = send_nothing
    aocd._impartial_submit = send_nothing
    aocd.post.submit = send_nothing
    models.Puzzle._submit = send_nothing

    if hasattr(aocd.utils, "http"):
        aocd.utils.http.get = refuse_request
        aocd.utils.http.post = refuse_request

    models.Puzzle._get_answer = unsolved
    models.User.id = "nobody"
    models.User.from_id = nobody
    models.default_user = nobody
    aocd.get.default_user = nobody


def send_nothing(*_: object, **__: object) -> None:
    print("aoc: the solution's own submit sent nothing. Use `aoc submit`.", file=sys.stderr)


def refuse_request(*_: object, **__: object) -> NoReturn:
    raise RuntimeError("A solution has no token, and cannot reach the puzzle's site.")
