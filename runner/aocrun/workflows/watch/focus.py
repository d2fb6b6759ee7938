"""Keeps track of the solution that `aoc watch` is on, and of what the user chose for it."""

from aocrun.core.errors import AocError
from aocrun.core.model import Choices, Entry, LeftOut, Solution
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
        self.found = solution.entry if solution else None  # by the last look-up, even if left out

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

    def look_up(self) -> Solution | LeftOut:
        """Return the solution in hand as the files make it up now."""
        catalog = Catalog(self.workspace)
        entry = catalog.entry_now(self.solution)
        if not entry.path.exists():
            raise AocError(f"{shown(entry.path)} is gone. It is run again once it is back.")
        return catalog.inspect(entry)

    def entry_now(self) -> Entry | None:
        """Return the entry that a look-up gives now, or None if it fails."""
        try:
            return self.look_up().entry
        except AocError:  # a run says what is wrong
            return None

    def has_other_files(self) -> bool:
        """Say whether other files make up the puzzle than at the last look-up."""
        return self.entry_now() != self.found

    def reread_solution(self) -> None:
        """Look the solution up again, since an edit or a new file can change how it runs."""
        self.found = None
        solution = self.look_up()
        self.found = solution.entry
        if isinstance(solution, LeftOut):
            raise AocError(solution.message)
        self.visited[-1] = solution._replace(named_by_path=self.solution.named_by_path)

    def turn_to(self, entry: Entry) -> None:
        """Take this solution in hand."""
        self.reread_workspace()
        solution = Catalog(self.workspace).solution(entry)
        if self.has_solution:  # these were for the puzzle that is left
            self.given = self.given._replace(part=None, params={})
        self.found = solution.entry
        self.visited = [earlier for earlier in self.visited if earlier.path != entry.path]
        self.visited.append(solution)
        self.may_download = True  # if `aoc new` is at it, the run waits for that download

    def leave_if_gone(self) -> str | None:
        """If the file is gone, turn to the solution before it, or else to the one edited last.

        Return a remark that says so.
        """
        if not self.has_solution or self.solution.path.exists():
            return None
        if self.entry_now():  # the puzzle has another file in that one's place
            return None
        remark = f"{shown(self.solution.path)} is gone."
        catalog = Catalog(self.workspace)
        present = [earlier for earlier in self.visited if earlier.path.exists()]
        if not present and not catalog.entries:
            return None  # it may come back, as with a branch
        self.visited = present or [catalog.select_one([])]
        return f"{remark} Now watching {self.solution.puzzle.label}."
