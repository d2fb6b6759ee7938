"""`aoc doctor`: says what is in use, and what is wrong with it."""

import contextlib
import os
import platform
import re
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Literal

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import count, some
from aocrun.files.git import is_encrypted, is_stored_encrypted, repository_of, tracked, untracked
from aocrun.files.programs import first_line, on_path, python_version
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.input_files import input_paths
from aocrun.sites import DEFAULT_SITE, SITES
from aocrun.sites.interface import DeadToken, Site
from aocrun.workspace.discovery import source_of
from aocrun.workspace.inputs import empty_submodule, keep_inputs_private, read_input
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import PACKAGE, Workspace, find_workspace
from aocrun.workspace.users import (
    find_contact,
    find_token,
    refuse_token_in,
    users_with_tokens,
)

Health = Literal["fine", "note", "problem"]
Checked = tuple[Health, str]
NOT_STARTED = "lies in the workspace, so it was not started."


def examine(listener: Listener) -> Iterator[tuple[str, Checked]]:
    yield "aoc", ("fine", f"{__version__}, started as {sys.argv[0]}\nfrom {PACKAGE}")
    try:
        workspace = find_workspace()
    except AocError as error:
        yield "Workspace", ("problem", str(error))
        return
    checks: dict[str, Callable[[Workspace], Checked]] = {
        "PATH": command_on_path,
        "Workspace": solutions,
        "Python": python,
        "Inputs": inputs,
        "Records": records,
        **tokens(workspace, listener),
        "Contact": contact,
        "Git": secrets_in_git,
    }
    for topic, check in checks.items():
        try:
            yield topic, check(workspace)
        except AocError as error:
            yield topic, ("problem", str(error))


def came_with(workspace: Workspace, program: str) -> bool:
    """Whether a clone could have brought the program. Doctor runs none such."""
    top = os.path.realpath(repository_of(workspace.root) or workspace.root)
    places = (os.path.realpath(os.path.dirname(program)), os.path.realpath(program))
    return any(Path(place).is_relative_to(top) for place in places)


def command_on_path(workspace: Workspace) -> Checked:
    path = on_path("aoc")
    if path is None:
        return "note", "No aoc there. Activate its environment, or install it as a tool."
    if came_with(workspace, path):
        ours = Path(path).parent == Path(sysconfig.get_path("scripts"))
        return ("fine", path) if ours else ("note", f"{path} {NOT_STARTED}")
    if first_line(path, "--version", folder=Path(path).parent) != f"aoc {__version__}":
        return "note", f"{path} is another program or version.\n`aocrun` is always this one."
    return "fine", path


def solutions(workspace: Workspace) -> Checked:
    if workspace.bundled:
        return "note", "None, so the bundled solutions stand in. `aoc init` makes one."
    found = distinct(Catalog(workspace).entries)
    return "fine", f"{workspace.root}, with {count(len(found), 'solution')}"


def python(workspace: Workspace) -> Checked:
    path = workspace.python()
    if path == sys.executable:
        return "fine", f"{path} ({platform.python_implementation()} {platform.python_version()})"
    if came_with(workspace, path):
        settings = source_of(Path(path).parent.parent / "pyvenv.cfg")
        recorded = re.search(r"(?m)^version(?:_info)? *= *(\d+\.\d+\.\d+)", settings)
        name = f"{path} (Python {recorded[1]})" if recorded else path
        return "note", f"{name} {NOT_STARTED}\n`aoc check` tries it."
    # Any other program, such as make, might take its orders from the folder that it starts in.
    is_python = Path(path).name.lower().startswith(("python", "pypy"))
    version = python_version(path, workspace.root if is_python else Path(path).parent)
    if version is None:
        return (
            "problem",
            f"{path} does not run.\nSet `python` at the top of aoc.toml to one that does.",
        )
    return "fine", f"{path} ({version})"


def inputs(workspace: Workspace) -> Checked:
    catalog = Catalog(workspace)
    entries = catalog.entries
    paths = input_paths(workspace, entries, catalog.users)
    for path in {each.parent: each for each in [workspace.input_path("any"), *paths]}.values():
        if explanation := empty_submodule(workspace, path):
            return "problem", explanation
    present = [path for path in paths if os.path.lexists(path)]
    keep_inputs_private(workspace, present)
    faults = []
    for path in present:
        try:
            read_input(path)
        except AocError as error:
            faults.append(str(error))
    if faults:
        more = [f"{count(len(faults) - 1, 'more input')} cannot be read."] if faults[1:] else []
        return "problem", "\n".join([faults[0], *more])
    return "fine", f"{count(len(present), 'file')} for {count(len(entries), 'solution')}"


