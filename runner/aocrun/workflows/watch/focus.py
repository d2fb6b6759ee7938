"""Keeps track of the solution that `aoc watch` is on, and of what the user chose for it."""

from aocrun.core.errors import AocError
from aocrun.core.model import Choices, Entry, Solution
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

WAITING = "There is no solution yet. Start one with `aoc new YEAR DAY`, in another terminal."


class Focus:
    """The solution in hand, with those before it to go back to."""

    def __init__(self, workspace: Workspace, solution: Solution | None, given: Choices) -> None:
        self.workspace = workspace
        self.visited = [solution] if solution else []  # the last is the one in hand
        self.given = given  # the choices of the command line, as far as they still apply
        self.may_download = True  # only for a solution's first run: a save must not cost a request

    @property
    def has_solution(self) -> bool:
        """Say whether there is a solution to watch. In an empty workspace there is none."""
        return bool(self.visited)

    @property
    def solution(self) -> Solution:
        """Return the solution in hand, or raise an `AocError` if there is none yet."""
        if not self.visited:
            raise AocError(WAITING)
        return self.visited[-1]

    @property
    def choices(self) -> Choices:
        """Return the user's choices, with aoc.toml's limits where the command line gave none."""
        limits = self.given.limits.over(self.workspace.settings.limits)
        return self.given._replace(limits=limits)

    def read_state(self) -> PuzzleState:
        """Return the puzzle's state by the records as they are now. Another `aoc` may add some."""
        return PuzzleState(Ledger(self.workspace), self.solution.entry)

    def reread_workspace(self) -> None:
        """Read aoc.toml again."""
        self.workspace = self.workspace.reread()

    def reread_solution(self) -> None:
        """Inspect the solution again, since an edit to it or to aoc.toml can change how it runs."""
        entry = self.solution.entry
        catalog = Catalog(self.workspace)
        if not entry.path.exists():
            raise AocError(f"{shown(entry.path)} is gone. It is run again once it is back.")
        if entry.adopted:
            entry = as_listed(catalog, entry)
        else:
            entry = entry._replace(input_path=self.workspace.input_path(entry.id))
        self.visited[-1] = catalog.solution(entry)

    def turn_to(self, entry: Entry) -> None:
        """Take this solution in hand."""
        self.reread_workspace()
        solution = Catalog(self.workspace).solution(entry)
        if self.has_solution:  # these were for the puzzle that is left
            self.given = self.given._replace(part=None, params={})
        self.visited = [earlier for earlier in self.visited if earlier.path != entry.path]
        self.visited.append(solution)
        self.may_download = True  # if `aoc new` is at it, the run waits for that download

    def leave_if_gone(self) -> str | None:
        """If the file is gone, turn to the solution before it, or else to the one edited last.

        Return a remark that says so.
        """
        if not self.has_solution or self.solution.path.exists():
            return None
        remark = f"{shown(self.solution.path)} is gone."
        catalog = Catalog(self.workspace)
        self.visited = [earlier for earlier in self.visited if earlier.path.exists()]
        if not self.visited and catalog.entries:
            self.visited = [catalog.select_one([])]
        if self.has_solution:
            remark += f" Now watching {self.solution.puzzle.label}."
        return remark


def as_listed(catalog: Catalog, entry: Entry) -> Entry:
    """Return the catalogue's entry for the same file, or this one if it has none."""
    for listed in catalog.entries_with_id(entry.id):
        if listed.path == entry.path:
            return listed
    # An edit to aoc.toml may have given the file to another puzzle.
    return next((listed for listed in catalog.entries if listed.path == entry.path), entry)
