"""Notices the saves that bear on one solution."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Self

import watchfiles

from aocrun.common.stamps import stamp
from aocrun.core.model import Solution
from aocrun.workspace.discovery import folders_under, is_solution_file, source_of

POLL_SECONDS = 0.25
RENAME_SECONDS = 0.2
RETRY_SECONDS = 2.0
QUOTED = re.compile(r"""(["'])(.{1,200}?)\1""")


class FileEvents:
    """The paths that the system says have changed. They make `aoc watch` quick, not right."""

    def __init__(self, root: Path, report: Callable[[Path], None]) -> None:
        self.root, self.report = root, report
        self.watching, self.closing = threading.Event(), threading.Event()
        self.thread = threading.Thread(target=self.watch, daemon=True)

    def __enter__(self) -> Self:
        self.thread.start()
        self.watching.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.thread.join()

    def watch(self) -> None:
        while not self.closing.is_set():
            try:
                self.watch_until_a_folder_appears()
            except FileNotFoundError:  # a folder has just gone
                continue
            except (OSError, RuntimeError):  # no events here, or a name that is not UTF-8
                self.watching.set()
                self.closing.wait(RETRY_SECONDS)  # polling finds the saves meanwhile

    def watch_until_a_folder_appears(self) -> None:
        # Named one by one, since watching the root whole would take in its environments.
        folders = [folder for folder, _ in folders_under(self.root)]
        for changes in watchfiles.watch(
            *folders or [self.root],
            watch_filter=None,
            recursive=False,
            step=10,
            debounce=100,
            rust_timeout=30,
            yield_on_timeout=True,
            stop_event=self.closing,
            ignore_permission_denied=True,
        ):
            self.watching.set()
            for _, name in changes:
                self.report(Path(name))
            if any(kind == kind.added and Path(name).is_dir() for kind, name in changes):
                return


class Saves:
    """Knows the files of the last run, and how they were."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.programs: list[Path] = []  # the solution's file, and those of its variants
        self.files: list[Path] = []  # with their further sources
        self.missing_since: float | None = None
        self.own: dict[str, tuple[str, object]] = {}  # what the runner itself read
        self.read: dict[str, str] = {}  # what the jobs did, once a change to it counts
        self.data: dict[str, str] = {}  # the same, until the run ends
        self.restless: set[str] = set()  # data files that changed during the last run
        self.written: set[str] = set()
        self.began = 0
        self.ended: int | None = 0  # None during a run
        self.polled = 0.0

    def begin_run(self, solution: Solution, own: Iterable[Path]) -> None:
        self.root, self.files = solution.root, solution.files
        self.programs = [each.path for each in (solution, *solution.program_variants.values())]
        self.own = state_of(own)
        self.read, self.data, self.written = {}, {}, set()
        self.began, self.ended = time.time_ns(), None

    def learn(self, touched: Mapping[str, str | None]) -> None:
        for path, then in touched.items():
            if then is None:
                self.written.add(path)
            elif path.endswith(".py"):
                self.read.setdefault(path, then)
            else:
                self.data.setdefault(path, then)

    def end_run(self) -> None:
        """A data file that changes during two runs in a row is taken for their own work."""
        named = [path for path in self.named_files() if not self.knows(Path(path))]
        now = {path: stamp(path) for path in (*self.data, *named)}
        changed = {path for path, then in self.data.items() if now[path] != then}
        self.read |= now | {path: self.data[path] for path in changed - self.restless}
        self.restless = changed
        self.own |= state_of(map(Path, self.written.intersection(self.own)))
        self.ended = time.time_ns()

    def code(self) -> dict[Path, str]:
        python = (Path(path) for path in {*self.own, *self.read} if path.endswith(".py"))
        return {path: source_of(path) for path in {*python, *self.programs}}

    def named_files(self) -> set[str]:
        """What a child or a C library reads is not traced, but the code mostly spells it out."""
        places = {
            os.path.normpath(os.path.join(folder, word))
            for path, source in self.code().items()
            for _, quoted in QUOTED.findall(source)
            for word in (quoted, *quoted.split())
            if re.search(r"\w[./][A-Za-z]|\./\w", word)
            for folder in (self.root, path.parent)
        }
        return set(filter(os.path.isfile, places))

    def missed(self) -> bool:
        """Whether any save has gone unnoticed, as when it brings a helper that hides another."""
        root, now = self.root, time.time_ns()
        paths = (folder / name for folder, names in folders_under(root) for name in names)
        new = (path for path in paths if not self.knows(path) and self.may_matter(path))
        # A file that is dated in the future would count after every run.
        return self.known_file_changed() or any(
            (version(path) or (0,))[0] <= now and not is_solution_file(path) for path in new
        )

    def known_file_changed(self) -> bool:
        self.polled = time.monotonic()
        changed = [
            path
            for path, then in self.own.items()
            if not (self.is_running and path in self.written)
            and (stamp(path) != then[0] or version(Path(path)) != then[1])
        ]
        changed += [
            p for p, then in self.read.items() if p not in self.written and stamp(p) != then
        ]
        if not changed or any(map(os.path.exists, changed)):
            self.missing_since = None
            return bool(changed)
        # An editor that renames leaves a moment with no file, which is no save.
        self.missing_since = self.missing_since or self.polled
        return self.polled - self.missing_since > RENAME_SECONDS

    @property
    def in_use(self) -> set[str]:
        return {*self.own, *self.read, *self.data, *self.written}

    def knows(self, path: Path) -> bool:
        return any(str(path) in paths for paths in (self.own, self.read, self.data, self.written))

    @property
    def is_running(self) -> bool:
        return self.ended is None

    @property
    def poll_is_due(self) -> bool:
        return time.monotonic() - self.polled > POLL_SECONDS

    def may_matter(self, path: Path) -> bool:
        """For a file that no job has read: a helper that was missing, or another language's."""
        if path.name.startswith("."):
            return False
        if path.suffix == ".py":
            since = self.ended  # a job may yet import it
        elif any(path.suffix == own.suffix for own in self.files):
            since = self.began
        else:
            return False
        now = version(path)
        if now is None or since is None or now[0] <= since:
            return False
        return not path.name.startswith("test_") or any(
            path.stem in source for source in self.code().values()
        )


def state_of(paths: Iterable[Path]) -> dict[str, tuple[str, object]]:
    return {str(path): (stamp(str(path)), version(path)) for path in paths}


def version(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino
