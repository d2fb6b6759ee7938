"""Knows which input and code each file that a job has left is from, and keeps it from other jobs.

`.aoc/leftovers.json` has the stamp of each file that a job wrote and that was not put back. It also
has the job's key, if the file holds the work of that input alone, and likewise the version of its
code. `runs/leftovers.py` doubts by it, and `proofs.py` has a check run again.

Outside the workspace, only a memo that an undone job has made itself is taken away, to
`.aoc/example-files/`. Any other file there is hidden by the worker, behind a stand-in.
"""

import contextlib
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.common.paths import lies_in
from aocrun.common.programs import Command
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.model import Job, Outcome, Solution
from aocrun.engine.code_versions import (
    JOBLIB_CODE,
    files_that_ran,
    is_current,
    is_current_for_part,
    part_version,
    program_of,
    version_that_ran,
)
from aocrun.engine.held_inputs import is_copy_of_input
from aocrun.files.formats import read_record, write_record
from aocrun.files.text import fingerprint
from aocrun.workspace.root import Workspace, find_workspace


class Tables(NamedTuple):
    """The record's tables, each by the path of a written file."""

    stamps: dict[str, str]
    inputs: dict[str, str]
    made_from_input: dict[str, str]
    code: dict[str, object]  # see `code_versions.py`
    handed_on: dict[str, object]  # the part that wrote it without looking for it, or else None
    part_code: dict[str, object]  # for such a file, the version of that part
    proofs: dict[str, object]  # see `proofs.py`
    data: dict[str, object]  # the stamp of a file that the last such proof could not do without

    def is_as_left(self, path: str) -> bool:
        return path in self.stamps and self.stamps[path] == stamp(path)


def read_tables(workspace: Workspace) -> Tables | None:
    """Return the record, or None if it is damaged or newer, and so must be kept as it is."""
    try:
        record = read_record(workspace.state / "leftovers.json")
    except AocError:
        return None
    stored = [record.get(name) for name in Tables._fields]
    tables = Tables(*(table if isinstance(table, dict) else {} for table in stored))
    old_root = record.get("root")
    root = str(workspace.root)
    if isinstance(old_root, str) and old_root != root:
        return moved(tables, old_root, root)
    return tables


def moved(tables: Tables, old_root: str, root: str) -> Tables:
    """Return the record of a copied or moved workspace. Its versions are of other files."""

    def place_of(path: str) -> str:
        return root + path.removeprefix(old_root) if lies_in(path, old_root) else path

    here: list[dict[str, Any]] = []
    for table in tables._replace(code={}, part_code={}, proofs={}):
        here.append({place_of(path): value for path, value in table.items()})
    return Tables(*here)


def save_tables(workspace: Workspace, before: Tables, after: Tables) -> None:
    """Save the record, less the files that are gone, if that changes it."""
    kept: list[dict[str, Any]] = []
    for table in after:
        kept.append({path: value for path, value in table.items() if os.path.isfile(path)})
    if Tables(*kept) != before:
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            folder = workspace.make_state_folder()
            record = {"root": str(workspace.root), **Tables(*kept)._asdict()}
            write_record(folder / "leftovers.json", record)


def tables_for(job: Job) -> Tables:
    tables = read_tables(find_workspace(job.solution.entry.root))
    return tables or Tables(*({} for _ in Tables._fields))


def run_key(text: str, params: Mapping[str, Any]) -> str:
    """Return the fingerprint of a run's input, with its parameters if it has any."""
    return fingerprint(text + (repr(sorted(params.items())) if params else ""))


def record_written_files(job: Job, outcome: Outcome, started: float) -> None:
    written = outcome.observed.written_files.difference(job.hidden_files)
    # At the prompt, it is the user who calls the code, and with any data.
    if not written or job.solution.bundled or job.action == "prompt":
        return
    workspace = find_workspace(job.solution.entry.root)
    before = read_tables(workspace)
    if before is None:
        return
    own = run_key(job.text, job.params)
    inputs = before.inputs | dict.fromkeys(written, own)
    for path in written.intersection(outcome.observed.found_files, before.stamps):
        if before.inputs.get(path) != own:
            del inputs[path]  # a cache that this job has added to still holds the other's work
    stamps = before.stamps | {path: stamp(path) for path in written}
    # A file that was changed unseen before this job saved it again had lost its record.
    found = outcome.observed.found_stamps
    intact = {path: then for path, then in before.stamps.items() if found.get(path, then) == then}
    after = with_authors(before._replace(stamps=intact), written, job, outcome, started)
    save_tables(workspace, before, after._replace(stamps=stamps, inputs=inputs))


