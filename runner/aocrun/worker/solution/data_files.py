"""Tells the runner where a job gets its data.

A file that it opens may be a copy of the real input, which git must ignore. And if it also leaves
its argument unused, its answer may be for another input.

The job's own process sends its first files as it opens them. The journal gets the rest, those of
the job's children, and every write, so that the runner can tell which use came first.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType
from typing import Any

from aocrun.common import journal
from aocrun.common.binaries import contents
from aocrun.common.originals import is_lent
from aocrun.common.paths import MOST_DATA_FILES, is_editable, lies_in
from aocrun.common.protocol import Request, Send
from aocrun.common.stamps import stamp, was_saved_since
from aocrun.common.utf16 import is_utf16
from aocrun.worker.solution import databases, opening, seeking
from aocrun.worker.solution.callers import is_librarys_own
from aocrun.worker.solution.contract import takes_data
from aocrun.worker.solution.own_imports import without_users_folders

OPENED: dict[str, bool] = {}  # by path, whether it is written
FOUND: list[str] = []  # those that were there, and that the job began by reading
STAMPS: dict[str, str] = {}  # of each of those but an input, as it was then
CODE: dict[str, str] = {}  # the user's other Python files that it has opened, with their stamps
GENERATED: set[str] = set()  # those that it has written itself, and so are no edit
JOURNALED: set[tuple[str, str]] = set()  # each a path, with how it was used
UPDATED: set[str] = set()  # the files that were opened both to read and to write
EXTENDED: dict[str, str] = {}  # the stamp of each written file, if it kept its old contents
READ: set[str] = set()  # since the last call of `take_reads`


def report_data_files(send: Send, request: Request) -> None:
    """From here on, report the user's files that the job opens."""
    os.environ[journal.FOLDER_VARIABLE] = journal.folder_of(os.environ["AOCD_DIR"], os.getpid())
    Reporter(send, request, os.getpid()).install()


def report_as_child(request: Request) -> None:
    reporter = Reporter(lambda _: None, request, job_pid=0)
    reporter.install()
    script = getattr(sys, "argv", [""])[0]  # which Python reads without `open`
    if script.endswith(".py"):
        reporter.report(script, is_written=False)


class Reporter:
    def __init__(self, send: Send, request: Request, job_pid: int) -> None:
        self.send = send
        self.own_path = request.path
        self.root = request.root
        self.input_paths = request.input_paths
        self.job_pid = job_pid
        self.folder = os.environ.get(journal.FOLDER_VARIABLE, os.devnull)
        self.lent: list[str] = []

    def install(self) -> None:
        opening.listen(self.report, last=True)
        opening.UPDATE_LISTENERS.append(self.report_update)
        opening.WRITER_LISTENERS.append(note_if_extended)
        databases.listen(self.report_update)
        for name in ("rename", "replace"):
            opening.wrap_in_os(name, lambda move: opening.Announced(move, self.report_move))
        self.report_imports()
        seeking.follow_looks()

    def report_imports(self) -> None:
        """Report the modules too that are loaded without `open`, as from outside the workspace."""
        usual_get_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
            if is_editable(loader.path):
                self.report(loader.path, is_written=False)
            return usual_get_code(loader, fullname)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]

    def report(self, name: str, is_written: bool) -> None:
        path = os.path.abspath(name)
        if name.endswith((".py", ".pyc")):
            self.report_code(path, is_written)
            may_be_a_cache = is_written and name.endswith(".py") and path != self.own_path
            if not may_be_a_cache:
                return
        if name.endswith(".nbc"):
            remove_if_outdated(path)
        if not is_written:
            READ.add(path)
            self.report_if_extended(path)
        if is_new_use(path, is_written) and self.is_data(path):
            self.report_data(path, is_written)

    def report_data(self, path: str, is_written: bool) -> None:
        """Send a new use of a data file, or put it in the journal. A write always goes there."""
        is_found = not is_written and os.path.isfile(path)
        if is_found:
            self.report_if_lent(path)
            if path not in self.input_paths and seeking.was_sought(path, sys._getframe()):
                note_once(path, journal.SOUGHT)
        is_sent = os.getpid() == self.job_pid and len(OPENED) < MOST_DATA_FILES
        if is_written:
            note_once(path, journal.WRITTEN)
        elif is_found and not is_sent:
            note_once(path, journal.FOUND)
        if is_sent:
            self.send_opened(path, is_written, is_found=is_found)

    def report_if_extended(self, path: str) -> None:
        """Report a file as found if the job reads it after it has only appended to it."""
        is_news = EXTENDED.get(path) and path in OPENED and path not in FOUND
        if is_news and os.getpid() == self.job_pid:
            FOUND.append(path)
            STAMPS[path] = EXTENDED[path]
            self.send_opened(path, is_written=True, is_found=False)

    def report_if_lent(self, path: str) -> None:
        if is_lent(path, self.root) and path not in self.lent:
            self.lent.append(path)
            self.send({"lent_files": self.lent})

    def send_opened(self, path: str, is_written: bool, *, is_found: bool) -> None:
        """Add the file to the job's lists, and send them. What it wrote itself is not found."""
        if is_found and (path, journal.WRITTEN) not in journal.entries(self.folder):
            FOUND.append(path)
            if path not in self.input_paths:
                STAMPS[path] = stamp(path)
        OPENED[path] = is_written
        opened = list(OPENED.items())
        self.send({"data_files": opened, "found_files": FOUND, "found_stamps": STAMPS})

    def report_code(self, path: str, is_written: bool) -> None:
        if is_written:
            GENERATED.add(path)
        is_news = path != self.own_path and path not in CODE and path not in GENERATED
        if is_news and is_editable(path):
            CODE[path] = stamp(path)
            if os.getpid() == self.job_pid:
                self.send({"code_files": list(CODE), "code_stamps": CODE})
            else:
                note_once(path, journal.CODE)

    def is_data(self, path: str) -> bool:
        if not is_editable(path) or lies_in(path, self.folder):
            return False
        return not is_librarys_own(path, self.root, sys._getframe())

    def report_move(self, src: Any, dst: Any, **_: Any) -> None:
        self.report(os.fsdecode(dst), is_written=True)  # to move a draft to a file is to write that

    def report_update(self, name: str) -> None:
        """Report a file that may change, such as a database. The runner sees whether it has."""
        path = os.path.abspath(name)
        if path in UPDATED or not self.is_data(path):
            return
        UPDATED.add(path)
        if os.path.isfile(path):
            self.report(path, is_written=False)
            note_once(path, journal.SOUGHT)  # such an opening makes a file that is missing
        journal.append(path, stamp(path))


