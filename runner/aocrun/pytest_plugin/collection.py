"""Collects a test for each example, part and variant, and runs it through the engine."""

import contextlib
import re
import sys
from collections.abc import Generator, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import pytest

from aocrun.common.file_tests import SIGN_OF_A_NAMED_TEST, Tested
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Choices, Entry, Job, LeftOut, ModuleInfo, Result, Solution
from aocrun.display.details import heading
from aocrun.display.explanation import explanation
from aocrun.display.fitting import literal, one_line
from aocrun.engine.plan import Case, tests_in
from aocrun.engine.scheduler import Engine, Task
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.last_look import take_last_look
from aocrun.puzzles.orphans import orphaned_examples
from aocrun.puzzles.state import PuzzleState
from aocrun.pytest_plugin.search import Search, files_in_reach, searched_paths, workspaces_to_test
from aocrun.runs.batch import take_in_opened_files
from aocrun.runs.cases import cannot_run, example_cases, examples_out_of_reach
from aocrun.runs.notes import on_unrun_tests
from aocrun.runs.own_tests import as_checks, main_block_tests, named_tests
from aocrun.runs.repair import repaired
from aocrun.workspace.discovery import source_of
from aocrun.workspace.examples import read_examples
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace


def register_plugins(config: pytest.Config) -> None:
    """Have this pytest run collect the solutions of every workspace that it is meant for."""
    sys.set_int_max_str_digits(0)
    try:
        workspaces = workspaces_to_test(config)
        collections = [Collection(config, workspace) for workspace in workspaces]
    except AocError as error:
        raise pytest.UsageError(str(error)) from None

    files: dict[Path, object] = {}  # a dict keeps the order, on which xdist's workers must agree
    for collection in collections:
        config.pluginmanager.register(collection)
        files.update(collection.entries)
        files.update(collection.orphans)
    search = Search(config, files)
    config.pluginmanager.register(search)
    has_testpaths = config.args_source == config.ArgsSource.TESTPATHS
    searches_here = config.args_source == config.ArgsSource.INVOCATION_DIR
    for collection in collections:
        own_files = [*collection.entries, *collection.orphans]
        wants_all = has_testpaths or (searches_here and collection.workspace.bundled)
        # Paths that lead to no solution, such as tests/, stand for their whole workspace.
        if wants_all or not files_in_reach(config, own_files):
            search.add_files_outside(own_files)
    config.pluginmanager.register(NothingToCheck(collections))


class NothingToCheck:
    """A plugin that fails a run with no example to check, even if the user's own tests pass."""

    def __init__(self, collections: list["Collection"]) -> None:
        self.collections = collections

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus != pytest.ExitCode.OK:
            return
        if any(collection.has_examples(session.config) for collection in self.collections):
            return
        session.exitstatus = pytest.ExitCode.NO_TESTS_COLLECTED
        if reporter := session.config.pluginmanager.get_plugin("terminalreporter"):
            reporter.write_line(
                "\n--aoc has checked nothing: no solution has an example with an answer. "
                "Add one, or leave out --aoc."
            )


class NoteKeeper(Listener):
    """Keeps the engine's notes for the summary, since pytest hides what a passing test prints."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    def note(self, message: str) -> None:
        self.notes.append(message)


class Collection:
    """The plugin for one workspace. It claims the solutions' files, and owns the engine."""

    def __init__(self, config: pytest.Config, workspace: Workspace) -> None:
        self.cleanup = contextlib.ExitStack()
        self.cleanup.callback(self.look_at_what_git_takes, config)
        config.add_cleanup(self.cleanup.close)
        self.workspace = workspace
        self.listener = NoteKeeper()
        self.with_unrun_tests: list[Solution] = []
        self.named_by_user = set(searched_paths(config))  # before any solution is added to them
        self.catalog = Catalog(workspace)
        self.entries: dict[Path, list[Entry]] = {}  # one program may solve several puzzles
        for entry in distinct(self.catalog.entries):
            self.entries.setdefault(entry.path, []).append(entry)
        orphans = orphaned_examples(self.catalog)
        self.orphans = {orphan.entry.examples_path: orphan for orphan in orphans}

    @cached_property
    def engine(self) -> Engine:
        engine = Engine(self.workspace.python(), self.listener, warmth=self.workspace.warmth())
        return self.cleanup.enter_context(engine)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for note in self.listener.notes:
            terminalreporter.write_line(note)
        if unrun := list({each.id: each for each in self.with_unrun_tests}.values()):
            terminalreporter.write_line(literal(on_unrun_tests(unrun)))

    def look_at_what_git_takes(self, config: pytest.Config) -> None:
        """This comes after pytest's last line and its reports, since they may quote an input."""
        if self.workspace.bundled or hasattr(config, "workerinput"):  # as xdist's workers have
            return
        if reporter := config.pluginmanager.get_plugin("terminalreporter"):
            reporter.flush()
        listener = NoteKeeper()
        take_last_look(self.workspace.root, listener)
        for note in listener.notes:
            sys.stderr.write(f"{literal(note)}\n")

    def has_examples(self, config: pytest.Config) -> bool:
        """Say whether some solution that this run takes in has an example with an answer."""
        paths = files_in_reach(config, self.entries)
        for entry in chain.from_iterable(self.entries[path] for path in paths):
            with contextlib.suppress(AocError):  # that solution's own test reports it
                if any(example.answers for example in read_examples(entry)):
                    return True
        return False

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        if file_path not in self.entries and file_path not in self.orphans:
            return others
        ours = SolutionFile.from_parent(parent, path=file_path, collection=self)
        # pytest imports any file on its command line, which would run a script for nothing.
        if parent.session.isinitpath(file_path):
            is_named = file_path in self.named_by_user
            if not (is_named and any(map(may_find_tests, others))):
                return [ours]
        ours.has_named_tests = not any(isinstance(other, pytest.Module) for other in others)
        return [ours, *others]


