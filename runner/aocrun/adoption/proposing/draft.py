"""Lets a change to aoc.toml be tried on the repo before it is saved."""

import re
import tomllib
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.items import Array, Table

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.repo import Repo
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.core.units import some
from aocrun.files.formats import STRING_OR_COMMENT, toml_key, toml_lines, toml_value
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text
from aocrun.workspace.root import Workspace
from aocrun.workspace.settings import LAYOUT_KEYS

TableKeys = dict[str, Any]  # as they are written in aoc.toml
FIELD_OF_THE_DAY = r"\{(day|folder|stem|solution)"
LAYOUT_HEADING = r"""^[ \t]*\[\[[ \t]*["']?layout["']?[ \t]*\]\]"""


class Draft(Repo):
    """The repo as it would be with these keys, in puzzles' tables or the layout of that index."""

    def __init__(
        self,
        workspace: Workspace,
        target: list[Puzzle] | int,
        keys: TableKeys,
        base: str | None = None,
    ) -> None:
        """`base` is the text to start from, if that is not the saved one."""
        self.base = base
        self.target = target
        self.keys = keys
        self.path = workspace.root / "aoc.toml"
        super().__init__(with_tables_of(workspace, self.text()))

    def text(self) -> str:
        """Return aoc.toml as it is now, with the keys put in and all else as the owner wrote it."""
        sections = self.saved_sections()
        new_tables = []
        for heading, table in self.tables_in(sections).items():
            if table is None:
                new_tables.append("\n".join(["", heading, *toml_lines(self.keys), ""]))
                continue
            for key, value in self.keys.items():
                set_value(table, key, value)
        return "".join([*map(tomlkit.dumps, sections), *new_tables])

    def saved_sections(self) -> list[Any]:
        """Parse aoc.toml in sections. Given it whole, tomlkit would move the layouts together."""
        text = self.base
        if text is None:
            text = read_text(self.path) if self.path.exists() else ""
        return [tomlkit.parse(section) for section in cut_before_layouts(text)]

    def tables_in(self, sections: list[Any]) -> dict[str, Any]:
        """Return the tables that get the keys, by heading, with None for one that is missing."""
        if isinstance(self.target, int):
            layouts = [layout for section in sections for layout in section.get("layout", [])]
            return {"[[layout]]": layouts[self.target]}
        return {
            f"[puzzle.{toml_key(puzzle.id)}]": table_of(puzzle, sections) for puzzle in self.target
        }

    def how_to_undo(self) -> str:
        """Return the words that say how to take the change back. Call it before `save`."""
        tables = self.tables_in(self.saved_sections())
        lines = [f"To undo it, delete that under {some(list(tables))} in aoc.toml."]
        for heading, table in tables.items():
            old_values = table.unwrap() if table else {}
            replaced = {key: old_values[key] for key in self.keys if key in old_values}
            if replaced:
                lines.append(f"Then put back, under {heading}:")
                lines += [f"  {line}" for line in toml_lines(replaced)]
        return "\n".join(lines)

    def save(self) -> str:
        """Write aoc.toml, and return the words that tell the owner so."""
        rewrite_text(self.path, self.text())
        if isinstance(self.target, int):
            whom = "all days of its layout"
        else:
            whom = ", ".join(puzzle.label for puzzle in self.target)
        return "\n  ".join([f"\nWrote to aoc.toml, for {whom}:", *toml_lines(self.keys)])


def cut_before_layouts(text: str) -> list[str]:
    """Return the text in sections, of which all but the first begin with `[[layout]]`."""
    tokens = re.finditer(f"(?P<heading>{LAYOUT_HEADING})|{STRING_OR_COMMENT}", text, re.MULTILINE)
    cuts = [token.start() for token in tokens if token["heading"]]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def table_of(puzzle: Puzzle, sections: list[Any]) -> Any:
    """Return a puzzle's table, or None. Other sections may hold just a table that is inside it."""
    found = [section.get("puzzle", {}).get(puzzle.id) for section in sections]
    tables = [table for table in found if table is not None]
    return min(tables, key=is_only_implied, default=None)


def is_only_implied(table: Any) -> bool:
    return isinstance(table, Table) and table.is_super_table()


def set_value(table: Any, key: str, value: Any) -> None:
    """Set a key. The comments that stood inside its old value go on the lines above it."""
    old_text = table[key].as_string() if isinstance(table.get(key), Array) else ""
    comments = [token for token in re.findall(STRING_OR_COMMENT, old_text) if token.startswith("#")]
    item = tomlkit.value(toml_value(value))
    table[key] = item
    indent = item.trivia.indent
    item.trivia.indent = "".join(f"{indent}{comment}\n" for comment in comments) + indent


def draft_for_layout(repo: Repo, place: Place, keys: TableKeys) -> Draft | None:
    """Return a draft with the keys in the place's layout, or None if they cannot stand there."""
    if not place.layout.solution:
        return None
    if any(key in place.own_rule.table for key in keys):
        return None  # the day's own table would win
    if "input" in keys and not re.search(FIELD_OF_THE_DAY, keys["input"]):
        return None  # every day would get this day's input
    launch = [value for key, value in keys.items() if key != "input"]
    if "command" in keys and not re.search(FIELD_OF_THE_DAY, str(launch)):
        return None  # every day would get this day's answers
    return Draft(repo.workspace, repo.rules.layouts.index(place.layout), keys)


def with_tables_of(workspace: Workspace, text: str) -> Workspace:
    """Return the workspace with the layouts and the puzzles' tables of that aoc.toml."""
    try:
        document = tomllib.loads(text)
    except ValueError:
        raise AocError(
            "aoc.toml has `layout` or `puzzle` inline, so nothing can be added to it.\n"
            "Write them as [[layout]] and [puzzle.<id>] tables."
        ) from None
    adopted = {key: value for key, value in document.items() if key in LAYOUT_KEYS}
    return workspace._replace(settings=workspace.settings._replace(adopted=adopted))
