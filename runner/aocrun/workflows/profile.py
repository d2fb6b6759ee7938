"""`aoc run --profile-out`: the standard file, which pstats and snakeviz read."""

import marshal
import pstats
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Job
from aocrun.core.profiles import Profile
from aocrun.engine.scheduler import Engine
from aocrun.files.storage import write_file
from aocrun.files.targets import checked_target
from aocrun.files.text import shown
from aocrun.runs.planner import Planner
from aocrun.runs.report import Report


def profile_target(engine: Engine, planner: Planner, name: str) -> Path:
    """Return the file to write. Whatever would be refused is refused now, before a long run."""
    solution, *others = planner.selection.solutions
    if others or not runs_one_part(engine, planner):
        command = f"aoc run {solution.puzzle.words} --part 1 --profile-out FILE"
        raise AocError(f"--profile-out needs one part of one puzzle, as in `{command}`.")
    path = Path(name).expanduser().resolve()
    if not may_be_written(path, solution.entry):
        raise AocError(f"--profile-out will not replace {shown(path)}. Name a file, as run.prof.")
    return checked_target(path)


def runs_one_part(engine: Engine, planner: Planner) -> bool:
    """Say whether the user chose a part, or the solution has only one."""
    if planner.choices.part:
        return True
    [solution] = planner.selection.solutions
    if solution.entry.adopted:  # only a run shows its parts
        return False
    loading = Job(solution, None, limits=planner.choices.bounded().limits)
    module = engine.run(loading).module
    return module is not None and len(module.variants) == 1  # it has a key for each part


def may_be_written(path: Path, entry: Entry) -> bool:
    # Even where they are absent, aoc would later take such files for its own.
    if path.suffix in (".py", ".toml"):
        return False
    if path in (entry.input_path.resolve(), entry.examples_path.resolve()):
        return False
    if path.is_dir():
        return False
    return path.suffix == ".prof" or not path.exists()


def save_profile(path: Path, report: Report) -> str:
    """Write the sum of the results' profiles, and return what to tell the user."""
    profiles = [result.outcome.profile for result in report.results if result.outcome.profile]
    if not profiles:
        return f"No profile came back, so {shown(path)} was not written."
    total = pstats.Stats(*[as_profiler(profile) for profile in profiles])
    write_file(path, marshal.dumps(vars(total)["stats"]))
    return f"The profile is in {shown(path)}, for `python -m pstats` or snakeviz."


def as_profiler(profile: Profile) -> Any:
    """Return a stand-in for a profiler, since pstats reads only those and files."""
    return SimpleNamespace(stats=marshal.loads(profile.stats), create_stats=lambda: None)
