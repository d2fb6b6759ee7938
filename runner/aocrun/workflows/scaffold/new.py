"""`aoc new`: a stub first, then whatever the site can add to it."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, count_down
from aocrun.core.model import Solution, Statement
from aocrun.files.storage import locked, write_file
from aocrun.files.text import shown
from aocrun.puzzles.progress import Knowledge
from aocrun.puzzles.selection import parse_selector, puzzles_on
from aocrun.sites.advent.calendar import Day, next_to_unlock, today
from aocrun.sites.advent.connection import NotUnlocked
from aocrun.sites.advent.examples import statement_of
from aocrun.sites.statements import read_saved
from aocrun.workflows.inputs import real_input
from aocrun.workflows.read import puzzle_page
from aocrun.workflows.scaffold.examples import add_and_tell, refuse_other_day
from aocrun.workflows.scaffold.stubs import stub
from aocrun.workspace.caches import cached_page
from aocrun.workspace.credentials import find_token
from aocrun.workspace.discovery import discover, may_be_solution, native, source_of
from aocrun.workspace.examples import write_blank
from aocrun.workspace.root import Workspace

NOTHING = Statement("", ())
# A clock that is a little fast asks before the unlock.
EARLY_RETRY_SECONDS = (1, 2, 4, 8, 15)


def new(
    workspace: Workspace, words: Sequence[str], saved: Path | None, wait: bool, listener: Listener
) -> None:
    statement = read_saved(saved) if saved else NOTHING
    solution = target(workspace, words, statement, wait)
    refuse_other_day(statement, solution, saved)
    wrote = write_stub(workspace, solution, statement)
    listener.note(f"{'Wrote' if wrote else 'Kept the existing'} {shown(solution.path)}.")
    try:
        if saved:
            add_and_tell(workspace, solution, statement, listener)
        if solution.day:
            fill_from_site(workspace, solution, solution.day, not saved, wait, listener)
    finally:
        if write_blank(workspace, solution):
            listener.note(f"Wrote {shown(solution.examples_path)}, for you to fill in.")
    if solution.day is None and not solution.input_path.exists():
        listener.note(f"Its input, if it has one, goes in {shown(solution.input_path)}.")


def target(
    workspace: Workspace, words: Sequence[str], statement: Statement, wait: bool
) -> Solution:
    selector = parse_selector(words)
    name = selector.name
    if not words and statement.signature:
        name = f"topcoder_{statement.title.lower()}"
    if name:
        return named(workspace, name)
    if selector.year:
        raise AocError(f"Name a day too, as in `aoc new {selector.year} 1`.")
    day = selector.day or statement.day or (next_to_unlock if wait else today)(time.time())
    if day is None:
        raise AocError(
            "There is no puzzle today. Name one, as in `aoc new 2022 18`, "
            f"or add --wait to wait for {next_to_unlock(time.time())}."
        )
    return puzzles_on(workspace, [day])[0]


def named(workspace: Workspace, name: str) -> Solution:
    path = Path(name).absolute()
    if not (name.endswith(".py") and path.is_relative_to(workspace.root / "solutions")):
        path = workspace.root / "solutions" / f"{name.removesuffix('.py')}.py"
    steps = path.relative_to(workspace.root).parts if path.is_relative_to(workspace.root) else ["/"]
    if not all(
        re.fullmatch(r"[^\W_][\w-]{0,99}(\.py)?", step) for step in steps
    ) or not may_be_solution(path.name):
        raise AocError(
            f"{name!r} cannot be a solution's id. Use letters, digits and _, "
            "and start with neither _ nor test_."
        )
    solution = native(workspace, path)
    return next((each for each in discover(workspace) if each.id == solution.id), solution)


def write_stub(workspace: Workspace, solution: Solution, statement: Statement) -> bool:
    """Write it where there is none, or where it is still our own untitled one."""
    text, untitled = stub(workspace, solution, statement), stub(workspace, solution, NOTHING)
    with locked(workspace):
        if solution.path.exists() and (text == untitled or source_of(solution.path) != untitled):
            return False
        write_file(solution.path, text)
    return True


def fill_from_site(
    workspace: Workspace, solution: Solution, day: Day, page: bool, wait: bool, listener: Listener
) -> None:
    knowledge = Knowledge(workspace)
    try:
        token = find_token(workspace)
        if token is None:
            listener.note("There is no token, so nothing is downloaded: put AOC_SESSION in .env.")
        if wait:
            count_down(day.unlocks_at, str(day), listener)
        if token:
            download_input(knowledge, solution, EARLY_RETRY_SECONDS if wait else (), listener)
        if page and (token or cached_page(workspace, day)):
            statement = statement_of(puzzle_page(knowledge, solution, listener))
            write_stub(workspace, solution, statement)
            listener.note(f"{day}: {statement.title}")
            add_and_tell(workspace, solution, statement, listener)
    except AocError as error:
        listener.note(f"{error}\nThe input or the examples are missing: run this again for them.")
        return
    if knowledge.real_input(solution) is None:
        listener.note(f"The input is missing. Save it as {shown(solution.input_path)}.")


def download_input(
    knowledge: Knowledge, solution: Solution, pauses: Sequence[int], listener: Listener
) -> None:
    for pause in pauses:
        try:
            real_input(knowledge, solution, listener, online=True)
            return
        except NotUnlocked:
            count_down(time.time() + pause, "the site to unlock it", listener)
    real_input(knowledge, solution, listener, online=True)
