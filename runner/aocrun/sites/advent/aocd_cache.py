"""Reads advent-of-code-data's cache, without importing the library or changing its files."""

import contextlib
import json
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.history import REJECTIONS, Guess
from aocrun.core.model import Puzzle
from aocrun.files.secrets import aocd_folder
from aocrun.files.text import read_text
from aocrun.sites.advent.replies import not_an_input, read_reply
from aocrun.sites.interface import ForeignCache, Token

PART_LETTERS = {"a": 1, "b": 2}


class AocdCache(ForeignCache):
    name = "advent-of-code-data's cache"

    @cached_property
    def accounts(self) -> list[Path]:
        try:
            folders = [path for path in aocd_folder().iterdir() if path.is_dir()]
            return sorted(folder for folder in folders if any(folder.glob("*_input.txt")))
        except OSError:
            return []

    @property
    def has_inputs(self) -> bool:
        return bool(self.accounts)

    def named_tokens(self) -> dict[str, str]:
        return read_names(aocd_folder(config=True) / "tokens.json")

    def users(self) -> list[str]:
        return list(self.named_tokens())

    def token(self, user: str | None = None) -> Token | None:
        if user is not None:
            secret = self.named_tokens().get(user)
            return Token(secret, f"{user} in advent-of-code-data's tokens.json") if secret else None
        file = aocd_folder(config=True) / "token"
        words = read_text(file).split() if os.path.isfile(file) else []
        return Token(words[0], str(file)) if words else None

    def owner(self, token: Token | None) -> str | None:
        """The name of the token's folder, if the library has seen the token."""
        owners = read_names(aocd_folder(config=True) / "token2id.json")
        return owners.get(token.secret) if token else None

    @property
    def only_account(self) -> str | None:
        return self.accounts[0].name if len(self.accounts) == 1 else None

    def presumed_id(self, token: Token) -> str | None:
        presumed = None if self.owner(token) else self.only_account
        return presumed and presumed.rpartition(".")[2]  # as in github.name.1234

    def input(self, puzzle: Puzzle, token: Token | None, user: str | None = None) -> str | None:
        name = self.owner(token) or user or self.only_account
        account = next((folder for folder in self.accounts if folder.name == name), None)
        return cached_input(account, puzzle) if account else None

    def guesses(self, puzzle: Puzzle, text: str) -> list[Guess]:
        """What the library learned for whichever account has this input."""
        owners = (account for account in self.accounts if cached_input(account, puzzle) == text)
        return [guess for account in owners for guess in cached_guesses(account, puzzle)]


def stem(puzzle: Puzzle) -> str:
    return f"{puzzle.event}_{puzzle.number:02}"


def cached_input(account: Path, puzzle: Puzzle) -> str | None:
    try:
        text = read_text(account / f"{stem(puzzle)}_input.txt").rstrip("\n")
    except AocError:
        return None
    return text if text.strip() and not not_an_input(text) else None  # it may cache a page


def cached_guesses(account: Path, puzzle: Puzzle) -> Iterator[Guess]:
    posts = read_json(account / f"{stem(puzzle)}_post.json")
    for post in posts if isinstance(posts, list) else []:
        if isinstance(post, dict) and str(post.get("part")) in PART_LETTERS:
            kind: Any = read_reply(str(post.get("message"))).kind
            if kind in REJECTIONS:
                yield Guess(PART_LETTERS[post["part"]], str(post.get("value")), kind)
    for letter, part in PART_LETTERS.items():
        with contextlib.suppress(AocError):  # missing, or not ours to report
            if answer := read_text(account / f"{stem(puzzle)}{letter}_answer.txt").strip():
                yield Guess(part, answer, "correct")


def read_names(path: Path) -> dict[str, str]:
    found = read_json(path)
    pairs = found.items() if isinstance(found, dict) else []
    return {name: value for name, value in pairs if isinstance(value, str)}


def read_json(path: Path) -> object:
    try:
        return json.loads(read_text(path))
    except (AocError, ValueError, RecursionError):  # not our file, so not ours to report
        return None
