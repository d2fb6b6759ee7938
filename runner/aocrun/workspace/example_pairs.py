"""Finds the pairs of input and answer files that an example's `files` pattern names."""

import os
import re
from itertools import chain, islice
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.text import shown

ANSWER_SUFFIXES = (".ans", ".out")  # beside an .ans, an .out is only for display

MOST_PAIRS = 10_000

MOST_BYTES = 256 * 2**20


def pairs_of(pattern: str, entry: Entry) -> dict[str, tuple[Path, Path]]:
    """Return each input file that the pattern matches, with its answer's file, by name."""
    inputs = inputs_matching(pattern, entry.examples_path.parent, entry.root)
    inputs.sort(key=natural_order)
    pairs = [(path, answer_file_of(path)) for path in inputs]
    files = list(chain.from_iterable(pairs))
    root = entry.root.resolve()
    for path in files:
        if not path.resolve().is_relative_to(root):
            raise AocError(f"{shown(path)} leads outside the workspace. Copy the files into it.")
    size = sum(path.stat().st_size for path in files)
    if len(pairs) > MOST_PAIRS or size > MOST_BYTES:
        raise AocError(f"it matches over {MOST_PAIRS:,} pairs or 256 MB, the limit. Narrow it.")
    refuse_shared_answers(pairs)
    return dict(zip(short_names(inputs), pairs, strict=True))


def natural_order(path: Path) -> str:
    """Return a key by which 2 comes before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path))


def refuse_shared_answers(pairs: list[tuple[Path, Path]]) -> None:
    owners: dict[Path, Path] = {}
    for path, answer in pairs:
        if answer in owners:
            raise AocError(
                f"{shown(owners[answer])} and {path.name} would both take their answer from "
                f"{answer.name}. Narrow the pattern, or rename one."
            )
        owners[answer] = path


def short_names(inputs: list[Path]) -> list[str]:
    """Give each file the shortest kind of name that tells them all apart."""
    stems = [path.stem for path in inputs]
    if len(set(stems)) == len(inputs):
        return stems
    shared = os.path.commonpath(inputs)
    paths = [path.relative_to(shared).as_posix() for path in inputs]
    short_paths = [path.removesuffix(".in") for path in paths]
    return short_paths if len(set(short_paths)) == len(inputs) else paths


def inputs_matching(pattern: str, folder: Path, root: Path) -> list[Path]:
    stays_inside = Path(os.path.normpath(folder / pattern)).is_relative_to(root)
    if Path(pattern).anchor or not stays_inside:
        raise AocError(f"{pattern!r} must be a relative path that stays inside the workspace.")
    try:
        inputs = list(islice(filter(may_be_input_file, folder.glob(pattern)), MOST_PAIRS + 1))
    except (ValueError, IndexError, OSError):  # pathlib's ways to refuse a pattern
        inputs = []
    if not inputs:
        raise AocError(f"{pattern!r} matches no input file, starting from {shown(folder)}/")
    return [Path(os.path.normpath(path)) for path in inputs]


def may_be_input_file(path: Path) -> bool:
    is_hidden = path.name.startswith(".")  # an archive from macOS has `._1.in` beside `1.in`
    return not (is_hidden or path.suffix in ANSWER_SUFFIXES or path.is_dir())


def answer_file_of(path: Path) -> Path:
    for answer in map(path.with_suffix, ANSWER_SUFFIXES):
        if answer.exists():
            return answer
    raise AocError(f"{shown(path)} has no answer. Save it in {path.stem}.ans or {path.stem}.out.")
