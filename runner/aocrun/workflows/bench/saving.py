"""`aoc bench --save`: keeps the times in timings.toml, with the machine that gave them."""

import contextlib
import datetime
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from aocrun.common.programs import Command
from aocrun.core.model import Result, Solution
from aocrun.core.units import count, some
from aocrun.engine.system import cores
from aocrun.files.subprocesses import first_line, python_version
from aocrun.runs.changed_inputs import note_on_changed_inputs, ran_on_changed_input
from aocrun.runs.pasted import ran_on_pasted_example
from aocrun.workflows.bench.summary import Measurement
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import SavedTime, save_timings


class Sorted(NamedTuple):
    """The measurements, by what becomes of their times."""

    kept: list[Measurement]
    pasted: set[str]  # the ids of the puzzles whose input is an example's text
    changed: list[Result]  # those on an input that is not the one on record


def save_measurements(
    workspace: Workspace, measurements: list[Measurement], user: str | None
) -> str:
    """Save the solutions' own times on real inputs, and return what to tell the user."""
    without_variants = [row for row in measurements if not is_of_variant(row.result)]
    has_variants = len(without_variants) < len(measurements)
    if has_variants and not without_variants:
        return "Nothing was saved: timings.toml holds a solution's times, and not its variants'."

    ledger = Ledger(workspace)
    kept, pasted, changed = sort_out(ledger, without_variants)
    on_changed = note_on_changed_inputs(ledger, changed)
    if not kept:
        return why_nothing_was_saved(without_variants, pasted, on_changed)
    timings = timings_of(workspace, kept)
    save_timings(workspace, timings, user)

    whose = f", as {user}'s and apart from yours" if user else ""
    sentences = [f"Saved {count(len(timings), 'time')} in timings.toml{whose}."]
    if pasted:
        sentences.append(on_pasted(pasted))
    if has_variants:
        sentences.append("A variant's are not kept.")
    if any(timing.timed_out for timing in timings.values()):
        sentences.append("A timeout is kept as a lower bound, unless a longer time is known.")
    if on_changed:
        sentences.append(f"The time of a changed input is not kept.\n{on_changed}")
    return " ".join(sentences)


def sort_out(ledger: Ledger, measurements: list[Measurement]) -> Sorted:
    rows = Sorted(kept=[], pasted=set(), changed=[])
    for measurement in measurements:
        result = measurement.result
        if ran_on_pasted_example(ledger, result):
            rows.pasted.add(result.solution.id)
        elif ran_on_changed_input(ledger, result):
            rows.changed.append(result)
        elif result.part and result.input.kind == "real" and has_time(measurement):
            rows.kept.append(measurement)
    return rows


def timings_of(workspace: Workspace, kept: list[Measurement]) -> dict[tuple[str, int], SavedTime]:
    """Return the timings by puzzle and part, each with what measured it, and when."""
    python = python_version(workspace.python(), workspace.root) or ""
    machine = describe_machine()
    today = datetime.date.today().isoformat()
    timings = {}
    for measurement in kept:
        result = measurement.result
        assert result.part is not None
        timings[result.solution.id, result.part] = measurement.timing()._replace(
            python=python if runs_in_python(result.solution) else "",
            machine=machine,
            date=today,
        )
    return timings


def why_nothing_was_saved(
    measurements: list[Measurement], pasted: set[str], on_changed: str | None
) -> str:
    if on_changed:
        return f"Nothing was saved.\n{on_changed}"
    if pasted:
        return f"Nothing was saved. {on_pasted(pasted)}"
    if any(row.reads_a_cache for row in measurements):
        return "Nothing was saved: a part that reads what a run wrote has no time."
    return "Nothing was saved: only a real input's times are, and none of a wrong answer."


def on_pasted(ids: set[str]) -> str:
    return f"The input of {some(sorted(ids))} is an example's text, so its time is not kept."


def is_of_variant(result: Result) -> bool:
    return result.variant is not None or result.solution.entry.is_variant


def has_time(measurement: Measurement) -> bool:
    """Say whether it has a time worth keeping: a lower bound, or that of a run that passed."""
    if measurement.stopped_after:
        return True
    return bool(measurement.samples) and not measurement.result.failed


def runs_in_python(solution: Solution) -> bool:
    if isinstance(solution.program, Command):
        return solution.program.words[0] == "python"
    return True


def describe_machine() -> str:
    """Return the system, the processor and the number of cores, for times that get published."""
    if sys.platform == "win32":  # the platform module may start a shell, with our environment
        system = f"Windows {os.environ.get('PROCESSOR_ARCHITECTURE', '')}"
    else:
        system = f"{os.uname().sysname.replace('Darwin', 'macOS')} {os.uname().machine}"
    facts = [system, processor_name(), count(cores(), "core")]
    return ", ".join(" ".join(fact.split()) for fact in facts if fact)


def processor_name() -> str | None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            import winreg

            path = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
                return str(winreg.QueryValueEx(key, "ProcessorNameString")[0])
        if sys.platform == "darwin":
            brand = "machdep.cpu.brand_string"
            return first_line("/usr/sbin/sysctl", "-n", brand, folder=Path("/"))
        if name := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("latin-1")):
            return name[1]
    return None
