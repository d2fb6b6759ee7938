"""Finds the code that a revision shares with the solution, on which the two could only agree."""

import contextlib
import filecmp
from collections.abc import Iterator, Mapping
from pathlib import Path

from aocrun.common.programs import Command
from aocrun.common.stamps import LOOKED, UNSEEN
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, Relay
from aocrun.core.model import Solution
from aocrun.core.units import some
from aocrun.engine.scheduler import Engine
from aocrun.files.git import git
from aocrun.files.text import shown
from aocrun.workflows.stress.others import Other

RECORDS = ("answers.toml", "timings.toml", "README.md")  # which aoc itself rewrites


class FileCollector(Relay):
    """Keeps the paths of the files that the jobs load."""

    def __init__(self, screen: Listener) -> None:
        super().__init__(screen)
        self.paths: set[str] = set()

    def touched(self, files: Mapping[str, str | None]) -> None:
        for path, stamp in files.items():
            if stamp is not None and not stamp.startswith(LOOKED):
                self.paths.add(path)


@contextlib.contextmanager
def tracing(engine: Engine) -> Iterator[set[str]]:
    """Yield a set that gains each file which a job of this block loads."""
    collector = FileCollector(engine.listener)
    engine.listener = collector
    engine.traced = True
    try:
        yield collector.paths
    finally:
        engine.listener = collector.screen
        engine.traced = False


def notes_on_untracked_code(other: Other, loaded: set[str]) -> list[str]:
    """Return a note if the revision has loaded code that it has only as a copy of today's."""
    repository, copy = other.revision
    code = [Path(path).resolve() for path in loaded if path.endswith(".py")]
    names = {path.relative_to(copy).as_posix() for path in code if path.is_relative_to(copy)}
    if not names:
        return []
    untracked = git(repository, "ls-files", "--others", "-z", "--", *names).split("\0")[:-1]
    copied, _, _ = filecmp.cmpfiles(copy, repository, untracked, shallow=False)
    if not copied:
        return []
    paths = some([shown(repository / name) for name in copied])
    return [
        f"Git does not track {paths}, so {other.name} ran today's version too, "
        "and a fault there cannot show. Commit it."
    ]


def refuse_same_code(solution: Solution, other: Other, loaded: set[str]) -> None:
    """Raise unless a file that either side has loaded differs between the two."""
    repository, copy = other.revision
    if UNSEEN in loaded or isinstance(solution.program, Command):
        # Nothing shows what another program reads, so it may be any file.
        paths = [path for path in copy.rglob("*") if path.name not in RECORDS]
    else:
        paths = [*solution.files, *map(Path, loaded)]

    names = set()
    for path in map(Path.resolve, paths):
        for top in (repository, copy):
            if path.is_relative_to(top):
                names.add(path.relative_to(top))
    # What git does not keep, both sides take from the repository.
    kept = [name for name in names if (copy / name).is_file()]
    same, _, _ = filecmp.cmpfiles(copy, repository, kept, shallow=False)
    if len(same) == len(kept):
        raise AocError(
            f"No file that {solution.id} loads has changed since {other.name}, "
            "so there is nothing to compare.\n"
            f"Name an earlier revision, such as {other.name}~1."
        )
