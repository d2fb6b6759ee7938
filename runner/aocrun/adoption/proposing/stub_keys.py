"""Frees a new day's stub from what its layout says about the owner's own way to run a day."""

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.proposing.draft import Draft, TableKeys
from aocrun.adoption.repo import Repo
from aocrun.core.model import Entry, Puzzle
from aocrun.workspace.root import Workspace


def let_stub_run(workspace: Workspace, puzzle: Puzzle) -> str | None:
    """Write what the puzzle's stub needs to aoc.toml, and return the words that say so, if any."""
    place = Repo(workspace).places.get(puzzle)
    if place is None or workspace.settings.template or not place.path.endswith(".py"):
        return None
    keys = keys_for_stub(place)
    if not keys:
        return None
    saved = Draft(workspace, [puzzle], keys).save().lstrip()
    return f"{saved}\nSo aoc calls its parts. To run it like the other days, take that out."


def keep_input_apart(workspace: Workspace, entry: Entry) -> str | None:
    """Write a new day's own `input`, if its layout's is another year's, and return those words."""
    repo = Repo(workspace)
    place = next(iter(repo.places_of(entry.puzzle)), None)
    other = repo.day_with_same_input(place) if place else None
    if other is None or entry.input_path != workspace.input_path(entry.id):
        return None
    path = entry.input_path.relative_to(workspace.root).as_posix()
    saved = Draft(workspace, [entry.puzzle], {"input": path}).save().lstrip()
    return f"{saved}\nThe layout's `input` names no year, and its place is that of {other.label}."


def keys_for_stub(place: Place) -> TableKeys:
    """Return the keys under which a module's parts are called, where its own table is silent."""
    keys: TableKeys = {}
    if place.layout.command:
        keys["command"] = False
    if place.layout.printed:
        keys["printed"] = [True for _ in place.puzzle.parts]
    if place.layout.argument == "script":
        keys["argument"] = "text"
    if place.own_rule.command:
        return {}
    return {key: value for key, value in keys.items() if key not in place.own_rule.table}
