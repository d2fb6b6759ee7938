"""Finds the solution that `--against` names: a file, or else a git revision."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.downloaded import Download
from aocrun.core.errors import AocError
from aocrun.core.model import Solution
from aocrun.runs.cases import examples_of
from aocrun.workflows.bench.revision import checked_out
from aocrun.workspace.root import Workspace


class Other(NamedTuple):
    name: str
    path: Path
    ways: Callable[[int], Iterable[Solution]]  # in which it may be run for a part
    revision: tuple[Path, ...] = ()  # for a git revision: the repository, and its copy


@contextlib.contextmanager
def copy_of_other(workspace: Workspace, solution: Solution, word: str) -> Iterator[Other]:
    """Copy the other solution to a temporary folder, and remove that afterwards."""
    if os.path.isfile(word):
        if os.path.samefile(word, solution.path):
            raise AocError(f"{word} is the solution itself. Name another file, or a git revision.")
        examples = examples_of(solution)
        example = examples[0].text if examples else ""
        with tempfile.TemporaryDirectory(prefix="aoc-", ignore_cleanup_errors=True) as scratch:
            download = Download(Path(word), solution.puzzle, example, Path(scratch).resolve())
            yield Other(Path(word).name, download.path, download.solutions)
        return

    if word.endswith(".py") or not word:
        raise AocError(f"There is no file {word!r}. --against takes a file, or a git revision.")
    with contextlib.ExitStack() as stack:
        try:
            revision = stack.enter_context(checked_out(workspace, [solution], word))
        except AocError as error:
            if os.path.isdir(word):
                raise AocError(f"{word} is a folder. Name the Python file in it.") from None
            taken = f"{word} names no file, so it was taken for a git revision."
            raise AocError(f"{taken}\n{error}") from None
        old_solution = revision.solutions[solution.id]
        yield Other(word, old_solution.path, lambda part: [old_solution], revision.folders)
