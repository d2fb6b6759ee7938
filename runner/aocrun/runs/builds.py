"""Tells what a build wrote from what the user saved while it ran.

A file that changed during a build is the build's product if one of these holds:

1. It is binary, since nobody types such a file.
2. Two builds wrote the same text into it.
3. It is no source, and a second build left everything as it was, a binary file included.
4. A later build cleared it away.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from aocrun.common.binaries import is_binary
from aocrun.common.paths import lies_in_cache
from aocrun.common.stamps import stamp

HEADERS = frozenset({".h", ".hpp"})

ChangeTimes = Mapping[str, int]  # the time of each file's last change


class Builds:
    """What the builds of one attempt did to the workspace."""

    def __init__(self, root: Path, programs: Iterable[str]) -> None:
        self.root = root
        self.source_endings = HEADERS.union(os.path.splitext(program)[1] for program in programs)
        self.built: dict[str, str] = {}  # the stamp of each file that changed during a build
        self.rebuilt: dict[str, int] = {}  # when a second build changed it too, as it would a log
        self.products: dict[str, int] = {}  # when a build made each of its files

    def note(self, before: ChangeTimes, after: ChangeTimes) -> None:
        """Take in one build, given the listings from before and after it."""
        earlier = dict(self.built)
        for path, moment in after.items():
            if moment == before.get(path):
                continue
            if lies_in_cache(path, self.root) and not is_binary(path):
                continue  # a tool rewrites its notes even in a build that has nothing to do
            self.built[path] = stamp(path)
            if is_binary(path) or earlier.get(path) == self.built[path]:
                self.products[path] = moment
            elif path in earlier:
                self.rebuilt[path] = moment
        if self.built == earlier and any(map(is_binary, earlier)):
            self.accept_by_products(before)
        for path in self.built.keys() - after.keys():
            self.products[path] = 0

    def accept_by_products(self, before: ChangeTimes) -> None:
        """Take in the notes that make or cargo wrote, once a second build gave the same program.

        Sources stay in doubt, since such a tool misses a save that comes while it compiles.
        """
        for path, then in self.built.items():
            is_source = os.path.splitext(path)[1] in self.source_endings
            if not is_source and stamp(path) == then:
                self.products.setdefault(path, before.get(path, 0))
