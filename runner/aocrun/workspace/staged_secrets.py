"""Finds a secret that was staged and then taken out of its file. A commit would still take it."""

from collections.abc import Iterable
from pathlib import Path

from aocrun.files.archives import unpacked
from aocrun.files.git import is_encrypted, repository_of, stored_bytes
from aocrun.files.secrets import as_searchable
from aocrun.files.text import fingerprint
from aocrun.workspace.holders import by_kind, some_names
from aocrun.workspace.holders_memo import A_TOKEN, Holders
from aocrun.workspace.known_inputs import KnownInputs
from aocrun.workspace.quotes import SHORTEST_QUOTE, inputs_in_text
from aocrun.workspace.stray_tokens import is_token_text


def secrets_in_index(paths: Iterable[Path], known: KnownInputs) -> Holders:
    """Return the files whose staged version has a secret that the last commit's lacks."""
    top = repository_of(known.workspace.root)
    if top is None:
        return {}
    holders = {}
    for path in sorted(paths):
        secret = secret_in_version(path, stored_bytes(top, path), known)
        if not secret or is_encrypted(path):
            continue
        if secret != secret_in_version(path, stored_bytes(top, path, "HEAD"), known):
            holders[path] = secret
    return holders


def secret_in_version(path: Path, stored: bytes, known: KnownInputs) -> str | None:
    data = unpacked(stored)
    if is_token_text(path.name, as_searchable(data)):
        return A_TOKEN
    texts = [text for text in known.at_hand.values() if len(text) >= SHORTEST_QUOTE]
    found = next(filter(known.is_surely_real, inputs_in_text(data, texts)), None)
    return fingerprint(found) if found else None


def notes_on_index(holders: Holders) -> list[str]:
    return [
        f"git's index still has {what} in {some_names(paths)}.\n"
        "`git add` each again before you commit."
        for what, paths in by_kind(holders).items()
    ]