def with_authors(
    tables: Tables, written: Collection[str], job: Job, outcome: Outcome, started: float
) -> Tables:
    """Return the tables, with the code and the part that have written these files."""
    version: dict[str, str] = {}
    outputs: set[str] = set()
    # After a read of other code's work, all that it wrote may hold that, and so has no version.
    if not old_work_read(job.solution, job.part, job.variant, outcome, tables):
        if came_to_its_end(outcome):  # or else a file may be half written
            version = version_that_ran(job, outcome, started)
        if version:
            version |= {path: stamp(path) for path in settings_read(job, outcome, tables)}
        outputs = outputs_of(job, outcome)
    code = tables.code | dict.fromkeys(written, version)
    handed_on = tables.handed_on | {path: job.part if path in outputs else None for path in written}
    part_code = tables.part_code
    if outputs:
        part_code = part_code | dict.fromkeys(outputs, part_version(version, job))
    return tables._replace(code=code, handed_on=handed_on, part_code=part_code)


def came_to_its_end(outcome: Outcome) -> bool:
    """Say whether no part of the run was stopped, died or raised."""
    causes = {each.cause for each in (outcome, *outcome.run.others.values())}
    return outcome.run.given_up is None and causes <= {None, "answer_not_found"}


def with_modules_as_found(job: Job, outcome: Outcome) -> Outcome:
    """Return the outcome, with each Python file that an earlier run wrote among those found."""
    observed = outcome.observed
    if not observed.code_files or job.solution.bundled:
        return outcome
    as_found = outcome._replace(observed=observed._replace(found_files=observed.code_files))
    modules = recorded_files(as_found, tables_for(job))
    modules = [path for path in modules if not path.endswith(JOBLIB_CODE)]
    found = list(dict.fromkeys([*observed.found_files, *modules]))
    others = {part: with_modules_as_found(job, each) for part, each in outcome.run.others.items()}
    return outcome._replace(observed=observed._replace(found_files=found)).with_others(others)


def with_unseen_caches(job: Job, outcome: Outcome, started: float) -> Outcome:
    """Return a command's outcome, with the caches that it may have written or read unseen."""
    if not isinstance(job.solution.program, Command) or job.solution.bundled:
        return outcome
    from aocrun.engine.unseen_caches import caches_written_since, is_likely_cache

    observed = outcome.observed
    tables = tables_for(job)
    own = run_key(job.text, job.params)
    # One that is as it was left is another job's work, however new it is.
    new = caches_written_since(started, job.solution)
    written = [path for path in new if not tables.is_as_left(path)]
    left = [path for path, key in tables.inputs.items() if key == own and tables.is_as_left(path)]
    found = [path for path in left if is_likely_cache(path, job.solution)]
    known = {*observed.data_files, *job.hidden_files}
    written = [path for path in written if path not in known]
    observed = observed._replace(
        found_files=[*observed.found_files, *(path for path in found if path not in known)],
        all_written=[*observed.all_written, *written],
        undone_files=[*observed.undone_files, *(path for path in new if path in job.hidden_files)],
    )
    others = {part: each._replace(observed=observed) for part, each in outcome.run.others.items()}
    return outcome._replace(observed=observed).with_others(others)


def settings_read(job: Job, outcome: Outcome, tables: Tables) -> list[str]:
    """Return the data files that a job read, and no run wrote. To edit one is to edit the code."""
    observed = outcome.observed
    paths = set(observed.found_files) - observed.written_files - tables.stamps.keys()
    return [path for path in paths if not is_copy_of_input(Path(path), job.solution.entry)]


def outputs_of(job: Job, outcome: Outcome) -> set[str]:
    """Return the files that a job may have written for a later part's job."""
    if job.solution.solves_in_one_run:
        return set()
    if isinstance(job.solution.program, Command):  # whose looks are unseen
        return outcome.observed.written_files.difference(outcome.observed.found_files)
    return set(outcome.observed.outputs)


def old_work_read(
    solution: Solution, part: int | None, variant: str | None, outcome: Outcome, tables: Tables
) -> list[str]:
    """Return the files that a run found as other code had left them."""
    paths = []
    for path in recorded_files(outcome, tables):
        if is_handed_on(path, part, tables):
            is_old = is_of_edited_part(path, tables)
        else:
            is_old = is_of_other_code(path, solution, variant, tables)
        if is_old and may_hold_work(path, solution):
            paths.append(path)
    unrecorded = unrecorded_work(solution, variant, outcome, tables)
    return paths + [path for path in unrecorded if tables.data.get(path) != stamp(path)]


