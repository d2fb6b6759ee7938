"""Reads advent-of-code-data's cache, without importing the library or changing its files."""

import json
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.history import REJECTIONS, Guess
from aocrun.core.model import Puzzle
from aocrun.files.secrets import TOKEN
from aocrun.files.text import read_text
from aocrun.sites.advent.replies import not_an_input, read_reply
from aocrun.sites.interface import ForeignCache, Token
from aocrun.sites.tokens import token_in_file

PART_LETTERS = {"a": 1, "b": 2}


def cache_folder() -> Path:
    return Path(os.path.expanduser(os.environ.get("AOCD_DIR") or "~/.config/aocd"))


def config_folder() -> Path:
    """Return where the library keeps its tokens."""
    folder = os.environ.get("AOCD_CONFIG_DIR")
    return Path(os.path.expanduser(folder)) if folder else cache_folder()


class AocdCache(ForeignCache):
    name = "advent-of-code-data's cache"

    @cached_property
    def accounts(self) -> list[Path]:
        """Return the folder of each account that has an input."""
        try:
            folders = [path for path in cache_folder().iterdir() if path.is_dir()]
            return sorted(folder for folder in folders if any(folder.glob("*_input.txt")))
        except OSError:
            return []

    @property
    def has_inputs(self) -> bool:
        return bool(self.accounts)

    def token_files(self) -> dict[Path, str]:
        folder = config_folder()
        return {
            folder / "token": f"({TOKEN})",
            folder / "tokens.json": rf':\s*"({TOKEN})"',
            folder / "token2id.json": rf'"({TOKEN})"\s*:',
        }

    def named_tokens(self) -> dict[str, str]:
        return read_names(config_folder() / "tokens.json")

    def users(self) -> list[str]:
        return list(self.named_tokens())

    def token(self, user: str | None = None) -> Token | None:
        if user is not None:
            secret = self.named_tokens().get(user)
            return Token(secret, f"{user} in advent-of-code-data's tokens.json") if secret else None
        file = config_folder() / "token"
        return token_in_file(file)

    def owner(self, token: Token | None) -> str | None:
        """Return the name of the token's folder, if the library has seen the token."""
        owners = read_names(config_folder() / "token2id.json")
        return owners.get(token.secret) if token else None

    @property
    def only_account(self) -> str | None:
        return self.accounts[0].name if len(self.accounts) == 1 else None

    def presumed_id(self, token: Token) -> str | None:
        if self.owner(token) or self.only_account is None:
            return None
        return self.only_account.rpartition(".")[2]  # as in github.name.1234

    def input(self, puzzle: Puzzle, token: Token | None, user: str | None = None) -> str | None:
        name = self.owner(token) or user or self.only_account
        for account in self.accounts:
            if account.name == name:
                return cached_input(account, puzzle)
        return None

    def guesses(self, puzzle: Puzzle, text: str) -> list[Guess]:
        """Return what the library learned for whichever account has this input."""
        guesses: list[Guess] = []
        for account in self.accounts:
            if cached_input(account, puzzle) == text:
                guesses += rejected_guesses(account, puzzle)
                guesses += correct_guesses(account, puzzle)
        return guesses


def file_prefix(puzzle: Puzzle) -> str:
    return f"{puzzle.event}_{puzzle.number:02}"


def cached_input(account: Path, puzzle: Puzzle) -> str | None:
    try:
        text = read_text(account / f"{file_prefix(puzzle)}_input.txt").rstrip("\n")
    except AocError:
        return None
    if not text.strip() or not_an_input(text):  # the library may have cached a web page
        return None
    return text


def rejected_guesses(account: Path, puzzle: Puzzle) -> Iterator[Guess]:
    posts = read_json(account / f"{file_prefix(puzzle)}_post.json")
    if not isinstance(posts, list):
        return
    for post in posts:
        if not isinstance(post, dict) or str(post.get("part")) not in PART_LETTERS:
            continue
        kind: Any = read_reply(str(post.get("message"))).kind
        if kind in REJECTIONS:
            yield Guess(PART_LETTERS[post["part"]], str(post.get("value")), kind)


def correct_guesses(account: Path, puzzle: Puzzle) -> Iterator[Guess]:
    for letter, part in PART_LETTERS.items():
        try:
            answer = read_text(account / f"{file_prefix(puzzle)}{letter}_answer.txt").strip()
        except AocError:  # missing, or not ours to report
            continue
        if answer:
            yield Guess(part, answer, "correct")


def read_names(path: Path) -> dict[str, str]:
    """Return the entries of a JSON object whose values are text."""
    entries = read_json(path)
    if not isinstance(entries, dict):
        return {}
    return {name: value for name, value in entries.items() if isinstance(value, str)}


def read_json(path: Path) -> object:
    try:
        return json.loads(read_text(path))
    except (AocError, ValueError, RecursionError):  # not our file, so not ours to report
        return None