def may_find_tests(collector: pytest.Collector) -> bool:
    """Say whether one of pytest's collectors may find a test, without importing its file."""
    if not isinstance(collector, pytest.Module):
        return True
    source = source_of(collector.path)
    if ">>>" in source and type(collector).__name__ == "DoctestModule":
        return True
    functions = re.findall(r"\bdef +(\w+)", source)
    classes = re.findall(r"\bclass +(\w+)", source)
    return (
        "TestCase" in source
        or any(map(collector.funcnamefilter, functions))
        or any(map(collector.classnamefilter, classes))
    )


class SolutionFile(pytest.File):
    def __init__(self, *, collection: Collection, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.collection = collection
        self.has_named_tests = True  # else pytest collects the file's test functions itself

    def collect(self) -> Iterator[pytest.Item]:
        if orphan := self.collection.orphans.get(self.path):
            yield LoadFailure.from_parent(self, name="load", message=str(cannot_run(orphan)))
            return
        entries = self.collection.entries[self.path]
        for entry in entries:
            prefix = f"{entry.id}-" if len(entries) > 1 else ""
            try:
                yield from self.example_tests(entry, prefix)
                if self.has_named_tests:
                    yield from self.named_tests(entry, prefix)
            except AocError as error:  # a failing test, so that the other puzzles still run
                yield LoadFailure.from_parent(self, name=f"{prefix}load", message=str(error))

    def example_tests(self, entry: Entry, prefix: str) -> Iterator[pytest.Item]:
        """Yield a test for each example, part and variant. Raise if the solution does not load."""
        catalog = self.collection.catalog
        if entry.adopted and not catalog.has_something_to_check(entry):
            return
        solution = catalog.inspect(entry)
        if isinstance(solution, LeftOut):
            raise cannot_run(solution)
        if error := examples_out_of_reach(solution):
            raise error
        choices = Choices(limits=self.collection.workspace.settings.limits)
        cases = example_cases(solution, choices)
        held = [case for case in cases if case.part not in solution.absent_parts]
        cases = as_checks(solution, held)
        if entry.adopted and not cases:
            return
        # A native module is loaded even with no example, so that a broken one fails a test.
        module = self.load(solution, cases, choices)

        names: set[str] = set()
        for case in cases:
            assert case.part is not None
            for variant in [None, *module.variants.get(case.part, ())]:
                if not solution.can_run(variant, case.params):
                    continue
                name = name_for_test(case, variant, taken=names)
                names.add(name)
                job = case.job(solution, variant)
                yield ExampleTest.from_parent(
                    self, name=prefix + name, collection=self.collection, case=case, job=job
                )
        tests, is_refused = main_block_tests(solution, choices)
        if is_refused:
            self.collection.with_unrun_tests.append(solution)
        if tests:
            job = tests.job(solution)
            yield ExampleTest.from_parent(
                self, name=f"{prefix}main", collection=self.collection, case=tests, job=job
            )

    def named_tests(self, entry: Entry, prefix: str) -> Iterator[pytest.Item]:
        """Yield a test for each that pytest finds in the file, in the solution's own Python."""
        catalog = self.collection.catalog
        is_unchecked = entry.adopted and not catalog.has_something_to_check(entry)
        if is_unchecked and not SIGN_OF_A_NAMED_TEST.search(source_of(entry.path)):
            return
        solution = catalog.inspect(entry)
        if isinstance(solution, LeftOut):
            return
        workspace = self.collection.workspace
        choices = Choices(limits=workspace.settings.limits)
        listings = named_tests(solution, choices, only_lists=True)
        if not listings:
            return
        state = PuzzleState(Ledger(workspace), entry)
        for listing, case in zip(listings, named_tests(solution, choices, state), strict=True):
            suite = Suite(self.collection, solution, case)
            for name in Suite(self.collection, solution, listing).verdicts:
                yield NamedTest.from_parent(self, name=prefix + name, suite=suite, own_name=name)

    def load(self, solution: Solution, cases: list[Case], choices: Choices) -> ModuleInfo:
        """Load the solution in a worker, and return what it defines."""
        text = cases[0].input.text if cases else ""
        job = Job(solution, None, text, limits=choices.bounded().limits)
        outcome = self.collection.engine.run(job)
        if outcome.module is None:
            raise AocError(outcome.error)
        return outcome.module


def name_for_test(case: Case, variant: str | None, taken: set[str]) -> str:
    """Return a name such as `part1[small-fast]`, with the example's number if it is taken."""
    example = case.input.example
    assert example is not None
    label = one_line(example.label)
    if variant:
        label += f"-{variant}"
    name = f"part{case.part}[{label}]"
    if name in taken:
        return f"part{case.part}[{label}-{example.number}]"
    return name


class SolutionTest(pytest.Item):
    """A test that belongs to a solution's file, and fails with no traceback of ours."""

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.stem} {self.name}"

    def fail(self, story: str) -> None:
        pytest.fail(literal(story), pytrace=False)