def records(workspace: Workspace) -> Checked:
    ledger = Ledger(workspace)
    for site in SITES:
        ledger.locked_out_until(site)
    for path in sorted(ledger.records.glob("*.json")):
        ledger.record(path.stem)
    return "fine", count(sum(map(len, ledger.answers.values())), "correct answer")


def tokens(workspace: Workspace, listener: Listener) -> dict[str, Callable[[Workspace], Checked]]:
    checks: dict[str, Callable[[Workspace], Checked]] = {}
    for site in SITES.values():
        if site is DEFAULT_SITE or is_in_use(site, workspace):
            topic = "Token" if site is DEFAULT_SITE else f"{site.name.upper()} token"
            checks[topic] = partial(token, site, listener)
        with contextlib.suppress(AocError):  # another check reports it
            for user in users_with_tokens(workspace, site):
                checks[f"{user} ({site.name})"] = partial(token, site, listener, user=user)
    return checks


def is_in_use(site: Site, workspace: Workspace) -> bool:
    try:
        if find_token(workspace, site):
            return True
    except AocError:
        return True
    with contextlib.suppress(AocError):  # another check reports it
        return any(entry.puzzle.site == site.name for entry in Catalog(workspace).entries)
    return False


def token(site: Site, listener: Listener, workspace: Workspace, user: str | None = None) -> Checked:
    found = find_token(workspace, site, user)
    if found is None:
        return "note", f"None. Downloading and submitting need {site.token_name} in .env."
    try:
        number = site.connect(found, find_contact(workspace), listener).user_id()
    except DeadToken:
        raise
    except AocError as error:
        return "problem", f"From {found.source}; it could not be tried.\n{error}"
    return "fine", f"From {found.source}; alive, for user {number}"


def contact(workspace: Workspace) -> Checked:
    if found := find_contact(workspace):
        return "fine", found
    return "note", "None. The site asks tools to send one: put AOC_CONTACT in .env."


def secrets_in_git(workspace: Workspace) -> Checked:
    refuse_token_in(workspace, ".env.example")
    refuse_token_in(workspace, "aoc.toml")
    if workspace.bundled or repository_of(workspace.root) is None:
        return ("fine", "Not in a repository") if on_path("git") else ("note", "Not installed")
    files = tracked(workspace.root)
    catalog = Catalog(workspace)
    of_sites = [entry for entry in catalog.entries if entry.puzzle.site]
    private = {workspace.root / ".env", *input_paths(workspace, of_sites, catalog.users)}
    private |= named_as_inputs(workspace, files)
    kept = private & files.keys()
    exposed = [path for path in kept if not is_stored_encrypted(workspace.root, files[path][1])]
    if exposed:
        names = some(sorted(map(shown, exposed)))
        return "problem", f"git tracks {names}.\nUntrack each with `git rm --cached FILE`."
    private.update(input_paths(workspace, catalog.entries, catalog.users))
    if unignored := left_for_git(workspace, private):
        names = some(sorted(map(shown, unignored)))
        return "problem", f"git would commit {names}.\nAdd each to .gitignore; aoc could not."
    if kept:
        return "fine", f"Tracks {count(len(kept), 'private file')}, encrypted by git-crypt"
    return "fine", "Tracks neither .env nor a site's input"


def named_as_inputs(workspace: Workspace, paths: Iterable[Path]) -> set[Path]:
    """Return those that are a site's inputs by their names, even if no solution uses them."""
    return {
        path
        for path in paths
        for site in SITES.values()
        if workspace.inputs in path.parents and fnmatchcase(path.name, site.input_names)
    }


def left_for_git(workspace: Workspace, private: set[Path]) -> list[Path]:
    """Make git ignore the private files, and return those that it would still take in the clear."""
    if listing := untracked(workspace.root):
        keep_inputs_private(workspace, named_as_inputs(workspace, listing.paths))
    listing = untracked(workspace.root)
    new = listing.paths if listing else set()
    new = (new & private) | named_as_inputs(workspace, new)
    return [path for path in new if not is_encrypted(path)]
