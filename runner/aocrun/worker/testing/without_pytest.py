"""Runs a file's unit tests and plain test functions, in a Python that has no pytest."""

from __future__ import annotations

import inspect
import unittest
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

from aocrun.worker.testing.referee import Referee
from aocrun.worker.testing.returns import failing_on_false

SET_UPS = {"setup_module", "setup_function", "teardown_module", "teardown_function"}
NEEDS_PYTEST = "It needs pytest, which the solution's Python lacks."


class Test(NamedTuple):
    name: str
    function: object
    case: unittest.TestCase | None  # None if only pytest could run it


def run(referee: Referee) -> None:
    module = referee.load()
    if module is None:
        return
    tests = [test for test in tests_in(module) if referee.is_wanted(test.function, {})]
    for test in tests:
        reason = "The time ran out, or the run ended." if test.case else NEEDS_PYTEST
        referee.note(test.name, "unrun", reason)  # until it has run
    referee.report()
    if referee.tests["only_lists"]:
        return
    for test in tests:
        if test.case:
            run_case(test.case, test, referee)


def run_case(case: unittest.TestCase, test: Test, referee: Referee) -> None:
    result = FirstError()
    referee.begin()
    if not referee.refusal_for(test.function):
        unittest.TestSuite([case]).run(result)  # a suite calls the set-ups of a class
    skip = result.skipped[0][1] if result.skipped and not result.error else None
    referee.judge(test.name, test.function, result.error, skip)


def tests_in(module: ModuleType) -> Iterator[Test]:
    has_set_up = not SET_UPS.isdisjoint(vars(module))
    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != module.__name__:
            continue
        if isinstance(value, type):
            yield from tests_in_class(name, value)
        elif name.startswith("test") and callable(value):
            can_run = is_plain(value) and not has_set_up
            case = unittest.FunctionTestCase(awaited(failing_on_false(value)))
            yield Test(name, value, case if can_run else None)


def tests_in_class(name: str, group: type) -> Iterator[Test]:
    if issubclass(group, unittest.TestCase):
        for method in unittest.defaultTestLoader.getTestCaseNames(group):
            case = group(method)
            setattr(case, method, failing_on_false(getattr(case, method)))
            yield Test(f"{name}::{method}", getattr(group, method), case)
    elif name.startswith("Test"):
        for method in dir(group):
            if method.startswith("test"):
                yield Test(name, getattr(group, method), None)


def awaited(function: Any) -> Any:
    if not inspect.iscoroutinefunction(function):
        return function
    import asyncio

    return lambda: asyncio.run(function())


def is_plain(function: Any) -> bool:
    """Tell whether a call with no argument runs it."""
    if inspect.isasyncgenfunction(function) or inspect.isgeneratorfunction(function):
        return False
    parameters = inspect.signature(function).parameters.values()
    return all(parameter.default is not parameter.empty for parameter in parameters)


class FirstError(unittest.TestResult):
    error: BaseException | None = None

    def addError(self, test: Any, err: Any) -> None:
        self.error = self.error or err[1]

    def addFailure(self, test: Any, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self.addError(test, err)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.error = self.error or AssertionError("It passes, but is expected to fail.")
