"""Frees a new day's stub from what its layout says about the owner's own way to run a day."""

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.proposing.draft import Draft, TableKeys
from aocrun.adoption.repo import Repo
from aocrun.core.model import Puzzle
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
