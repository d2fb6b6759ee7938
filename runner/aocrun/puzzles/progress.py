"""What is known offline: real inputs, and the answers and guesses that go with them."""

from aocrun.core.errors import AocError
from aocrun.core.history import Guess, History
from aocrun.core.model import PARTS, Solution
from aocrun.files.text import fingerprint, read_input, shown
from aocrun.sites.advent.aocd_cache import AocdCache
from aocrun.workspace.credentials import find_token
from aocrun.workspace.ledger import Key, Ledger
from aocrun.workspace.root import Workspace


class Knowledge:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.ledger = Ledger(workspace)
        self.cache = AocdCache()

    def real_input(self, solution: Solution) -> str | None:
        """The input from its file, or else from advent-of-code-data's cache."""
        if solution.input_path.exists() or solution.input_path.is_symlink():
            return read_input(solution.input_path)
        if solution.day and self.cache.accounts and not solution.opens_own_input:
            return self.cache.input(solution.day, find_token(self.workspace))
        return None

    def histories(
        self, solution: Solution, text: str, key: Key | None = None
    ) -> dict[int, History]:
        """The history of each part, for this input alone, or for the one that `key` names."""
        guesses: list[Guess] = self.cache.guesses(solution.day, text) if solution.day else []
        if self.ledger.knows(solution.id):
            guesses += self.ledger.guesses(key or key_of(solution, text))
        return {part: History.of(guesses, part) for part in PARTS}

    def no_input(self, solution: Solution) -> AocError:
        return AocError(f"No input for {solution.day or solution.id}.\n{self.how_to_get(solution)}")

    def may_have_token(self) -> bool:
        try:
            return find_token(self.workspace) is not None
        except AocError:  # the command that needs it says what is wrong with it
            return True

    def how_to_get(self, solution: Solution) -> str:
        if self.workspace.bundled:
            return (
                "For your own input, add --input FILE; or run `aoc init`, "
                "and put AOC_SESSION in .env to download it."
            )
        save = f"Save it as {shown(solution.input_path)}"
        if solution.day is None:
            return f"{save}, or add --input FILE."
        if self.may_have_token():
            return (
                f"{save}, or download it with `aoc fetch {solution.day.year} {solution.day.day}`."
            )
        return f"{save}, or put AOC_SESSION in .env to download it."


def key_of(solution: Solution, text: str) -> Key:
    return Key(solution.id, fingerprint(text))


def puzzle_parts(solution: Solution) -> tuple[int, ...]:
    """The parts that have an answer to find."""
    return (1,) if solution.day and solution.day.is_last else PARTS
