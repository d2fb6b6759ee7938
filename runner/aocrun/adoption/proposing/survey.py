"""Walks a repo once, and sorts the files whose paths give a day into code, data and the rest."""

import os
import re
from collections import Counter
from pathlib import Path

from aocrun.adoption.installed import installed_names
from aocrun.adoption.layouts.patterns import TEST_FILE
from aocrun.adoption.path_names import FULL_YEAR, QUEST, QUEST_SITE, PathName, read_name
from aocrun.adoption.proposing.day_folders import in_years_folders, parents_of_day_folders, reread
from aocrun.common.paths import is_cache
from aocrun.workspace.discovery import PASSED_OVER, source_of

DATA_ENDINGS = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data")
# The endings of files that are neither a program nor an input: long ones, those with a digit, and
# those of documents, pictures, settings and results.
NO_CODE = re.compile(
    r"\.(.{5,}|.*[0-9].*|md|html?|pdf|png|gif|jpe?g|svg|json|toml|ya?ml|xml|csv|lock|mod|sum|log"
    r"|out|ans|test|pyc|dot|exe|o)(?<!\.input)(?<!\.swift)(?<!\.scala)",
    re.IGNORECASE,
)
NOT_SOLUTIONS = re.compile(r"(^|/)(tests?|build|dist)/|template|skeleton|boilerplate", re.I)
# A name such as _grid.py. One such as _01.py is a day's, except in solutions/.
HELPER = re.compile(r"(^|/)_[^_0-9/][^/]*$|^solutions/(.*/)?_[0-9][^/]*$")
SHORT_YEAR_IN_NAME = r"(?i)(?:aoc|code|advent)[_ -]?(1[5-9]|[23][0-9])(?![0-9])"
YEAR_IN_PROSE = r"(?i)(?:code\.com/|of code |aoc ?|/event/)(20[1-9][0-9])"


class Survey:
    """Holds what one walk through the repo has found."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.site = site_of_repo(root)
        self.files: list[str] = []
        self.code: list[PathName] = []
        self.data: list[PathName] = []
        self.other_languages: list[PathName] = []
        self.dayless: list[str] = []  # the Python files whose paths give no day
        self.passed_over: Counter[str] = Counter()  # by the kind of thing

        for folder, subfolders, names in os.walk(root, onerror=self.count_unreadable_folder):
            subfolders[:] = self.sift_folders(folder, sorted(subfolders))
            prefix = Path(folder).relative_to(root).as_posix()
            for name in sorted(names):
                self.add_file(f"{prefix}/{name}".removeprefix("./"))

        parents = parents_of_day_folders(self.code + self.other_languages)
        self.code = reread(self.code, parents)
        self.data = reread(self.data, parents)
        self.other_languages = reread(self.other_languages, parents)

        helpers = in_years_folders(self.code)
        self.code = [name for name in self.code if name.path not in helpers]
        self.dayless += sorted(path for path in helpers if not path.startswith("solutions/"))

    def count_unreadable_folder(self, _error: OSError) -> None:
        self.passed_over["unreadable folder"] += 1

    def sift_folders(self, parent: str, names: list[str]) -> list[str]:
        """Return the folders to enter, and count those that the owner might miss."""
        to_enter = []
        for name in names:
            folder = os.path.join(parent, name)
            kind = foreign_folder_kind(folder)
            if name in installed_names(parent):
                kind = "installed package"
            if kind:
                self.passed_over[kind] += 1
            elif not name.startswith((".", "__")) and not is_cache(folder):
                to_enter.append(name)
        return to_enter

    def add_file(self, path: str) -> None:
        """Put the file on the list that it belongs to, if any."""
        self.files.append(path)
        file_name = os.path.basename(path)
        ending = os.path.splitext(file_name)[1]
        if ending == ".ipynb":
            self.passed_over["notebook"] += 1
        if ending.lower() == ".ex" and "defmodule" not in source_of(self.root / path):
            return  # an example, and no Elixir
        if NO_CODE.fullmatch(ending) or file_name.startswith(".") or TEST_FILE.fullmatch(file_name):
            return

        name = read_name(path, self.site)
        if name.day:
            self.add_days_file(path, name, ending)
        elif ending == ".py" and not path.startswith("solutions/"):
            self.dayless.append(path)

    def add_days_file(self, path: str, name: PathName, ending: str) -> None:
        fits_a_pattern = path.isprintable() and "*" not in path and "\\" not in path
        if not fits_a_pattern or not os.path.isfile(self.root / path):
            self.passed_over["unreadable file"] += 1
        elif ending in DATA_ENDINGS:
            self.data.append(name)
        elif ending != ".py":
            self.other_languages.append(name)
        elif not NOT_SOLUTIONS.search(path) and not HELPER.search(path):
            self.code.append(name)


def foreign_folder_kind(path: str) -> str | None:
    """Return what to call a folder that holds none of the owner's code, or None for any other."""
    name = os.path.basename(path)
    if os.path.exists(f"{path}/pyvenv.cfg") or os.path.exists(f"{path}/conda-meta"):
        return "virtual environment"
    if name in PASSED_OVER:
        return f"{name} folder"
    if name.endswith("_files") and os.path.exists(path.removesuffix("_files") + ".html"):
        return "saved web page"
    if os.path.islink(path):
        return "symlinked folder"
    return None


def site_of_repo(root: Path) -> str | None:
    """Return the site that the repo's name or its README's start speaks of; None for the usual."""
    about = f"{root.name} {source_of(root / 'README.md').lstrip()[:200]}"
    if QUEST.search(about) and not re.search("advent|aoc", about, re.IGNORECASE):
        return QUEST_SITE
    return None


def year_of_repo(root: Path) -> int | None:
    """Return the year for files whose paths give none, from the first place that names just one."""
    readme = source_of(root / "README.md")
    heading = readme.lstrip().partition("\n")[0]
    short_year = re.search(SHORT_YEAR_IN_NAME, root.name)
    years_by_place = [
        FULL_YEAR.findall(root.name),
        [f"20{short_year[1]}"] if short_year else [],
        FULL_YEAR.findall(heading),
        [root.parent.name] if FULL_YEAR.fullmatch(root.parent.name) else [],
        re.findall(YEAR_IN_PROSE, readme),
    ]
    for years in years_by_place:
        if len(set(years)) == 1:
            return int(years[0])
    return None