def recorded_files(outcome: Outcome, tables: Tables) -> list[str]:
    """Return the files that a run may have found as an earlier one had left them."""
    written = outcome.observed.written_files
    paths = [path for path in outcome.observed.found_files if path in tables.stamps]
    return [path for path in paths if path in written or tables.is_as_left(path)]


def unrecorded_work(
    solution: Solution, variant: str | None, outcome: Outcome, tables: Tables
) -> list[str]:
    """Return the other files that a run has sought, if they may be caches.

    One in git is data, if the code has no means to have written it.
    """
    caches, tracked = unrecorded_files(solution, variant, outcome, tables)
    if not tracked:
        return caches
    from aocrun.engine.unrecorded import may_write_files

    if may_write_files(files_that_ran(solution, variant, outcome)):
        return caches
    return [path for path in caches if path not in tracked]


def unrecorded_files(
    solution: Solution, variant: str | None, outcome: Outcome, tables: Tables
) -> tuple[list[str], list[str]]:
    """Return the sought files with no record that may be caches, and those that git tracks."""
    empty = [path for path, then in outcome.observed.found_stamps.items() if then.startswith("0 ")]
    known = {str(solution.entry.input_path), *recorded_files(outcome, tables), *empty}
    paths = [path for path in sought_files(solution, variant, outcome) if path not in known]
    if not paths:
        return [], []
    from aocrun.engine.unrecorded import in_git, may_be_a_cache

    paths = [path for path in paths if may_be_a_cache(path, solution)]
    paths = [path for path in paths if may_hold_work(path, solution)]
    return paths, in_git(paths, solution.root) if paths else []


def sought_files(solution: Solution, variant: str | None, outcome: Outcome) -> list[str]:
    """Return the files that a run has found, and was ready to do without or has saved again."""
    observed = outcome.observed
    if isinstance(program_of(solution, variant).program, Command):  # whose looks are unseen
        from aocrun.workspace.products import looks_like_a_cache

        found = map(Path, observed.found_files)
        return [str(path) for path in found if looks_like_a_cache(path, path.parent)]
    sought = observed.written_files.union(observed.sought_files)
    return [path for path in observed.found_files if path in sought]


def is_of_other_code(path: str, solution: Solution, variant: str | None, tables: Tables) -> bool:
    return not is_current(tables.code.get(path), solution, variant)


def is_handed_on(path: str, part: int | None, tables: Tables) -> bool:
    """Say whether the file is an earlier part's output."""
    author = tables.handed_on.get(path)
    return isinstance(author, int) and author < (part or 0)


def is_of_edited_part(path: str, tables: Tables) -> bool:
    """Say whether the file is the output of a part that may have been edited since."""
    author = tables.handed_on.get(path)
    return isinstance(author, int) and not is_current_for_part(tables.part_code.get(path), author)


def parts_to_run_first(job: Job, outcome: Outcome) -> list[int]:
    """Return the earlier parts that were edited after they wrote a file which this job has read."""
    input_path = str(job.solution.entry.input_path)
    if job.is_undone or all(path == input_path for path in outcome.observed.found_files):
        return []
    tables = tables_for(job)
    parts = set()
    for path in old_work_read(job.solution, job.part, job.variant, outcome, tables):
        author = tables.handed_on.get(path)
        is_own_inputs = tables.inputs.get(path) == run_key(job.text, job.params)
        if isinstance(author, int) and is_own_inputs and is_handed_on(path, job.part, tables):
            parts.add(author)
    return sorted(parts)


def may_hold_work(path: str, solution: Solution) -> bool:
    """Say whether an edit can outdate the file, as it cannot a downloaded input."""
    return not is_copy_of_input(Path(path), solution.entry)


def files_of_other_runs(job: Job, outcome: Outcome) -> tuple[str, ...]:
    """Return the files that a job read as an earlier run left them, and the others of their set.

    Without one file of a cache, the job would go on to the next.
    """
    tables = tables_for(job)

    def set_of(path: str) -> tuple[str | None, str, str]:
        return tables.inputs.get(path), os.path.dirname(path), os.path.splitext(path)[1]

    sets = {set_of(path) for path in outcome.observed.found_files if tables.is_as_left(path)}
    paths = dict.fromkeys([*outcome.observed.found_files, *tables.stamps])
    return tuple(path for path in paths if set_of(path) in sets and tables.is_as_left(path))


