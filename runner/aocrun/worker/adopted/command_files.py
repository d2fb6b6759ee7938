"""Tells the runner which data files a `command` reads and writes, as a cache is one.

Linux shows each use of a file in a folder, but not whose it is: a build tool's, an editor's or
another day's. So a file counts only if the day's source or its command has the file's name,
or if it is a cache that is named after the source.
"""

from __future__ import annotations

import os
import re

from aocrun.common.names import DATA_FILE, EXAMPLE, SOURCE_ENDINGS, has_name
from aocrun.common.paths import MOST_DATA_FILES
from aocrun.common.programs import Command
from aocrun.common.protocol import Send
from aocrun.worker.adopted.built_files import PROGRAM_ENDINGS, is_executable
from aocrun.worker.adopted.file_use import IN_ACCESS, IN_WRITES, watch_openings
from aocrun.worker.adopted.inputs import bytes_of, input_text

CODE_ENDINGS = (*SOURCE_ENDINGS, *PROGRAM_ENDINGS, ".cjs", ".class", ".jar", ".o", ".so", ".beam")
CACHE = re.compile(r"\.(cache|memo)", re.IGNORECASE)
ASSERTION = re.compile(r"assert|\b(check|expect)\(", re.IGNORECASE)


class CommandFiles:
    """Follows the data files in some folders. Make it just before the command starts."""

    def __init__(self, command: Command, folders: set[str], sources: list[str]) -> None:
        words = [*command.words, *command.env.values()]
        self.code = b"\n".join([*map(bytes_of, sources), *map(os.fsencode, words)])
        self.others = {*sources, *command.inputs}  # which other rules look after
        self.stems = tuple(os.path.splitext(source)[0] + "." for source in sources)
        self.judged: dict[str, bool] = {}  # by path, whether it is data
        self.reported: list[tuple[str, bool]] = []
        self.uses = watch_openings(folders, IN_ACCESS | IN_WRITES)

    def report(self, send: Send) -> None:
        """Send the files that the command has used so far, if that is news."""
        if self.uses is None:
            return
        self.uses.catch_up()
        paths = list(filter(self.is_data, self.uses.opened))[:MOST_DATA_FILES]
        files = [(path, path in self.uses.written) for path in paths]
        if files != self.reported:
            self.reported = files
            found = [path for path in paths if self.uses.opened[path] & IN_ACCESS]
            send({"data_files": files, "found_files": found})

    def example_read(self, text: str) -> str | None:
        """Return an example's file that it has read, unless it has this text or serves a test."""
        if self.uses is None:
            return None
        self.uses.catch_up()
        for path in self.uses.opened:
            name = os.path.basename(path)
            is_example = EXAMPLE.search(name) and (DATA_FILE.fullmatch(name) or "." not in name)
            if not is_example or path in self.uses.written or not self.is_data(path):
                continue
            if input_text(bytes_of(path)) not in (text, None) and not self.tests_on_an_example():
                return path
        return None

    def tests_on_an_example(self) -> bool:
        lines = self.code.decode(errors="replace").splitlines()
        return any(ASSERTION.search(line) and EXAMPLE.search(line) for line in lines)

    def is_named(self, path: str) -> bool:
        is_own_cache = path.startswith(self.stems) and CACHE.search(os.path.basename(path))
        return bool(is_own_cache) or has_name(self.code, path)

    def is_data(self, path: str) -> bool:
        if path not in self.judged:
            is_other = path in self.others or path.endswith(CODE_ENDINGS)
            self.judged[path] = not is_other and self.is_named(path)
        # A linker makes its file executable only at the end.
        return self.judged[path] and os.path.isfile(path) and not is_executable(path)
