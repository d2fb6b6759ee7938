"""Finds the source files that seem to use a data file: they have its stem, or they name it."""

import contextlib
import itertools
import os
import re
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from aocrun.common.names import is_source
from aocrun.workspace.discovery import folders_under

# These keep the end of a command quick in a large repository.
MOST_FOLDERS = 1000
MOST_SOURCES = 3000
MOST_READ = 2**16  # bytes of each


class DataUsers:
    """Reads the sources once, and only if it is asked."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def of(self, data: Path) -> set[Path]:
        # With no ending, a name could be any word of the code.
        edge = r"[\w.-]" if data.suffix else "[^'\"/]"
        name = os.fsencode(data.name)
        mention = re.compile(rb"(?<!%b)%b(?!%b)" % (edge.encode(), re.escape(name), edge.encode()))
        naming = {path for path, code in self.code.items() if name in code and mention.search(code)}
        return naming | self.by_title[title_of(data)]

    @cached_property
    def code(self) -> dict[Path, bytes]:
        folders = itertools.islice(folders_under(self.root), MOST_FOLDERS)
        sources = (folder / name for folder, names in folders for name in names if is_source(name))
        code = {}
        for path in filter(Path.is_file, itertools.islice(sources, MOST_SOURCES)):
            with contextlib.suppress(OSError), path.open("rb") as file:
                code[path] = file.read(MOST_READ)
        return code

    @cached_property
    def by_title(self) -> defaultdict[str, set[Path]]:
        sources = defaultdict(set)
        for path in self.code:
            sources[title_of(path)].add(path)
        return sources


def title_of(path: Path) -> str:
    """Return the stem in a spelling that HailStorm.kt and hail_storm.txt share."""
    return re.sub("[_ -]", "", path.stem.lower())
