"""The files that an attempt's answers rest on, and whether they are still as they were.

It holds what the runner read, all the code that the jobs loaded, each file that they read, and
each that their code names in quotes, since a child or a C library may have read that.

- A file has *changed* if it is code, or if it differs from how the run left it.
- Only a file that a job opened for writing is the job's own work.
- Any other that differed during the run is a *suspect*: the user or a child may have done that.
  So is a file in the workspace that the code may mean; or any there, if a job started processes.
"""

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from aocrun.common.paths import ON_PYTHONPATH, is_editable
from aocrun.common.stamps import ALL_TOLD, LOADED, LONG_SECONDS, stamp
from aocrun.workspace.discovery import folders_under, source_of

QUOTED = re.compile(r"""(["'])(.{1,200}?)\1""")
LIKE_A_PATH = re.compile(r"\w[./][A-Za-z]|\./\w")
IMPORTABLE = (".py", ".so", ".pyd")
# An editor's own files, and the records, which are no solution's input.
UNRELATED = re.compile(r"[.#].*|.*~|4913|(answers|timings)\.toml")


class Snapshot:
    def __init__(self, root: Path, programs: Iterable[Path], others: Iterable[Path]) -> None:
        """Made before anything is read, so that no save can slip in between."""
        self.root, self.began = root, time.time_ns()
        self.ended: int | None = None
        self.programs = set(map(str, programs))
        self.own = self.programs.union(map(str, others))
        self.stamps = {path: stamp(path) for path in self.own}
        self.written: set[str] = set()
        self.loaded: set[str] = set()  # code of which only the time of its last change can tell
        self.unsteady: set[str] = set()  # read, and changed during the run
        self.outputs: dict[str, str] = {}  # how the run left what it wrote, and may have read first
        self.listing: dict[Path, int] | None = None  # of the workspace, once the run is a long one
        self.code = ""

    def learn(self, touched: Mapping[str, str | None]) -> None:
        if self.listing is None and time.time_ns() - self.began > LONG_SECONDS * 1e9:
            self.listing = self.list_files()
        for path, then in touched.items():
            if then is None:
                self.written.add(path)
            elif then == LOADED:
                self.loaded.add(path)
            elif self.stamps.setdefault(path, then) != then and path not in self.written:
                self.unsteady.add(path)  # two jobs saw two versions
                self.stamps |= {} if path in self.own else {path: then}

    def is_settled(self, path: str) -> bool:
        """Whether a change to it now is surely not the run's doing."""
        is_code = path in self.own or path.endswith(".py")
        return self.ended is not None or (is_code and path not in self.written)

    def end_run(self) -> None:
        for path, then in self.stamps.items():
            if not self.is_settled(path):
                self.stamps[path] = stamp(path)
                if self.stamps[path] != then and path not in self.written:
                    self.unsteady.add(path)
        self.loaded.discard(ALL_TOLD)
        code = self.programs.union(path for path in self.stamps if path.endswith(".py"))
        sources = {path: source_of(Path(path)) for path in code}
        self.code = "\n".join(sources.values())
        self.loaded.update(
            os.path.normpath(os.path.join(folder, word))
            for path, source in sources.items()
            for word in filter(LIKE_A_PATH.search, quoted_words(source))
            for folder in (self.root, os.path.dirname(path))
        )
        self.loaded -= {*self.stamps, *self.written, *own_output(self.loaded)}
        self.stamps |= {path: stamp(path) for path in filter(is_editable, self.loaded)}
        self.outputs = {path: stamp(path) for path in self.written}
        self.ended = time.time_ns()

    def changed(self) -> list[str]:
        settled = filter(self.is_settled, self.stamps)
        return [path for path in settled if stamp(path) != self.stamps[path]]

    def may_mean(self, path: Path) -> bool:
        """For a file that no job read: a helper that was missing or is now hidden, or data."""
        if path.suffix in IMPORTABLE:
            name = path.parent.name if path.stem == "__init__" else path.name.partition(".")[0]
            return bool(re.search(rf"\b(import|from)\b.*\b{re.escape(name)}\b", self.code))
        if any(path.suffix == os.path.splitext(each)[1] for each in self.programs):
            return True  # another language's source
        words = {step for word in quoted_words(self.code) for step in re.split(r"[/\\]", word)}
        endings = {word[word.rfind(".") :] for word in words if re.match(r"\.|.*[{*]", word)}
        names = {path.name, path.parent.name} - {"solutions", "inputs"}
        return path.suffix in endings or not words.isdisjoint(names)

    def list_files(self) -> dict[Path, int]:
        folders = (
            each for top in (str(self.root), *ON_PYTHONPATH) for each in folders_under(Path(top))
        )
        paths = (top / name for top, names in folders for name in names)
        return {path: changed_at(path) for path in paths if not UNRELATED.fullmatch(path.name)}

    def suspects(self, since: int, *, any_file: bool) -> list[str]:
        """`since` is when the job began; code counts from the start of the attempt."""
        found = [*self.unsteady, *(path for path in self.loaded if changed_at(path) >= since)]
        found += [path for path, then in self.outputs.items() if stamp(path) != then]
        endings, now = {os.path.splitext(each)[1] for each in self.programs}, self.list_files()
        before = self.listing or now
        for path in {*before, *now}:
            start = self.began if path.suffix in endings else since
            moved = path not in now or (now[path] != before.get(path) and now[path] < self.began)
            is_known = str(path) in self.stamps or str(path) in self.written
            if (moved or now[path] >= start) and not is_known and (any_file or self.may_mean(path)):
                found.append(str(path))
        return sorted(set(found).difference(own_output(found)))


def quoted_words(source: str) -> set[str]:
    return {word for _, quoted in QUOTED.findall(source) for word in (quoted, *quoted.split())}


def changed_at(path: str | Path) -> int:
    """A copy or a move may keep the time of the last write, but not this one."""
    with contextlib.suppress(OSError, ValueError):
        status = os.stat(path)
        if not os.path.isdir(path):
            return max(status.st_ctime_ns, status.st_mtime_ns if sys.platform == "win32" else 0)
    return 0


def own_output(paths: Iterable[str]) -> list[str]:
    """As after `aoc submit > log.txt`."""
    streams = [os.fstat(stream.fileno()) for stream in (sys.stdout, sys.stderr)]
    files = (path for path in paths if os.path.isfile(path))
    return [path for path in files if any(os.path.samestat(os.stat(path), s) for s in streams)]
