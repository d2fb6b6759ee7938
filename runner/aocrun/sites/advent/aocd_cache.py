"""Reads advent-of-code-data's cache, without importing the library or changing its files."""

import contextlib
import json
import os
from functools import cached_property
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.history import REJECTIONS, Guess
from aocrun.core.model import Puzzle
from aocrun.files.text import read_text
from aocrun.sites.advent.replies import not_an_input, read_reply
from aocrun.sites.interface import ForeignCache, Token

PART_LETTERS = {"a": 1, "b": 2}


def aocd_folder(*, config: bool = False) -> Path:
    folder = os.environ.get("AOCD_DIR") or "~/.config/aocd"
    return Path(os.path.expanduser((config and os.environ.get("AOCD_CONFIG_DIR")) or folder))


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

    def token(self) -> Token | None:
        file = aocd_folder(config=True) / "token"
        words = read_text(file).split() if os.path.isfile(file) else []
        return Token(words[0], str(file)) if words else None

    def account_of(self, token: Token | None) -> Path | None:
        """The token's folder. With no token, the only one there is."""
        if token is None:
            return self.accounts[0] if len(self.accounts) == 1 else None
        owners = read_json(aocd_folder(config=True) / "token2id.json")
        owner = owners.get(token.secret) if isinstance(owners, dict) else None
        return next((folder for folder in self.accounts if folder.name == owner), None)

    def input(self, puzzle: Puzzle, token: Token | None) -> str | None:
        account = self.account_of(token)
        return cached_input(account, puzzle) if account else None

    def guesses(self, puzzle: Puzzle, text: str) -> list[Guess]:
        """What the library learned for whichever account has this input."""
        return [
            guess
            for account in self.accounts
            if cached_input(account, puzzle) == text
            for guess in (*rejections(account, puzzle), *accepted(account, puzzle))
        ]


def stem(puzzle: Puzzle) -> str:
    return f"{puzzle.event}_{puzzle.number:02}"


def cached_input(account: Path, puzzle: Puzzle) -> str | None:
    try:
        text = read_text(account / f"{stem(puzzle)}_input.txt").rstrip("\n")
    except AocError:
        return None
    return text if text.strip() and not not_an_input(text) else None  # it may cache a page


def accepted(account: Path, puzzle: Puzzle) -> list[Guess]:
    guesses = []
    for letter, part in PART_LETTERS.items():
        with contextlib.suppress(AocError):  # missing, or not ours to report
            if answer := read_text(account / f"{stem(puzzle)}{letter}_answer.txt").strip():
                guesses.append(Guess(part, answer, "correct"))
    return guesses


def rejections(account: Path, puzzle: Puzzle) -> list[Guess]:
    posts = read_json(account / f"{stem(puzzle)}_post.json")
    guesses = []
    for post in posts if isinstance(posts, list) else []:
        if isinstance(post, dict) and str(post.get("part")) in PART_LETTERS:
            kind: Any = read_reply(str(post.get("message"))).kind
            if kind in REJECTIONS:
                guesses.append(Guess(PART_LETTERS[post["part"]], str(post.get("value")), kind))
    return guesses


def read_json(path: Path) -> object:
    try:
        return json.loads(read_text(path))
    except (AocError, ValueError, RecursionError):  # not our file, so not ours to report
        return None
