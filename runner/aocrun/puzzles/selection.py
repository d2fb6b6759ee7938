"""Reads the PUZZLE argument: `2022 18`, a year, an id or a path."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Solution
from aocrun.files.text import shown
from aocrun.sites.advent.calendar import Day, checked_day, checked_year
from aocrun.workspace.discovery import discover, native
from aocrun.workspace.root import Workspace

YEAR = r"(?:aoc_?)?([0-9]{4}|[0-9]{2})"
YEAR_AND_DAY = re.compile(YEAR + r"(?:[ /_-]+(?:day[ _]?)?|day_?)([0-9]{1,4})", re.IGNORECASE)
HOW_TO_NAME = "Name a puzzle as `2022 18`, by its id, or by its file's path."


class Selector(NamedTuple):
    """At most one field is set; none means that no puzzle was named."""

    day: Day | None = None
    year: int | None = None
    name: str | None = None


def parse_selector(words: Sequence[str]) -> Selector:
    text = " ".join(words).strip()
    if match := YEAR_AND_DAY.fullmatch(text):
        return Selector(day=checked_day(full_year(match[1]), int(match[2])))
    if match := re.fullmatch(r"(?:aoc_?)?([0-9]{4})/?", text):
        return Selector(year=checked_year(int(match[1])))
    if re.fullmatch("[0-9]{1,2}", text):
        raise AocError(f"{text} could be a day or a year. Write `2022 18`, or a whole year.")
    if len(words) > 1:
        hint = "\nA part goes after --part, and an answer after --answer." * (len(words) == 3)
        raise AocError(f"Cannot read {text!r} as one puzzle. {HOW_TO_NAME}{hint}")
    return Selector(name=text or None)


def full_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


class Selection(NamedTuple):
    solutions: list[Solution]
    named: bool  # the user asked for this one puzzle
    left_out: Sequence[str] = ()  # notes on the adopted files that must not run


def select(workspace: Workspace, words: Sequence[str]) -> Selection:
    """The solutions that the words stand for; all of them for no words."""
    chosen, named = choose(workspace, discover(workspace), words)
    solutions = inspected(workspace, chosen, named)
    if not workspace.settings.adopted:
        return Selection(solutions, named)
    from aocrun.adoption import runnable

    solutions, left_out = runnable(solutions)
    return Selection(solutions, named, left_out)


def choose(
    workspace: Workspace, everything: list[Solution], words: Sequence[str]
) -> tuple[list[Solution], bool]:
    chosen = [solution for solution in everything if [solution.id] == list(words)]
    named = True
    if not chosen:
        selector = parse_selector(words)
        named = bool(selector.day or selector.name)
        chosen = matching(workspace, everything, selector)
        if not chosen:
            raise not_found(workspace, everything, selector)
    refuse_shared_ids(chosen)
    return chosen, named


def select_one(workspace: Workspace, words: Sequence[str]) -> Solution:
    """The solution that the words name; the one edited last for no words."""
    return refreshed(workspace, choose_one(workspace, words))


def choose_one(workspace: Workspace, words: Sequence[str]) -> Solution:
    everything = discover(workspace)
    if not words and everything:
        words = [max(everything, key=edited_at).id]
    solutions, named = choose(workspace, everything, words)
    if not named:
        raise AocError(f"This command takes one puzzle, not a year. {HOW_TO_NAME}")
    return solutions[0]


def select_puzzle(workspace: Workspace, words: Sequence[str]) -> Solution:
    """The same, but a day need not have a solution yet: it then gets the one it would have.

    An adopted file that must not run is no error here: it refuses if it is asked to.
    """
    day = parse_selector(words).day
    solution = puzzles_on(workspace, [day])[0] if day else choose_one(workspace, words)
    return inspected(workspace, [solution], False)[0]


def puzzles_on(workspace: Workspace, days: list[Day]) -> list[Solution]:
    """Each day's solution or would-be solution, to find its files by and not to run."""
    existing = [solution for solution in discover(workspace) if solution.day in days]
    refuse_shared_ids(existing)
    by_day = {solution.day: solution for solution in existing}
    return [by_day.get(day) or planned(workspace, day) for day in days]


def planned(workspace: Workspace, day: Day) -> Solution:
    """Where a new solution for the day would go."""
    if workspace.settings.adopted:
        from aocrun.adoption import planned_in_layout

        if solution := planned_in_layout(workspace, day):
            return solution
    return native(workspace, workspace.root / "solutions" / f"{day.id}.py")


def refreshed(workspace: Workspace, solution: Solution) -> Solution:
    """The solution as it is now: an edit can change an adopted file's shape."""
    return inspected(workspace, [solution], True)[0]


def inspected(workspace: Workspace, solutions: list[Solution], named: bool) -> list[Solution]:
    if not workspace.settings.adopted:
        return solutions
    from aocrun.adoption import with_shapes

    return with_shapes(workspace, solutions, named)


def matching(workspace: Workspace, solutions: list[Solution], selector: Selector) -> list[Solution]:
    if selector.day:
        return [each for each in solutions if each.day == selector.day]
    if selector.year:
        return [each for each in solutions if each.day and each.day.year == selector.year]
    if selector.name is None:
        return solutions
    if not (selector.name.endswith(".py") and os.path.isfile(selector.name)):
        return [each for each in solutions if selector.name in (each.id, each.path.name)]
    path = Path(os.path.abspath(selector.name))
    real = os.path.realpath(path)
    known = [
        each
        for each in solutions
        if each.path.name == path.name and os.path.realpath(each.path) == real
    ]
    return known or [native(workspace, path)]


def edited_at(solution: Solution) -> float:
    try:
        return solution.path.stat().st_mtime
    except OSError:
        return 0.0


def refuse_shared_ids(solutions: list[Solution]) -> None:
    paths = defaultdict(list)
    for solution in solutions:
        paths[solution.id].append(solution.path)
    for puzzle_id, shared in paths.items():
        if len(shared) > 1:
            raise AocError(
                f"{' and '.join(map(shown, shared))} have the same id, {puzzle_id}.\n"
                "Rename one, or start its name with _ to make it a helper."
            )


def not_found(workspace: Workspace, solutions: list[Solution], selector: Selector) -> AocError:
    import difflib

    if workspace.settings.adopted:
        from aocrun.adoption import skipped

        if note := skipped(workspace, selector.day.id if selector.day else selector.name):
            return AocError(note)
    if selector == Selector():
        return AocError("There are no solutions yet. Start one with `aoc new YEAR DAY`.")
    wanted = selector.day.id if selector.day else str(selector.name or selector.year)
    nearest = difflib.get_close_matches(wanted[:200], [each.id for each in solutions], 1)
    lines = [f"No solution for {selector.day or wanted}."]
    if nearest:
        lines[0] += f" The nearest is {nearest[0]}."
    if workspace.bundled:
        lines.append("Outside a workspace there are only the bundled ones; `aoc init` makes one.")
    elif selector.day:
        lines.append(f"Start one with `aoc new {selector.day.year} {selector.day.day}`.")
    else:
        lines.append("`aoc list` shows what there is.")
    return AocError("\n".join(lines))
