"""Decides whose solutions a pytest run tests, and leads pytest's search to each of them."""

import os
from collections.abc import Collection
from pathlib import Path

import pytest

from aocrun.workspace.nearby import refuse_to_check_bundled, workspaces_under
from aocrun.workspace.root import Workspace, bundled_workspace, find_workspace


def searched_paths(config: pytest.Config) -> list[Path]:
    """Return the files and folders that pytest is about to search."""
    names = [argument.partition("::")[0] for argument in config.args]
    return [Path(os.path.abspath(config.invocation_params.dir / name)) for name in names]


def files_in_reach(config: pytest.Config, files: Collection[Path]) -> list[Path]:
    """Return those of the files that pytest's arguments name, or that lie below one of them."""
    searched = {path.resolve() for path in searched_paths(config)}
    return [path for path in files if not searched.isdisjoint([path, *path.parents])]


def workspaces_to_test(config: pytest.Config) -> list[Workspace]:
    """Return the workspace of each path that pytest starts from, or else those below that path."""
    starts = searched_paths(config)
    if config.args_source == config.ArgsSource.TESTPATHS:  # they seldom name the solutions
        starts.append(config.invocation_params.dir)

    found = []
    for start in starts:
        workspace = find_workspace(start)
        found += workspaces_under(start) if workspace.bundled else [workspace]
    if not found:
        for start in starts:
            refuse_to_check_bundled(start.parent if start.is_file() else start)
        return [bundled_workspace()]
    return list({workspace.root: workspace for workspace in found}.values())


class Search:
    """A plugin that keeps pytest from passing over any of these files, unless the user asks."""

    def __init__(self, config: pytest.Config, files: Collection[Path]) -> None:
        self.config = config
        self.files = files
        self.on_the_way = {folder for path in files for folder in path.parents}
        self.opened: set[Path] = set()  # the folders that pytest alone would not enter

    def add_files_outside(self, files: Collection[Path]) -> None:
        """Add to pytest's arguments each file that lies outside the folders it searches."""
        reached = set(files_in_reach(self.config, files))
        self.config.args += [str(path) for path in files if path not in reached]

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """Enter a folder such as build/ for the files in it, and collect nothing else there."""
        if collection_path in self.files:
            return None
        if collection_path not in self.on_the_way:
            is_in_opened_folder = not self.opened.isdisjoint(collection_path.parents)
            return True if is_in_opened_folder else None

        is_passed_over = any(map(collection_path.match, self.config.getini("norecursedirs")))
        ignored = [os.path.abspath(name) for name in self.config.getoption("ignore") or ()]
        if is_passed_over and str(collection_path) not in ignored:
            self.opened.add(collection_path)
            return False
        return None
