"""Has a check run again without the files that no plain run of this code on this input wrote.

That run is undone, so the user's cache stays as it is. If it gives the same answers, that is
recorded, and holds until the code is edited. A file in git is data, unless that run writes it.

Even a trusted cache may be stale, for a cause that aoc cannot see, such as another program's edit.
So before an answer is sent, the same try is made briefly without any cache.
"""

import os
import time
from collections.abc import Generator, Sequence
from pathlib import Path

from aocrun.common.stamps import stamp
from aocrun.core.answers import differ
from aocrun.core.model import Job, Outcome, Result, Solution, Try
from aocrun.core.units import shell_word
from aocrun.engine.code_versions import is_current, version_that_ran
from aocrun.engine.left_files import (
    Tables,
    files_of_other_runs,
    is_handed_on,
    is_of_other_code,
    may_hold_work,
    read_tables,
    recorded_files,
    run_key,
    save_tables,
    sought_files,
    tables_for,
    unrecorded_files,
    unrecorded_work,
)
from aocrun.files.text import fingerprint, shown
from aocrun.workspace.root import find_workspace

# How code ends that lacks its data, without naming the file: `sqlite3`, `dbm`, or by its own test.
SIGNS_OF_NO_DATA = ("FileNotFoundError", "OperationalError", "error", "SystemExit")
BRIEF_SECONDS = 10.0  # for `submit`, which can ask instead: a cache is there to spare a long wait
TRUSTED_SECONDS = 3.0  # where nothing speaks against the cache
LEAST_SECONDS = 0.01  # since a limit of 0 is none


def on_its_own(
    job: Job, first: Outcome, *, follows_part: bool, is_brief: bool
) -> Generator[Job, Outcome, Outcome]:
    """Return what the job does without such files. `follows_part` if an earlier part has run.

    A brief try returns the first outcome, which is in doubt unless now proved.
    """
    if not has_unproved_files(job, first):
        return first

    started = time.time()
    seconds = BRIEF_SECONDS if is_brief else None
    tried = yield from try_without(job, first, seconds, follows_part=follows_part)
    as_tried = first._replace(run=first.run._replace(tried=tried))
    second = tried.outcome
    if second.timed_out and is_brief:
        return as_tried
    if second.timed_out and not job.is_real:
        second = first  # an example's limit is no measure for a real run's table
    agrees = answers_of(second) == answers_of(first)
    record_proof(job, first, version_that_ran(job, second, started) if agrees else None, tried)
    if is_brief:
        return as_tried
    if agrees:
        return second
    return second._replace(advice=(*second.advice, note_on_difference(tried.hidden[0], second)))


def stale_caches(job: Job, first: Outcome) -> Generator[Job, Outcome, Try | None]:
    """Return a brief try without any cache, if it writes them anew and gives another answer."""
    tried = first.run.tried
    if not tried or not leaves_nothing_to_try(job, first, tried):
        tried = yield from try_without(job, first, TRUSTED_SECONDS, trusts_none=True)
    if not tried.outcome.answer or not differ(first.answer, tried.outcome.answer):
        return None
    distrust(job, tried.hidden)
    return tried


def leaves_nothing_to_try(job: Job, first: Outcome, tried: Try) -> bool:
    """Say whether the try without the untrusted files serves as one without any cache."""
    second = tried.outcome
    if second.timed_out:
        return True  # it is no quicker with fewer caches
    if not {*tried.hidden, *tried.data}.issuperset(caches_read(job, second)):
        return False
    return not differ(first.answer, second.answer) or not unwritten(tried.hidden, second)


