"""`aoc bench --save`: keeps the times in timings.toml, with the machine that gave them."""

import contextlib
import datetime
import os
import re
import sys
from pathlib import Path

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
from aocrun.workspace.timings import save_timings


def save_measurements(
    workspace: Workspace, measurements: list[Measurement], user: str | None
) -> str:
    """Save the solutions' own times on real inputs, and return what to tell the user."""
    without_variants = [row for row in measurements if not is_of_variant(row.result)]
    has_variants = len(without_variants) < len(measurements)
    if has_variants and not without_variants:
        return "Nothing was saved: timings.toml holds a solution's times, and not its variants'."

    python = python_version(workspace.python(), workspace.root) or ""
    machine = describe_machine()
    today = datetime.date.today().isoformat()
    ledger = Ledger(workspace)
    timings = {}
    pasted = set()
    changed = []
    for measurement in without_variants:
        result = measurement.result
        if ran_on_pasted_example(ledger, result):
            pasted.add(result.solution.id)
        elif ran_on_changed_input(ledger, result):
            changed.append(result)
        elif result.part and result.input.kind == "real" and has_time(measurement):
            timings[result.solution.id, result.part] = measurement.timing()._replace(
                python=python if runs_in_python(result.solution) else "",
                machine=machine,
                date=today,
            )
    on_pasted = (
        f"The input of {some(sorted(pasted))} is an example's text, so its time is not kept."
    )
    on_changed = note_on_changed_inputs(ledger, changed)
    if on_changed and not timings:
        return f"Nothing was saved.\n{on_changed}"
    if pasted and not timings:
        return f"Nothing was saved. {on_pasted}"
    if not timings and any(row.reads_a_cache for row in without_variants):
        return "Nothing was saved: a part that reads what a run wrote has no time."
    if not timings:
        return "Nothing was saved: only a real input's times are, and none of a wrong answer."
    save_timings(workspace, timings, user)

    whose = f", as {user}'s and apart from yours" if user else ""
    sentences = [f"Saved {count(len(timings), 'time')} in timings.toml{whose}."]
    if pasted:
        sentences.append(on_pasted)
    if has_variants:
        sentences.append("A variant's are not kept.")
    if any(timing.timed_out for timing in timings.values()):
        sentences.append("A timeout is kept as a lower bound, unless a longer time is known.")
    if on_changed:
        sentences.append(f"The time of a changed input is not kept.\n{on_changed}")
    return " ".join(sentences)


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
