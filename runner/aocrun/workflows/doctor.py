"""`aoc doctor`: says what is in use, and what is wrong with it."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import count, some
from aocrun.files.programs import first_line, git, python_version, tracked_files
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.sites import DEFAULT_SITE, SITES
from aocrun.sites.interface import DeadToken, Site
from aocrun.workspace.credentials import find_contact, find_token
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import PACKAGE, Workspace, find_workspace

Health = Literal["fine", "note", "problem"]
Checked = tuple[Health, str]


class Diagnosis(NamedTuple):
    topic: str
    health: Health
    text: str


def examine(listener: Listener) -> Iterator[Diagnosis]:
    yield Diagnosis("aoc", "fine", f"{__version__}, started as {sys.argv[0]}\nfrom {PACKAGE}")
    yield Diagnosis("PATH", *command_on_path())
    try:
        workspace = find_workspace()
    except AocError as error:
        yield Diagnosis("Workspace", "problem", str(error))
        return
    checks: dict[str, Callable[[Workspace], Checked]] = {
        "Workspace": solutions,
        "Python": python,
        "Records": records,
        "Token": partial(token, DEFAULT_SITE, listener),
        "Contact": contact,
        "Git": secrets_in_git,
    }
    for topic, check in checks.items():
        try:
            yield Diagnosis(topic, *check(workspace))
        except AocError as error:
            yield Diagnosis(topic, "problem", str(error))


def command_on_path() -> Checked:
    path = shutil.which("aoc")
    if path is None:
        return "note", "No aoc there. Activate its environment, or install it as a tool."
    if first_line(path, "--version") != f"aoc {__version__}":
        return "note", f"{path} is another program or version.\n`aocrun` is always this one."
    return "fine", path


def solutions(workspace: Workspace) -> Checked:
    if workspace.bundled:
        return "note", "None, so the bundled solutions stand in. `aoc init` makes one."
    found = distinct(Catalog(workspace).entries)
    return "fine", f"{workspace.root}, with {count(len(found), 'solution')}"


def python(workspace: Workspace) -> Checked:
    path = workspace.python()
    version = python_version(path)
    if version is None:
        return "problem", f"{path} does not run.\nSet `python` in aoc.toml to one that does."
    return "fine", f"{path} ({version})"


def records(workspace: Workspace) -> Checked:
    ledger = Ledger(workspace)
    ledger.locked_out_until()
    for path in sorted(ledger.record_path("*").parent.glob("*.json")):
        ledger.record(path.stem)
    return "fine", count(sum(map(len, ledger.answers.values())), "correct answer")


def token(site: Site, listener: Listener, workspace: Workspace) -> Checked:
    found = find_token(workspace, site)
    if found is None:
        return "note", f"None. Downloading and submitting need {site.token_name} in .env."
    try:
        user = site.connect(found, find_contact(workspace), listener).user_id()
    except DeadToken:
        raise
    except AocError as error:
        return "problem", f"From {found.source}; it could not be tried.\n{error}"
    return "fine", f"From {found.source}; alive, for user {user}"


def contact(workspace: Workspace) -> Checked:
    if found := find_contact(workspace):
        return "fine", found
    return "note", "None. The site asks tools to send one: put AOC_CONTACT in .env."


def secrets_in_git(workspace: Workspace) -> Checked:
    tracked = None if workspace.bundled else tracked_files(workspace.root)
    if tracked is None:
        return "fine", "Not in a repository"
    env = workspace.root / ".env"
    inputs = {entry.input_path for entry in Catalog(workspace).entries if entry.puzzle.site}
    private = {
        env,
        *inputs,
        *(path for name in SITES for path in workspace.root.glob(f"inputs/{name}*")),
    }
    if exposed := sorted(map(shown, private & tracked)):
        names = some(exposed)
        return "problem", f"git tracks {names}.\nRemove each with `git rm --cached FILE`."
    if env.exists() and git(workspace.root, "check-ignore", ".env") is None:
        return "problem", ".env is not ignored, so it could be committed.\nAdd it to .gitignore."
    return "fine", "Tracks neither .env nor an input"
