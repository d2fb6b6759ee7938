"""Writes layouts and corrections as the text of aoc.toml."""

import json
from collections.abc import Mapping
from typing import Any

from aocrun.days import Day
from aocrun.workspace.layout.rules import Rule

GUIDE = """\
# Where your solutions are. Paths start at this folder, and may hold {year}, {yy}, {day} (3) and
# {day:02} (03). In `solution`, * is any text. In `input` and `part2`, {folder} and {stem} are
# the solution's folder and its name without .py. Of two layouts, the earlier wins.
#
# Correct one day in a table of its own, such as [puzzle.aoc2021_day03]:
#   solution, part2, input   its files
#   argument = "lines"       what the parts take: "text", "lines", "file" or "path"; or "script"
#   allow_submit = true      run it although it may send an answer by itself
#   skip = true              leave it out
# All but `skip` work in a layout too.
"""


def table_text(heading: str, table: Mapping[str, Any]) -> str:
    # For printable text, whole numbers and booleans, JSON's spelling is TOML's.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items()]
    return "\n".join(["", heading, *lines, ""])


def tables_text(layouts: list[Rule], puzzles: Mapping[Day, Mapping[str, Any]]) -> str:
    return "".join(
        [table_text("[[layout]]", layout.table) for layout in layouts]
        + [table_text(f"[puzzle.{day.id}]", puzzles[day]) for day in sorted(puzzles)]
    )
