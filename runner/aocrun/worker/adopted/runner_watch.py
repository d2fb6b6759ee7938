"""Hears of the failures in a file's doctests and unit tests, which raise nothing in the file."""

from __future__ import annotations

import ast
import contextlib
import functools
import io
import re
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from aocrun.common.names import DATA_FILE, EXAMPLE
from aocrun.worker.adopted.observer import Observer
from aocrun.worker.adopted.time_limit import StopRun, given_up_after
from aocrun.worker.process.import_hooks import after_import
from aocrun.worker.solution.own_imports import without_users_folders

LIBRARIES = ("doctest", "unittest")
STARTS_TESTS = re.compile(r"testmod|unittest\.main")


class RunnerWatch:
    """Passes each failure on to `OwnTests`, once the file has imported the library."""

    def __init__(self, observer: Observer) -> None:
        self.observer = observer

    def install(self) -> None:
        for name in LIBRARIES:
            if name in sys.modules:
                self.watch(sys.modules[name])
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return after_import(name, self.watch) if name in LIBRARIES else None

    def watch(self, library: Any) -> None:
        # A module that has neither class is a user's own file of that name.
        if hasattr(library, "DocTestRunner"):
            for name in ("report_failure", "report_unexpected_exception"):
                call_before(library.DocTestRunner, name, self.hear_doctest)
        if hasattr(library, "TestResult"):
            for name in ("addFailure", "addError", "addSubTest"):
                call_before(library.TestResult, name, self.hear_unit_test)

    def hear_doctest(self, _out: object, test: Any, example: Any, got: str | tuple[Any]) -> None:
        """Note a failed example, which has printed `got` or else has raised that."""
        self.observer.own_tests.library_has_failed = True
        result = repr(error_in(got)) if isinstance(got, tuple) else got.strip()
        code = example.source.strip()
        # doctest cannot tell the line of a part, since it sees the observer's wrapper.
        before, _, _ = self.observer.source.partition(">>> " + code.split("\n")[0])
        line = before.count("\n") + 1
        if test.globs.get("__file__") == self.observer.outline["path"] and self.counts(code):
            details = f">>> {code}\nexpected {example.want.strip()}\ngot {result}"
            self.observer.own_tests.note_failed_doctest(line, f"{test.name} {code}", details)

    def hear_unit_test(self, *arguments: Any) -> None:
        exc_info = arguments[-1]
        if exc_info is None:  # a subtest has passed
            return
        self.observer.own_tests.library_has_failed = True
        error = error_in(exc_info)
        step = exc_info[2]
        while step and step.tb_frame.f_code.co_filename != self.observer.outline["path"]:
            step = step.tb_next
        if step and self.counts(statement_at(self.observer.source, step.tb_lineno)):
            self.observer.own_tests.note_failed_test(
                step.tb_lineno, error.with_traceback(exc_info[2])
            )

    def counts(self, code: str) -> bool:
        """Tell whether a failure counts. On another input, it may expect the real one's answer."""
        feed = self.observer.feed
        if not feed.input.is_another:
            return True
        return not feed.update_opened().times or works_on_literals(code)

    def run_skipped_tests(self, module: ModuleType) -> None:
        """Run, unseen and for a limited time, the tests that the file starts only as `__main__`."""
        source_lines = self.observer.source.split("\n")
        lines_ahead = [check["line"] for check in self.observer.own_tests.ahead]
        starts = [line for line in lines_ahead if STARTS_TESTS.search(source_lines[line - 1])]
        if not starts:
            return
        skipped = " ".join(source_lines[line - 1] for line in starts)
        has_doctests = "testmod" in skipped
        has_unit_tests = "unittest.main" in skipped
        with without_users_folders():
            import doctest
            import unittest

        unseen = contextlib.redirect_stdout(io.StringIO())
        self.observer.progress.send({"test_ahead": starts[0]})
        with contextlib.suppress(TimeoutError), unseen, given_up_after(self.observer.test_seconds):
            if has_doctests:
                doctest.testmod(module, verbose=False)
            if has_unit_tests:
                unittest.defaultTestLoader.loadTestsFromModule(module).run(unittest.TestResult())
            self.observer.progress.send({"test_ahead": 0})


def call_before(owner: type, name: str, listener: Any) -> None:
    """Have a method of the class pass its arguments to the listener first."""
    method = getattr(owner, name)

    @functools.wraps(method)
    def watched(instance: object, *args: Any, **kwargs: Any) -> Any:
        listener(*args, *kwargs.values())
        return method(instance, *args, **kwargs)

    setattr(owner, name, watched)


def error_in(exc_info: tuple[Any, ...]) -> Any:
    """Return a test's error. The end of the run is none, although the libraries catch it too."""
    error = exc_info[1]
    if isinstance(error, StopRun):
        raise error
    return error


def statement_at(source: str, line: int) -> str:
    """Return the source of the innermost statement that the line belongs to."""
    statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    around = [node for node in statements if node.lineno <= line <= (node.end_lineno or 0)]
    return ast.unparse(around[-1]) if around else ""


def works_on_literals(code: str) -> bool:
    """Tell whether a test gives its functions nothing but examples, as `part1([1, 2])` does."""
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except SyntaxError:
        return False
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    calls = [call for call in calls if ".assert" not in ast.unparse(call.func)]
    if any(isinstance(call.func, ast.Name) and not call.args for call in calls):
        return False  # it may get the input by itself
    functions = {call.func for call in calls}
    passed = [node for call in calls for argument in call.args for node in ast.walk(argument)]
    return bool(passed) and not any(may_be_the_input(node) for node in set(passed) - functions)


def may_be_the_input(node: ast.AST) -> bool:
    """Tell whether the node is a variable or a file's name that speaks of no example."""
    if isinstance(node, ast.Name):
        return not EXAMPLE.search(node.id)
    if isinstance(node, ast.Constant) and DATA_FILE.fullmatch(str(node.value)):
        return not EXAMPLE.search(str(node.value))
    return False
