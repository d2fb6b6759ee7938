"""`aoc doctor`: says what is in use, and what is wrong with it."""

import contextlib
import os
import platform
import re
import sys
import sysconfig
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import count
from aocrun.files.git import repository_of
from aocrun.files.subprocesses import first_line, on_path, python_version
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.input_files import input_paths
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.changed_inputs import note_on_changed_files
from aocrun.sites import SITES
from aocrun.workflows.doctor.diagnosis import Check, Diagnosis
from aocrun.workflows.doctor.privacy import check_git
from aocrun.workflows.doctor.tokens import token_checks
from aocrun.workspace.discovery import source_of
from aocrun.workspace.inputs import empty_submodule, keep_inputs_private, read_real_input
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import PACKAGE, Workspace, find_workspace
from aocrun.workspace.users import find_contact

NOT_STARTED = "lies in the workspace, so it was not started."
VENV_VERSION = r"(?m)^version(?:_info)? *= *(\d+\.\d+\.\d+)"  # a line of pyvenv.cfg


def examine(listener: Listener) -> Iterator[tuple[str, Diagnosis]]:
    """Yield each topic with its diagnosis, as soon as that is known."""
    yield "aoc", Diagnosis("fine", f"{__version__}, started as {sys.argv[0]}\nfrom {PACKAGE}")
    try:
        workspace = find_workspace()
    except AocError as error:
        yield "Workspace", Diagnosis("problem", str(error))
        return

    checks: dict[str, Check] = {
        "PATH": check_aoc_on_path,
        "Workspace": check_solutions,
        "Python": check_python,
        "Inputs": check_inputs,
        "Records": check_records,
        **token_checks(workspace, listener),
        "Contact": check_contact,
        "Git": partial(check_git, listener=listener),
    }
    for topic, check in checks.items():
        try:
            diagnosis = check(workspace)
        except AocError as error:
            diagnosis = Diagnosis("problem", str(error))
        yield topic, diagnosis


def check_aoc_on_path(workspace: Workspace) -> Diagnosis:
    """Check that typing `aoc` starts this program."""
    path = on_path("aoc")
    if path is None:
        return Diagnosis("note", "No aoc there. Activate its environment, or install it as a tool.")
    folder = Path(path).parent
    if may_come_from_clone(workspace, path):
        if folder == Path(sysconfig.get_path("scripts")):  # it is the one that is running
            return Diagnosis("fine", path)
        return Diagnosis("note", f"{path} {NOT_STARTED}")
    if first_line(path, "--version", folder=folder) != f"aoc {__version__}":
        text = f"{path} is another program or version.\n`aocrun` is always this one."
        return Diagnosis("note", text)
    return Diagnosis("fine", path)


def may_come_from_clone(workspace: Workspace, program: str) -> bool:
    """Say whether cloning the repo could have brought the program. Doctor runs none such."""
    top = os.path.realpath(repository_of(workspace.root) or workspace.root)
    folder = Path(os.path.realpath(os.path.dirname(program)))
    target = Path(os.path.realpath(program))  # it may be a link
    return folder.is_relative_to(top) or target.is_relative_to(top)


def check_solutions(workspace: Workspace) -> Diagnosis:
    if workspace.bundled:
        return Diagnosis("note", "None, so the bundled solutions stand in. `aoc init` makes one.")
    catalog = Catalog(workspace)
    text = f"{workspace.root}, with {count(len(distinct(catalog.entries)), 'solution')}"
    if note := catalog.note_on_unmatched_layouts():
        return Diagnosis("note", f"{text}\n{note}")
    return Diagnosis("fine", text)


def check_python(workspace: Workspace) -> Diagnosis:
    """Check the Python that runs the solutions."""
    path = workspace.python()
    if path == sys.executable:
        release = f"{platform.python_implementation()} {platform.python_version()}"
        return Diagnosis("fine", f"{path} ({release})")

    if may_come_from_clone(workspace, path):
        settings = source_of(Path(path).parent.parent / "pyvenv.cfg")
        recorded = re.search(VENV_VERSION, settings)
        name = f"{path} (Python {recorded[1]})" if recorded else path
        return Diagnosis("note", f"{name} {NOT_STARTED}\n`aoc check` tries it.")

    # Any other program, such as make, might take its orders from the folder that it starts in.
    is_python = Path(path).name.lower().startswith(("python", "pypy"))
    folder = workspace.root if is_python else Path(path).parent
    version = python_version(path, folder)
    if version is None:
        text = f"{path} does not run.\nSet `python` at the top of aoc.toml to one that does."
        return Diagnosis("problem", text)
    return Diagnosis("fine", f"{path} ({version})")


def check_inputs(workspace: Workspace) -> Diagnosis:
    """Check that the inputs can be read and are those on record, and make git ignore them."""
    catalog = Catalog(workspace)
    entries = catalog.entries
    paths = input_paths(workspace, entries, catalog.users)

    one_path_per_folder = {path.parent: path for path in [workspace.input_path("any"), *paths]}
    for path in one_path_per_folder.values():
        if explanation := empty_submodule(workspace, path):
            return Diagnosis("problem", explanation)

    present = [path for path in paths if os.path.lexists(path)]
    keep_inputs_private(workspace, present)
    faults = []
    for path in present:
        try:
            read_real_input(workspace, path)
        except AocError as error:
            faults.append(str(error))

    problems = faults[:1]
    if len(faults) > 1:
        problems.append(f"{count(len(faults) - 1, 'more input')} cannot be read.")
    ledger = Ledger(workspace)
    users = (None, *catalog.users)
    states = (PuzzleState(ledger, entry, user) for entry in entries for user in users)
    with contextlib.suppress(AocError):  # a damaged record is the next topic's problem
        if note := note_on_changed_files(states):
            problems.append(note)

    if problems:
        return Diagnosis("problem", "\n".join(problems))
    text = f"{count(len(present), 'file')} for {count(len(entries), 'solution')}"
    return Diagnosis("fine", text)


def check_records(workspace: Workspace) -> Diagnosis:
    """Read every record, since a damaged one raises an error that says so."""
    ledger = Ledger(workspace)
    for site in SITES:
        ledger.locked_out_until(site)
    for path in sorted(ledger.records.glob("*.json")):
        ledger.record(path.stem)
    answers = sum(len(parts) for parts in ledger.answers.values())
    return Diagnosis("fine", count(answers, "correct answer"))


def check_contact(workspace: Workspace) -> Diagnosis:
    if contact := find_contact(workspace):
        return Diagnosis("fine", contact)
    return Diagnosis("note", "None. The site asks tools to send one: `aoc login` takes one.")