def may_have_looked_itself_up(job: Job, outcome: Outcome) -> bool:
    """Say whether a job has read a file outside the workspace that may hold its own answer."""
    root = str(job.solution.root)
    outside = [path for path in outcome.observed.found_files if not lies_in(path, root)]
    if not outside:
        return False
    tables = tables_for(job)
    own = run_key(job.text, job.params)
    return any(tables.is_as_left(path) and tables.inputs.get(path, own) == own for path in outside)


class LeftFiles:
    """Looks after what one engine's jobs leave, and what they find."""

    def __init__(self) -> None:
        self.authors: dict[str, Job] = {}  # the undone job that has left each file
        self.memos: dict[str, Job] = {}  # those of the files that are to be removed

    def begin(self, job: Job) -> None:
        """Remove the solution's memos, but for those that an earlier part has left for this job."""
        for path, author in list(self.memos.items()):
            if author.solution.id == job.solution.id and not follows(job, author):
                self.remove_memo(path)

    def end(self, job: Job, outcome: Outcome, started: float) -> Outcome:
        """Note what a job has left. Return its outcome, with no earlier part's file as found."""
        outcome = with_modules_as_found(job, outcome)
        outcome = with_unseen_caches(job, outcome, started)
        record_written_files(job, outcome, started)
        if not job.is_undone:
            return outcome
        observed = outcome.observed
        found = [path for path in observed.found_files if not follows(job, self.authors.get(path))]
        self.authors |= dict.fromkeys(observed.written_files, job)
        self.memos |= dict.fromkeys(observed.new_memos, job)
        return outcome._replace(observed=observed._replace(found_files=found))

    def clear_up(self) -> None:
        self.authors.clear()
        for path in list(self.memos):
            self.remove_memo(path)

    def remove_memo(self, path: str) -> None:
        import shutil

        solution = self.memos.pop(path).solution
        with contextlib.suppress(OSError, AocError):
            # An empty file may be a lock, and a copy of the input a helper's download.
            if os.path.getsize(path) and not is_copy_of_input(Path(path), solution.entry):
                state = find_workspace(solution.entry.root).make_state_folder()
                folder = state / "example-files" / solution.id / "outside"
                folder.mkdir(parents=True, exist_ok=True)
                shutil.move(path, folder / os.path.basename(path))


def follows(job: Job, author: Job | None) -> bool:
    """Say whether the job is a later part on the author's text."""
    if author is None or (author.solution.id, author.text) != (job.solution.id, job.text):
        return False
    return (author.part or 0) < (job.part or 0)


class FairTrials:
    """Hides other inputs' files from the trials of a stress test, once one has read such a file.

    That trial runs again. If it cannot do without them, they are no cache but a table, and stay.
    """

    def __init__(self) -> None:
        self.keys: dict[str, str | None] = {}  # by path, of the run that left the file
        self.needed: set[str] = set()
        self.on_probation: dict[object, set[str]] = {}  # by the task whose trial has found them

    def applies_to(self, job: Job) -> bool:
        return job.action == "trial" and not job.is_real  # for which `proofs.py` chooses

    def prepared(self, job: Job) -> Job:
        if not self.applies_to(job) or not self.keys:
            return job
        own = run_key(job.text, job.params)
        paths = [path for path, key in self.keys.items() if key != own and path not in self.needed]
        return job._replace(hidden_files=tuple(paths), shares=job.shares and not paths)

    def must_repeat(self, job: Job, outcome: Outcome, task: object) -> bool:
        """Learn from a job's outcome, and say whether that counts for nothing."""
        if not self.applies_to(job):
            return False
        if outcome.timed_out or outcome.raised == "FileNotFoundError":
            self.needed.update(*self.on_probation.values())
            if self.needed.intersection(job.hidden_files):
                return True
        self.on_probation.pop(task, None)
        if not set(outcome.observed.found_files).difference(self.needed, job.hidden_files):
            return False

        keys = tables_for(job).inputs
        own = run_key(job.text, job.params)
        paths = set(files_of_other_runs(job, outcome)).difference(self.needed, job.hidden_files)
        paths = {path for path in paths if keys.get(path) != own}
        paths = {path for path in paths if not is_copy_of_input(Path(path), job.solution.entry)}
        if paths:
            self.keys |= {path: keys.get(path) for path in paths}
            self.on_probation[task] = paths
        return bool(paths)