def try_without(
    job: Job,
    first: Outcome,
    seconds: float | None,
    *,
    follows_part: bool = False,
    trusts_none: bool = False,
) -> Generator[Job, Outcome, Try]:
    """Run the job without its untrusted caches, or without any. `seconds` is for all the runs."""
    started = time.monotonic()
    caches_of = caches_read if trusts_none else files_to_hide
    hidden: list[str] = []
    data: list[str] = []
    second = first
    unrecorded: set[str] = set()
    tracked: set[str] = set()
    while True:
        presumed_data = set(hidden) if trusts_none else tracked
        missed = missed_data(job, second, hidden, unrecorded, presumed_data, follows_part)
        more = [path for path in caches_of(job, second) if path not in (*hidden, *data)]
        if not missed and not more:  # behind one cache there may be another
            break
        caches, in_git = unrecorded_files(job.solution, job.variant, second, tables_for(job))
        unrecorded.update(caches)
        tracked.update(in_git)
        data += missed
        hidden = [path for path in (*hidden, *more) if path not in data]
        if not hidden:
            second = first
            break
        limits = job.limits
        if seconds:
            left = max(started + seconds - time.monotonic(), LEAST_SECONDS)
            limits = limits._replace(seconds=min(limits.seconds or left, left))
        again = job._replace(hidden_files=tuple(hidden), is_undone=True, limits=limits)
        second = yield again
        if second.run.is_early:
            second = yield again
        if seconds and second.timed_out:
            break
    return Try(second, hidden, data, [path for path in hidden if path in tracked])


def caches_read(job: Job, outcome: Outcome) -> list[str]:
    """Return the files that may have spared the job its work, whether trusted or not."""
    tables = tables_for(job)
    paths = [path for path in recorded_files(outcome, tables) if may_hold_work(path, job.solution)]
    paths = [path for path in paths if not is_handed_on(path, job.part, tables)]
    return paths + unrecorded_work(job.solution, job.variant, outcome, tables)


def unwritten(paths: Sequence[str], outcome: Outcome) -> list[str]:
    written = outcome.observed.written_files.union(outcome.observed.undone_files)
    return [path for path in paths if path not in written]


def note_on_difference(hidden: str, second: Outcome) -> str:
    name = shown(Path(hidden))
    note = (
        f"It ran without {name}, which may hold the work of other code or of "
        "another input. With that file, the result is different."
    )
    if second.raised == "FileNotFoundError":
        tracking = f"git add -f {shell_word(name)}"
        note += f"\nIf it is part of a cache, clear all of that. If it is data, run `{tracking}`."
    return note


def missed_data(
    job: Job,
    second: Outcome,
    hidden: list[str],
    unrecorded: set[str],
    presumed_data: set[str],
    follows_part: bool,
) -> list[str]:
    """Return the hidden files for want of which the job has failed, or that are presumed data.

    Such a file is a cache only if the job has written it again.
    """
    tables = tables_for(job)
    missed = []
    if second.raised == "FileNotFoundError":
        missed = [path for path in hidden if os.path.basename(path) in (second.error or "")]
        missed = [at for at in missed if at in presumed_data or may_be_data(at, job, tables)]
    if not missed:
        missed = [path for path in unwritten(hidden, second) if path in presumed_data]
    if not missed and second.raised in SIGNS_OF_NO_DATA:
        return [path for path in hidden if path in unrecorded]
    if follows_part and any(is_handed_on(path, job.part, tables) for path in missed):
        return []  # the earlier part no longer writes it
    return missed


def may_be_data(path: str, job: Job, tables: Tables) -> bool:
    """Say whether a file that the job needs may be data. Its own old work is not, unless in git."""
    if not tables.is_as_left(path) or is_handed_on(path, job.part, tables):
        return True
    authors = as_table(tables.code.get(path))
    if authors and str(job.solution.path) not in authors:
        return True
    from aocrun.engine.unrecorded import in_git

    return bool(in_git([path], job.solution.root))


def has_unproved_files(job: Job, outcome: Outcome) -> bool:
    """Say whether a check has read such a file, and is not known to do as well without it."""
    if job.solution.bundled or not outcome.observed.found_files:
        return False
    paths = foreign_files(job, outcome)
    if not paths:
        return False
    tables = tables_for(job)
    claims = [(path, key) for path in paths for key in proof_keys(job, outcome)]
    return not all(has_proof(*claim, job.solution, job.variant, tables) for claim in claims)


def is_proved(path: str, result: Result, tables: Tables) -> bool:
    """Say whether a check has shown that this code's answer is not owed to the file's old work."""
    own = run_key(result.input.text, result.params)
    key = proof_key(result.solution, result.part, result.variant, result.outcome, own)
    return has_proof(path, key, result.solution, result.variant, tables)


