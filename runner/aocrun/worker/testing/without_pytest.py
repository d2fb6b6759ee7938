"""Runs a file's unit tests and plain test functions, in a Python that has no pytest."""

from __future__ import annotations

import inspect
import unittest
from typing import Any

from aocrun.worker.testing.referee import Referee

SET_UPS = {"setup_module", "setup_function", "teardown_module", "teardown_function"}
NEEDS_PYTEST = "It needs pytest, which the solution's Python lacks."


def run(referee: Referee) -> None:
    module = referee.load()
    if module is None:
        return
    cases: dict[unittest.TestCase, tuple[str, object]] = {}  # each with its name and function
    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != module.__name__:
            continue
        if isinstance(value, type) and issubclass(value, unittest.TestCase):
            for method in unittest.defaultTestLoader.getTestCaseNames(value):
                cases[value(method)] = (f"{name}::{method}", getattr(value, method))
        elif isinstance(value, type) and name.startswith("Test"):
            methods = [getattr(value, each) for each in dir(value) if each.startswith("test")]
            if any(referee.is_wanted(method, {}) for method in methods):
                referee.note(name, "unrun", NEEDS_PYTEST)
        elif name.startswith("test") and callable(value) and referee.is_wanted(value, {}):
            if is_plain(value) and not SET_UPS & vars(module).keys():
                cases[unittest.FunctionTestCase(awaited(value))] = (name, value)
            else:
                referee.note(name, "unrun", NEEDS_PYTEST)

    cases = {case: about for case, about in cases.items() if referee.is_wanted(about[1], {})}
    for name, _ in cases.values():
        referee.note(name, "unrun", "The time ran out, or the run ended.")
    referee.report()
    if referee.tests["only_lists"]:
        return
    for case, (name, function) in cases.items():
        result = FirstError()
        referee.begin()
        if not referee.refusal_for(function):
            unittest.TestSuite([case]).run(result)  # a suite calls the set-ups of a class
        skip = result.skipped[0][1] if result.skipped and not result.error else None
        referee.judge(name, function, result.error, skip)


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
