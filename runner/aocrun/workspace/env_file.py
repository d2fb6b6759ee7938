"""Changes settings in `.env`, and keeps every other byte of it."""

import codecs
import contextlib
import io
import os
import re
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream

from aocrun.core.errors import AocError
from aocrun.files import git
from aocrun.files.ignore_files import Private
from aocrun.files.shared_rules import share_rules
from aocrun.files.storage import write_token_file
from aocrun.files.targets import checked_target
from aocrun.files.text import read_bytes, shown
from aocrun.workspace.root import Workspace
from aocrun.workspace.users import tracked_env

ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
NEEDS_NO_QUOTES = r"[\w@.+:/-]+"
# One setting as dotenv's parser cuts it out, with the blank lines above it.
SETTING = re.compile(
    r"""
    (?P<before> \s* (?:export[ \t]+)? )
    [^=\s]+                                                          # the name
    (?: [ \t]*= (?: [ \t]*"(?:\\.|[^"\\])*" | [ \t]*'(?:\\.|[^'\\])*' | [^\r\n]*? ) )?
    (?P<after> (?:[ \t]+\#[^\r\n]* | (?<=["'=])\#[^\r\n]* | [ \t]*) (?:\r\n|\n|\r|\Z) )
    """,
    re.VERBOSE | re.DOTALL,
)


def store_settings(workspace: Workspace, settings: Mapping[str, str]) -> None:
    """Put the settings in `.env`, which git then ignores and only the user can read."""
    path = workspace.root / ".env"
    workspace.keep_private([Private(path)], to_be_written=True)
    # Only a rule in `.gitignore` outlives a renamed folder, or a new `git init`.
    with contextlib.suppress(AocError):  # if that cannot be written, `info/exclude` has the rule
        share_rules(workspace.root, [Private(path)], workspace.locked)
    with workspace.locked():
        data = read_bytes(path) if path.exists() else b""
        mark = next((mark for mark in ENCODINGS if data.startswith(mark)), b"")
        encoding = ENCODINGS.get(mark, "utf-8")
        text = data.removeprefix(mark).decode(encoding, "surrogateescape")

        expected = values_in(text) | dict(settings)
        for name, value in settings.items():
            text = with_setting(text, name, value)
        if values_in(text) != expected:
            raise AocError(f"{shown(path)} has a quote that is never closed. Close it.")
        write_token_file(path, mark + text.encode(encoding, "surrogateescape"), workspace.state)


def refuse_exposed_env(workspace: Workspace) -> None:
    """Refuse a `.env` that may not be written, or whose text git would commit in the clear."""
    path = workspace.root / ".env"
    if path.is_dir():
        raise AocError(
            f"{shown(path)} is a folder, and aoc keeps tokens in a file of that name.\n"
            "Rename it; make a virtual environment anew as .venv. Then run `aoc login` again."
        )
    target = checked_target(path, for_tokens=True)
    repository = git.repository_of(target.parent)
    if repository is None or git.is_encrypted(target):
        return
    if os.path.isfile(target) and target in git.tracked(target.parent):
        raise link_to_exposed(path, target) if path.is_symlink() else tracked_env(path)
    own_repository = git.repository_of(Path(os.path.realpath(workspace.root)))
    if repository != own_repository and not git.ignores(target):  # aoc adds no rule there
        raise link_to_exposed(path, target)


def link_to_exposed(link: Path, target: Path) -> AocError:
    return AocError(
        f"{shown(link)} is a link to {shown(target)}, which git would commit with your token.\n"
        "Remove the link."
    )


def values_in(text: str) -> dict[str, str | None]:
    bindings = parse_stream(io.StringIO(text))
    return {binding.key: binding.value for binding in bindings if binding.key}


def with_setting(text: str, name: str, value: str) -> str:
    """Return the text with this value on each line that sets the name, or else on a new line."""
    assignment = f"{name}={quoted(value)}"
    pieces = []
    is_set = False
    for binding in parse_stream(io.StringIO(text)):
        piece = binding.original.string
        setting = SETTING.fullmatch(piece) if binding.key == name else None
        if setting:
            gap = " " if setting["after"].startswith("#") else ""  # or it would join the value
            piece = setting["before"] + assignment + gap + setting["after"]
            is_set = True
        pieces.append(piece)
    if is_set:
        return "".join(pieces)

    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith(("\n", "\r")):
        text += newline
    return text + assignment + newline


def quoted(value: str) -> str:
    if re.fullmatch(NEEDS_NO_QUOTES, value):
        return value
    return "'" + re.sub(r"[\\']", r"\\\g<0>", value) + "'"