def is_new_use(path: str, is_written: bool) -> bool:
    """Tell whether the runner has yet to hear of the file, or that it is written."""
    if (path, journal.WRITTEN if is_written else journal.FOUND) in JOURNALED:
        return False
    return path not in OPENED or (is_written and not OPENED[path])


def note_if_extended(name: str, _: Any) -> None:
    """Note whether the job's first opening of a file for writing has left anything in it."""
    path = os.path.abspath(name)
    if path in OPENED and path not in EXTENDED:
        EXTENDED[path] = stamp(path) if contents(path, 1) else ""


def remove_if_outdated(path: str) -> None:
    """Have numba compile anew after an edit of a helper. It watches only a function's own file."""
    with suppress(OSError, KeyError):
        is_ours = lies_in(path, os.path.abspath(os.environ["NUMBA_CACHE_DIR"]))
        if is_ours and any(was_saved_since(helper, os.path.getmtime(path)) for helper in CODE):
            os.remove(path)


def note_once(path: str, use: str) -> None:
    if (path, use) not in JOURNALED:
        JOURNALED.add((path, use))
        journal.append(path, use)


def start_over() -> None:
    """Forget the last job's files, so that the next one in this process reports its own."""
    OPENED.clear()
    FOUND.clear()
    STAMPS.clear()
    CODE.clear()
    GENERATED.clear()
    READ.clear()
    JOURNALED.clear()
    UPDATED.clear()
    EXTENDED.clear()
    seeking.start_over()


def take_reads() -> set[str]:
    """Return the files that have been read since the last call."""
    paths = set(READ)
    READ.clear()
    return paths


def real_input_among(paths: set[str], request: Request) -> str | None:
    """Return one of the files that is a real input or its copy, unless it holds the job's text."""
    if not paths or not request.text:
        return None
    real = {contents(path) for path in request.input_paths} - {b""}
    longest = max(map(len, real), default=0)
    found = {path: data for path in paths if (data := contents(path, longest + 1)) in real}
    words = request.text.split()
    for data in found.values():
        text = data.decode("utf-16" if is_utf16(data) else "utf-8-sig", "replace")
        if text.split() == words:  # whatever its line ends
            return None
    return min(found, default=None)


def ignores_argument(function: Any) -> bool:
    """Tell whether a function never reads its first argument, or replaces it before it does."""
    with without_users_folders():
        import dis

    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if not isinstance(function, FunctionType):
        return False
    code = function.__code__
    if not code.co_argcount:
        return not takes_data(function)
    name = code.co_varnames[0]
    if name in code.co_cellvars:  # an inner function uses it
        return False
    for instruction in dis.get_instructions(code):
        # Some instructions do the work of two, such as STORE_FAST_LOAD_FAST, with a name for each.
        actions = [word for word in instruction.opname.split("_") if word in ("LOAD", "STORE")]
        names = instruction.argval
        if not isinstance(names, tuple):
            names = (names,)
        if "FAST" in instruction.opname and name in names and actions:
            action: str = actions[names.index(name)]
            return action == "STORE"
    return True
