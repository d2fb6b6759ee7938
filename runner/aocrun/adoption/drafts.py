"""Turns what the owner says of one day into keys of aoc.toml, to be tried and then saved."""

import os
import re
import shlex
from pathlib import Path
from typing import Any

import tomlkit

from aocrun.adoption.layout import Place, Rule, Rules, words_of
from aocrun.adoption.patterns import escaped
from aocrun.adoption.proposal import as_if
from aocrun.adoption.repo import Repo
from aocrun.adoption.shapes.reach import Reach
from aocrun.adoption.shapes.submitting import sign_of_submitting
from aocrun.core.model import Puzzle
from aocrun.files.formats import toml_key, toml_lines, toml_value
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text
from aocrun.workspace.discovery import source_of
from aocrun.workspace.root import Workspace

# As in `cd day04 && DAY=4 ./run < input.txt`. Standard input has the input anyway.
SHELL_LINE = r"(?:cd +(.+?) *(?:&&|;) *)?((?:\w+=(?:\"[^\"]*\"|'[^']*'|\S*) +)*)(.*?)(?: +< *\S+)?$"
NAMES_THE_DAY = r"\{(day|folder|stem|solution)"


class Draft(Repo):
    """The repo as it would be with these keys, in a puzzle's table or the layout of that index."""

    def __init__(self, workspace: Workspace, table: Puzzle | int, keys: dict[str, Any]) -> None:
        self.table, self.keys, self.path = table, keys, workspace.root / "aoc.toml"
        super().__init__(as_if(workspace, self.text()))

    @classmethod
    def for_layout(cls, repo: Repo, place: Place, keys: dict[str, Any]) -> "Draft | None":
        """None if every day would get this day's input or answers, or its own table would win."""
        ways = {"input": keys.get("input"), "command": {**keys, "input": ""}}
        follow = all(re.search(NAMES_THE_DAY, str(ways[key])) for key in ways.keys() & keys)
        fits = follow and place.layout.solution and not place.own.table.keys() & keys
        return cls(repo.workspace, repo.rules.layouts.index(place.layout), keys) if fits else None

    def text(self) -> str:
        text, keys = read_text(self.path) if self.path.exists() else "", self.keys
        document: Any = tomlkit.parse(text)
        if isinstance(self.table, int):
            table = document["layout"][self.table]
        elif (table := document.get("puzzle", {}).get(self.table.id)) is None:
            return "\n".join([text, f"[puzzle.{toml_key(self.table.id)}]", *toml_lines(keys), ""])
        table.update({key: tomlkit.value(toml_value(keys[key])) for key in keys})
        return tomlkit.dumps(document)

    def save(self) -> str:
        rewrite_text(self.path, self.text())
        whom = "all days of its layout" if isinstance(self.table, int) else self.table.label
        return "\n  ".join([f"\nWrote to aoc.toml, for {whom}:", *toml_lines(self.keys)])


def in_trial_order(repo: Repo) -> list[Place]:
    def rank(place: Place) -> tuple[bool, bool, Puzzle]:
        telling = 3 < place.puzzle.number < 10  # it is no part's number, and shows a leading 0
        return not repo.entry_at(place).input_path.is_file(), not telling, place.puzzle

    return sorted((place for place in repo.places.values() if not place.own.skip), key=rank)


def is_harmless(root: Path, place: Place) -> bool:
    paths = (root / path for path in place.files(root))
    return not any(sign_of_submitting(Reach(source_of(path), path, root)) for path in paths)


def for_any_day(text: str, place: Place) -> str:
    """With a placeholder for the day's folder, its file's name, its year and its number."""
    for field in ("{folder}", "{stem}"):
        if re.search("[0-9]", own := place.fill(field)) and not own.isdecimal():
            text = re.sub(rf"(?<![^\W_]){re.escape(own)}(?![^\W_])", field, text)
    text, day = text.replace(str(place.puzzle.event), "{year}"), place.puzzle.number
    # 12 does not show whether 4 is written 04. Within a name, it follows the solution's.
    padded = day > 9 and not text.isdecimal() and "{day:02}" in str(place.layout.solution)
    number = rf"(?<![0-9])(?<!part)(?<!python)(?<!day:)(0?){day}(?![0-9])"
    return re.sub(number, lambda found: "{day:02}" if found[1] or padded else "{day}", text)


def rules_for_file(path: str, puzzle: Puzzle) -> Rules:
    pattern = for_any_day(escaped(path), Place(puzzle, [""]))
    if "{day" not in pattern or not path.endswith(".py"):
        return Rules([], {puzzle: Rule(solution=escaped(path))})
    return Rules([Rule(solution=pattern, year=None if "{year}" in pattern else puzzle.event)], {})


def command_keys(reply: str, place: Place) -> dict[str, Any]:
    """`command`, `cwd` and `env`, for a line that runs this day in a shell at the root."""
    folder, variables, command = re.findall(SHELL_LINE, reply)[0]
    cwd = Path(os.path.relpath(folder.strip("'\"") or ".")).as_posix()
    files = {Path(place.paths[0]): "{solution}", Path(place.input("1")): "{input}"}

    def general(word: str) -> str:
        return files.get(Path(os.path.normpath(f"{cwd}/{word}"))) or for_any_day(word, place)

    words = list(map(general, words_of(command, "That line")))
    env = {name: general(x) for name, _, x in (x.partition("=") for x in shlex.split(variables))}
    line = words if re.search(r"""[\s'"\\]""", "".join(words)) else " ".join(words)
    keys = {"command": line, "cwd": cwd != "." and for_any_day(cwd, place), "env": env}
    return {key: value for key, value in keys.items() if value}
