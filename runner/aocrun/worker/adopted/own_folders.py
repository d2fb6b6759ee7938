"""Lists the folders in which one day's headers and built files may lie."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from aocrun.common.paths import FOREIGN_FOLDERS, is_cache

OTHERS_CODE = (*FOREIGN_FOLDERS, "node_modules")
NUMBER = re.compile(r"[0-9]+")


class OwnFolders:
    """Tells a day's part of the workspace from the other days' and years'."""

    def __init__(self, root: str, source: str) -> None:
        self.root = root
        names = os.path.relpath(os.path.splitext(source)[0], root).split(os.sep)
        self.own_names = set(map(shape_and_numbers, names))
        self.own_shapes = {shape for shape, _ in self.own_names}
        self.listed: list[str] = []

    def is_another_days(self, name: str) -> bool:
        """Say whether the name is one from the source's path but for its numbers, as `day02` is."""
        shape, numbers = shape_and_numbers(name)
        return shape in self.own_shapes and (shape, numbers) not in self.own_names

    def all(self) -> list[str]:
        """Return the folders. Of a tool's cache they are only the top, such as `target/release`."""
        if not self.listed:
            self.add(self.root)
        return self.listed

    def files(self) -> Iterator[str]:
        for folder in self.all():
            with suppress(OSError), os.scandir(folder) as entries:
                yield from (entry.path for entry in entries if entry.is_file(follow_symlinks=False))

    def add(self, folder: str) -> None:
        self.listed.append(folder)
        if folder != self.root and is_cache(folder):
            self.listed += self.subfolders(folder)
            return
        for subfolder in self.subfolders(folder):
            self.add(subfolder)

    def subfolders(self, folder: str) -> list[str]:
        paths = []
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False) and self.may_be_own(entry.name):
                    paths.append(entry.path)
        return paths

    def may_be_own(self, name: str) -> bool:
        return not (name.startswith(".") or name in OTHERS_CODE or self.is_another_days(name))


def shape_and_numbers(name: str) -> tuple[str, tuple[int, ...]]:
    """Return ("day#", (1,)) for `Day01`."""
    return NUMBER.sub("#", name.lower()), tuple(map(int, NUMBER.findall(name)))
