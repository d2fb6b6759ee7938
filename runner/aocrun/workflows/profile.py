"""`aoc run --profile-out`: the standard file, which pstats and snakeviz read."""

import marshal
import pstats
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import Job
from aocrun.engine.scheduler import Engine
from aocrun.files.storage import write_file
from aocrun.files.targets import checked_target
from aocrun.files.text import shown
from aocrun.runs.planner import Planner
from aocrun.runs.report import Report


def profile_target(engine: Engine, planner: Planner, name: str) -> Path:
    """Whatever would be refused is refused now, before a run that may be long."""
    solution, *others = planner.selection.solutions
    if others or not (planner.choices.part or has_one_part(engine, planner)):
        command = f"aoc run {solution.puzzle.words} --part 1 --profile-out FILE"
        raise AocError(f"--profile-out needs one part of one puzzle, as in `{command}`.")
    path = Path(name).expanduser().resolve()
    own = (solution.entry.input_path.resolve(), solution.entry.examples_path.resolve())
    # Even where they are absent, aoc would later take such files for its own.
    is_reserved = path.suffix in (".py", ".toml") or path in own
    if is_reserved or path.is_dir() or (path.exists() and path.suffix != ".prof"):
        raise AocError(f"--profile-out will not replace {shown(path)}. Name a file, as run.prof.")
    return checked_target(path)


def has_one_part(engine: Engine, planner: Planner) -> bool:
    [solution] = planner.selection.solutions
    if solution.entry.adopted:  # only a run shows its parts
        return False
    offer = engine.run(Job(solution, None, limits=planner.choices.bounded().limits)).module
    return offer is not None and len(offer.variants) == 1


def save_profile(path: Path, report: Report) -> str:
    """Several examples or variants add up. Returns what to tell the user."""
    profiles = [each.outcome.profile for each in report.results if each.outcome.profile]
    sources: list[Any] = [
        SimpleNamespace(stats=marshal.loads(each.stats), create_stats=lambda: None)
        for each in profiles
    ]
    if not sources:
        return f"No profile came back, so {shown(path)} was not written."
    write_file(path, marshal.dumps(vars(pstats.Stats(*sources))["stats"]))
    return f"The profile is in {shown(path)}, for `python -m pstats` or snakeviz."
