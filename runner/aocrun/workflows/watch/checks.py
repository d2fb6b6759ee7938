"""What an example gave counts until a file changes, or until that example has run again."""

from aocrun.core.model import Result, Solution
from aocrun.runs.snapshot import Snapshot
from aocrun.workflows.watch.updates import Run


class KnownChecks:
    """Keeps each example's latest result across runs, as a run may end before it gets to one."""

    def __init__(self) -> None:
        # By solution, part and example. The snapshot has the files that the result rests on.
        self.latest: dict[tuple[str, int | None, str], tuple[Result, Snapshot]] = {}
        self.lent: list[Result] = []  # to the last run, which did not compute them

    def take_in(self, run: Run) -> None:
        """Note the results that a run has got on the examples."""
        if run.attempt is None:
            return
        for check in run.checks:
            if not any(check is lent for lent in self.lent):
                key = (check.solution.id, check.part, check.input.label)
                self.latest[key] = (check, run.attempt.snapshot)

    def standing_for(self, solution: Solution) -> list[Result]:
        """Return the solution's results that its files would still give."""
        entry = solution.entry  # which differs once a file of the puzzle has come or gone
        own = [known for known in self.latest.values() if known[0].solution.entry == entry]
        snapshots = {snapshot for _, snapshot in own}
        unchanged = {snapshot for snapshot in snapshots if not snapshot.changed()}
        self.lent = [check for check, snapshot in own if snapshot in unchanged]
        return self.lent

    def forget(self, snapshot: Snapshot) -> None:
        """Drop the results that rest on a snapshot which is about to accept other examples."""
        self.latest = {key: known for key, known in self.latest.items() if known[1] is not snapshot}