def has_proof(path: str, key: str, solution: Solution, variant: str | None, tables: Tables) -> bool:
    return is_current(as_table(tables.proofs.get(path)).get(key), solution, variant)


def foreign_files(job: Job, outcome: Outcome) -> list[str]:
    """Return the files that a job has found as other code, or another input's run, left them."""
    tables = tables_for(job)
    own = run_key(job.text, job.params)
    paths = []
    for path in recorded_files(outcome, tables):
        if not may_hold_work(path, job.solution):
            continue
        is_own_inputs = tables.inputs.get(path) == own
        is_trusted = is_own_inputs and not is_of_other_code(path, job.solution, job.variant, tables)
        if not is_trusted or may_be_the_parts_answer(path, job, outcome, tables):
            paths.append(path)
    unrecorded, _ = unrecorded_files(job.solution, job.variant, outcome, tables)
    return paths + unrecorded


def may_be_the_parts_answer(path: str, job: Job, outcome: Outcome, tables: Tables) -> bool:
    """Say whether a variant has sought the file. Its part's cache would spare it all its work."""
    if not job.variant or is_handed_on(path, job.part, tables):
        return False
    return path in sought_files(job.solution, job.variant, outcome)


def files_to_hide(job: Job, outcome: Outcome) -> list[str]:
    """Return the foreign files that a job has found, and the others of their sets."""
    found = foreign_files(job, outcome)
    narrowed = outcome._replace(observed=outcome.observed._replace(found_files=found))
    paths = dict.fromkeys([*found, *files_of_other_runs(job, narrowed)])
    return [path for path in paths if may_hold_work(path, job.solution)]


def answers_of(outcome: Outcome) -> list[str | None]:
    others = [other for _, other in sorted(outcome.run.others.items())]
    return [each.answer.text if each.answer else None for each in (outcome, *others)]


def proof_keys(job: Job, outcome: Outcome) -> list[str]:
    own = run_key(job.text, job.params)
    outcomes = [(job.part, outcome), *outcome.run.others.items()]
    return [proof_key(job.solution, part, job.variant, each, own) for part, each in outcomes]


def proof_key(
    solution: Solution, part: int | None, variant: str | None, outcome: Outcome, input_key: str
) -> str:
    """Return what a proof is of. Each part needs its own, as one file may hold both answers."""
    claim = solution.id, part, variant, outcome.answer.text if outcome.answer else None
    return fingerprint(ascii(claim) + input_key)


def record_proof(job: Job, first: Outcome, version: dict[str, str] | None, tried: Try) -> None:
    """Record which files are data, and the version of the code if it agrees without the rest."""
    workspace = find_workspace(job.solution.entry.root)
    before = read_tables(workspace)
    if before is None:
        return
    proof = dict.fromkeys(proof_keys(job, first), version)
    paths = foreign_files(job, first)
    proofs = before.proofs | {path: as_table(before.proofs.get(path)) | proof for path in paths}
    data = tried.data
    in_git = tried.in_git
    if len({os.path.splitext(path)[0] for path in data}) > 1:
        data = []  # one failure may have been blamed on them all
    stamps = before.data | {path: stamp(path) if path in data else None for path in paths}
    after = before._replace(
        proofs=proofs,
        data=stamps,
        # These have shown themselves to be caches, so from now on a run doubts them too.
        stamps=before.stamps | {path: stamp(path) for path in in_git},
        inputs=before.inputs | dict.fromkeys(in_git, run_key(job.text, job.params)),
        code=before.code | dict.fromkeys(in_git),
    )
    save_tables(workspace, before, after)


def distrust(job: Job, paths: Sequence[str]) -> None:
    """Have each later run doubt these files."""
    workspace = find_workspace(job.solution.entry.root)
    if before := read_tables(workspace):
        void = dict.fromkeys(paths)
        after = before._replace(code=before.code | void, proofs=before.proofs | void)
        save_tables(workspace, before, after)


def as_table(stored: object) -> dict[str, object]:
    return stored if isinstance(stored, dict) else {}
