"""Names a day's file that the user has saved last and that aoc does not run, once for each save."""

import contextlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.model import Result, Solution
from aocrun.files.formats import read_record, write_record
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.siblings import newer_siblings
from aocrun.workspace.caches import in_hand
from aocrun.workspace.root import Workspace

MEMO = "unused-files.json"
NAMED = "named"  # a run has named the file as it is now
SETTLED = "settled"  # nothing more is to be said or asked about it, as it is now


class UnusedFiles:
    """Holds those of one solution's that are not settled."""

    def __init__(self, workspace: Workspace, solution: Solution, results: Iterable[Result]) -> None:
        self.workspace = workspace
        self.solution = solution
        self.paths: list[Path] = []
        if workspace.bundled:
            return
        loaded = {path for result in results for path in result.outcome.observed.code_files}
        self.paths = self.not_marked(newer_siblings(workspace, solution, loaded), SETTLED)

    def news(self, leaving: Sequence[Path] = ()) -> list[Path]:
        """Return the files that no run has named as they are now, and count them as named."""
        paths = [path for path in self.not_marked(self.paths, NAMED) if path not in leaving]
        paths = self.saved_by_user(paths)
        self.mark(paths, NAMED)
        return paths

    def to_ask_about(self) -> list[Path]:
        return self.saved_by_user(self.paths)

    def saved_by_user(self, paths: list[Path]) -> list[Path]:
        """Leave out git's work and any day's solution. That takes time, so they are settled."""
        if not paths:
            return []
        from aocrun.files.checkouts import written_by_git

        entries = [entry for entry in Catalog(self.workspace).entries if entry.puzzle.site]
        known = {path for entry in entries for path in entry.code_files}
        known.update(written_by_git(self.workspace.root, set(paths) - known))
        self.mark([path for path in paths if path in known], SETTLED)
        return [path for path in paths if path not in known]

    def note_on(self, paths: list[Path]) -> str:
        from aocrun.adoption.passed_over import way_to_run

        entry = self.solution.entry
        return "\n".join(
            f"{shown(path)} was saved after {shown(entry.path)}, but aoc does not run it for "
            f"{entry.puzzle.label}.\n{way_to_run(self.workspace, entry, path)}"
            for path in paths
        )

    def not_marked(self, paths: list[Path], mark: str) -> list[Path]:
        memo = self.read_memo() if paths else {}
        return [path for path in paths if memo.get(self.key(path)) != [mark, stamp(str(path))]]

    def mark(self, paths: list[Path], mark: str) -> None:
        if not paths:
            return
        marks = {self.key(path): [mark, stamp(str(path))] for path in paths}
        with contextlib.suppress(AocError, OSError):  # a damaged or newer file is kept
            memo = self.workspace.make_state_folder() / MEMO
            write_record(memo, read_record(memo) | marks)

    def read_memo(self) -> dict[str, object]:
        with contextlib.suppress(AocError):
            return read_record(self.workspace.state / MEMO)
        return {}

    def key(self, path: Path) -> str:
        return f"{self.solution.id} {path.relative_to(self.workspace.root).as_posix()}"


def note_on_unused_files(
    workspace: Workspace, solutions: Sequence[Solution], results: Sequence[Result]
) -> str:
    """Return the note for a run, or nothing. Of several days, only the one in hand is looked at."""
    if len(solutions) > 1:
        held = in_hand(workspace)
        solutions = [solution for solution in solutions if solution.path == held]
    if not solutions:
        return ""
    own_results = [result for result in results if result.solution.id == solutions[0].id]
    unused = UnusedFiles(workspace, solutions[0], own_results)
    news = unused.news()
    return unused.note_on(news) if news else ""
