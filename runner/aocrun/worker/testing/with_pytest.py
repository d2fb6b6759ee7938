"""Has the user's own pytest run a file's tests."""

from __future__ import annotations

import inspect
import os
import unittest
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from aocrun.worker.testing.referee import Referee
from aocrun.worker.testing.returns import failing_on_false

# The user's `addopts` may ask for `--aoc`, more processes or reports. Rewritten assertions would
# come from bytecode, which can outlive a quick edit.
OPTIONS = (
    *("-o", "addopts=", "--assert=plain", "--capture=sys", "--tb=line", "--quiet"),
    *("-p", "no:cacheprovider", "-p", "no:faulthandler"),
)
HAS_CONSTRUCTOR = "Its class has a constructor, so pytest does not run it. Use `setup_method`."


def run(referee: Referee) -> None:
    os.environ.pop("PYTEST_ADDOPTS", None)
    code = pytest.main([*OPTIONS, referee.tests["path"]], plugins=[Plugin(referee)])
    has_ended_early = code not in (
        0,
        pytest.ExitCode.TESTS_FAILED,
        pytest.ExitCode.NO_TESTS_COLLECTED,
    )
    if has_ended_early and not referee.verdicts:
        referee.note("tests", "unrun", "pytest stops before its first test.")


class Plugin:
    """Gives pytest the file as any job loads it, and the referee each test's end."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.error: BaseException | None = None  # the first, of the test in hand
        self.skip: str | None = None
        self.lacks_argument = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: Any) -> Any:
        if str(module_path) != self.referee.tests["path"]:
            return None
        module = self.referee.load()
        if module is None:
            pytest.exit("the file cannot be imported")
        collector = pytest.Module.from_parent(parent, path=module_path)
        collector.obj = module
        return collector

    def pytest_collectstart(self, collector: Any) -> None:
        """Note the tests of a class that pytest passes over with no more than a warning."""
        if not isinstance(collector, pytest.Class) or not is_passed_over(collector.obj):
            return
        for name in filter(collector.funcnamefilter, dir(collector.obj)):
            method = getattr(collector.obj, name, None)
            if callable(method) and self.referee.is_wanted(method, {}):
                self.referee.note(f"{name_of(collector)}::{name}", "unrun", HAS_CONSTRUCTOR)

    def pytest_exception_interact(self, node: object, call: Any) -> None:
        if isinstance(node, pytest.Collector):  # as for a `parametrize` with a wrong name
            self.referee.judge("tests", None, call.excinfo.value)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = filter(self.is_wanted, items)
        for item in items:
            if self.referee.tests["only_lists"]:
                self.referee.note(name_of(item), "listed")
            else:
                self.referee.note(name_of(item), "unrun", "The time ran out, or the run ended.")
        if items:
            self.referee.report()
        if self.referee.tests["only_lists"]:
            items.clear()

    def is_wanted(self, item: Any) -> bool:
        values = item.callspec.params if hasattr(item, "callspec") else {}
        return self.referee.is_wanted(function_of(item), values)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: Any) -> None:
        self.error = self.skip = None
        self.lacks_argument = False
        self.referee.begin()
        if refusal := self.referee.refusal_for(function_of(item)):
            pytest.skip(refusal)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item: Any) -> None:
        if isinstance(item, pytest.Function):
            item.obj = failing_on_false(item.obj)

    def pytest_pyfunc_call(self, pyfuncitem: Any) -> bool | None:
        """Await an async test that no plug-in has taken over."""
        if not inspect.iscoroutinefunction(pyfuncitem.obj):
            return None
        import asyncio

        names = inspect.signature(pyfuncitem.obj).parameters.keys() & pyfuncitem.funcargs.keys()
        asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
        return True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if report.failed and self.error is None:
            self.error = call.excinfo.value if call.excinfo else AssertionError(report.longreprtext)
            self.lacks_argument = isinstance(self.error, pytest.FixtureLookupError)
        elif report.skipped:
            is_plain = isinstance(report.longrepr, tuple)
            self.skip = report.longrepr[-1] if is_plain else "It is expected to fail."
        if call.when != "teardown":
            return
        if self.lacks_argument:  # so it may be a helper that is only named like a test
            self.referee.note(name_of(item), "unrun", "No fixture gives its argument.")
        else:
            skip = None if self.error else self.skip
            self.referee.judge(name_of(item), function_of(item), self.error, skip)


def is_passed_over(group: Any) -> bool:
    """Tell whether a class is meant to hold tests, but has a constructor that pytest refuses."""
    if issubclass(group, unittest.TestCase) or not getattr(group, "__test__", True):
        return False
    return group.__init__ is not object.__init__ or group.__new__ is not object.__new__


def name_of(item: Any) -> str:
    return str(item.nodeid.partition("::")[2])


def function_of(item: Any) -> object:
    return getattr(item, "function", None)
