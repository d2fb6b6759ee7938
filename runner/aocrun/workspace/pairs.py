"""Finds the input files that a pattern names, each with the file of its answer."""

import os
import re
from itertools import islice
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.text import shown

ANSWER_SUFFIXES = (".ans", ".out")  # beside an .ans, an .out is only for display
MOST_PAIRS = 10_000
MOST_BYTES = 256 * 2**20


def pairs_of(pattern: str, entry: Entry) -> dict[str, tuple[Path, Path]]:
    """By name, and in a person's order: 2 comes before 10."""
    inputs = matching(pattern, entry.examples_path.parent, entry.root)
    inputs.sort(key=lambda path: re.sub(r"\d+", lambda run: run[0].zfill(20), str(path)))
    pairs = [(path, answer_file(path)) for path in inputs]
    files, top = [path for pair in pairs for path in pair], entry.root.resolve()
    if link := next((path for path in files if not path.resolve().is_relative_to(top)), None):
        raise AocError(f"{shown(link)} leads outside the workspace. Copy the files into it.")
    if len(pairs) > MOST_PAIRS or sum(path.stat().st_size for path in files) > MOST_BYTES:
        raise AocError(f"it matches over {MOST_PAIRS:,} pairs or 256 MB, the limit. Narrow it.")
    by_stem = {pair[0].stem: pair for pair in pairs}
    if len(by_stem) == len(pairs):
        return by_stem
    shared = os.path.commonpath(inputs)
    return {pair[0].relative_to(shared).as_posix().removesuffix(".in"): pair for pair in pairs}


def matching(pattern: str, folder: Path, root: Path) -> list[Path]:
    if Path(pattern).anchor or not Path(os.path.normpath(folder / pattern)).is_relative_to(root):
        raise AocError(f"{pattern!r} must be a relative path that stays inside the workspace.")
    try:
        found = list(islice(filter(is_input, folder.glob(pattern)), MOST_PAIRS + 1))
    except (ValueError, IndexError, OSError):  # pathlib's ways to refuse a pattern
        found = []
    if not found:
        raise AocError(f"{pattern!r} matches no input file, starting from {shown(folder)}/")
    return [Path(os.path.normpath(path)) for path in found]


def is_input(path: Path) -> bool:
    """An archive from macOS has a hidden `._1.in` beside each `1.in`."""
    return not (path.name.startswith(".") or path.suffix in ANSWER_SUFFIXES or path.is_dir())


def answer_file(path: Path) -> Path:
    for answer in map(path.with_suffix, ANSWER_SUFFIXES):
        if answer.exists():
            return answer
    raise AocError(f"{shown(path)} has no answer. Save it in {path.stem}.ans or {path.stem}.out.")
