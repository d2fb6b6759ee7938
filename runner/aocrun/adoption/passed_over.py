"""Says how a file of a day that has another solution would come to be run."""

from pathlib import Path

from aocrun.adoption.layouts.patterns import filled
from aocrun.adoption.layouts.rules import Rule
from aocrun.adoption.layouts.tables import read_rules
from aocrun.adoption.path_names import read_name
from aocrun.core.model import Entry, Puzzle
from aocrun.files.text import shown
from aocrun.sites import DEFAULT_SITE
from aocrun.workspace.root import Workspace
from aocrun.workspace.settings import once_for_tables

rules_of = once_for_tables(read_rules)


def paths_by_layouts(workspace: Workspace, puzzle: Puzzle) -> list[Path]:
    """Return where each layout would have the day. Only the earliest one's file is run."""
    paths = []
    for layout in plain_layouts(workspace):
        path = filled(str(layout.solution), puzzle)
        if layout.puzzle_at(path) == puzzle:
            paths.append(workspace.root / path)
    return paths


def plain_layouts(workspace: Workspace) -> list[Rule]:
    return [rule for rule in rules_of(workspace.settings.adopted).layouts if not rule.variant]


def has_layout(workspace: Workspace, path: str) -> bool:
    return any(layout.puzzle_at(path) for layout in plain_layouts(workspace))


def variant_key(path: str) -> str:
    """Return the line of aoc.toml that names a variant after the file's language."""
    name = Path(path).suffix.removeprefix(".") or "other"
    return f'variant = "{name}"'


def way_to_run(workspace: Workspace, entry: Entry, file: Path) -> str:
    """Return the next step for a file beside the entry's, as a sentence."""
    path = file.relative_to(workspace.root).as_posix()
    if file.suffix != entry.path.suffix:
        if has_layout(workspace, path):
            return f"To run it beside that, add {variant_key(path)} to its layout in aoc.toml."
        keys = variant_key(path) if file.suffix == ".py" else f"a `command` and {variant_key(path)}"
        return f"To run it beside that, give it a layout in aoc.toml, with {keys}."
    if not entry.adopted:
        return f"To run its code, move that into {shown(entry.path)}."
    table = f"under [puzzle.{entry.id}] in aoc.toml"
    site = None if entry.puzzle.site == DEFAULT_SITE.name else entry.puzzle.site
    part = min(read_name(path, site).parts, default=1)
    if part == 1:
        return f'To make it the solution, put solution = "{path}" {table}.'
    if file.suffix == ".py":
        return f"If it solves part {part}, `aoc init` takes it in."
    return f'If it solves part {part}, put part{part} = "{path}" {table}.'
