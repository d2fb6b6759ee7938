"""Has a check run again without the files that other code, or another input's run, has left.

That run is undone, so the user's cache stays as it is. If it gives the same answers, that is
recorded, and holds until the code is edited.
"""

import os
import time
from collections.abc import Generator
from pathlib import Path

from aocrun.core.model import Job, Outcome
from aocrun.engine.code_versions import is_current, version_that_ran
from aocrun.engine.left_files import (
    files_of_other_runs,
    is_handed_on,
    is_of_other_code,
    may_hold_work,
    read_tables,
    run_key,
    save_tables,
    tables_for,
)
from aocrun.files.text import fingerprint, shown
from aocrun.workspace.root import find_workspace


def on_its_own(job: Job, first: Outcome, *, follows_part: bool) -> Generator[Job, Outcome, Outcome]:
    """Return what the job does without such files. `follows_part` if an earlier part has run."""
    if not has_unproved_files(job, first):
        return first

    hidden: list[str] = []
    second = first
    started = time.time()
    while more := [path for path in files_to_hide(job, second) if path not in hidden]:
        hidden += more  # behind one cache there may be another
        again = job._replace(hidden_files=tuple(hidden), is_undone=True)
        second = yield again
        if second.run.is_early:
            second = yield again

    if answers_of(second) == answers_of(first):
        record_proof(job, first, version_that_ran(job, second, started))
        return second
    if are_tables(job, second, hidden, follows_part):
        record_proof(job, first, version_that_ran(job, first, started))
        return first
    note = (
        f"It ran without {shown(Path(hidden[0]))}, which other code or another input's run wrote. "
        "With that file, the result is different."
    )
    return second._replace(advice=(*second.advice, note))


def are_tables(job: Job, second: Outcome, hidden: list[str], follows_part: bool) -> bool:
    """Say whether the files are data that the job cannot make, and so no cache of its own."""
    if second.timed_out:
        return not job.is_real  # an example's limit is no measure for a real run's table
    if second.raised != "FileNotFoundError":
        return False
    missed = [path for path in hidden if os.path.basename(path) in (second.error or "")]
    tables = tables_for(job)
    if follows_part and any(is_handed_on(path, job.part, tables) for path in missed):
        return False  # the earlier part no longer writes it
    return bool(missed)


def has_unproved_files(job: Job, outcome: Outcome) -> bool:
    """Say whether a check has read such a file, and is not known to do as well without it."""
    if job.solution.bundled or not outcome.observed.found_files:
        return False
    paths = foreign_files(job, outcome)
    if not paths:
        return False
    proofs = tables_for(job).proofs
    key = proof_key(job, outcome)
    versions = [as_table(proofs.get(path)).get(key) for path in paths]
    return not all(is_current(version, job.solution, job.variant) for version in versions)


def foreign_files(job: Job, outcome: Outcome) -> list[str]:
    """Return the files that a job has found as other code, or another input's run, left them."""
    tables = tables_for(job)
    own = run_key(job.text, job.params)
    paths = []
    for path in outcome.observed.found_files:
        if path not in tables.stamps:
            continue
        if path not in outcome.observed.written_files and not tables.is_as_left(path):
            continue
        if not may_hold_work(path, job.solution):
            continue
        is_own_inputs = tables.inputs.get(path) == own
        if not is_own_inputs or is_of_other_code(path, job.solution, job.variant, tables):
            paths.append(path)
    return paths


def files_to_hide(job: Job, outcome: Outcome) -> list[str]:
    """Return the foreign files that a job has found, and the others of their sets."""
    found = foreign_files(job, outcome)
    narrowed = outcome._replace(observed=outcome.observed._replace(found_files=found))
    paths = dict.fromkeys([*found, *files_of_other_runs(job, narrowed)])
    return [path for path in paths if may_hold_work(path, job.solution)]


def answers_of(outcome: Outcome) -> list[str | None]:
    others = [other for _, other in sorted(outcome.run.others.items())]
    return [each.answer.text if each.answer else None for each in (outcome, *others)]


def proof_key(job: Job, outcome: Outcome) -> str:
    """Return what a proof is of. Each part needs its own, as one file may hold both answers."""
    claim = job.solution.id, job.part, job.variant, answers_of(outcome)
    return fingerprint(ascii(claim) + run_key(job.text, job.params))


def record_proof(job: Job, first: Outcome, version: dict[str, str]) -> None:
    workspace = find_workspace(job.solution.entry.root)
    before = read_tables(workspace)
    if before is None:
        return
    proof = {proof_key(job, first): version}
    paths = foreign_files(job, first)
    proofs = before.proofs | {path: as_table(before.proofs.get(path)) | proof for path in paths}
    save_tables(workspace, before, before._replace(proofs=proofs))


def as_table(stored: object) -> dict[str, object]:
    return stored if isinstance(stored, dict) else {}
