"""Downloads inputs, and records the answers already earned."""

import time
from collections.abc import Iterator, Sequence

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Solution
from aocrun.files.text import shown
from aocrun.puzzles.account import Account, day_of
from aocrun.puzzles.progress import Knowledge, key_of
from aocrun.puzzles.selection import parse_selector, puzzles_on, select_puzzle
from aocrun.sites.advent.calendar import days_of
from aocrun.workspace.root import Workspace

# Also keeps under advent-of-code-data's limit of four requests in three seconds.
YEAR_SPACING_SECONDS = 0.8


def fetch(
    workspace: Workspace, words: Sequence[str], listener: Listener
) -> Iterator[tuple[Solution, int]]:
    """Yields each puzzle with its stars. Each is saved at once, so a second run resumes."""
    year = parse_selector(words).year
    if year is None:
        solutions = [select_puzzle(workspace, words)]
        day_of(solutions[0])
    else:
        unlocked = [day for day in days_of(year) if day.unlocks_at <= time.time()]
        if not unlocked:
            raise AocError(f"No puzzle of {year} has unlocked yet. `aoc new --wait` waits for one.")
        solutions = puzzles_on(workspace, unlocked)
    account = Account(Knowledge(workspace), listener)
    account.client.spacing = YEAR_SPACING_SECONDS if year else 0.0
    for solution in solutions:
        yield solution, fetch_one(account, solution)


def fetch_one(account: Account, solution: Solution) -> int:
    knowledge = account.knowledge
    text = account.input(solution)
    if not solution.input_path.exists():  # it came from advent-of-code-data's cache
        account.save_input(solution, f"{text}\n".encode())

    def earned() -> dict[int, str]:
        histories = knowledge.histories(solution, text)
        return {part: known.correct for part, known in histories.items() if known.correct}

    for part, answer in earned().items():
        account.ledger.set_correct(key_of(solution, text), part, answer)
    if len(earned()) < 2:
        account.sync(solution)
    if account.downloaded(solution) not in (None, key_of(solution, text).input):
        account.listener.note(
            f"{shown(solution.input_path)} differs from this account's input, and was kept. "
            "Delete it to get the real one."
        )
    return len(earned())
