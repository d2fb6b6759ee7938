"""Reads advent-of-code-data's cache, without importing the library or changing its files."""

import contextlib
import json
from functools import cached_property
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.history import REJECTIONS, Guess
from aocrun.files.text import read_input, read_text
from aocrun.sites.advent.calendar import Day
from aocrun.sites.advent.replies import read_reply
from aocrun.workspace.credentials import Token, aocd_folder

PART_LETTERS = {"a": 1, "b": 2}


class AocdCache:
    @cached_property
    def accounts(self) -> list[Path]:
        try:
            folders = [path for path in aocd_folder().iterdir() if path.is_dir()]
            return sorted(folder for folder in folders if any(folder.glob("*_input.txt")))
        except OSError:
            return []

    def account_of(self, token: Token | None) -> Path | None:
        """The token's folder. With no token, the only one there is."""
        if token is None:
            return self.accounts[0] if len(self.accounts) == 1 else None
        owners = read_json(aocd_folder(config=True) / "token2id.json")
        owner = owners.get(token.secret) if isinstance(owners, dict) else None
        return next((folder for folder in self.accounts if folder.name == owner), None)

    def input(self, day: Day, token: Token | None) -> str | None:
        account = self.account_of(token)
        return cached_input(account, day) if account else None

    def guesses(self, day: Day, text: str) -> list[Guess]:
        """What the library learned for whichever account has this input."""
        return [
            guess
            for account in self.accounts
            if cached_input(account, day) == text
            for guess in (*rejections(account, day), *accepted(account, day))
        ]


def stem(day: Day) -> str:
    return f"{day.year}_{day.day:02}"


def cached_input(account: Path, day: Day) -> str | None:
    try:
        return read_input(account / f"{stem(day)}_input.txt")
    except AocError:  # missing, or a page that the library cached in its place
        return None


def accepted(account: Path, day: Day) -> list[Guess]:
    guesses = []
    for letter, part in PART_LETTERS.items():
        with contextlib.suppress(AocError):  # missing, or not ours to report
            if answer := read_text(account / f"{stem(day)}{letter}_answer.txt").strip():
                guesses.append(Guess(part, answer, "correct"))
    return guesses


def rejections(account: Path, day: Day) -> list[Guess]:
    posts = read_json(account / f"{stem(day)}_post.json")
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
