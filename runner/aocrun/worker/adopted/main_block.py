"""Runs a module as an adopted file, for its own tests alone.

An example stands in for the input, and so a failure counts only if the input cannot be its cause:
none has been asked for yet, or the test is on an example of its own.
"""

from __future__ import annotations

import contextlib
import os
import sys
import traceback
from collections.abc import Iterator
from types import ModuleType
from typing import Any, Callable

from aocrun.common.file_tests import UNSTARTED
from aocrun.common.names import DATA_FILE, EXAMPLE
from aocrun.common.programs import PART_BY_NAME, Adopted
from aocrun.common.protocol import PARTS, Done, Request, Send
from aocrun.worker.adopted.feed import Feed
from aocrun.worker.adopted.file_run import FileRun
from aocrun.worker.adopted.observer import Observer
from aocrun.worker.adopted.own_tests import OwnTests
from aocrun.worker.adopted.progress import failure_reply
from aocrun.worker.adopted.runner_watch import RunnerWatch
from aocrun.worker.adopted.time_limit import UNASKED_SECONDS, given_up_after
from aocrun.worker.solution import opening
from aocrun.worker.solution.own_imports import without_users_folders


def run_tests(request: Request, send: Send) -> Done:
    """Run the file. The runner hears of a failed test, and of one that was not run."""
    run = FileRun(request, send, MainBlockObserver)
    observer = run.observer
    assert isinstance(observer, MainBlockObserver)
    sys.argv = Arguments(request.path, run.feed)
    opening.listen(observer.hear_opening)
    RunnerWatch(observer).install()
    send({"offer": run.offer([]), "parsed": True})
    observer.own_tests.report_test_ahead()
    checks = run.outline["lines"]["checks"]
    unstarted = [number for number, check in enumerate(checks) if check["column"] == UNSTARTED]
    name = run.module.__name__
    if len(unstarted) < len(checks):
        try:
            run.run_top_level()
        except SystemExit:
            if not unstarted:
                raise
        except Exception as error:
            observer.hear_crash(error)
    if unstarted:
        run.module.__name__ = name
        exec(run.code, vars(run.module))  # they expect the globals as an import leaves them
    for number in unstarted:
        with observer.self_test(number):
            run_doctests(run.module)
    return {}


def run_doctests(module: ModuleType) -> None:
    with without_users_folders():
        import doctest

    with contextlib.suppress(ValueError):  # a docstring only looks like a test
        leniently = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        doctest.testmod(module, verbose=False, optionflags=leniently)


class Arguments(list):  # type: ignore[type-arg]
    """Holds no argument, as under `python FILE`, but gives the input's path if asked for one."""

    def __init__(self, path: str, feed: Feed) -> None:
        super().__init__([path])
        self.feed = feed

    def __getitem__(self, index: Any) -> Any:
        try:
            return super().__getitem__(index)
        except IndexError:
            self.feed.note_read()
            return self.feed.input.path

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # a pool that spawns sends it to its children


class WantedTests(OwnTests):
    """Passes over each failure that names a later part's functions, and no earlier part."""

    def earliest_part_among(self, names: set[str]) -> int:
        program = self.request.program
        assert isinstance(program, Adopted) and program.tests_only
        later = set(program.tests_only["later_names"])
        names |= {name.removeprefix("test_") for name in names}
        is_later = names & later and not names & (PART_BY_NAME.keys() - later)
        return max(PARTS) if is_later else 0

    def report_verdict(self, line: int, part: int, details: str) -> None:
        super().report_verdict(line, 0, details)  # only the wanted parts' values are judged

    def is_past_the_wanted(self, part: int) -> bool:
        return part > 0 or self.progress.failing_part is not None  # the first failure is kept


class MainBlockObserver(Observer):
    """Hears the tests, and takes no call or print for an answer."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.own_tests = WantedTests(self.request, self.outline, self.progress, self.source)
        self.tried.own_tests = self.own_tests

    def watch(self, name: str) -> Callable[[Any], Any]:
        return lambda function: function

    def hear(self, data: bytes) -> None:
        self.tried.hear(data)

    def hear_opening(self, name: str, is_written: bool) -> None:
        """Take any data file but an example for the input, even one that is absent."""
        folder, file = os.path.split(name)
        is_example = EXAMPLE.search(f"{os.path.basename(folder)}/{file}")
        if DATA_FILE.fullmatch(name) and not is_written and not is_example:
            self.feed.note_read()

    def hear_crash(self, error: Exception) -> None:
        """Report a part that raises outside an assertion, as in `got = part1(EXAMPLE)`."""
        frames = traceback.extract_tb(error.__traceback__)
        names = {frame.name for frame in frames if frame.filename == self.outline["path"]}
        if not names & PART_BY_NAME.keys() or self.has_read_the_input():
            return
        if self.own_tests.awaited(0) and not isinstance(error, OSError):
            details = failure_reply(error, self.request)["error"]
            part = self.own_tests.part_tested(error)
            self.own_tests.report_failed_test(0, part, "It fails on the way to its tests.", details)

    @contextlib.contextmanager
    def self_test(self, number: int) -> Iterator[None]:
        check = self.outline["lines"]["checks"][number]
        reads_before = self.feed.update_opened().times
        may_count = check["is_on_example"] or not reads_before
        is_hurried = not may_count and not check["is_awaited"] and self.is_in_main_thread()
        try:
            with given_up_after(UNASKED_SECONDS) if is_hurried else contextlib.nullcontext():
                yield
        except OSError:  # such as an example's file that this clone lacks
            return
        except SystemExit:  # as `unittest.main()` ends, once its tests have run
            self.note_as_run(number)
            raise
        except Exception as error:
            is_verdict = isinstance(error, AssertionError) or check["is_on_example"]
            if may_count and is_verdict and self.feed.update_opened().times == reads_before:
                self.own_tests.note_failed_test(check["line"], error)
        self.note_as_run(number)

    def note_as_run(self, number: int) -> None:
        with contextlib.suppress(ValueError):  # it is in a loop
            self.own_tests.ahead.remove(self.outline["lines"]["checks"][number])
        self.own_tests.report_test_ahead()
