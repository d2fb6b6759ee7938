"""Keeps the workspace in step with the user's account on the site."""

import os
import re
import time
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Solution
from aocrun.files.storage import ignore_in_git, locked, write_file
from aocrun.files.text import as_input, fingerprint, shown
from aocrun.puzzles.progress import Knowledge, key_of, puzzle_parts
from aocrun.sites.advent.calendar import Day
from aocrun.sites.advent.connection import Client
from aocrun.sites.advent.page import Page
from aocrun.workspace.caches import cache_page
from aocrun.workspace.credentials import find_contact, require_token
from aocrun.workspace.ledger import Key

LAST_STAR_ANSWER = "0"
PAGE_FRESH_SECONDS = 10


def day_of(solution: Solution) -> Day:
    if solution.day is None:
        raise AocError(
            f"{solution.id} is not an Advent of Code puzzle, so the site has nothing for it.\n"
            f"Its input goes in {shown(solution.input_path)}."
        )
    return solution.day


class Account:
    def __init__(self, knowledge: Knowledge, listener: Listener) -> None:
        self.knowledge, self.listener = knowledge, listener
        self.workspace = knowledge.workspace.require()
        self.ledger = knowledge.ledger
        self.token = require_token(self.workspace)
        self.name = fingerprint(f"account {self.token.secret}")
        self.client = Client(self.token, find_contact(self.workspace), listener)
        self.synced: dict[str, tuple[float, Page]] = {}

    def input(self, solution: Solution) -> str:
        """The real input, downloaded if there is none yet."""
        with locked(self.workspace, f"{solution.id}.input"):  # so two commands download it once
            text = self.knowledge.real_input(solution)
            if text is not None:
                return text
            data = self.download(solution)
            self.save_input(solution, data)
        return as_input(data, "The download")

    def save_input(self, solution: Solution, data: bytes) -> None:
        ignore_in_git(self.workspace, [".env", self.ignore_rule(solution.input_path)])
        write_file(solution.input_path, data)
        self.listener.note(f"Saved the input as {shown(solution.input_path)}.")

    def ignore_rule(self, path: Path) -> str:
        relative = path.relative_to(self.workspace.root).as_posix()
        if relative.startswith("inputs/aoc"):
            return "/inputs/aoc*"
        return "/" + re.sub(r"[\\*?\[]", r"\\\g<0>", relative)

    def download(self, solution: Solution) -> bytes:
        data = self.client.input(day_of(solution))
        with self.ledger.editing(solution.id) as record:
            record.downloads[self.name] = fingerprint(as_input(data, "The download"))
        return data

    def downloaded(self, solution: Solution) -> str | None:
        """The fingerprint of the input, if it has been downloaded with this token."""
        return self.ledger.record(solution.id).downloads.get(self.name)

    def key(self, solution: Solution) -> Key:
        """The input that the site gave this account, whatever the input file now holds."""
        if known := self.downloaded(solution):
            return Key(solution.id, known)
        text = self.knowledge.cache.input(day_of(solution), self.token)
        if text is None and not os.path.lexists(solution.input_path):
            text = self.input(solution)  # kept, so that it is not downloaded twice
        return key_of(solution, text or as_input(self.download(solution), "The download"))

    def sync(self, solution: Solution, *, again: bool = False) -> Page:
        """Read the puzzle's page, and record the answers that it shows."""
        read_at, page = self.synced.get(solution.id, (0.0, None))
        if page and not again and time.monotonic() - read_at < PAGE_FRESH_SECONDS:
            return page
        day = day_of(solution)
        page = self.client.page(day)
        cache_page(self.workspace, day, page)
        earned = earned_answers(solution, page)
        self.ledger.refresh()
        if earned or self.ledger.record(solution.id).guesses:
            self.settle(self.key(solution), earned)
        self.synced[solution.id] = time.monotonic(), page
        return page

    def settle(self, key: Key, earned: dict[int, str]) -> None:
        pending = [guess for guess in self.ledger.guesses(key) if guess.verdict == "pending"]
        self.ledger.settle(key, earned)
        for part, answer, *_ in pending:
            fate = "was accepted" if earned.get(part) == answer else "has earned no star"
            self.listener.note(f"The page shows that {answer}, sent for part {part}, {fate}.")


def earned_answers(solution: Solution, page: Page) -> dict[int, str]:
    earned = {part: page.answers[part] for part in puzzle_parts(solution) if part in page.answers}
    if day_of(solution).is_last and page.complete:
        earned[2] = LAST_STAR_ANSWER
    return earned
