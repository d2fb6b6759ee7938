"""Walks a repo once, for the files whose paths give a day."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from aocrun.workspace.discovery import PASSED_OVER, source_of
from aocrun.workspace.layout.names import FULL_YEAR, Name, read_name
from aocrun.workspace.layout.patterns import TEST_FILE

DATA_ENDINGS = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data")
NOT_SOLUTIONS = re.compile(r"(^|/)(tests?|build|dist)/|template|skeleton|boilerplate", re.I)


class Files(NamedTuple):
    code: list[Name]
    data: list[Name]
    passed_over: Counter[str]  # by the kind of thing


def list_files(root: Path) -> Files:
    files = Files([], [], Counter())

    def unreadable(_: OSError) -> None:
        files.passed_over["unreadable folder"] += 1

    for folder, subfolders, names in os.walk(root, onerror=unreadable):
        prefix = Path(folder).relative_to(root).as_posix().removeprefix(".") + "/"
        subfolders[:] = [name for name in sorted(subfolders) if is_open(folder, name, files)]
        for name in sorted(names):
            sort_file(root, (prefix + name).lstrip("/"), files)
    return files


def is_open(parent: str, name: str, files: Files) -> bool:
    path = os.path.join(parent, name)
    if any(os.path.exists(f"{path}/{mark}") for mark in ("pyvenv.cfg", "conda-meta")):
        files.passed_over["virtual environment"] += 1
    elif name in PASSED_OVER:
        files.passed_over[f"{name} folder"] += 1
    elif os.path.islink(path):
        files.passed_over["symlinked folder"] += 1
    else:
        return not name.startswith((".", "__"))
    return False


def sort_file(root: Path, path: str, files: Files) -> None:
    name = os.path.basename(path)
    ending = os.path.splitext(name)[1]
    if ending == ".ipynb":
        files.passed_over["notebook"] += 1
    if ending not in (".py", *DATA_ENDINGS) or name.startswith(".") or TEST_FILE.fullmatch(name):
        return
    found = read_name(path)
    if not found.day:
        return
    if not (path.isprintable() and os.path.isfile(root / path)) or set(path) & set("*\\"):
        files.passed_over["unreadable file"] += 1
    elif ending != ".py":
        files.data.append(found)
    elif not NOT_SOLUTIONS.search(path) and not re.match("_[^_]", name):
        files.code.append(found)


def year_of_repo(root: Path) -> tuple[int, str] | None:
    """The year of files whose paths give none, and where it was read."""
    short = re.search(r"(?:aoc|code|advent)[_ -]?(1[5-9]|[23][0-9])(?![0-9])", root.name, re.I)
    heading = source_of(root / "README.md").lstrip().partition("\n")[0]
    for years, origin in (
        (FULL_YEAR.findall(root.name), "the folder's name"),
        ([f"20{short[1]}"] if short else [], "the folder's name"),
        (FULL_YEAR.findall(heading), "README.md"),
        (FULL_YEAR.findall(root.parent.name) * (len(root.parent.name) == 4), "the folder above"),
    ):
        if len(set(years)) == 1:
            return int(years[0]), origin
    return None