class LoadFailure(SolutionTest):
    """Stands for the tests of a solution that could not be loaded."""

    def __init__(self, *, message: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.message = message

    def runtest(self) -> None:
        self.fail(self.message)


class Suite:
    """Runs a file's test functions in one job, when the first verdict is asked for."""

    def __init__(self, collection: Collection, solution: Solution, case: Case) -> None:
        self.collection = collection
        self.solution = solution
        self.case = case

    @cached_property
    def verdicts(self) -> dict[str, Tested]:
        job = self.case.job(self.solution)
        result = self.case.judge(job, self.collection.engine.run(job))
        return {test.name: test for test in tests_in(result)}


class NamedTest(SolutionTest):
    """Shows the verdict on one of a file's test functions."""

    def __init__(self, *, suite: Suite, own_name: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.suite = suite
        self.own_name = own_name

    def runtest(self) -> None:
        verdicts = self.suite.verdicts
        tests = [verdicts[self.own_name]] if self.own_name in verdicts else [*verdicts.values()]
        for test in tests:  # all of them, if only this run could import the file
            if test.verdict == "failed":
                self.fail(test.story)
        if any(test.verdict == "unrun" for test in tests):
            self.suite.collection.with_unrun_tests.append(self.suite.solution)
        reasons = [test.story for test in tests if test.verdict != "passed"]
        if reasons or not tests:
            pytest.skip(literal(reasons[0]) if reasons else "It was not found again.")


class ExampleTest(SolutionTest):
    """Runs one part, or one of its variants, on one example; or else a module's own tests."""

    def __init__(self, *, collection: Collection, case: Case, job: Job, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.collection = collection
        self.case = case
        self.job = job

    def runtest(self) -> None:
        result = self.run_and_judge()
        if result.outcome.cause == "input_compiled_in":
            pytest.skip(result.outcome.error or "")
        if result.in_doubt:
            result = self.retry_with_repair(result)
        if result.failed:
            self.fail(f"{result.status}: {heading(result)}\n{explanation(result)}")
        if self.case.own_tests and result.outcome.observed.test_ahead:
            self.collection.with_unrun_tests.append(result.solution)
            pytest.skip(on_unrun_tests([result.solution]))

    def run_and_judge(self) -> Result:
        outcomes = []

        def task() -> Task:
            first_outcome = yield self.job
            final_outcome = yield from self.case.made_sure(self.job, first_outcome)
            outcomes.append(final_outcome)

        self.collection.engine.drive([task()])
        return take_in_opened_files(self.case.judge(self.job, outcomes[0]))

    def retry_with_repair(self, result: Result) -> Result:
        """Run an unconfirmed example again, with the parameters that the page suggests."""
        engine = self.collection.engine
        results = [result]
        if result.variant:  # it gets the repair that the part itself needs
            main_job = self.job._replace(variant=None)
            main_result = self.case.judge(main_job, engine.run(main_job))
            results = [main_result, result]
        state = PuzzleState(Ledger(self.collection.workspace), self.job.solution.entry)
        return repaired(engine, state, results, self.case.limits)[-1]
