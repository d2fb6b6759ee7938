"""Collects a test for each example, part and variant, and runs it through the engine."""

import contextlib
import sys
from collections.abc import Callable, Generator, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pytest

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Choices, Entry, Job, LeftOut, Result
from aocrun.display.details import heading
from aocrun.display.explanation import explanation
from aocrun.display.fitting import literal, one_line
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine, Task
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.cases import cannot_run, example_cases, examples_out_of_reach
from aocrun.runs.repair import repaired
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace, find_workspace


class Collection:
    def __init__(self, config: pytest.Config) -> None:
        sys.set_int_max_str_digits(0)
        self.cleanup = contextlib.ExitStack()
        config.add_cleanup(self.cleanup.close)
        try:
            self.workspace = find_workspace(config.invocation_params.dir)
            self.catalog = Catalog(self.workspace)
            self.entries = {entry.path: entry for entry in distinct(self.catalog.entries)}
        except AocError as error:
            raise pytest.UsageError(str(error)) from None
        searches_here = config.args_source == config.ArgsSource.INVOCATION_DIR
        has_testpaths = config.args_source == config.ArgsSource.TESTPATHS
        if has_testpaths or (searches_here and self.workspace.bundled):
            searched = [(config.rootpath / name).resolve() for name in config.args]
            config.args += [
                str(path) for path in self.entries if not any(map(path.is_relative_to, searched))
            ]

    @cached_property
    def engine(self) -> Engine:
        engine = Engine(self.workspace.python(), Listener(), warmth=self.workspace.warmth())
        return self.cleanup.enter_context(engine)

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        if file_path not in self.entries:
            return others
        # Ours alone: pytest would import a file that is named on its command line.
        return [SolutionFile.from_parent(parent, path=file_path, collection=self)]


class SolutionFile(pytest.File):
    def __init__(self, *, collection: Collection, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.collection = collection

    def collect(self) -> Iterator[pytest.Item]:
        try:
            yield from self.examples(self.collection.entries[self.path])
        except AocError as error:  # a failing test, so that the other puzzles still run
            yield SolutionTest.from_parent(self, name="load", fault=partial(str, error))

    def examples(self, entry: Entry) -> Iterator[pytest.Item]:
        workspace = self.collection.workspace
        if not self.collection.catalog.has_something_to_check(entry):
            return
        solution = self.collection.catalog.inspect(entry)
        if isinstance(solution, LeftOut):
            raise cannot_run(solution)
        if error := examples_out_of_reach(solution):
            raise error
        choices = Choices(limits=workspace.settings.limits)
        cases = [case._replace(strict=True) for case in example_cases(solution, choices)]
        if entry.adopted and not cases:
            return
        engine = self.collection.engine
        text = cases[0].input.text if cases else ""
        loaded = engine.run(Job(solution, None, text, limits=choices.bounded().limits))
        if loaded.module is None:
            raise AocError(loaded.error)
        names = set()
        for case in cases:
            assert case.input.example is not None and case.part is not None
            for variant in [None, *loaded.module.variants.get(case.part, ())]:
                if not solution.can_run(variant, case.params):
                    continue
                label = "-".join(filter(None, [one_line(case.input.example.label), variant]))
                name = f"part{case.part}[{label}]"
                if name in names:
                    name = f"part{case.part}[{label}-{case.input.example.number}]"
                names.add(name)
                fault = partial(fault_of, engine, workspace, case, case.job(solution, variant))
                yield SolutionTest.from_parent(self, name=name, fault=fault)


class SolutionTest(pytest.Item):
    """`fault` runs it, and says what went wrong."""

    def __init__(self, *, fault: Callable[[], str | None], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fault = fault

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.stem} {self.name}"

    def runtest(self) -> None:
        if story := self.fault():
            pytest.fail(literal(story), pytrace=False)


def judged(engine: Engine, case: Case, job: Job) -> Result:
    outcomes = []

    def task() -> Task:
        first = yield job
        outcomes.append((yield from case.made_sure(job, first)))

    engine.drive([task()])
    return case.judge(job, outcomes[0])


def fault_of(engine: Engine, workspace: Workspace, case: Case, job: Job) -> str | None:
    result = judged(engine, case, job)
    if result.in_doubt:  # a variant gets the repair that the part itself needs
        main = job._replace(variant=None)
        before = [case.judge(main, engine.run(main))] if result.variant else []
        state = PuzzleState(Ledger(workspace), job.solution.entry)
        result = repaired(engine, state, [*before, result], case.limits)[-1]
    return f"{result.status}: {heading(result)}\n{explanation(result)}" if result.failed else None
